/* A game that the checker can follow: calls, fixed loops, a jump table and a fill of constant size. */
volatile int a = 1000, b = 7;

static __attribute__((noinline)) void act(uint32_t buttons) {
    switch (buttons) {
    case 0: a += 1; break;
    case 1: b ^= 5; break;
    case 2: a = a / b + a / b; break;
    case 3: vb_fill(vb_bitmap, 1, 4000); break;
    case 4: b += a; break;
    case 5: a -= 3; break;
    case 6: b = 9; break;
    }
}

struct { int x, y, dx, dy; } bullets[2048];

static __attribute__((noinline)) void move_bullets(void) {
    for (int i = 0; i < 2048; i++) {
        bullets[i].x += bullets[i].dx;
        bullets[i].y += bullets[i].dy;
    }
    volatile int local[20];
    for (int i = 0; i < 20; i++) {
        for (int j = 0; j < 30; j++) {
            local[i] = j;
        }
    }
    a = local[3];
}

int main(void) {
    for (;;) {
        vb_frame();
        for (int pad = 0; pad < VB_PAD_COUNT; pad++) {
            act(vb_pads[pad]);
        }
        move_bullets();
    }
}
