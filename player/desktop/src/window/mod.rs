//! The thin layer between a [`Player`] and the display, the clock, the sound device and gamepads.

mod last_words;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(all(unix, not(target_os = "macos")))]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;
use std::{fmt, mem, thread};

use minifb::{ScaleMode, UseGPU, WindowOptions};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use vblank_media::LogText;
use vblank_rom::printable;
use vblank_rom::video::{MAX_HEIGHT, MAX_WIDTH};

use crate::input::{Event, Gamepads, Layout};
use crate::pacing::Pacer;
use crate::sound::Speaker;
use crate::{Image, Player};
use last_words::guarding;
#[cfg(target_os = "macos")]
use macos::open;
#[cfg(all(unix, not(target_os = "macos")))]
use unix::open;
#[cfg(windows)]
use windows::open;

const FIRST_TITLE: &str = "Vblank";

/// The window could not be opened or drawn in.
#[derive(Debug)]
pub struct WindowError(minifb::Error);

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for WindowError {}

/// What minifb does not do, or does wrongly, asked of the window system itself.
trait System {
    /// Sends the keys, the mouse and the loss of the focus, if they are not sent as they come.
    fn poll(&mut self, window: &minifb::Window);
    fn layout(&self) -> Layout;
    fn is_fullscreen(&self) -> bool;
    /// Asks for fullscreen or its end. The error is advice for the person playing.
    fn set_fullscreen(&mut self, is_on: bool) -> Result<(), &'static str>;
}

/// A window, and the way to its system.
type Opened = Result<(minifb::Window, Box<dyn System>), minifb::Error>;

fn create(scale: usize, is_borderless: bool) -> Result<minifb::Window, minifb::Error> {
    let options = WindowOptions {
        resize: true,
        borderless: is_borderless,
        scale_mode: ScaleMode::UpperLeft,
        // The picture is the window's size already.
        use_gpu: UseGPU::Disabled,
        ..WindowOptions::default()
    };
    let (width, height) = (MAX_WIDTH as usize * scale, MAX_HEIGHT as usize * scale);
    let mut window = minifb::Window::new(FIRST_TITLE, width, height, options)?;
    // Its own limiter runs slow, and sleeps between reading the keys and using them.
    window.set_target_fps(0);
    Ok(window)
}

/// Hears each press as it comes, where minifb tells keys by position. Polling would miss a short tap.
#[cfg(any(windows, target_os = "macos"))]
struct KeyListener(std::sync::mpsc::Sender<Event>);

#[cfg(any(windows, target_os = "macos"))]
impl minifb::InputCallback for KeyListener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        let _ = self.0.send(Event::Key { key, down });
    }
}

/// A window on the desktop.
pub struct Window {
    /// It uses the window's connection, so it is dropped first.
    system: Box<dyn System>,
    window: minifb::Window,
    events: Receiver<Event>,
    layout: Layout,
    is_fullscreen: bool,
    shows_cursor: bool,
    title: String,
    buffer: Image,
}

impl Window {
    /// Opens a window that is `scale` times the size of the larger screen mode. In a Wayland session
    /// it uses XWayland only if the process has no other thread, so call it before starting any.
    pub fn open(scale: usize) -> Result<Self, WindowError> {
        let (sender, events) = channel();
        let (window, system) = open(scale, sender).map_err(WindowError)?;
        Ok(Self {
            system,
            window,
            events,
            layout: Layout::default(),
            is_fullscreen: false,
            shows_cursor: true,
            title: FIRST_TITLE.to_owned(),
            buffer: Image::default(),
        })
    }

    /// Runs a player until it quits, the window is closed, the process is asked to end, or `after_tick`
    /// breaks. The game's log goes to standard output, and the player's messages to standard error.
    pub fn run(
        mut self,
        player: &mut Player,
        mut after_tick: impl FnMut(&mut Player) -> ControlFlow<()>,
    ) -> Result<(), WindowError> {
        let (speaker, (mut gamepads, problems)) = (Speaker::new(), Gamepads::new());
        problems.into_iter().for_each(|it| player.announce(it));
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
                if after_tick(player).is_break() || player.has_quit() {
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
        player.leave();
        print_output(player, &mut log);
        speaker.close();
        let _ = write!(io::stdout(), "{}", log.finish());
        outcome
    }

    fn poll(&mut self, gamepads: &mut Gamepads) -> Vec<Event> {
        self.window.update();
        self.system.poll(&self.window);
        let mut events = Vec::new();
        let (layout, is_fullscreen) = (self.system.layout(), self.system.is_fullscreen());
        if layout != self.layout {
            self.layout.clone_from(&layout);
            events.push(Event::Layout(layout));
        }
        if mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            events.push(Event::Fullscreen(is_fullscreen));
        }
        events.extend(self.events.try_iter());
        gamepads.poll(&mut events);
        events
    }

    fn show(&mut self, player: &mut Player) -> Result<(), WindowError> {
        if let Some(is_on) = player.take_fullscreen_request()
            && let Err(advice) = guarding(player, || self.system.set_fullscreen(is_on))
        {
            player.refuse_fullscreen(advice);
        }
        if mem::replace(&mut self.shows_cursor, player.shows_cursor()) != self.shows_cursor {
            guarding(player, || {
                self.window.set_cursor_visibility(self.shows_cursor);
            });
        }
        let (width, height) = self.window.get_size();
        // A minimised window has no size at all.
        let (width, height) = (width.max(1), height.max(1));
        if (self.buffer.width, self.buffer.height) != (width, height) {
            self.buffer = Image::new(width, height);
            player.handle(Event::Resized { width, height });
        }
        if self.title != player.title() {
            player.title().clone_into(&mut self.title);
            guarding(player, || self.window.set_title(&self.title));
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
