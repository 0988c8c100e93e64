//! Builds a game that draws one scene at a time, and checks each scene by its pixels.

use std::sync::LazyLock;

use vblank_harness::Harness;
use vblank_kit::prelude::*;
use vblank_rom::Pad;

const RED: Color = rgb(0xff0000);
const GREEN: Color = rgb(0x00ff00);
const BLUE: Color = rgb(0x0000ff);
const WARM: Ramp = Ramp::new(&[0x400000, 0xff0000]);
const COOL: Ramp = Ramp::new(&[0x000040, 0x0000ff]);
const PALETTE: Palette = Palette::new(&[WARM, COOL]);
const SKY: [Color; 128] = COOL.bands();
const KEY: Legend = (Legend::new().ramp("dr", WARM).ramp("nb", COOL))
    .color('g', GREEN)
    .color('#', Color::WHITE);

fn grid(text: &str) -> Picture {
    Picture::grid(text, KEY)
}

asset!(CORNER: Image = grid("rg\nb.").padded(3));
asset!(EMBER: Image = grid("dr").pivot(0, 0));
asset!(DOTS: Sheet = Frames::from(["r", "g", "b"].map(grid))
    .tag("walk", 160, [0, 1, 2, 1])
    .tag("hit", 1, [2, 0, 1]).timed(&[50, 30, 100]).once());
asset!(LEVEL: Map = Tiles::new(4)
    .tile('#', grid("r").scaled(4)).flags(1)
    .tile("gem", grid("gb\nbb").scaled(2)).flags(2)
    .map("#.\n.#")
    .editable());
asset!(STRIPES: Map = grid("gb").scaled(4));
asset!(VAST: Map = Tiles::new(4).map_from_fn(200, 200, |_, _| '.').editable());
asset!(POSTER: Bitmap = grid("rg\nb#"));

const UNKNOWN: &str = "語";
const GEM: Tile = LEVEL.named("gem");
const LAST_DOT: Image = DOTS.numbered(2);

#[derive(Data, Default, Clone, Copy)]
enum Scene {
    #[default]
    Sprites,
    Shapes,
    Animations,
    Crowd,
    Text,
    Layers,
    ReadOnly,
    Full,
    Pixels,
    Colors,
    Blanks,
}

#[derive(Data, Default)]
struct Game {
    scene: Scene,
    age: u32,
    step: usize,
    over: bool,
    flags: [u8; 4],
    blank: (Image, Animation, Map, Bitmap),
}

#[cart]
fn sprites() {
    let style = Style::SCREEN;
    draw(CORNER, xy(1, 1));
    style.flip_x(true).draw(CORNER, xy(4, 1));
    style.rotate(Angle::QUARTER).draw(CORNER, xy(7, 1));
    style.flash_if(true).draw(CORNER, xy(10, 1));
    style.clip(Rect::new(12, 0, 2, 1)).draw(CORNER, xy(13, 1));
    style.scale(2).draw(EMBER, xy(0, 3));
    style.recolor(WARM, COOL).draw(EMBER, xy(5, 3));
    style.priority(1).draw(LAST_DOT, xy(8, 3));
    draw(DOTS.frame(1), xy(8, 3));
    Viewport::WORLD.look_from(xy(100, -100));
    Viewport::WORLD.set_window(Rect::new(0, 0, 11, 128));
    Style::WORLD.draw(CORNER, xy(111, -96));
}

#[cart]
fn shapes() {
    draw_rect(Rect::new(0, 0, 2, 3), RED);
    draw_rect(Rect::new(0, 0, 9, 9), Color::CLEAR);
    Style::SCREEN.border(Rect::new(3, 0, 3, 3), GREEN);
    draw_line(xy(7, 1), xy(9, 1), 1, rgb(0x0000ff));
    Style::SCREEN.polygon(&[xy(11, 0), xy(13, 0), xy(13, 3), xy(11, 3)], Color::WHITE);
    Style::SCREEN.circle(xy(60, 60), 20, RED);
    Style::SCREEN
        .translucent()
        .rect(Rect::new(60, 60, 1, 1), BLUE);
    Style::SCREEN.additive().rect(Rect::new(61, 60, 1, 1), BLUE);
}

#[cart]
fn crowd() {
    draw(LAST_DOT, xy(0, 0));
    let mut batch = Batch::open(Style::SCREEN);
    for i in 1..4100 {
        batch.put(DOTS.still("walk"), xy(i % 128, i / 128));
    }
    batch.close();
    draw(LAST_DOT, xy(0, 100));
}

#[cart]
fn writing(game: &Game) {
    text!(0, 0, "Go {:02}", game.age);
    text!(Pen::at(64, 10).centered().color(RED), "WIDE\nI");
    text!(
        Pen::at(128, 30)
            .font(Font::LARGE)
            .right_aligned()
            .outline(BLUE),
        "End"
    );
    text!(Pen::at(0, 50).shadow(GREEN), "{}", UNKNOWN);
}

