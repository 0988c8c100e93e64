//! `vblank debug`, with the real gdb.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    net::{Ipv4Addr, TcpListener},
    path::Path,
    process::{Command, Stdio},
};

use tempfile::TempDir;

use crate::{
    small_rom::{image, saved},
    support::{command, starter::Starter, vblank},
};

/// Starts a server, runs the gdb command that it prints with this script, and gives what both said.
fn session(folder: &Path, arguments: &[&str], script: &str) -> String {
    let mut server = command(folder, &[&["debug", "--port", "0"], arguments].concat());
    let mut server = server
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut messages = BufReader::new(server.stderr.take().unwrap());
    let mut said = String::new();
    while !said.contains("gdb-multiarch") {
        assert_ne!(messages.read_line(&mut said).unwrap(), 0, "{said}");
    }
    assert!(said.contains("on 127.0.0.1:"), "{said}");

    fs::write(folder.join("script.gdb"), script.replace("; ", "\n")).unwrap();
    let gdb = format!(
        "{} -nx -batch -x script.gdb 2>&1",
        said.lines().last().unwrap()
    );
    let gdb = Command::new("sh")
        .args(["-c", &gdb])
        .current_dir(folder)
        .output()
        .unwrap();
    said += &String::from_utf8_lossy(&gdb.stdout);
    if !gdb.status.success() {
        server.kill().unwrap();
    }
    messages.read_to_string(&mut said).unwrap();
    assert!(
        server.wait().unwrap().success() && gdb.status.success(),
        "{said}"
    );
    said
}

fn assert_in_order(transcript: &str, expected: &[&str]) {
    let mut rest = transcript;
    for piece in expected {
        rest = rest
            .split_once(piece)
            .unwrap_or_else(|| panic!("no `{piece}` in its place in:\n{transcript}"))
            .1;
    }
}

/// A C project whose `main.c` is this, from line 3 on.
fn c_project(main: &str) -> TempDir {
    let folder = tempfile::Builder::new()
        .prefix("l'été 2")
        .tempdir()
        .unwrap();
    let ran = vblank(folder.path(), &["new", ".", "--lang", "c"]);
    assert_eq!(ran.status, 0, "{ran:?}");
    let head = "#include \"vblank.h\"\nVB_GAME(\"test\", \"Test\", \"\", 128, 128);\n";
    fs::write(folder.path().join("main.c"), format!("{head}{main}")).unwrap();
    folder
}

#[test]
fn a_port_that_is_taken_is_bad_usage() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let ran = vblank(
        saved(&image(4002)).path(),
        &["debug", "game.rom", "--port", &port],
    );
    assert!(ran.status == 2 && ran.stderr.contains("--port"), "{ran:?}");
}

#[test]
#[ignore = "needs gdb-multiarch"]
fn gdb_reads_the_lines_and_frames_that_we_write() {
    let script = "break game.rs:13; continue; backtrace; print $t0; set $t0 = 1; delete; stepi; print $t0; finish; next; backtrace; \
                  break World::move_bullets; continue; monitor frame";
    assert_in_order(
        &session(
            saved(&image(4002)).path(),
            &["game.rom", "--frames", "7"],
            script,
        ),
        &[
            "#0  World::move_bullets () at small/src/game.rs:13",
            "step () at small/src/game.rs:7",
            "main () at small/src/game.rs:1\n$1 = 1999",
            "$2 = 1",
            "#0  step () at small/src/game.rs:9",
            "main () at small/src/game.rs:1",
            "Breakpoint 2, World::move_bullets ()",
            "frame 8,",
        ],
    );
}

#[test]
#[ignore = "needs gdb-multiarch, the RISC-V gcc and picolibc"]
fn gdb_debugs_a_c_game() {
    let project = c_project(
        "int presses, *volatile nowhere;
        VB_WATCH(presses);
        __attribute__((noipa)) void count(int amount) {
            presses += amount;
        }
        int main(void) {
            while (presses < 100) {
                if (vb_pressed(0, VB_BUTTON_A)) count(5);
                vb_frame();
            }
            return *nowhere;
        }",
    );
    fs::write(
        project.path().join("a.replay"),
        "vblank-replay 1\ngame .\n30\n1 a\n",
    )
    .unwrap();
    let script = "break main.c:6; continue; backtrace; monitor frame; delete; watch presses; continue; monitor watches; \
                  delete; set var presses = 100; continue; set var nowhere = &presses; set $pc = main; continue";
    assert_in_order(
        &session(project.path(), &[".", "--replay", "a.replay"], script),
        &[
            "presses += amount;",
            "#0  count (amount=amount@entry=5)",
            "in main () at ./main.c:10",
            "frame 30,",
            "New value = 5",
            "presses = 5",
            "SIGSEGV",
            "in main () at ./main.c",
            "exited with code 0144",
            "null pointer",
        ],
    );
}

#[test]
#[ignore = "needs gdb-multiarch, the RISC-V gcc and picolibc"]
fn a_watchpoint_stops_just_after_each_write_and_hbreak_works() {
    let project = c_project(
        "#include <string.h>
        volatile int count;
        int block[64];
        __attribute__((noipa)) void clear(int size) { memset(block, 1, size); }
        int main(void) {
            count = 1;
            count = 2;
            count = 2;
            count = 3;
            clear(sizeof block);
            for (;;) vb_frame();
        }",
    );
    let show = "continue; x/i $pc - 4";
    let script = format!(
        "hbreak main; continue; watch count; {show}; {show}; {show}; delete; watch block[40]; {show}"
    );
    assert_in_order(
        &session(project.path(), &["."], &script),
        &[
            "Hardware assisted breakpoint 1",
            "Breakpoint 1, main ()",
            "New value = 1\n",
            "\tsw\t",
            "Old value = 1\nNew value = 2\n",
            "\tsw\t",
            "Old value = 2\nNew value = 3\n",
            "\tsw\t",
            "New value = 16843009\n",
            "\tecall",
        ],
    );
}

#[test]
#[ignore = "needs gdb-multiarch and the RISC-V binutils"]
fn gdb_and_objdump_read_a_rust_game() {
    let project = Starter::new("catcher");
    let source = project.read("src/lib.rs");
    let line_of = |text: &str| 1 + source.lines().position(|line| line.contains(text)).unwrap();
    let (catch, call) = (line_of("self.score += 10;"), line_of("game.move_drops();"));
    let script = format!(
        "break catcher/src/lib.rs:{catch}; continue; backtrace; delete; finish; monitor print score"
    );
    assert_in_order(
        &session(
            project.folder(),
            &[".", "--replay", "replays/opening.replay"],
            &script,
        ),
        &[
            "self.score += 10;",
            "#0 ",
            &format!("move_drops () at catcher/src/lib.rs:{catch}\n#1 "),
            &format!("at catcher/src/lib.rs:{call}\n"),
            "score = 10",
        ],
    );

    project.vblank(&["build"]).exits(0);
    let mut objdump = Command::new("riscv64-unknown-elf-objdump");
    let listing = objdump
        .args(["-dl", "game.rom"])
        .current_dir(project.folder())
        .output()
        .unwrap();
    let listing = String::from_utf8_lossy(&listing.stdout);
    assert_in_order(
        &listing,
        &["move_drops>:", &format!("catcher/src/lib.rs:{catch}\n")],
    );
}
