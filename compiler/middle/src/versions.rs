//! The code of each instance, once for each set of ranges that changes it.

use crate::constants::{Constants, Image};
use crate::diagnostic::{Diagnostic, Outcome};
use crate::facts::Fact;
use crate::ir::{Body, ExitKind, InstanceId, Operation, Site, Step, Usage};
use crate::layout::SCRIPT_HEADER_BYTES;
use crate::liveness::Point;
use crate::loans::Lenders;
use crate::program::Program;
use crate::ranges::{self, Edit, Linker};
use crate::scripts::{self, Lasting};
use crate::types::{Kind, Ty};
use crate::{emit, loops, startup};
use rustc_hash::FxHashMap;
use std::any::TypeId;
use std::rc::Rc;
use vblank_codegen::ir::{self, Function, FunctionId, Home, Location};
use vblank_codegen::{Context, ContextId};

/// An instance is followed for this many sets of facts, and one more for each call in the program.
/// Only calls that multiply with their depth come to more, and those then share wider facts.
const MOST_EXACT_VERSIONS: usize = 256;

/// After this many versions of one script in a `Script`, the next serves for any inputs.
const MOST_MEMBERS_ALIKE: usize = 16;

type Edits = Vec<(Point, Edit)>;

/// An instance that is ready for ranges. No layout has gone into it.
pub struct Prepared {
    body: Body,
    usage: Vec<Usage>,
    is_assigned_in_order: Vec<bool>,
    /// The state, if it is a script.
    lasting: Vec<Lasting>,
}

/// What outlasts a round.
pub struct Shared {
    lenders: Lenders,
    prepared: FxHashMap<InstanceId, Rc<Prepared>>,
    most_versions: usize,
    /// Whether the main script's first wait only ends its start-up.
    has_startup: bool,
}

impl Shared {
    pub fn new(lenders: Lenders, program: &Program) -> Self {
        let statements = program.bodies.iter().flatten().flat_map(Body::statements);
        let calls = statements
            .filter(|each| matches!(each.operation, Operation::Call(..) | Operation::NewTask(_)));
        Self {
            lenders,
            prepared: FxHashMap::default(),
            most_versions: MOST_EXACT_VERSIONS + calls.count(),
            has_startup: false,
        }
    }
}

/// The scripts that can be in one type of `Script`.
pub struct Family {
    pub id: TypeId,
    ty: Ty,
    /// Its `resume`, which is written once every member is known.
    resume: FunctionId,
    pub site: Site,
    members: Vec<(InstanceId, Vec<Fact>)>,
    steps: Vec<Step>,
}

impl Family {
    /// The bytes that its largest member needs.
    pub fn size(&self) -> u32 {
        self.steps
            .iter()
            .map(|step| step.size)
            .max()
            .unwrap_or(SCRIPT_HEADER_BYTES)
    }
}

/// A program's code, for one guess at the sizes of its `Script`s.
pub struct Versions<'a, 'p> {
    pub program: &'a mut Program<'p>,
    shared: &'a mut Shared,
    pub constants: Constants,
    pub functions: Vec<Function>,
    pub families: Vec<Family>,
    /// How many sets of facts each instance has been asked for, and what holds of the late ones.
    asked: FxHashMap<InstanceId, (usize, Vec<Fact>)>,
    /// One for each set of facts that an instance was followed for, with those facts.
    pub contexts: Vec<(Context, Vec<Fact>)>,
    /// The calls so far of each instance that is being followed.
    open_calls: Vec<Vec<(Location, ContextId)>>,
    by_facts: FxHashMap<(InstanceId, Vec<Fact>), (ContextId, Option<Fact>)>,
    by_edits: FxHashMap<(InstanceId, Edits), FunctionId>,
    by_code: FxHashMap<Function, FunctionId>,
    steps_by_facts: FxHashMap<(InstanceId, Vec<Fact>), Step>,
    steps_by_edits: FxHashMap<(InstanceId, Edits), Step>,
}

