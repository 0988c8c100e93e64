/* Every address, offset and bit of the Vblank console, generated from its definition.
 * A name in a comment lacks the VB_ prefix, and that of its group. */

#ifndef VBLANK_HARDWARE_H
#define VBLANK_HARDWARE_H

/* ---- The machine ---- */

#define VB_RAM_START 0x100000
#define VB_RAM_SIZE 0x80000
#define VB_VIDEO_START 0x180000
#define VB_VIDEO_SIZE 0x80000
#define VB_SOUND_START 0x201000
#define VB_SOUND_SIZE 4096
#define VB_SAVE_START 0x202000
#define VB_SAVE_SIZE 0x2000
#define VB_ROM_START 0x204000
#define VB_ROM_SIZE 0x1000000
#define VB_FORMAT_VERSION 2
#define VB_FRAMES_PER_SECOND 60
#define VB_CYCLES_PER_FRAME 0xf4240
#define VB_PAD_COUNT 4
#define VB_PADS 0x200000
#define VB_PADS_BEFORE 0x200010
#define VB_SEED 0x200020
#define VB_POINTER 0x200028
#define VB_POINTER_BEFORE 0x200030
#define VB_POINTER_LEFT 1
#define VB_POINTER_RIGHT 2
#define VB_POINTER_MIDDLE 4
#define VB_BUTTON_UP 1
#define VB_BUTTON_DOWN 2
#define VB_BUTTON_LEFT 4
#define VB_BUTTON_RIGHT 8
#define VB_BUTTON_A 16
#define VB_BUTTON_B 32
#define VB_BUTTON_X 64
#define VB_BUTTON_Y 128
#define VB_BUTTON_L 256
#define VB_BUTTON_R 512
#define VB_BUTTON_START 1024
#define VB_BUTTON_SELECT 2048
#define VB_CALL_FRAME 1
#define VB_CALL_COPY 2
#define VB_CALL_FILL 3
#define VB_CALL_LOG 4
#define VB_CALL_EXIT 5
#define VB_CALL_FAULT 6

/* ---- Video ---- */

/* u32: how many sprite table entries are in use. The console zeroes it as the game resumes from
 * a frame call. Any excess over MAX_SPRITES is reported as dropped. */
