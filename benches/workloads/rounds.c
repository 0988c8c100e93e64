/* For a runtime that is a process of its own: some rounds of a workload, and their last checksum. */
#include <stdint.h>

uint32_t WORKLOAD(void);

uint32_t rounds(uint32_t count) {
    uint32_t sum = 0;
    while (count-- > 0) sum = WORKLOAD();
    return sum;
}

#ifdef __riscv
enum { READ = 63, WRITE = 64, EXIT = 93 };

static void linux_call(uint32_t number, uint32_t first, const void *second, uint32_t third) {
    register uint32_t a0 __asm__("a0") = first;
    register const void *a1 __asm__("a1") = second;
    register uint32_t a2 __asm__("a2") = third;
    register uint32_t a7 __asm__("a7") = number;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
}

/* Under Linux, the count and the checksum are four bytes of standard input and output. */
void _start(void) {
    uint32_t word = 0;
    linux_call(READ, 0, &word, sizeof word);
    word = rounds(word);
    linux_call(WRITE, 1, &word, sizeof word);
    linux_call(EXIT, 0, 0, 0);
}
#endif
