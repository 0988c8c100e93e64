//! Light that plays once where something has happened, and harms nobody.

use vblank_kit::prelude::*;

/// An element's flares.
#[derive(Data)]
pub struct FlareLooks {
    /// Closes in on the place that a volley will come from.
    pub gather: Animation,
    /// Spreads from a blow.
    pub shock: Animation,
}

impl FlareLooks {
    pub const fn of(sheet: Sheet) -> FlareLooks {
        FlareLooks {
            gather: sheet.tag("gather"),
            shock: sheet.tag("shock"),
        }
    }
}

#[derive(Data)]
struct Flare {
    pos: Vec2,
    look: Animation,
    age: u32,
}

#[derive(Data, Default)]
pub struct Flares(Pool<Flare, 6>);

#[cart]
impl Flares {
    pub fn light(&mut self, look: Animation, pos: Vec2) {
        self.0.push(Flare { pos, look, age: 0 });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn update(&mut self) {
        self.0.retain(|flare| {
            flare.age += 1;
            !flare.look.is_over(flare.age)
        });
    }

    pub fn show(&self, style: Style) {
        for flare in &self.0 {
            style.draw(flare.look.at(flare.age), flare.pos);
        }
    }
}
