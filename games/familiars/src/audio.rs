//! Tunes and effects. The tunes are jigs in E Dorian, and share one motif: a leap of a fifth and a turn.

use vblank_kit::prelude::*;

asset!(pub TITLE_TUNE: Music = music_file("music/title.txt"));
asset!(pub PET_TUNE: Music = music_file("music/pet.txt"));
asset!(pub DUEL_TUNE: Music = music_file("music/duel.txt"));
asset!(pub ENDING_TUNE: Music = music_file("music/ending.txt"));
asset!(pub FANFARE: Music = music_file("music/fanfare.txt"));
asset!(pub LAMENT: Music = music_file("music/lament.txt"));

asset!(pub TICK: Effect = effect("@pulse25 v8 o6 l32 e b"));
asset!(pub CHIME: Effect = effect("@bell o5 l16 e b e'8"));

asset!(pub SHOOT: Effect = effect("priority 2; gap 8; @zap v9 o6 a32"));
asset!(pub SWING: Effect = effect("@whoosh v15 o6 c16"));
asset!(pub DODGE: Effect = effect("@whoosh v15 o4 c8~g"));
asset!(pub CHARGE: Effect = effect("priority 7; @bell o6 l32 e g b e'8"));
asset!(pub HIT: Effect = effect("priority 3; gap 6; @pulse25 v11 o3 a32~d"));
asset!(pub CLEAVE: Effect = effect("a: @snare o4 c8; b: @zap o4 d8"));
asset!(pub GLANCE: Effect = effect("priority 3; gap 6; @pulse12 v11 o7 l32 e"));
asset!(pub OUCH: Effect = effect("priority 8; a: @saw o5 a8~d, d8~d,; b: @boom o4 c8"));

asset!(pub SUMMON: Effect = effect("@chip o3 l16 {0 7 12} e g b e' g' b' e''4"));
asset!(pub ROAR: Effect = effect("priority 7; a: @saw o2 a8~d' d'4~d; b: @boom o2 c4."));
asset!(pub MORPH: Effect = effect("priority 6; @pulse25 v14 o3 {0 5} d8.~d''"));
asset!(pub STOMP: Effect = effect("@kick v10 o3 c16"));
asset!(pub THUD: Effect = effect("priority 6; a: @boom o3 c8; b: @kick o3 g8"));
asset!(pub BLAST: Effect = effect("priority 7; a: @boom o3 c4; b: @kick o3 e4"));
asset!(pub BLINK: Effect = effect("@sine v11 o5 {0 12} d8~d'"));

asset!(pub ALARM: Effect = effect("priority 8; @pulse25 v12 o5 l16 b e' b e'"));
asset!(pub ERUPT: Effect = effect("gap 6; @boom v10 o4 c8"));
asset!(pub SURF: Effect = effect("priority 6; @whoosh v15 o3 c2~c'"));
asset!(pub CLICK: Effect = effect("gap 12; @rim v9 o5 c32"));

asset!(pub GURGLE: Effect = effect("@sine o4 l32 d~a f~c' a~f'"));
asset!(pub HURL: Effect = effect("@tom o3 l16 g c8"));
asset!(pub FLARE: Effect = effect("gap 8; @boom v11 o5 g8~c"));
asset!(pub CRACKLE: Effect = effect("@pulse12 v14 o6 {0 6 13} a8~d"));
