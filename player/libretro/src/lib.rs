//! The Vblank console as a libretro core: video, sound, pads, the pointer, memory and states.
//!
//! Each function is the libretro interface's of that name, and asks of its caller what that does:
//! pointers and callbacks are valid, and calls come one at a time.
#![expect(unsafe_code, reason = "implements a C interface")]
#![expect(
    missing_docs,
    clippy::missing_safety_doc,
    reason = "the interface defines them all"
)]

pub mod api;
mod game;
mod input;
mod save;

use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{ptr, slice};

use vblank_rom::cycles::FRAMES_PER_SECOND;
use vblank_rom::sound::SAMPLE_RATE;
use vblank_rom::{Rom, Screen, printable};
use vblank_vm::Console;

use api::*;
use game::Game;
use input::Pointing;
use save::Save;

const MESSAGE_FRAMES: c_uint = 10 * FRAMES_PER_SECOND;

#[derive(Clone, Copy)]
struct FrontEnd {
    environment: Option<Environment>,
    video: Option<VideoRefresh>,
    audio: Option<AudioSampleBatch>,
    poll: Option<InputPoll>,
    input: Option<InputState>,
}

static FRONT_END: Mutex<FrontEnd> = Mutex::new(FrontEnd {
    environment: None,
    video: None,
    audio: None,
    poll: None,
    input: None,
});

/// It is never locked while the front end is being called, which may call back.
static GAME: Mutex<Option<Game>> = Mutex::new(None);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes a request, for which `T` must be the right record.
unsafe fn request<T: ?Sized>(command: c_uint, data: &mut T) -> bool {
    let environment = lock(&FRONT_END).environment;
    // SAFETY: the front end gave the callback, and the caller vouches for the record.
    environment
        .is_some_and(|environment| unsafe { environment(command, ptr::from_mut(data).cast()) })
}

/// The path of the front end's save for a ROM, without its ending.
unsafe fn save_stem(rom: *const c_char) -> Option<PathBuf> {
    let mut folder: *const c_char = ptr::null();
    // SAFETY: this request's record is a pointer.
    unsafe { request(ENVIRONMENT_GET_SAVE_DIRECTORY, &mut folder) };
    let path = |text: *const c_char| {
        // SAFETY: each is null, or a string of the front end's.
        let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })?;
        text.to_str()
            .ok()
            .filter(|it| !it.is_empty())
            .map(Path::new)
    };
    Some(path(folder)?.join(path(rom)?.file_stem()?))
}

/// Whether this is a second copy of the core, which the front end runs ahead of the first and
/// never listens to.
fn is_second_instance() -> bool {
    let mut flags: c_uint = 0;
    // SAFETY: this request's record is a word of flags.
    let is_answered = unsafe { request(ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &mut flags) };
    is_answered && flags & AV_ENABLE_HARD_DISABLE_AUDIO != 0
}

