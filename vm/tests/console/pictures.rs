//! The video unit against the reference renderer, and against pictures typed out in full.

use crate::reference;
use fastrand::Rng;
use vblank_rom::video::{self, image, sprite, style};
use vblank_rom::{Call, Screen};
use vblank_test_support::scenes::{ART, IMAGES, Stage, random_scene};
use vblank_test_support::small_programs::{IDLE, program, run_frame, seeds};
use vblank_vm::{Console, Engine, Outcome, Vectors};

#[test]
fn random_scenes_match_the_reference_renderer() {
    for seed in seeds(32) {
        assert_matches_reference(&random_scene(seed).0, &format!("seed {seed}"));
    }
}

/// At every width of vector that the host has. The picture must not have been drawn yet.
pub fn assert_matches_reference(console: &Console, name: &str) {
    let (expected, (width, _)) = (reference::render(console), console.size());
    for vectors in Vectors::ALL {
        let mut console = console.clone();
        console.set_engine(Engine {
            vectors,
            ..Engine::default()
        });
        let mut pixels = console.picture().iter().zip(&expected);
        let wrong = pixels.position(|(a, b)| a != b);
        assert_eq!(
            wrong.map(|at| (at % width, at / width)),
            None,
            "{name}, {vectors:?}"
        );
    }
}

#[test]
fn thin_and_stretched_images_match_the_reference_renderer_at_any_angle() {
    for seed in seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = Stage::new([Screen::Square, Screen::Wide][seed as usize % 2], rng);
        (0..256).for_each(|index| stage.word(video::PALETTE + 4 * index, rng.u32(..)));
        for number in 0..8 {
            // Near an axis, a step can round to nothing.
            let angle = 16384 * rng.i32(0..4) + (rng.i32(-8192..8192) >> rng.u8(..12));
            let mut size = |bits: u8| 1 + (rng.i32(0..(1 << bits) - 1) >> rng.u8(..bits));
            let fields = [
                (sprite::ANGLE, angle),
                (sprite::SCALE_X, size(16)),
                (sprite::SCALE_Y, size(16)),
                (sprite::X, size(7)),
                (sprite::Y, size(7)),
                (sprite::CLIP_X, size(6)),
                (sprite::CLIP_WIDTH, size(7)),
                (sprite::CLIP_HEIGHT, 128),
            ];
            let (source, [width, height]) = (IMAGES + 64 * number, [size(8), size(8)]);
            let free = style::FLIP_X | style::FLIP_Y | style::CLIP | style::BLEND_MASK;
            let entry = stage.entry(number, style::TRANSFORM | rng.u32(..) & free, &fields);
            stage.word(entry + sprite::SOURCE, source);
            stage.word(source + image::PIXELS, ART);
            stage.half(source + image::WIDTH, width);
            stage.half(source + image::HEIGHT, height);
            stage.half(source + image::STRIDE, width);
            stage.half(source + image::PIVOT_X, rng.i32(0..width));
            stage.half(source + image::PIVOT_Y, rng.i32(0..height));
        }
        stage.show(8);
        assert_matches_reference(&stage.0, &format!("seed {seed}"));
    }
}

/// A stage whose colours are their own indices.
fn plain_stage() -> Stage {
    let mut stage = Stage::new(Screen::Wide, &mut Rng::with_seed(0));
    (0..256).for_each(|index| stage.word(video::PALETTE + 4 * index, index));
    stage
}

/// The top left 6×4 pixels of one entry at (2, 2), whose source is these 16-bit numbers.
fn corner(bits: u32, fields: &[(u32, i32)], source: &[(u32, i32)]) -> String {
    let mut stage = plain_stage();
    let entry = stage.entry(
        0,
        bits,
        &[&[(sprite::X, 2), (sprite::Y, 2)], fields].concat(),
    );
    stage.word(entry + sprite::SOURCE, IMAGES);
    stage.word(IMAGES + image::PIXELS, IMAGES + 64);
    stage.bytes(IMAGES + 64, &[1, 2, 3, 4]);
    source
        .iter()
        .for_each(|&(field, value)| stage.half(IMAGES + field, value));
    stage.show(1);
    let digit = |&pixel: &u32| char::from(b".123456789"[pixel as usize]);
    let rows = stage.0.picture().chunks(320).take(4);
    let rows: Vec<String> = rows
        .map(|row| row[..6].iter().map(digit).collect())
        .collect();
    rows.join(" ")
}

