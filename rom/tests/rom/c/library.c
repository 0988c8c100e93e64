/* Uses the parts of picolibc that lean on start.c and vblank.ld. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Thread_local int seven = 7;
int untouched;

__attribute__((constructor)) static void before(void) { puts("constructed"); }

static void after(void) { fputs("at exit\n", stderr); }

int main(int argc, char **argv) {
    atexit(after);
    char *text = malloc(300000);
    strcpy(text, "heap");
    printf("%d %.2f %s %d %d\n", 42, 2.5, text, argc, argv[0] != NULL);
    strtol("99999999999999", NULL, 10);
    printf("errno %d %d %d\n", errno == ERANGE, seven, untouched);
    void *volatile more = malloc(300000);
    printf("full %d\n", more == NULL);
    return 3;
}
