//! `vblank profile`

use std::path::PathBuf;

use crate::{
    build::BuildFlags,
    destination,
    failure::{Failure, Outcome},
    output::say,
    run::SessionFlags,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    session: SessionFlags,
    /// Write a chart of each frame's cycles
    #[arg(long, value_name = "PNG", value_parser = destination::of(vblank_media::Format::Png))]
    chart: Option<PathBuf>,
    /// How many functions to list
    #[arg(long, value_name = "N", default_value_t = 25)]
    top: u16,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: Args) -> Outcome {
    let mut session = args.session.start(&args.build)?;
    let (console, inputs) = session.parts();
    let report = vblank_harness::profile(console, inputs);
    say(format_args!("{report:.rows$}", rows = args.top.into()));
    if let Some(path) = &args.chart {
        report.chart().save(path)?;
    }
    report.fault.map_or(Ok(()), |fault| {
        Err(Failure::failed(format_args!("{fault:#}")))
    })
}
