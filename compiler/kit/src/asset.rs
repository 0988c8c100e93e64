//! The road from build-time Rust into the ROM.

use std::collections::BTreeMap;
use std::path::Path;
use vblank_data::{Constant, Encoder, Problem};

/// Declares an asset: `asset!(SHIP: Sheet = aseprite("art/ship.aseprite"));`.
///
/// The right side is plain Rust, which runs once, when the ROM is built. Its paths start at the
/// folder that holds the crate's `Cargo.toml`. The name becomes a `const` handle, so it can sit in
/// const tables. An asset that no cart code uses is left out of the ROM.
#[doc(hidden)]
#[macro_export]
macro_rules! __asset {
    ($(#[$attribute:meta])* $vis:vis $name:ident: $handle:ty = $recipe:expr $(;)?) => {
        $(#[$attribute])*
        $vis const $name: $handle = {
            type Source = <$handle as $crate::__private::Asset>::Source;
            static RECIPE: $crate::__private::Recipe<Source> = $crate::__private::Recipe {
                name: ::core::stringify!($name),
                folder: ::core::env!("CARGO_MANIFEST_DIR"),
                place: (::core::file!(), ::core::line!(), ::core::column!()),
                make: || $crate::__private::unless_audited!(::core::convert::Into::into($recipe)),
            };
            <$handle>::from_recipe(&RECIPE)
        };
    };
}

#[doc(inline)]
pub use __asset as asset;

/// A handle that [`asset!`] can make. It also has a `const fn from_recipe(&'static Recipe<_>)`.
pub trait Asset {
    /// What its recipe gives.
    type Source: 'static;
}

/// How to make an asset.
pub struct Recipe<S> {
    /// The handle's name.
    pub name: &'static str,
    /// Where its paths start.
    pub folder: &'static str,
    /// Where it is declared: a file, line and column.
    pub place: (&'static str, u32, u32),
    /// Makes it.
    pub make: fn() -> S,
}

impl<S> Recipe<S> {
    /// A problem that points at the asset's declaration.
    pub(crate) fn problem(&self, message: impl Into<String>) -> Problem {
        let (file, line, column) = self.place;
        Problem {
            message: message.into(),
            place: Some((file.into(), line, column)),
        }
    }

    /// Runs the recipe. If it fails, so does the build.
    pub(crate) fn run(&self, encoder: &mut Encoder) -> Option<S> {
        let made = vblank_assets::make(Path::new(self.folder), self.make);
        encoder.files.extend(made.files);
        let placed = |error: vblank_assets::Error, lead: &str| {
            let mut problem = self.problem(format!("{lead} `{}`: {}", self.name, error.message));
            if let Some(place) = error.place {
                problem.place = Some((place.file().into(), place.line(), place.column()));
            }
            problem
        };
        (encoder.warnings).extend(made.warnings.into_iter().map(|it| placed(it, "in")));
        for search in made.searches {
            let missed = search.outcome.err().map(|it| placed(it, "cannot make"));
            Searches::add(encoder, search.name, missed);
        }
        let report = |error| encoder.errors.push(placed(error, "cannot make"));
        made.result.map_err(report).ok()
    }

    /// Runs the recipe and encodes what it makes, once in a build.
    pub(crate) fn encode(
        &'static self,
        encoder: &mut Encoder,
        encode: impl FnOnce(S, &mut Encoder) -> Constant,
    ) -> Constant {
        encoder.once(self, |encoder| {
            self.run(encoder)
                .map_or(Constant::Zero, |made| encode(made, encoder))
        })
    }
}

/// For each name that recipes have looked for, the first complaint, until one of them finds it.
#[derive(Default)]
struct Searches(BTreeMap<String, Option<Problem>>);

impl Searches {
    fn add(encoder: &mut Encoder, name: String, missed: Option<Problem>) {
        if encoder.shared::<Searches>().0.is_empty() {
            encoder.finally(|encoder| {
                let all = std::mem::take(encoder.shared::<Searches>());
                encoder.errors.extend(all.0.into_values().flatten());
            });
        }
        let all = &mut encoder.shared::<Searches>().0;
        if missed.is_none() || !all.contains_key(&name) {
            all.insert(name, missed);
        }
    }
}
