//! Function pointers. On the console, one is the number of a function among those that the game
//! points to.
//!
//! An address does not say which function it is, so the host asks: it calls the pointer with blank
//! arguments, and a cart function's first statement unwinds with the answer.

use crate::twin::{Callee, Twin, TwinFn, slot};
use crate::{Constant, Data, Encoder, Form, Type};
use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{RwLock, mpsc};
use std::thread;
use std::time::Duration;

/// A cart function answers at once. Any other really runs, and may never end.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// Room for a blank of a game's whole state.
const STACK_BYTES: usize = 64 << 20;

thread_local! {
    static IS_ASKED: Cell<bool> = const { Cell::new(false) };
}

/// The addresses that [`Data::__blank`] has given. Nothing calls them.
static BLANKS: RwLock<BTreeSet<usize>> = RwLock::new(BTreeSet::new());

/// A cart function was reached, which has this address.
struct Answer(usize, Callee);

/// The pointers that have been asked, by address.
#[derive(Default)]
struct Answered(HashMap<usize, Constant>);

/// What a cart function does first natively, if it can be pointed to.
#[inline(always)]
pub fn answer_if_asked<Arguments, F: Twin>(address: *const (), _: impl TwinFn<Arguments, F>) {
    if IS_ASKED.get() {
        answer(Answer(address.addr(), Callee::of(slot::<F>())))
    }
}

#[cold]
fn answer(answer: Answer) -> ! {
    resume_unwind(Box::new(answer))
}

fn ask(call: impl FnOnce() + Send + 'static) -> Option<Answer> {
    let (sender, receiver) = mpsc::channel();
    let asking = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || {
            IS_ASKED.set(true);
            sender.send(catch_unwind(AssertUnwindSafe(call)).err()).ok()
        });
    asking.ok()?;
    Some(*receiver.recv_timeout(LONGEST_WAIT).ok()??.downcast().ok()?)
}

fn encode(address: usize, call: impl FnOnce() + Send + 'static, encoder: &mut Encoder) -> Constant {
    if let Some(number) = encoder.shared::<Answered>().0.get(&address) {
        return number.clone();
    }
    if BLANKS.read().is_ok_and(|all| all.contains(&address)) {
        return Constant::Word(0);
    }
    if cfg!(not(panic = "unwind")) {
        return encoder.error("a function pointer in a constant needs `panic = \"unwind\"`");
    }
    let number = match ask(call) {
        // If not, some other function only led to that one.
        Some(Answer(own, callee)) if own == address => encoder.pointer(callee),
        _ => {
            return encoder.error(
                "this has a pointer to a closure, or to a function that the ROM cannot have one \
                 to: point to a `#[cart]` function of your own that is not `const`, generic, \
                 `#[track_caller]` or a trait's, and has no `use module::*` inside it",
            );
        }
    };
    (encoder.shared::<Answered>().0).insert(address, number.clone());
    number
}

/// Writes an impl for each way to pass these parameters: by value, by `&` and by `&mut`.
macro_rules! pointers {
    ([$($name:ident: $passed:ty, $kept:ty, [$($bound:tt)*];)*]) => {
        impl<R: Data + 'static, $($name: $($bound)*),*> Data for fn($($passed),*) -> R
        where
            $($kept: Data,)*
        {
            fn __form() -> Form {
                Form::Pointer(vec![$(Type::of::<$kept>()),*], Type::of::<R>())
            }

            fn __encode(&self, encoder: &mut Encoder) -> Constant {
                let pointer = *self;
                let call = move || drop(pointer($(<$kept>::__blank()),*));
                encode(pointer as usize, call, encoder)
            }

            fn __blank() -> Self {
                let blank: Self = |$(_: $passed),*| resume_unwind(Box::new("a blank was called"));
                BLANKS.write().iter_mut().for_each(|all| _ = all.insert(blank as usize));
                blank
            }
        }
    };
    ([$($done:tt)*] $next:ident $($rest:ident)*) => {
        pointers!([$($done)* $next: $next, $next, ['static];] $($rest)*);
        pointers!([$($done)* $next: &$next, &'static $next, [?Sized + 'static];] $($rest)*);
        pointers!([$($done)* $next: &mut $next, &'static mut $next, [?Sized + 'static];] $($rest)*);
    };
}

pointers!([]);
pointers!([] A);
pointers!([] A B);
pointers!([] A B C);
pointers!([] A B C D);
