//! What each instruction, and each whole function, reads and writes.

use super::places::{ANYWHERE, Device, FAR, Place, Root, Span, common_divisor};
use super::{Arguments, Definitions, Graph, Interval, Ranges};
use crate::ir::{Access, Exit, Extent, Function, Home, Object, Operation, Parameter, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use vblank_rom::memory::{SAVE, VIDEO};

const DEVICES: Interval = Interval::new(VIDEO.start as i64, SAVE.end() as i64);

/// What a function touches that its caller can see.
#[derive(Clone, Default)]
struct Footprint {
    /// The bytes behind each parameter.
    parameters: Vec<Option<Interval>>,
    devices: bool,
    elsewhere: bool,
}

/// What a call does to memory.
#[derive(Clone, Default)]
pub struct Effects {
    reads: Footprint,
    writes: Footprint,
    /// Whether each parameter may come back by some route that cannot be followed.
    leaks: Vec<bool>,
    /// Whether the console may look at all memory meanwhile.
    shows_all: bool,
}

/// One thing that an instruction does to memory.
#[derive(Clone, Copy)]
pub enum Touch {
    Read(Span),
    Write(Span),
    ReadAll,
}

/// Alias analysis for one function.
pub struct Memory<'a> {
    objects: &'a [Object],
    callees: &'a [Effects],
    ranges: Ranges,
    places: Vec<Place>,
    /// The roots that an address of unknown origin may have been made from.
    escaped: FxHashSet<Root>,
}

/// What tells one anchor from another.
#[derive(PartialEq, Eq, Hash)]
enum Anchor {
    Root(Root),
    Element(u32, Value, u32),
}

impl<'a> Memory<'a> {
    /// Every loop must have a preheader.
    pub fn new(
        function: &Function,
        graph: &Graph,
        definitions: &Definitions,
        objects: &'a [Object],
        callees: &'a [Effects],
    ) -> Self {
        let unknown = |number| Place::start_of(Root::Value(Value(number)), number);
        let mut memory = Self {
            objects,
            callees,
            ranges: Ranges::new(function, graph, definitions, objects),
            places: (0..function.value_count).map(unknown).collect(),
            escaped: FxHashSet::default(),
        };
        memory.find_places(function, graph, definitions);
        memory.find_escapes(function, graph, definitions);
        memory
    }

    fn find_places(&mut self, function: &Function, graph: &Graph, definitions: &Definitions) {
        let mut anchors = FxHashMap::default();
        let mut anchor = |key| {
            let next = function.value_count + anchors.len() as u32;
            *anchors.entry(key).or_insert(next)
        };
        for (index, value) in function[Function::ENTRY].parameters.iter().enumerate() {
            self.places[value.index()].root = Root::Parameter(index, function.parameters[index]);
        }
        let arguments = Arguments::of(function, graph);
        for &id in &graph.order {
            for &parameter in function[id]
                .parameters
                .iter()
                .filter(|_| !graph.is_header(id))
            {
                let given = arguments
                    .to(parameter)
                    .iter()
                    .filter(|&&it| !definitions.is_undefined(it));
                let optional = given.clone().count() < arguments.to(parameter).len();
                if let Some(place) = self.merge(given) {
                    let optional = optional || place.optional;
                    self.places[parameter.index()] = Place {
                        anchor: parameter.0,
                        offset: 0,
                        optional,
                        ..place
                    };
                }
            }
            for step in &function[id].instructions {
                let [result] = step.results[..] else { continue };
                let mut start_of = |root| Place::start_of(root, anchor(Anchor::Root(root)));
                self.places[result.index()] = match step.operation {
                    Operation::Constant(address) => start_of(Root::Absolute).moved(address),
                    Operation::SlotAddress(slot) => start_of(Root::Slot(slot)),
                    Operation::ObjectAddress(object) => match self.objects[object.index()].home {
                        Home::Rom => start_of(Root::Rom(object)),
                        Home::Ram => start_of(Root::Ram(object)),
                        Home::Device(address) => start_of(Root::Absolute).moved(address as i32),
                    },
                    Operation::Element {
                        base,
                        index,
                        stride,
                        count,
                    } => {
                        let array = self.places[base.index()];
                        let (counter, ahead) = definitions.split(index);
                        Place {
                            anchor: anchor(Anchor::Element(array.anchor, counter, stride)),
                            offset: array.offset.wrapping_add(ahead.wrapping_mul(stride as i32)),
                            ..element(array, self.ranges.at(result).operands[1], stride, count)
                        }
                    }
                    _ => match definitions.step(result) {
                        Some((base, offset)) => self.places[base.index()].moved(offset),
                        None => continue,
                    },
                };
            }
        }
    }

