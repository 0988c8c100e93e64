//! The optimiser.

/// The passes that [`Options::skip_pass`](crate::Options::skip_pass) can name.
pub const PASSES: &[&str] = &["literals"];

pub(crate) fn run(_: &mut crate::ir::Module, _: Option<&str>) {}
