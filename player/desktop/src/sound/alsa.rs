//! ALSA, loaded when the player starts, so that building needs none of its headers.
#![expect(unsafe_code, reason = "calls a C library")]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::{io, ptr};

use libloading::Library;

use super::feeder::{Device, MOST_QUEUE_MS};
use super::{SAMPLE_RATE, Stereo};

const STREAM_PLAYBACK: c_int = 0;
const MODE_NONBLOCK: c_int = 1;
const FORMAT_S16: c_int = if cfg!(target_endian = "big") { 3 } else { 2 };
const ACCESS_INTERLEAVED: c_int = 3;
const STATE_PREPARED: c_int = 2;
const CHANNELS: c_int = 2;

/// How much the device is asked to take at a time. A sound server may take more.
const PERIOD_MS: c_uint = 10;

type Pcm = *mut c_void;
type Params = *mut c_void;
type ParamsCall = unsafe extern "C" fn(Pcm, Params) -> c_int;
type SetExactly = unsafe extern "C" fn(Pcm, Params, c_int) -> c_int;
type SetNear = unsafe extern "C" fn(Pcm, Params, *mut c_uint, *mut c_int) -> c_int;
type PcmCall = unsafe extern "C" fn(Pcm) -> c_int;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, Pcm);

/// The functions of `<alsa/pcm.h>` and `<alsa/error.h>` that are used.
struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    params_size: unsafe extern "C" fn() -> usize,
    any_params: ParamsCall,
    set_access: SetExactly,
    set_format: SetExactly,
    set_channels: SetExactly,
    set_rate: SetNear,
    set_period_time: SetNear,
    set_buffer_time: SetNear,
    apply_params: ParamsCall,
    get_params: unsafe extern "C" fn(Pcm, *mut c_ulong, *mut c_ulong) -> c_int,
    avail: unsafe extern "C" fn(Pcm) -> c_long,
    writei: unsafe extern "C" fn(Pcm, *const Stereo, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    state: PcmCall,
    start: PcmCall,
    close: PcmCall,
    strerror: unsafe extern "C" fn(c_int) -> *const c_char,
    set_thread_error_handler: unsafe extern "C" fn(ErrorHandler) -> *const c_void,
    _library: Library,
}

static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| Alsa::load().ok());

impl Alsa {
    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: each field's type is the function's prototype, and the library is kept with them.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            Ok(Self {
                open: *library.get(b"snd_pcm_open")?,
                params_size: *library.get(b"snd_pcm_hw_params_sizeof")?,
                any_params: *library.get(b"snd_pcm_hw_params_any")?,
                set_access: *library.get(b"snd_pcm_hw_params_set_access")?,
                set_format: *library.get(b"snd_pcm_hw_params_set_format")?,
                set_channels: *library.get(b"snd_pcm_hw_params_set_channels")?,
                set_rate: *library.get(b"snd_pcm_hw_params_set_rate_near")?,
                set_period_time: *library.get(b"snd_pcm_hw_params_set_period_time_near")?,
                set_buffer_time: *library.get(b"snd_pcm_hw_params_set_buffer_time_near")?,
                apply_params: *library.get(b"snd_pcm_hw_params")?,
                get_params: *library.get(b"snd_pcm_get_params")?,
                avail: *library.get(b"snd_pcm_avail")?,
                writei: *library.get(b"snd_pcm_writei")?,
                recover: *library.get(b"snd_pcm_recover")?,
                state: *library.get(b"snd_pcm_state")?,
                start: *library.get(b"snd_pcm_start")?,
                close: *library.get(b"snd_pcm_close")?,
                strerror: *library.get(b"snd_strerror")?,
                set_thread_error_handler: *library.get(b"snd_lib_error_set_local")?,
                _library: library,
            })
        }
    }

    fn check(&self, status: c_int) -> io::Result<()> {
        if status >= 0 {
            return Ok(());
        }
        // SAFETY: it returns a C string for any code.
        let reason = unsafe { CStr::from_ptr((self.strerror)(status)) }.to_string_lossy();
        Err(io::Error::other(format!("no ALSA device ({reason})")))
    }
}

