//! The wizard who comes once a pet is dead, and who blinks about the arena between spells.

use crate::element::School;
use crate::world::{Wince, World};
use crate::{audio, volleys};
use vblank_kit::prelude::*;

pub const WIZARD_LIFE: u32 = 70;

const SIZE: Vec2 = xy(20, 40);
const BLINK_FRAMES: u32 = 16;
const TAUNT_FRAMES: u32 = 120;
const PERCHES: [Vec2; 6] = [
    xy(160, 64),
    xy(56, 72),
    xy(264, 72),
    xy(160, 120),
    xy(56, 172),
    xy(264, 172),
];
/// A wizard never appears nearer to the hero than this.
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
    perch: usize,
    wince: Wince,
}

#[cart]
pub async fn duel(me: &mut Wizard, world: &mut World) {
    me.life = WIZARD_LIFE;
    appear(me, world, 0).await;
    keep(me, Mood::Taunt, TAUNT_FRAMES).await;
    loop {
        me.begin(Mood::Cast);
        volleys::wizard_volley(world, me.pos).await;
        keep(me, Mood::Float, 40).await;
        play(audio::BLINK);
        keep(me, Mood::Vanish, BLINK_FRAMES).await;
        let perch = me.perch + world.dice.range(1..5) as usize;
        appear(me, world, perch).await;
    }
}

/// Appears on a perch, or on a later one if the hero is too near it.
#[cart]
async fn appear(me: &mut Wizard, world: &mut World, perch: usize) {
    me.perch = perch % PERCHES.len();
    // She can be near two perches in a row, but not three.
    for _ in 0..2 {
        if PERCHES[me.perch].near(world.hero.pos, ELBOW_ROOM) {
            me.perch = (me.perch + 1) % PERCHES.len();
        }
    }
    me.pos = PERCHES[me.perch];
    world.shock(me.pos);
    keep(me, Mood::Appear, BLINK_FRAMES).await;
}

#[cart]
async fn keep(me: &mut Wizard, mood: Mood, frames: u32) {
    me.begin(mood);
    wait(frames).await;
}

#[cart]
impl Wizard {
    fn begin(&mut self, mood: Mood) {
        self.mood = mood;
        self.age = 0;
    }

    /// Trades blows with the hero, and says whether that has ended the duel.
    pub fn clash(&mut self, world: &mut World) -> bool {
        if !matches!(self.mood, Mood::Taunt | Mood::Float | Mood::Cast) {
            self.wince.update(false);
            return false;
        }
        let hitbox = Rect::around(self.pos, SIZE);
        let damage = world.strike(hitbox, self.mood != Mood::Taunt, self.life);
        self.life -= damage;
        self.wince.update(damage > 0);
        if self.life > 0 {
            world.trample(hitbox);
            return false;
        }
        self.begin(Mood::Beaten);
        world.dispel();
        world.shock(self.pos);
        world.camera.shake(5, 24);
        play(audio::BLAST);
        true
    }

    pub fn show(&self, school: &'static School) {
        let looks = &school.wizard;
        let style = MAGE.flash_if(self.wince.is_flashing());
        match self.mood {
            Mood::Absent => {}
            Mood::Taunt | Mood::Float => style.draw(looks.float.at(self.age), self.pos),
            Mood::Cast => style.draw(looks.cast.at(self.age), self.pos),
            Mood::Beaten => style.draw(looks.beaten, self.pos),
            Mood::Appear => self.show_thinned(school, BLINK_FRAMES - self.age),
            Mood::Vanish => self.show_thinned(school, self.age),
        }
    }

    /// Draws the wizard part of the way to being a thread of light.
    fn show_thinned(&self, school: &'static School, frames: u32) {
        let share = Fx::ratio(frames as i32, BLINK_FRAMES as i32 + 2);
        let style = MAGE
            .flash(school.color)
            .stretch(Fx::ONE - share, Fx::ONE + share);
        style.draw(school.wizard.float.at(0), self.pos);
    }
}
