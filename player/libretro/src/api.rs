//! The numbers and records of version 1 of the libretro interface that this core uses.
#![expect(missing_docs, reason = "each is the interface's item of that name")]

use std::ffi::{CStr, c_char, c_uint, c_void};

use vblank_rom::Button;

pub const API_VERSION: c_uint = 1;
pub const DEVICE_JOYPAD: c_uint = 1;
pub const DEVICE_MOUSE: c_uint = 2;
pub const DEVICE_POINTER: c_uint = 6;
pub const MOUSE_X: c_uint = 0;
pub const MOUSE_Y: c_uint = 1;
pub const MOUSE_LEFT: c_uint = 2;
pub const MOUSE_RIGHT: c_uint = 3;
pub const MOUSE_WHEELUP: c_uint = 4;
pub const MOUSE_WHEELDOWN: c_uint = 5;
pub const MOUSE_MIDDLE: c_uint = 6;
pub const POINTER_X: c_uint = 0;
pub const POINTER_Y: c_uint = 1;
pub const POINTER_PRESSED: c_uint = 2;
pub const POINTER_IS_OFFSCREEN: c_uint = 15;
pub const MEMORY_SAVE_RAM: c_uint = 0;
pub const MEMORY_SYSTEM_RAM: c_uint = 2;
pub const REGION_NTSC: c_uint = 0;
pub const ENVIRONMENT_SET_MESSAGE: c_uint = 6;
pub const ENVIRONMENT_SET_PIXEL_FORMAT: c_uint = 10;
pub const ENVIRONMENT_SET_INPUT_DESCRIPTORS: c_uint = 11;
pub const ENVIRONMENT_GET_SAVE_DIRECTORY: c_uint = 31;
pub const ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE: c_uint = 47 | 0x10000;
pub const AV_ENABLE_HARD_DISABLE_AUDIO: c_uint = 8;
pub const PIXEL_FORMAT_XRGB8888: c_uint = 1;

/// The console's button for each joypad id, and its name. They go by place, so A is the lowest face button.
pub const JOYPAD: [(Button, &CStr); 12] = {
    use Button::*;
    [
        (A, c"A"),
        (X, c"X"),
        (Select, c"Select"),
        (Start, c"Start"),
        (Up, c"Up"),
        (Down, c"Down"),
        (Left, c"Left"),
        (Right, c"Right"),
        (B, c"B"),
        (Y, c"Y"),
        (L, c"L"),
        (R, c"R"),
    ]
};

pub type Environment = unsafe extern "C" fn(c_uint, *mut c_void) -> bool;
pub type VideoRefresh = unsafe extern "C" fn(*const c_void, c_uint, c_uint, usize);
pub type AudioSample = unsafe extern "C" fn(i16, i16);
pub type AudioSampleBatch = unsafe extern "C" fn(*const i16, usize) -> usize;
pub type InputPoll = unsafe extern "C" fn();
pub type InputState = unsafe extern "C" fn(c_uint, c_uint, c_uint, c_uint) -> i16;

#[repr(C)]
pub struct SystemInfo {
    pub library_name: *const c_char,
    pub library_version: *const c_char,
    pub valid_extensions: *const c_char,
    pub need_fullpath: bool,
    pub block_extract: bool,
}

#[repr(C)]
#[derive(Default)]
pub struct Geometry {
    pub base_width: c_uint,
    pub base_height: c_uint,
    pub max_width: c_uint,
    pub max_height: c_uint,
    pub aspect_ratio: f32,
}

#[repr(C)]
#[derive(Default)]
pub struct SystemAvInfo {
    pub geometry: Geometry,
    pub fps: f64,
    pub sample_rate: f64,
}

#[repr(C)]
pub struct GameInfo {
    pub path: *const c_char,
    pub data: *const c_void,
    pub size: usize,
    pub meta: *const c_char,
}

#[repr(C)]
#[derive(Default)]
pub struct InputDescriptor {
    pub port: c_uint,
    pub device: c_uint,
    pub index: c_uint,
    pub id: c_uint,
    pub description: *const c_char,
}

#[repr(C)]
pub struct Message {
    pub text: *const c_char,
    pub frames: c_uint,
}
