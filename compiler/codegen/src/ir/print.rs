//! The IR as text, for people to read.

use super::*;
use std::fmt::{self, Display, Formatter};

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "v{}", self.0)
    }
}

impl Display for BlockId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "b{}", self.0)
    }
}

/// Items with commas between them.
struct List<'a, T>(&'a [T]);

impl<T: Display> Display for List<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, item) in self.0.iter().enumerate() {
            write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

fn word(name: impl fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

fn device_mark(device: bool) -> &'static str {
    if device { ".device" } else { "" }
}

impl Display for Access {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", word(self.width), device_mark(self.device))
    }
}

impl Display for Extent {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} (most {}, align {})",
            self.bytes, self.most, self.align
        )
    }
}

impl Display for Operation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(number) => write!(f, "{number}"),
            Self::Undefined => write!(f, "undefined"),
            Self::ObjectAddress(object) => write!(f, "&object{}", object.0),
            Self::SlotAddress(slot) => write!(f, "&slot{}", slot.0),
            Self::Binary(operator, a, b) => write!(f, "{} {a}, {b}", word(operator)),
            Self::Extend(width, value) => write!(f, "extend.{} {value}", word(width)),
            Self::AtMost(value, most) => write!(f, "at_most {value}, {most}"),
            Self::Offset(base, offset) => write!(f, "offset {base}, {offset}"),
            Self::Element {
                base,
                index,
                stride,
                count,
            } => {
                write!(f, "element {base}[{index} * {stride}]")?;
                count.map_or(Ok(()), |count| write!(f, " of {count}"))
            }
            Self::Load(access, address) => write!(f, "load.{access} {address}"),
            Self::Store {
                access,
                address,
                value,
            } => write!(f, "store.{access} {address}, {value}"),
            Self::Copy { to, from, extent } => {
                write!(
                    f,
                    "copy{} {to}, {from}, {extent}",
                    device_mark(extent.device)
                )
            }
            Self::Fill { to, byte, extent } => {
                write!(
                    f,
                    "fill{} {to}, {byte}, {extent}",
                    device_mark(extent.device)
                )
            }
            Self::Call(callee, arguments) => write!(f, "call f{}({})", callee.0, List(arguments)),
            Self::EndFrame => write!(f, "end_frame"),
            Self::Log(value) => write!(f, "log {value}"),
            Self::Exit(value) => write!(f, "exit {value}"),
        }
    }
}

impl Display for Edge {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.arguments.as_slice() {
            [] => write!(f, "{}", self.block),
            arguments => write!(f, "{}({})", self.block, List(arguments)),
        }
    }
}

impl Display for Exit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Jump(edge) => write!(f, "jump {edge}"),
            Self::Branch {
                condition,
                then,
                otherwise,
            } => {
                write!(f, "branch {condition}, {then}, {otherwise}")
            }
            Self::Switch {
                index,
                cases,
                otherwise,
            } => {
                write!(f, "switch {index}, [{}], {otherwise}", List(cases))
            }
            Self::Return(values) => write!(f, "return ({})", List(values)),
            Self::Fault(message) => write!(f, "fault {message:?}"),
            Self::Unreachable => write!(f, "unreachable"),
        }
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> = self.parameters.iter().map(word).collect();
        write!(
            f,
            "fn {}({}) -> {}",
            self.name,
            List(&parameters),
            self.results
        )?;
        if let Some(budget) = self.budget {
            write!(f, " budget {budget}")?;
        }
        writeln!(f)?;
        for (index, slot) in self.slots.iter().enumerate() {
            writeln!(
                f,
                "  slot{index}: {} bytes, align {}",
                slot.size, slot.align
            )?;
        }
        for (id, block) in self.block_ids().zip(&self.blocks) {
            let arguments = block.parameters.clone();
            write!(
                f,
                "{}:",
                Edge {
                    block: id,
                    arguments
                }
            )?;
            if let Some(bound) = block.bound {
                write!(f, " bound {}", bound.trips)?;
            }
            writeln!(f)?;
            for step in &block.instructions {
                let equals = if step.results.is_empty() { "" } else { " = " };
                writeln!(f, "    {}{equals}{}", List(&step.results), step.operation)?;
            }
            writeln!(f, "    {}", block.exit)?;
        }
        Ok(())
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, object) in self.objects.iter().enumerate() {
            let (name, size, home) = (&object.name, object.bytes.len(), word(object.home));
            writeln!(f, "object{index}: {name}, {size} bytes in {home}")?;
        }
        for (index, function) in self.functions.iter().enumerate() {
            write!(f, "\nf{index}: {function}")?;
        }
        Ok(())
    }
}
