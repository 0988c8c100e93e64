//! The video unit against the reference renderer, and against pictures typed out in full.

use crate::reference;
use fastrand::Rng;
use vblank_rom::video::{self, image, sprite, style};
use vblank_rom::{Call, Screen};
use vblank_test_support::scenes::{IMAGES, Stage, random_scene};
use vblank_test_support::small_programs::{IDLE, program, run_frame, seeds};
use vblank_vm::Outcome;

#[test]
fn random_scenes_match_the_reference_renderer() {
    for seed in seeds(32) {
        let Stage(mut console) = random_scene(seed);
        let (expected, (width, _)) = (reference::render(&console), console.size());
        let wrong = console
            .picture()
            .iter()
            .zip(&expected)
            .position(|(a, b)| a != b);
        assert_eq!(
            wrong.map(|at| (at % width, at / width)),
            None,
            "seed {seed}"
        );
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
fn extras_of_any_figures_draw_something_and_unmarked_ones_change_nothing() {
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
        let expected = reference::render(&stage.0);
        assert!(stage.0.picture() == expected, "seed {seed}");
        stage.word(AT + extras::MARK, extras::MARKED);
        assert_eq!(stage.0.picture().len(), expected.len());
    }
}
