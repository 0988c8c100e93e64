//! The HTML report of a failed replay.

use vblank_vm::replay::{Replay, Step};

use super::{Problem, Verdict};
use crate::{ReplayFile, html, words::shown};

/// How many lines of input are shown on each side of a problem.
const CONTEXT: usize = 6;

impl Verdict {
    /// A self-contained page that shows each problem's picture, input and watches.
    pub fn report(&self, file: &ReplayFile) -> String {
        let mut body = String::new();
        if self.build_differs {
            body += "<p>This build of the game differs from the one that the replay was made with.</p>\n";
        }
        for problem in &self.problems {
            body += &html::heading(&match problem.frame {
                0 => problem.message.clone(),
                frame => format!("Frame {frame}: {}", problem.message),
            });
            let watches = problem
                .watches
                .iter()
                .map(|(name, value)| ([name.clone(), value.clone()], false));
            let tables = [
                input_around(file.replay(), problem.frame),
                html::table(["watch", "value"], watches),
            ];
            body += &html::row(&[pictures(problem), tables.into()].concat());
        }
        html::page(&shown(file.path()), &body)
    }
}

fn pictures(problem: &Problem) -> Vec<String> {
    let actual = &problem.picture;
    match &problem.expected {
        None => vec![html::figure(
            &format!("frame {}", problem.frame),
            actual,
            640,
        )],
        Some(expected) => vec![
            html::figure("expected", expected, 340),
            html::figure("actual", actual, 340),
            html::figure("difference", &actual.difference(expected), 340),
        ],
    }
}

fn input_around(replay: &Replay, frame: u64) -> String {
    let holds = replay.steps().iter().filter_map(|step| match *step {
        Step::Hold { frames, controls } => Some((u64::from(frames), controls)),
        _ => None,
    });
    let holds = holds.scan(0, |last, (frames, controls)| {
        *last += frames;
        Some((*last - frames + 1..=*last, controls))
    });
    let here = holds
        .clone()
        .take_while(|(frames, _)| *frames.end() < frame)
        .count();
    let rows = holds
        .take(here + CONTEXT + 1)
        .skip(here.saturating_sub(CONTEXT))
        .map(|(frames, controls)| {
            let buttons = Some(controls.to_string())
                .filter(|text| !text.is_empty())
                .unwrap_or("nothing".into());
            (
                [format!("{}–{}", frames.start(), frames.end()), buttons],
                frames.contains(&frame),
            )
        });
    html::table(["frames", "held"], rows)
}
