//! Generates the C template's hardware header from this crate, and checks the committed copy.

use std::collections::BTreeMap;
use std::fmt::Write;
use vblank_rom::memory::{self, Region};
use vblank_rom::{Button, Call, FORMAT_VERSION, PointerButton, cycles, sound, video};

/// The template's folder.
pub const TEMPLATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../cli/templates/c");

macro_rules! by_path {
    ($(($module:path) $($name:ident)*;)*) => {
        BTreeMap::from([$($({
            use $module as module;
            let module_path = stringify!($module).replace(' ', "");
            (format!("{module_path}::{}", stringify!($name)), module::$name as u32)
        },)*)*])
    };
}

/// The devices' constants. Their order and comments come from the source, and so does the check
/// that none is missing here.
#[allow(clippy::unnecessary_cast, reason = "the constants have several types")]
fn device_values() -> BTreeMap<String, u32> {
    by_path! {
        (video) SPRITE_COUNT POINT_COUNT SCREEN_WIDTH SCREEN_HEIGHT BACKDROP BACKDROP_LINES
            BITMAP_STYLE BITMAP_SHOWN FADES LAYERS VIEWS PALETTE LINE_SCROLL POINTS BITMAP
            SPRITES CELLS MAX_WIDTH MAX_HEIGHT PALETTE_COLOURS FADE_COUNT LAYER_COUNT VIEW_COUNT
            PRIORITY_COUNT MAX_SPRITES MAX_IMAGE_SIDE MAX_POLYGON_POINTS MAX_POINTS POINT_SIZE
            BITMAP_STRIDE LINE_SCROLL_SIZE CELLS_SIZE FILL_LIMIT EDGE_FILL;
        (video::sprite) SIZE X Y STYLE SOURCE ANGLE THICKNESS CORNERS SCALE_X SCALE_Y WIDTH
            HEIGHT END_X END_Y CLIP_X CLIP_Y CLIP_WIDTH CLIP_HEIGHT SCALE_ONE;
        (video::style) COLOUR_MASK FLASH_COLOUR_SHIFT FLASH_COLOUR_MASK FLIP_X FLIP_Y TRANSFORM
            CLIP FLASH DECORATION BLEND_SHIFT BLEND_MASK BLEND_OPAQUE BLEND_HALF BLEND_ADD
            BLEND_SUBTRACT PRIORITY_SHIFT PRIORITY_MASK VIEW_SHIFT VIEW_MASK KIND_SHIFT
            KIND_MASK KIND_IMAGE KIND_RECTANGLE KIND_LINE KIND_POLYGON;
        (video::image) SIZE PIXELS WIDTH HEIGHT PIVOT_X PIVOT_Y STRIDE;
        (video::view) SIZE X Y MARGIN_LEFT MARGIN_TOP MARGIN_RIGHT MARGIN_BOTTOM;
        (video::layer) SIZE CELLS TILES COLUMNS ROWS TILE_SIZE WRAP SCROLL_X SCROLL_Y
            LINE_SCROLL STYLE EXTRAS WRAP_X WRAP_Y TURNED TURNED_MARK;
        (video::turn) SIZE X Y STEP_X STEP_Y MOST_SIDE;
        (video::extras) SIZE MARK SPAN_X SPAN_Y CENTERED PARALLAX_X PARALLAX_Y ORIGIN_X ORIGIN_Y
            ANIMATIONS MARKED;
        (video::animation) MILLIS COUNT SLOTS;
        (video::cell) SIZE TILE_MASK OFFSET_SHIFT OFFSET_MASK USER_SHIFT USER_MASK FLIP_DIAGONAL
            FLIP_Y FLIP_X;
        (video::fade) SIZE TARGET FIRST LAST AMOUNT TO_TABLE;
        (sound) VOICES SAMPLE_RATE FRAME_SAMPLES FRAME_TICKS LIMITER_KNEE SEMITONE MIDDLE_C
            HIGHEST_NOTE MUSIC_START MUSIC_PLAYING MUSIC_FRAME MUSIC_STOP MUSIC_PAUSED
            MUSIC_ATTENUATION EFFECTS_ATTENUATION EFFECTS_STOP ECHO_DELAY ECHO_FEEDBACK
            EFFECTS_PLAYING VOICE_REGISTERS VOICE_STRIDE REQUESTS REGISTER_BYTES ECHO_DELAY_MS
            NO_LOOP;
        (sound::request) SLOTS BYTES SCORE ATTENUATION PAN TRANSPOSE STOP;
        (sound::wave) PULSE TRIANGLE SAW NOISE SAMPLE;
        (sound::filter) LOW_PASS HIGH_PASS BAND_PASS;
        (sound::key) STRIKE RELEASE;
        (sound::sample) LENGTH LOOP_START RATE DATA;
        (sound::score) FRAMES LOOP_FRAME RANK TRACK_COUNT GAP ECHO_DELAY ECHO_FEEDBACK TRACKS;
        (sound::track) START LOOP WRITTEN_FRAMES PRIORITY BYTES KEEP;
        (sound::command) END LONGEST_WAIT SET SAMPLE MOST_PER_FRAME;
    }
}

fn define(header: &mut String, name: &str, value: u32) {
    match value {
        0..=4096 => writeln!(header, "#define VB_{name} {value}"),
        _ => writeln!(header, "#define VB_{name} {value:#x}"),
    }
    .unwrap();
}