/// Stops ALSA from printing a page of complaints each time that a missing device is tried.
extern "C" fn keep_quiet(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: Pcm,
) {
}

/// An open playback device.
pub struct Output {
    alsa: &'static Alsa,
    /// Open until this is dropped.
    pcm: Pcm,
    rate: u32,
    buffer_samples: usize,
}

/// Opens the default device, at the rate that it has nearest to the console's.
pub fn open() -> io::Result<Output> {
    let missing = || io::Error::other("libasound.so.2 is not installed");
    let alsa = ALSA.as_ref().ok_or_else(missing)?;
    let mut pcm = ptr::null_mut();
    // SAFETY: the name is a C string, and `pcm` is there to be written.
    alsa.check(unsafe {
        (alsa.set_thread_error_handler)(keep_quiet);
        (alsa.open)(
            &mut pcm,
            c"default".as_ptr(),
            STREAM_PLAYBACK,
            MODE_NONBLOCK,
        )
    })?;
    let mut output = Output {
        alsa,
        pcm,
        rate: SAMPLE_RATE,
        buffer_samples: 0,
    };
    let (mut buffer, mut period) = (0, 0);
    let (mut period_us, mut buffer_us) = (PERIOD_MS * 1000, MOST_QUEUE_MS as c_uint * 1000);
    // SAFETY: the device is open, the parameters have the room that ALSA asks for, and each answer
    // has a place.
    unsafe {
        let mut room = vec![0_u64; (alsa.params_size)().div_ceil(size_of::<u64>())];
        let params = room.as_mut_ptr().cast();
        alsa.check((alsa.any_params)(pcm, params))?;
        alsa.check((alsa.set_access)(pcm, params, ACCESS_INTERLEAVED))?;
        alsa.check((alsa.set_format)(pcm, params, FORMAT_S16))?;
        alsa.check((alsa.set_channels)(pcm, params, CHANNELS))?;
        alsa.check((alsa.set_rate)(pcm, params, &mut output.rate, &mut 0))?;
        alsa.check((alsa.set_period_time)(pcm, params, &mut period_us, &mut 0))?;
        alsa.check((alsa.set_buffer_time)(pcm, params, &mut buffer_us, &mut 0))?;
        alsa.check((alsa.apply_params)(pcm, params))?;
        alsa.check((alsa.get_params)(pcm, &mut buffer, &mut period))?;
    }
    output.buffer_samples = buffer as usize;
    Ok(output)
}

impl Output {
    fn is_stopped(&self) -> bool {
        // SAFETY: the device is open.
        unsafe { (self.alsa.state)(self.pcm) == STATE_PREPARED }
    }

    /// Makes the device ready again after it ran dry or the machine slept.
    fn recover(&self, error: c_long) -> io::Result<()> {
        // SAFETY: the device is open.
        let status = unsafe { (self.alsa.recover)(self.pcm, error as c_int, 1) };
        self.alsa.check(status)
    }
}

impl Device for Output {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn capacity(&self) -> usize {
        self.buffer_samples
    }

    fn queued(&mut self) -> io::Result<Option<usize>> {
        // SAFETY: the device is open.
        let room = unsafe { (self.alsa.avail)(self.pcm) };
        if room < 0 {
            return self.recover(room).map(|()| None);
        }
        Ok((!self.is_stopped()).then(|| self.buffer_samples.saturating_sub(room as usize)))
    }

    fn write(&mut self, samples: &[Stereo]) -> io::Result<()> {
        let count = samples.len() as c_ulong;
        // SAFETY: the device is open, and takes interleaved pairs of `i16`, of which there are `count`.
        let written = unsafe { (self.alsa.writei)(self.pcm, samples.as_ptr(), count) };
        if written < 0 {
            let is_full =
                io::Error::from_raw_os_error(-written as i32).kind() == io::ErrorKind::WouldBlock;
            return if is_full {
                Ok(())
            } else {
                self.recover(written)
            };
        }
        if self.is_stopped() {
            // SAFETY: the device is open.
            self.alsa.check(unsafe { (self.alsa.start)(self.pcm) })?;
        }
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
