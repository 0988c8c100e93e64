//! What the macros read of the source file that they are expanding.

use crate::names::private;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use vblank_tree::Position;

thread_local! {
    /// The files of the positions that have been given since `take_sources`.
    static FILES: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// Where a span starts.
pub fn position(span: Span) -> Position {
    let span = span.unwrap();
    let path = span.local_file().unwrap_or_default();
    let file = FILES.with_borrow_mut(|files| {
        files
            .iter()
            .position(|each| *each == path)
            .unwrap_or_else(|| {
                files.push(path);
                files.len() - 1
            })
    });
    Position {
        file: file as u32,
        line: span.line() as u32,
        column: span.column() as u32,
    }
}

/// An expression for the `Source` of each file that the positions so far are in.
pub fn take_sources() -> Vec<TokenStream> {
    FILES.take().iter().map(|file| source_of(file)).collect()
}

fn source_of(file: &Path) -> TokenStream {
    let folder = std::env::var("CARGO_MANIFEST_DIR").unwrap_or_default();
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let file = real(file);
    // A file outside the crate keeps only its name, so that no ROM holds a path of the host.
    let outside = Path::new(file.file_name().unwrap_or_default());
    let within = file
        .strip_prefix(real(Path::new(&folder)))
        .unwrap_or(outside);
    let mut name = std::env::var("CARGO_PKG_NAME").unwrap_or_default();
    for part in within {
        name = format!("{name}/{}", part.to_string_lossy());
    }
    let private = private();
    quote!(#private::Source { name: #name, folder: ::core::env!("CARGO_MANIFEST_DIR") })
}

/// The traits that are derived beside the derive that is being expanded.
///
/// A derive macro is not shown its neighbours, and no trait tells a derived `PartialEq` from one
/// written by hand, so this reads the attributes from the file. If it cannot, nothing counts as
/// derived, and a comparison fails to build.
pub fn derived_traits() -> Vec<String> {
    let span = proc_macro::Span::call_site();
    let text = span
        .local_file()
        .and_then(|file| std::fs::read_to_string(file).ok());
    derives_around(&text.unwrap_or_default(), span.line(), span.column())
}

fn derives_around(text: &str, line: usize, column: usize) -> Vec<String> {
    let (mut before, mut after) = (String::new(), String::new());
    for (number, text) in (1..).zip(text.lines()) {
        let code = text.split("//").next().unwrap_or_default();
        for (at, letter) in (1..).zip(code.chars().chain([' '])) {
            if (number, at) < (line, column) {
                &mut before
            } else {
                &mut after
            }
            .push(letter);
        }
    }
    let before = before.rsplit([';', '{', '}']).next().unwrap_or_default();
    let after = after.split([';', '{']).next().unwrap_or_default();
    let attributes = format!("{before}{after}");
    let lists = attributes.split("derive(").skip(1);
    let names = lists.flat_map(|list| list.split(')').next().unwrap_or_default().split(','));
    names
        .filter_map(|path| path.rsplit(':').next())
        .map(|name| name.trim().to_owned())
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_the_derives_of_one_item_alone() {
        let text = "#[derive(Ord)]\nstruct A;\n#[derive(Clone)] // derive(Eq)\n\
                    #[derive(Data,\n core::cmp::PartialEq)]\nenum B {}\n#[derive(Hash)] struct C;";
        assert_eq!(
            super::derives_around(text, 4, 10),
            ["Clone", "Data", "PartialEq"]
        );
    }
}
