//! Holds this release to the first. See `README.md` in this folder.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;
use vblank_harness::{check_replays, write_file};
use vblank_kit::BuildOptions;
use vblank_player::{DataFolder, Event, Key, Launch, Player, SaveState};
use vblank_rom::{Button, Pad, Rom, memory};
use vblank_vm::{
    Console, PowerOn,
    replay::{Channel, Replay},
    watch,
};

mod assets;

mod circus {
    include!("circus.rs");
}

mod checkpoint {
    include!("checkpoint.rs");
}

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/compat")
        .join(name)
}

fn rom() -> Rom {
    Rom::parse(fs::read(kept("circus.rom")).unwrap()).unwrap()
}

fn rebuilt() -> Rom {
    let built = circus::cartridge().build(&BuildOptions::default());
    Rom::parse(built.unwrap_or_else(|error| panic!("{error}")).bytes).unwrap()
}

/// A player whose data folder has copies of the kept files.
fn player(folder: &TempDir, rom: Rom, launch: Launch) -> Player {
    let own_rom = format!("roms/{}.rom", self::rom().hash());
    for (name, place) in [
        ("settings.toml", "settings.toml"),
        ("circus.save", "saves/circus.save"),
        ("circus.rom", &own_rom),
    ] {
        write_file(&folder.path().join(place), &fs::read(kept(name)).unwrap()).unwrap();
    }
    let mut player = Player::new(DataFolder::at(folder.path()), Vec::new());
    player.launch(rom, launch).unwrap();
    player
}

/// Checks the replay in a way that no setting can turn into a blessing.
fn check_replay(rom: &Rom) {
    assert!(std::env::var_os("VBLANK_BLESS").is_none(), "never blessed");
    check_replays(rom.bytes(), kept(&format!("{}.replay", rom.manifest().id)));
}

#[test]
fn the_rom_gives_its_replays_hashes() {
    check_replay(&rom());
}

#[test]
fn roms_of_version_2_give_their_replays_hashes() {
    for name in ["cave.rom", "dial.rom"] {
        check_replay(&Rom::parse(fs::read(kept(name)).unwrap()).unwrap());
    }
}

#[test]
fn the_source_still_builds_and_gives_the_hashes_of_the_corrected_kit() {
    assert!(std::env::var_os("VBLANK_BLESS").is_none(), "never blessed");
    check_replays(rebuilt().bytes(), kept("circus-rebuilt.replay"));
}

/// The first release tested a bullet only where each move ended, and so missed this one.
#[test]
fn a_rebuild_plays_as_the_rom_does_until_a_bullet_that_the_rom_let_through() {
    let replay = Replay::parse(&fs::read(kept("circus.replay")).unwrap()).unwrap();
    let [mut then, mut now] = [rom(), rebuilt()].map(|rom| replay.start(&rom).unwrap());
    let differs = replay.inputs().position(|pads| {
        then.run_frame(pads).unwrap();
        now.run_frame(pads).unwrap();
        (Channel::ALL.iter()).any(|channel| channel.hash(&mut then) != channel.hash(&mut now))
    });
    assert_eq!(differs, Some(179));
    let hits = |console: &Console| watch::find(console, "hits").unwrap().int();
    assert_eq!([hits(&then), hits(&now)], [Some(3), Some(4)]);
}

#[test]
fn the_rom_costs_the_same_cycles_and_has_no_higher_bounds() {
    let vblank = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vblank"));
        let output = command.args(arguments).current_dir(kept("")).output();
        serde_json::from_slice::<Value>(&output.unwrap().stdout).unwrap()
    };
    let stored = |name| serde_json::from_slice::<Value>(&fs::read(kept(name)).unwrap()).unwrap();

    let ran = vblank(&["run", "circus.rom", "--replay", "circus.replay", "--json"]);
    for (field, value) in stored("run.json").as_object().unwrap() {
        assert_eq!(&ran[field], value, "{field}");
    }
    let (now, then) = (
        vblank(&["check", "circus.rom", "--json"]),
        stored("check.json"),
    );
    // Its code does not enforce all its loops' bounds.
    assert_eq!([&now["proven"], &now["frame_assumed"]], [false, true]);
    assert_eq!(now["failures"], then["failures"]);
    for bound in ["frame_bound", "stack_bound"] {
        assert!(now[bound].as_u64().unwrap() <= then[bound].as_u64().unwrap());
    }
}

