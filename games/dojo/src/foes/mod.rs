//! Enemies: what they share, and how they take a blow.

mod brains;
mod dummies;
mod looks;
mod shogun;

pub use shogun::Phase;

use crate::blows::{Guard, Line, Stroke};
use crate::hero::GRAVITY;
use crate::roster::Kind;
use crate::scale::{Speed, side};
use crate::solids::MOST_FOES;
use crate::solids::Solids;
use crate::sounds::{BOOM, CLANG, HIT, KNOCK, KNOCKOUT};
use crate::specks::{CHIP, DEBRIS, ONE, PUFF, SPARK, STAR};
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
    /// It has been parried, and can be hit twice.
    Stagger,
    Aim,
    Loose,
    Leap,
    Roar,
    Reel,
    Floored,
}

/// A way of fighting.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum School {
    #[default]
    Plain,
    /// A student who is open only after a block or a parry.
    Block,
    /// A student who is open only after a parry.
    Parry,
    /// A lord who cuts again if he is blocked.
    Twin,
    /// A lord who shoots three arrows running, and springs back to shoot when he is wounded.
    Bow,
    /// A lord who vaults the hero, to cut from behind.
    Wind,
    /// A lord who follows a cut that is stopped with a heavy one.
    Iron,
}

/// All of an enemy but its script. A level lists these as they start.
#[derive(Data, Clone, Copy, Default)]
pub struct Body {
    pub kind: Kind,
    pub school: School,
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
    pub guard: Guard,
    /// Whether it has been wounded since it was last open.
    pub is_wary: bool,
    /// Whether the hero has held his guard up while it came on.
    pub saw_guard: bool,
    /// Its latest blow, and the frames that it winds up for.
    pub line: Line,
    pub warning: u32,
    pub phase: Phase,
    /// How fast a dummy turns.
    pub rate: Speed,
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

    fn pace(&self) -> Fx {
        (self.kind.breed().moves).map_or(Fx::ZERO, |speed| speed.pace())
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

    /// Whether it keeps a guard.
    fn is_trained(&self) -> bool {
        match self.kind {
            Kind::Student => self.school != School::Plain,
            Kind::Sensei | Kind::Samurai | Kind::Lord | Kind::Shogun => true,
            _ => false,
        }
    }

    /// Whether a blow would do it no harm.
    fn stops(&self, stroke: Stroke) -> bool {
        match self.kind {
            Kind::StaticDummy => true,
            // A club turns a sweep, and a thug who has none ducks a standing blow.
            Kind::Thug if self.has_club => stroke == Stroke::Sweep,
            Kind::Thug => stroke == Stroke::Standing,
            _ => self.guard.stops(stroke),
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
        body.glanced = body.stops(world.hero.stroke());
        if body.glanced {
            // A thug who ducks a blow is not touched at all.
            if body.kind != Kind::Thug || body.has_club {
                world.splash(place, PUFF, SPARK);
                let is_steel = matches!(body.kind, Kind::Samurai | Kind::Lord | Kind::Shogun);
                play(if is_steel { CLANG } else { KNOCK });
            }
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
            if body.kind.is_boss() {
                world.arrows.clear();
                world.hit_stop.hold(45);
                world.camera.shake(6, 90);
                Music::stop();
                play(BOOM);
            }
        } else {
            play(HIT);
            if body.act == Act::Stagger {
                body.begin(Act::Recover);
            } else if !body.kind.is_dummy() {
                if body.is_trained() {
                    body.guard = Guard::Full;
                    body.is_wary = true;
                }
                self.brain = Script::new(brains::reel);
            }
        }
    }
}
