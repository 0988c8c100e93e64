//! One game in play, and the order of its frame.

use crate::cast::Cast;
use crate::difficulty::Difficulty;
use crate::sounds::STAGE_TUNE;
use crate::waves::whole_stage;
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
    pub fn begin(&mut self, difficulty: Difficulty, luck: u32) {
        *self = Stage::default();
        self.world.difficulty = difficulty;
        self.world.dice = Rng::new(luck);
        self.world.tally.lives = difficulty.pick(5, 3, 3);
        self.director = Script::new(whole_stage);
        play(STAGE_TUNE);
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
        self.cast.caravan.tick();
        self.director.resume(&mut self.cast, world);
        self.cast.sinsacks.retain(|sinsack| sinsack.update(world));
        self.cast.boss.update(world);
        world.update_wisps();
        world.update_bodies();
        world.move_hearts();
        world.move_bullets();
        world.update_spears();
        world.sweep_if_due();
        world.tally.award_lives(&mut world.notice);
        world.update_scenery();
    }

    /// Keeps the scenery alive behind the results.
    pub fn linger(&mut self) {
        self.world.clock += 1;
        self.world.update_scenery();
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
        world.show_bullets();
    }
}
