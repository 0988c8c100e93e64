//! `vblank completions`

use clap::CommandFactory;

use crate::{Cli, failure::Outcome, output::say};

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write a script for
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "vblank", &mut script);
    say(String::from_utf8_lossy(&script).trim_end());
    Ok(())
}
