//! One level in play.

use crate::art::colors::{PLUM, RED};
use crate::art::fixtures::EXIT;
use crate::foes::{Act, Foe, Foes, Phase};
use crate::hero::{Hero, Stance};
use crate::layers::BEHIND;
use crate::levels::{GROUND, LEVELS, Level, MAPS};
use crate::locks::Locks;
use crate::loot::{Loot, MOST_LOOT};
use crate::scale::SCREEN;
use crate::scenery::{MOST_LAMPS, MOST_PITS, MOST_SIGNS};
use crate::shrines::{self, Bookmark};
use crate::slabs::Slab;
use crate::solids::MOST_FOES;
use crate::solids::MOST_MACHINES;
use crate::solids::MOST_SLABS;
use crate::solids::Solids;
use crate::sounds::{BOSS_TUNE, KINDLE};
use crate::specks::{DUST, PUFF, SPARK};
use crate::world::World;
use crate::{arrows, themes};
use vblank_kit::prelude::*;

/// The camera looks this far ahead of the hero, and above his feet.
const LEAD: i32 = 28;
const EYE_LEVEL: i32 = 52;
/// Holding Down for this long looks below.
const PEER_FRAMES: u32 = 30;

#[derive(Data, Default)]
pub struct Stage {
    /// From 1.
    #[watch("level")]
    pub number: usize,
    pub world: World,
    pub foes: Foes,
    pub locks: Locks,
    pub bookmark: Option<Bookmark>,
    /// Whether it began at a shrine, and so sets no time.
    pub was_resumed: bool,
    slabs: Pool<Slab, MOST_SLABS>,
    loot: Pool<Loot, MOST_LOOT>,
    solids: Solids,
    /// The point that the camera follows.
    focus: Vec2,
}

