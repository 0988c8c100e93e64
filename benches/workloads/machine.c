/* A tokeniser's state machine over random text: a switch, and short dependent steps. */
#include "workload.h"

enum { LENGTH = 40000 };
enum state { SPACE, WORD, NUMBER, FRACTION, STRING, ESCAPE, COMMENT };

static unsigned char text[LENGTH];

uint32_t WORKLOAD(void) {
    static const char alphabet[] = "abcdefghijklm 0123456789  .\"\\#\n\n";
    if (text[0] == 0) {
        for (int i = 0; i < LENGTH; i++) text[i] = (unsigned char)alphabet[(random_word() >> 12) % 32];
    }
    enum state state = SPACE;
    uint32_t sum = 0, value = 0;
    for (int i = 0; i < LENGTH; i++) {
        uint32_t c = text[i], digit = c - '0';
        switch (state) {
        case SPACE:
            if (digit < 10) { state = NUMBER; value = digit; }
            else if (c >= 'a') { state = WORD; value = c; }
            else if (c == '"') state = STRING;
            else if (c == '#') state = COMMENT;
            break;
        case WORD:
            if (c >= 'a' || digit < 10) value = value * 31 + c;
            else { sum ^= value; state = SPACE; }
            break;
        case NUMBER:
            if (digit < 10) value = value * 10 + digit;
            else if (c == '.') state = FRACTION;
            else { sum += value; state = SPACE; }
            break;
        case FRACTION:
            if (digit >= 10) { sum -= value; state = SPACE; }
            break;
        case STRING:
            if (c == '\\') state = ESCAPE;
            else if (c == '"' || c == '\n') state = SPACE;
            else sum++;
            break;
        case ESCAPE:
            sum += c;
            state = STRING;
            break;
        case COMMENT:
            if (c == '\n') state = SPACE;
            break;
        }
    }
    return sum;
}