impl<'a, 'p> Versions<'a, 'p> {
    pub fn new(program: &'a mut Program<'p>, shared: &'a mut Shared) -> Self {
        Self {
            program,
            shared,
            constants: Constants::default(),
            functions: Vec::new(),
            families: Vec::new(),
            asked: FxHashMap::default(),
            contexts: Vec::new(),
            open_calls: Vec::new(),
            by_facts: FxHashMap::default(),
            by_edits: FxHashMap::default(),
            by_code: FxHashMap::default(),
            steps_by_facts: FxHashMap::default(),
            steps_by_edits: FxHashMap::default(),
        }
    }

    pub fn add(&mut self, function: Function) -> FunctionId {
        self.functions.push(function);
        FunctionId(self.functions.len() as u32 - 1)
    }

    fn prepared(&mut self, instance: InstanceId) -> Outcome<Rc<Prepared>> {
        if let Some(prepared) = self.shared.prepared.get(&instance) {
            return Ok(prepared.clone());
        }
        let (mut body, mut lasting) = (self.program.body(instance).clone(), Vec::new());
        if body.is_script {
            lasting = scripts::lasting(&mut body, &mut self.shared.lenders, self.program)?;
        }
        Ok(self.keep(instance, body, lasting))
    }

    fn keep(&mut self, instance: InstanceId, body: Body, lasting: Vec<Lasting>) -> Rc<Prepared> {
        let prepared = Rc::new(Prepared {
            usage: body.usage(),
            is_assigned_in_order: ranges::assigned_in_order(&body),
            body,
            lasting,
        });
        self.shared.prepared.insert(instance, prepared.clone());
        prepared
    }

    /// The facts to follow an instance for, given a set that is new to it.
    fn ration(&mut self, instance: InstanceId, facts: Vec<Fact>) -> Vec<Fact> {
        let (count, general) = self.asked.entry(instance).or_default();
        *count += 1;
        if *count <= self.shared.most_versions {
            return facts;
        }
        general.extend(facts.iter().skip(general.len()).cloned());
        general
            .iter_mut()
            .zip(&facts)
            .for_each(|(general, fact)| *general = general.union(fact).widened());
        general.clone()
    }

    /// The main script's state never leaves its area, so nothing else may use that.
    /// It comes with the routine for its start-up, if it has one.
    pub fn main(&mut self, main: InstanceId) -> Outcome<(Step, Option<FunctionId>)> {
        // A borrow that is in use just then cannot be kept over a wait.
        if !self.shared.prepared.contains_key(&main)
            && let Some(mut body) = startup::set_apart(self.program.body(main), &self.program.types)
            && let Ok(lasting) = scripts::lasting(&mut body, &mut self.shared.lenders, self.program)
        {
            self.keep(main, body, lasting);
            self.shared.has_startup = true;
        }
        let step = self.step(main, Vec::new())?;
        let startup = self.shared.has_startup.then(|| {
            let startup = emit::split_startup(&mut self.functions[step.function.index()]);
            self.add(startup)
        });
        self.steps_by_facts.retain(|(script, _), _| *script != main);
        self.steps_by_edits.retain(|(script, _), _| *script != main);
        Ok((step, startup))
    }

    fn family(&mut self, ty: Ty, site: Site) -> &mut Family {
        let Kind::Script(id) = *self.program.types.kind(ty) else {
            unreachable!("it is a `Script`")
        };
        let index = self
            .families
            .iter()
            .position(|family| family.id == id)
            .unwrap_or_else(|| {
                let resume = self.add(emit::resume(String::new(), site.at, &[]));
                self.families.push(Family {
                    id,
                    ty,
                    resume,
                    site,
                    members: Vec::new(),
                    steps: Vec::new(),
                });
                self.families.len() - 1
            });
        &mut self.families[index]
    }