fn announce(text: &str) {
    let text = printable(text);
    eprintln!("vblank: {text}");
    let text = CString::new(&*text).unwrap_or_default();
    let mut message = Message {
        text: text.as_ptr(),
        frames: MESSAGE_FRAMES,
    };
    // SAFETY: that is this request's record, and its text outlives the call.
    unsafe { request(ENVIRONMENT_SET_MESSAGE, &mut message) };
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_api_version() -> c_uint {
    API_VERSION
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_environment(callback: Option<Environment>) {
    lock(&FRONT_END).environment = callback;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_video_refresh(callback: Option<VideoRefresh>) {
    lock(&FRONT_END).video = callback;
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_set_audio_sample(_: Option<AudioSample>) {}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_audio_sample_batch(callback: Option<AudioSampleBatch>) {
    lock(&FRONT_END).audio = callback;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_input_poll(callback: Option<InputPoll>) {
    lock(&FRONT_END).poll = callback;
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_input_state(callback: Option<InputState>) {
    lock(&FRONT_END).input = callback;
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_init() {}

#[unsafe(no_mangle)]
pub extern "C" fn retro_deinit() {
    retro_unload_game();
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_get_system_info(info: *mut SystemInfo) {
    let ours = SystemInfo {
        library_name: c"Vblank".as_ptr(),
        library_version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        valid_extensions: c"rom".as_ptr(),
        need_fullpath: false,
        block_extract: false,
    };
    // SAFETY: the front end gives room for the record.
    unsafe { info.write(ours) };
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_get_system_av_info(info: *mut SystemAvInfo) {
    let screen = lock(&GAME)
        .as_ref()
        .map_or(Screen::Wide, |game| game.console.rom().manifest().screen);
    let (width, height) = (screen.width(), screen.height());
    let geometry = Geometry {
        base_width: width,
        base_height: height,
        max_width: width,
        max_height: height,
        aspect_ratio: width as f32 / height as f32,
    };
    let (fps, sample_rate) = (FRAMES_PER_SECOND.into(), SAMPLE_RATE.into());
    // SAFETY: the front end gives room for the record.
    unsafe {
        info.write(SystemAvInfo {
            geometry,
            fps,
            sample_rate,
        })
    };
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_set_controller_port_device(_port: c_uint, _device: c_uint) {}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_load_game(info: Option<&GameInfo>) -> bool {
    let Some(info) = info.filter(|info| !info.data.is_null()) else {
        return false;
    };
    // SAFETY: the front end has read the file to there.
    let bytes = unsafe { slice::from_raw_parts(info.data.cast::<u8>(), info.size) };
    let Ok(rom) = Rom::parse(bytes).inspect_err(|error| announce(&error.to_string())) else {
        return false;
    };
    // SAFETY: the front end gave the path.
    let save = Save::open(rom.manifest(), unsafe { save_stem(info.path) });
    let Ok(save) = save.inspect_err(|error| announce(&error.to_string())) else {
        return false;
    };
    *lock(&GAME) = Some(Game::new(&rom, save));
    let (mut names, mut format) = (input::descriptors(), PIXEL_FORMAT_XRGB8888);
    // SAFETY: this request's record is such a list, and the names in it are static.
    unsafe { request(ENVIRONMENT_SET_INPUT_DESCRIPTORS, names.as_mut_slice()) };
    // SAFETY: this request's record is an enum of this size.
    unsafe { request(ENVIRONMENT_SET_PIXEL_FORMAT, &mut format) }
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_load_game_special(
    _kind: c_uint,
    _: *const GameInfo,
    _count: usize,
) -> bool {
    false
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_unload_game() {
    *lock(&GAME) = None;
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_reset() {
    lock(&GAME).iter_mut().for_each(Game::reset);
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_run() {
    let FrontEnd {
        video: Some(video),
        audio: Some(audio),
        poll: Some(poll),
        input: Some(input),
        ..
    } = *lock(&FRONT_END)
    else {
        return;
    };
    // SAFETY: the front end gave the callback.
    unsafe { poll() };
    let pointing = |game: &Game| Pointing::of(&game.console, game.has_mouse);
    let mut pointing = lock(&GAME).as_ref().and_then(pointing);
    // SAFETY: the front end gave the callback.
    let state = |port, device, id| unsafe { input(port, device, 0, id) };
    let controls = input::read(state, pointing.as_mut());
    let frame = lock(&GAME).as_mut().map(|game| {
        game.has_mouse = pointing.is_some_and(|it| it.has_mouse);
        (
            game.run(controls),
            game.console.size(),
            game.console.picture().as_ptr(),
            game.samples,
        )
    });
    let Some((news, (width, height), picture, samples)) = frame else {
        return;
    };
    // SAFETY: the picture is of this size, and stays until the game next runs. So do the samples.
    unsafe {
        video(
            picture.cast(),
            width as c_uint,
            height as c_uint,
            width * size_of::<u32>(),
        );
        audio(samples.as_ptr().cast(), samples.len());
    }
    if let Some(news) = news.filter(|_| !is_second_instance()) {
        announce(&news);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_serialize_size() -> usize {
    Console::RAW_SNAPSHOT_BYTES
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_serialize(data: *mut c_void, size: usize) -> bool {
    let snapshot = lock(&GAME).as_mut().map(Game::serialize);
    let Some(snapshot) = snapshot.filter(|snapshot| snapshot.len() <= size) else {
        return false;
    };
    // SAFETY: the front end gives room for `size` bytes.
    unsafe { ptr::copy_nonoverlapping(snapshot.as_ptr(), data.cast(), snapshot.len()) };
    true
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_unserialize(data: *const c_void, size: usize) -> bool {
    // SAFETY: the front end gives `size` bytes, of which any excess is its own padding.
    let snapshot = unsafe { slice::from_raw_parts(data.cast(), size.min(retro_serialize_size())) };
    let outcome = lock(&GAME).as_mut().map(|game| game.unserialize(snapshot));
    match &outcome {
        Some(Ok(news)) => news.iter().for_each(|news| announce(news)),
        Some(Err(error)) => announce(&error.to_string()),
        None => {}
    }
    matches!(outcome, Some(Ok(_)))
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_cheat_reset() {}

#[unsafe(no_mangle)]
pub extern "C" fn retro_cheat_set(_index: c_uint, _enabled: bool, _code: *const c_char) {}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_region() -> c_uint {
    REGION_NTSC
}

/// The start and the size of memory that the front end may read and write between calls.
fn memory(id: c_uint) -> (*mut c_void, usize) {
    let mut game = lock(&GAME);
    let bytes = game.as_mut().and_then(|game| match id {
        MEMORY_SAVE_RAM => game.save.for_front_end(),
        MEMORY_SYSTEM_RAM => Some(game.console.work_ram()),
        _ => None,
    });
    bytes.map_or((ptr::null_mut(), 0), |it| {
        (it.as_mut_ptr().cast(), it.len())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_memory_data(id: c_uint) -> *mut c_void {
    memory(id).0
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_memory_size(id: c_uint) -> usize {
    memory(id).1
}
