//! Music and effects. Every tune is in the "in" scale on A (A, B flat, D, E and F), and grows from
//! the title's first two bars.

use vblank_kit::prelude::*;

asset!(pub TITLE_TUNE: Music = music_file("music/title.txt"));
asset!(pub ROAD_TUNE: Music = music_file("music/road.txt"));
asset!(pub HALL_TUNE: Music = music_file("music/hall.txt"));
asset!(pub BATTLE_TUNE: Music = music_file("music/battle.txt"));
asset!(pub DEPTHS_TUNE: Music = music_file("music/depths.txt"));
asset!(pub BOSS_TUNE: Music = music_file("music/boss.txt"));
asset!(pub ENDING_TUNE: Music = music_file("music/ending.txt"));
asset!(pub CLEARED: Music = music_file("music/cleared.txt"));
asset!(pub LAMENT: Music = music_file("music/lament.txt"));

asset!(pub CURSOR: Effect = effect("@pluck o5 l32 a e'"));
asset!(pub CONFIRM: Effect = effect("@bell o5 l32 e a b- e'8"));

asset!(pub JUMP: Effect = effect("priority 2; @triangle v10 o4 e16~e'"));
asset!(pub LAND: Effect = effect("priority 1; @tom v7 o2 a32"));
asset!(pub SWISH: Effect = effect("priority 2; @noise v12 o6 c16~c,"));
asset!(pub OUCH: Effect = effect("priority 7; a: @pulse25 o5 e8~e,; b: @snare o3 c8"));
asset!(pub FALL: Effect = effect("priority 8; a: @pulse25 o5 a2~a,,; b: @boom o3 c2"));

asset!(pub HIT: Effect = effect("priority 5; @snare v14 o3 g16"));
asset!(pub KNOCKOUT: Effect = effect("priority 5; a: @boom v11 o4 c8; b: @kick o4 c16"));
asset!(pub KNOCK: Effect = effect("@marimba v15 o4 e16"));
asset!(pub CLANG: Effect = effect("@bell v13 o7 l32 f# c16"));
asset!(pub BLOCK: Effect = effect("priority 5; a: @rim v15 o4 c16; b: @tom v11 o3 a16"));
asset!(pub PARRY: Effect = effect("priority 7; a: @bell v15 o6 l32 e a e'8; b: @rim o5 c16"));
asset!(pub SLASH: Effect = effect("priority 3; gap 8; @noise v13 o7 c8~c,,"));
asset!(pub BOWSTRING: Effect = effect("@pluck v14 o3 a16~a'"));

asset!(pub STAMP: Effect = effect("priority 3; gap 6; @boom v11 o2 g8"));
asset!(pub CRACK: Effect = effect("@noise v14 o4 l32 c r e"));
asset!(pub CRUMBLE: Effect = effect("@boom v12 o3 e4"));
asset!(pub BOOM: Effect = effect("priority 6; a: @bell v15 o3 a1; b: @ride v10 o3 c2"));
asset!(pub WRONG: Effect = effect("priority 6; @saw v11 o2 l8 b- a"));
asset!(pub OPEN: Effect =
    effect("priority 7; a: @harp o5 l16 e a b- e' a'4; b: @noise v8 o2 c2"));

asset!(pub COIN: Effect = effect("priority 3; @bell v9 o6 l32 e a16"));
asset!(pub KINDLE: Effect = effect("priority 6; @bell v12 o5 l8 a e' a'4"));
asset!(pub SMASH: Effect = effect("@crash v14 o5 c8"));
asset!(pub TREASURE: Effect = effect("priority 6; @harp v14 o5 l32 a b- e' a' b-' e''8"));
