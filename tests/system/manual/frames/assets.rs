use vblank_kit::prelude::*;

const RED: Ramp = Ramp::of(0xd04030);
const JELLY: Ramp = Ramp::of(0x60d070);
const GOLD: Ramp = Ramp::of(0xffc838);
const ROCK: Ramp = Ramp::of(0x9a7868);
const RUST: Color = rgb(0x803020);
const INK: Color = rgb(0x1c1430);
const SOLID: u8 = 1;
const PLATFORM: u8 = 2;
const DEADLY: u8 = 4;

#[expect(dead_code, reason = "it would write a file")]
fn look(hero: fn(f64) -> Figure) {
    // listing: Picture::gallery
}

fn heart() -> Picture {
    // listing: const KEY
    heart
}

asset!(HEART: Image = heart());

fn eye() -> Picture {
    Picture::filled(2, 3, INK)
}

// listing: fn slime

// listing: art/boss.png

// listing: Typeface

fn rock(variant: usize) -> Picture {
    Picture::filled(16, 16, ROCK.at(1 + variant))
}

fn plank() -> Picture {
    Picture::filled(16, 16, RUST)
}

fn rubble() -> Picture {
    Picture::filled(16, 16, INK)
}

// listing: Tiles::new

#[derive(Data, Clone, Copy)]
enum Spawn {
    Guard { feet: Vec2, sight: i32 },
    Key(Vec2),
    Door(Rect),
}

// listing: fn spawns

#[derive(Data, Default)]
struct Game;

#[cart(main, id = "manual")]
async fn run(_game: &mut Game) {
    Layer::BACK.show(LEVEL, Style::WORLD);
    Layer::MIDDLE.show(GROUND, Style::WORLD);
    for spawn in SPAWNS.items() {
        match *spawn {
            Spawn::Guard { feet, sight } => draw(SLIME.tag("idle"), feet + xy(sight, 0)),
            Spawn::Key(pos) => draw(HEART, pos),
            Spawn::Door(rect) => draw(BOSS.tag("curl"), rect.pos),
        }
    }
    draw(TITLE, xy(160, 40));
    text!(Pen::at(0, 0).font(BIG), "READY");
    text!(Pen::at(0, 40).font(OWN), "1234");
    frame().await;
}