#[cart]
impl Stage {
    pub fn level(&self) -> &'static Level {
        &LEVELS.items()[self.number - 1]
    }

    pub fn theme(&self) -> &'static themes::Theme {
        &themes::THEMES[self.level().theme]
    }

    pub fn begin(&mut self, number: usize, score: u32, cranes: u32) {
        self.number = number;
        let (level, map) = (self.level(), MAPS[number - 1]);
        GROUND.show(map, Style::WORLD.priority(1));
        self.world = World::default();
        self.world.score = score;
        self.world.cranes = cranes;
        self.was_resumed = false;
        let (pos, size) = (Vec2::ZERO, map.size());
        self.world.camera = Camera::new(SCREEN, Rect { pos, size });
        self.place_hero(level.start);
        self.bookmark = None;
        self.locks = level.locks;
        self.foes.clear();
        for body in level.foes.iter().take(MOST_FOES) {
            self.foes.push(Foe::new(*body));
        }
        self.slabs.clear();
        for slab in level.slabs.iter().take(MOST_SLABS) {
            self.slabs.push(*slab);
        }
        self.loot.clear();
        for loot in level.loot.iter().take(MOST_LOOT) {
            self.loot.push(*loot);
        }
    }

    /// Skips to a shrine of the level that has just begun, if the map still has it.
    pub fn resume(&mut self, bookmark: Bookmark) {
        if let Some(feet) = self.level().shrines.get(bookmark.shrine) {
            self.place_hero(*feet);
            self.world.hero.bless();
            self.was_resumed = true;
            self.bookmark = Some(bookmark);
            self.locks.reopen(bookmark.open_doors);
            let is_beaten = |door: usize| bookmark.open_doors >> door & 1 != 0;
            (self.foes).retain(|foe| !foe.body.guards.is_some_and(is_beaten));
        }
    }

    fn place_hero(&mut self, feet: Vec2) {
        self.world.hero = Hero::new(feet);
        self.focus = feet + xy(LEAD, -EYE_LEVEL);
        self.world.camera.look_at(self.focus);
    }

    pub fn update(&mut self, held: Pad) {
        self.world.camera.update();
        if self.world.hit_stop.holds() {
            self.world.hero.listen(held);
            return;
        }
        self.world.clock += 1;
        self.solids.clear();
        self.move_fixtures();
        self.move_foes();
        self.move_hero(held);
        self.light_shrine();
        arrows::update(&mut self.world);
        self.world.move_specks();
        self.follow_hero();
    }

    fn move_fixtures(&mut self) {
        for machine in self.level().machines.iter().take(MOST_MACHINES) {
            if self.world.sees(machine.range) {
                machine.update(&mut self.world, &mut self.solids);
            }
        }
        for slab in self.slabs.iter_mut() {
            slab.update(&mut self.world, &mut self.solids);
        }
        (self.locks).update(&mut self.world, &self.foes, &mut self.solids);
        let (hero, blow) = (self.world.hero.feet(), self.world.hero.blow());
        (self.loot)
            .retain(|loot| !loot.center.near(hero, 64) || loot.update(blow, &mut self.world));
    }

    #[budget(400_000)]
    fn move_foes(&mut self) {
        let blow = self.world.hero.blow();
        self.world.queues = [0, 0];
        self.world.bout.tick();
        (self.foes).retain(|foe| foe.update(blow, &mut self.world, &mut self.solids));
        if !self.is_lost() && self.boss().is_some_and(|boss| boss.body.health > 0) {
            BOSS_TUNE.keep_playing();
        }
    }

    fn light_shrine(&mut self) {
        let places = self.level().shrines;
        if let Some(shrine) = shrines::visited(places, self.world.hero.mover.rect) {
            if self.bookmark.is_none_or(|mark| mark.shrine != shrine) {
                (self.world).splash(places[shrine] - xy(0, 18), Burst::SPARKS, SPARK);
                play(KINDLE);
            }
            let open_doors = self.locks.open_doors();
            self.bookmark = Some(Bookmark { shrine, open_doors });
        }
    }

    fn move_hero(&mut self, held: Pad) {
        let pits = self.level().pits;
        let world = &mut self.world;
        if world.hero.update(held, &self.solids) {
            world.splash(world.hero.feet(), PUFF, DUST);
        }
        let mover = world.hero.mover;
        let is_lost = mover.contacts.crushed
            || mover.rect.top() > world.camera.world.bottom()
            || (pits.iter().take(MOST_PITS)).any(|pit| pit.kills(mover.rect));
        if is_lost {
            world.kill_hero();
        }
    }

    /// The view rises and falls with the floor that he is on, and not with each jump.
    fn follow_hero(&mut self) {
        let hero = &self.world.hero;
        if hero.stance == Stance::Dead {
            return;
        }
        let eyes = hero.feet() + xy(hero.facing * LEAD, -EYE_LEVEL);
        self.focus.x = self.focus.x.toward(eyes.x, 3);
        if hero.stance == Stance::Crouch && hero.age > PEER_FRAMES {
            self.focus.y = eyes.y + 80;
        } else if hero.mover.contacts.ground {
            self.focus.y = eyes.y;
        } else if eyes.y > self.focus.y {
            self.focus.y = eyes.y + hero.mover.vel.y * 6;
        }
        self.world.camera.follow(self.focus, xy(8, 0), fx(0.125));
    }

    /// The sensei or the shogun, once he has seen the hero.
    pub fn boss(&self) -> Option<&Foe> {
        let last = self.foes.as_slice().last();
        last.filter(|foe| foe.body.kind.is_boss() && foe.body.act != Act::Wait)
    }

    pub fn is_cleared(&self) -> bool {
        let hero = &self.world.hero;
        hero.health > 0 && hero.mover.contacts.ground && hero.feet().near(self.level().exit, 10)
    }

    pub fn is_lost(&self) -> bool {
        self.world.hero.stance == Stance::Dead
    }

    pub fn show(&self) {
        let (level, world) = (self.level(), &self.world);
        let (origin, clock) = (world.camera.origin(), world.clock);
        Viewport::WORLD.look_from(origin);
        let depth = world.camera.view.top() / (world.camera.world.size.y - SCREEN.y).max(1);
        self.theme().show(origin, depth, clock);
        let view = world.camera.view.grown(48);
        // The hall takes on the colour of the shogun's temper.
        match self.boss().map(|boss| boss.body.phase) {
            Some(Phase::Thunder) => BEHIND.translucent().rect(view, const { PLUM.at(0) }),
            Some(Phase::Fury) => BEHIND.additive().rect(view, const { RED.at(0) }),
            _ => {}
        }
        for lamp in level.lamps.iter().take(MOST_LAMPS) {
            if view.contains(lamp.center) {
                lamp.show(clock);
            }
        }
        let mut read = None;
        for sign in level.signs.iter().take(MOST_SIGNS) {
            sign.show();
            if sign.is_read_from(world.hero.feet()) {
                read = Some(sign);
            }
        }
        // After the loop, so that the bounds count one sign's words and not every sign's.
        if let Some(sign) = read {
            sign.show_words();
        }
        shrines::show(level.shrines, self.bookmark, clock);
        BEHIND.draw(EXIT.tag("shine"), level.exit);
        self.locks.show(world);
        for machine in level.machines.iter().take(MOST_MACHINES) {
            if view.hits(machine.range) {
                machine.show(clock);
            }
        }
        for slab in self.slabs.iter().filter(|slab| view.hits(slab.rect)) {
            slab.show();
        }
        for loot in self.loot.iter().filter(|loot| view.contains(loot.center)) {
            loot.show(clock, world.cranes);
        }
        for foe in &self.foes {
            if view.grown(32).contains(foe.body.feet) {
                foe.body.show();
            }
        }
        world.hero.show(clock);
        for pit in level.pits.iter().take(MOST_PITS) {
            if view.hits(pit.rect) {
                pit.show(world);
            }
        }
        arrows::show(world);
        world.show_specks();
    }
}
