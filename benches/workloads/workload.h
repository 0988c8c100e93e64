/* A workload is one function, which does a round of work and returns a checksum of it. */
#include <stdint.h>

uint32_t WORKLOAD(void);

static inline uint32_t random_word(void) {
    static uint32_t state;
    state = state * 1664525u + 1013904223u;
    return state >> 8;
}

#ifdef FRAME_CALL
/* On the console, a round is a frame, and its checksum is in a0 at the frame call. */
__attribute__((section(".text.start"))) void _start(void) {
    for (;;) {
        register uint32_t sum __asm__("a0") = WORKLOAD();
        register uint32_t call __asm__("a7") = FRAME_CALL;
        __asm__ volatile("ecall" : : "r"(sum), "r"(call) : "memory");
    }
}
#endif
