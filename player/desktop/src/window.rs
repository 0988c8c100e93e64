//! The thin layer between a [`Player`] and the display, the clock, the sound device and gamepads.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;
use std::{fmt, thread};

use minifb::{InputCallback, Key, ScaleMode, WindowOptions};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use vblank_media::LogText;
use vblank_rom::printable;
use vblank_rom::video::{MAX_HEIGHT, MAX_WIDTH};

use crate::input::{Event, Gamepads};
use crate::last_words::guarding;
use crate::pacing::Pacer;
use crate::sound::Speaker;
use crate::{Image, Player};

/// The window could not be opened or drawn in.
#[derive(Debug)]
pub struct WindowError(minifb::Error);

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for WindowError {}

/// Hears each press as it comes. Polling the keys once a frame would miss a short tap.
struct KeyListener(Sender<Event>);

impl InputCallback for KeyListener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        let _ = self.0.send(Event::Key { key, down });
    }
}

/// A window on the desktop.
pub struct Window {
    window: minifb::Window,
    keys: Receiver<Event>,
    had_focus: bool,
    title: String,
    buffer: Image,
}

impl Window {
    /// Opens a window that is `scale` times the size of the larger screen mode.
    pub fn open(scale: usize) -> Result<Self, WindowError> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let (width, height) = (MAX_WIDTH as usize * scale, MAX_HEIGHT as usize * scale);
        let title = "Vblank".to_owned();
        let mut window =
            minifb::Window::new(&title, width, height, options).map_err(WindowError)?;
        // Its own limiter runs slow, and sleeps between reading the keys and using them.
        window.set_target_fps(0);
        let (listener, keys) = channel();
        window.set_input_callback(Box::new(KeyListener(listener)));
        Ok(Self {
            window,
            keys,
            had_focus: false,
            title,
            buffer: Image::default(),
        })
    }

    /// Runs a player until the window is closed, the process is asked to end, or `after_tick`
    /// breaks. The game's log goes to standard output, and the player's messages to standard error.
    pub fn run(
        mut self,
        player: &mut Player,
        mut after_tick: impl FnMut(&mut Player) -> ControlFlow<()>,
    ) -> Result<(), WindowError> {
        let (speaker, mut gamepads) = (Speaker::new(), Gamepads::new());
        let (mut log, must_end) = (LogText::default(), catch_requests_to_end());
        // The first picture is slow to show, and would make the second frame's sound late.
        let mut outcome = self.show(player);
        let (began, mut pacer) = (Instant::now(), Pacer::default());
        'open: while outcome.is_ok() && self.window.is_open() && !must_end.load(Relaxed) {
            thread::sleep(pacer.wait(began.elapsed()));
            guarding(player, || self.poll(&mut gamepads))
                .into_iter()
                .for_each(|event| player.handle(event));
            for _ in 0..pacer.take_due(began.elapsed()) {
                speaker.play(&player.tick());
                if after_tick(player).is_break() {
                    break 'open;
                }
            }
            pacer.trim(speaker.trim_ppm());
            speaker
                .news()
                .into_iter()
                .for_each(|news| player.announce(news));
            print_output(player, &mut log);
            outcome = self.show(player);
        }
        player.finish();
        print_output(player, &mut log);
        speaker.close();
        let _ = write!(io::stdout(), "{}", log.finish());
        outcome
    }

    fn poll(&mut self, gamepads: &mut Gamepads) -> Vec<Event> {
        self.window.update();
        let mut events: Vec<Event> = self.keys.try_iter().collect();
        // With no window manager, keys arrive although the window never has the focus.
        let has_focus = self.window.is_active();
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            events.push(Event::FocusLost);
        }
        gamepads.poll(&mut events);
        events
    }

    fn show(&mut self, player: &mut Player) -> Result<(), WindowError> {
        if self.title != player.title() {
            player.title().clone_into(&mut self.title);
            guarding(player, || self.window.set_title(&self.title));
        }
        let (width, height) = self.window.get_size();
        // A minimised window has no size at all.
        let (width, height) = (width.max(1), height.max(1));
        if (self.buffer.width, self.buffer.height) != (width, height) {
            self.buffer = Image::new(width, height);
        }
        player.draw(&mut self.buffer);
        let pixels = &self.buffer.pixels;
        guarding(player, || {
            self.window.update_with_buffer(pixels, width, height)
        })
        .map_err(WindowError)
    }
}

/// Turns Ctrl-C and its like into a flag, so that the save and the recording are written. A second
/// request ends the process at once.
fn catch_requests_to_end() -> Arc<AtomicBool> {
    #[cfg(unix)]
    let signals = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [SIGINT, SIGTERM];
    let asked = Arc::<AtomicBool>::default();
    for signal in signals {
        // If it cannot be caught, it ends the process as it always would.
        let _ = flag::register_conditional_default(signal, Arc::clone(&asked))
            .and_then(|_| flag::register(signal, Arc::clone(&asked)));
    }
    asked
}

/// A closed pipe is no reason to stop a game, so errors are ignored.
fn print_output(player: &mut Player, log: &mut LogText) {
    let _ = write!(io::stdout(), "{}", log.push_paced(&player.take_log()));
    for line in player
        .take_messages()
        .iter()
        .flat_map(|message| message.lines())
    {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}
