/* 2,048 bullets move, wrap, meet a circle and write a sprite entry. bullets.lua is the same. */
#include "workload.h"

enum { BULLETS = 2048, STEPS = 10, WIDTH = 320 << 8, HEIGHT = 224 << 8 };

static struct bullet { int32_t x, y, dx, dy; } pool[BULLETS];
static struct sprite { int16_t x, y; uint32_t image; } sprites[BULLETS];
static uint32_t rounds;

__attribute__((noinline)) static uint32_t step(int32_t ship_x, int32_t ship_y, uint32_t image) {
    uint32_t hits = 0;
    for (int i = 0; i < BULLETS; i++) {
        struct bullet *b = &pool[i];
        int32_t x = b->x + b->dx, y = b->y + b->dy;
        if (x < 0) x += WIDTH; else if (x >= WIDTH) x -= WIDTH;
        if (y < 0) y += HEIGHT; else if (y >= HEIGHT) y -= HEIGHT;
        b->x = x;
        b->y = y;
        x >>= 8;
        y >>= 8;
        if ((x - ship_x) * (x - ship_x) + (y - ship_y) * (y - ship_y) < 64) hits++;
        sprites[i] = (struct sprite){(int16_t)x, (int16_t)y, image};
    }
    return hits;
}

uint32_t WORKLOAD(void) {
    for (int i = 0; rounds == 0 && i < BULLETS; i++) {
        pool[i].x = (int32_t)(random_word() % WIDTH);
        pool[i].y = (int32_t)(random_word() % HEIGHT);
        pool[i].dx = (int32_t)(random_word() % 1024) - 512;
        pool[i].dy = (int32_t)(random_word() % 1024) - 512;
    }
    rounds++;
    uint32_t sum = 0;
    for (int i = 0; i < STEPS; i++) sum += step(100 + i, (int32_t)(rounds % 200), rounds);
    struct sprite sprite = sprites[rounds % BULLETS];
    return sum + (uint32_t)sprite.x + (uint32_t)sprite.y + sprite.image;
}