#define VB_SPRITE_COUNT 0x180000
/* u32: how many of POINTS are in use. The console only zeroes it, with SPRITE_COUNT. */
#define VB_POINT_COUNT 0x180004
/* u16: the screen's width in pixels, written by the console at power-on. */
#define VB_SCREEN_WIDTH 0x180008
/* u16: the screen's height in pixels, written by the console at power-on. */
#define VB_SCREEN_HEIGHT 0x18000a
/* u8: the palette index of the backdrop. Index 0 is a colour like any other here. */
#define VB_BACKDROP 0x18000c
/* u32: 0, or the address of one palette index per screen line, used instead of BACKDROP. */
#define VB_BACKDROP_LINES 0x180010
/* u32: the bitmap's style, of which the palette offset, flash, blend, priority and view apply. */
#define VB_BITMAP_STYLE 0x180014
/* u8: the bitmap is shown unless this is 0. */
#define VB_BITMAP_SHOWN 0x180018
/* FADE_COUNT records laid out as in fade. */
#define VB_FADES 0x180020
/* LAYER_COUNT records laid out as in layer. */
#define VB_LAYERS 0x180040
/* VIEW_COUNT records laid out as in view. */
#define VB_VIEWS 0x180100
/* PALETTE_COLOURS words of 0x00RRGGBB. The top byte is ignored. */
#define VB_PALETTE 0x180400
/* Room for one line-scroll table per layer, LINE_SCROLL_SIZE bytes apart. */
#define VB_LINE_SCROLL 0x180800
/* Room for MAX_POINTS polygon corners, each two i16s. */
#define VB_POINTS 0x182000
/* The bitmap: MAX_HEIGHT rows of BITMAP_STRIDE pixels, in either screen mode. */
#define VB_BITMAP 0x186000
/* The sprite table: MAX_SPRITES entries laid out as in sprite. */
#define VB_SPRITES 0x198000
/* Room for maps that the game changes, CELLS_SIZE bytes to divide as it likes. */
#define VB_CELLS 0x1b8000
/* The width of the larger screen mode. */
#define VB_MAX_WIDTH 320
/* The height of the larger screen mode. */
#define VB_MAX_HEIGHT 224
/* Entries in the palette. */
#define VB_PALETTE_COLOURS 256
/* Palette fades. */
#define VB_FADE_COUNT 4
/* Tile layers. */
#define VB_LAYER_COUNT 3
/* Views. */
#define VB_VIEW_COUNT 8
/* Priorities. Higher ones are in front. */
#define VB_PRIORITY_COUNT 8
/* Entries in the sprite table, which holds shapes too. */
#define VB_MAX_SPRITES 4096
/* The greatest width or height of an image. */
#define VB_MAX_IMAGE_SIDE 256
/* The most corners that one polygon has. */
#define VB_MAX_POLYGON_POINTS 64
/* Corners that fit at POINTS. */
#define VB_MAX_POINTS 4096
/* Bytes in a polygon's corner or a line-scroll entry: x then y, both i16. */
#define VB_POINT_SIZE 4
/* Bytes from one row of the bitmap to the next. */
#define VB_BITMAP_STRIDE 320
/* Bytes set aside for each table at LINE_SCROLL. */
#define VB_LINE_SCROLL_SIZE 1024
/* Bytes at CELLS: 73,728 cells. */
#define VB_CELLS_SIZE 0x48000
/* The most pixels that the sprite table can fill in a frame. An entry costs the area of its
 * clipped bounding box; but if those do not all fit, a line, a polygon or a turned image costs only
 * what it covers. Entries are admitted in table order while they fit, decoration last, and no
 * decoration is admitted if anything else was refused. Layers and the bitmap are free. */
#define VB_FILL_LIMIT 0x2dc6c0
/* What each edge of a polygon, or of a line (which has four), adds to each row's fill cost. */
#define VB_EDGE_FILL 4

/* An entry of the sprite table: an image or a shape.
 * 
 * A plain sprite is four stores: X, Y, STYLE and SOURCE. The other fields are read only
 * when the style asks for them, so they may hold leftovers from earlier frames. */
/* Bytes in an entry. */
#define VB_SPRITE_SIZE 32
/* i16: where an image's pivot, a rectangle's top left, a line's start or a polygon's origin goes. */
#define VB_SPRITE_X 0
/* i16: see X. */
#define VB_SPRITE_Y 2
/* u32: the style. */
#define VB_SPRITE_STYLE 4
/* u32: the address of an image, or of a polygon's corners, which are
 * relative to X and Y and go round either way. */
#define VB_SPRITE_SOURCE 8
/* u16, with TRANSFORM: the clockwise turn about the pivot, in 65,536ths. The low four bits
 * are ignored. */
#define VB_SPRITE_ANGLE 12
/* u16: a line's thickness in pixels. */
#define VB_SPRITE_THICKNESS 14
/* u16: a polygon's number of corners. */
#define VB_SPRITE_CORNERS 14
/* u16, with TRANSFORM: the scale along the image's own x axis, where SCALE_ONE is 1. */
#define VB_SPRITE_SCALE_X 16
/* u16, with TRANSFORM: the scale along the image's own y axis. */
#define VB_SPRITE_SCALE_Y 18
/* i16: a rectangle's width. Zero or less draws nothing. */
#define VB_SPRITE_WIDTH 20
/* i16: a rectangle's height. */
#define VB_SPRITE_HEIGHT 22
/* i16: a line's last pixel, in the same coordinates as its first. */
#define VB_SPRITE_END_X 20
/* i16: see END_X. */
#define VB_SPRITE_END_Y 22
/* i16, with CLIP: the left of the clip rectangle, in the same coordinates as X. */
#define VB_SPRITE_CLIP_X 24
/* i16, with CLIP: the top of the clip rectangle. */
#define VB_SPRITE_CLIP_Y 26
/* i16, with CLIP: the clip rectangle's width. */
#define VB_SPRITE_CLIP_WIDTH 28
/* i16, with CLIP: the clip rectangle's height. */
#define VB_SPRITE_CLIP_HEIGHT 30
/* The scale at which an image keeps its size. */
#define VB_SPRITE_SCALE_ONE 256

