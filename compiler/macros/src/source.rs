//! Places in the source files that the macros are expanding.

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

/// The full path of each file that the positions so far are in.
pub fn files() -> Vec<String> {
    let full = |file: &PathBuf| std::path::absolute(file).unwrap_or_default();
    FILES.with_borrow(|files| {
        files
            .iter()
            .map(|it| full(it).display().to_string())
            .collect()
    })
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
