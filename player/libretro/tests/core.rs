//! The core, through its C interface and under RetroArch.
#![expect(unsafe_code, reason = "plays the part of a C front end")]

use vblank_test_support::cart;

use std::ffi::{CStr, c_uint, c_void};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs, ptr, slice};

use vblank_harness::Picture;
use vblank_libretro::api::{GameInfo, InputDescriptor, MEMORY_SAVE_RAM, Message};
use vblank_libretro::*;
use vblank_rom::isa::{Instruction, Reg};
use vblank_rom::{Call, Rom, RomImage, memory};
use vblank_vm::{Console, PowerOn};

/// A frame's first pixel, and its sound.
type Frame = (u32, Vec<i16>);

static FRAMES: Mutex<Vec<Frame>> = Mutex::new(Vec::new());
static INPUTS: Mutex<Vec<Input>> = Mutex::new(Vec::new());
/// The core's messages, and its names for buttons.
static TOLD: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// A device on the first port, one of its ids, and the value.
type Input = (c_uint, c_uint, i16);

const JOYPAD: c_uint = 1;
const MOUSE: c_uint = 2;
const POINTER: c_uint = 6;

/// Joypad ids: the lowest face button, and left.
const JOYPAD_B: u32 = 0;
const JOYPAD_LEFT: u32 = 6;

/// The numbers here are written out, as libretro's header has them.
unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    let mut told = TOLD.lock().unwrap();
    // SAFETY: each request comes with its record, and each text ends in a zero.
    unsafe {
        let text = |text| CStr::from_ptr(text).to_string_lossy();
        if command == 6 {
            told.push(text((*data.cast::<Message>()).text).into());
        } else if command == 11 {
            let all = (0..).map(|index| &*data.cast::<InputDescriptor>().add(index));
            let named = all.take_while(|it| !it.description.is_null());
            told.extend(named.map(|it| {
                format!(
                    "{} {} {} {}",
                    it.port,
                    it.device,
                    it.id,
                    text(it.description)
                )
            }));
        }
    }
    true
}

unsafe extern "C" fn video(pixels: *const c_void, width: c_uint, height: c_uint, pitch: usize) {
    assert_eq!((width, height, pitch), (320, 224, 1280));
    // SAFETY: the core gives a whole picture.
    FRAMES
        .lock()
        .unwrap()
        .push((unsafe { *pixels.cast() }, Vec::new()));
}

unsafe extern "C" fn audio(samples: *const i16, count: usize) -> usize {
    // SAFETY: the core gives `count` pairs.
    let samples = unsafe { slice::from_raw_parts(samples, 2 * count) };
    FRAMES.lock().unwrap().last_mut().unwrap().1.extend(samples);
    count
}

extern "C" fn poll() {}

extern "C" fn input(port: c_uint, device: c_uint, _: c_uint, id: c_uint) -> i16 {
    let inputs = INPUTS.lock().unwrap();
    let found = inputs
        .iter()
        .find(|it| (0, it.0, it.1) == (port, device, id));
    found.map_or(0, |it| it.2)
}

fn load(rom: &[u8]) -> bool {
    let file = GameInfo {
        path: ptr::null(),
        data: rom.as_ptr().cast(),
        size: rom.len(),
        meta: ptr::null(),
    };
    TOLD.lock().unwrap().clear();
    // SAFETY: the record is as the interface asks.
    unsafe { retro_load_game(Some(&file)) }
}

/// Connects the core, which is this test's until the result is dropped.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: the callbacks are as the interface asks.
    unsafe {
        retro_set_environment(Some(environment));
        retro_set_video_refresh(Some(video));
        retro_set_audio_sample_batch(Some(audio));
        retro_set_input_poll(Some(poll));
        retro_set_input_state(Some(input));
    }
    retro_init();
    turn
}

fn state() -> Vec<u8> {
    let mut state = vec![0u8; retro_serialize_size()];
    // SAFETY: there is room for that many bytes.
    assert!(unsafe { retro_serialize(state.as_mut_ptr().cast(), state.len()) });
    state
}

fn restore(state: &[u8]) -> bool {
    // SAFETY: there are that many bytes.
    unsafe { retro_unserialize(state.as_ptr().cast(), state.len()) }
}

/// The console's memory, as a state has it.
fn peek(rom: &Rom, address: u32, size: u32) -> Vec<u8> {
    let mut console = Console::new(rom, PowerOn::default());
    console.restore_raw(&state()).unwrap();
    console.peek(address, size).unwrap().into()
}

fn run(inputs: &[Input], frames: usize) -> Vec<Frame> {
    *INPUTS.lock().unwrap() = inputs.into();
    (0..frames).for_each(|_| retro_run());
    std::mem::take(&mut FRAMES.lock().unwrap())
}