    /// Writes every script that was started in a `Script`, and those that they start, then each `resume`.
    pub fn finish_families(&mut self) -> Outcome<()> {
        while let Some(index) = self
            .families
            .iter()
            .position(|family| family.steps.len() < family.members.len())
        {
            let family = &self.families[index];
            let (script, facts) = family.members[family.steps.len()].clone();
            let step = self.step(script, facts)?;
            self.families[index].steps.push(step);
        }
        for family in &self.families {
            let name = format!("{}::resume", self.program.types.name(family.ty));
            self.functions[family.resume.index()] =
                emit::resume(name, family.site.at, &family.steps);
        }
        Ok(())
    }

    /// A `resume` is the only call that is written before its callee, so only it can close a cycle.
    pub fn refuse_nested_resumes(&self) -> Outcome<()> {
        for family in &self.families {
            let (mut seen, mut pending) = (vec![false; self.functions.len()], vec![family.resume]);
            while let Some(function) = pending.pop() {
                for instruction in self.functions[function.index()]
                    .blocks
                    .iter()
                    .flat_map(|block| &block.instructions)
                {
                    let ir::Operation::Call(callee, _) = instruction.operation else {
                        continue;
                    };
                    if callee == family.resume {
                        let problem = Diagnostic::new(
                            "a script resumes a `Script` of its own type, which is recursion",
                        );
                        let help = "resume both from outside, or use `all` or `race`";
                        return Err(Box::new(problem.at(instruction.location, "").help(help)));
                    }
                    if !std::mem::replace(&mut seen[callee.index()], true) {
                        pending.push(callee);
                    }
                }
            }
        }
        Ok(())
    }

    /// Follows a function for the facts of its arguments, and gives those of its result.
    fn follow(
        &mut self,
        callee: InstanceId,
        facts: Vec<Fact>,
    ) -> Outcome<(ContextId, Option<Fact>)> {
        let mut key = (callee, facts);
        if !self.by_facts.contains_key(&key) {
            key.1 = self.ration(callee, key.1);
        }
        if let Some(version) = self.by_facts.get(&key) {
            return Ok(version.clone());
        }
        let prepared = self.prepared(callee)?;
        self.open_calls.push(Vec::new());
        let findings = ranges::find(
            &prepared.body,
            (&prepared.usage, &prepared.is_assigned_in_order),
            key.1.clone(),
            self,
        )?;
        let edited = (callee, findings.edits);
        let function = match self.by_edits.get(&edited) {
            Some(&function) => function,
            None => self.write_function(&prepared.body, &edited.1)?,
        };
        self.by_edits.insert(edited, function);
        let version = (self.close_context(function, key.1.clone()), findings.result);
        self.by_facts.insert(key, version.clone());
        Ok(version)
    }

    fn close_context(&mut self, function: FunctionId, facts: Vec<Fact>) -> ContextId {
        let context = Context {
            function,
            calls: self.open_calls.pop().expect("it was opened"),
            pixels: None,
        };
        self.contexts.push((context, facts));
        ContextId(self.contexts.len() as u32 - 1)
    }

    fn write_function(&mut self, body: &Body, edits: &Edits) -> Outcome<FunctionId> {
        let mut body = ranges::apply(body, edits);
        loops::close(&mut body, self.program);
        let function = emit::function(&body, &self.program.types, &mut self.constants);
        Ok(self.by_code.get(&function).copied().unwrap_or_else(|| {
            let id = self.add(function.clone());
            self.by_code.insert(function, id);
            id
        }))
    }

