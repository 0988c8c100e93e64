//! Standard output.

use std::{
    fmt::Display,
    io::{self, Write},
};

/// Prints `text` and a newline. Unlike `println!`, it does not panic when the output is piped
/// into a program that has stopped reading, such as `head`.
pub fn say(text: impl Display) {
    let _ = writeln!(io::stdout(), "{text}");
}
