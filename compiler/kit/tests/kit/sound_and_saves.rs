//! Builds a small game, and checks its sound and saves on the console.

use vblank_kit::BuildOptions;
use vblank_kit::prelude::*;
use vblank_rom::save::{SetAside, reason_to_set_aside};
use vblank_rom::{Pad, Rom};
use vblank_vm::{Console, PowerOn};

asset!(THEME: Music = music("@sine o4 a1"));
asset!(DING: Effect = effect("@triangle o5 a4"));

#[derive(Data, Clone, Copy)]
struct First {
    runs: u8,
}

impl Saved for First {
    const VERSION: u32 = 1;
}

#[derive(Data, Clone, Copy)]
struct Second {
    runs: u32,
}

impl Saved for Second {
    const VERSION: u32 = 2;
}

#[derive(Data, Default)]
struct Game {
    runs: u32,
}

#[cart(main, id = "sound-and-saves")]
async fn run(game: &mut Game) {
    // The first run writes the old version, the second migrates it, and the rest count on.
    if let Some(saved) = load_save::<Second>() {
        game.runs = saved.runs + 1;
        store_save(Second { runs: game.runs });
    } else if let Some(saved) = load_save::<First>() {
        game.runs = saved.runs as u32 + 1;
        store_save(Second { runs: game.runs });
    } else {
        game.runs = 1;
        store_save(First { runs: 1 });
    }
    log!("run {}", game.runs);

    play(THEME);
    assert!(THEME.is_playing());
    wait(20).await;
    Music::pause();
    play(DING);
    assert!(DING.is_playing());
    wait(20).await;
    assert!(DING.is_playing() && Music::position() == 20);
    DING.stop();
    Music::resume();
    wait(20).await;
    Music::stop();
    loop {
        assert!(!DING.is_playing() && !Music::any_playing());
        frame().await;
    }
}

fn rom() -> Rom {
    let built = cartridge().build(&BuildOptions::default());
    Rom::parse(built.unwrap_or_else(|error| panic!("{error}")).bytes).unwrap()
}

#[test]
fn music_and_an_effect_are_heard_when_the_game_asks() {
    let mut console = Console::new(
        &rom(),
        PowerOn {
            seed: 0,
            save: None,
        },
    );
    for hertz in [440, 880, 440, 0] {
        let mut heard = Vec::new();
        for _ in 0..20 {
            console.run_frame([Pad::default(); 4]).unwrap();
            heard.extend(console.samples().map(|pair| pair[0]));
        }
        let rises = heard[4_000..]
            .windows(2)
            .filter(|pair| pair[0] < 0 && pair[1] >= 0);
        assert!(
            (rises.count() * 4).abs_diff(hertz) <= 4,
            "expected {hertz} Hz"
        );
    }
}

#[test]
fn a_save_is_migrated_and_a_damaged_one_is_never_read() {
    let rom = rom();
    let run = |save: &[u8], expected: &str| {
        let save = (!save.is_empty()).then(|| save.to_vec());
        let mut console = Console::new(&rom, PowerOn { seed: 0, save });
        console.run_frame([Pad::default(); 4]).unwrap();
        assert_eq!(
            String::from_utf8(console.take_log()).unwrap().trim(),
            expected
        );
        console.save_ram().to_vec()
    };
    let first = run(&[], "run 1");
    let second = run(&first, "run 2");
    let mut third = run(&second, "run 3");
    assert_eq!(
        reason_to_set_aside(&first, &second),
        Some(SetAside::OtherVersion { old: 1, new: 2 })
    );
    assert_eq!(reason_to_set_aside(&second, &third), None);
    third[20] ^= 4;
    assert_eq!(
        reason_to_set_aside(&third, &run(&third, "run 1")),
        Some(SetAside::Unreadable)
    );
}
