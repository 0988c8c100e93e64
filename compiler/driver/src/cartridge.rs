//! The driver: from a game's entry point to a proven ROM.

use crate::budgets;
use std::path::PathBuf;
use vblank_codegen::Program;
use vblank_data::Problem;
use vblank_data::twin::Entry;
use vblank_middle::{BuildError, Definitions, Diagnostic, Lowered};
use vblank_rom::{AssetEntry, FrameProof, Rom, RomImage, Screen, Watch};

/// A game's whole state is built on the host's stack, several times over if it is unoptimised.
const STACK_BYTES: usize = 256 << 20;

/// How to build a ROM. The default is what a shipped game wants.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Makes overflow a fault, and turns on `debug_assert!`. It is the game without these checks
    /// that must be proven.
    pub checked: bool,
    /// Makes a broken budget a warning.
    pub allow_unproven: bool,
    /// Starts at one of the game's named starting points.
    pub start: Option<String>,
    /// Switches off one optimiser pass by name, or with `"all"`, every one.
    pub skip_pass: Option<String>,
    /// Makes pools report every push in the debug log, for `vblank profile` to count.
    pub count_pushes: bool,
}

/// A ROM that has been built.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The ROM file.
    pub bytes: Vec<u8>,
    /// What the author should know, each as a whole message.
    pub warnings: Vec<String>,
    /// The files that its assets were read from.
    pub files: Vec<PathBuf>,
}

/// A game that can be built into a ROM. `#[cart(main)]` defines a `cartridge()` that gives one.
#[derive(Clone, Copy)]
pub struct Cartridge(Entry);

impl Cartridge {
    #[doc(hidden)]
    pub fn new(entry: Entry) -> Self {
        Self(entry)
    }

