//! Keeps the time that rustc takes over a long probe in step with its length.
//!
//! At every expression, rustc looks over each type that it has yet to infer, and a slot that is
//! declared before the probe is one until its use. So in a long run of statements or arms, each
//! declares its own slots, and ties them to a part of one slot that its batch shares. After the
//! probe, the slots are declared again and take their types from that.

use super::translator::Translator;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use std::ops::Range;

/// A run with fewer slots leaves them to the run round it.
const FEWEST_SLOTS: usize = 200;
const BATCH: usize = 16;

impl Translator {
    /// Given the part of `unplaced` that each of a run's members made, gives what must come before each.
    pub fn batch(&mut self, members: &[Range<usize>]) -> Vec<TokenStream> {
        let mut openings = vec![TokenStream::new(); members.len()];
        if members.iter().map(Range::len).sum::<usize>() < FEWEST_SLOTS {
            return openings;
        }
        // From the end, so that the earlier ranges hold.
        let taken = members
            .iter()
            .rev()
            .map(|own| Vec::from_iter(self.unplaced.drain(own.clone())));
        let taken: Vec<_> = taken.collect();
        let members = openings.iter_mut().zip(taken.into_iter().rev());
        let mut members: Vec<_> = members.filter(|(_, slots)| !slots.is_empty()).collect();
        for batch in members.chunks_mut(BATCH) {
            let shared = format_ident!("__batch{}", self.declarations.len());
            let parts = batch.iter().map(|_| quote!(__k::slot()));
            let all = quote!(__k::see(#shared, (#(#parts,)*)));
            self.declarations.push(quote!(let #shared = __k::slot();));
            self.after_probe.push(quote!(let __parts = #all;));
            batch[0].0.extend(quote!(#all;));
            for (index, (opening, slots)) in batch.iter_mut().enumerate() {
                let (names, values): (Vec<_>, Vec<_>) = slots.drain(..).unzip();
                let index = Literal::usize_unsuffixed(index);
                let declare =
                    |part| quote!(let (#(#names,)*) = __k::see(#part.#index, (#(#values,)*)););
                opening.extend(declare(quote!(__k::any_of(#shared))));
                self.after_probe.push(declare(quote!(__parts)));
            }
        }
        openings
    }
}
