//! Follows the calls that rustc resolved, from a main script on, and holds the twins to them.
//!
//! 1. For each call that the author wrote, rustc's callee is the one that the twin stands for.
//! 2. Any function of the author's that is reached, even through Rust's or the kit's, is cart code
//!    that the ROM has, or is derived, or gave its result when the ROM was built.

mod messages;
mod sites;

use crate::listing::{Call, Listing};
use crate::refusal::{Place, Refusal};
use crate::symbol::{ITERATOR, Symbol};
use crate::twins::{Cart, Target, Twins, Written};
use messages::{RENAME, mismatch, uncompiled};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;
use vblank_data::operator::Presumed;
use vblank_tree::origin::ROOT_PREFIX;

type Checked = Result<(), Box<Refusal>>;

/// The traits whose derived impls the compiler follows, field by field.
const DERIVABLE: [&str; 4] = [
    "core::clone::Clone",
    "core::cmp::Ord",
    "core::cmp::PartialEq",
    "core::cmp::PartialOrd",
];

/// The traits whose methods run on the host, wherever cart code needs them.
const OF_THE_HOST: [&str; 2] = ["core::default::Default", "vblank_data::Data"];

/// A function in the listing.
struct Function {
    symbol: Symbol,
    /// Where its name is, if it is cart code of the crate that is listed.
    marks: Vec<Place>,
}

/// A function whose calls have yet to be checked.
struct Visit<'a> {
    symbol: &'a str,
    /// Whether the author wrote it, so that twins have its calls.
    is_authors: bool,
    /// The last of the author's calls on the way to it.
    reached_at: Option<Place>,
}

pub(crate) struct Walk<'a> {
    twins: &'a Twins,
    listing: &'a Listing,
    functions: FxHashMap<&'a str, Rc<Function>>,
    seen: FxHashSet<&'a str>,
    pending: Vec<Visit<'a>>,
    pub refusals: Vec<Refusal>,
}

impl<'a> Walk<'a> {
    pub fn new(twins: &'a Twins, listing: &'a Listing) -> Self {
        Self {
            twins,
            listing,
            functions: FxHashMap::default(),
            seen: FxHashSet::default(),
            pending: Vec::new(),
            refusals: Vec::new(),
        }
    }

    /// Checks what the crate's main script of this number reaches.
    pub fn start_at_main(&mut self, number: u32) -> Checked {
        let (root, listing) = (format!("{ROOT_PREFIX}{number}"), self.listing);
        if let Some(root) = listing.symbols().find(|symbol| *symbol == root) {
            self.follow(root, false, None);
        }
        self.finish();
        // Were the listing misread, the walk would meet nothing, and so find nothing wrong.
        let main = &self.twins.carts[0];
        if !self.functions.values().any(|it| self.is_twin(main, it)) {
            let cause = "its list lacks the main script, or has a form that is new to Vblank";
            return Err(Refusal::unchecked(cause));
        }
        // The second rule has a better place for most of what this finds.
        if self.refusals.is_empty() {
            self.note(self.check_values());
        }
        Ok(())
    }

    /// Checks the functions of this crate that there are pointers to, and says whether the listing
    /// has them all.
    pub fn start_at_pointed_to(&mut self, compilation: &str) -> bool {
        let carts = self
            .twins
            .pointed_to
            .iter()
            .map(|&it| &self.twins.carts[it]);
        let mut carts = carts.filter(|it| it.compilation == compilation).peekable();
        let symbols = (carts.peek().into_iter()).flat_map(|_| self.listing.symbols());
        let all = Vec::from_iter(symbols.map(|symbol| (symbol, self.read(symbol))));
        let has_all = carts.all(|cart| {
            let own = Vec::from_iter(all.iter().filter(|it| self.is_twin(cart, &it.1)));
            for (symbol, function) in &own {
                self.follow(symbol, true, function.marks.first());
                // It was known by its path, which two functions in different blocks can share.
                let mut plain = all.iter().map(|it| &it.1).filter(|it| it.marks.is_empty());
                if let Some(rival) = plain.find(|it| it.symbol.path == function.symbol.path) {
                    self.note(Err(uncompiled(rival, Some(cart), function.marks.first())));
                }
            }
            !own.is_empty()
        });
        self.finish();
        has_all
    }

    /// Checks what the game uses of another crate's cart code.
    pub fn start_everywhere(&mut self) {
        for symbol in self.listing.symbols() {
            let function = self.function(symbol);
            let mut carts = self.twins.carts.iter();
            if !function.marks.is_empty() && carts.any(|cart| self.is_twin(cart, &function)) {
                self.follow(symbol, true, function.marks.first());
            }
        }
        self.finish();
    }