/* The bits of a style word. Zero is an opaque image at priority 0 in view 0. */
/* An image's or layer's palette offset; a shape's palette index. */
#define VB_STYLE_COLOUR_MASK 255
/* Where the palette index that FLASH paints with starts. */
#define VB_STYLE_FLASH_COLOUR_SHIFT 8
/* The palette index that FLASH paints with. */
#define VB_STYLE_FLASH_COLOUR_MASK 0xff00
/* Mirrors an image left to right about its pivot, before any turn. */
#define VB_STYLE_FLIP_X 0x10000
/* Mirrors an image top to bottom about its pivot, before any turn. */
#define VB_STYLE_FLIP_Y 0x20000
/* Scales an image and then turns it, by the entry's scales and angle. */
#define VB_STYLE_TRANSFORM 0x40000
/* Keeps the entry within its own clip rectangle, as well as within its view. */
#define VB_STYLE_CLIP 0x80000
/* Paints every pixel that is not transparent in the flash colour. */
#define VB_STYLE_FLASH 0x100000
/* Marks the entry as among the first to be dropped at the fill limit. */
#define VB_STYLE_DECORATION 0x200000
/* Where the blend mode starts. */
#define VB_STYLE_BLEND_SHIFT 22
/* The blend mode. Each works on red, green and blue apart, after the palette and its fades. */
#define VB_STYLE_BLEND_MASK 0xc00000
/* new */
#define VB_STYLE_BLEND_OPAQUE 0
/* (old + new) / 2, rounded down. */
#define VB_STYLE_BLEND_HALF 0x400000
/* min(old + new, 255) */
#define VB_STYLE_BLEND_ADD 0x800000
/* max(old - new, 0) */
#define VB_STYLE_BLEND_SUBTRACT 0xc00000
/* Where the priority starts. */
#define VB_STYLE_PRIORITY_SHIFT 24
/* The priority, from 0 at the back to 7 in front. */
#define VB_STYLE_PRIORITY_MASK 0x7000000
/* Where the view's number starts. */
#define VB_STYLE_VIEW_SHIFT 27
/* Which view moves and clips it. */
#define VB_STYLE_VIEW_MASK 0x38000000
/* Where the kind starts. */
#define VB_STYLE_KIND_SHIFT 30
/* What a sprite table entry draws. */
#define VB_STYLE_KIND_MASK 0xc0000000
/* An image. */
#define VB_STYLE_KIND_IMAGE 0
/* A filled rectangle. */
#define VB_STYLE_KIND_RECTANGLE 0x40000000
/* A line with square-cut ends, both of which are drawn. */
#define VB_STYLE_KIND_LINE 0x80000000
/* A filled convex polygon. */
#define VB_STYLE_KIND_POLYGON 0xc0000000

/* An image descriptor. It and its pixels may be anywhere in memory, and are usually in ROM. */
/* Bytes in a descriptor. The last two are unused. */
#define VB_IMAGE_SIZE 16
/* u32: the address of the top left pixel. */
#define VB_IMAGE_PIXELS 0
/* u16: the width, up to MAX_IMAGE_SIDE. */
#define VB_IMAGE_WIDTH 4
/* u16: the height, with the same limit. */
#define VB_IMAGE_HEIGHT 6
/* i16: the pivot, in pixels from the left edge. It may lie outside the image. */
#define VB_IMAGE_PIVOT_X 8
/* i16: the pivot, in pixels from the top edge. */
#define VB_IMAGE_PIVOT_Y 10
/* u16: bytes from one row to the next: the width, unless the image is part of a larger one. */
#define VB_IMAGE_STRIDE 12

