//! The attract demo: a simple pilot fights each pet in turn.

use crate::arena::ARENA;
use crate::battle::Stage;
use crate::menus::SHELL;
use crate::{Game, Scene, hud};
use vblank_kit::prelude::*;

/// How far ahead the pilot sees a sweep coming.
const FORESIGHT_FRAMES: u32 = 5;

#[cart]
pub async fn exhibit(game: &mut Game) {
    game.world.score = 0;
    game.world.victories = 0;
    game.world.is_gentle = false;
    game.summon(Stage::Pet);
    game.scene = Scene::Demo;
    SHELL.transition.uncover(game, hud::show_battle).await;
    SHELL.demo(game, step).await;
    SHELL.transition.cover(game, hud::show_battle).await;
    game.world.element = game.world.element.after(1);
}

#[cart]
fn step(game: &mut Game) -> bool {
    let input = pilot(game);
    game.advance(input);
    hud::show_battle(game);
    game.world.hero.health > 0 && !game.is_foe_beaten()
}

/// Keeps a sword's length from the pet, and rolls through whatever comes close.
#[cart]
fn pilot(game: &Game) -> Pad {
    let (hero, pet) = (&game.world.hero, &game.pet);
    let nearest = pet.hitbox().clamp(hero.pos);
    let range = if pet.is_ball() { 80 } else { 28 };
    let post = nearest + Vec2::polar(pet.pos.angle_to(hero.pos), range);
    let way = ARENA.grown(-12).clamp(post) - hero.pos;
    let is_swept = game
        .world
        .sweeps
        .iter()
        .any(|sweep| sweep.after(FORESIGHT_FRAMES).touches(hero.hitbox()));
    let is_in_reach = hero.pos.near(nearest, 36);
    Pad::default()
        .with(Button::Left, way.x < -4)
        .with(Button::Right, way.x > 4)
        .with(Button::Up, way.y < -4)
        .with(Button::Down, way.y > 4)
        .with(Button::A, !pet.is_ball() && hero.quiver > 0)
        .with(Button::X, !pet.is_ball() && is_in_reach)
        .with(Button::B, is_swept || hero.pos.near(nearest, 12))
}
