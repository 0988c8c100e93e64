//! How the time of `vblank build` grows with one function. It includes rustc's, as an author's does.

use crate::command::{output, scratch};
use crate::figure::median;
use crate::{Bench, Figure, Measured};
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

const RUNS: usize = 3;

/// A game whose main script runs some statements, after some items.
fn game(items: &str, statements: &str) -> String {
    format!(
        "use vblank_kit::prelude::*;\n\
         #[derive(Data, Default)]\nstruct Game {{ #[watch] score: u32 }}\n{items}\n\
         #[cart(main, id = \"growth\")]\nasync fn run(game: &mut Game) {{\n{statements}\n}}\n"
    )
}

fn dialogue(lines: usize) -> String {
    let say = "#[cart]\nasync fn say(game: &mut Game, line: &'static str) {\n\
               loop { text!(8, 200, \"{line} {}\", game.score); frame().await;\n\
               if pad(0).pressed(Button::A) { break; } }\n}";
    let line = |number| format!("say(game, \"This is line {number}.\").await;\n");
    game(say, &(0..lines).map(line).collect::<String>())
}

fn arms(count: usize) -> String {
    let arm = |number| format!("{number} => score * {} + {number},\n", number % 7 + 2);
    let arms: String = (0..count).map(arm).collect();
    let pick = format!("#[cart]\nfn pick(score: u32) -> u32 {{ match score {{\n{arms}_ => 0 }} }}");
    game(
        &pick,
        "loop { game.score = pick(game.score); frame().await; }",
    )
}

fn texts(count: usize) -> String {
    let text = |number| {
        format!(
            "text!(2, {}, \"ROW {number} {{}}\", score);\n",
            number % 200
        )
    };
    let texts: String = (0..count).map(text).collect();
    let page = format!("#[cart]\nfn page(score: u32) {{\n{texts}}}");
    game(&page, "loop { page(game.score); frame().await; }")
}

/// Each level calls the next with two new constants, so the last is reached with 2^depth of them.
fn nested(depth: usize) -> String {
    let level = |level| {
        let next = format!("level{}", level + 1);
        format!(
            "#[cart]\nfn level{level}(n: u32, dice: u32) -> u32 {{\n\
             if dice & 1 == 0 {{ {next}(n * 2, dice / 3) }} else {{ {next}(n * 2 + 1, dice / 5) }}\n}}\n"
        )
    };
    let levels: String = (0..depth).map(level).collect();
    let last = format!(
        "#[cart]\nfn level{depth}(n: u32, dice: u32) -> u32 {{ (0..n % 9).fold(dice, |a, b| a ^ b) }}"
    );
    game(
        &(levels + &last),
        "loop { game.score = level0(1, game.score); frame().await; }",
    )
}

/// The CPU seconds of a build and its children, after an edit that moves every line.
fn seconds(vblank: &OsStr, project: &Path, source: &str) -> Result<f64, String> {
    let mut times = Vec::new();
    for run in 0..RUNS {
        let edited = "\n".repeat(run) + source;
        std::fs::write(project.join("src/lib.rs"), edited).map_err(|error| error.to_string())?;
        let mut time = Command::new("time");
        let report = output(
            time.arg("--format=%U %S")
                .arg(vblank)
                .arg("build")
                .arg(project),
        )?
        .stderr;
        let report = String::from_utf8_lossy(&report);
        let words = report.lines().last().unwrap_or_default().split(' ');
        let total: Result<f64, _> = words.map(str::parse::<f64>).sum();
        times.push(total.map_err(|_| format!("GNU time was expected, not {report:?}"))?);
    }
    Ok(median(times))
}

pub fn of_one_function(bench: &mut Bench) -> Measured {
    let (vblank, project) = (bench.vblank.path()?, scratch().join("growth"));
    if !project.exists() {
        output(Command::new(vblank).arg("new").arg(&project))?;
    }
    let kinds = [
        ("lines of dialogue", dialogue as fn(usize) -> String, 20),
        ("arms", arms, 100),
        ("`text!` calls", texts, 20),
    ];
    let mut figures = Vec::new();
    for (name, source, few) in kinds {
        let (small, large) = (
            seconds(vblank, &project, &source(few))?,
            seconds(vblank, &project, &source(few * 10))?,
        );
        println!("growth     {few} {name} in {small:.2} s, and ten times as many in {large:.2} s");
        figures.push(Ok(Figure::at_most(
            12.0,
            format!("10× the {name}, times the time"),
            large / small,
        )));
    }
    let deep = seconds(vblank, &project, &nested(40));
    figures.push(deep.map(|time| Figure::at_most(10.0, "forty nested calls, in s", time)));
    Ok(figures)
}
