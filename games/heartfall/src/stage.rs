//! One game in play, and the order of its frame.

use crate::cast::Cast;
use crate::difficulty::Difficulty;
use crate::sounds::{BOSS_TUNE, STAGE_TUNE};
use crate::waves::direct;
use crate::world::World;
use vblank_kit::prelude::*;

#[derive(Data, Default)]
pub struct Stage {
    pub world: World,
    pub cast: Cast,
    director: Script<Cast, World>,
}

#[cart]
impl Stage {
    /// Begins the whole route, or the one part of it that is to be practised.
    pub fn begin(&mut self, difficulty: Difficulty, luck: u32, practice: Option<usize>) {
        *self = Stage::default();
        self.world.difficulty = difficulty;
        self.world.dice = Rng::new(luck);
        self.world.tally.lives = difficulty.lives();
        self.cast.part = practice.unwrap_or(0);
        self.cast.is_practice = practice.is_some();
        self.director = Script::new(direct);
        play(STAGE_TUNE);
    }

    /// Continues a lost game from where it stopped.
    pub fn revive(&mut self) {
        self.world.tally.start_again(self.world.difficulty.lives());
        play(if self.world.backdrop.is_descending {
            BOSS_TUNE
        } else {
            STAGE_TUNE
        });
    }

    pub fn is_lost(&self) -> bool {
        self.world.tally.lives == 0 && !self.world.hero.away.is_running()
    }

    pub fn is_won(&self) -> bool {
        !self.director.is_running()
    }

    pub fn update(&mut self, held: Pad) {
        let world = &mut self.world;
        world.clock += 1;
        world.update_hero(held);
        world.shots.update();
        self.director.resume(&mut self.cast, world);
        self.cast.sinsacks.retain(|sinsack| sinsack.update(world));
        self.cast.boss.update(world);
        world.update_wisps();
        world.update_bodies();
        world.move_hearts();
        world.move_bullets();
        world.update_spears();
        world.update_lasers();
        world.sweep_if_due();
        world.tally.award_lives();
        world.update_scenery();
    }

    pub fn show(&self) {
        let world = &self.world;
        world.backdrop.show(world.camera.origin());
        world.show_hearts();
        world.shots.show();
        world.show_bodies();
        world.show_wisps();
        for sinsack in &self.cast.sinsacks {
            sinsack.show(world.clock);
        }
        self.cast.boss.show(world.clock);
        world.show_effects();
        world.show_hero();
        world.show_spears();
        world.show_lasers();
        world.show_bullets();
        if self.cast.boss.is_attacking {
            self.cast.boss.show_status(world.is_dangerous);
        } else {
            world.notice.show(world.is_dangerous);
        }
    }
}
