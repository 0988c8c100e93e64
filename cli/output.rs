//! What the terminal shows.

use std::{
    fmt::Display,
    io::{self, Write},
};

use indicatif::{ProgressBar, ProgressStyle};

/// Prints `text` and a newline. Unlike `println!`, it does not panic when the output is piped
/// into a program that has stopped reading, such as `head`.
pub fn say(text: impl Display) {
    let _ = writeln!(io::stdout(), "{text}");
}

/// As [`say`], on standard error.
pub fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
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
