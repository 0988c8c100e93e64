//! The first rule: at each call that the author wrote, rustc's callee is the ROM's.

use super::messages::{RENAME, mismatch};
use super::{Checked, Function, Walk};
use crate::listing::POINTER;
use crate::refusal::{Place, Refusal};
use crate::symbol::Symbol;
use crate::twins::{Cart, Target};
use rustc_hash::FxHashSet;
use std::rc::Rc;
use vblank_tree::origin::Kind;

impl Walk<'_> {
    /// Where a macro repeats a call at one place, and the ROM's differ, one may not vouch for
    /// another: Rust must call no function there more times than the ROM does.
    pub(super) fn check_repeats(
        &self,
        place: Option<&Place>,
        caller: &Symbol,
        callees: &[Rc<Function>],
    ) -> Checked {
        let calls = self.twins.calls_at(place, caller);
        let sites = |test: &dyn Fn(&Cart) -> bool| {
            let chosen = calls.iter().filter(|it| self.cart(it).is_some_and(test));
            FxHashSet::from_iter(chosen.map(|it| it.site)).len()
        };
        let all = sites(&|_| true);
        for callee in callees.iter().filter(|_| all > 1) {
            let own = sites(&|cart| self.is_twin(cart, callee));
            let is_alike = |it: &&Rc<Function>| it.symbol.path == callee.symbol.path;
            if (1..all).contains(&own) && callees.iter().filter(is_alike).count() > own {
                let path = &callee.symbol.path;
                let message =
                    format!("in this macro, Rust calls `{path}` more often than the ROM would");
                return Err(Refusal::new(message, place, RENAME));
            }
        }
        Ok(())
    }

    /// A macro can put several calls at one place, and an operator's call can share
    /// a place with the call that starts its operand.
    pub(super) fn check_site(
        &self,
        place: Option<&Place>,
        caller: &Symbol,
        callees: &[Rc<Function>],
    ) -> Checked {
        let carts = self.carts_at(place, caller);
        let is_compiled = |it: &&Rc<Function>| carts.iter().any(|cart| self.is_twin(cart, it));
        let (compiled, others): (Vec<_>, Vec<_>) = callees.iter().partition(is_compiled);
        let is_exact = place.is_some_and(|place| place.column != 0);
        for Function { symbol, .. } in others.into_iter().map(Rc::as_ref) {
            let is_rusts = symbol
                .trait_path()
                .is_some_and(|it| it.starts_with("core::"));
            let takes_result = is_rusts || symbol.is_closure() || symbol.path == POINTER;
            let may_be_operator = !compiled.is_empty() && takes_result;
            let is_namesake = |cart: &&&Cart| {
                cart.origin.name == symbol.name()
                    && !(may_be_operator && matches!(cart.origin.kind, Kind::Free))
            };
            let only = carts
                .first()
                .filter(|_| is_exact && !may_be_operator && !symbol.is_glue());
            if let Some(cart) = carts.iter().find(is_namesake).or(only) {
                return Err(mismatch(&symbol.path, cart, place, RENAME));
            }
        }
        Ok(())
    }

    /// A conversion is known by its name alone, which something else may have.
    pub(super) fn check_conversion(
        &self,
        place: Option<&Place>,
        caller: &Symbol,
        callees: &[Rc<Function>],
    ) -> Checked {
        let calls = self
            .twins
            .calls_at(place.filter(|it| it.column != 0), caller);
        let is_conversion = calls.iter().any(|it| it.target == Target::Conversion);
        let is_other = |it: &&Symbol| {
            !it.is_glue()
                && !it
                    .trait_path()
                    .is_some_and(|it| it.starts_with("core::convert::"))
        };
        let other = callees.iter().map(|it| &it.symbol).find(is_other);
        other.filter(|_| is_conversion).map_or(Ok(()), |symbol| {
            let message = format!(
                "Rust calls `{}` here, but the ROM would convert by `From`",
                symbol.path
            );
            Err(Refusal::new(message, place, "give it another name"))
        })
    }
}