    /// A place that covers all of these, if they have one known root.
    fn merge<'v>(&self, values: impl Iterator<Item = &'v Value>) -> Option<Place> {
        let mut places = values.map(|value| self.places[value.index()]);
        let first = places
            .next()
            .filter(|first| !matches!(first.root, Root::Value(_) | Root::Absolute))?;
        places.try_fold(first, |all, next| {
            let (distance, confines) = (
                all.distance.hull(next.distance),
                all.confines.hull(next.confines),
            );
            let optional = all.optional || next.optional;
            (all.root == next.root).then_some(Place {
                distance,
                confines,
                optional,
                stride: 1,
                ..all
            })
        })
    }

    fn find_escapes(&mut self, function: &Function, graph: &Graph, definitions: &Definitions) {
        let places = &self.places;
        let mut escape = |value: Value| {
            if let root @ (Root::Slot(_) | Root::Parameter(..)) = places[value.index()].root {
                self.escaped.insert(root);
            }
        };
        for block in graph.order.iter().map(|&id| &function[id]) {
            for step in &block.instructions {
                match step.operation {
                    Operation::Binary(operator, ..)
                        if operator.compares() || definitions.step(step.results[0]).is_some() => {}
                    Operation::Load(..)
                    | Operation::Copy { .. }
                    | Operation::Fill { .. }
                    | Operation::Offset(..) => {}
                    Operation::Store { value, .. } | Operation::Element { index: value, .. } => {
                        escape(value)
                    }
                    Operation::Call(callee, ref arguments) => {
                        let leaks = arguments.iter().zip(&self.callees[callee.index()].leaks);
                        leaks
                            .filter(|(_, leaks)| **leaks)
                            .for_each(|(&value, _)| escape(value));
                    }
                    _ => step.operation.for_each_operand(&mut escape),
                }
            }
            if let Exit::Return(values) = &block.exit {
                values.iter().copied().for_each(&mut escape);
            }
            for edge in block.exit.edges() {
                for (&argument, parameter) in
                    edge.arguments.iter().zip(&function[edge.block].parameters)
                {
                    if places[argument.index()].root != places[parameter.index()].root {
                        escape(argument);
                    }
                }
            }
        }
    }

    fn span_at(&self, address: Value, bytes: u32, device: Device) -> Span {
        Span::new(
            self.places[address.index()],
            address,
            bytes,
            device,
            &self.ranges,
        )
    }

    /// The bytes of a load or a store.
    pub fn span(&self, address: Value, access: Access) -> Span {
        self.span_at(
            address,
            access.width.bytes(),
            if access.device {
                Device::Yes
            } else {
                Device::No
            },
        )
    }

    /// Whether this end of a copy or fill is device memory.
    pub fn device_at(&self, address: Value, extent: Extent) -> Device {
        match self.places[address.index()].root {
            _ if !extent.device => Device::No,
            Root::Slot(_) | Root::Ram(_) | Root::Rom(_) => Device::No,
            _ if self.ranges.of(address).within(DEVICES) => Device::Yes,
            _ => Device::Perhaps,
        }
    }

    pub fn for_each_touch(&self, operation: &Operation, mut visit: impl FnMut(Touch)) {
        let end = |address, extent: Extent| {
            self.span_at(address, extent.most, self.device_at(address, extent))
        };
        match *operation {
            Operation::Load(access, address) => visit(Touch::Read(self.span(address, access))),
            Operation::Store {
                access, address, ..
            } => visit(Touch::Write(self.span(address, access))),
            Operation::Copy { to, from, extent } => {
                visit(Touch::Read(end(from, extent)));
                visit(Touch::Write(end(to, extent)));
            }
            Operation::Fill { to, extent, .. } => visit(Touch::Write(end(to, extent))),
            Operation::Call(callee, ref arguments) => {
                let effects = &self.callees[callee.index()];
                self.for_each_span(&effects.reads, arguments, |span| visit(Touch::Read(span)));
                if effects.shows_all {
                    visit(Touch::ReadAll);
                }
                self.for_each_span(&effects.writes, arguments, |span| visit(Touch::Write(span)));
            }
            Operation::EndFrame => {
                visit(Touch::ReadAll);
                visit(Touch::Write(Span::unknown(Device::Yes)));
            }
            Operation::Exit(_) => visit(Touch::ReadAll),
            _ => {}
        }
    }

    fn for_each_span(
        &self,
        footprint: &Footprint,
        arguments: &[Value],
        mut visit: impl FnMut(Span),
    ) {
        for (argument, bytes) in arguments.iter().zip(&footprint.parameters) {
            if let Some(bytes) = *bytes {
                let place = self.places[argument.index()].blurred(bytes);
                visit(Span {
                    place,
                    ..Span::unknown(Device::No)
                });
            }
        }
        let wide = [
            (footprint.devices, Device::Yes),
            (footprint.elsewhere, Device::No),
        ];
        wide.into_iter()
            .filter(|&(touched, _)| touched)
            .for_each(|(_, device)| visit(Span::unknown(device)));
    }

    pub fn conflict(&self, a: &Span, b: &Span) -> bool {
        a.conflicts(b, |root| self.escaped.contains(&root))
    }

    /// Whether an access is valid wherever its address is defined, whatever the tests on the way.
    pub fn is_safe(&self, function: &Function, span: &Span, write: bool) -> bool {
        let size = match span.place.root {
            _ if span.place.optional => return false,
            Root::Slot(slot) => function.slots[slot.index()].size,
            Root::Ram(object) => self.objects[object.index()].bytes.len() as u32,
            Root::Rom(object) if !write => self.objects[object.index()].bytes.len() as u32,
            Root::Parameter(_, Parameter::Unique(size)) => size,
            Root::Parameter(_, Parameter::Shared(size)) if !write => size,
            Root::Absolute => {
                let aligned = |address: i32| (address as u32).is_multiple_of(span.bytes);
                let inside = Interval::new(DEVICES.low, DEVICES.high - 1);
                return span.address.within(inside) && span.address.single().is_some_and(aligned);
            }
            _ => return false,
        };
        span.place
            .distance
            .within(Interval::new(0, i64::from(size) - i64::from(span.bytes)))
    }

    /// What calling this function does.
    pub fn effects(&self, function: &Function) -> Effects {
        let untouched = Footprint {
            parameters: vec![None; function.parameters.len()],
            ..Footprint::default()
        };
        let roots = function.parameters.iter().enumerate();
        let mut effects = Effects {
            reads: untouched.clone(),
            writes: untouched,
            leaks: roots
                .map(|(index, &kind)| self.escaped.contains(&Root::Parameter(index, kind)))
                .collect(),
            shows_all: false,
        };
        for step in function.instructions() {
            self.for_each_touch(&step.operation, |touch| match touch {
                Touch::Read(span) => effects.reads.add(&span),
                Touch::Write(span) => effects.writes.add(&span),
                Touch::ReadAll => effects.shows_all = true,
            });
        }
        effects
    }
}

impl Footprint {
    fn add(&mut self, span: &Span) {
        self.devices |= span.device != Device::No;
        match span.place.root {
            _ if span.device == Device::Yes => {}
            Root::Slot(_) | Root::Rom(_) => {}
            Root::Parameter(index, _) => {
                let bytes = span.reach().meet(ANYWHERE).unwrap_or(ANYWHERE);
                self.parameters[index] =
                    Some(self.parameters[index].map_or(bytes, |all| all.hull(bytes)));
            }
            _ => self.elsewhere = true,
        }
    }
}

fn element(array: Place, index: Interval, stride: u32, count: Option<u32>) -> Place {
    // An index that is used is never negative, but the address may be worked out before its test.
    let index = if index.is_natural() {
        index
    } else {
        Interval::NATURAL
    };
    let travel = index.times(Interval::exactly(stride));
    let whole = count.map_or(FAR, |count| i64::from(count) * i64::from(stride));
    let confines = array.distance.plus(Interval::new(0, whole.max(1) - 1));
    Place {
        distance: array.distance.plus(travel),
        stride: common_divisor(array.stride, stride),
        confines: confines.meet(array.confines).unwrap_or(array.confines),
        ..array
    }
}