fn hold(id: u32, frames: usize) -> Vec<Frame> {
    run(&[(JOYPAD, id, 1)], frames)
}

#[test]
fn saving_and_restoring_through_the_interface_gives_the_same_frames() {
    let rom = cart::rom("game", 1);
    let _turn = take_turn();
    // SAFETY: the save is that long, and stays until the game is unloaded.
    unsafe {
        assert!(!load(b"not a ROM"));
        assert!(load(rom.bytes()));
        assert_eq!(retro_get_memory_size(MEMORY_SAVE_RAM), 8192);
        let save = retro_get_memory_data(MEMORY_SAVE_RAM).cast::<u8>();
        *save = 40;
        assert_eq!(hold(JOYPAD_LEFT, 10)[9].0, 50);

        let state = state();
        let first = hold(JOYPAD_B, 20);
        assert!(first[0].1.len() == 1600 && first[0].1 != first[1].1);
        assert_eq!(*save, 60);
        assert!(!restore(&state[..state.len() - 1]));
        assert!(restore(&state));
        assert!(hold(JOYPAD_B, 20) == first);

        retro_reset();
        assert_eq!((hold(JOYPAD_B, 1)[0].0, *save), (17, 61));

        // In another sitting, that state is as good as a stranger's.
        assert!(load(rom.bytes()));
        let save = retro_get_memory_data(MEMORY_SAVE_RAM).cast::<u8>();
        *save = 200;
        assert!(restore(&state));
        assert!(hold(JOYPAD_B, 20) == first && *save == 200);
        retro_reset();
        hold(JOYPAD_B, 1);
        assert_eq!(*save, 201);
        retro_deinit();
    }
}

#[test]
fn a_recording_with_a_reset_has_the_same_seed_in_another_sitting() {
    let (rom, _turn) = (cart::rom("game", 1), take_turn());
    assert!(load(rom.bytes()));
    let (beginning, seed) = (state(), peek(&rom, memory::SEED, 4));
    for _sitting in 0..2 {
        assert!(restore(&beginning));
        run(&[], 3);
        retro_reset();
        assert_eq!(peek(&rom, memory::SEED, 4), seed);
        assert!(load(rom.bytes()));
    }
}

#[test]
fn a_fault_is_reported_once_under_run_ahead_and_again_after_a_reset() {
    let _turn = take_turn();
    assert!(load(cart::rom("game", 1).bytes()));
    TOLD.lock().unwrap().clear();
    for reports in [1, 2] {
        for _ in 0..5 {
            let l_and_r = [(JOYPAD, 10, 1), (JOYPAD, 11, 1)];
            run(&l_and_r, 1);
            let present = state();
            run(&l_and_r, 1);
            assert!(restore(&present));
        }
        assert_eq!(TOLD.lock().unwrap().len(), reports);
        retro_reset();
    }
}

#[test]
fn the_same_fault_is_reported_again_after_sixty_good_frames() {
    let _turn = take_turn();
    assert!(load(cart::rom("game", 1).bytes()));
    TOLD.lock().unwrap().clear();
    // A message names its frame, so each fault comes from one state.
    let before = state();
    for (good_frames, reports) in [(0, 1), (59, 1), (59, 1), (60, 2), (0, 2)] {
        assert!(restore(&before));
        run(&[], good_frames);
        assert!(restore(&before));
        run(&[(JOYPAD, 10, 1), (JOYPAD, 11, 1)], 1);
        assert_eq!(TOLD.lock().unwrap().len(), reports, "{good_frames}");
    }
}

#[test]
fn the_front_end_is_given_the_buttons_names_and_work_ram() {
    let (rom, _turn) = (cart::rom("game", 1), take_turn());
    assert!(load(rom.bytes()));
    let names = TOLD.lock().unwrap().clone();
    assert_eq!(names.len(), 48);
    assert_eq!([&names[0], &names[47]], ["0 1 0 A", "3 1 11 R"]);

    let ram = retro_get_memory_data(2);
    assert_eq!(retro_get_memory_size(2), 512 * 1024);
    retro_reset();
    assert!(restore(&state()) && retro_get_memory_data(2) == ram);
    // SAFETY: that is inside it.
    unsafe { *ram.cast::<u8>().add(9) = 77 };
    assert_eq!(peek(&rom, memory::RAM.start + 9, 1), [77]);
}

