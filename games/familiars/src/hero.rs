//! The hero: walking, dodging, swinging the sword and being hurt.

use crate::arena::ARENA;
use crate::art::colors::JADE;
use crate::art::hero::{HERO, SLASH};
use crate::art::magic::HERO_DUST;
use crate::audio;
use vblank_kit::prelude::*;

pub const FULL_HEALTH: u32 = 5;
pub const START: Vec2 = xy(160, 184);

const RADIUS: i32 = 4;
/// How close her middle comes to a wall.
const WALL_GAP: i32 = 8;
const WALK_SPEED: Fx = fx(1.875);
/// She is slower while she shoots or swings.
const ATTACK_SPEED: Fx = fx(1.25);
const DODGE_SPEED: Fx = fx(3.5);
const DODGE_FRAMES: u32 = 16;
const FRAMES_BETWEEN_DODGES: u32 = 36;
const SWING_FRAMES: u32 = 22;
/// The frame of a swing on which it lands.
const SWING_LANDS: u32 = 3;
const FRAMES_BETWEEN_BOLTS: u32 = 10;
const MERCY_FRAMES: u32 = 100;

const ACTOR: Style = Style::WORLD.priority(4);

#[derive(Data, Clone, Copy, Default, PartialEq)]
pub enum Stance {
    #[default]
    Stand,
    Walk,
    Dodge,
    Swing,
    Fallen,
}

#[derive(Data, Default)]
pub struct Hero {
    #[watch("hero_pos")]
    pub pos: Vec2,
    #[watch("health")]
    pub health: u32,
    pub facing: Angle,
    /// Whether her next blow with the sword is a great one.
    pub is_charged: bool,
    stance: Stance,
    /// Frames in this stance.
    age: u32,
    /// While this runs, she cannot be hurt again.
    mercy: Timer,
    reload: Timer,
    winded: Timer,
}

#[cart]
impl Hero {
    pub fn new() -> Hero {
        Hero {
            pos: START,
            health: FULL_HEALTH,
            facing: Angle::UP,
            ..Hero::default()
        }
    }

    /// Obeys the pad for a frame, and says whether she looses a bolt. Her attacks aim at `foe`.
    pub fn update(&mut self, input: Pad, foe: Vec2) -> bool {
        self.age += 1;
        self.mercy.tick();
        self.reload.tick();
        self.winded.tick();
        let heading = input.direction().normalized();
        match self.stance {
            Stance::Fallen => {}
            Stance::Dodge if self.age < DODGE_FRAMES => {
                self.step(Vec2::polar(self.facing, DODGE_SPEED));
            }
            // Held, and not only pressed, so that a press during a hit stop is not lost.
            _ if input.held(Button::B) && !self.winded.is_running() => self.dodge(heading),
            Stance::Swing if self.age < SWING_FRAMES => self.step(heading * ATTACK_SPEED),
            _ if input.held(Button::X) => {
                self.facing = self.pos.angle_to(foe);
                self.take(Stance::Swing);
                play(audio::SWING);
            }
            _ => return self.roam(heading, input.held(Button::A), foe),
        }
        false
    }

    fn roam(&mut self, heading: Vec2, is_shooting: bool, foe: Vec2) -> bool {
        let is_moving = heading != Vec2::ZERO;
        let stance = if is_moving {
            Stance::Walk
        } else {
            Stance::Stand
        };
        if stance != self.stance {
            self.take(stance);
        }
        if is_shooting {
            self.step(heading * ATTACK_SPEED);
            self.facing = self.pos.angle_to(foe);
        } else if is_moving {
            self.step(heading * WALK_SPEED);
            self.facing = heading.angle();
        }
        let looses = is_shooting && !self.reload.is_running();
        if looses {
            self.reload.start(FRAMES_BETWEEN_BOLTS);
        }
        looses
    }

    fn dodge(&mut self, heading: Vec2) {
        if heading != Vec2::ZERO {
            self.facing = heading.angle();
        }
        self.take(Stance::Dodge);
        self.winded.start(FRAMES_BETWEEN_DODGES);
        play(audio::DODGE);
    }

    fn take(&mut self, stance: Stance) {
        self.stance = stance;
        self.age = 0;
    }

    fn step(&mut self, by: Vec2) {
        self.pos = ARENA.grown(-WALL_GAP).clamp(self.pos + by);
    }

    pub fn hitbox(&self) -> Circle {
        Circle::new(self.pos, RADIUS)
    }

    pub fn can_be_hurt(&self) -> bool {
        self.health > 0 && !self.is_dodging() && !self.mercy.is_running()
    }

    pub fn is_dodging(&self) -> bool {
        self.stance == Stance::Dodge
    }

    pub fn lose_heart(&mut self) {
        self.health -= 1;
        self.mercy.start(MERCY_FRAMES);
        if self.health == 0 {
            self.take(Stance::Fallen);
        }
    }

    /// Whether her sword lands in this frame.
    pub fn is_striking(&self) -> bool {
        self.stance == Stance::Swing && self.age == SWING_LANDS
    }

    /// What her sword reaches.
    pub fn sweep(&self) -> Circle {
        Circle::new(self.pos + Vec2::polar(self.facing, 12), 20)
    }

    pub fn show(&self, clock: u32) {
        let quarter = self.facing.sector(4);
        let walk = match quarter {
            1 => HERO.tag("down"),
            3 => HERO.tag("up"),
            _ => HERO.tag("right"),
        };
        let image = match self.stance {
            Stance::Stand | Stance::Swing => walk.at(0),
            Stance::Walk => walk.at(self.age),
            Stance::Dodge => HERO.tag("tumble").at(self.age),
            Stance::Fallen => HERO.tag("fallen").at(0),
        };
        let mercy = self.mercy.left();
        let style = ACTOR
            .flip_x(quarter == 2)
            .flash_if(mercy > MERCY_FRAMES - 6);
        if self.is_dodging() {
            let wake = Vec2::polar(self.facing, self.age.min(8) as i32);
            style
                .flash(const { JADE.at(0) })
                .draw(image, self.pos - wake * 2);
            style
                .flash(const { JADE.at(1) })
                .draw(image, self.pos - wake);
        }
        if self.is_charged {
            for i in 0..3 {
                let orbit = Vec2::polar(Angle::turns(clock as i32 % 48 + 16 * i, 48), 15);
                ACTOR.draw(HERO_DUST.frame(0), self.pos + orbit);
            }
        }
        if mercy % 12 >= 6 && self.health > 0 {
            style.translucent().draw(image, self.pos);
        } else {
            style.draw(image, self.pos);
        }
        let slash = SLASH.tag("swing");
        if self.stance == Stance::Swing && !slash.is_over(self.age) {
            ACTOR.rotate(self.facing).draw(slash.at(self.age), self.pos);
        }
    }
}
