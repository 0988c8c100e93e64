//! The wizard who comes once a pet is dead. Each has a duel of their own, which changes at half life.

mod brand;
mod joule;
mod maren;
mod tor;

use crate::art::colors::RUBY;
use crate::audio;
use crate::element::{Element, School};
use crate::pet::DIRECTIONS;
use crate::world::{Weakness, Wince, World, gather};
use vblank_kit::prelude::*;

pub const WIZARD_LIFE: u32 = 160;
pub const WIZARD_WEAKNESS: Weakness = Weakness {
    sword: 4,
    bolt: 2,
    returned_shot: 1,
};

const SIZE: Vec2 = xy(20, 40);
const BLINK_FRAMES: u32 = 16;
const TAUNT_FRAMES: u32 = 100;
const MIDDLE: Vec2 = xy(160, 115);
const PERCHES: [Vec2; 6] = [
    xy(160, 64),
    xy(56, 72),
    xy(264, 72),
    MIDDLE,
    xy(56, 164),
    xy(264, 164),
];
/// A wizard never blinks to a perch that is nearer to the hero than this.
const ELBOW_ROOM: i32 = 72;

const MAGE: Style = Style::WORLD.priority(2);

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Mood {
    #[default]
    Absent,
    Appear,
    Taunt,
    Float,
    Cast,
    Vanish,
    Beaten,
}

#[derive(Data, Default)]
pub struct Wizard {
    pub pos: Vec2,
    #[watch("wizard_life")]
    pub life: u32,
    pub mood: Mood,
    /// Frames in this mood.
    pub age: u32,
    /// Whether the duel is in its second phase.
    #[watch("wizard_is_furious")]
    pub is_furious: bool,
    perch: usize,
    wince: Wince,
}

/// One phase of a duel. It is started again for the second.
#[cart]
pub async fn duel(me: &mut Wizard, world: &mut World) {
    if me.mood == Mood::Absent {
        alight(me, world, 0).await;
    }
    keep(me, Mood::Taunt, TAUNT_FRAMES).await;
    loop {
        match (world.element, me.is_furious) {
            (Element::Water, false) => maren::springs(me, world).await,
            (Element::Water, true) => maren::maelstrom(me, world).await,
            (Element::Earth, false) => tor::furrows(me, world).await,
            (Element::Earth, true) => tor::landslide(me, world).await,
            (Element::Fire, false) => brand::fencing(me, world).await,
            (Element::Fire, true) => brand::wildfire(me, world).await,
            (Element::Energy, false) => joule::sniping(me, world).await,
            (Element::Energy, true) => joule::dynamo(me, world).await,
        }
        // The opening that each round ends with.
        keep(me, Mood::Float, 50).await;
    }
}

/// Raises the staff for a volley.
#[cart]
async fn cast(me: &mut Wizard, world: &mut World) {
    me.begin(Mood::Cast);
    gather(world, me.pos).await;
}

#[cart]
async fn vanish(me: &mut Wizard, world: &mut World) {
    world.muzzle = None;
    play(audio::BLINK);
    keep(me, Mood::Vanish, BLINK_FRAMES).await;
}

/// Goes to another perch.
#[cart]
async fn blink(me: &mut Wizard, world: &mut World) {
    vanish(me, world).await;
    let perch = me.perch + world.dice.range(1..5) as usize;
    alight(me, world, perch).await;
}

/// Appears on a perch, or on a later one if the hero is too near it.
#[cart]
async fn alight(me: &mut Wizard, world: &mut World, perch: usize) {
    me.perch = perch % PERCHES.len();
    // She can be near two perches in a row, but not three.
    for _ in 0..2 {
        if PERCHES[me.perch].near(world.hero.pos, ELBOW_ROOM) {
            me.perch = (me.perch + 1) % PERCHES.len();
        }
    }
    let pos = PERCHES[me.perch];
    appear(me, world, pos).await;
}

#[cart]
async fn appear(me: &mut Wizard, world: &mut World, pos: Vec2) {
    me.pos = pos;
    world.shower(pos);
    keep(me, Mood::Appear, BLINK_FRAMES).await;
}

#[cart]
async fn keep(me: &mut Wizard, mood: Mood, frames: u32) {
    me.begin(mood);
    wait(frames).await;
}

#[cart]
impl Wizard {
    pub fn new(life: u32) -> Wizard {
        Wizard {
            life,
            is_furious: life <= WIZARD_LIFE / 2,
            ..Wizard::default()
        }
    }

    fn begin(&mut self, mood: Mood) {
        self.mood = mood;
        self.age = 0;
    }

    /// Takes the hero's blows, and says whether they have ended a phase.
    pub fn clash(&mut self, world: &mut World) -> bool {
        if !matches!(self.mood, Mood::Taunt | Mood::Float | Mood::Cast) {
            self.wince.update(false);
            return false;
        }
        let hitbox = Rect::around(self.pos, SIZE);
        let weakness = (self.mood != Mood::Taunt).then_some(WIZARD_WEAKNESS);
        let damage = world.strike(hitbox, weakness, self.life);
        self.life -= damage;
        self.wince.update(damage > 0);
        if self.life == 0 {
            self.begin(Mood::Beaten);
            play(audio::BLAST);
        } else if !self.is_furious && self.life <= WIZARD_LIFE / 2 {
            self.is_furious = true;
            play(audio::ROAR);
        } else {
            return false;
        }
        world.dispel();
        world.shock(self.pos);
        world.camera.shake(5, 24);
        true
    }

    pub fn show(&self, school: &'static School) {
        let looks = &school.wizard;
        let image = match self.mood {
            Mood::Absent => return,
            Mood::Appear => return self.show_thinned(school, BLINK_FRAMES - self.age),
            Mood::Vanish => return self.show_thinned(school, self.age),
            Mood::Beaten => return MAGE.draw(looks.beaten, self.pos),
            _ if self.wince.is_showing() => looks.hurt,
            Mood::Taunt | Mood::Float => looks.float.at(self.age),
            Mood::Cast => looks.cast.at(self.age),
        };
        if self.is_furious {
            for side in DIRECTIONS {
                MAGE.flash(const { RUBY.at(2) })
                    .draw(image, self.pos + side);
            }
        }
        self.wince.draw(MAGE, image, self.pos);
    }

    /// Draws the wizard part of the way through a blink.
    fn show_thinned(&self, school: &'static School, frames: u32) {
        let share = Fx::ratio(frames as i32, 2 * BLINK_FRAMES as i32);
        MAGE.stretch(Fx::ONE - share, Fx::ONE + share / 4)
            .draw(school.wizard.float.at(0), self.pos);
    }
}
