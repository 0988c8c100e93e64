/* A game that the checker can follow: calls, a jump table and a fill of constant size. */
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

int main(void) {
    for (;;) {
        vb_frame();
        act(vb_pads[0]);
    }
}
