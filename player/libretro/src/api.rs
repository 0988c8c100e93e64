//! The numbers and records of version 1 of the libretro interface that this core uses.
#![expect(missing_docs, reason = "each is the interface's item of that name")]

use std::ffi::{c_char, c_uint, c_void};

use vblank_rom::Button;

pub const API_VERSION: c_uint = 1;
pub const DEVICE_JOYPAD: c_uint = 1;
pub const MEMORY_SAVE_RAM: c_uint = 0;
pub const REGION_NTSC: c_uint = 0;
pub const ENVIRONMENT_SET_MESSAGE: c_uint = 6;
pub const ENVIRONMENT_SET_PIXEL_FORMAT: c_uint = 10;
pub const ENVIRONMENT_GET_SAVE_DIRECTORY: c_uint = 31;
pub const PIXEL_FORMAT_XRGB8888: c_uint = 1;

/// The console's button for each joypad id. They go by place, so A is the lowest face button.
pub const JOYPAD: [Button; 12] = {
    use Button::*;
    [A, X, Select, Start, Up, Down, Left, Right, B, Y, L, R]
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
pub struct Message {
    pub text: *const c_char,
    pub frames: c_uint,
}
