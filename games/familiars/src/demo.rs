//! The attract demo: a simple pilot fights each pet in turn.

use crate::arena::ARENA;
use crate::pet::Action;
use crate::{Game, Scene, hud};
use vblank_kit::prelude::*;

const DEMO_FRAMES: u32 = 20 * 60;

#[cart]
pub async fn exhibit(game: &mut Game) {
    game.world.score = 0;
    game.world.rank = 0;
    game.summon(Scene::Demo);
    let mut input = Pad::default();
    while game.clock < DEMO_FRAMES && game.world.hero.health > 0 && game.pet.action != Action::Gone
    {
        input = pilot(game, input);
        game.advance(input);
        game.show_battle();
        hud::prompt(200, game.clock, "DEMO - PRESS START");
        frame().await;
        if pad(0).any_pressed() {
            break;
        }
    }
    game.world.element = game.world.element.after(1);
}

/// Circles the pet at a distance, shoots when that can hurt it, and dodges what comes close.
#[cart]
fn pilot(game: &Game, before: Pad) -> Pad {
    let hero = game.world.hero.pos;
    let orbit = (hero - game.pet.pos)
        .rotated(Angle::degrees(14.0))
        .with_length(105);
    let way = ARENA.grown(-20).clamp(game.pet.pos + orbit) - hero;
    let is_cornered = hero.near(game.pet.pos, 48);
    let is_under_fire = game
        .world
        .shots
        .flying
        .iter()
        .any(|shot| shot.pos.near(hero, 18));
    before
        .next_frame()
        .with(Button::Left, way.x < -6)
        .with(Button::Right, way.x > 6)
        .with(Button::Up, way.y < -6)
        .with(Button::Down, way.y > 6)
        .with(Button::A, !game.pet.is_ball())
        .with(Button::B, is_cornered || is_under_fire)
}
