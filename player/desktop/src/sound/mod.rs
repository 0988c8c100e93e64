//! Sound output. It runs on a thread that the game never waits for, so a device that is missing,
//! slow or gone changes nothing but what is heard.

#[cfg(target_os = "linux")]
mod alsa;
mod feeder;
#[cfg(not(target_os = "linux"))]
mod portable;
mod resample;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use vblank_rom::sound::SAMPLE_RATE;

#[cfg(target_os = "linux")]
use alsa::open;
use feeder::{Device, Feeder};
#[cfg(not(target_os = "linux"))]
use portable::open;

/// A sample for the left ear and one for the right.
pub type Stereo = [i16; 2];

/// Like the feeder's patience it is in frames, so that a test can count a whole recovery.
const RETRY_FRAMES: usize = 30;
const FRAMES_IN_FLIGHT: usize = 8;
const CLOSING_TIME: Duration = Duration::from_millis(500);

/// The system's default sound device, whenever there is one.
pub struct Speaker {
    frames: SyncSender<Vec<Stereo>>,
    news: Receiver<String>,
    trim_ppm: Arc<AtomicI32>,
}

impl Speaker {
    /// Opens the device. Waits a moment for it, so that the first frames are heard.
    pub fn new() -> Self {
        let (frames, incoming) = sync_channel(FRAMES_IN_FLIGHT);
        let (announce, news) = channel();
        let (tried, first_try) = channel::<()>();
        let trim_ppm = Arc::new(AtomicI32::new(0));
        let trim = Arc::clone(&trim_ppm);
        thread::spawn(move || {
            let mut tried = Some(tried);
            let open = || {
                let device = open();
                drop(tried.take());
                device
            };
            serve(open, incoming.iter(), &announce, &trim);
        });
        let _ = first_try.recv_timeout(CLOSING_TIME);
        Self {
            frames,
            news,
            trim_ppm,
        }
    }

    /// Plays a frame's sound, or drops it if the device is not keeping up.
    pub fn play(&self, frame: &[Stereo]) {
        let _ = self.frames.try_send(frame.to_vec());
    }

    /// How many millionths faster the device would like its frames.
    pub fn trim_ppm(&self) -> i32 {
        self.trim_ppm.load(Ordering::Relaxed)
    }

    /// Word that the device has gone or come back.
    pub fn news(&self) -> Option<String> {
        self.news.try_recv().ok()
    }

    /// Closes the device, unless that hangs.
    pub fn close(self) {
        drop(self.frames);
        while self.news.recv_timeout(CLOSING_TIME).is_ok() {}
    }
}

/// Feeds one device after another, until the frames end.
fn serve<D: Device>(
    mut open: impl FnMut() -> io::Result<D>,
    mut frames: impl Iterator<Item = Vec<Stereo>>,
    news: &Sender<String>,
    trim_ppm: &AtomicI32,
) {
    let mut silent = false;
    loop {
        let mut has_played = false;
        let outcome = open().and_then(|device| {
            let (mut feeder, mut last) = (Feeder::new(device), Instant::now());
            for frame in &mut frames {
                feeder.feed(
                    &frame,
                    std::mem::replace(&mut last, Instant::now()).elapsed(),
                )?;
                trim_ppm.store(feeder.trim_ppm(), Ordering::Relaxed);
                has_played = feeder.has_played;
                if has_played && std::mem::take(&mut silent) {
                    let _ = news.send("Sound is back".to_owned());
                }
            }
            Ok(())
        });
        let Err(error) = outcome else { return };
        trim_ppm.store(0, Ordering::Relaxed);
        // There may be another device at once, as when headphones are plugged in.
        if has_played {
            continue;
        }
        if !std::mem::replace(&mut silent, true) {
            let _ = news.send(format!("Playing without sound: {error}"));
        }
        if frames.nth(RETRY_FRAMES - 1).is_none() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::iter::repeat_n;

    use super::*;

    /// A device that goes away after so many writes.
    struct Fading(u32);

    impl Device for Fading {
        fn rate(&self) -> u32 {
            SAMPLE_RATE
        }
        fn queued(&mut self) -> io::Result<Option<usize>> {
            Ok(Some(0))
        }
        fn write(&mut self, _: &[Stereo]) -> io::Result<()> {
            self.0 = self.0.checked_sub(1).ok_or(io::Error::other("unplugged"))?;
            Ok(())
        }
    }

    #[test]
    fn a_change_of_device_is_followed_and_having_none_is_reported_once() {
        let mut devices = [
            Some(Fading(2)),
            Some(Fading(2)),
            None,
            None,
            Some(Fading(99)),
        ]
        .into_iter();
        let open = || devices.next().unwrap().ok_or(io::Error::other("absent"));
        let frames = repeat_n(vec![[1, 1]; 800], 20 + 2 * RETRY_FRAMES);
        let (announce, news) = channel();
        serve(open, frames, &announce, &AtomicI32::new(0));
        let news: Vec<String> = news.try_iter().collect();
        assert_eq!(news, ["Playing without sound: absent", "Sound is back"]);
    }

    const SERVER_STOPS_AT: usize = 100;

    /// A connection to a server, which answers `when_dead` for ever once that server has stopped.
    struct Client<'a> {
        now: &'a Cell<usize>,
        when_dead: Option<fn() -> io::Result<Option<usize>>>,
        heard_again_at: &'a Cell<Option<usize>>,
    }

    impl Device for Client<'_> {
        fn rate(&self) -> u32 {
            SAMPLE_RATE
        }
        fn queued(&mut self) -> io::Result<Option<usize>> {
            let dead = self.when_dead.filter(|_| self.now.get() >= SERVER_STOPS_AT);
            dead.map_or(Ok(Some(0)), |answer| answer())
        }
        fn write(&mut self, _: &[Stereo]) -> io::Result<()> {
            if self.when_dead.is_none() {
                self.heard_again_at.update(|it| it.or(Some(self.now.get())));
            }
            Ok(())
        }
    }

    #[test]
    fn sound_is_back_within_a_second_of_frames_however_a_server_dies_and_for_however_long() {
        let deaths: [fn() -> io::Result<Option<usize>>; 3] = [
            || Err(io::Error::other("gone")),
            || Ok(None),
            || Ok(Some(9600)),
        ];
        for death in deaths {
            for back_at in [0, 1, 16, 47, 600].map(|outage| SERVER_STOPS_AT + outage) {
                let (now, heard_again_at) = (&Cell::new(0), &Cell::new(None));
                let open = || match (SERVER_STOPS_AT..back_at).contains(&now.get()) {
                    true => Err(io::Error::other("absent")),
                    false => Ok(Client {
                        now,
                        when_dead: (now.get() < SERVER_STOPS_AT).then_some(death),
                        heard_again_at,
                    }),
                };
                let frames = (0..back_at + 60).inspect(|&it| now.set(it));
                let frames = frames.map(|_| vec![[1, 1]; 800]);
                serve(open, frames, &channel().0, &AtomicI32::new(0));
                assert!(heard_again_at.get().is_some(), "back at {back_at}");
            }
        }
    }
}