#[cart]
fn layers(game: &mut Game) {
    Layer::BACK.show(STRIPES, Style::SCREEN);
    Layer::BACK.repeat(true, false);
    Layer::BACK.scroll(xy(1, 0));
    Layer::BACK.scroll_lines(|line| xy(line, 0));
    Layer::MIDDLE.show(LEVEL, Style::SCREEN);
    Layer::FRONT.show(LEVEL, Style::SCREEN);
    Layer::FRONT.scroll(xy(0, -8));
    Layer::FRONT.set(1, 0, GEM.flip_x(true));
    Layer::FRONT.set(0, 0, Tile::EMPTY);
    Layer::FRONT.set(2, 0, LEVEL.named("gem"));
    game.over = Layer::FRONT.tile(1, 0).flip_x(false) == GEM;
    game.flags = [
        Layer::FRONT.flags(1, 0),
        Layer::MIDDLE.flags(0, 0),
        Layer::MIDDLE.flags(-1, 0),
        LEVEL.flags(1, 1),
    ];
}

#[cart]
fn pixels() {
    POSTER.load();
    Bitmap::fill(Rect::new(-5, 2, 8, 1), GREEN);
    Bitmap::set(2, 0, Bitmap::get(0, 1));
    Bitmap::set(-1, 1, RED);
    Bitmap::show(Style::SCREEN);
}

#[cart]
fn colors(game: &Game) {
    set_backdrop_lines(&SKY);
    draw(EMBER, xy(0, 0));
    draw_rect(Rect::new(2, 0, 1, 1), COOL.shade(9));
    match game.age {
        1 => blend_ramp(WARM, COOL, Fx::HALF),
        2 => cycle_ramp(WARM, 3),
        3 => tint_ramp(WARM, 0x00ff00, Fx::ONE),
        4 => fade_to(Color::WHITE, fx(0.2)),
        _ => {}
    }
}

#[cart(main, id = "drawing", screen = "128x128", palette = PALETTE)]
async fn run(game: &mut Game) {
    loop {
        frame().await;
        match game.scene {
            Scene::Sprites => sprites(),
            Scene::Shapes => shapes(),
            Scene::Animations => {
                draw(DOTS.tag("walk").at(game.age), xy(0, 0));
                draw(DOTS.tag("hit").at(game.age), xy(1, 0));
                game.step = DOTS.tag("walk").step_at(game.age);
                game.over = DOTS.tag("hit").is_over(game.age);
            }
            Scene::Crowd => crowd(),
            Scene::Text => writing(game),
            Scene::Layers => layers(game),
            Scene::ReadOnly => {
                Layer::BACK.show(STRIPES, Style::SCREEN);
                Layer::BACK.set(0, 0, Tile::EMPTY);
            }
            Scene::Full => {
                Layer::BACK.show(VAST, Style::SCREEN);
                Layer::BACK.show(VAST, Style::SCREEN);
                // The build would refuse a layer that it could see.
                Layer::ALL[game.scene as usize % 2 + 1].show(VAST, Style::SCREEN);
            }
            Scene::Pixels => pixels(),
            Scene::Colors => colors(game),
            Scene::Blanks => {
                draw(game.blank.0, xy(0, 0));
                draw(game.blank.1, xy(0, 0));
                Layer::BACK.show(game.blank.2, Style::SCREEN);
                game.blank.3.load();
                Bitmap::show(Style::SCREEN);
            }
        }
    }
}

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let built = cartridge().build(&Default::default());
    built.unwrap_or_else(|error| panic!("{error}")).bytes
});

/// The game, about to draw a scene.
fn scene(name: &str) -> Harness {
    let mut game = Harness::boot(&ROM);
    game.step().set("scene", name);
    game
}

/// Asserts that the screen at (x, y) shows `art`, on black.
#[track_caller]
fn assert_shows(game: &mut Harness, x: usize, y: usize, art: &Picture) {
    let screen = game.picture();
    let shown = art.map(
        |dx, dy, _| match screen.pixel(x + dx as usize, y + dy as usize) {
            0 => Color::CLEAR,
            hex => rgb(hex),
        },
    );
    assert_eq!(&shown, art);
}

#[test]
fn styles_change_how_a_sprite_is_drawn() {
    let expected = "
        rg.gr.br.##.rg
        b...b..g.#....
        ..............
        ddrr.nb.b.r...
        ddrr......b...";
    assert_shows(scene("Sprites").step(), 0, 0, &grid(expected));
}

#[test]
fn shapes_cover_their_pixels_and_blend() {
    let mut game = scene("Shapes");
    let expected = "
        rr.ggg.....##.
        rr.g.g.bbb.##.
        rr.ggg.....##.
        ..............";
    assert_shows(game.step(), 0, 0, &grid(expected));
    let row = [39, 40, 60, 61, 79, 80].map(|x| game.pixel(x, 60));
    assert_eq!(row, [0, 0xff0000, 0x7f007f, 0xff00ff, 0xff0000, 0]);
}