#[test]
fn a_touch_or_a_mouse_is_the_pointer_of_a_game_that_reads_one() {
    let (mut image, _turn) = (cart::image("game", 1), take_turn());
    image.manifest.uses_pointer = true;
    let pointing = Rom::from_image(&image).unwrap();
    // The place, the buttons, the wheel, and whether it is over the picture.
    let after = |rom: &Rom, inputs: &[Input]| {
        run(inputs, 1);
        let it = peek(rom, memory::POINTER, 7);
        let x = u16::from_le_bytes([it[0], it[1]]);
        (x, it[2], it[4], it[5] as i8, it[6] == 1)
    };
    let touch = [(POINTER, 0, 0x7fff), (POINTER, 1, -0x4000), (POINTER, 2, 1)];
    assert!(load(pointing.bytes()));
    assert_eq!(after(&pointing, &touch), (319, 55, 1, 0, true));
    assert_eq!(after(&pointing, &[]), (319, 55, 0, 0, false));

    let mouse = [(MOUSE, 0, -19), (MOUSE, 1, 5), (MOUSE, 3, 1), (MOUSE, 4, 1)];
    let before = state();
    for _run_ahead in 0..2 {
        assert!(restore(&before));
        assert_eq!(after(&pointing, &mouse), (300, 60, 2, -1, true));
    }
    assert_eq!(after(&pointing, &[]), (300, 60, 0, 0, true));
    let both = [&touch[..], &mouse].concat();
    assert_eq!(after(&pointing, &both), (319, 55, 2, -1, true));
    for outside in [(POINTER, 0, -0x8000), (POINTER, 15, 1)] {
        assert!(!after(&pointing, &[outside, (MOUSE, 2, 1)]).4);
    }

    let plain = cart::rom("game", 1);
    assert!(load(plain.bytes()));
    assert_eq!(after(&plain, &both), (0, 0, 0, 0, false));
}

/// Runs a ROM for 60 frames with rewind and run-ahead, and returns the log and the last picture.
fn retroarch(rom: &Rom, second_instance: bool) -> (String, Picture) {
    let folder = tempfile::tempdir().unwrap();
    let settings = [
        "video_driver = sdl2",
        "audio_driver = null",
        "video_gpu_screenshot = false",
        "pause_nonactive = false",
        "suspend_screensaver_enable = false",
        "gamemode_enable = false",
        "libretro_directory = .",
        "libretro_info_path = .",
        "rewind_enable = true",
        "run_ahead_enabled = true",
        "run_ahead_frames = 1",
        &format!("run_ahead_secondary_instance = {second_instance}"),
    ];
    fs::write(folder.path().join("settings.cfg"), settings.join("\n")).unwrap();
    fs::write(folder.path().join("game.rom"), rom.bytes()).unwrap();
    let name = format!(
        "{}vblank_libretro{}",
        env::consts::DLL_PREFIX,
        env::consts::DLL_SUFFIX
    );
    let core = folder
        .path()
        .join("vblank_libretro")
        .with_extension(env::consts::DLL_EXTENSION);
    fs::copy(env::current_exe().unwrap().with_file_name(name), &core).unwrap();
    fs::write(
        core.with_extension("info"),
        include_str!("../vblank_libretro.info"),
    )
    .unwrap();
    let output = Command::new("xvfb-run")
        .args(
            "-a timeout 60 retroarch -v -c settings.cfg --max-frames=60 --max-frames-ss".split(' '),
        )
        .args(["--max-frames-ss-path=last.png", "game.rom", "-L"])
        .arg(core)
        .env("HOME", folder.path())
        .env("XDG_CONFIG_HOME", folder.path())
        .current_dir(folder.path())
        .output()
        .expect("xvfb-run is installed");
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !log.contains("unavailable because"),
        "{log}"
    );
    let picture = Picture::open(&folder.path().join("last.png")).unwrap();
    (log.into(), picture)
}

#[test]
#[ignore = "needs RetroArch and Xvfb"]
fn retroarch_runs_a_game_with_rewind_and_run_ahead_on() {
    let (_, picture) = retroarch(&cart::rom("game", 1000), true);
    // The colour goes up by 1,000 a frame, and what is shown is one frame ahead.
    assert_eq!((picture.size(), picture.pixel(9, 9)), ((320, 224), 61_000));
}

#[test]
#[ignore = "needs RetroArch and Xvfb"]
fn retroarch_is_told_of_a_fault_once_in_either_kind_of_run_ahead() {
    let mut code = Vec::from_iter(Instruction::load_immediate(Reg::A7, Call::Frame.number()));
    code.extend(
        [Instruction::Ecall; 20]
            .into_iter()
            .chain([Instruction::Ebreak]),
    );
    let rom = Rom::from_image(&RomImage::from_code("game", code)).unwrap();
    for second_instance in [false, true] {
        let (log, _) = retroarch(&rom, second_instance);
        let reports = log.lines().filter(|line| line.starts_with("vblank: "));
        assert_eq!(reports.count(), 1, "{log}");
    }
}
