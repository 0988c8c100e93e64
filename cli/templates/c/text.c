/* The common string functions, written so that they have a cycle bound: from a constant size, or
 * from LONGEST_STRING in the Makefile.
 * Each is weak, so your own of the same name wins. */

#include "vblank.h"

#include <string.h>

#if VB_LONGEST_STRING

static inline __attribute__((always_inline)) size_t next(size_t index) {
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

__attribute__((weak)) size_t strnlen(const char *text, size_t size) {
    size_t length = 0;
    while (length != size && text[length]) {
        length = next(length);
    }
    return length;
}

__attribute__((weak)) int strncmp(const char *first, const char *second, size_t size) {
    for (size_t i = 0; i != size; i = next(i)) {
        if (!first[i] || first[i] != second[i]) {
            return (unsigned char)first[i] - (unsigned char)second[i];
        }
    }
    return 0;
}

__attribute__((weak)) char *strncpy(char *restrict to, const char *restrict from, size_t size) {
    vb_fill(to, 0, size);
    for (size_t i = 0; i != size && from[i]; i = next(i)) {
        to[i] = from[i];
    }
    return to;
}

__attribute__((weak)) int memcmp(const void *first, const void *second, size_t size) {
    const unsigned char *a = first, *b = second;
    for (size_t i = 0; i != size; i++) {
        if (a[i] != b[i]) {
            return a[i] - b[i];
        }
    }
    return 0;
}

__attribute__((weak)) void *memchr(const void *bytes, int wanted, size_t size) {
    for (const unsigned char *at = bytes; size; at++, size--) {
        if (*at == (unsigned char)wanted) {
            return (void *)at;
        }
    }
    return NULL;
}

#endif