#[test]
fn animations_keep_to_the_millisecond_at_any_age() {
    let mut game = scene("Animations");
    for age in (0..200).chain([1_000_003, 85_899_346, u32::MAX]) {
        let millis = u64::from(age) * 1000 / 60;
        let step = (millis / 160 % 4) as usize;
        let hit = match millis {
            ..50 => 'b',
            50..80 => 'r',
            _ => 'g',
        };
        game.set("age", age).step();
        assert_shows(
            &mut game,
            0,
            0,
            &grid(&format!("{}{hit}", &"rgbg"[step..=step])),
        );
        game.expect(&format!("step == {step}"));
        game.expect(&format!("over == {}", millis >= 180));
    }
}

#[test]
fn sprites_past_the_table_are_dropped_and_counted() {
    let mut game = scene("Crowd");
    assert_shows(game.step(), 0, 0, &grid("br"));
    assert_shows(&mut game, 127, 31, &grid("r\n."));
    assert_eq!((game.pixel(0, 32), game.pixel(0, 100)), (0, 0));
    assert_eq!(game.stats().dropped_sprites, 5);
}

#[test]
fn text_is_aligned_coloured_and_outlined() {
    let mut game = scene("Text");
    game.set("age", 7).step();
    let (small, large) = (Typeface::small(), Typeface::large());
    assert_shows(&mut game, 0, 0, &small.lettering("GO 07"));
    assert_shows(
        &mut game,
        64 - 8,
        10,
        &small.lettering("WIDE\nI").silhouette(RED),
    );
    let end = large.lettering("End").boxed(BLUE).cropped(0, 0, 21, 12);
    assert_shows(&mut game, 107, 29, &end);
    assert_shows(
        &mut game,
        0,
        50,
        &grid("###..\n#g#g.\n#g#g.\n#g#g.\n###g.\n.ggg."),
    );
}

#[test]
fn layers_scroll_and_keep_their_own_cells() {
    let mut game = scene("Layers");
    assert_shows(game.step(), 0, 0, &grid("rrrrbbbggggb\nrrrrbbggggbb"));
    assert_shows(&mut game, 0, 8, &grid("..bg\n..bb\n..rr\n..rr").scaled(2));
    for (i, flags) in [2, 1, 0, 1].into_iter().enumerate() {
        game.expect(&format!("flags[{i}] == {flags}"));
    }
    game.expect("over == true");
}

#[test]
fn misused_layers_fault_with_the_remedy() {
    for (name, message, log) in [
        ("ReadOnly", "add .editable()", ""),
        (
            "Full",
            "video memory is full",
            "40000 cells; BACK holds 40000, MIDDLE 0",
        ),
    ] {
        let mut console = scene(name).console().clone();
        let fault = console.run_frame([Pad::default(); 4]).unwrap_err();
        assert!(fault.to_string().contains(message), "{fault}");
        assert!(String::from_utf8(console.take_log()).unwrap().contains(log));
    }
}

#[test]
fn the_bitmap_is_loaded_and_drawn_on() {
    assert_shows(
        scene("Pixels").step(),
        0,
        0,
        &grid("rgb.\nb#..\nggg.\n...."),
    );
}

#[test]
fn ramps_blend_cycle_and_fade() {
    let mut game = scene("Colors");
    let expected = [
        [0x400000, 0xff0000, 0x0000ff, 0x000040],
        [0x200020, 0x7f0080, 0x0000ff, 0x000040],
        [0xff0000, 0x400000, 0x0000ff, 0x000040],
        [0x00ff00, 0x00ff00, 0x0000ff, 0x000040],
        [0x33ff33, 0x33ff33, 0x3333ff, 0x333366],
    ];
    for (age, row) in expected.into_iter().enumerate() {
        game.set("age", age).step();
        assert_eq!([0, 1, 2, 3].map(|x| game.pixel(x, 0)), row, "{age}");
    }
    assert_eq!(game.pixel(0, 64), 0x3333ff);
}

#[test]
fn default_handles_show_nothing() {
    assert_shows(scene("Blanks").step(), 0, 0, &Picture::new(128, 128));
}

mod misspelt {
    use super::*;

    #[cart(main, id = "misspelt")]
    async fn run(_game: &mut Game) {
        draw(DOTS.tag("wlak"), xy(0, 0));
        frame().await;
    }

    #[test]
    fn a_wrong_tag_fails_the_build() {
        let error = cartridge().build(&Default::default()).err().unwrap();
        let message = "DOTS has no tag \"wlak\"; did you mean \"walk\"?";
        assert!(error.to_string().contains(message), "{error}");
    }
}