    fn write_step(&mut self, prepared: &Prepared, edits: &Edits) -> Outcome<Step> {
        let mut body = ranges::apply(&prepared.body, edits);
        let mut waits = body
            .blocks
            .iter()
            .filter(|block| block.exit.kind == ExitKind::Wait);
        if let Some(wait) = waits.nth(emit::MOST_WAITS) {
            return Err(self.program.error(
                wait.exit.site,
                "this script waits in too many places",
                "split it among `Script`s",
            ));
        }
        let state = scripts::allot(&body, &prepared.lasting, &self.program.types);
        if state.size > vblank_rom::memory::RAM.size {
            let message = "this script keeps more from frame to frame than work RAM holds";
            return Err(self
                .program
                .error(body.site, message, "make its local arrays smaller"));
        }
        loops::close(&mut body, self.program);
        let zeros = Image {
            bytes: vec![0; state.size as usize],
            pointers: Vec::new(),
        };
        let area = self
            .constants
            .add(format!("{}::state", body.name), Home::Ram, 4, zeros);
        let function = emit::step(
            &body,
            area,
            &state,
            &self.program.types,
            &mut self.constants,
        );
        Ok(Step {
            function: self.add(function),
            area,
            size: state.size,
            always_waits: loops::always_waits(&body),
        })
    }
}

impl<'p> Linker<'p> for Versions<'_, 'p> {
    fn parts(&mut self) -> (&mut Program<'p>, &mut Constants) {
        (self.program, &mut self.constants)
    }

    fn function(
        &mut self,
        callee: InstanceId,
        facts: Vec<Fact>,
        site: Site,
    ) -> Outcome<(FunctionId, Option<Fact>)> {
        let (id, result) = self.follow(callee, facts)?;
        let calls = self.open_calls.last_mut().expect("a body makes the call");
        calls.push((site.call.unwrap_or(site.at), id));
        Ok((self.contexts[id.index()].0.function, result))
    }

    fn step(&mut self, script: InstanceId, facts: Vec<Fact>) -> Outcome<Step> {
        let mut key = (script, facts);
        if !self.steps_by_facts.contains_key(&key) {
            key.1 = self.ration(script, key.1);
        }
        if let Some(&step) = self.steps_by_facts.get(&key) {
            return Ok(step);
        }
        let prepared = self.prepared(script)?;
        let mut parameters = vec![Fact::Unknown; prepared.body.parameters];
        for (input, fact) in prepared
            .body
            .lent_and_kept(&self.program.types)
            .1
            .iter()
            .zip(&key.1)
        {
            parameters[input.index()] = fact.clone();
        }
        self.open_calls.push(Vec::new());
        let edited = (
            script,
            ranges::find(
                &prepared.body,
                (&prepared.usage, &prepared.is_assigned_in_order),
                parameters,
                self,
            )?
            .edits,
        );
        let step = match self.steps_by_edits.get(&edited) {
            Some(&step) => step,
            None => self.write_step(&prepared, &edited.1)?,
        };
        self.close_context(step.function, Vec::new());
        self.steps_by_edits.insert(edited, step);
        self.steps_by_facts.insert(key, step);
        Ok(step)
    }

    /// The script is written later, so it may start itself in another `Script`.
    fn member(
        &mut self,
        family: Ty,
        script: InstanceId,
        facts: Vec<Fact>,
        site: Site,
    ) -> Outcome<u16> {
        let mut facts = Vec::from_iter(facts.iter().map(Fact::without_art));
        let members = &mut self.family(family, site).members;
        let is_new = !members
            .iter()
            .any(|(each, known)| *each == script && *known == facts);
        if is_new
            && members.iter().filter(|(each, _)| *each == script).count() >= MOST_MEMBERS_ALIKE
        {
            facts.fill(Fact::Unknown);
        }
        let member = (script, facts);
        let index = members
            .iter()
            .position(|each| *each == member)
            .unwrap_or_else(|| {
                members.push(member);
                members.len() - 1
            });
        u16::try_from(index + 1).map_err(|_| {
            self.program.error(
                site,
                "one type of `Script` is given too many scripts",
                "use several types",
            )
        })
    }

    fn resume(&mut self, family: Ty, site: Site) -> FunctionId {
        let family = self.family(family, site);
        family.site = site;
        family.resume
    }
}
