// A small game that uses all of the hardware, and the parts of the kit whose results are frozen.

use vblank_kit::prelude::*;

const RED: Ramp = Ramp::of(0xd04030);
const BLUE: Ramp = Ramp::of(0x3060d0);
const GRASS: Ramp = Ramp::of(0x40a050);
const DUSK: Ramp = Ramp::between(0x101030, 0xc06080, 8);
const PALETTE: Palette = Palette::new(&[RED, BLUE, GRASS, DUSK]);
const INK: Color = rgb(0x101018);
const GOLD: Color = rgb(0xffd040);
const SKY: [Color; 224] = DUSK.bands();
const SOLID: u8 = 1;

fn clown(phase: f64) -> Figure {
    let mut figure = Figure::new(24, 24);
    figure.part(Shape::circle((12, 14), 8), Paint::shiny(RED));
    figure.part(Shape::star((15, 7), 5, 2, 6), RED);
    figure.stretch((12, 22), 1.0, 1.0 - wave(phase) * 0.1);
    figure
}

fn stripes(size: i32, ramp: Ramp) -> Picture {
    Picture::from_fn(size, size, |x, y| match (x + 2 * y) % 7 {
        shade @ 0..4 => ramp.at(shade as usize),
        _ => Color::CLEAR,
    })
}

asset!(CLOWN: Sheet = Frames::new().animation("bob", 90, poses(4, clown)));
asset!(PELLET: Image = stripes(4, BLUE));
asset!(POSTER: Bitmap = stripes(48, DUSK));
asset!(STARS: Map = Tiles::new(4).tile('*', stripes(4, DUSK)).map("*.......\n........\n........\n....*..."));
asset!(BUNTING: Map = Tiles::new(8).tile('v', stripes(8, BLUE)).map("v.v."));
asset!(RING: Map = Tiles::new(16)
    .tile('#', stripes(16, GRASS)).flags(SOLID)
    .map_from_fn(24, 14, |column, row| if row == 12 || column % 23 == 0 { '#' } else { '.' })
    .editable());