    fn note(&mut self, checked: Checked) {
        // Each form of a generic function has the same refusal, and both rules may have one.
        let is_known = |new: &Refusal| {
            let mut all = self.refusals.iter();
            all.any(|it| it == new || it.place.is_some() && it.place == new.place)
        };
        let new = checked.err().filter(|it| !is_known(it));
        self.refusals.extend(new.map(|it| *it));
    }

    /// The paths of the functions that the walk has met.
    pub fn paths(&self) -> Vec<&str> {
        (self.functions.values().map(|it| it.symbol.path.as_str())).collect()
    }

    fn read(&self, mangled: &str) -> Function {
        let symbol = Symbol::new(mangled);
        let marks = match symbol.is_library() {
            true => Vec::new(),
            false => self.listing.marks(mangled, &symbol.full),
        };
        Function { symbol, marks }
    }

    fn function(&mut self, mangled: &'a str) -> Rc<Function> {
        if !self.functions.contains_key(mangled) {
            self.functions.insert(mangled, Rc::new(self.read(mangled)));
        }
        self.functions[mangled].clone()
    }

    fn follow(&mut self, symbol: &'a str, is_authors: bool, reached_at: Option<&Place>) {
        if self.seen.insert(symbol) {
            self.pending.push(Visit {
                symbol,
                is_authors,
                reached_at: reached_at.cloned(),
            });
        }
    }

    fn finish(&mut self) {
        while let Some(visit) = self.pending.pop() {
            let calls: Vec<_> = self.listing.calls(visit.symbol).collect();
            let caller = self.function(visit.symbol);
            let caller = &caller.symbol;
            let mut by_place = FxHashMap::<_, Vec<_>>::default();
            for call in &calls {
                let checked = self.check_callee(call, &visit, caller);
                self.note(checked);
                let function = self.function(call.symbol);
                let callees = by_place.entry(&call.place).or_default();
                // A mirror does what a derived method does, and the mirror of `next` calls the
                // author's. The second rule goes into both.
                let of_trait = function.symbol.trait_path().unwrap_or_default();
                let is_mirror =
                    |it: &&Cart| it.is_mirror() && it.origin.name == function.symbol.name();
                let is_mirrored = self
                    .carts_at(call.place.as_ref(), caller)
                    .iter()
                    .all(is_mirror)
                    && (self.is_derived(call.symbol, of_trait)
                        || (of_trait, function.symbol.name()) == (ITERATOR, "next"));
                if !is_mirrored {
                    callees.push(function);
                }
            }
            let mut checked = FxHashSet::default();
            for call in (calls.iter()).filter(|it| visit.is_authors && checked.insert(&it.place)) {
                let (place, callees) = (call.place.as_ref(), &by_place[&call.place]);
                self.note(self.check_site(place, caller, callees));
                self.note(self.check_repeats(place, caller, callees));
                self.note(self.check_conversion(place, caller, callees));
            }
        }
    }

    fn is_twin(&self, cart: &Cart, function: &Function) -> bool {
        let Function { symbol, marks } = function;
        if marks.is_empty() {
            return !symbol.is_from(&self.listing.crate_name) && cart.stands_for(symbol);
        }
        cart.may_be_named(symbol)
            && marks.iter().any(|mark| mark.line == cart.origin.at.line)
            && (cart.place()).is_some_and(|name| marks.iter().any(|mark| mark.may_be(&name)))
    }