/* A view: a camera and a window, shared by everything whose style names it. */
/* Bytes in a view. The last four are unused. */
#define VB_VIEW_SIZE 16
/* i16: the camera, which is subtracted from every x to give a place on the screen. */
#define VB_VIEW_X 0
/* i16: the camera's y. */
#define VB_VIEW_Y 2
/* u16: how many columns at the left of the screen are outside the window. */
#define VB_VIEW_MARGIN_LEFT 4
/* u16: how many lines at the top are outside it. */
#define VB_VIEW_MARGIN_TOP 6
/* u16: how many columns at the right are outside it. */
#define VB_VIEW_MARGIN_RIGHT 8
/* u16: how many lines at the bottom are outside it. */
#define VB_VIEW_MARGIN_BOTTOM 10

/* A tile layer. Screen pixel p shows map pixel p + camera + scroll + line scroll. */
/* Bytes in a layer. */
#define VB_LAYER_SIZE 32
/* u32: the address of the map, COLUMNS × ROWS cells, row by row. */
#define VB_LAYER_CELLS 0
/* u32: the address of tile 1. Each tile is TILE_SIZE² pixels, row by row, and the next follows. */
#define VB_LAYER_TILES 4
/* u16: the map's width in cells. */
#define VB_LAYER_COLUMNS 8
/* u16: the map's height in cells. */
#define VB_LAYER_ROWS 10
/* u8: a tile's side, 4, 8 or 16. Any other value hides the layer. */
#define VB_LAYER_TILE_SIZE 12
/* u8: WRAP_X and WRAP_Y. Past an edge that does not wrap, the layer is transparent. */
#define VB_LAYER_WRAP 13
/* u16: TURNED_MARK if LINE_SCROLL is the address of a turn for each
 * screen line, which alone says what the line shows. */
#define VB_LAYER_TURNED 14
/* i16: the scroll. */
#define VB_LAYER_SCROLL_X 16
/* i16: see SCROLL_X. */
#define VB_LAYER_SCROLL_Y 18
/* u32: 0, or the address of an i16 x and y for each screen line, added to the scroll. */
#define VB_LAYER_LINE_SCROLL 20
/* u32: a style, of which the palette offset, flash, blend, priority and view apply. */
#define VB_LAYER_STYLE 24
/* u32: 0, or the address of its extras. */
#define VB_LAYER_EXTRAS 28
/* The map repeats to the left and right. */
#define VB_LAYER_WRAP_X 1
/* The map repeats above and below. */
#define VB_LAYER_WRAP_Y 2
/* What tells a turned layer from whatever an older ROM left there. */
#define VB_LAYER_TURNED_MARK 0x4e54

/* One screen line of a turned layer. Its pixel n shows the map at (X, Y) + n × (STEP_X, STEP_Y),
 * in 65536ths of a pixel. A line whose steps are both 0 is clear. */
/* Bytes in a turn. */
#define VB_TURN_SIZE 16
/* i32: where the line starts. */
#define VB_TURN_X 0
/* i32: see X. */
#define VB_TURN_Y 4
/* i32: from each pixel to the next. */
#define VB_TURN_STEP_X 8
/* i32: see STEP_X. */
#define VB_TURN_STEP_Y 12
/* The most pixels across or down a turned layer's map. A larger one is hidden. */
#define VB_TURN_MOST_SIDE 0x7fff

