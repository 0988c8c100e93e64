//! How rustc was run on the crate that is being expanded, so that the audit can run it again.

use std::{env, fs, path::Path, sync::LazyLock};
use vblank_tree::origin::{AUDIT_FLAG, Compilation};

/// The flags of rustc that take no value.
const SWITCHES: [&str; 5] = ["--test", "--verbose", "-v", "-g", "-O"];

/// The starts of the arguments that can change what the source means.
const MEANINGFUL: [&str; 12] = [
    "--cfg=",
    "--crate-name=",
    "--edition=",
    "--extern=",
    "--sysroot=",
    "--target=",
    "--test",
    "-Cdebug-assertions",
    "-Cmetadata=",
    "-Ctarget-",
    "-L",
    "-Z",
];

/// Whether it is the audit that is compiling the crate.
pub fn is_audit() -> bool {
    static IS_AUDIT: LazyLock<bool> = LazyLock::new(|| env::args_os().any(|it| it == AUDIT_FLAG));
    *IS_AUDIT
}

/// The crate's [`Compilation`], as text. The kit has none: it is compiled once for many projects,
/// and its own tests compare it with Rust.
pub fn text() -> &'static str {
    static TEXT: LazyLock<String> = LazyLock::new(|| match read() {
        compilation if compilation.crate_name == "vblank_kit" => String::new(),
        compilation => compilation.to_text(),
    });
    &TEXT
}

/// Whether the crate is the kit.
pub fn is_kit() -> bool {
    text().is_empty()
}

fn read() -> Compilation {
    let all = arguments();
    let value = |flag: &str| all.iter().rev().find_map(|it| it.strip_prefix(flag));
    let crate_name = value("--crate-name=").unwrap_or_default();
    let file = format!(
        "{crate_name}{}",
        value("-Cextra-filename=").unwrap_or_default()
    );
    let is_optimised = value("-Copt-level=").is_some_and(|level| level != "0");
    let is_meaningful =
        |it: &&String| !it.starts_with('-') || MEANINGFUL.iter().any(|start| it.starts_with(start));
    // The audit does not optimise, which would turn these on unless a later flag speaks of them.
    let arguments = is_optimised.then(|| "-Cdebug-assertions=off".to_owned());
    let text = |path: &Path| path.to_string_lossy().into_owned();
    Compilation {
        rustc: text(&env::current_exe().unwrap_or_default()),
        folder: text(&env::current_dir().unwrap_or_default()),
        stem: value("--out-dir=").map_or_else(String::new, |it| text(&Path::new(it).join(file))),
        crate_name: crate_name.into(),
        package_name: env::var("CARGO_PKG_NAME").unwrap_or_default(),
        package_folder: env::var("CARGO_MANIFEST_DIR").unwrap_or_default(),
        arguments: (arguments.into_iter())
            .chain(all.iter().filter(is_meaningful).cloned())
            .collect(),
    }
}

/// rustc's arguments, with each flag joined to its value.
fn arguments() -> Vec<String> {
    let words = env::args_os().skip(1).flat_map(|word| {
        let word = word.to_string_lossy();
        // Cargo puts arguments in a file when they are too many for the system.
        let listed = word.strip_prefix('@').map(fs::read_to_string);
        match listed {
            Some(Ok(lines)) => lines.lines().map(String::from).collect(),
            _ => vec![word.into_owned()],
        }
    });
    let (mut words, mut arguments) = (words, Vec::new());
    while let Some(word) = words.next() {
        let glue = match word.strip_prefix('-') {
            _ if SWITCHES.contains(&word.as_str()) => None,
            Some(long) if long.starts_with('-') && !long.contains('=') => Some("="),
            Some(letter) if letter.len() == 1 => Some(""),
            _ => None,
        };
        let value = glue.and_then(|glue| Some(format!("{glue}{}", words.next()?)));
        arguments.push(word + &value.unwrap_or_default());
    }
    arguments
}
