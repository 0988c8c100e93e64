//! A game as a web page: the console built for WebAssembly, the page's scripts, and the ROM.

use std::{env, fs, path::Path, process::Command};

use quick_xml::escape::escape;
use vblank_media::{Format, check_output, write_file, write_output};
use vblank_player::DataFolder;
use vblank_rom::{Button, Rom, cycles, sound};

use crate::{
    failure::{Failure, Outcome},
    output::remark,
    sources::{LOCK, SOURCES},
};

const TARGET: &str = "wasm32-unknown-unknown";
const CRATES: [&str; 4] = ["jit/", "rom/", "vm/", "web/"];
const PAGE: &str = "web/page/";
const INDEX: &str = "index.html";
const MODULE: &str = "vblank.wasm";
const WORKSPACE: &str = r#"[workspace]
resolver = "3"
members = ["web"]

[profile.release]
lto = true
panic = "abort"
strip = true
"#;

/// Writes the page's files, or none if someone else's is in the way. In an earlier export,
/// the page's files that the author has changed stay as they are.
pub fn write(rom: &Rom, folder: &Path) -> Outcome {
    let [module, game] = [MODULE, "game.rom"].map(|name| folder.join(name));
    check_output(&module, Format::Wasm)?;
    check_output(&game, Format::Rom)?;
    let is_an_export = module.metadata().is_ok_and(|it| it.len() > 0);
    let mut files = Vec::new();
    for &(source, contents) in SOURCES {
        let Some(name) = source.strip_prefix(PAGE) else {
            continue;
        };
        let (path, text) = (folder.join(name), String::from_utf8_lossy(contents));
        let (format, text) = match name {
            INDEX => (Format::Html, fill(&text, rom)),
            _ if name.ends_with(".css") => (Format::Css, text.into()),
            _ => (Format::Script, text.into()),
        };
        match check_output(&path, format) {
            Ok(()) => files.push((path, format, text.into_bytes())),
            Err(_) if is_an_export && path.is_file() => remark(format_args!(
                "kept your {name}; remove it to get this export's instead"
            )),
            Err(_) if path.is_file() => {
                let problem = format!(
                    "this holds a {name} that is not a Vblank export's; choose another folder"
                );
                return Err(Failure::in_file(folder, problem));
            }
            Err(error) => return Err(error.into()),
        }
    }
    let mut console = build_module()?;
    super::privacy::blank_folders(&mut console);
    write_output(&module, Format::Wasm, &console)?;
    write_output(&game, Format::Rom, rom.bytes())?;
    for (path, format, contents) in files {
        write_output(&path, format, &contents)?;
    }
    Ok(())
}

/// Fills each `{name}` of the template. It makes one pass, so a title may hold braces too.
fn fill(template: &str, rom: &Rom) -> String {
    let manifest = rom.manifest();
    let value = |name: &str| match name {
        "title" => manifest.title.clone(),
        "author" => manifest.author.clone(),
        "width" => manifest.screen.width().to_string(),
        "height" => manifest.screen.height().to_string(),
        "buttons" => Button::ALL.map(Button::name).join(" "),
        "frame_rate" => cycles::FRAMES_PER_SECOND.to_string(),
        "sample_rate" => sound::SAMPLE_RATE.to_string(),
        _ => unreachable!("the page has no field `{name}`"),
    };
    let piece = |piece: &str| match piece.split_once('}') {
        Some((name, rest)) => escape(value(name)).into_owned() + rest,
        None => piece.to_owned(),
    };
    template.split('{').map(piece).collect()
}

/// Builds the console from the sources that this binary carries. Later exports reuse the build.
fn build_module() -> Outcome<Vec<u8>> {
    let folder = DataFolder::of_user().path().join("web-build");
    let workspace = folder.join(env!("CARGO_PKG_VERSION"));
    let is_needed = |(path, _): &&(&str, &[u8])| CRATES.iter().any(|name| path.starts_with(name));
    let root = [("Cargo.toml", WORKSPACE.as_bytes()), ("Cargo.lock", LOCK)];
    check_target()?;
    for &(path, contents) in SOURCES.iter().filter(is_needed).chain(&root) {
        // Cargo goes by a file's time, so one that is already right is left alone.
        let path = workspace.join(path);
        if !fs::read(&path).is_ok_and(|old| old == contents) {
            write_file(&path, contents)?;
        }
    }
    remark("building the console for the web (the first time takes a minute or so)");
    let target = workspace.join("target");
    let status = Command::new("cargo")
        .args([
            "rustc",
            "--crate-type=cdylib",
            "--package=vblank-web",
            "--quiet",
            "--release",
            "--target",
            TARGET,
            "--manifest-path",
        ])
        .arg(workspace.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(&target)
        // This wins over any flags that are meant for the host.
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
        .status();
    if !status.map_err(needs_rust)?.success() {
        return Err(Failure::failed(
            "the console could not be built for the web; cargo says why above",
        ));
    }
    let module = target.join(TARGET).join("release/vblank_web.wasm");
    fs::read(&module).map_err(|error| Failure::in_file(&module, error))
}

fn check_target() -> Outcome {
    let output = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output();
    let libraries = String::from_utf8_lossy(&output.map_err(needs_rust)?.stdout).into_owned();
    if Path::new(libraries.trim_end()).is_dir() {
        return Ok(());
    }
    Err(Failure::bad_input(format_args!(
        "a web export needs Rust's WebAssembly target; install it with:\n  rustup target add {TARGET}"
    )))
}

fn needs_rust(error: std::io::Error) -> Failure {
    Failure::bad_input(format_args!(
        "a web export needs cargo and rustc on the PATH ({error}); install Rust, then run:\n  \
         rustup target add {TARGET}"
    ))
}

#[cfg(test)]
mod tests {
    use vblank_rom::{RomImage, isa::Instruction};

    use super::*;

    #[test]
    fn a_title_and_an_author_put_no_markup_in_the_page() {
        let mut image = RomImage::from_code("game", [Instruction::Ebreak]);
        image.manifest.title = "</title><blink>{id}".into();
        image.manifest.author = "\"><blink>&".into();
        let path = format!("{PAGE}{INDEX}");
        let (_, template) = SOURCES.iter().find(|(each, _)| *each == path).unwrap();
        let rom = Rom::from_image(&image).unwrap();
        let page = fill(str::from_utf8(template).unwrap(), &rom);
        assert!(page.contains("<title>&lt;/title&gt;&lt;blink&gt;{id}</title>"));
        assert!(page.contains("&quot;&gt;&lt;blink&gt;&amp;") && !page.contains("<blink"));
    }
}