/// Sound's top-level constants that are offsets into its registers. C is given their addresses.
fn is_sound_register(path: &str, comment: &str) -> bool {
    let is_typed = ["u8:", "u16:", "u32:", "One u32"]
        .iter()
        .any(|start| comment.starts_with(start));
    let name = path
        .strip_prefix("sound::")
        .filter(|name| !name.contains("::"));
    name.is_some_and(|name| is_typed || ["VOICE_REGISTERS", "REQUESTS"].contains(&name))
}

fn device(header: &mut String, top: &str, source: &str) {
    let values = device_values();
    let mut module = top.to_string();
    let mut comment = Vec::new();
    let flush = |header: &mut String, comment: &[String]| {
        writeln!(header, "/* {} */", comment.join("\n * ")).unwrap()
    };
    for line in source.lines() {
        let code = line.trim_start();
        if let Some(text) = code.strip_prefix("///") {
            let text = text.split("](").enumerate().map(|(i, part)| {
                part.split_once(')')
                    .filter(|_| i > 0)
                    .map_or(part, |link| link.1)
            });
            comment.push(
                text.collect::<String>()
                    .replace(['[', ']', '`'], "")
                    .trim()
                    .to_string(),
            );
            continue;
        }
        let constant = code
            .strip_prefix("pub const ")
            .and_then(|rest| rest.split_once(": "))
            .filter(|(name, _)| !name.contains(' '));
        if let Some(name) = line
            .strip_prefix("pub mod ")
            .filter(|_| !line.contains("asset_kind"))
        {
            module = format!("{top}::{}", name.trim_end_matches(" {"));
            header.push('\n');
            flush(header, &comment);
        } else if line == "}" {
            module = top.into();
        } else if let Some((name, _)) = constant.filter(|_| module != top || code == line) {
            let path = format!("{module}::{name}");
            let value = values
                .get(&path)
                .unwrap_or_else(|| panic!("add {path} to `device_values`"));
            let base = if is_sound_register(&path, &comment[0]) {
                memory::SOUND_REGISTERS.start
            } else {
                0
            };
            // In C, this would have the same name as `sound::sample::RATE`.
            let path = path.replace("sound::SAMPLE_RATE", "sound::OUTPUT_RATE");
            flush(header, &comment);
            define(
                header,
                &path
                    .trim_start_matches("video::")
                    .replace("::", "_")
                    .to_uppercase(),
                base + value,
            );
        }
        comment.clear();
    }
}

fn header() -> String {
    let mut header = String::from(
        "/* Every address, offset and bit of the Vblank console, generated from its definition.\n \
         * A name in a comment lacks the VB_ prefix, and that of its group. */\n\n\
         #ifndef VBLANK_HARDWARE_H\n#define VBLANK_HARDWARE_H\n\n/* ---- The machine ---- */\n\n",
    );
    let regions = [
        ("RAM", memory::RAM),
        ("VIDEO", memory::VIDEO),
        ("SOUND", memory::SOUND_REGISTERS),
        ("SAVE", memory::SAVE),
        ("ROM", memory::ROM),
    ];
    for (name, Region { start, size }) in regions {
        define(&mut header, &format!("{name}_START"), start);
        define(&mut header, &format!("{name}_SIZE"), size);
    }
    for (name, value) in [
        ("FORMAT_VERSION", FORMAT_VERSION),
        ("FRAMES_PER_SECOND", cycles::FRAMES_PER_SECOND),
        ("CYCLES_PER_FRAME", cycles::PER_FRAME),
        ("PAD_COUNT", memory::PAD_COUNT as u32),
        ("PADS", memory::PADS),
        ("PADS_BEFORE", memory::PADS_BEFORE),
        ("SEED", memory::SEED),
        ("POINTER", memory::POINTER),
        ("POINTER_BEFORE", memory::POINTER_BEFORE),
    ] {
        define(&mut header, name, value);
    }
    for button in PointerButton::ALL {
        let name = format!("POINTER_{button:?}").to_uppercase();
        define(&mut header, &name, button.mask().into());
    }
    for button in Button::ALL {
        define(
            &mut header,
            &format!("BUTTON_{button}").to_uppercase(),
            button.mask().into(),
        );
    }
    for call in Call::ALL {
        define(
            &mut header,
            &format!("CALL_{call:?}").to_uppercase(),
            call.number(),
        );
    }
    header += "\n/* ---- Video ---- */\n\n";
    device(&mut header, "video", include_str!("../../src/video.rs"));
    header += "\n/* ---- Sound ---- */\n\n";
    device(&mut header, "sound", include_str!("../../src/sound.rs"));
    header + "\n#endif\n"
}

#[test]
fn the_hardware_header_is_current() {
    let path = format!("{TEMPLATE}/vblank_hardware.h");
    let header = header();
    if std::env::var_os("VBLANK_BLESS").is_some() {
        std::fs::write(&path, &header).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap();
    assert!(
        committed == header,
        "{path} is stale: run this test with VBLANK_BLESS=1"
    );
}

#[test]
fn the_linker_script_has_the_memory_map() {
    let script = std::fs::read_to_string(format!("{TEMPLATE}/vblank.ld")).unwrap();
    for (name, Region { start, size }) in
        [("work_ram (rw)", memory::RAM), ("rom (rx)", memory::ROM)]
    {
        let line = format!("{name} : ORIGIN = {start:#010x}, LENGTH = {size:#010x}");
        assert!(script.contains(&line), "vblank.ld lacks `{line}`");
    }
}
