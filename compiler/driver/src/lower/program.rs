//! Lowers a whole game, starting from its main script.

use super::calls::Routine;
use super::scripts::{Start, lower_step};
use super::tasks::{Family, finish_families};
use super::{Flow, Lowerer, Stop};
use crate::constants::Constants;
use crate::definitions::{Definition, Definitions};
use crate::diagnostic::Diagnostic;
use crate::facts::Fact;
use crate::types::{Ty, Types};
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::rc::Rc;
use vblank_codegen::ir::{Exit, Function, FunctionId, Home, Location, Module, ObjectId, Operation};
use vblank_data::Constant;
use vblank_data::twin::{Callee, Entry};

/// Each round settles the size of one more level of scripts that hold `Script`s.
const MOST_ROUNDS: usize = 8;

/// A game as IR, with what its manifest needs.
pub struct Lowered {
    pub module: Module,
    pub types: Types,
    pub root: ObjectId,
    pub root_type: Ty,
    /// One for each of the encoder's assets.
    pub assets: Vec<ObjectId>,
}

/// The code for a call.
#[derive(Clone)]
pub struct Instance {
    pub function: FunctionId,
    /// The facts of its result, unless it never returns.
    pub result: Option<Fact>,
}

/// What all of a game's functions share while they are lowered.
pub struct Program<'a> {
    pub definitions: &'a mut Definitions,
    pub is_checked: bool,
    pub types: Types,
    pub constants: Constants,
    pub functions: Vec<Function>,
    by_code: FxHashMap<Function, FunctionId>,
    pub instances: FxHashMap<(TypeId, Vec<Fact>), Instance>,
    pub families: Vec<Family>,
    /// The calls that are being lowered, outermost first, each with its site.
    pub active: Vec<(TypeId, Location)>,
}

/// How large a `Script` is depends on the code, and the code on that, so this goes round until the
/// sizes settle.
pub fn lower(
    entry: &Entry,
    start: Option<usize>,
    is_checked: bool,
    definitions: &mut Definitions,
) -> Result<Lowered, Box<Diagnostic>> {
    let root = (entry.root)(start, &mut definitions.encoder);
    let mut sizes = FxHashMap::default();
    for round in 1.. {
        let mut program = Program {
            definitions,
            is_checked,
            types: Types::new(sizes.clone()),
            constants: Constants::default(),
            functions: Vec::new(),
            by_code: FxHashMap::default(),
            instances: FxHashMap::default(),
            families: Vec::new(),
            active: Vec::new(),
        };
        let (function, object, ty) = program
            .lower_game(entry.main, &root)
            .map_err(Stop::into_error)?;
        let grown = |family: &&Family| {
            sizes
                .get(&family.id)
                .is_none_or(|&size| size < family.size())
        };
        match program.families.iter().find(grown) {
            None => {
                return program
                    .finish(function, object, ty)
                    .map_err(Stop::into_error);
            }
            Some(family) if round == MOST_ROUNDS => {
                let problem =
                    Diagnostic::new("a script keeps a `Script` of its own type, so it has no size");
                return Err(Box::new(
                    problem
                        .at(family.location, "")
                        .help("store the new `Script` before the next `.await`"),
                ));
            }
            Some(_) => sizes.extend(
                program
                    .families
                    .iter()
                    .map(|family| (family.id, family.size())),
            ),
        }
    }
    unreachable!("the last round returns")
}

impl Stop {
    fn into_error(self) -> Box<Diagnostic> {
        let Self::Error(error) = self else {
            unreachable!("control leaves only within a function")
        };
        error
    }
}