    /// The game's id.
    pub fn id(&self) -> &'static str {
        self.0.id
    }

    /// Compiles the game, makes its assets and proves its budgets.
    pub fn build(&self, options: &BuildOptions) -> Result<Built, BuildError> {
        if !options.checked && !options.count_pushes {
            return self.build_once(options);
        }
        // These cost cycles that no budget allows for.
        let plain = self.build_once(&BuildOptions {
            checked: false,
            count_pushes: false,
            ..options.clone()
        })?;
        let slowed = self.build_once(&BuildOptions {
            allow_unproven: true,
            ..options.clone()
        })?;
        Ok(Built {
            warnings: plain.warnings,
            ..slowed
        })
    }

    fn build_once(&self, options: &BuildOptions) -> Result<Built, BuildError> {
        std::thread::scope(|scope| {
            scope.spawn(|| vblank_audit::prepare(&self.0));
            let builder = std::thread::Builder::new()
                .name("build".to_owned())
                .stack_size(STACK_BYTES);
            let thread = builder.spawn_scoped(scope, || {
                let mut definitions = Definitions::default();
                self.run(options, &mut definitions)
                    .map_err(|problem| definitions.sources.error(&problem))
            });
            let thread = thread.map_err(|error| {
                BuildError::from(format!("error: cannot start the build: {error}"))
            })?;
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// Its functions in the compiler's middle IR, as text.
    #[doc(hidden)]
    pub fn middle_ir(&self) -> Result<String, BuildError> {
        let mut definitions = Definitions::default();
        (self.0.prepare)(&mut definitions.encoder);
        vblank_middle::print(self.0.main, &mut definitions)
            .map_err(|problem| definitions.sources.error(&problem))
    }

    fn run(
        &self,
        options: &BuildOptions,
        definitions: &mut Definitions,
    ) -> Result<Built, Box<Diagnostic>> {
        let plain = |error: &dyn ToString| Box::new(Diagnostic::new(error.to_string()));
        definitions.encoder.counts_pushes = options.count_pushes;
        (self.0.prepare)(&mut definitions.encoder);
        let start = options
            .start
            .as_deref()
            .map(|name| self.start(name))
            .transpose()?;
        let mut lowered = vblank_middle::lower(&self.0, start, options.checked, definitions)?;
        let skip_pass = options.skip_pass.clone();
        let optimise = skip_pass.as_deref() != Some("all");
        let codegen = vblank_codegen::Options {
            optimise,
            skip_pass: skip_pass.filter(|_| optimise),
        };
        let program = vblank_codegen::compile(&mut lowered.module, &codegen)
            .map_err(|error| plain(&error))?;
        let mut image = self
            .describe(program, &lowered, definitions)
            .map_err(|error| plain(&error))?;
        image.manifest.sprite_bound = lowered.sprite_bound;
        image.manifest.start.clone_from(&options.start);
        image.manifest.is_slowed =
            options.checked || options.count_pushes || options.skip_pass.is_some();
        image.source_functions = definitions.source_functions();
        let rom = Rom::from_image(&image).map_err(|error| plain(&error))?;

        let Definitions {
            encoder, sources, ..
        } = definitions;
        let refusals = vblank_audit::audit(&self.0, &encoder.pointed_to);
        Diagnostic::all(refusals.into_iter().map(|refusal| {
            let problem = Problem {
                message: refusal.message,
                place: (refusal.place).map(|at| (at.file.to_path_buf(), at.line, at.column)),
            };
            sources.explain(&problem, None).help(refusal.help)
        }))?;
        let mut warnings: Vec<_> = encoder
            .warnings
            .iter()
            .map(|problem| sources.explain(problem, None))
            .collect();
        let proof = vblank_rom::prove(&rom);
        warnings.extend(budgets::unverified(&proof, &rom, sources));
        let explain = |failure| {
            budgets::unbounded_loop(&failure, &lowered.unbounded, sources)
                .unwrap_or_else(|| budgets::explain(&failure, sources))
        };
        let mut failures = Vec::from_iter(proof.failures().into_iter().map(explain));
        if failures.is_empty() && !self.0.is_waived {
            let hanging = lowered.unbounded.iter().find(|it| it.may_hang);
            failures.extend(hanging.map(|it| it.problem.clone()));
        }
        match options.allow_unproven {
            true => warnings.extend(failures),
            false => Diagnostic::all(failures)?,
        }
        Ok(Built {
            bytes: rom.bytes().to_vec(),
            warnings: warnings
                .iter()
                .map(|warning| sources.warning(warning))
                .collect(),
            files: std::mem::take(&mut encoder.files),
        })
    }

    fn start(&self, name: &str) -> Result<usize, Box<Diagnostic>> {
        self.0
            .starts
            .iter()
            .position(|each| *each == name)
            .ok_or_else(|| {
                let help = match self.0.starts {
                    [] => format!(
                        "declare it in `#[cart(main, starts({name} = a_function_of_the_root))]`"
                    ),
                    names => format!("it has: {}", names.join(", ")),
                };
                Box::new(
                    Diagnostic::new(format!(
                        "`{}` has no starting point called `{name}`",
                        self.0.id
                    ))
                    .help(help),
                )
            })
    }

    /// Completes the manifest, now that everything has an address.
    fn describe(
        &self,
        program: Program,
        lowered: &Lowered,
        definitions: &Definitions,
    ) -> Result<RomImage, String> {
        let Program {
            mut image,
            object_addresses,
        } = program;
        let address = |object: vblank_codegen::ir::ObjectId| {
            object_addresses[object.index()].expect("it is kept")
        };
        let (entry, manifest) = (&self.0, &mut image.manifest);
        (manifest.id, manifest.title, manifest.author) =
            (entry.id.into(), entry.title.into(), entry.author.into());
        manifest.screen = if entry.is_small {
            Screen::Square
        } else {
            Screen::Wide
        };
        manifest.uses_pointer = lowered.uses_pointer;
        manifest.frame_proof = if entry.is_waived {
            FrameProof::Waived
        } else {
            FrameProof::Required
        };
        let (root, shape) = (address(lowered.root), lowered.shape());
        manifest.watches = lowered.watches(root)?;
        manifest.state = Some(Watch {
            name: "game".to_owned(),
            address: root,
            shape,
        });
        for (asset, &object) in definitions.encoder.assets.iter().zip(&lowered.assets) {
            let (name, kind, size) = (
                asset.name.clone(),
                asset.kind.clone(),
                asset.blob.bytes.len() as u32,
            );
            manifest.assets.push(AssetEntry {
                name,
                kind,
                address: address(object),
                size,
            });
        }
        Ok(image)
    }
}
