//! Chooses each slot's handler. Any two common operations in a row share one, which halves the
//! indirect jumps. A jump into the middle of a pair is harmless: that slot has a handler of its own.

use super::operations::{
    Alu, AluImm, Branch, Call, CallIndirect, Constant, Forwarded, Jump, JumpIndirect, Load,
    Operation, Store,
};
use super::threaded::{Checkpoint, End, Handler, Sequence, pause};
use std::marker::PhantomData;
use vblank_rom::isa::{AluOp, Condition, LoadWidth, StoreWidth};

/// An [`Operation`], as a value.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Constant,
    Alu(AluOp),
    AluImm(AluOp),
    Load(LoadWidth),
    Store(StoreWidth),
    Branch(Condition),
    Jump,
    Call,
    Return,
    JumpIndirect,
    CallIndirect,
}

/// The handler for the first of these, which run up to a checkpoint. `None` is a job for `step`.
/// `is_chained` says that the second's `rs1` is the first's `rd`.
pub(super) fn handler(kinds: &[Option<Kind>], is_chained: bool) -> Handler {
    let chosen = match *kinds {
        [Some(last)] => choose::<Before<Checkpoint>>(last, ()),
        [Some(first), Some(second), _, ..] => {
            let pair = choose_common::<Pair>(second, (first, is_chained));
            pair.or_else(|| choose::<Before<End>>(first, ()))
        }
        [Some(first), ..] => choose::<Before<End>>(first, ()),
        _ => None,
    };
    chosen.unwrap_or(pause)
}

/// Something to do once a [`Kind`] has been turned into a type.
trait Choice {
    type Context: Copy;

    fn with<Chosen: Operation>(context: Self::Context) -> Option<Handler>;
}

/// Puts the operation before `Rest`.
struct Before<Rest>(PhantomData<Rest>);

impl<Rest: Sequence> Choice for Before<Rest> {
    type Context = ();

    fn with<Chosen: Operation>((): ()) -> Option<Handler> {
        Some(<(Chosen, Rest)>::handle)
    }
}

/// Puts the operation after the one in its context.
struct Pair;

impl Choice for Pair {
    type Context = (Kind, bool);

    fn with<Second: Operation>((first, is_chained): (Kind, bool)) -> Option<Handler> {
        let chained = choose_producer::<Before<(Forwarded<Second>, End)>>(first, ());
        let chained = chained.filter(|_| is_chained);
        chained.or_else(|| choose_common::<Before<(Second, End)>>(first, ()))
    }
}

/// Matches a kind against families, such as `Alu(AluOp: Add Sub)`, and single operations.
macro_rules! choose {
    ($kind:ident, $choice:ident, $context:ident;
     $($family:ident($set:ident: $($member:ident)*))*; $($single:ident => $operation:ty),*) => {
        match $kind {
            $($(Kind::$family($set::$member) => {
                const { assert!(matches!($set::ALL[$set::$member as usize], $set::$member)) };
                $choice::with::<$family<{ $set::$member as usize }>>($context)
            })*)*
            $(Kind::$single => $choice::with::<$operation>($context),)*
            _ => None,
        }
    };
}

/// The common operations that write a register.
fn choose_producer<C: Choice>(kind: Kind, context: C::Context) -> Option<Handler> {
    choose!(kind, C, context;
        Alu(AluOp: Add Sub Xor Or And Mul Slt Sltu)
        AluImm(AluOp: Add And Xor Sll Srl Sra)
        Load(LoadWidth: Word U8);
        Constant => Constant
    )
}

/// The operations that are worth pairing. The handlers number more than the square of these.
fn choose_common<C: Choice>(kind: Kind, context: C::Context) -> Option<Handler> {
    choose_producer::<C>(kind, context).or_else(|| {
        choose!(kind, C, context;
            Store(StoreWidth: Byte Half Word)
            Branch(Condition: Eq Ne Lt Ge Ltu Geu);
            Jump => Jump
        )
    })
}

impl Kind {
    /// Whether its two registers can change places.
    pub fn commutes(self) -> bool {
        use AluOp::{Add, And, Mul, Or, Xor};
        matches!(
            self,
            Self::Alu(Add | And | Mul | Or | Xor) | Self::Branch(Condition::Eq | Condition::Ne)
        )
    }
}

fn choose<C: Choice>(kind: Kind, context: C::Context) -> Option<Handler> {
    choose_common::<C>(kind, context).or_else(|| {
        choose!(kind, C, context;
            Alu(AluOp: Sll Srl Sra Mulh Mulhsu Mulhu Div Divu Rem Remu)
            AluImm(AluOp: Slt Sltu Or)
            Load(LoadWidth: I8 I16 U16);
            Call => Call, CallIndirect => CallIndirect,
            Return => JumpIndirect<true>, JumpIndirect => JumpIndirect<false>
        )
    })
}
