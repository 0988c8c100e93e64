//! How near the bounds on natural code are to what it takes, and to those on code that is tuned.

use crate::oracle::{Case, agree, boot, frame_bound, frames_of, game, mix, run};
use vblank_kit::prelude::*;
use vblank_kit::work::{pause, spread};
use vblank_vm::Controls;

#[test]
fn a_chain_costs_what_its_loop_does() {
    /// The bound on a function of 200 numbers, which must be within a tenth of another's.
    macro_rules! compare {
        ($(|$all:ident| $chain:expr, $by_hand:block)*) => {$(
            let [chain, by_hand] = [compare!(@ $all, $chain), compare!(@ $all, $by_hand)];
            assert!(chain * 10 <= by_hand * 11, "{}: {chain} against {by_hand}", stringify!($chain));
        )*};
        (@ $all:ident, $code:expr) => {{
            #[cart]
            #[inline(never)]
            fn work($all: &[i32; 200]) -> i32 {
                $code
            }
            frame_bound(game!(|case| let all = [case.a; 200]; frame().await; case.result = work(&all);))
        }};
    }
    compare! {
        |all| all.iter().filter(|&&it| it > 6).map(|it| it * 3).sum(), {
            let mut sum = 0;
            for at in 0..200 { if all[at] > 6 { sum += all[at] * 3 } }
            sum
        }
        |all| all.iter().filter(|&&it| it > 0).take(150).fold(0, |sum, it| sum ^ it), {
            let (mut sum, mut left) = (0, 150);
            for at in 0..200 { if all[at] > 0 { sum ^= all[at]; left -= 1; if left == 0 { break } } }
            sum
        }
        |all| all.windows(2).map(|pair| pair[0] ^ pair[1]).sum(), {
            let mut sum = 0;
            for at in 0..199 { sum += all[at] ^ all[at + 1] }
            sum
        }
        |all| all.iter().filter_map(|it| it.checked_sub(5)).take_while(|it| *it != 9).count() as i32, {
            let mut count = 0;
            for at in 0..200 { if let Some(it) = all[at].checked_sub(5) { if it == 9 { break } count += 1 } }
            count
        }
        |all| all.iter().copied().min().unwrap(), {
            let mut least = all[0];
            for at in 1..200 { if all[at] < least { least = all[at] } }
            least
        }
        |all| *all.iter().max().unwrap(), {
            let mut most = &all[0];
            for at in 1..200 { if all[at] >= *most { most = &all[at] } }
            *most
        }
        |all| all.iter().enumerate().min_by_key(|it| it.1.abs()).unwrap().0 as i32, {
            let (mut least, mut best) = (all[0].abs(), 0);
            for at in 1..200 { if all[at].abs() < least { (least, best) = (all[at].abs(), at) } }
            best as i32
        }
        |all| all.chunks(10).flatten().sum(), {
            let mut sum = 0;
            for row in 0..20 { for at in 0..10 { sum += all[row * 10 + at] } }
            sum
        }
        |all| all.chunks_exact(10).flatten().sum(), {
            let mut sum = 0;
            for row in 0..20 { for at in 0..10 { sum += all[row * 10 + at] } }
            sum
        }
    }
}

#[cart]
#[inline(never)]
fn one_row(rows: &[[u8; 64]; 64], turn: usize) -> i32 {
    let mut sum = 0;
    for (y, row) in rows.iter().enumerate() {
        if y == turn {
            for &cell in row {
                sum += cell as i32;
            }
        }
    }
    sum
}

#[cart]
#[inline(never)]
fn corner(rows: &[[u8; 16]; 16], width: u8, height: u8) -> i32 {
    let mut sum = 0;
    for y in 0..height {
        for x in 0..width {
            sum += rows[y as usize][x as usize] as i32;
        }
    }
    sum
}

#[test]
fn a_loop_is_not_charged_on_every_trip_for_what_few_can_do() {
    let games = [
        game!(|case| let rows = [[case.b as u8; 64]; 64]; frame().await; case.result = one_row(&rows, case.a as usize); frame().await;),
        game!(|case| let rows = [[case.b as u8; 16]; 16]; frame().await; case.result = corner(&rows, case.a as u8, case.a as u8); frame().await;),
    ];
    for game in games {
        let mut console = boot(game, &Default::default());
        let root = console.rom().manifest().state.as_ref().unwrap().address;
        console.run_frame(Controls::NONE).unwrap();
        console.poke(root, &[16]).unwrap();
        console.run_frame(Controls::NONE).unwrap();
        let (taken, bound) = (console.totals().peak_cycles, frame_bound(game));
        assert!(
            (taken..=taken * 3 / 2).contains(&bound),
            "{bound} for {taken}"
        );
    }
}

// The optimiser cuts each of these loops in two.
agree! {
    fn a_trip_that_comes_once(a, b) {
        let (rows, mut all) = (core::array::from_fn(|y| [y as u8 ^ b as u8; 64]), 1);
        for at in (-3..9).rev() {
            all ^= at;
            if at != a {
                continue;
            }
            all = mix([all, one_row(&rows, b as u32 as usize)]);
            if all & 3 == 0 {
                break;
            }
        }
        all
    }

    fn a_size_that_may_pass_the_array(a, b) {
        corner(&core::array::from_fn(|y| [y as u8; 16]), a as u8, b as u8)
    }
}

#[test]
fn a_dungeon_is_dug_over_several_frames() {
    #[derive(Data)]
    struct Dungeon {
        sum: i32,
        dice: Rng,
        rock: [[bool; 80]; 50],
    }
    /// Scatters rock, and then twice lets each cell follow its neighbours.
    #[cart]
    async fn dig(dungeon: &mut Dungeon) {
        for round in 0..3 {
            for y in 0..50_usize {
                for x in 0..80_usize {
                    let mut around = 0;
                    for row in y.saturating_sub(1)..(y + 2).min(50) {
                        for column in x.saturating_sub(1)..(x + 2).min(80) {
                            around += dungeon.rock[row][column] as i32;
                        }
                    }
                    let is_rock = if round == 0 {
                        dungeon.dice.range(0..100) < 45
                    } else {
                        around > 4
                    };
                    dungeon.rock[y][x] = is_rock;
                    dungeon.sum = mix([dungeon.sum, is_rock as i32]);
                    pause().await;
                }
            }
        }
    }
    #[cart]
    async fn new_level(case: &mut Case) {
        let (dice, rock) = (Rng::new(case.a as u32), [[false; 80]; 50]);
        let mut dungeon = Dungeon { sum: 0, dice, rock };
        spread(&mut dungeon, 1_000, dig).await;
        case.result = dungeon.sum;
    }
    let (game, mut case) = (game!(|case| new_level(case).await;), Case::default());
    let frames = frames_of(new_level(&mut case));
    assert_eq!(
        run(&boot(game, &Default::default()), 0, 0),
        Ok((case.result, frames))
    );
    assert_eq!(frames, 12);
    assert!(frame_bound(game) < 250_000, "{}", frame_bound(game));
}
