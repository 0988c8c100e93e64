//! Each mistake that a newcomer would make gets an error that points at their line and says what
//! to do.

use crate::support::starter::Starter;

struct Mistake {
    name: &'static str,
    /// Goes at the top level of the game.
    items: &'static str,
    /// Goes in its main loop. The line that the error must point at, here or above, ends in `// here`.
    statements: &'static str,
    /// Words of the remedy.
    remedy: &'static str,
}

const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "a float",
        items: "",
        statements: "game.score = game.score * 1.5 as u32; // here",
        remedy: "fx(",
    },
    Mistake {
        name: "a Vec",
        items: "",
        statements: "let mut all = Vec::new(); // here\nall.push(game.score);",
        remedy: "Pool",
    },
    Mistake {
        name: "a Vec in the state",
        items: "#[derive(Data)]\npub struct Bag {\n    pub items: Vec<u8>, // here\n}",
        statements: "",
        remedy: "Pool",
    },
    Mistake {
        name: "an unbounded while",
        items: "",
        statements: "while game.score > 9 { // here\n    game.score -= 3;\n}",
        remedy: "#[bound(",
    },
    Mistake {
        name: "recursion",
        items: "#[cart]\nfn sum(n: u32) -> u32 {\n    if n == 0 { 0 } else { n + sum(n - 1) } // here\n}",
        statements: "game.score = sum(game.score);",
        remedy: "loop",
    },
    Mistake {
        name: "a plain function",
        items: "fn double(n: u32) -> u32 { n * 2 }",
        statements: "game.score = double(game.score); // here",
        remedy: "#[cart]",
    },
    Mistake {
        name: "a plain method",
        items: "impl Game { fn bump(&mut self) { self.score += 1 } }",
        statements: "game.bump(); // here",
        remedy: "#[cart]",
    },
    Mistake {
        name: "a missing derive",
        items: "pub struct Hero { pub life: u8 }\n#[derive(Data)]\npub struct Party {\n    pub hero: Hero, // here\n}",
        statements: "",
        remedy: "derive(Data)",
    },
    Mistake {
        name: "a wrong asset path",
        items: "asset!(HERO: Image = load_picture(\"art/hreo.png\")); // here",
        statements: "draw(HERO, xy(0, 0));",
        remedy: "art/hreo.png",
    },
    Mistake {
        name: "a wrong tag",
        items: "asset!(HERO: Sheet = Frames::new().still(\"walk\", Picture::filled(2, 2, Color::WHITE)));",
        statements: "draw(HERO.tag(\"wlak\"), xy(0, 0)); // here",
        remedy: "walk",
    },
    Mistake {
        name: "println",
        items: "",
        statements: "println!(\"{}\", game.score); // here",
        remedy: "log!",
    },
    Mistake {
        name: "a 128-bit number",
        items: "",
        statements: "game.score = (game.score as u128 * 3 / 2) as u32; // here",
        remedy: "`u64`",
    },
    Mistake {
        name: "dyn",
        items: "#[cart]\nfn show(_: &dyn Send) {} // here",
        statements: "",
        remedy: "use an enum",
    },
    Mistake {
        name: "a static mut",
        items: "static mut BEST: u32 = 0;",
        statements: "game.score = unsafe { BEST }; // here",
        remedy: "root",
    },
    Mistake {
        name: "a plain PartialEq",
        items: "#[derive(Data)]\nstruct Odd(u32);\nimpl PartialEq for Odd { fn eq(&self, _: &Self) -> bool { true } }",
        statements: "game.score = (Odd(1) == Odd(game.score)) as u32; // here",
        remedy: "#[cart]",
    },
    Mistake {
        name: "a Drop",
        items: "#[derive(Data)]\npub struct Guard;\n#[cart]\nimpl Drop for Guard { fn drop(&mut self) {} } // here",
        statements: "",
        remedy: "method of your own",
    },
    Mistake {
        name: "a borrow held across a frame",
        items: "",
        statements: "let score = &mut game.score;\nframe().await; // here\n*score += 1;",
        remedy: "borrow",
    },
    Mistake {
        name: "a constant that is called",
        items: "#[cart]\nfn half(n: u32) -> u32 { n / 2 }\nconst EASE: fn(u32) -> u32 = half;",
        statements: "game.score = EASE(game.score); // here",
        remedy: "(EASE)(t)",
    },
    Mistake {
        name: "a closure as a pointer",
        items: "",
        statements: "let half: fn(u32) -> u32 = |n| n / 2; game.score = half(game.score); // here",
        remedy: "#[cart] fn",
    },
    Mistake {
        name: "a call through a trait of Rust's",
        items: "",
        statements: "game.score = Ord::max(game.score, 3); // here",
        remedy: "a.max(b)",
    },
    Mistake {
        name: "a `?` that always leaves",
        items: "#[cart]\nfn odd(n: u32) -> Result<u32, u8> {\nif n & 1 == 0 { Err(0u8)?; } // here\nOk(n) }",
        statements: "game.score = odd(game.score).unwrap_or(1);",
        remedy: "return Err(",
    },
    Mistake {
        name: "a `char` that is tried as a number",
        items: "",
        statements: "game.score += u8::try_from('a').unwrap_or(0) as u32; // here",
        remedy: "as u32",
    },
    Mistake {
        name: "a wrong type",
        items: "",
        statements: "game.score = true; // here",
        remedy: "expected `u32`",
    },
    Mistake {
        name: "a loop that costs too much",
        items: "",
        statements: "for n in 0..900_000 { // here\n    game.score = game.score.rotate_left(n) ^ n;\n}",
        remedy: "cycles",
    },
];

fn source(items: &str, statements: &str) -> String {
    format!(
        "use vblank_kit::prelude::*;\n\
         #[derive(Data, Default)]\nstruct Game {{ score: u32 }}\n{items}\n\
         #[cart(main, id = \"first\")]\nasync fn run(game: &mut Game) {{\nloop {{\n\
         game.score += 1;\n{statements}\nframe().await;\n}}\n}}\n"
    )
}

#[test]
#[ignore = "needs cargo to build a project"]
fn each_mistake_gets_its_line_and_a_remedy() {
    let project = Starter::new("first");
    project.write("src/lib.rs", source("", ""));
    project.vblank(&["build"]).exits(0);
    let mut poor = Vec::new();
    for Mistake {
        name,
        items,
        statements,
        remedy,
    } in MISTAKES
    {
        let source = source(items, statements);
        let line = 1 + source
            .lines()
            .position(|line| line.ends_with("// here"))
            .unwrap();
        project.write("src/lib.rs", &source);
        let ran = project.vblank(&["build"]);
        let said = &ran.stderr;
        println!("---- {name}\n{said}");
        let errors = said
            .lines()
            .filter(|line| line.starts_with("error"))
            .count();
        let points =
            said.contains(&format!("src/lib.rs:{line}:")) || said.contains(&format!("\n{line} |"));
        if ran.status != 1
            || !points
            || !said.contains(remedy)
            || said.contains("__twin")
            || said.contains("required by this bound")
            || errors != 1
        {
            poor.push(*name);
        }
    }
    assert!(poor.is_empty(), "these got a poor error: {poor:?}");

    project.write("src/lib.rs", "");
    project.vblank(&["build"]).exits(1).says("#[cart(main");
}
