//! What the terminal shows.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::OnceLock,
};

use indicatif::{ProgressBar, ProgressStyle};
use vblank_rom::printable;

/// Why some of the output did not arrive.
static LOSS: OnceLock<io::Error> = OnceLock::new();

/// Prints `text` and a newline, with control codes escaped.
pub fn say(text: impl Display) {
    say_part(&format!("{text}\n"));
}

/// As [`say`], with no newline. Unlike `print!`, it does not panic when the output is piped into a
/// program that has stopped reading, such as `head`. Any other failure is kept for [`loss`].
pub fn say_part(text: &str) {
    if text.is_empty() {
        return;
    }
    let mut out = io::stdout();
    let written = out
        .write_all(calm(text).as_bytes())
        .and_then(|()| out.flush());
    if let Some(cause) = written
        .err()
        .filter(|it| it.kind() != io::ErrorKind::BrokenPipe)
    {
        LOSS.get_or_init(|| cause);
    }
}

/// Why standard output is not whole, if it is not.
pub fn loss() -> Option<&'static io::Error> {
    LOSS.get()
}

/// As [`say`], on standard error.
pub fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", calm(&text.to_string()));
}

/// The text with every control code escaped but tabs and line ends. A file's name can hold any.
pub fn calm(text: &str) -> String {
    let line = |line: &str| Vec::from_iter(line.split('\t').map(printable)).join("\t");
    Vec::from_iter(text.replace("\r\n", "\n").split('\n').map(line)).join("\n")
}

/// As [`remark`], for whole lines, of which there may be none.
pub fn remark_lines(text: &str) {
    text.lines().for_each(remark);
}

/// A progress bar over so many frames. It shows only on a terminal.
pub fn frame_bar(frames: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} frames, {eta} left");
    ProgressBar::new(frames).with_style(style.expect("the template is valid"))
}
