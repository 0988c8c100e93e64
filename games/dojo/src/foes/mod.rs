//! Enemies: what they share, and how they take a blow.

mod brains;
mod dummies;
mod looks;

use crate::hero::GRAVITY;
use crate::roster::Kind;
use crate::scale::side;
use crate::solids::MOST_FOES;
use crate::solids::Solids;
use crate::sounds::{BOOM, CLANG, HIT, KNOCK, KNOCKOUT};
use crate::specks::{CHIP, DEBRIS, ONE, SPARK, STAR};
use crate::world::World;
use vblank_kit::prelude::*;

/// Those further than this from the hero stand still.
const WAKING_RANGE: i32 = 360;
/// One strike hits only once, since its target is numb for longer than it lasts.
const NUMB_FRAMES: u32 = 16;
const FLOORED_FRAMES: u32 = 40;
const SHOGUN_FLOORED_FRAMES: u32 = 170;

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Act {
    #[default]
    Wait,
    Chase,
    /// It has seen the hero, and can come no nearer.
    Glare,
    WindUp,
    Strike,
    Recover,
    Aim,
    Loose,
    Leap,
    Reel,
    Floored,
}

/// All of an enemy but its script. A level lists these as they start.
#[derive(Data, Clone, Copy, Default)]
pub struct Body {
    pub kind: Kind,
    pub feet: Vec2,
    pub health: i32,
    pub facing: i32,
    pub act: Act,
    /// Frames in this act.
    pub age: u32,
    /// The stretch of floor that it keeps to.
    pub beat: Rect,
    /// Its upward speed in a leap.
    pub lift: Fx,
    pub numb: Timer,
    /// Whether the last blow did it no harm.
    pub glanced: bool,
    /// The door that stays shut while it stands.
    pub guards: Option<usize>,
    pub has_club: bool,
    /// Whether the shogun's next cut is the low one.
    pub cuts_low: bool,
    /// How far a dummy's rods have turned to the right, in degrees.
    pub turn: Fx,
    /// A moving dummy's round, and which corner of it is next.
    pub patrol: &'static [Vec2],
    pub corner: usize,
}

#[derive(Data)]
pub struct Foe {
    pub body: Body,
    brain: Script<Body, World>,
}

pub type Foes = Pool<Foe, MOST_FOES>;

#[cart]
impl Body {
    pub fn rect(&self) -> Rect {
        let height = self.kind.breed().height;
        Rect::standing(self.feet, xy(height / 4 + 4, height))
    }

    fn begin(&mut self, act: Act) {
        if act != self.act {
            self.act = act;
            self.age = 0;
        }
    }

    /// Moves along its floor, and says whether there was room.
    fn shift(&mut self, step: Fx) -> bool {
        let wanted = self.feet.x + step;
        self.feet.x = wanted.clamp(self.beat.left(), self.beat.right());
        self.feet.x == wanted
    }

    fn is_airborne(&self) -> bool {
        self.feet.y < self.beat.bottom() || self.lift > 0
    }

    fn fall(&mut self) {
        if self.is_airborne() {
            self.feet.y = (self.feet.y - self.lift).min(self.beat.bottom());
            self.lift -= GRAVITY;
        }
    }

    /// How long it lies before it is gone.
    fn floored_frames(&self) -> u32 {
        match self.kind {
            Kind::Shogun => SHOGUN_FLOORED_FRAMES,
            _ => FLOORED_FRAMES,
        }
    }

    /// Whether a blow would glance off.
    fn is_proof(&self) -> bool {
        match self.kind {
            Kind::Shogun => self.act != Act::Recover,
            _ => self.kind.breed().health.is_none(),
        }
    }

    /// Whether it would carry on with what it is doing, though hit.
    fn is_steady(&self) -> bool {
        match self.kind {
            Kind::MovingDummy => true,
            Kind::Sensei | Kind::Samurai | Kind::Lord => {
                matches!(self.act, Act::WindUp | Act::Strike)
            }
            _ => false,
        }
    }
}

#[cart]
impl Foe {
    pub fn new(body: Body) -> Foe {
        let brain = if body.kind.is_dummy() {
            Script::new(dummies::turn)
        } else {
            Script::new(brains::lie_in_wait)
        };
        Foe { body, brain }
    }

    /// Plays one frame, and says whether it is still there.
    pub fn update(&mut self, blow: Option<Rect>, world: &mut World, solids: &mut Solids) -> bool {
        if !self.body.feet.near(world.hero.feet(), WAKING_RANGE) {
            return self.body.act != Act::Floored;
        }
        self.body.age += 1;
        self.body.numb.tick();
        if self.body.act == Act::Floored {
            if self.body.is_airborne() {
                self.body.shift(fx(-1.5) * self.body.facing);
                self.body.fall();
            }
            return self.body.age < self.body.floored_frames();
        }
        self.brain.resume(&mut self.body, world);
        let rect = self.body.rect();
        if self.body.kind == Kind::StaticDummy {
            solids.push(Platform::solid(rect));
        } else if !self.body.kind.is_dummy() {
            self.body.fall();
        }
        if !self.body.numb.is_running() && blow.is_some_and(|blow| blow.hits(rect)) {
            self.take_blow(world);
        }
        self.body.health > 0 || self.body.kind != Kind::MovingDummy
    }

    fn take_blow(&mut self, world: &mut World) {
        let body = &mut self.body;
        let place = body.rect().clamp(world.hero.feet() - xy(0, 22));
        body.numb.start(NUMB_FRAMES);
        body.glanced = body.is_proof();
        if body.glanced {
            world.splash(place, Burst::SPARKS, SPARK);
            play(if body.kind.is_dummy() { KNOCK } else { CLANG });
            return;
        }
        body.health -= 1;
        // A star for each of a crowd would hide the fight.
        if body.kind != Kind::Thug {
            world.splash(place, ONE, STAR);
        }
        world.hit_stop.hold(3);
        if body.health == 0 {
            body.facing = side(body.feet, world.hero.feet());
            body.lift = fx(3.5);
            body.begin(Act::Floored);
            let look = if body.kind.is_dummy() { CHIP } else { SPARK };
            world.splash(place, DEBRIS, look);
            world.score += body.kind.breed().points;
            world.camera.shake(2, 8);
            play(KNOCKOUT);
            if body.kind == Kind::Shogun {
                world.hit_stop.hold(45);
                world.camera.shake(6, 90);
                Music::stop();
                play(BOOM);
            }
        } else {
            play(HIT);
            if !body.is_steady() {
                self.brain = Script::new(brains::reel);
            }
        }
    }
}
