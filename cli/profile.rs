//! `vblank profile`

use std::{ops::RangeInclusive, path::PathBuf};

use vblank_harness::{profile, profile_frames};

use crate::{
    build::BuildFlags,
    chart, destination,
    failure::{Failure, Outcome},
    output::say,
    pools::Census,
    run::SessionFlags,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    session: SessionFlags,
    /// Count only this frame, or a range such as 120-180
    #[arg(long, value_name = "N|FIRST-LAST", value_parser = frames)]
    frame: Option<RangeInclusive<u64>>,
    /// Write a chart of each frame's cycles
    #[arg(long, value_name = "PNG", value_parser = destination::of(vblank_media::Format::Png))]
    chart: Option<PathBuf>,
    /// How many functions to list
    #[arg(long, value_name = "N", default_value_t = 25)]
    top: u16,
    #[command(flatten)]
    build: BuildFlags,
}

fn frames(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let ends = text
        .split_once("..=")
        .or(text.split_once(".."))
        .or(text.split_once('-'));
    let (first, last) = ends.unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(
            "write a frame such as 120, or the first and the last, as in 120-180; the first is 1",
        ),
    }
}

pub fn run(args: Args) -> Outcome {
    let mut session = args.session.start(&args.build)?;
    let frames = args.frame.clone().unwrap_or(1..=u64::MAX);
    if let Some(frames) = &args.frame {
        session.reach(*frames.end());
    }
    let pools = session.count_pushes(frames.clone())?.unwrap_or_else(|| {
        let (console, inputs) = session.parts();
        Census::new(console.rom(), false).over(&mut console.clone(), inputs, frames)
    });
    let (console, inputs) = session.parts();
    let report = match args.frame.clone() {
        Some(frames) => profile_frames(console, inputs, frames),
        None => profile(console, inputs),
    };
    if let Some(frames) = args
        .frame
        .filter(|_| report.frames.is_empty() && report.fault.is_none())
    {
        let problem = format_args!("the run ends before frame {}", frames.start());
        return Err(Failure::bad_input(problem));
    }
    say(format_args!(
        "{report:.rows$}{pools}",
        rows = args.top.into()
    ));
    if let Some(path) = &args.chart {
        chart::draw(&report).save(path)?;
    }
    report.fault.map_or(Ok(()), |fault| {
        Err(Failure::failed(format_args!("{fault:#}")))
    })
}
