//! Makes a failing input short and plain, by trying simpler ones and keeping those that still fail.

use vblank_rom::{Button, Pad, Pointer, PointerButton, memory::PAD_COUNT};
use vblank_vm::Controls;

use super::{Case, Hold, length, play};
use crate::referee::Referee;

/// The frames that shrinking may spend. It is not a time, so that the result is repeatable.
const EFFORT: u64 = 500_000;
/// What copying the console for an attempt costs, in frames.
const ATTEMPT_COST: u64 = 20;

const PLAINER_POINTERS: [fn(Pointer) -> Pointer; 5] = [
    |_| Pointer::AWAY,
    |pointer| pointer.turning(0),
    |pointer| pointer.with(PointerButton::Middle, false),
    |pointer| pointer.with(PointerButton::Right, false),
    |pointer| pointer.with(PointerButton::Left, false),
];

struct Shrinker<'a> {
    case: &'a mut Case,
    referee: &'a Referee,
    effort: u64,
}

pub(super) fn shrink(case: &mut Case, referee: &Referee) {
    let mut shrinker = Shrinker {
        case,
        referee,
        effort: EFFORT,
    };
    loop {
        let before = shrinker.case.holds.clone();
        shrinker.drop_buttons_throughout();
        shrinker.over_spans(|holds, span| drop(holds.drain(span)));
        shrinker.over_spans(|holds, span| {
            holds[span]
                .iter_mut()
                .for_each(|hold| hold.1 = Controls::NONE)
        });
        shrinker.simplify_each_hold();
        if shrinker.case.holds == before {
            return;
        }
    }
}

impl Shrinker<'_> {
    /// Keeps the edit if the game still goes wrong in the same way.
    fn attempt(&mut self, edit: impl FnOnce(&mut Vec<Hold>)) -> bool {
        if self.effort == 0 {
            return false;
        }
        let mut holds = self.case.holds.clone();
        edit(&mut holds);
        holds.dedup_by(|later, earlier| {
            let same = later.1 == earlier.1;
            earlier.0 += if same { later.0 } else { 0 };
            same
        });
        if holds == self.case.holds {
            return false;
        }
        let symptom = play(self.referee, &mut self.case.start.clone(), &mut holds);
        self.effort = self.effort.saturating_sub(length(&holds) + ATTEMPT_COST);
        let Some(symptom) = symptom.filter(|symptom| symptom.is_like(&self.case.symptom)) else {
            return false;
        };
        (self.case.holds, self.case.symptom) = (holds, symptom);
        true
    }

    fn drop_buttons_throughout(&mut self) {
        for plainer in PLAINER_POINTERS {
            self.attempt(|holds| {
                (holds.iter_mut()).for_each(|hold| hold.1.pointer = plainer(hold.1.pointer))
            });
        }
        for pad in 0..PAD_COUNT {
            self.attempt(|holds| {
                holds
                    .iter_mut()
                    .for_each(|hold| hold.1.pads[pad] = Pad::NONE)
            });
            for button in Button::ALL {
                self.attempt(|holds| {
                    holds
                        .iter_mut()
                        .for_each(|hold| hold.1.pads[pad] = hold.1.pads[pad].without(button))
                });
            }
        }
    }

    /// Tries an edit on each half of the input, then on each quarter, and so on.
    fn over_spans(&mut self, edit: impl Fn(&mut Vec<Hold>, std::ops::Range<usize>)) {
        let mut size = self.case.holds.len().div_ceil(2);
        while size > 0 {
            let mut start = 0;
            while start < self.case.holds.len() {
                if !self.attempt(|holds| edit(holds, start..holds.len().min(start + size))) {
                    start += size;
                }
            }
            size /= 2;
        }
    }

    fn simplify_each_hold(&mut self) {
        for index in (0..self.case.holds.len()).rev() {
            let mut edit = |change: &dyn Fn(&mut Hold)| {
                self.attempt(|holds| holds.get_mut(index).into_iter().for_each(change))
            };
            for pad in 0..PAD_COUNT {
                for button in Button::ALL {
                    edit(&|hold| hold.1.pads[pad] = hold.1.pads[pad].without(button));
                }
            }
            for plainer in PLAINER_POINTERS {
                edit(&|hold| hold.1.pointer = plainer(hold.1.pointer));
            }
            while edit(&|hold| hold.0 = hold.0.div_ceil(2)) {}
            edit(&|hold| hold.0 = (hold.0 - 1).max(1));
        }
    }
}