    fn cart(&self, call: &Written) -> Option<&'a Cart> {
        match call.target {
            Target::Cart(index) => Some(&self.twins.carts[index]),
            Target::Host | Target::Conversion => None,
        }
    }

    fn carts_at(&self, place: Option<&Place>, caller: &Symbol) -> Vec<&'a Cart> {
        let calls = self.twins.calls_at(place, caller).into_iter();
        calls.filter_map(|call| self.cart(call)).collect()
    }

    /// The second rule.
    fn check_callee(&mut self, call: &Call<'a>, visit: &Visit<'a>, caller: &Symbol) -> Checked {
        let function = self.function(call.symbol);
        let symbol = &function.symbol;
        let site = call.place.as_ref().filter(|_| visit.is_authors);
        let place = (site.filter(|it| self.twins.is_authors(it))).or(visit.reached_at.as_ref());
        let of_trait = symbol.trait_path().unwrap_or_default();
        // A macro can put a call of the ROM's at the same place, so this is the last resort.
        let is_host_call = !of_trait.starts_with("core::")
            && (self.twins.calls_at(site, caller).iter()).any(|it| it.target == Target::Host);
        let is_foreign = !symbol.path.contains("::") && !self.listing.has_body(call.symbol);
        if is_foreign || symbol.is_constructor || OF_THE_HOST.contains(&of_trait) {
            return Ok(());
        }
        if symbol.is_library() {
            if symbol.mentions_author() {
                self.follow(call.symbol, false, place);
            }
            return Ok(());
        }
        let named = self.carts_at(site, caller);
        // Whatever else has these names is taken for a conversion, unless it is passed as a value.
        let is_mistaken =
            ["from", "into"].contains(&symbol.name()) && !of_trait.starts_with("core::convert::");
        let others = (self.twins.carts.iter())
            .filter(|it| it.is_indirect && !is_mistaken || !visit.is_authors);
        let mut candidates = named.iter().copied().chain(others);
        if symbol.is_closure() || candidates.any(|cart| self.is_twin(cart, &function)) {
            self.check_presumption(symbol, place)?;
            self.follow(call.symbol, true, place);
        } else if self.is_derived(call.symbol, of_trait) {
            self.check_derived_order(symbol, place)?;
            self.follow(call.symbol, false, place);
        } else if !is_host_call {
            return Err(uncompiled(&function, named.first().copied(), place));
        }
        Ok(())
    }

    /// rustc puts a derived method at the trait's name in `#[derive(...)]`. One that is written out
    /// ends in a brace.
    fn is_derived(&self, mangled: &str, of_trait: &str) -> bool {
        let ends_in_trait = || {
            let end = self.listing.end(mangled)?;
            let source = std::fs::read_to_string(&end.file).ok()?;
            let line = source.lines().nth(end.line.checked_sub(1)? as usize)?;
            let line = line.trim_start_matches('\u{feff}');
            let is_outside_path = |it: char| !(it.is_alphanumeric() || it == '_' || it == ':');
            // Another crate's derive macro of the same name need not go field by field.
            let is_trait = |path: &str| {
                let path = path.trim_start_matches("::").replace("std::", "core::");
                !path.is_empty() && format!("::{of_trait}").ends_with(&format!("::{path}"))
            };
            let Some(length) = end.column.checked_sub(1) else {
                return Some(!line.contains('}') && line.split(is_outside_path).any(is_trait));
            };
            let before: String = line.chars().take(length as usize).collect();
            before.rsplit(is_outside_path).next().map(is_trait)
        };
        DERIVABLE.contains(&of_trait) && ends_in_trait() == Some(true)
    }

    /// Inside another value or in generic code, an impl is found only if it is for all forms of its type.
    fn check_presumption(&self, symbol: &Symbol, place: Option<&Place>) -> Checked {
        let of_trait = symbol.trait_path().unwrap_or_default();
        let compares_alike = symbol.full.contains(&format!(" as {of_trait}>::"));
        if compares_alike && of_trait.starts_with("core::cmp::") && symbol.full.starts_with("<&") {
            let message = format!(
                "Rust calls `{}`, but the ROM compares references by what they refer to",
                symbol.full
            );
            return Err(Refusal::new(
                message,
                place,
                "write the impl for the type itself",
            ));
        }
        let is_presumed = |it: &Presumed| {
            of_trait.strip_prefix("core::cmp::") == Some(it.of_trait) && symbol.is_method_of(it.ty)
        };
        if compares_alike && self.twins.presumed.iter().any(is_presumed) {
            let message = format!(
                "Rust calls `{}`, but in generic code or inside another value the ROM would compare \
                 field by field",
                symbol.full
            );
            let help = "write the impl for every form of the type, with no bound but that trait: \
                        `impl<T: PartialEq> PartialEq for Pair<T>`";
            return Err(Refusal::new(message, place, help));
        }
        Ok(())
    }

    /// Where Rust asks `Ord`, cart code asks `PartialOrd`, so the two must be of one kind.
    fn check_derived_order(&self, symbol: &Symbol, place: Option<&Place>) -> Checked {
        let is_order = symbol.trait_path() == Some("core::cmp::Ord");
        let written = (self.twins.orders.iter()).find(|it| is_order && symbol.is_method_of(it.0));
        written.map_or(Ok(()), |&(_, lt)| {
            let help = "derive `PartialOrd` too, or compare a field or a tuple of fields";
            Err(mismatch(&symbol.path, &self.twins.carts[lt], place, help))
        })
    }

    /// A function that is passed as a value is called at no place of the author's, but its type
    /// tells which it is, as its twin's does.
    fn check_values(&self) -> Checked {
        for &(user, callee, value) in &self.twins.values {
            let (symbol, cart) = (Symbol::new(callee.named_as), &self.twins.carts[value]);
            let is_twin = if cart.is_mirror() {
                let home = symbol.trait_path().unwrap_or(&symbol.path);
                Symbol::new(home).is_from_rust() && symbol.name() == cart.origin.name
            } else {
                let twin = Symbol::new(callee.found_as).path.replace("r#", "");
                twin.trim_end_matches("__twin").trim_end_matches("::")
                    == symbol.path.replace("r#", "")
            };
            if !is_twin {
                let place = self.twins.carts[user].place();
                return Err(mismatch(&symbol.path, cart, place.as_ref(), RENAME));
            }
        }
        Ok(())
    }
}
