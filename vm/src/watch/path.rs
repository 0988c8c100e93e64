//! Follows a path to a variable.

use std::ops::Range;

use vblank_rom::{Field, Shape, Watch};

use super::{Variable, WatchError, error::suggestion, variable::Source};
use crate::Console;

/// The variable at `path` in the game that `console` is running.
pub fn find<'a>(console: &'a Console, path: &str) -> Result<Variable<'a>, WatchError> {
    let manifest = console.rom().manifest();
    let watch = (manifest.watches.iter())
        .filter(|watch| begins_with(path, &watch.name))
        .max_by_key(|watch| (watch.name.len(), path.starts_with(&watch.name)));
    if let Some(watch) = watch {
        let found = whole_field(console, watch).unwrap_or(Variable::of(console, watch));
        return found.follow(path, watch.name.len());
    }
    let unknown = |fields: &[Field]| {
        let watches = manifest.watches.iter().map(|watch| watch.name.as_str());
        let names = watches.chain(fields.iter().map(|field| field.name.as_str()));
        let name = &path[..path.find('[').unwrap_or(path.len())];
        let hint = match suggestion(name, names) {
            none if none.is_empty() => ", which has none; mark a field #[watch]".into(),
            hint => hint,
        };
        WatchError::mistake(
            0..name.len(),
            format!("`{name}` is not a watch of this game{hint}"),
        )
    };
    let Some(state) = &manifest.state else {
        return Err(unknown(&[]));
    };
    Variable::of(console, state)
        .at(path)
        .map_err(|error| match &state.shape {
            Shape::Struct { fields } if error.span.start == 0 => unknown(fields),
            _ => error,
        })
}

/// The root's field that a watch stands for. The watch itself describes only the marked parts.
fn whole_field<'a>(console: &'a Console, watch: &Watch) -> Option<Variable<'a>> {
    let state = console.rom().manifest().state.as_ref()?;
    let field = Variable::of(console, state).at(&watch.name).ok()?;
    matches!(field.source, Source::Memory(address) if address == watch.address).then_some(field)
}

fn begins_with(path: &str, name: &str) -> bool {
    path.split_at_checked(name.len())
        .is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(name) && (rest.is_empty() || rest.starts_with(['.', '[']))
        })
}

fn named<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
    (fields.iter().find(|field| field.name == name)).or_else(|| {
        fields
            .iter()
            .find(|field| field.name.eq_ignore_ascii_case(name))
    })
}

/// The field of a variant like `Some(x)`.
fn sole_unnamed(fields: &[Field]) -> Option<&Field> {
    fields
        .first()
        .filter(|field| fields.len() == 1 && field.name == "0")
}

impl Variable<'_> {
    /// The part of this variable at `path`. An empty path is the variable itself.
    pub fn at(self, path: &str) -> Result<Self, WatchError> {
        self.follow(path, 0)
    }

    /// Follows what comes after the first `done` bytes of `path`.
    fn follow(mut self, path: &str, mut done: usize) -> Result<Self, WatchError> {
        while done < path.len() {
            let rest = &path.as_bytes()[done..];
            let start = done + usize::from(matches!(rest[0], b'.' | b'['));
            let length = path.as_bytes()[start..]
                .iter()
                .position(|byte| b".[]".contains(byte));
            let end = length.map_or(path.len(), |length| start + length);
            let closed = path.as_bytes().get(end) == Some(&b']');
            if start == end || closed != (rest[0] == b'[') {
                let message = format!("`{path}` is not a path; write one like `ghosts[2].pos.x`");
                return Err(WatchError::mistake(done..path.len(), message));
            }
            let owner = if done == 0 { "this" } else { &path[..done] };
            self = self.step(owner, &path[start..end], start..end)?;
            done = end + usize::from(closed);
        }
        Ok(self)
    }

    fn step(self, owner: &str, name: &str, span: Range<usize>) -> Result<Self, WatchError> {
        let no_field = |names: &mut dyn Iterator<Item = &Field>| {
            let hint = suggestion(name, names.map(|field| field.name.as_str()));
            WatchError::mistake(
                span.clone(),
                format!("`{owner}` has no field `{name}`{hint}"),
            )
        };
        match self.shape {
            Shape::Struct { fields } => match named(fields, name) {
                Some(field) => Ok(self.field(field)),
                None => Err(no_field(&mut fields.iter())),
            },
            Shape::Enum { variants, .. } => {
                let live = self.variant();
                let mut absent = None;
                for variant in variants {
                    let found = match (named(&variant.fields, name), sole_unnamed(&variant.fields))
                    {
                        (Some(field), _) => Ok(self.field(field)),
                        (None, Some(inner)) => self.field(inner).step(owner, name, span.clone()),
                        (None, None) => continue,
                    };
                    match found {
                        Err(error) if !error.is_absent() => {}
                        found if live == Some(&variant.name) => return found,
                        _ => absent = Some(live.unwrap_or("damaged")),
                    }
                }
                if let Some(live) = absent {
                    let message = format!("`{owner}` is {live}, which has no `{name}`");
                    return Err(WatchError::absent(span, message));
                }
                Err(no_field(&mut variants.iter().flat_map(|variant| {
                    match sole_unnamed(&variant.fields).map(|field| &field.shape) {
                        Some(Shape::Struct { fields }) => fields,
                        _ => &variant.fields,
                    }
                })))
            }
            Shape::Array { count: room, .. } | Shape::List { capacity: room, .. } => {
                self.element(owner, name, *room, span)
            }
            _ => {
                let message = format!("`{owner}` is {}, which has no `{name}`", self.kind());
                Err(WatchError::mistake(span, message))
            }
        }
    }

    fn element(
        self,
        owner: &str,
        name: &str,
        room: u32,
        span: Range<usize>,
    ) -> Result<Self, WatchError> {
        if let Some(length) = self.length().filter(|_| name.eq_ignore_ascii_case("len")) {
            return Ok(length);
        }
        let (Ok(index), Some(mut items)) = (name.parse::<usize>(), self.items()) else {
            let message = format!(
                "`{owner}` is {}; follow it with `.len` or `[0]`",
                self.kind()
            );
            return Err(WatchError::mistake(span, message));
        };
        let live = items.len();
        items.nth(index).ok_or_else(|| {
            if index < room as usize {
                WatchError::absent(
                    span,
                    format!("`{owner}` holds {live}, so it has no item {index}"),
                )
            } else {
                WatchError::mistake(
                    span,
                    format!("`{owner}` has room for {room}, counted from 0"),
                )
            }
        })
    }
}
