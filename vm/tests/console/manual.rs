//! The tables of docs/hardware.md, against `vblank-rom`.

use vblank_rom::video::{self, cell, extras, fade, image, layer, sprite, style, turn, view};
use vblank_rom::{Button, Call, Grouped, cycles, memory};

const MANUAL: &str = include_str!("../../../docs/hardware.md");

/// Checks that a section has a row that starts with these two cells.
#[track_caller]
fn assert_row(heading: &str, first: &str, second: &str) {
    let (_, rest) = MANUAL.split_once(&format!("# {heading}\n")).expect(heading);
    let section = rest.split("\n#").next().unwrap();
    let row = format!("\n| {first} | {second} |");
    assert!(section.contains(&row), "{heading} lacks the row{row}");
}

macro_rules! assert_table {
    ($heading:literal, $format:literal, $module:ident: $($name:ident)*) => {
        $(assert_row($heading, concat!("`", stringify!($name), "`"), &format!($format, $module::$name));)*
    };
}

#[test]
fn the_memory_map_is_right() {
    use memory::{RAM, ROM, SAVE, SOUND_REGISTERS, SYSTEM_REGISTERS, VIDEO, pointer};
    for region in [RAM, VIDEO, SYSTEM_REGISTERS, SOUND_REGISTERS, SAVE, ROM] {
        let size = format!("{} KiB", Grouped((region.size / 1024).into()));
        assert_row("Memory", &format!("`{:#08x}`", region.start), &size);
    }
    assert_table!("Pads and the seed", "`{:#08x}`", memory: PADS PADS_BEFORE SEED FRAME);
    assert_table!("The pointer", "`{:#08x}`", memory: POINTER POINTER_BEFORE);
    assert_table!("The pointer", "{}", pointer: X Y BUTTONS WHEEL IS_OVER);
    assert_table!("Video memory", "`{:#08x}`", video: SPRITE_COUNT POINT_COUNT SCREEN_WIDTH
        SCREEN_HEIGHT BACKDROP BACKDROP_LINES BITMAP_STYLE BITMAP_SHOWN FADES LAYERS VIEWS PALETTE
        LINE_SCROLL POINTS BITMAP SPRITES CELLS);
}

#[test]
fn the_records_are_right() {
    assert_table!("Styles", "`{:#010x}`", style: COLOUR_MASK FLASH_COLOUR_MASK FLIP_X FLIP_Y
        TRANSFORM CLIP FLASH DECORATION BLEND_MASK PRIORITY_MASK VIEW_MASK KIND_MASK);
    assert_table!("Views", "{}", view: X Y MARGIN_LEFT MARGIN_TOP MARGIN_RIGHT MARGIN_BOTTOM);
    assert_table!("The sprite table", "{}", sprite: X Y STYLE SOURCE ANGLE THICKNESS CORNERS SCALE_X
        SCALE_Y WIDTH HEIGHT END_X END_Y CLIP_X CLIP_Y CLIP_WIDTH CLIP_HEIGHT);
    assert_table!("Images", "{}", image: PIXELS WIDTH HEIGHT PIVOT_X PIVOT_Y STRIDE);
    assert_table!("Tile layers", "{}", layer: CELLS TILES COLUMNS ROWS TILE_SIZE WRAP SCROLL_X
        SCROLL_Y LINE_SCROLL STYLE EXTRAS TURNED);
    assert_table!("Turned layers", "{}", turn: X Y STEP_X STEP_Y);
    assert_table!("Tile layers", "`{:#010x}`", cell: TILE_MASK OFFSET_MASK USER_MASK FLIP_DIAGONAL
        FLIP_Y FLIP_X);
    assert_table!("Layer extras", "{}", extras: MARK SPAN_X SPAN_Y CENTERED PARALLAX_X PARALLAX_Y
        ORIGIN_X ORIGIN_Y ANIMATIONS);
    assert_table!("Fades", "{}", fade: TARGET FIRST LAST AMOUNT TO_TABLE);
}

#[test]
fn the_calls_buttons_and_figures_are_right() {
    for call in Call::ALL {
        let name = format!("{call:?}").to_lowercase();
        assert_row("Console calls", &call.number().to_string(), &name);
    }
    let buttons = Button::ALL.map(Button::name).join(" ");
    let grouped = |number: u32| Grouped(number.into());
    for phrase in [
        format!("`{buttons}`"),
        format!("{} cycles a frame", grouped(cycles::PER_FRAME)),
        format!("| divide, remainder | {} |", cycles::DIVIDE),
        format!(
            "{} + ⌈bytes / {}⌉",
            cycles::BASIC + cycles::BLOCK_SETUP,
            cycles::BLOCK_BYTES_PER_CYCLE
        ),
        format!("{} frames' worth", cycles::WATCHDOG_FRAMES),
        format!("{} pixels a frame", grouped(video::FILL_LIMIT)),
        format!("width + {} × edges", video::EDGE_FILL),
        format!(
            "{} entries of {} bytes",
            grouped(video::MAX_SPRITES),
            sprite::SIZE
        ),
        format!("up to {} corners", video::MAX_POLYGON_POINTS),
    ] {
        assert!(MANUAL.contains(&phrase), "the manual lacks {phrase:?}");
    }
}
