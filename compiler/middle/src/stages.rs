//! The stages from a game's entry point to the optimiser's IR, in order.

use crate::definitions::Definitions;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::ir::{InstanceId, Step};
use crate::loans::Lenders;
use crate::loops::Unbounded;
use crate::program::Program;
use crate::types::{Ty, Types};
use crate::versions::{Shared, Versions};
use crate::{build, captures, editable_maps, emit, fill, inline, room, verify, watches};
use vblank_codegen::ir::{FunctionId, Home, Module, ObjectId};
use vblank_codegen::{Context, count_sprites};
use vblank_data::Constant;
use vblank_data::twin::{Callee, Entry};
use vblank_rom::{Shape, SpriteBound, Watch};

/// Each round settles the size of one more level of scripts that hold `Script`s.
const MOST_ROUNDS: usize = 8;

/// A game as the optimiser's IR, with what its manifest needs.
pub struct Lowered {
    /// Its code and data.
    pub module: Module,
    /// The most that it draws in a frame, unless it draws in a loop with no bound.
    pub sprite_bound: Option<SpriteBound>,
    /// Its loops that have no bound.
    pub unbounded: Vec<Unbounded>,
    /// Whether it reads the pointer.
    pub uses_pointer: bool,
    types: Types,
    /// Its state.
    pub root: ObjectId,
    root_type: Ty,
    /// One for each of the encoder's assets.
    pub assets: Vec<ObjectId>,
}

impl Lowered {
    /// The shape of the game's state.
    pub fn shape(&self) -> Shape {
        watches::shape(self.root_type, &self.types)
    }

    /// The game's watches, given the address of its state.
    pub fn watches(&self, root: u32) -> Result<Vec<Watch>, String> {
        watches::collect(self.root_type, root, &self.types)
    }
}

/// Compiles a game, from power-on or one of its starting points. `is_checked` makes overflow a fault.
pub fn lower(
    entry: &Entry,
    start: Option<usize>,
    is_checked: bool,
    definitions: &mut Definitions,
) -> Outcome<Lowered> {
    // Before the state is made, which the host may have no room for either.
    let mut types = Types::default();
    if let Some(problem) = room::objection_to_root(types.intern((entry.root_type)()), &types) {
        let main = definitions.get(entry.main);
        return Err(Box::new(problem.at(main.locate(main.tree.at), "")));
    }
    let root = (entry.root)(start, &mut definitions.encoder);
    let program = Program::new(definitions, is_checked);
    let (mut program, main) = build::monomorphise(program, entry.main)?;
    if let Some(problem) = editable_maps::objection(entry.main, program.definitions) {
        return Err(Box::new(problem));
    }
    captures::resolve(&mut program)?;
    let lenders = verify::program(&program)?;
    inline::program(&mut program)?;
    link(program, main, &root, lenders)
}

/// Every function and closure of a game, as it is once built and before it is inlined.
pub fn print(main: Callee, definitions: &mut Definitions) -> Outcome<String> {
    let (mut program, _) = build::monomorphise(Program::new(definitions, false), main)?;
    captures::resolve(&mut program)?;
    let bodies = program
        .bodies
        .iter()
        .flatten()
        .map(|body| body.print(&program.types));
    Ok(bodies.collect::<Vec<_>>().join("\n"))
}

/// How large a `Script` is depends on the code, and the code on that, so this goes round until the
/// sizes settle.
fn link(
    mut program: Program,
    main: InstanceId,
    root: &Constant,
    lenders: Lenders,
) -> Outcome<Lowered> {
    let mut shared = Shared::new(lenders, &program);
    for round in 1.. {
        let mut versions = Versions::new(&mut program, &mut shared);
        let step = versions.main(main)?;
        versions.finish_families()?;
        let types = &mut versions.program.types;
        let grown: Vec<_> = versions
            .families
            .iter()
            .filter(|family| family.size() > types.script_size(family.id))
            .collect();
        if let (Some(family), MOST_ROUNDS) = (grown.first(), round) {
            let problem =
                Diagnostic::new("a script keeps a `Script` of its own type, so it has no size");
            return Err(Box::new(
                problem
                    .at(family.site.at, "")
                    .help("store the new `Script` before the next `.await`"),
            ));
        }
        grown
            .iter()
            .for_each(|family| types.set_script_size(family.id, family.size()));
        if grown.is_empty() {
            versions.refuse_nested_resumes()?;
            return finish(versions, main, step, root);
        }
    }
    unreachable!("the last round returns")
}

fn finish(
    mut versions: Versions,
    main: InstanceId,
    step: (Step, Option<FunctionId>),
    root: &Constant,
) -> Outcome<Lowered> {
    let (body, types) = (versions.program.body(main), &versions.program.types);
    let (root_type, _) = types
        .target(body.locals[0].ty)
        .expect("the macro checked that it is `&mut` data");
    let location = body.site.at;
    if let Some(problem) = room::objection_to_root(root_type, types) {
        return Err(Box::new(problem.at(location, "")));
    }
    let image = versions.constants.image(root, root_type, types);
    let root = versions
        .constants
        .add(types.name(root_type).to_owned(), Home::Ram, 4, image);
    let entry = versions.add(emit::entry(step, root, location));

    let Versions {
        program,
        mut constants,
        functions,
        contexts,
        ..
    } = versions;
    program.definitions.encoder.finish();
    program.report_assets(None)?;
    let encoder = &program.definitions.encoder;
    let assets: Vec<_> = encoder
        .assets
        .iter()
        .map(|asset| constants.blob(&asset.blob))
        .collect();
    let devices: Vec<_> = encoder
        .device_memory
        .iter()
        .map(|(at, blob)| constants.place_blob(blob, Home::Device(*at)))
        .collect();
    let mut objects = constants.objects;
    for object in assets.iter().chain(&devices).chain([&root]) {
        objects[object.index()].keep = true;
    }
    let contexts = Vec::from_iter(contexts.into_iter().map(|(context, facts)| {
        let name = &functions[context.function.index()].name;
        let pixels = fill::most_pixels(name, &facts, encoder.largest_letter);
        Context { pixels, ..context }
    }));
    let mut module = Module {
        functions,
        objects,
        files: program.definitions.sources.names.clone(),
        kit_files: program.definitions.sources.kit_files(),
        entry,
    };
    Ok(Lowered {
        sprite_bound: Some(count_sprites(&mut module, &contexts))
            .filter(|it| it.most < u32::MAX - 1),
        unbounded: std::mem::take(&mut program.unbounded),
        uses_pointer: program.uses_pointer,
        module,
        types: std::mem::take(&mut program.types),
        root,
        root_type,
        assets,
    })
}