/* The bits of a map cell, a u32. The three flips are Tiled's, in Tiled's places. */
/* Bytes in a cell. */
#define VB_CELL_SIZE 4
/* The tile's number, from 1. Zero is an empty cell. */
#define VB_CELL_TILE_MASK 0xffff
/* Where the palette offset starts. */
#define VB_CELL_OFFSET_SHIFT 16
/* The palette offset, added to the layer's. */
#define VB_CELL_OFFSET_MASK 0xff0000
/* Where the game's own bits start. */
#define VB_CELL_USER_SHIFT 24
/* Five bits that the console never reads, for such things as "solid". */
#define VB_CELL_USER_MASK 0x1f000000
/* Swaps the tile's x and y, before the other flips. */
#define VB_CELL_FLIP_DIAGONAL 0x20000000
/* Mirrors the tile top to bottom. */
#define VB_CELL_FLIP_Y 0x40000000
/* Mirrors the tile left to right. */
#define VB_CELL_FLIP_X 0x80000000

/* What a layer may have besides: cells of several tiles, parallax, and tiles that are animated. */
/* Bytes in the extras. */
#define VB_EXTRAS_SIZE 24
/* u32: MARKED, or else the layer has no extras. */
#define VB_EXTRAS_MARK 0
/* u8: how many tiles wide a cell is. A cell's tiles follow each other, row by row. */
#define VB_EXTRAS_SPAN_X 4
/* u8: how many tiles high a cell is. */
#define VB_EXTRAS_SPAN_Y 5
/* u8: unless this is 0, the origin is matched with the screen's middle, not its top left. */
#define VB_EXTRAS_CENTERED 6
/* i32: how far the layer moves for each pixel that the camera does, in 65536ths. */
#define VB_EXTRAS_PARALLAX_X 8
/* i32: see PARALLAX_X. */
#define VB_EXTRAS_PARALLAX_Y 12
/* i16: the point of the map that parallax does not displace. */
#define VB_EXTRAS_ORIGIN_X 16
/* i16: see ORIGIN_X. */
#define VB_EXTRAS_ORIGIN_Y 18
/* u32: 0, or the address of a word for each number that a cell can hold, from 0. Each is 0,
 * or the address of an animation. */
#define VB_EXTRAS_ANIMATIONS 20
/* What tells extras from whatever an older ROM left in a layer's last word. */
#define VB_EXTRAS_MARKED 0x52545845

/* The looks that an animated tile goes round, by the frame count. */
/* u16: the milliseconds of each slot. */
#define VB_ANIMATION_MILLIS 0
/* u16: how many slots there are. */
#define VB_ANIMATION_COUNT 2
/* u16s: the number that the cell shows in each slot. */
#define VB_ANIMATION_SLOTS 4

/* A palette fade. Fades apply in order to a copy of the palette, which itself never changes.
 * Each channel becomes (colour × (255 - amount) + target × amount + 127) / 255. */
/* Bytes in a fade. */
#define VB_FADE_SIZE 8
/* u32: a colour, 0x00RRGGBB; or with TO_TABLE, the address of one for each index from
 * FIRST to LAST. */
#define VB_FADE_TARGET 0
/* u8: the first palette index that fades. */
#define VB_FADE_FIRST 4
/* u8: the last palette index that fades. */
#define VB_FADE_LAST 5
/* u8: from 0, no change, to 255, all target. */
#define VB_FADE_AMOUNT 6
/* u8: TARGET is an address unless this is 0. */
#define VB_FADE_TO_TABLE 7

/* ---- Sound ---- */

