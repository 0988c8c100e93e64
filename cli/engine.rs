//! The flags that say how much of the host the console may use.

use vblank_vm::{Engine, Vectors};

#[derive(clap::Args)]
#[command(next_help_heading = "Ruling out a bug in the console")]
pub struct Flags {
    /// Interpret the game's code, instead of translating it to the host's
    #[arg(long, global = true)]
    interpreter: bool,
    /// Draw, mix and hash with vectors of at most this width
    #[arg(long, global = true, value_name = "BITS", value_parser = ["128", "256", "512"])]
    vectors: Option<String>,
}

impl Flags {
    pub fn apply(self) {
        let engine = Engine {
            interprets: self.interpreter,
            vectors: match self.vectors.as_deref() {
                Some("128") => Vectors::Bits128,
                Some("256") => Vectors::Bits256,
                _ => Vectors::Bits512,
            },
        };
        engine.prefer();
    }
}
