/* Compiles only if each struct in vblank.h agrees with the generated offsets. */
#define FIELD(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #field)
#define SIZE(type, size) _Static_assert(sizeof(type) == (size), #type)

SIZE(VbPoint, VB_POINT_SIZE);
SIZE(VbVoice, VB_SOUND_VOICE_STRIDE);

SIZE(VbSprite, VB_SPRITE_SIZE);
FIELD(VbSprite, x, VB_SPRITE_X);
FIELD(VbSprite, y, VB_SPRITE_Y);
FIELD(VbSprite, style, VB_SPRITE_STYLE);
FIELD(VbSprite, source, VB_SPRITE_SOURCE);
FIELD(VbSprite, angle, VB_SPRITE_ANGLE);
FIELD(VbSprite, thickness, VB_SPRITE_THICKNESS);
FIELD(VbSprite, corners, VB_SPRITE_CORNERS);
FIELD(VbSprite, scale_x, VB_SPRITE_SCALE_X);
FIELD(VbSprite, scale_y, VB_SPRITE_SCALE_Y);
FIELD(VbSprite, width, VB_SPRITE_WIDTH);
FIELD(VbSprite, height, VB_SPRITE_HEIGHT);
FIELD(VbSprite, end_x, VB_SPRITE_END_X);
FIELD(VbSprite, end_y, VB_SPRITE_END_Y);
FIELD(VbSprite, clip_x, VB_SPRITE_CLIP_X);
FIELD(VbSprite, clip_y, VB_SPRITE_CLIP_Y);
FIELD(VbSprite, clip_width, VB_SPRITE_CLIP_WIDTH);
FIELD(VbSprite, clip_height, VB_SPRITE_CLIP_HEIGHT);

SIZE(VbImage, VB_IMAGE_SIZE);
FIELD(VbImage, pixels, VB_IMAGE_PIXELS);
FIELD(VbImage, width, VB_IMAGE_WIDTH);
FIELD(VbImage, height, VB_IMAGE_HEIGHT);
FIELD(VbImage, pivot_x, VB_IMAGE_PIVOT_X);
FIELD(VbImage, pivot_y, VB_IMAGE_PIVOT_Y);
FIELD(VbImage, stride, VB_IMAGE_STRIDE);

SIZE(VbView, VB_VIEW_SIZE);
FIELD(VbView, x, VB_VIEW_X);
FIELD(VbView, y, VB_VIEW_Y);
FIELD(VbView, margin_left, VB_VIEW_MARGIN_LEFT);
FIELD(VbView, margin_top, VB_VIEW_MARGIN_TOP);
FIELD(VbView, margin_right, VB_VIEW_MARGIN_RIGHT);
FIELD(VbView, margin_bottom, VB_VIEW_MARGIN_BOTTOM);

SIZE(VbLayer, VB_LAYER_SIZE);
FIELD(VbLayer, cells, VB_LAYER_CELLS);
FIELD(VbLayer, tiles, VB_LAYER_TILES);
FIELD(VbLayer, columns, VB_LAYER_COLUMNS);
FIELD(VbLayer, rows, VB_LAYER_ROWS);
FIELD(VbLayer, tile_size, VB_LAYER_TILE_SIZE);
FIELD(VbLayer, wrap, VB_LAYER_WRAP);
FIELD(VbLayer, scroll_x, VB_LAYER_SCROLL_X);
FIELD(VbLayer, scroll_y, VB_LAYER_SCROLL_Y);
FIELD(VbLayer, line_scroll, VB_LAYER_LINE_SCROLL);
FIELD(VbLayer, style, VB_LAYER_STYLE);

SIZE(VbFade, VB_FADE_SIZE);
FIELD(VbFade, target, VB_FADE_TARGET);
FIELD(VbFade, first, VB_FADE_FIRST);
FIELD(VbFade, last, VB_FADE_LAST);
FIELD(VbFade, amount, VB_FADE_AMOUNT);
FIELD(VbFade, to_table, VB_FADE_TO_TABLE);

FIELD(VbSample, length, VB_SOUND_SAMPLE_LENGTH);
FIELD(VbSample, loop_start, VB_SOUND_SAMPLE_LOOP_START);
FIELD(VbSample, rate, VB_SOUND_SAMPLE_RATE);
FIELD(VbSample, data, VB_SOUND_SAMPLE_DATA);

/* The test reads this back as a voice's registers. */
int main(void) {
    vb_voices[1] = (VbVoice){
        .wave = 1, .duty = 2, .pitch = 3, .volume = 4, .pan = -5, .attack = 6, .decay = 7,
        .sustain = 8, .release = 9, .filter = 10, .cutoff = 11, .resonance = 12, .echo = 13,
        .key = 14, .delay = 15, .sample = (const VbSample *)16,
    };
}