/* How many voices can sound at once. */
#define VB_SOUND_VOICES 8
/* Stereo samples a second. */
#define VB_SOUND_OUTPUT_RATE 0xbb80
/* Stereo samples a frame. */
#define VB_SOUND_FRAME_SAMPLES 800
/* The parts of a frame. Envelopes move, and Voice::delay counts, in ticks. */
#define VB_SOUND_FRAME_TICKS 25
/* The mix is exact up to this level, and squeezed above it so that it never wraps or squares off. */
#define VB_SOUND_LIMITER_KNEE 0x7000
/* Steps of Voice::pitch in a semitone. */
#define VB_SOUND_SEMITONE 256
/* The MIDI number of middle C, at which a sample plays at its own rate. */
#define VB_SOUND_MIDDLE_C 60
/* The highest MIDI number that a voice plays or a filter is tuned to. Higher ones act as this. */
#define VB_SOUND_HIGHEST_NOTE 131
/* u32: write a score's address to start it as the music. The console clears it. */
#define VB_SOUND_MUSIC_START 0x201000
/* u32: the address of the music that is playing or paused, or 0. The console writes it. */
#define VB_SOUND_MUSIC_PLAYING 0x201004
/* u32: the frame of its score that the music has reached. The console writes it. */
#define VB_SOUND_MUSIC_FRAME 0x201008
/* u16: write n to fade the music out over n frames; 1 stops it at once. The console clears it. */
#define VB_SOUND_MUSIC_STOP 0x20100c
/* u8: the music holds its place, in silence, while this is not 0. */
#define VB_SOUND_MUSIC_PAUSED 0x20100e
/* u8: how far the music is turned down, from 0 (full volume) to 255 (silent). */
#define VB_SOUND_MUSIC_ATTENUATION 0x20100f
/* u8: how far effects are turned down. */
#define VB_SOUND_EFFECTS_ATTENUATION 0x201010
/* u8: write 1 to stop every effect. The console clears it. */
#define VB_SOUND_EFFECTS_STOP 0x201011
/* u8: the echo's delay, in units of ECHO_DELAY_MS; 0 turns it off. */
#define VB_SOUND_ECHO_DELAY 0x201012
/* u8: how much of each echo is heard again, in 256ths. */
#define VB_SOUND_ECHO_FEEDBACK 0x201013
/* One u32 a voice: the address of the effect that has it, or 0. The console writes them. */
#define VB_SOUND_EFFECTS_PLAYING 0x201020
/* The first voice's Voice registers. */
#define VB_SOUND_VOICE_REGISTERS 0x201100
/* The distance from one voice's registers to the next's. */
#define VB_SOUND_VOICE_STRIDE 32
/* The first of the request slots. */
#define VB_SOUND_REQUESTS 0x201200
/* The size of the sound registers. */
#define VB_SOUND_REGISTER_BYTES 1536
/* Milliseconds in a unit of ECHO_DELAY. */
#define VB_SOUND_ECHO_DELAY_MS 2

/* A request to start or stop an effect. The console serves and clears every slot each frame.
 * 
 * There are many so that each effect can have its own: asking is then two stores, and asking for
 * one effect a thousand times in a frame cannot crowd out another. */
/* How many slots there are. */
#define VB_SOUND_REQUEST_SLOTS 128
/* The size of a slot. */
#define VB_SOUND_REQUEST_BYTES 8
/* u32: the address of the effect's score, or 0 for no request. */
#define VB_SOUND_REQUEST_SCORE 0
/* u8: how far to turn it down. */
#define VB_SOUND_REQUEST_ATTENUATION 4
/* i8: added to its pan. */
#define VB_SOUND_REQUEST_PAN 5
/* i8: semitones added to its pitch. */
#define VB_SOUND_REQUEST_TRANSPOSE 6
/* u8: 1 to stop the effect instead of starting it. */
#define VB_SOUND_REQUEST_STOP 7

/* Values of Voice::wave. Any other is silent. */
/* A pulse, as wide as the voice's duty. */
#define VB_SOUND_WAVE_PULSE 1
/* A triangle. */
#define VB_SOUND_WAVE_TRIANGLE 2
/* A rising saw. */
#define VB_SOUND_WAVE_SAW 3
/* Noise that takes a new value sixteen times a cycle. */
#define VB_SOUND_WAVE_NOISE 4
/* The sample that the voice points at. */
#define VB_SOUND_WAVE_SAMPLE 5

