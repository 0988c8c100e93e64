/* Calls each function of text.c. The pointers are volatile, so that gcc works nothing out itself. */
#include <stdio.h>
#include <string.h>

static char room[2000], padded[] = "xxxxxx";
static char *volatile abc = "abc", *volatile abd = "ab\xe4", *volatile buffer = room;

static int sign(int number) { return (number > 0) - (number < 0); }

int main(void) {
    strcat(strcpy(buffer, abc), "de");
    printf("%d %d %s ", (int)strlen(buffer), (int)strnlen(buffer, 3), buffer);
    printf("%d %d %d | ", strchr(buffer, 'c') - room, strchr(buffer, 0) - room, !strchr(buffer, 'z'));
    printf("%d %d %d ", sign(strcmp(abc, abd)), strcmp(abc, abc), sign(strcmp(buffer, abc)));
    printf("%d %d %d | ", strncmp(abc, buffer, 3), sign(strncmp(abc, buffer, 9)), sign(memcmp(abd, abc, 3)));
    printf("%d %d ", (char *)memchr(buffer, 'e', 5) - room, !memchr(buffer, 'e', 4));
    stpcpy(buffer, abc)[-1] = 0;
    strncpy(padded, buffer, 5);
    printf("%s %d %d %c | ", padded, padded[3], padded[4], padded[5]);
    memset(room, 'a', 1000);
    printf("%d\n", (int)strlen(buffer));
    room[1000] = 'a';
    return strlen(buffer);
}
