//! Changes one note or one instruction of a compiled ROM. The checker must refuse the mutant, or give
//! it bounds that a run keeps to.

use vblank_harness::{Harness, Rom};
use vblank_rom::isa::{AluOp, Condition, Instruction, Reg};
use vblank_rom::{Pad, RomImage, SpriteBound, prove};
use vblank_vm::{Cause, Console, Outcome, PowerOn};

use crate::support::{Scratch, volley::built};

/// Each kind of loop that the compiler must make verifiable, all running as long as they can.
mod game {
    use vblank_kit::prelude::*;

    #[derive(Data, Default)]
    pub struct Game {
        sparks: Pool<Vec2, 12>,
        #[watch]
        total: u32,
        size: u32,
        words: [u32; 30],
        from: [u8; 20],
        to: [u8; 20],
    }

    #[cart]
    #[inline(never)]
    fn drift(sparks: &mut Pool<Vec2, 12>) {
        for spark in sparks {
            *spark += xy(1, 2);
            draw_rect(Rect::new(0, 0, 2, 2).moved(*spark), rgb(0xffffff));
        }
    }

    #[cart]
    #[inline(never)]
    fn triangle(rows: u32) -> u32 {
        let mut sum = 0;
        for row in 0..rows {
            for column in 0..row {
                sum = sum * 3 + column;
            }
        }
        let mut rest = sum | 1 << 31;
        #[bound(11)]
        while rest != 0 {
            (sum, rest) = (sum + rest, rest / 8);
        }
        sum
    }

    /// Keeps more words at hand than there are registers.
    macro_rules! stir {
        ($($word:ident)*) => {
            #[cart]
            #[inline(never)]
            fn stir(words: &mut [u32; 30], turns: u32) {
                let [$(mut $word),*] = *words;
                for _ in 0..turns {
                    let mut carried = 1;
                    $($word ^= carried; carried += $word;)*
                    words[0] = carried;
                }
                *words = [$($word),*];
            }
        };
    }
    stir!(a b c d e f g h i j k l m n o p q r s t u v w x y z aa bb cc dd);

    #[cart(main, id = "loops", screen = "128x128")]
    async fn run(game: &mut Game) {
        game.size = 99;
        while game.sparks.push(Vec2::ZERO) {
            frame().await;
        }
        loop {
            for turn in 0..game.size.min(9) {
                game.total += turn;
                if game.total & 4 != 0 {
                    continue;
                }
                drift(&mut game.sparks);
                game.total += triangle(game.size.min(6));
                stir(&mut game.words, game.size.min(5));
                let size = game.size.min(20) as usize;
                game.to[..size].copy_from_slice(&game.from[..size]);
                frame().await;
            }
            frame().await;
        }
    }
}

const FRAMES: usize = 30;

fn rom() -> Rom {
    Rom::parse(built(game::cartridge(), Default::default())).unwrap()
}

fn image_of(rom: &Rom) -> RomImage {
    RomImage {
        entry: rom.entry(),
        segments: rom.segments().to_vec(),
        manifest: rom.manifest().clone(),
        ..RomImage::from_code("mutant", [])
    }
}

/// Whether the checker refuses a ROM. If it does not, the ROM is run and held to the proof.
fn is_refused(image: &RomImage, change: &str) -> bool {
    let rom = Rom::from_image(image).unwrap();
    let proof = prove(&rom);
    if !proof.is_proven() {
        return true;
    }
    let mut console = Console::new(&rom, PowerOn::default());
    console.hold_to(&proof);
    for frame in 0..FRAMES {
        let outcome = console.run_frame([Pad::NONE; 4]);
        let is_endless =
            matches!(&outcome, Err(fault) if matches!(fault.cause, Cause::Watchdog { .. }));
        assert!(!is_endless, "{change}: it never ends");
        assert_eq!(console.take_breach(), None, "{change}");
        if outcome != Ok(Outcome::Frame) {
            break;
        }
        // Start-up has no budget, so a proven ROM need not have a bound for it.
        let bound = match frame {
            0 => proof.startup.proven().unwrap_or(u64::MAX),
            _ => proof.frame.proven().unwrap(),
        };
        assert!(console.frame_stats().cycles <= bound, "{change}");
    }
    false
}

/// What a step, a limit or a guard could be instead.
fn variations(instruction: Instruction) -> Vec<Instruction> {
    let mut all = match instruction {
        Instruction::OpImm {
            op: op @ (AluOp::Add | AluOp::Sll | AluOp::And),
            rd,
            rs1,
            imm,
        } if rd != Reg::SP => {
            let numbers = [imm + 1, imm - 1, imm * 2, -imm].into_iter();
            let fitting = numbers.filter(|&imm| op.takes_immediate(imm));
            fitting
                .map(|imm| Instruction::OpImm { op, rd, rs1, imm })
                .collect()
        }
        Instruction::Branch {
            condition,
            rs1,
            rs2,
            offset,
        } => {
            let branch = |condition, rs1, rs2| Instruction::Branch {
                condition,
                rs1,
                rs2,
                offset,
            };
            let others = Condition::ALL.map(|other| branch(other, rs1, rs2));
            [&others[..], &[branch(condition, rs2, rs1)]].concat()
        }
        _ => return Vec::new(),
    };
    all.push(Instruction::Fence);
    all.retain(|&other| other != instruction);
    all
}

