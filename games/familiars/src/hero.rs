//! The hero: walking, dodging, swinging the sword and being hurt.

use crate::arena::{ABOVE_STATUS, ARENA};
use crate::art::colors::JADE;
use crate::art::hero::{HERO, SLASH};
use crate::art::magic::HERO_DUST;
use crate::audio;
use crate::pet::DIRECTIONS;
use vblank_kit::prelude::*;

/// Only her sword refills it.
pub const QUIVER_SIZE: u32 = 8;
const START: Vec2 = xy(160, 180);

const RADIUS: i32 = 4;
/// How close her middle comes to a wall.
const WALL_GAP: i32 = 8;
const WALK_SPEED: Fx = fx(1.875);
/// She is slower while she shoots or swings.
const ATTACK_SPEED: Fx = fx(1.25);
const DODGE_SPEED: Fx = fx(3.0);
const DODGE_FRAMES: u32 = 18;
const FRAMES_BETWEEN_DODGES: u32 = 38;
const SWING_FRAMES: u32 = 22;
/// The frame of a swing on which it lands.
const SWING_LANDS: u32 = 3;
/// The last on which it still meets shots.
const PARRY_ENDS: u32 = 10;
const FRAMES_BETWEEN_BOLTS: u32 = 12;
const DRY_FIRE_FRAMES: u32 = 45;
const MERCY_FRAMES: u32 = 80;

const ACTOR: Style = Style::WORLD.priority(4).clip(ABOVE_STATUS);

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
    /// Hearts lost in this fight.
    pub wounds: u32,
    #[watch("quiver")]
    pub quiver: u32,
    /// Runs after she has tried to shoot with an empty quiver.
    pub dry_fire: Timer,
    /// Whether she has rolled through anything in this fight.
    pub has_dared: bool,
    facing: Angle,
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
    pub fn new(health: u32) -> Hero {
        Hero {
            pos: START,
            health,
            quiver: QUIVER_SIZE,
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
        self.dry_fire.tick();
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

    fn roam(&mut self, heading: Vec2, wants_to_shoot: bool, foe: Vec2) -> bool {
        if wants_to_shoot && self.quiver == 0 && !self.reload.is_running() {
            self.dry_fire.start(DRY_FIRE_FRAMES);
            play(audio::CLICK);
        }
        let is_shooting = wants_to_shoot && self.quiver > 0;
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
            self.quiver -= 1;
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

    pub fn step(&mut self, by: Vec2) {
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
        self.wounds += 1;
        self.mercy.start(MERCY_FRAMES);
        if self.health == 0 {
            self.take(Stance::Fallen);
        }
    }

    /// Whether her sword lands in this frame.
    pub fn is_striking(&self) -> bool {
        self.stance == Stance::Swing && self.age == SWING_LANDS
    }

    pub fn is_parrying(&self) -> bool {
        self.stance == Stance::Swing && (SWING_LANDS..=PARRY_ENDS).contains(&self.age)
    }

    /// What her sword reaches.
    pub fn reach(&self) -> Circle {
        Circle::new(self.pos + Vec2::polar(self.facing, 14), 26)
    }

    /// What it clears from the floor. She faces the foe, so this is on every side.
    pub fn surroundings(&self) -> Circle {
        Circle::new(self.pos, 24)
    }

    pub fn restock(&mut self) {
        self.quiver = (self.quiver + 1).min(QUIVER_SIZE);
    }

    fn image(&self) -> Image {
        let (walk, shoot, swing) = match self.facing.sector(4) {
            1 => (
                HERO.tag("down"),
                HERO.tag("shoot_down"),
                HERO.tag("swing_down"),
            ),
            3 => (HERO.tag("up"), HERO.tag("shoot_up"), HERO.tag("swing_up")),
            _ => (
                HERO.tag("right"),
                HERO.tag("shoot_right"),
                HERO.tag("swing_right"),
            ),
        };
        let afoot = if self.reload.is_running() {
            shoot
        } else {
            walk
        };
        match self.stance {
            Stance::Stand => afoot.at(0),
            Stance::Walk => afoot.at(self.age),
            Stance::Swing => swing.at(self.age),
            Stance::Dodge => HERO.tag("tumble").at(self.age),
            Stance::Fallen => HERO.tag("fallen").at(0),
        }
    }

    pub fn show(&self, clock: u32) {
        let (quarter, image) = (self.facing.sector(4), self.image());
        let mercy = self.mercy.left();
        let style = ACTOR
            .flip_x(quarter == 2)
            .flash_if(mercy > MERCY_FRAMES - 4);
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
                let orbit = Vec2::polar(Angle::turns(clock as i32 % 48 + 16 * i, 48), 19);
                ACTOR.draw(HERO_DUST.frame(0), self.pos + orbit);
            }
        }
        // An edge, and not a blink, so that she is never harder to find.
        if mercy > 0 && self.health > 0 {
            let edge = if mercy % 12 >= 6 {
                Color::WHITE
            } else {
                const { JADE.at(2) }
            };
            for side in DIRECTIONS {
                style.flash(edge).draw(image, self.pos + side);
            }
        }
        style.draw(image, self.pos);
        let slash = SLASH.tag("swing");
        if self.stance == Stance::Swing && !slash.is_over(self.age) {
            ACTOR.rotate(self.facing).draw(slash.at(self.age), self.pos);
        }
    }
}
