//! Bodies as text, for people who work on the compiler.

use super::{Base, Body, Place, Position, Projection, Statement, Target};
use crate::types::Types;
use vblank_data::Constant;

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

impl Body {
    pub fn print(&self, types: &Types) -> String {
        let parameters = (0..self.parameters).map(|index| self.declaration(index, types));
        let word = if self.is_script { "script" } else { "fn" };
        let mut text = format!(
            "{word} {}({}) -> {}\n",
            self.name,
            list(parameters),
            types.name(self.result)
        );
        for (index, block) in self.blocks.iter().enumerate() {
            let head = match block.head.map(|head| head.trips) {
                Some(Some(trips)) => format!(" loop, bound {trips}"),
                Some(None) => " loop".to_owned(),
                None => String::new(),
            };
            text += &format!("b{index}:{head}\n");
            for statement in &block.statements {
                text += &format!("    {}\n", self.print_statement(statement, types));
            }
            let operand = block
                .exit
                .operand
                .iter()
                .map(|place| self.print_place(place, types));
            let targets = block
                .exit
                .targets
                .iter()
                .map(|target| format!("b{}", target.0));
            let exit = format!("    {:?} {}", block.exit.kind, list(operand.chain(targets)));
            text += exit.trim_end();
            text.push('\n');
        }
        text
    }

    pub fn print_statement(&self, statement: &Statement, types: &Types) -> String {
        let target = match &statement.target {
            Target::Nowhere => String::new(),
            Target::New(local) => format!("let {} = ", self.declaration(local.index(), types)),
            Target::Place(place) => format!("{} = ", self.print_place(place, types)),
        };
        let operands = statement
            .operands
            .iter()
            .map(|place| self.print_place(place, types));
        format!("{target}{:?} {}", statement.operation, list(operands))
            .trim_end()
            .to_owned()
    }

    fn local_name(&self, index: usize) -> String {
        format!("{}_{index}", self.locals[index].name.unwrap_or_default())
    }

    fn declaration(&self, index: usize, types: &Types) -> String {
        format!(
            "{}: {}",
            self.local_name(index),
            types.name(self.locals[index].ty)
        )
    }

    fn print_place(&self, place: &Place, types: &Types) -> String {
        let base = match &place.base {
            Base::Local(local) => self.local_name(local.index()),
            Base::Constant(known) => match (&*known.value, types.int(known.ty)) {
                (Constant::Word(word), Some(int)) => int.number(*word).to_string(),
                _ => format!("const {}", types.name(known.ty)),
            },
        };
        let position = |position| match position {
            Position::Local(local) => self.local_name(local.index()),
            Position::Number(number) => number.to_string(),
        };
        place.path.iter().fold(base, |text, step| match *step {
            Projection::Deref => format!("(*{text})"),
            Projection::Field { variant: 0, index } => format!("{text}.{index}"),
            Projection::Field { variant, index } => format!("{text}.{variant}:{index}"),
            Projection::Index(index) => format!("{text}[{}]", position(index)),
            Projection::Slice(start, end) => {
                format!("{text}[{}..{}]", position(start), position(end))
            }
        })
    }
}
