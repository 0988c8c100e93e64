//! Lets `vblank profile` count pushes. Only a build made for that has any of this code.

use vblank_data::{Constant, Encoder, Form};
use vblank_rom::PUSH_MARK;

use crate::hardware::{log_byte, transmute};
use crate::{Data, cart};

/// A `bool` that the build chooses.
#[derive(Clone, Copy)]
pub(super) struct IsCounting(pub bool);

/// Whether pushes are to be reported. Natively they never are.
pub(super) const IS_COUNTING: IsCounting = IsCounting(false);

impl Data for IsCounting {
    fn __form() -> Form {
        <(bool,)>::__form()
    }

    fn __encode(&self, encoder: &mut Encoder) -> Constant {
        (encoder.counts_pushes,).__encode(encoder)
    }

    fn __blank() -> Self {
        IS_COUNTING
    }
}

/// Logs a push that is about to be tried, as [`PUSH_MARK`] describes.
#[cart]
#[inline(never)]
pub(super) fn report_push(len: &usize, capacity: usize) {
    log_byte(PUSH_MARK);
    for word in [transmute::<&usize, u32>(len), *len as u32, capacity as u32] {
        log_byte(word as u8);
        log_byte((word >> 8) as u8);
        log_byte((word >> 16) as u8);
        log_byte((word >> 24) as u8);
    }
}
