//! Turned layers, against the reference renderer and against the same layers unturned.

use crate::pictures::assert_matches_reference;
use fastrand::Rng;
use vblank_rom::memory::FRAME;
use vblank_rom::video::{self, animation, extras, layer, turn, view};
use vblank_test_support::scenes::{IMAGES, Stage, random_scene};
use vblank_test_support::small_programs::seeds;

const TURNS: u32 = IMAGES + 0x4000;

fn layers() -> impl Iterator<Item = u32> {
    (0..video::LAYER_COUNT).map(|number| video::LAYERS + number * layer::SIZE)
}

fn turn_all(stage: &mut Stage, mut record: impl FnMut(u32) -> [i32; 4]) {
    for line in 0..video::MAX_HEIGHT {
        let words = record(line).map(i32::to_le_bytes);
        stage.bytes(TURNS + line * turn::SIZE, words.as_flattened());
    }
    for at in layers() {
        stage.word(at + layer::LINE_SCROLL, TURNS);
        stage.half(at + layer::TURNED, layer::TURNED_MARK.into());
    }
}

#[test]
fn any_lines_match_the_reference_renderer() {
    for seed in seeds(24) {
        let (mut stage, rng) = (random_scene(seed), &mut Rng::with_seed(seed));
        stage.word(video::SPRITE_COUNT, 0);
        turn_all(&mut stage, |_| {
            let shifts = rng
                .choice([[7, 14], [7, 14], [0, 0], [7, 31], [9, 6]])
                .unwrap();
            [0, 0, 1, 1].map(|part| rng.i32(..) >> shifts[part])
        });
        assert_matches_reference(&stage.0, &format!("seed {seed}"));
    }
}

#[test]
fn extras_match_the_reference_renderer_and_a_turn_of_nothing_changes_nothing() {
    const EXTRAS: u32 = IMAGES + 0x3000;
    const ANIMATIONS: u32 = IMAGES + 0x3100;
    for seed in seeds(24) {
        let (mut stage, rng) = (random_scene(seed), &mut Rng::with_seed(seed));
        stage.word(video::SPRITE_COUNT, 0);
        stage.word(EXTRAS + extras::MARK, extras::MARKED);
        stage.bytes(EXTRAS + extras::SPAN_X, &[rng.u8(1..4), rng.u8(1..4)]);
        stage.word(EXTRAS + extras::ANIMATIONS, ANIMATIONS);
        stage.word(FRAME, rng.u32(..));
        stage.word(
            EXTRAS + 0x40 + animation::MILLIS,
            rng.u32(..500) | rng.u32(..9) << 16,
        );
        (0..8).for_each(|slot| {
            stage.half(EXTRAS + 0x40 + animation::SLOTS + 2 * slot, rng.i32(0..40))
        });
        (0..330).for_each(|tile| stage.word(ANIMATIONS + 4 * tile, (EXTRAS + 0x40) * rng.u32(..2)));
        (0..video::VIEW_COUNT)
            .for_each(|it| stage.word(video::VIEWS + it * view::SIZE + view::X, 0));
        for at in layers() {
            stage.word(at + layer::COLUMNS, rng.u32(1..30) | rng.u32(1..30) << 16);
            stage.word(at + layer::SCROLL_X, u32::from(-37_i16 as u16) | 11 << 16);
            stage.word(at + layer::LINE_SCROLL, 0);
            stage.word(at + layer::EXTRAS, EXTRAS);
        }
        assert_matches_reference(&stage.0, &format!("seed {seed}"));
        let plain = stage.0.picture().to_vec();
        turn_all(&mut stage, |line| {
            [-37 << 16, (11 + line as i32) << 16, 1 << 16, 0]
        });
        assert!(stage.0.picture() == plain, "seed {seed}");
        turn_all(&mut stage, |_| {
            [7, 7, 13, 13].map(|shift| rng.i32(..) >> shift)
        });
        assert_matches_reference(&stage.0, &format!("seed {seed}, turned"));
    }
}
