//! A wizard's giant pet: what it is doing, what that looks like, and when it can be hurt.

mod death;
mod gait;
mod script;
mod traces;
mod volleys;

pub use death::die;
pub use gait::DIRECTIONS;
pub use script::live;

use crate::arena::{ABOVE_STATUS, ARENA};
use crate::art::colors::RUBY;
use crate::art::perils::{ARROW, LANDING};
use crate::audio;
use crate::element::School;
use crate::world::{Wince, World};
use gait::Heading;
use vblank_kit::prelude::*;

const BODY_SIZE: Vec2 = xy(44, 75);
const BALL_SIZE: Vec2 = xy(44, 44);
/// The top center, where its hit box just meets the wall.
pub const HOME: Vec2 = Vec2::new(fx(160.0), fx(63.5));
const SPAWN_FRAMES: u32 = 64;
const FRAME_SIZE: i32 = 128;
const FURY_HASTE: Fx = fx(1.125);

const BEAST: Style = Style::WORLD.priority(2);

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Action {
    #[default]
    Gone,
    Spawn,
    Rest,
    Walk,
    Curl,
    Rush,
    Return,
    Uncurl,
    Fire,
    Die,
}

#[derive(Data, Default)]
pub struct Pet {
    /// The center of its frame and of its hit box.
    #[watch("pet_pos")]
    pub pos: Vec2,
    #[watch("pet_life")]
    pub life: u32,
    #[watch("pet_action")]
    pub action: Action,
    /// Frames since its animation began.
    pub age: u32,
    /// Once half its life is gone, it moves faster, fires more, and surges as it walks.
    pub is_furious: bool,
    heading: Heading,
    /// Where it was in each of the last few frames, latest first.
    wake: [Vec2; 8],
    /// Which way the ball rolls: 1 or -1 on each axis.
    diagonal: Vec2,
    /// The way that it is about to rush or spring, which arrows show; or zero.
    aim: Vec2,
    wince: Wince,
}

#[cart]
impl Pet {
    pub fn new(life: u32) -> Pet {
        Pet {
            pos: HOME,
            life,
            action: Action::Spawn,
            ..Pet::default()
        }
    }

    fn begin(&mut self, action: Action) {
        self.action = action;
        self.age = 0;
    }

    pub fn is_ball(&self) -> bool {
        matches!(self.action, Action::Rush | Action::Return)
    }

    fn hastened(&self, speed: Fx) -> Fx {
        if self.is_furious {
            speed * FURY_HASTE
        } else {
            speed
        }
    }

    fn roar(&self, world: &mut World) {
        world.shock(self.pos);
        world.camera.shake(3, 30);
        play(audio::ROAR);
    }

    /// Lets a frame pass.
    pub fn tick(&mut self) {
        self.age += 1;
        for i in (1..self.wake.len()).rev() {
            self.wake[i] = self.wake[i - 1];
        }
        self.wake[0] = self.pos;
    }

    pub fn hitbox(&self) -> Rect {
        Rect::around(self.pos, if self.is_ball() { BALL_SIZE } else { BODY_SIZE })
    }

    /// Trades blows with the hero, and says whether that has killed it.
    pub fn clash(&mut self, world: &mut World) -> bool {
        if matches!(self.action, Action::Gone | Action::Spawn | Action::Die) {
            return false;
        }
        let is_open = matches!(self.action, Action::Walk | Action::Rest | Action::Fire);
        let weakness = is_open.then_some(world.school().weakness);
        let damage = world.strike(self.hitbox(), weakness, self.life);
        self.life -= damage;
        self.wince.update(damage > 0);
        self.seethe(world);
        if self.action == Action::Rush && world.hero.hitbox().hits(self.hitbox()) {
            world.reward_daring();
        }
        // It goes home over her head, and unfolds slowly enough for her to step away.
        if !matches!(self.action, Action::Return | Action::Uncurl) {
            world.trample(self.hitbox());
        }
        self.life == 0
    }

    fn seethe(&mut self, world: &mut World) {
        if !self.is_furious && self.life <= world.school().pet_life / 2 {
            self.is_furious = true;
            self.roar(world);
        }
        if self.is_furious && self.age.is_multiple_of(3) {
            world.speck(self.pos + Vec2::polar(Angle::turns(self.age as i32 % 19 * 4, 19), 40));
        }
    }

    pub fn show(&self, school: &'static School) {
        let looks = &school.pet;
        let animation = match self.action {
            Action::Gone => return,
            Action::Spawn => return self.show_rising(school),
            Action::Die => return death::show_death(self, looks.rest.at(0)),
            Action::Rest | Action::Fire => looks.rest,
            Action::Curl => looks.curl,
            Action::Rush | Action::Return => looks.roll,
            Action::Uncurl => looks.uncurl,
            Action::Walk => match self.heading {
                Heading::Down => looks.down,
                Heading::Up => looks.up,
                Heading::Left | Heading::Right => looks.right,
            },
        };
        let is_mirrored = self.action == Action::Walk && self.heading == Heading::Left;
        let (style, image) = (BEAST.flip_x(is_mirrored), animation.at(self.age));
        if matches!(self.action, Action::Return | Action::Uncurl) {
            BEAST.priority(3).draw(LANDING, HOME);
        }
        if self.action == Action::Return {
            return style.translucent().draw(image, self.pos);
        }
        if self.is_ball() {
            style.flash(school.shadows[0]).draw(image, self.wake[7]);
            style.flash(school.shadows[1]).draw(image, self.wake[3]);
        } else if self.is_furious {
            for side in DIRECTIONS {
                style
                    .flash(const { RUBY.at(2) })
                    .draw(image, self.pos + side);
            }
        }
        self.wince.draw(style, image, self.pos);
        if self.aim != Vec2::ZERO {
            self.show_aim();
        }
    }

    fn show_aim(&self) {
        let angle = self.aim.angle();
        for i in 0..4 {
            let place = self.pos + Vec2::polar(angle, 42 + 14 * i);
            let arrow = ARROW.tag("blink").at(self.age + 4 * (4 - i) as u32);
            let style = BEAST.clip(ABOVE_STATUS).rotate(angle);
            style.priority(3).draw(arrow, place);
            // It shows through the hero too, who is often in the way.
            style.priority(5).translucent().draw(arrow, place);
        }
    }

    /// It starts as a shadow, which fills with colour from the feet up.
    fn show_rising(&self, school: &'static School) {
        let image = school.pet.rest.at(0);
        let unlit = FRAME_SIZE * (SPAWN_FRAMES - self.age) as i32 / SPAWN_FRAMES as i32;
        Style::WORLD.priority(1).draw(school.circle, ARENA.center());
        BEAST.flash(school.shadows[1]).draw(image, self.pos);
        BEAST
            .clip(Rect::new(0, unlit, 320, FRAME_SIZE + 2))
            .draw(image, self.pos);
    }
}