/// Tries every mutant, and gives how many of those with changed code were refused, and how many ran.
fn try_mutants(rom: &Rom, is_chosen: impl Fn(u32) -> bool) -> (usize, usize) {
    let (original, proof) = (image_of(rom), prove(rom));
    assert!(!is_refused(&original, "nothing"));
    for (index, bound) in original.manifest.loop_bounds.iter().enumerate() {
        for trips in [bound.trips - 1, 1] {
            let mut mutant = original.clone();
            mutant.manifest.loop_bounds[index].trips = trips;
            is_refused(&mutant, &format!("{trips} for {bound:?}"));
        }
    }
    for (index, block) in original.manifest.block_sizes.iter().enumerate() {
        let mut mutant = original.clone();
        mutant.manifest.block_sizes[index].most_bytes = block.most_bytes.saturating_sub(1);
        is_refused(&mutant, &format!("less than {block:?}"));
    }
    let mut all_ones = original.clone();
    (all_ones.manifest.loop_bounds.iter_mut()).for_each(|bound| bound.trips = 1);
    let lied_to = prove(&Rom::from_image(&all_ones).unwrap());
    assert!(!lied_to.is_proven() && lied_to.frame == proof.frame);

    let (code, mut counts) = (rom.code(), [0, 0]);
    for address in (code.start..code.end())
        .step_by(4)
        .filter(|&it| is_chosen(it))
    {
        for other in variations(rom.instruction_at(address).unwrap()) {
            let mut mutant = original.clone();
            let segment = mutant.segments.iter_mut().find(|it| it.executable).unwrap();
            segment.bytes[(address - code.start) as usize..][..4]
                .copy_from_slice(&other.encode().to_le_bytes());
            counts[usize::from(!is_refused(&mutant, &format!("`{other}` at {address:#x}")))] += 1;
        }
    }
    println!("{} refused, {} run", counts[0], counts[1]);
    counts.into()
}

#[test]
fn each_mutant_of_a_game_of_loops_is_refused_or_keeps_its_bounds() {
    let (refused, run) = try_mutants(&rom(), |_| true);
    assert!(refused > 100 && run > 100, "{refused} refused, {run} run");
}

#[test]
#[ignore = "tries thousands of mutants, which takes minutes"]
fn each_mutant_near_a_loop_of_a_bundled_game_is_refused_or_keeps_its_bounds() {
    let rom = Rom::parse(built(maze::cartridge(), Default::default())).unwrap();
    let is_near_a_header = |address: u32| {
        let mut bounds = rom.manifest().loop_bounds.iter();
        bounds.any(|bound| bound.header.abs_diff(address) <= 32)
    };
    assert!(try_mutants(&rom, is_near_a_header).0 > 100);
}

#[test]
fn a_pool_that_is_longer_than_its_capacity_faults_where_its_loop_starts() {
    let rom = rom();
    let mut console = Console::new(&rom, PowerOn::default());
    (0..15).for_each(|_| _ = console.run_frame([Pad::NONE; 4]).unwrap());
    let length = rom.manifest().state.as_ref().unwrap().address;
    assert_eq!(console.peek(length, 4), Some(&[12, 0, 0, 0][..]));
    console.poke(length, &[13]).unwrap();
    let fault = (0..FRAMES).find_map(|_| console.run_frame([Pad::NONE; 4]).err());
    assert!(
        fault
            .unwrap()
            .cause
            .to_string()
            .contains("longer than its proof allows")
    );
}

#[test]
fn the_sprite_bound_is_exact_and_runs_are_held_to_it() {
    let rom = rom();
    let mut game = Harness::new(&rom, PowerOn::default());
    assert_eq!(game.run(FRAMES as u32).console().totals().peak_sprites, 12);
    let bound = rom.manifest().sprite_bound.clone().unwrap();
    assert_eq!(bound.most, 12);
    assert!(bound.path.iter().any(|step| step.routine == "drift"));

    let fewer = SpriteBound {
        most: 11,
        ..bound.clone()
    };
    let smaller = SpriteBound {
        fill: 5,
        of_unknown_size: 0,
        ..bound
    };
    for (bound, complaint) in [
        (fewer, "has 12 sprites, over its bound of 11"),
        (smaller, ", over its bound of 5"),
    ] {
        let mut image = image_of(&rom);
        image.manifest.sprite_bound = Some(bound);
        let scratch = Scratch::new();
        scratch.write("loops.rom", vblank_rom::write(&image).unwrap());
        scratch.write("a.replay", "vblank-replay 1\ngame loops.rom\n30\n");
        (scratch.vblank("test --bless").exits(1)).says(complaint);
    }
}
