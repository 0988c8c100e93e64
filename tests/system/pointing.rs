//! The mouse as a game's pointer, in a real window.

use vblank_player::{DataFolder, Launch, Player, SaveState};
use vblank_rom::isa::{AluOp, Instruction, LoadWidth, Reg, StoreWidth};
use vblank_rom::{Call, Rom, RomImage, memory, video};
use vblank_vm::replay::{Channel, Replay};

use crate::support::desktop::{Desktop, Running, cart};

/// A game whose backdrop, a watch, depends on all that the pointer has done in every frame.
fn rom() -> Rom {
    let (address, word, factor, sum) = (Reg::T0, Reg::T1, Reg::T2, Reg::S0);
    let onto_sum = |op, rs2| Instruction::Op {
        op,
        rd: sum,
        rs1: sum,
        rs2,
    };
    let mut code = vec![Instruction::addi(factor, Reg::ZERO, 1021)];
    code.extend(Instruction::load_immediate(address, memory::POINTER));
    for offset in [0, 4] {
        let load = Instruction::Load {
            width: LoadWidth::Word,
            rd: word,
            rs1: address,
            offset,
        };
        code.extend([
            load,
            onto_sum(AluOp::Mul, factor),
            onto_sum(AluOp::Add, word),
        ]);
    }
    code.extend(Instruction::load_immediate(address, video::PALETTE));
    code.push(Instruction::Store {
        width: StoreWidth::Word,
        rs1: address,
        rs2: sum,
        offset: 0,
    });
    code.extend(Instruction::load_immediate(Reg::A7, Call::Frame.number()));
    code.push(Instruction::Ecall);
    code.push(Instruction::Jal {
        rd: Reg::ZERO,
        offset: -4 * code.len() as i32,
    });
    let mut image = RomImage::from_code("game", code);
    image.manifest.uses_pointer = true;
    image.manifest.watches = cart::image("game", 1).manifest.watches;
    Rom::from_image(&image).unwrap()
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_mouse_is_recorded_as_the_game_saw_it_at_any_size_and_scaling() {
    // The window, and the pixel of it that is on the picture's 300,200. No size is fullscreen.
    let cases = [
        ("whole", Some((700, 500)), (631, 427)),
        ("scanlines", Some((1000, 700)), (921, 615)),
        ("whole", Some((160, 300)), (150, 194)),
        ("fill", Some((800, 700)), (751, 571)),
        ("fill", None, (1142, 716)),
    ];
    let desktop = Desktop::managed();
    let scratch = &desktop.scratch;
    scratch.write("game.rom", rom().bytes());
    for (scaling, size, (x, y)) in cases {
        let _ = std::fs::remove_dir_all(scratch.path("data"));
        scratch.write("data/settings.toml", format!("scaling = '{scaling}'"));
        let mut player = Running::start(&mut desktop.vblank("play game.rom --scale 1"));
        let window = desktop.focus("game");
        desktop.xdotool(&match size {
            Some((width, height)) => {
                format!("windowmove {window} 20 20 windowsize {window} {width} {height}")
            }
            None => "key F11".to_owned(),
        });
        desktop.wait_for_size(&window, size.unwrap_or((1280, 800)));
        // In the smallest window, one of its pixels covers 300 and 301.
        let at = if x == 150 { "@301,201" } else { "@300,200" };
        desktop.xdotool(&format!("mousemove --window {window} {x} {y}"));
        desktop.wait_until_played(|text| text.ends_with(&format!("{at}\n")));

        // Clicks with no length, twenty notches at once, and a drag to the screen's corner.
        let gestures = "click 1 click 3 click 2 click --repeat 20 --delay 0 5";
        desktop.xdotool(gestures).exits(0);
        let notches = |text: &str| -> i32 {
            let replay = Replay::parse(text.as_bytes()).unwrap();
            replay.inputs().map(|it| it.pointer.wheel()).sum()
        };
        desktop.wait_until_played(|text| notches(text) == 20 && text.ends_with(&format!("{at}\n")));
        desktop
            .xdotool("mousedown 1 mousemove 0 0 mouseup 1")
            .exits(0);
        let is_away = |text: &str| !text.lines().last().unwrap().contains('@');
        // The pointer is away, too, while the window manager holds the press, which F9 can overtake.
        let text = desktop.wait_until_played(|text| text.contains(" @0,0\n") && is_away(text));
        for button in ["click", "right-click", "middle-click"] {
            assert!(text.contains(&format!("{at} {button}")), "{text}");
        }

        // What the player showed and held must be what the recording gives.
        std::fs::remove_dir_all(scratch.path("data/replays")).unwrap();
        desktop.xdotool("key p F12 F5 F9").exits(0);
        let text = String::from_utf8(desktop.wait_for("data/replays/game-1.replay")).unwrap();
        player.0.kill().unwrap();
        let launch = Launch {
            state: SaveState::read(&scratch.path("data/states/game-1.state")).ok(),
            ..Launch::default()
        };
        let mut restored = Player::new(DataFolder::at(scratch.path("data")), Vec::new());
        restored.launch(rom(), launch).unwrap();
        let mut seen = restored.console().unwrap().clone();
        let replay = Replay::parse(text.as_bytes()).unwrap();
        let mut again = replay.start(&rom()).unwrap();
        replay
            .inputs()
            .for_each(|it| _ = again.run_frame(it).unwrap());
        for channel in Channel::ALL {
            assert_eq!(channel.hash(&mut again), channel.hash(&mut seen));
        }
        let colour = vblank_vm::watch::find(&seen, "colour").unwrap().value();
        let text = text.replacen("\ngame game\n", "\ngame game.rom\nallow unhashed\n", 1);
        scratch
            .write(
                "a.replay",
                format!("{text}expect colour == {colour}\nsnapshot end\n"),
            )
            .write("a.end.png", desktop.wait_for("data/screenshots/game-1.png"))
            .vblank("test a.replay")
            .exits(0);
    }
}
