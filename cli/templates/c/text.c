/* The string functions that stop only at a NUL, written so that they have a cycle bound.
 * LONGEST_STRING in the Makefile sets it. Each is weak, so your own of the same name wins. */

#include "vblank.h"

#include <string.h>

#if VB_LONGEST_STRING

static inline size_t next(size_t index) {
    /* Hidden from the compiler, which would turn these loops into calls of themselves. */
    __asm__ volatile("addi %0, %0, 1" : "+r"(index));
    if (index > VB_LONGEST_STRING) {
        vb_fault("a string is longer than LONGEST_STRING in the Makefile");
    }
    return index;
}

__attribute__((weak)) size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length]) {
        length = next(length);
    }
    return length;
}

__attribute__((weak)) int strcmp(const char *first, const char *second) {
    size_t i = 0;
    while (first[i] && first[i] == second[i]) {
        i = next(i);
    }
    return (unsigned char)first[i] - (unsigned char)second[i];
}

__attribute__((weak)) char *strchr(const char *text, int wanted) {
    size_t i = 0;
    while (text[i] && text[i] != (char)wanted) {
        i = next(i);
    }
    return text[i] == (char)wanted ? (char *)text + i : NULL;
}

__attribute__((weak)) char *stpcpy(char *restrict to, const char *restrict from) {
    size_t i = 0;
    while ((to[i] = from[i])) {
        i = next(i);
    }
    return to + i;
}

__attribute__((weak)) char *strcpy(char *restrict to, const char *restrict from) {
    for (size_t i = 0; (to[i] = from[i]);) {
        i = next(i);
    }
    return to;
}

__attribute__((weak)) char *strcat(char *restrict to, const char *restrict from) {
    strcpy(to + strlen(to), from);
    return to;
}

#endif
