//! The music and the effects, and which of them goes with the state of play.

use vblank_kit::prelude::*;

use crate::Game;

fn for_band(tune: &str) -> String {
    format!("{}\n{tune}", include_str!("../music/band.txt"))
}

/// The one theme, in an arrangement.
fn theme(arrangement: &str) -> String {
    for_band(&format!(
        "{}\n{arrangement}",
        include_str!("../music/theme.txt")
    ))
}

fn chase_theme(tempo: u32) -> String {
    theme(&format!(
        "tempo {tempo}\n{}",
        include_str!("../music/chase.txt")
    ))
}

asset!(pub TITLE_TUNE: Music = music(theme(include_str!("../music/title.txt"))));
asset!(CHASE_TUNE: Music = music(chase_theme(168)));
asset!(HURRY_TUNE: Music = music(chase_theme(190)));
asset!(pub OPENING: Music = music(for_band(include_str!("../music/opening.txt"))));
asset!(pub CLEARED: Music = music(for_band(include_str!("../music/cleared.txt"))));
asset!(pub INTERLUDE: Music = music(for_band(include_str!("../music/interlude.txt"))));
asset!(pub GAME_OVER: Music = music(for_band(include_str!("../music/game_over.txt"))));

asset!(BITE: Effect = effect("@triangle v10 o4 a32~d' & d'64"));
asset!(SWALLOW: Effect = effect("@triangle v10 o4 a32~d & d64"));
/// The dots take turns at these.
pub const CHOMPS: [Effect; 2] = [BITE, SWALLOW];

asset!(pub PELLET_EATEN: Effect = effect("priority 6; @pulse25 v11 o3 d8~d''"));
asset!(pub GHOST_EATEN: Effect = effect("priority 7; @chip o5 l32 d, a, d f# a d' a'8"));
asset!(pub FRUIT_EATEN: Effect = effect("priority 6; @marimba o6 l32 a f a d'8"));
asset!(pub BONUS_LIFE: Effect = effect("priority 8; @bell o6 l16 [c g c' r]2 e'4"));
asset!(pub CAUGHT: Effect = effect(
    "priority 8
     a: @chip o5 l16 g f# g r e- d e- r c b, c r g,4~c, @zap c8
     b: @chip_bass o3 l4 c b-, a-, g, @kick c8"
));
asset!(FRIGHT: Effect = effect(
    "priority 5; tempo 170
     a: @pulse12 v9 o5 l16 loop [d f g# b]2 [e- f# a c']2 [e g b- c#']2 [e- f# a c']2
     b: @chip_bass v11 o2 l8 q5 [d d']2 [e- e-']2 [e e']2 [e- e-']2"
));
asset!(EYES_FLEEING: Effect = effect("@sine v9 o6 loop a8~a,"));
asset!(pub PAUSE: Effect = effect("@marimba o5 l16 a d' a8"));
asset!(pub CURSOR: Effect = effect("@pulse25 v9 o5 a32"));
asset!(pub SWITCH: Effect = effect("@pulse25 v9 o5 l32 a d'"));
asset!(pub LEAP: Effect = effect("priority 7; @pulse12 o4 f8~f'"));
asset!(pub SLIP: Effect = effect("priority 7; @flute o5 c8~c' & c'2~c,"));
asset!(pub BONK: Effect = effect("priority 7; a: @cowbell o3 g4; b: @boom v9 o3 c8"));

/// Keeps the right things playing. The tune holds its place while the ghosts are blue.
#[cart]
pub fn accompany(game: &Game) {
    let tune = if game.haste() > 0 {
        HURRY_TUNE
    } else {
        CHASE_TUNE
    };
    tune.keep_playing();
    let hunting = game.fright.left > 0;
    if hunting {
        Music::pause();
    } else {
        Music::resume();
    }
    sound_while(FRIGHT, hunting);
    sound_while(
        EYES_FLEEING,
        game.ghosts.iter().any(|ghost| ghost.is_eyes()),
    );
}

#[cart]
fn sound_while(sound: Effect, wanted: bool) {
    if wanted {
        sound.keep_playing();
    } else if sound.is_playing() {
        sound.stop();
    }
}

/// Ends all that [`accompany`] keeps playing.
#[cart]
pub fn silence() {
    Music::stop();
    sound_while(FRIGHT, false);
    sound_while(EYES_FLEEING, false);
}