#[test]
fn images_flip_scale_and_turn_clockwise_about_their_pivot() {
    let square = [(image::WIDTH, 2), (image::HEIGHT, 2), (image::STRIDE, 2)];
    let draw = |bits, angle, scale_x| {
        let fields = [
            (sprite::ANGLE, angle),
            (sprite::SCALE_X, scale_x),
            (sprite::SCALE_Y, 256),
        ];
        corner(bits, &fields, &square)
    };
    assert_eq!(draw(0, 0, 0), "...... ...... ..12.. ..34..");
    assert_eq!(draw(style::FLIP_X | 1, 0, 0), "...... ...... 32.... 54....");
    assert_eq!(draw(style::FLIP_Y, 0, 0), "..34.. ..12.. ...... ......");
    assert_eq!(
        draw(style::TRANSFORM, 0, 512),
        "...... ...... ..1122 ..3344"
    );
    assert_eq!(
        draw(style::TRANSFORM, 16384, 256),
        "...... ...... 31.... 42...."
    );
}

#[test]
fn lines_include_both_ends_and_polygons_share_no_pixels() {
    let line = |x, y, thickness| {
        let fields = [
            (sprite::END_X, x),
            (sprite::END_Y, y),
            (sprite::THICKNESS, thickness),
        ];
        corner(style::KIND_LINE | 1, &fields, &[])
    };
    assert_eq!(line(5, 1, 1), "...... ....11 ..11.. ......");
    assert_eq!(line(2, 2, 1), "...... ...... ..1... ......");
    assert_eq!(line(4, 2, 3), "...... ..111. ..111. ..111.");
    let triangle = |numbers: [i32; 6]| {
        let source: Vec<_> = (0..).step_by(2).zip(numbers).collect();
        corner(style::KIND_POLYGON | 1, &[(sprite::CORNERS, 3)], &source)
    };
    assert_eq!(
        triangle([-2, -2, 2, -2, 2, 2]),
        "1111.. .111.. ..11.. ...1.."
    );
    assert_eq!(
        triangle([-2, -2, -2, 2, 2, 2]),
        "...... 1..... 11.... 111..."
    );
}

#[test]
fn the_fill_limit_drops_decoration_first() {
    // 41 screens fit, and leave room for the one-pixel decoration at the end.
    for (needed, dropped, fill) in [(39, 8, 41 * 71_680 + 1), (42, 12, 41 * 71_680)] {
        let mut stage = plain_stage();
        let front = style::KIND_RECTANGLE | style::DECORATION | style::PRIORITY_MASK;
        let huge = [(sprite::WIDTH, 9999), (sprite::HEIGHT, 9999)];
        for number in 0..10 + needed {
            let kind = if number < 10 {
                front
            } else {
                style::KIND_RECTANGLE
            };
            stage.entry(number, kind | number, &huge);
        }
        stage.entry(
            10 + needed,
            front,
            &[(sprite::WIDTH, 1), (sprite::HEIGHT, 1)],
        );
        stage.show(11 + needed);
        let stats = stage.0.frame_stats();
        assert_eq!((stats.dropped_sprites, stats.fill), (dropped, fill));
        assert_eq!(stage.0.picture()[999], if needed == 39 { 1 } else { 50 });
    }
}

#[test]
fn five_hundred_thin_lines_across_the_screen_are_all_drawn() {
    let mut stage = plain_stage();
    for number in 0..500 {
        // Each starts at a pixel of its own, on the top or the bottom line.
        let (x, y) = (number as i32 % 250, number as i32 / 250 * 223);
        let fields = [
            (sprite::X, x),
            (sprite::Y, y),
            (sprite::END_X, if x < 160 { 319 } else { 0 }),
            (sprite::END_Y, 222 - y + 2 * (y / 223)),
            (sprite::THICKNESS, 1),
        ];
        stage.entry(number, style::KIND_LINE | style::BLEND_ADD | 1, &fields);
    }
    stage.show(500);
    assert_eq!(stage.0.frame_stats().dropped_sprites, 0);
    // Each pixel counts the lines on it, and a line has one for each step.
    let steps = |x: u32| 1 + 222.max(if x < 160 { 319 - x } else { x });
    let drawn: u32 = stage.0.picture().iter().sum();
    assert_eq!(drawn, 2 * (0..250).map(steps).sum::<u32>());
}

