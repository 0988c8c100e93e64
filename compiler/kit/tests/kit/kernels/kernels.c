/* Five game kernels, as a C programmer would write them. cart.rs has the same in the DSL. */

#include "vblank.h"

#include <stdio.h>

VB_GAME("kernels", "Kernels", "", 320, 224);

#define KERNEL __attribute__((noipa))

enum { BULLETS = 512, SHOTS = 48, ENEMIES = 32, BODIES = 64, KEYS = 96, ACTORS = 128 };
enum { COLUMNS = 64, ROWS = 32, SOLID = 200 };

typedef struct {
    int32_t x, y, dx, dy;
} Body;

typedef struct {
    int16_t x, y;
    uint32_t image;
} Sprite;

typedef struct {
    int32_t x, y, radius, life;
} Enemy;

typedef enum __attribute__((packed)) { IDLE, WALK, CHASE, ATTACK, FLEE, DEAD } Mode;

typedef struct {
    Mode mode;
    uint8_t timer;
    int16_t life;
    int32_t x;
} Actor;

typedef struct {
    uint32_t bullet_count;
    Body bullets[BULLETS];
    Sprite sprites[BULLETS];
    Body shots[SHOTS];
    Enemy enemies[ENEMIES];
    Body bodies[BODIES];
    uint8_t tiles[ROWS][COLUMNS];
    int32_t keys[KEYS];
    Actor actors[ACTORS];
} World;

/* Moves, culls, hit-tests and draws, and closes up the gaps. */
KERNEL uint32_t bullets(World *restrict world, int32_t hero_x, int32_t hero_y) {
    uint32_t hits = 0;
    Body *kept = world->bullets;
    Sprite *sprite = world->sprites;
    for (const Body *bullet = kept, *end = kept + world->bullet_count; bullet != end; bullet++) {
        Body moved = {bullet->x + bullet->dx, bullet->y + bullet->dy, bullet->dx, bullet->dy};
        int32_t x = moved.x >> 8, y = moved.y >> 8;
        if ((uint32_t)x >= 320 || (uint32_t)y >= 224) continue;
        int32_t across = x - hero_x, down = y - hero_y;
        if (across * across + down * down < 400) {
            hits++;
            continue;
        }
        *kept++ = moved;
        *sprite++ = (Sprite){(int16_t)x, (int16_t)y, 7};
    }
    world->bullet_count = (uint32_t)(kept - world->bullets);
    return hits;
}

/* Each shot hurts the first living enemy that it touches. */
KERNEL uint32_t shots(World *restrict world) {
    uint32_t kills = 0;
    for (Body *shot = world->shots; shot != world->shots + SHOTS; shot++) {
        int32_t x = shot->x >> 8, y = shot->y >> 8;
        for (Enemy *enemy = world->enemies; enemy != world->enemies + ENEMIES; enemy++) {
            if (enemy->life <= 0) continue;
            int32_t across = enemy->x - x, down = enemy->y - y;
            if (across * across + down * down < enemy->radius * enemy->radius) {
                if (--enemy->life == 0) kills++;
                shot->dy = 0;
                break;
            }
        }
    }
    return kills;
}

static inline bool blocked(const World *world, int32_t x, int32_t y) {
    int32_t left = x >> 11, right = (x + 3000) >> 11, top = y >> 11, bottom = (y + 3500) >> 11;
    if (left < 0 || right >= COLUMNS || top < 0 || bottom >= ROWS) return true;
    for (int32_t row = top; row <= bottom; row++)
        for (int32_t column = left; column <= right; column++)
            if (world->tiles[row][column] >= SOLID) return true;
    return false;
}

/* Moves boxes through a tile map, one axis at a time. */
KERNEL uint32_t tiles(World *restrict world) {
    uint32_t landed = 0;
    for (int index = 0; index < BODIES; index++) {
        Body body = world->bodies[index];
        if (blocked(world, body.x + body.dx, body.y)) {
            body.dx = -body.dx;
        } else {
            body.x += body.dx;
        }
        body.dy = body.dy + 40 < 900 ? body.dy + 40 : 900;
        if (blocked(world, body.x, body.y + body.dy)) {
            body.dy = 0;
            landed++;
        } else {
            body.y += body.dy;
        }
        world->bodies[index] = body;
    }
    return landed;
}

KERNEL void sort(int32_t *restrict keys) {
    for (size_t next = 1; next < KEYS; next++) {
        int32_t key = keys[next];
        size_t hole = next;
        for (; hole > 0 && keys[hole - 1] > key; hole--) keys[hole] = keys[hole - 1];
        keys[hole] = key;
    }
}

KERNEL uint32_t machine(Actor *restrict actors, int32_t hero_x) {
    uint32_t blows = 0;
    for (Actor *actor = actors; actor != actors + ACTORS; actor++) {
        int32_t gap = hero_x - actor->x, distance = gap < 0 ? -gap : gap;
        switch (actor->mode) {
        case IDLE:
            if (++actor->timer >= 3) actor->mode = WALK;
            break;
        case WALK:
            actor->x += actor->timer & 1 ? 1 : -1;
            if (distance < 100) actor->mode = CHASE;
            break;
        case CHASE:
            actor->x += gap / 4;
            if (distance < 20) {
                actor->mode = ATTACK;
                actor->timer = 2;
            }
            break;
        case ATTACK:
            if (--actor->timer == 0) {
                blows++;
                actor->life -= 30;
                actor->mode = actor->life < 40 ? FLEE : CHASE;
            }
            break;
        case FLEE:
            actor->x -= gap < 0 ? -9 : 9;
            if (distance > 60) actor->mode = actor->life <= 0 ? DEAD : IDLE;
            break;
        case DEAD:
            break;
        default:
            __builtin_unreachable();
        }
    }
    return blows;
}

static World world;
static uint32_t dice = 1;

static int32_t roll(uint32_t sides) {
    dice = dice * 1664525 + 1013904223;
    return (int32_t)((dice >> 8) % sides);
}

static void scatter(Body *bodies, int count) {
    for (Body *body = bodies; body != bodies + count; body++) {
        body->x = roll(320 << 8);
        body->y = roll(224 << 8);
        body->dx = roll(1024) - 512;
        body->dy = roll(1024) - 512;
    }
}

static void report(uint32_t number) { printf("%lu\n", (unsigned long)number); }

int main(void) {
    world.bullet_count = BULLETS;
    scatter(world.bullets, BULLETS);
    scatter(world.bodies, BODIES);
    for (Enemy *enemy = world.enemies; enemy != world.enemies + ENEMIES; enemy++) {
        enemy->x = roll(320);
        enemy->y = roll(224);
        enemy->radius = 4 + roll(12);
        enemy->life = 1 + roll(20);
    }
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) world.tiles[row][column] = (uint8_t)roll(212);
    for (Actor *actor = world.actors; actor != world.actors + ACTORS; actor++) {
        actor->life = (int16_t)roll(100);
        actor->x = roll(320);
    }
    for (;;) {
        scatter(world.shots, SHOTS);
        for (int index = 0; index < KEYS; index++) world.keys[index] = roll(1000);
        report(bullets(&world, 160, 100));
        report(shots(&world));
        report(tiles(&world));
        sort(world.keys);
        report(machine(world.actors, 160));
        uint32_t sum = world.bullet_count;
        for (int index = 0; index < BODIES; index++) {
            sum = sum * 31 + (uint32_t)(world.bullets[index].x + world.sprites[index].y + world.bodies[index].y +
                                        world.keys[index] + world.actors[index].x);
        }
        report(sum);
        vb_frame();
    }
}
