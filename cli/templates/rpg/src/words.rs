//! All that the game says. A phrase that lacks a language fails the build.

use crate::art::THEME;
use vblank_kit::ui::{Theme, Words};

/// In English, and in French.
pub type Phrase = [&'static str; 2];

/// A theme carries the words of the kit's own menus.
pub static THEMES: [Theme; 2] = [THEME, Theme { words: FRENCH, ..THEME }];
const FRENCH: Words = Words {
    paused: "Pause",
    resume: "Reprendre",
    quit: "Quitter",
    music: "Musique",
    effects: "Effets",
    back: "Retour",
    ..Words::ENGLISH
};

pub const BEGIN: Phrase = ["Begin", "Commencer"];
pub const GO_ON: Phrase = ["Continue", "Continuer"];
pub const OTHER_LANGUAGE: Phrase = ["Français", "English"];
pub const CONTROLS: Phrase = ["Walk into things. B: bag", "Avancez pour agir. B : sac"];
pub const FLOOR: Phrase = ["Floor", "Étage"];
pub const BAG: Phrase = ["In your bag:", "Dans votre sac :"];
pub const ITEMS: [Phrase; 2] =
    [["Tonic (heals you)", "Élixir (soigne)"], ["Flare (burns foes)", "Fusée (brûle)"]];
pub const YOU_FIND: Phrase = ["You find:", "Vous trouvez :"];
pub const KEEPER: Phrase = ["Keeper", "Gardien"];
pub const PLEA: Phrase = [
    "Ghosts have carried my lantern three floors down, and my knees hate stairs. Will you go?",
    "Des fantômes ont emporté ma lanterne au troisième sous-sol. Irez-vous la chercher ?",
];
pub const YES: Phrase = ["I will", "J'y vais"];
pub const NO: Phrase = ["Not yet", "Plus tard"];
pub const GIFT: Phrase = [
    "Bless you! Take this tonic, and head south-east. I shall go and put the kettle on.",
    "Merci de tout cœur ! Prenez cet élixir et allez au sud-est. Moi, je vais faire du thé.",
];
pub const WON: Phrase = ["The lantern! The boats are saved.", "La lanterne ! Sauvés, les bateaux."];
pub const LOST: Phrase = ["Your candle goes out...", "Votre bougie s'éteint..."];
