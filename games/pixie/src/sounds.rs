//! Music and effects. Warnings outrank everything but being hurt.

use vblank_kit::prelude::*;

asset!(pub HALLOW_TUNE: Music = music_file("music/hallow.txt"));
asset!(pub FIRST_TUNE: Music = music_file("music/first.txt"));
asset!(pub SECOND_TUNE: Music = music_file("music/second.txt"));
asset!(pub ENDING_TUNE: Music = music_file("music/ending.txt"));
asset!(pub LAMENT: Music = music_file("music/lament.txt"));

asset!(pub CURSOR: Effect = effect("@bell v10 o6 l32 a d'8"));
asset!(pub CONFIRM: Effect = effect("@bell o5 l32 d f# a g# a d'4"));
asset!(pub CANCEL: Effect = effect("@bell v10 o5 l32 a f#8"));

asset!(pub JUMP: Effect = effect("priority 2; @pulse25 v8 o4 d16~d'"));
asset!(pub FLAP: Effect = effect("priority 0; @whoosh v9 o5 c16"));
asset!(pub SHOOT: Effect = effect("priority 0; gap 7; @sine v8 o6 a32~d"));
asset!(pub SCATTER: Effect = effect("priority 1; @noise v10 o5 c16~c,"));
asset!(pub COMET: Effect = effect("@saw v11 o6 f#8~f#,,"));
asset!(pub DASH: Effect = effect("priority 5; @whoosh v15 o4 c8~c'"));
asset!(pub CLOSE_CALL: Effect = effect("priority 6; @bell v14 o6 l32 f# c#' g#'8"));
asset!(pub THWACK: Effect = effect("priority 2; gap 6; @tom v11 o3 f#16"));
asset!(pub CRUNCH: Effect = effect("priority 5; a: @kick v15 o2 f#8; b: @bell v12 o6 l32 g# c#"));
asset!(pub HIT: Effect = effect("priority 1; gap 6; @noise v8 o6 c32"));
asset!(pub HEAL: Effect = effect("@sine v12 o6 l32 d f# a"));
asset!(pub DRINK: Effect = effect("priority 6; @triangle o4 l16 d~a f~c' a~f' d'8~d''"));
asset!(pub OUCH: Effect = effect("priority 8; a: @pulse12 o5 a8~d,; b: @kick o3 g8"));
asset!(pub FALLEN: Effect = effect("priority 9; a: @pulse12 o6 d2~d,,,; b: @boom o3 c2"));

asset!(pub SUMMON: Effect = effect("priority 7; a: @choir o4 d2~d'; b: @crash o4 c1"));
asset!(pub NEIGH: Effect =
    effect("priority 5; @saw v11 vibrato=160 vibrato_rate=14 vibrato_delay=0 o5 a16~f' & f'4~g"));
asset!(pub GASP: Effect = effect("priority 7; @flute v14 o4 f#4.~f#''"));
asset!(pub SHRIEK: Effect =
    effect("priority 7; @saw v12 vibrato=90 vibrato_rate=20 vibrato_delay=0 o6 g#4.~c#"));
asset!(pub SWOOP: Effect = effect("@whoosh v15 o3 c2"));
asset!(pub FUSE: Effect = effect("priority 3; @noise v7 o7 l32 [c r]4"));
asset!(pub SPIT: Effect = effect("@tom v13 o3 c8~c'"));
asset!(pub EXPLODE: Effect = effect("priority 5; @boom v13 o3 e4."));
asset!(pub HATCH: Effect = effect("priority 1; @marimba v8 o6 l32 a d'"));
asset!(pub POP: Effect = effect("priority 3; @sine v12 o6 d16~d,"));
asset!(pub ZAP: Effect = effect("priority 2; @zap v9 o5 a16"));
asset!(pub CHARGE_UP: Effect = effect("priority 5; @pulse12 v9 o5 d4~d''"));
asset!(pub SHINE: Effect = effect("priority 6; gap 1; @bell v13 o6 d8"));
asset!(pub BEAMS: Effect = effect("priority 5; @saw v9 lowpass=1400 o2 loop {0 12 7 19} d1"));
asset!(pub SHATTER: Effect =
    effect("priority 6; a: @bell o7 l32 a f d' g# e a d; b: @crash v10 o5 c2"));
asset!(pub UNSHEATHE: Effect = effect("priority 6; @pluck o6 l32 d e f g# a b c#' d'8"));
asset!(pub WHIRL: Effect = effect("@whoosh v13 o5 l16 [c e]3 l8 c a, f,4"));
asset!(pub CIRCLE: Effect = effect("priority 7; a: @organ o5 {0 3 6 12} d4.; b: @boom o2 a2"));
asset!(pub GIGGLE: Effect = effect("priority 2; gap 12; @pulse25 v8 o6 l32 a r g# r f"));
asset!(pub SQUELCH: Effect = effect("priority 3; @triangle o4 l32 a~d f~a, d16~d,"));
asset!(pub BURP: Effect =
    effect("priority 7; @saw v15 vibrato=200 vibrato_rate=18 vibrato_delay=0 o2 d4~f & f4~a,"));
asset!(pub THUD: Effect = effect("priority 7; a: @kick v15 o2 g2; b: @boom o2 c4"));
asset!(pub TICK: Effect = effect("priority 5; @marimba v14 o6 g#16"));
asset!(pub GO_OFF: Effect = effect("priority 8; a: @boom o2 g1; b: @crash o4 c1"));
asset!(pub RETCH: Effect = effect("priority 6; @reed v12 o3 l8 d~f r16 e~g# r16 f~d'"));
asset!(pub VOMIT: Effect = effect("priority 6; @harp v15 o5 l32 d e f# g# a b c#' d' e' f#' a'4"));