#[test]
fn a_frame_that_is_over_the_limit_by_its_boxes_is_charged_for_what_it_covers() {
    let line = [
        (sprite::END_X, 120),
        (sprite::END_Y, 160),
        (sprite::THICKNESS, 1),
    ];
    let triangle = [(sprite::CORNERS, 3)];
    let turned = |scale_y| {
        [
            (sprite::ANGLE, 8192),
            (sprite::SCALE_X, 256),
            (sprite::SCALE_Y, scale_y),
        ]
    };
    let upright = [(sprite::SCALE_X, 256), (sprite::SCALE_Y, 12800)];
    // The cost of its box, and of its cover.
    let cases: [(_, &[_], _, _); 4] = [
        (style::KIND_LINE, &line, (121 + 16) * 161, 201 + 16 * 161),
        (
            style::KIND_POLYGON,
            &triangle,
            (200 + 12) * 200,
            1000 + 12 * 200,
        ),
        (
            style::TRANSFORM,
            &turned(512),
            142 * 145,
            200 * 4 + 16 * 145,
        ),
        (style::TRANSFORM, &upright, 200 * 100, 200 * 100),
    ];
    for (bits, fields, boxed, covered) in cases {
        let mut stage = plain_stage();
        let source = match bits {
            style::KIND_POLYGON => [0, 200 << 16 | 200, 200 << 16 | 190, 0],
            _ => [ART, 2 << 16 | 200, 0, 200],
        };
        stage.bytes(IMAGES, source.map(u32::to_le_bytes).as_flattened());
        let fitting = video::FILL_LIMIT / covered;
        for number in 0..=fitting {
            let entry = stage.entry(number, bits, fields);
            stage.word(entry + sprite::SOURCE, IMAGES);
        }
        for (count, fill, dropped) in [(1, boxed, 0), (fitting + 1, fitting * covered, 1)] {
            stage.show(count);
            let stats = stage.0.frame_stats();
            assert_eq!(
                (stats.fill, stats.dropped_sprites),
                (fill, dropped),
                "{fields:?}"
            );
        }
    }
}

#[test]
fn entries_past_the_table_or_with_no_image_are_dropped() {
    let mut stage = plain_stage();
    for number in 1..video::MAX_SPRITES {
        stage.entry(number, style::KIND_RECTANGLE, &[]);
    }
    stage.show(4100);
    let stats = stage.0.frame_stats();
    assert_eq!((stats.sprites, stats.dropped_sprites), (4100, 5));
}

#[test]
fn the_last_picture_outlasts_the_emptied_table_and_an_exit() {
    let code = program()
        .call_with(Call::Fill, [video::SPRITE_COUNT, 1, 1])
        .call(Call::Frame);
    let code = code
        .call_with(Call::Fill, [video::PALETTE, 9, 4])
        .call(Call::Exit);
    let mut stage = Stage(code.boot());
    stage.word(video::PALETTE, 0x12_3456);
    stage.entry(
        0,
        style::KIND_RECTANGLE | 1,
        &[(sprite::WIDTH, 1), (sprite::HEIGHT, 1)],
    );
    assert_eq!(stage.0.picture()[..2], [0, 0]);
    run_frame(&mut stage.0);
    assert!(matches!(stage.0.run_frame(IDLE), Ok(Outcome::Exit(_))));
    assert_eq!(stage.0.peek(video::SPRITE_COUNT, 4).unwrap(), [0; 4]);
    assert_eq!(stage.0.picture()[..2], [0, 0x12_3456]);
}

#[test]
fn extras_of_any_figures_match_the_reference_renderer_whether_marked_or_not() {
    use video::{extras, layer};
    const AT: u32 = IMAGES + 0x100;
    for seed in seeds(24) {
        let (mut stage, rng) = (random_scene(seed), &mut Rng::with_seed(seed));
        for word in 0..extras::SIZE / 4 {
            stage.word(AT + 4 * word, rng.u32(..) >> (8 * rng.u32(..4)));
        }
        stage.word(AT + extras::ANIMATIONS, AT);
        for number in 0..video::LAYER_COUNT {
            stage.word(video::LAYERS + number * layer::SIZE + layer::EXTRAS, AT);
        }
        assert_matches_reference(&stage.0, &format!("seed {seed}"));
        stage.word(AT + extras::MARK, extras::MARKED);
        assert_matches_reference(&stage.0, &format!("seed {seed}, marked"));
    }
}