asset!(MARCH: Music = music("
    tempo 150; echo 8 40
    pulse:    @pulse25 vibrato=20 echo=40 o5 l8 c e g e c4~g r4
    triangle: @triangle o2 l4 c g c g
    saw:      @saw lowpass=900 resonance=60 p-6 o4 {0 4 7} c2 f2
    noise:    @noise highpass=3000 o7 l8 v6 [c r]4
    sampled:  @piano p6 o4 l4 e g & a g
    band:     @strings bandpass=1200 o3 c1
    drums:    l8 K H S H K K S O
    bell:     @bell o6 v7 c2 g2"));
asset!(HONK: Effect = effect("a: @zap o6 c16; b: @boom o3 c8"));

#[derive(Data, Clone, Copy, Default)]
struct Records {
    honks: u32,
}

impl Saved for Records {
    const VERSION: u32 = 1;
}

#[derive(Data, Clone, Copy, Default)]
enum Act {
    #[default]
    Parade,
    Juggling(u8),
}

#[derive(Data, Default)]
struct Circus {
    #[watch]
    records: Records,
    #[watch]
    act: Act,
    #[watch]
    clown: Mover,
    #[watch]
    hits: u32,
    /// How many times a button has gone down on each pad.
    #[watch]
    presses: [u16; 4],
    #[watch]
    turn: Angle,
    #[watch]
    throws: Pool<Fx, 4>,
    bullets: Pool<Bullet, 256>,
    dice: Rng,
    age: i32,
}

#[cart(main, id = "circus", title = "Circus", palette = PALETTE)]
async fn run(game: &mut Circus) {
    game.records = load_save::<Records>().unwrap_or_default();
    game.dice = Rng::new(seed());
    game.clown.rect = Rect::new(150, 100, 16, 20);
    log!("honks so far: {}", game.records.honks);
    pitch_the_tent();
    both(game, juggle, perform).await;
}

#[cart]
fn pitch_the_tent() {
    set_backdrop_lines(&SKY);
    POSTER.load();
    Bitmap::fill(Rect::new(280, 20, 20, 12), GOLD);
    Bitmap::show(Style::SCREEN.translucent());
    Layer::BACK.show(STARS, Style::SCREEN.additive());
    Layer::BACK.repeat(true, true);
    Layer::MIDDLE.show(RING, Style::WORLD.priority(2));
    Layer::FRONT.show(BUNTING, Style::SCREEN.priority(5).palette_offset(1));
    Layer::FRONT.repeat(true, false);
    Viewport::WORLD.set_window(Rect::new(4, 4, 312, 216));
    play(MARCH);
}

#[cart]
async fn juggle(game: &mut Circus) {
    wait(20).await;
    loop {
        let speed = game.dice.range(fx(1.0)..fx(3.0));
        if game.throws.is_full() {
            game.throws.remove(0);
        }
        game.throws.push(speed.sqrt());
        game.act = Act::Juggling(game.dice.range(1..=9));
        let throw = Flight::aimed(xy(160, 40), game.clown.rect.center(), speed);
        throw.ring(12, |shot| game.bullets.push(Bullet::new(shot, PELLET, 2)));
        wait(15).await;
    }
}

#[cart]
#[budget(100_000)]
async fn perform(game: &mut Circus) {
    loop {
        game.age += 1;
        game.turn += Angle::degrees(3.0);
        obey(game);
        move_the_scenery(game);
        show_clowns(game);
        show_shapes(game.turn);
        let (field, target) = (Rect::new(0, 0, 384, 224), game.clown.rect.center());
        let style = Style::WORLD.priority(4);
        game.hits += game.bullets.update(field, Circle::new(target, 8), style);
        let pen = Pen::at(60, 12).color(GOLD).outline(INK);
        text!(pen, "HONKS {:02} HITS {}", game.records.honks, game.hits);
        frame().await;
    }
}

#[cart]
fn obey(game: &mut Circus) {
    const GRID: TileGrid = TileGrid::new(16, xy(16, 20), 8);
    for player in 0..4 {
        game.presses[player] += pad(player).any_pressed() as u16;
    }
    game.clown.vel.x = Fx::int(pad(0).horizontal() * 2);
    game.clown.vel.y += fx(0.25);
    if pad(0).pressed(Button::A) {
        game.clown.vel.y = fx(-5.0);
        game.records.honks += 1;
        store_save(game.records);
        HONK.play_with(200, -60, 2);
    }
    if pad(1).pressed(Button::B) {
        Music::fade_out(30);
    }
    if pad(3).pressed(Button::Select) {
        vblank_kit::exit(0);
    }
    game.clown.advance(GRID, &[], |column, row| {
        match Layer::MIDDLE.flags(column, row) {
            SOLID => Terrain::Solid,
            _ => Terrain::Open,
        }
    });
}

#[cart]
fn move_the_scenery(game: &Circus) {
    let sway = game.turn.sin();
    Viewport::WORLD.look_from(xy(game.age / 8 % 64, 0));
    Layer::BACK.scroll_lines(|line| xy(line / 8 + game.age / 2, 0));
    Layer::FRONT.scroll(xy(game.age, -2));
    let flipped = RING.tile(0, 0).flip_x(true).flip_y(game.age % 2 == 0);
    Layer::MIDDLE.set(2 + game.age / 30 % 8, 6, flipped);
    cycle_ramp(GRASS, game.age as u32 / 10);
    blend_ramp(BLUE, RED, sway.abs() / 2);
    fade_to(INK, sway.abs() / 4);
}

#[cart]
fn show_clowns(game: &Circus) {
    let pose = CLOWN.tag("bob").at(game.age as u32);
    let actor = Style::WORLD.priority(3);
    actor.draw(pose, game.clown.rect.center());
    let row = Style::SCREEN.priority(3);
    let styles = [
        row.flip_x(true),
        row.flip_y(true),
        row.recolor(RED, BLUE),
        row.flash(GOLD),
        row.translucent(),
        row.additive().decoration(),
        row.subtractive(),
        row.clip(Rect::new(228, 54, 14, 12)),
        row.rotate(game.turn).stretch(fx(1.5), fx(0.75)),
    ];
    for (place, style) in styles.into_iter().enumerate() {
        style.draw(pose, xy(24 + 30 * place as i32, 60));
    }
}

#[cart]
fn show_shapes(turn: Angle) {
    let (style, hub) = (Style::SCREEN.priority(6), xy(260, 130));
    let tip = hub + Vec2::polar(turn, 30);
    style.translucent().rect(Rect::new(30, 110, 40, 20), GOLD);
    style.line(hub, tip, 3, Color::WHITE);
    style.additive().polygon(&[hub, tip, xy(220, 160)], GOLD);
}
