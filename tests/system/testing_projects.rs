//! Testing a game from its source, which takes a compiler.

use std::process::Command;

use crate::support::{Ran, Scratch, repository, starter::Starter, volley};

fn c_project() -> Scratch {
    let scratch = Scratch::new();
    scratch.vblank("new game --lang c").exits(0);
    scratch
}

/// Has `genhtml` read a coverage file, and gives the count of the line that has `text`.
fn runs_of(folder: &std::path::Path, source: &str, text: &str) -> u64 {
    let mut genhtml = Command::new("genhtml");
    let ran = Ran::of(
        genhtml
            .args(["lcov.info", "-o", "vblank-report/html"])
            .current_dir(folder),
    );
    assert_eq!(ran.exits(0).prints("lines......:").stderr, "");
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    let line = 1 + read(source)
        .lines()
        .position(|line| line.contains(text))
        .unwrap();
    let lcov = read("lcov.info");
    assert_eq!(
        lcov.matches("SF:").count(),
        1,
        "only the game's file:\n{lcov}"
    );
    let runs = lcov
        .lines()
        .find_map(|it| it.strip_prefix(&format!("DA:{line},")));
    runs.unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs make, the RISC-V gcc and picolibc"]
fn a_game_in_c_is_never_tested_on_an_old_rom() {
    let scratch = c_project();
    // As a project of the first release has it.
    let makefile = scratch
        .read("game/Makefile")
        .replace(".PHONY: game.rom", ".PHONY:");
    scratch.write(
        "game/Makefile",
        makefile.replace("game.rom:", "game.rom: $(wildcard *.c *.h)"),
    );
    scratch.write("game/rules/limits.h", "#define LIVES 3\n");
    let more = "#include \"vblank.h\"\n#include \"rules/limits.h\"\nint spare = LIVES;\nVB_WATCH(spare);\n";
    scratch
        .write("game/more.c", more)
        .vblank("test game --bless")
        .exits(0);
    scratch.write("game/rules/limits.h", "#define LIVES 4\n");
    scratch.vblank("test game").exits(1).says("`spare` differs");
    std::fs::remove_file(scratch.path("game/more.c")).unwrap();
    scratch.vblank("test game").exits(1).says("removed `spare`");
}

#[test]
#[ignore = "needs make, the RISC-V gcc, picolibc and lcov"]
fn genhtml_takes_the_coverage_of_a_game_in_c() {
    let scratch = c_project();
    scratch.write(
        "game/main.c",
        "#include \"vblank.h\"
        VB_GAME(\"game\", \"Game\", \"\", 128, 128);
        static volatile int x;
        VB_WATCH(x);
        static inline void walk(void) {
            for (int step = 0; step < 50; step++) x += 1;
        }
        int main(void) {
            for (;;) {
                if (vb_held(0, VB_BUTTON_A))
                    x = 77;
                if (vb_held(0, VB_BUTTON_B))
                    vb_log('b');
                if (vb_held(0, VB_BUTTON_UP))
                    vb_fault(\"up\");
                walk();
                vb_frame();
            }
        }",
    );
    scratch.write(
        "game/a.replay",
        "vblank-replay 1\ngame game\n9\nexpect x == 450\n",
    );
    (scratch
        .vblank("test game -f a.replay --coverage game/lcov.info")
        .exits(0))
    .prints("the replays ran ");
    let runs = |text| runs_of(&scratch.path("game"), "main.c", text);
    assert_eq!([runs("x += 1"), runs("x = 77")], [450, 0]);
    assert_eq!([runs("vb_log"), runs("vb_frame")], [0, 9]);
    scratch.write("up.replay", "vblank-replay 1\ngame game\n1 up\n");
    (scratch.vblank("test up.replay --game game").exits(1)).says("main.c:15");
    scratch
        .vblank("profile game --frame 3")
        .exits(0)
        .prints("walk (inlined)");
}

#[test]
#[ignore = "needs cargo to build a project, and lcov"]
fn a_project_mixes_starts_runs_checked_counts_pushes_and_has_coverage() {
    let project = Starter::new("volley");
    project.write("src/lib.rs", volley::SOURCE);
    project.replace("replays", &Scratch::new().path(""));
    for (name, start, grazes) in [("late", "start late", 100), ("plain", "", 0)] {
        let text =
            format!("vblank-replay 2\ngame volley\n{start}\n25\nexpect grazes == {grazes}\n");
        project.write(&format!("replays/{name}.replay"), text);
    }
    project
        .vblank(&["test", "--bless"])
        .exits(0)
        .says("2 replays passed");
    project.vblank(&["test", "--checked"]).exits(0);
    project
        .vblank(&["fuzz", ".", "--checked"])
        .exits(1)
        .says("overflow");

    let ran = project
        .vblank(&["run", ".", "--replay", "replays/late.replay", "--json"])
        .exits(0);
    let bullets = serde_json::json!({ "name": "bullets", "capacity": 20, "highest_fill": 20, "refused_pushes": 5 });
    assert_eq!(ran.json()["pools"][0], bullets);
    (project
        .vblank(&["profile", ".", "--frame", "18-22"])
        .exits(0))
    .prints("20              2  bullets");

    project
        .vblank(&["test", "--coverage", "lcov.info"])
        .exits(0)
        .prints("%\n");
    let runs = |text| runs_of(project.folder(), "src/lib.rs", text);
    assert_eq!([runs("game.age += 1"), runs("game.score += 100")], [50, 0]);
    // This line is only a call of the kit, which is inlined.
    assert_eq!(runs("frame().await"), 50);
}

#[test]
#[ignore = "needs cargo to build a project"]
fn each_planted_change_in_heartfall_is_traced_to_its_field() {
    let project = Starter::new("my-heartfall");
    let game = repository().join("games/heartfall");
    for folder in game
        .read_dir()
        .unwrap()
        .flatten()
        .filter(|it| it.path().is_dir())
    {
        project.replace(folder.file_name().to_str().unwrap(), &folder.path());
    }
    project.replace("replays", &repository().join("tests/replays/heartfall"));
    let replay = "replays/lose.replay";
    project.vblank(&["build", "-o", "old.rom"]).exits(0);
    for (file, constant, more, field) in [
        ("wisps", "const BULLET_SPEED: Fx = fx(", "0.125", ".speed: "),
        ("wisps", "const LIFE: i32 = ", "1", ".life: "),
        ("wisps", "const KILL_POINTS: u32 = ", "1", ".score: "),
        ("hearts", "gravity: fx(", "0.125", ".vel.y: "),
        ("tally", "const HEART_FILL: u32 = ", "1", ".meter: "),
    ] {
        let path = format!("src/{file}.rs");
        let source = project.read(&path);
        assert!(source.contains(constant), "{constant}");
        project.write(
            &path,
            source.replace(constant, &format!("{constant}{more} + ")),
        );
        let tested = project.vblank(&["test", replay]).exits(1);
        let ran = project.vblank(&["diff", "old.rom", ".", replay]).exits(1);
        println!("{constant}\n{}{}", tested.stderr, ran.stdout);
        let (first_frame, _) = ran.stdout.split_once("old, new and").unwrap();
        assert!(first_frame.contains(field), "{constant}: {first_frame}");
        project.write(&path, source);
    }
}
