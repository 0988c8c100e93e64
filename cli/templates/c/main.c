/* Fly the ship with the pad and catch the stars. `vblank play .` builds and plays it. */

/* The build fails unless every frame is proven to fit. Take this out to use printf or recursion. */
#define VB_FRAME_PROOF 1
#include "vblank.h"

#include <stdlib.h>

VB_GAME("{{id}}", "{{title}}", "", 128, 128);

enum { SCREEN = 128, MARGIN = 8, SPEED = 2, REACH = 7, STAR_POINTS = 10 };
enum { NIGHT = 1, HULL, GLASS, GOLD };

/* A pixel is a palette index, and 0 is transparent. */
static const uint8_t SHIP_PIXELS[7][7] = {
    {0, 0, 0, 2, 0, 0, 0},
    {0, 0, 2, 3, 2, 0, 0},
    {0, 0, 2, 3, 2, 0, 0},
    {2, 0, 2, 2, 2, 0, 2},
    {2, 2, 2, 2, 2, 2, 2},
    {2, 2, 0, 2, 0, 2, 2},
    {0, 0, 0, 4, 0, 0, 0},
};
static const VbImage SHIP = {
    .pixels = SHIP_PIXELS[0], .width = 7, .height = 7, .pivot_x = 3, .pivot_y = 3, .stride = 7};

static VbPoint ship = {SCREEN / 2, SCREEN - 3 * MARGIN};
static VbPoint star = {SCREEN / 2, SCREEN / 2};
static uint32_t score;

/* Replays can test these, as in `expect score >= 10`. */
VB_WATCH(score);
VB_WATCH(ship.x);
VB_WATCH(ship.y);

static int16_t keep_on_screen(int position) {
    return position < 0 ? 0 : position >= SCREEN ? SCREEN - 1 : position;
}

static void steer(void) {
    int across = vb_held(0, VB_BUTTON_RIGHT) - vb_held(0, VB_BUTTON_LEFT);
    int down = vb_held(0, VB_BUTTON_DOWN) - vb_held(0, VB_BUTTON_UP);
    ship.x = keep_on_screen(ship.x + across * SPEED);
    ship.y = keep_on_screen(ship.y + down * SPEED);
}

/* `vblank build .` fails if steering could ever take more cycles than this. */
VB_BUDGET(steer, 100);

static void ding(void) {
    vb_voices[0] = (VbVoice){
        .wave = VB_SOUND_WAVE_PULSE,
        .duty = 64,
        .pitch = (VB_SOUND_MIDDLE_C + 24) * VB_SOUND_SEMITONE,
        .volume = 120,
        .decay = 45,
        .key = VB_SOUND_KEY_STRIKE,
    };
}

static void catch_star(void) {
    score += STAR_POINTS;
    star.x = MARGIN + rand() % (SCREEN - 2 * MARGIN);
    star.y = MARGIN + rand() % (SCREEN - 2 * MARGIN);
    ding();
    vb_log_number("score ", (int32_t)score); /* `vblank run` shows the debug log. */
}

/* The sprite table starts empty in every frame, so draw everything each time. */
static void draw(void) {
    vb_rectangle(star.x - 2, star.y, 5, 1, GOLD);
    vb_rectangle(star.x, star.y - 2, 1, 5, GOLD);
    vb_draw(&SHIP, ship.x, ship.y, 0);
    vb_rectangle(0, 0, (int)(score / STAR_POINTS % (SCREEN / 4)) * 4, 2, GOLD);
}

int main(void) {
    vb_palette[NIGHT] = 0x141830;
    vb_palette[HULL] = 0xd8dce8;
    vb_palette[GLASS] = 0x38a8f0;
    vb_palette[GOLD] = 0xffc840;
    vb_backdrop = NIGHT;
    srand(vb_seed); /* A replay keeps its seed, so its stars fall in the same places. */

    for (;;) {
        steer();
        if (abs(ship.x - star.x) < REACH && abs(ship.y - star.y) < REACH) {
            catch_star();
        }
        draw();
        vb_frame();
    }
}
