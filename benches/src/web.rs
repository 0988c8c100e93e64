//! The exported page, on a processor as slow as a cheap phone's.

use crate::command::{output, repository, scratch};
use crate::{Bench, Figure, Measured};
use std::path::Path;
use std::process::Command;
use std::{env, iter};

/// The browser's clock and the page's are not quite the same.
const SIXTY: f64 = 59.5;

pub fn throttled(bench: &mut Bench) -> Measured {
    let page = scratch().join("web");
    let mut export = Command::new(bench.vblank.path()?);
    if let Some(toolchain) = env::var_os("VBLANK_WASM_TOOLCHAIN") {
        let path = env::var_os("PATH").unwrap_or_default();
        let paths = iter::once(Path::new(&toolchain).join("bin")).chain(env::split_paths(&path));
        let path = env::join_paths(paths).map_err(|error| error.to_string())?;
        export.env("PATH", path).env_remove("LD_LIBRARY_PATH");
    }
    output(export.args(["export", "heartfall", "--web"]).arg(&page))?;

    let mut node = Command::new("node");
    node.arg(repository().join("player/web/tests/browser/pace.js"))
        .arg(page)
        .arg(repository().join("tests/replays/heartfall/win.replay"));
    let report = output(&mut node)?.stdout;
    let report = String::from_utf8_lossy(&report);
    let rates = Vec::from_iter(report.split_whitespace().map_while(|it| it.parse().ok()));
    let [frames, pictures] = rates[..] else {
        return Err(format!("two rates were expected, not {report:?}"));
    };
    Ok(vec![
        Ok(Figure::at_least(
            SIXTY,
            "heartfall at 4× slower: frames a second",
            frames,
        )),
        Ok(Figure::at_least(
            SIXTY,
            "the same: pictures shown a second",
            pictures,
        )),
    ])
}