#[test]
fn a_rom_that_the_first_release_proved_falsely_is_not_proven() {
    let rom = Rom::parse(fs::read(kept("unsound.rom")).unwrap()).unwrap();
    let proof = vblank_rom::prove(&rom);
    assert!(!proof.is_proven());
    assert_eq!(proof.frame, vblank_rom::Bound::Assumed(116));
    let mut console = Console::new(&rom, Default::default());
    (0..2).for_each(|_| _ = console.run_frame([Pad::NONE; 4]).unwrap());
    assert!(console.totals().lag_frames > 0);
}

#[test]
fn the_save_opens_in_the_rom_and_in_a_rebuild() {
    for rom in [rom(), rebuilt()] {
        let folder = TempDir::new().unwrap();
        let mut player = player(&folder, rom, Launch::default());
        player.tick();
        assert_eq!(player.take_log(), b"honks so far: 3\n");
        assert_eq!(player.take_messages(), [""; 0]);
    }
}

#[test]
fn a_save_that_holds_the_kits_types_opens_in_a_rebuild() {
    let run = |bytes, save| {
        let mut console = Console::new(&Rom::parse(bytes).unwrap(), PowerOn { seed: 0, save });
        console.run_frame(vblank_vm::Controls::NONE).unwrap();
        console
    };
    let then = run(fs::read(kept("checkpoint.rom")).unwrap(), None);
    let rebuilt = checkpoint::cartridge().build(&BuildOptions::default());
    let mut now = run(rebuilt.unwrap().bytes, Some(then.save_ram().to_vec()));
    assert_eq!(now.take_log(), b"940 288 1094\n");
}

#[test]
fn the_save_state_goes_on_as_the_replay_does() {
    let launch = Launch {
        state: Some(SaveState::read(&kept("circus.state")).unwrap()),
        ..Launch::default()
    };
    let folder = TempDir::new().unwrap();
    let player = player(&folder, rebuilt(), launch);
    let mut restored = player.console().unwrap().clone();
    assert_eq!(restored.frame(), 150);

    let replay = Replay::parse(&fs::read(kept("circus.replay")).unwrap()).unwrap();
    let mut straight = replay.start(&rom()).unwrap();
    for (frame, pads) in replay.inputs().enumerate() {
        straight.run_frame(pads).unwrap();
        if frame >= 150 {
            restored.run_frame(pads).unwrap();
            for channel in Channel::ALL {
                assert_eq!(channel.hash(&mut restored), channel.hash(&mut straight));
            }
        }
    }
}

#[test]
fn the_settings_still_bind_their_keys_and_mute() {
    let folder = TempDir::new().unwrap();
    let mut player = player(&folder, rom(), Launch::default());
    for key in [Key::J, Key::W] {
        player.handle(Event::Key { key, down: true });
    }
    let heard: Vec<_> = (0..5).flat_map(|_| player.tick()).collect();
    let console = player.console().unwrap();
    let pad = |index: u32| {
        let bits = console.peek(memory::PADS + 4 * index, 2).unwrap();
        Pad::from_bits(u16::from_le_bytes([bits[0], bits[1]]))
    };
    assert_eq!([pad(0), pad(1)], [Button::A.into(), Button::Up.into()]);
    assert!(console.samples().iter().any(|&sample| sample != [0, 0]));
    assert!(heard.iter().all(|&sample| sample == [0, 0]));
    assert_eq!(player.take_messages(), [""; 0]);
}

#[test]
fn settings_of_version_2_bind_by_place_and_keep_their_gamepad() {
    use vblank_player::{GamepadInfo, Layout, Source};

    let folder = TempDir::new().unwrap();
    fs::copy(kept("settings-2.toml"), folder.path().join("settings.toml")).unwrap();
    let mut player = Player::new(DataFolder::at(folder.path()), Vec::new());
    player.launch(rom(), Launch::default()).unwrap();
    let gamepad = GamepadInfo {
        model: "03000000341200007856000011010000".into(),
        ..GamepadInfo::default()
    };
    let (id, source, key, down) = (0, Source::Button(9), Key::Y, true);
    for event in [
        Event::Layout(Layout::from_fn(|key| {
            "qwertz"
                .chars()
                .nth(key.scan_code.checked_sub(16)? as usize)
        })),
        Event::GamepadConnected { id, gamepad },
        Event::GamepadSource { id, source, down },
        Event::Key { key, down },
    ] {
        player.handle(event);
    }
    player.tick();
    let pads = player.console().unwrap().peek(memory::PADS, 8).unwrap();
    let expected = [Button::A, Button::Left].map(|it| u32::from(it.mask()).to_le_bytes());
    assert_eq!(pads, expected.as_flattened());
    assert_eq!(player.take_fullscreen_request(), Some(true));
    assert_eq!(player.take_messages(), [""; 0]);
}
