//! `vblank export`

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use vblank_rom::Rom;

use crate::support::{
    Ran, Scratch, command,
    desktop::{Desktop, Running, cart, eventually},
    repository,
};

#[test]
fn an_export_spares_another_page_and_says_what_to_install() {
    let scratch = Scratch::new();
    scratch
        .write("game.rom", cart::rom("game", 1).bytes())
        .write("site/index.html", "mine")
        .write("site.zip", "mine");
    for (flags, problem) in [
        ("", "--web"),
        ("--web site", "not a Vblank export"),
        ("--web site.zip", "not an earlier output"),
        ("--web page --url example.com", "the whole address"),
    ] {
        let ran = scratch.vblank(&format!("export game.rom {flags}"));
        ran.exits(2).says(problem);
    }
    for (flag, remedy) in [
        ("--web", "rustup target add wasm32-unknown-unknown"),
        ("--exe", "install Rust"),
    ] {
        let mut export = command(&scratch.path(""), &["export", "game.rom", flag, "out"]);
        Ran::of(export.env("PATH", "")).exits(2).says(remedy);
    }
}

#[test]
#[cfg(unix)]
fn a_missing_target_is_named_before_a_project_is_built() {
    let scratch = Scratch::new();
    scratch
        .write("game/Makefile", "game.rom:\n\ttouch was-built\n")
        .write("bin/rustc", "#!/bin/sh\necho /no/such/libraries\n");
    scratch
        .shell("chmod +x bin/rustc; PATH=$PWD/bin:$PATH; vblank export game --web page --exe toy")
        .exits(2)
        .says("rustup target add wasm32-unknown-unknown");
    for made in ["game/was-built", "page", "toy"] {
        assert!(!scratch.path(made).exists(), "{made}");
    }
}

#[test]
#[cfg(unix)]
fn a_rustc_that_fails_is_quoted_and_not_taken_for_a_missing_target() {
    let scratch = Scratch::new();
    let rustc = "#!/bin/sh\necho no default toolchain >&2\nexit 1\n";
    scratch
        .write("game.rom", cart::rom("game", 1).bytes())
        .write("bin/rustc", rustc);
    for flag in ["--web", "--exe"] {
        let export = format!("vblank export game.rom {flag} out");
        scratch
            .shell(&format!(
                "chmod +x bin/rustc; PATH=$PWD/bin:$PATH; {export}"
            ))
            .exits(2)
            .says("no default toolchain")
            .never_says("target add");
    }
}

#[test]
fn a_first_web_export_spares_the_authors_rom() {
    let (scratch, mine) = (Scratch::new(), cart::rom("mine", 1));
    scratch
        .write("other.rom", cart::rom("game", 1).bytes())
        .write("site/game.rom", mine.bytes())
        .write("site/vblank.wasm", "");
    // It is sealed, but no export made it.
    let picture = "run other.rom --frames 1 --screenshot site/icon.png";
    scratch.vblank(picture).exits(0);
    let export = scratch.vblank("export other.rom --web site");
    export.exits(2).says("game.rom is not a Vblank export's");
    assert!(fs::read(scratch.path("site/game.rom")).unwrap() == mine.bytes());
}

#[test]
fn a_rom_whose_budget_is_broken_is_not_exported() {
    let mut image = cart::image("game", 1);
    image.manifest.budgets.push(vblank_rom::Budget {
        routine: vblank_rom::memory::ROM.start,
        cycles: 1,
        place: None,
    });
    let scratch = Scratch::new();
    scratch.write("game.rom", vblank_rom::write(&image).unwrap());
    for flag in ["--exe", "--web"] {
        let ran = scratch.vblank(&format!("export game.rom {flag} out"));
        ran.exits(1).says("its budget is 1");
        assert!(!scratch.path("out").exists());
    }
}

fn holds(file: &Path, bytes: &[u8]) -> bool {
    memchr::memmem::find(&fs::read(file).unwrap(), bytes).is_some()
}

fn names_the_home_folder(file: &Path) -> bool {
    let home = env::home_dir().unwrap().join("");
    holds(file, home.as_os_str().as_encoded_bytes())
}

#[test]
#[ignore = "needs Xvfb, xdotool and binutils, and compiles the player"]
fn an_exported_executable_is_small_and_plays_by_itself_after_strip() {
    let desktop = Desktop::new();
    let scratch = &desktop.scratch;
    let path = scratch.path("elsewhere/toy");
    let tool = |name, flags: &[&str]| Ran::of(Command::new(name).args(flags).arg(&path)).exits(0);
    let toy = || {
        let mut toy = Command::new(&path);
        toy.env_clear()
            .env("VBLANK_DATA_DIR", scratch.path("data"))
            .current_dir("/");
        toy
    };

    let mut image = cart::image("game", 1);
    // As a C compiler names a header.
    let header = env::home_dir().unwrap().join("shared.h");
    image.lines.files.push(header.display().to_string());
    image.lines.rows.push(vblank_rom::LineRow {
        address: image.entry,
        file: 0,
        line: 1,
        column: 0,
    });
    scratch.write("game.rom", Rom::from_image(&image).unwrap().bytes());
    assert!(names_the_home_folder(&scratch.path("game.rom")));
    let export = |game| scratch.vblank(&format!("export {game} --exe elsewhere/toy"));
    export("game.rom").exits(0);
    assert!(!names_the_home_folder(&path));
    Ran::of(&mut toy()).exits(2).says("game needs a display");

    // The second export replaces the first, and has nothing of its game.
    let exported = export("maze").exits(0);
    assert!(path.metadata().unwrap().len() < 10_000_000 && !holds(&path, b"shared.h"));
    let versions = tool("objdump", &["-p"]).stdout;
    let minor = |line: &str| line.split("GLIBC_2.").nth(1)?.parse::<u32>().ok();
    let required = versions.lines().filter(|line| line.contains(" 0x00 "));
    let newest = required.filter_map(minor).max().unwrap();
    exported.says(&format!("needs glibc 2.{newest} or later"));

    tool("strip", &[]);
    export("maze").exits(2).says("has been changed since");
    let _player = Running::start(&mut desktop.attach(toy()));
    scratch.vblank("build maze -o maze.rom").exits(0);
    let maze = Rom::parse(fs::read(scratch.path("maze.rom")).unwrap()).unwrap();
    desktop.focus(&maze.manifest().title);
    // F9 keeps a replay, which shows that the game has been given a key.
    let replay = eventually(|| {
        desktop.xdotool("key Return sleep 0.2 key F9").exits(0);
        let kept = fs::read_dir(scratch.path("data/replays")).ok()?.flatten();
        (kept.filter_map(|it| fs::read_to_string(it.path()).ok())).find(|it| it.contains(" start"))
    });
    assert!(replay.contains(&maze.hash().to_string()), "{replay}");
}