/* Values of Voice::filter. Any other leaves the wave unfiltered. */
/* Keeps what is below the cutoff. */
#define VB_SOUND_FILTER_LOW_PASS 1
/* Keeps what is above the cutoff. */
#define VB_SOUND_FILTER_HIGH_PASS 2
/* Keeps what is near the cutoff. */
#define VB_SOUND_FILTER_BAND_PASS 3

/* Values of Voice::key. Any other leaves the envelope alone. */
/* Starts a note: the wave and the envelope begin again. */
#define VB_SOUND_KEY_STRIKE 1
/* Lets the note go. */
#define VB_SOUND_KEY_RELEASE 2

/* A recording: this header, then signed 16-bit mono samples. */
/* u32: how many samples there are. */
#define VB_SOUND_SAMPLE_LENGTH 0
/* u32: the sample to go back to after the last, or NO_LOOP. */
#define VB_SOUND_SAMPLE_LOOP_START 4
/* u32: samples a second, when played at middle C. */
#define VB_SOUND_SAMPLE_RATE 8
/* The first sample. */
#define VB_SOUND_SAMPLE_DATA 12
/* The loop point of a sample or a score that plays once. */
#define VB_SOUND_NO_LOOP 0xffffffff

/* A piece of music or an effect: this header, a track entry for each voice that it uses, the
 * address (u32) of each of its samples, and then its tracks' commands. */
/* u32: its length in frames. */
#define VB_SOUND_SCORE_FRAMES 0
/* u32: the frame to go back to after the last, or NO_LOOP. */
#define VB_SOUND_SCORE_LOOP_FRAME 4
/* u32: effects of one priority that are asked for in one frame start in order of this. It
 * keeps the sound the same wherever a rebuild puts them. */
#define VB_SOUND_SCORE_RANK 8
/* u8: how many tracks it has. */
#define VB_SOUND_SCORE_TRACK_COUNT 12
/* u8: an effect does not start again until it has sounded for this many frames. */
#define VB_SOUND_SCORE_GAP 13
/* u8: copied to ECHO_DELAY when it starts, unless it is an effect and
 * the echo is already on. */
#define VB_SOUND_SCORE_ECHO_DELAY 14
/* u8: copied to ECHO_FEEDBACK with the delay. */
#define VB_SOUND_SCORE_ECHO_FEEDBACK 15
/* The first track entry. */
#define VB_SOUND_SCORE_TRACKS 16

/* A score's entry for one track. */
/* u32: where its commands start, from the start of the score. */
#define VB_SOUND_TRACK_START 0
/* u32: where its commands for the loop frame start, from the start of the score. */
#define VB_SOUND_TRACK_LOOP 4
/* u32: its length in frames as its author wrote it. Only tools read this. */
#define VB_SOUND_TRACK_WRITTEN_FRAMES 8
/* u8: an effect's track can take the voice of a track whose priority is no higher. */
#define VB_SOUND_TRACK_PRIORITY 12
/* The size of an entry. */
#define VB_SOUND_TRACK_BYTES 16
/* The priority of a track whose voice is never taken. */
#define VB_SOUND_TRACK_KEEP 255

/* The bytes of a track. Any byte that is not listed ends it. */
/* Ends the track. Its voice carries on as it is until the score ends or loops. */
#define VB_SOUND_COMMAND_END 0
/* A byte from 1 to this ends the frame's changes; the next come that many frames later. */
#define VB_SOUND_COMMAND_LONGEST_WAIT 127
/* This plus an offset below 16 sets that byte of the voice's registers to the next byte. */
#define VB_SOUND_COMMAND_SET 128
/* Points the voice at the score's sample whose number is the next byte. */
#define VB_SOUND_COMMAND_SAMPLE 144
/* A track with more commands than this in a frame is ended, so that none can stall the host. */
#define VB_SOUND_COMMAND_MOST_PER_FRAME 32

#endif
