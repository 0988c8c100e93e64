/* Start-up, and the few things that picolibc needs from a machine. */

#include "vblank.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The console has already set sp, loaded the variables and zeroed everything else. */
__asm__(".pushsection .text._start, \"ax\"\n"
        ".globl _start\n"
        ".type _start, @function\n"
        "_start:\n"
        "    .cfi_startproc\n"
        "    .cfi_undefined ra\n"
        "    .option push\n"
        "    .option norelax\n"
        "    la gp, __global_pointer$\n"
        "    .option pop\n"
        "    la tp, __tls_base\n"
        "    call __libc_init_array\n"
        "    li a0, 0\n"
        "    la a1, vb_no_arguments\n"
        "    call main\n"
        "    call exit\n"
        "    .cfi_endproc\n"
        ".size _start, . - _start\n"
        ".popsection");

char *vb_no_arguments[] = {NULL};

void _exit(int status) { vb_exit(status); }

void abort(void) { vb_fault("abort was called"); }

void __assert_func(const char *file, int line, const char *function, const char *condition) {
    (void)function;
    static char message[200];
    snprintf(message, sizeof message, "assertion failed at %s:%d: %s", file, line, condition);
    vb_fault(message);
}

/* Standard output and standard error go to the debug log. Standard input is empty. */

static int log_byte(char byte, FILE *stream) {
    (void)stream;
    vb_log(byte);
    return (unsigned char)byte;
}

static int read_nothing(FILE *stream) {
    (void)stream;
    return _FDEV_EOF;
}

static FILE console = FDEV_SETUP_STREAM(log_byte, read_nothing, NULL, _FDEV_SETUP_RW);
FILE *const stdin = &console;
FILE *const stdout = &console;
FILE *const stderr = &console;

/* The console moves eight bytes a cycle, far faster than any loop. */

void *memmove(void *to, const void *from, size_t size) {
    vb_copy(to, from, size);
    return to;
}

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    vb_copy(to, from, size);
    return to;
}

void *memset(void *to, int byte, size_t size) {
    vb_fill(to, (uint8_t)byte, size);
    return to;
}