fn export_page(folder: &Path, arguments: &str) -> Ran {
    let arguments = format!("export {arguments}");
    let mut export = command(folder, &Vec::from_iter(arguments.split(' ')));
    if let Some(toolchain) = env::var_os("VBLANK_WASM_TOOLCHAIN") {
        let path = env::var_os("PATH").unwrap_or_default();
        let paths = [Path::new(&toolchain).join("bin")]
            .into_iter()
            .chain(env::split_paths(&path));
        export
            .env("PATH", env::join_paths(paths).unwrap())
            .env_remove("LD_LIBRARY_PATH");
    }
    Ran::of(&mut export)
}

#[test]
#[ignore = "needs Rust's WebAssembly target"]
fn a_second_web_export_changes_the_game_and_keeps_the_authors_changes() {
    let scratch = Scratch::new();
    let export = |arguments| export_page(&scratch.path(""), arguments);
    let rom = cart::rom("game", 1);
    scratch.write("game.rom", rom.bytes());
    export("maze --web site").exits(0);
    export("maze --web site.zip").exits(0);
    let edited = scratch
        .read("site/index.html")
        .replace("</h1>", "</h1>Mine");
    scratch
        .write("site/index.html", &edited)
        .write("site/icon.png", "mine");
    export("game.rom --web site")
        .exits(0)
        .says("kept your icon.png")
        .never_says("--url");
    export("game.rom --web site --url https://example.com/")
        .exits(0)
        .says("--url has no effect");
    export("game.rom --web site.zip").exits(0);
    assert_eq!(scratch.read("site/index.html"), edited);
    assert!(holds(&scratch.path("site/game.rom"), rom.bytes()));
    assert!(!names_the_home_folder(&scratch.path("site/vblank.wasm")));

    // This ROM is not there until the project has been built.
    scratch.write("project/Makefile", "game.rom:\n\tcp ../game.rom .\n");
    export("project --web project")
        .exits(2)
        .says("game.rom is not a Vblank export's");

    scratch.write("site/boot.js", scratch.read("site/boot.js") + "// Mine\n");
    export("game.rom --web site").exits(2).says("boot.js");

    // An older page has no such script, and its `index.html` would not work with the new ones.
    fs::remove_file(scratch.path("site/boot.js")).unwrap();
    export("game.rom --web site").exits(2).says("an older page");
}

/// The pages that `player/web/tests/browser/visitor.js` describes. They and their screenshots are
/// left in `target/tmp/web`.
static PAGES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("web");
    let _ = fs::remove_dir_all(&folder);
    for (name, build) in [("toy", 300), ("rebuilt", 301), ("pointing", 300)] {
        let mut image = cart::image("toy", build);
        image.manifest.title = "<b>Toy</b> & {id} \"</title>".into();
        image.manifest.uses_pointer = name == "pointing";
        let path = folder.join(name).with_extension("rom");
        vblank_harness::write_file(&path, &vblank_rom::write(&image).unwrap()).unwrap();
    }
    let export = |arguments: &str| drop(export_page(&folder, arguments).exits(0));
    export("toy.rom --web toy");
    export("pointing.rom --web pointing");
    export("toy.rom --web toy.zip --url https://example.com/toy");
    let mut unzip = Command::new("unzip");
    Ran::of(
        unzip
            .args(["toy.zip", "-d", "unzipped"])
            .current_dir(&folder),
    )
    .exits(0);
    for game in fs::read_dir(repository().join("tests/replays")).unwrap() {
        let id = game.unwrap().file_name().into_string().unwrap();
        export(&format!("{id} --web {id}"));
    }
    folder
});

fn try_pages_in(browser: &str) {
    let mut node = Command::new("node");
    node.arg(repository().join("player/web/tests/browser/suite.js"))
        .env("VBLANK", env!("CARGO_BIN_EXE_vblank"))
        .env("VBLANK_PAGES", &*PAGES)
        .env("VBLANK_BROWSER", browser);
    print!("{}", Ran::of(&mut node).exits(0).stdout);
}

#[test]
#[ignore = "needs Chromium, Node, unzip and Rust's WebAssembly target"]
fn the_exported_pages_work_in_chromium() {
    try_pages_in("chromium");
}

#[test]
#[ignore = "needs Firefox, Node, unzip and Rust's WebAssembly target"]
fn the_exported_pages_work_in_firefox() {
    try_pages_in("firefox");
}