impl Program<'_> {
    pub(super) fn add(&mut self, function: Function) -> FunctionId {
        self.functions.push(function);
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// Adds a function, unless there is one just like it.
    pub(super) fn add_shared(&mut self, function: Function) -> FunctionId {
        self.by_code.get(&function).copied().unwrap_or_else(|| {
            let id = self.add(function.clone());
            self.by_code.insert(function, id);
            id
        })
    }

    pub(super) fn define(&mut self, callee: Callee) -> Flow<Rc<Definition>> {
        let definition = self.definitions.get(callee);
        self.report_assets(Some(definition.locate(definition.tree.at)))?;
        Ok(definition)
    }

    fn report_assets(&mut self, used_at: Option<Location>) -> Flow<()> {
        let Definitions {
            encoder, sources, ..
        } = &mut *self.definitions;
        encoder.errors.first().map_or(Ok(()), |problem| {
            Err(Stop::Error(Box::new(sources.explain(problem, used_at))))
        })
    }

    /// Gives the entry function, the root and its type.
    fn lower_game(&mut self, main: Callee, root: &Constant) -> Flow<(FunctionId, ObjectId, Ty)> {
        let main = self.define(main)?;
        let location = main.locate(main.tree.at);
        let start = Start {
            routine: Routine::of_function(&main, None),
            inputs: Vec::new(),
            is_closure: false,
        };
        let step = lower_step(self, &start)?;
        finish_families(self)?;

        let mut entry = Lowerer::new(self, "_start".to_owned(), location);
        let lent = entry.type_in(&main, main.tree.parameters[0].1)?;
        let (ty, _) = lent
            .and_then(|ty| entry.program.types.target(ty))
            .expect("the macro checked that it is `&mut` data");
        let Program {
            types, constants, ..
        } = &mut *entry.program;
        if let Some(problem) = crate::room::objection_to_root(ty, types) {
            return Err(Stop::Error(Box::new(problem.at(location, ""))));
        }
        let image = constants.image(root, ty, types);
        let object = constants.add(types.name(ty).to_owned(), Home::Ram, 4, image);

        let code = &mut entry.code;
        let (frame, goes_on, ended) = (code.block(), code.block(), code.block());
        code.jump(frame);
        code.switch_to(frame);
        let address = code.value(Operation::ObjectAddress(object));
        let has_ended = code.value(Operation::Call(step.function, vec![address]));
        code.branch(has_ended, ended, goes_on);
        code.switch_to(goes_on);
        code.effect(Operation::EndFrame);
        code.jump(frame);
        code.switch_to(ended);
        let success = code.number(0);
        code.effect(Operation::Exit(success));
        code.exit(Exit::Unreachable);
        let function = entry.code.function;
        Ok((self.add(function), object, ty))
    }

    fn finish(mut self, entry: FunctionId, root: ObjectId, root_type: Ty) -> Flow<Lowered> {
        self.refuse_nested_resumes()?;
        self.definitions.encoder.finish();
        self.report_assets(None)?;
        let (encoder, constants) = (&self.definitions.encoder, &mut self.constants);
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
        let mut objects = self.constants.objects;
        for object in assets.iter().chain(&devices).chain([&root]) {
            objects[object.index()].keep = true;
        }
        let module = Module {
            functions: self.functions,
            objects,
            files: self.definitions.sources.names.clone(),
            entry,
        };
        Ok(Lowered {
            module,
            types: self.types,
            root,
            root_type,
            assets,
        })
    }

    /// A `resume` is the only call that is written before its callee, so only it can close a cycle.
    fn refuse_nested_resumes(&self) -> Flow<()> {
        for family in &self.families {
            let (mut seen, mut pending) = (vec![false; self.functions.len()], vec![family.resume]);
            while let Some(function) = pending.pop() {
                for instruction in self.functions[function.index()]
                    .blocks
                    .iter()
                    .flat_map(|block| &block.instructions)
                {
                    let Operation::Call(callee, _) = instruction.operation else {
                        continue;
                    };
                    if callee == family.resume {
                        let problem = Diagnostic::new(
                            "a script resumes a `Script` of its own type, which is recursion",
                        );
                        let help = "resume both from outside, or use `all` or `race`";
                        return Err(Stop::Error(Box::new(
                            problem.at(instruction.location, "").help(help),
                        )));
                    }
                    if !std::mem::replace(&mut seen[callee.index()], true) {
                        pending.push(callee);
                    }
                }
            }
        }
        Ok(())
    }
}
