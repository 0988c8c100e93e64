//! Says how Rust and the ROM differ, and what to do.

use super::Function;
use crate::refusal::{Place, Refusal};
use crate::twins::Cart;

/// What to do about a plain impl of each trait that `#[cart]` alone does not mend.
const REMEDIES: [(&str, &str); 6] = [
    ("Clone", "derive `Clone`, or use a method of your own"),
    (
        "Ord",
        "derive `Ord`, or compare a field or a tuple of fields",
    ),
    ("Sum", "use `fold`"),
    (
        "Drop",
        "cart code runs no destructors: call a method of your own",
    ),
    (
        "Deref",
        "cart code has no `Deref`: name the field, or add a method",
    ),
    (
        "DerefMut",
        "cart code has no `DerefMut`: name the field, or add a method",
    ),
];

pub(super) const RENAME: &str = "rename one of the two, or the module that leads to it";

pub(super) fn mismatch(
    chosen: &str,
    cart: &Cart,
    place: Option<&Place>,
    help: &str,
) -> Box<Refusal> {
    let cart = cart.describe();
    let message = format!("Rust calls `{chosen}` here, but the ROM would call {cart}");
    Refusal::new(message, place, help)
}

/// Explains a call of the author's function that the ROM would not make.
pub(super) fn uncompiled(
    function: &Function,
    rival: Option<&Cart>,
    place: Option<&Place>,
) -> Box<Refusal> {
    let (symbol, is_cart) = (&function.symbol, !function.marks.is_empty());
    let of_trait = symbol.trait_path().and_then(|it| it.strip_prefix("core::"));
    let of_trait = of_trait.and_then(|path| path.rsplit("::").next());
    let special = REMEDIES.iter().find(|(name, _)| Some(*name) == of_trait);
    let help = match (special, of_trait, is_cart) {
        (Some((_, remedy)), ..) => remedy,
        (_, Some("PartialEq" | "PartialOrd"), true) => {
            "compare the values of that type themselves, \
             with an operator, and not something that holds them"
        }
        (_, Some("PartialEq" | "PartialOrd"), _) => {
            "put `#[cart]` on the impl, or derive the trait"
        }
        (_, Some(_), false) => "put `#[cart]` on the impl",
        (.., false) => "put `#[cart]` on it, or have the host work the call out in `const { }`",
        (_, _, true) if rival.is_some() => RENAME,
        _ if symbol.name().starts_with(char::is_uppercase) => "give it a name in lower case",
        _ => "give it a name that nothing else has here, and call it by that",
    };
    match rival {
        Some(cart) => mismatch(&symbol.path, cart, place, help),
        None => {
            let fault = match is_cart {
                true => "the ROM would not",
                false => "it is not cart code",
            };
            let message = format!("Rust calls `{}` here, but {fault}", symbol.path);
            Refusal::new(message, place, help)
        }
    }
}
