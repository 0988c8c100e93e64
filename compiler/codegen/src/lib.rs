//! The Vblank compiler's IR, optimiser and RV32IM back end.
//!
//! The front end builds an [`ir::Module`], and [`compile`] turns it into a ROM image whose loop
//! bounds and block sizes let the budget checker prove it.

pub mod ir;

mod analysis;
mod backend;
mod edit;
mod error;
mod interpret;
mod optimise;
mod sprites;
mod verify;

pub use error::CodegenError;
pub use interpret::{Ending, Run, interpret};
pub use optimise::PASSES;
pub use sprites::{Context, ContextId, count_sprites};
pub use verify::verify;

/// How to compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether to run the optimiser, as is the default.
    pub optimise: bool,
    /// One of [`PASSES`] to leave out, to find which is at fault.
    pub skip_pass: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            optimise: true,
            skip_pass: None,
        }
    }
}

/// A compiled module.
#[derive(Clone, Debug)]
pub struct Program {
    /// Its manifest has the loop bounds, block sizes, budgets and stack size, and no more.
    pub image: vblank_rom::RomImage,
    /// The address of each of the module's objects, unless it was left out.
    pub object_addresses: Vec<Option<u32>>,
}

/// Compiles a module, and leaves it as the optimiser made it.
///
/// # Errors
/// If the program does not fit the console, the pass to skip is unknown, or the IR is malformed.
pub fn compile(module: &mut ir::Module, options: &Options) -> Result<Program, CodegenError> {
    let skipped = options.skip_pass.as_deref();
    if let Some(name) = skipped.filter(|name| !PASSES.contains(name)) {
        return Err(CodegenError::UnknownPass(name.into()));
    }
    verify(module)?;
    for id in analysis::callees_first(module) {
        edit::prune(
            &mut module.functions[id.index()],
            &analysis::GraphCache::default(),
        );
    }
    if options.optimise {
        optimise::run(module, skipped);
        verify(module)?;
    }
    backend::build(module, options.optimise && skipped != Some("literals"))
}
