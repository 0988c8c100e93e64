//! Music and effects. Those that sound all the time are quiet, and give way to the rest.

use vblank_kit::prelude::*;

asset!(pub TITLE_TUNE: Music = music_file("music/title.txt"));
asset!(pub STAGE_TUNE: Music = music_file("music/stage.txt"));
asset!(pub BOSS_TUNE: Music = music_file("music/boss.txt"));
asset!(pub ENDING_TUNE: Music = music_file("music/ending.txt"));
asset!(pub LAMENT: Music = music_file("music/lament.txt"));

asset!(pub CURSOR: Effect = effect("@pulse25 v9 o6 l32 d f"));
asset!(pub CONFIRM: Effect = effect("@chip o5 l32 f b- d' f'8"));

asset!(pub SHOOT: Effect = effect("priority 0; gap 8; @zap v7 o6 a32"));
asset!(pub HIT: Effect = effect("priority 1; gap 6; @noise v8 o6 c32"));
asset!(pub CATCH: Effect = effect("priority 2; gap 4; @sine v8 o6 l32 d a"));
asset!(pub JUGGLE: Effect = effect("priority 2; gap 7; @triangle v9 o4 d16~a"));
asset!(pub GRAZE: Effect = effect("priority 3; gap 4; @noise v9 o7 c32~g"));
asset!(pub PRIZE: Effect = effect("priority 7; @bell o5 l16 b- d' f' b-'4"));
asset!(pub BAR_FULL: Effect = effect("priority 5; @bell o6 l16 f a d'4"));
asset!(pub HYPER: Effect =
    effect("priority 7; a: @whoosh o4 c2; b: @chip o5 l32 d f a d' f a d' f' a'4"));
asset!(pub ONE_UP: Effect = effect("priority 7; @pulse25 o5 l16 f a c' f' c' f'8"));
asset!(pub MISS: Effect = effect("priority 8; a: @pulse12 o6 a4.~a,,; b: @boom o3 c2"));

asset!(pub POP: Effect = effect("priority 3; @sine v10 o5 a16~d"));
asset!(pub KNOCKOUT: Effect = effect("priority 5; @boom v12 o3 g4"));
asset!(pub BREAK: Effect = effect("priority 7; a: @boom o2 g1; b: @crash o4 c1"));
asset!(pub ALARM: Effect = effect("priority 7; @saw v14 o4 [d4~a r8]3"));
asset!(pub DECLARE: Effect = effect("priority 6; @bell o5 l16 d a d' a'4"));

asset!(pub VOLLEY: Effect = effect("priority 3; @zap v11 o4 a16"));
asset!(pub CRACKLE: Effect = effect("priority 2; gap 6; @noise v9 o4 c16"));
asset!(pub CHIME: Effect = effect("priority 2; @bell v6 o7 d8"));
asset!(pub GUST: Effect = effect("priority 3; @whoosh v14 o5 c4"));
asset!(pub LOCK_ON: Effect = effect("@pulse12 v12 o7 l32 d r d r d"));
asset!(pub BURN: Effect = effect("gap 12; @saw v10 o3 f4~b-,"));
asset!(pub THUD: Effect = effect("@tom v12 o3 c8"));
