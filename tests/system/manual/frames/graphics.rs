use vblank_kit::prelude::*;

const CAVE: Ramp = Ramp::of(0x605070);
const LAVA: Ramp = Ramp::of(0xff6020);
const RED_SUIT: Ramp = Ramp::of(0xd04030);
const BLUE_SUIT: Ramp = Ramp::of(0x3060d0);
const GOLD: Color = rgb(0xffc838);
const BULLETS: Style = Style::WORLD.priority(5);

asset!(HILLS: Map = Picture::filled(32, 32, CAVE.base()));

#[derive(Data, Default)]
struct Hero {
    feet: Vec2,
    age: u32,
    faces_left: bool,
    hurt: bool,
}

#[derive(Data)]
struct Heart {
    pos: Vec2,
}

#[derive(Data, Default)]
struct Game {
    camera: Camera,
    hero: Hero,
    hearts: Pool<Heart, 100>,
    score: u32,
}

// listing: fn show

// listing: const PALETTE
async fn run(game: &mut Game) {
    let (image, stage, origin) = (HERO.frame(0), 1, game.camera.origin());
    game.hearts.push(Heart { pos: xy(40, 40) });
    show(game);
    // listing: Batch::open
    // listing: READY?
    // listing: Layer::BACK
    frame().await;
}
