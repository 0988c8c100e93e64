/* Routines of the kinds that timing benchmarks have, with nothing added but loopbound pragmas. Each
 * frame runs them all on fresh data. Those named fixed_* do the same integer work on any data. */
#include <string.h>

#define ROUTINE __attribute__((noipa))
enum { COUNT = 48, SIDE = 8, TAPS = 12, NODES = 10 };

int numbers[COUNT], sorted[COUNT], scratch[COUNT], result, key;
int left[SIDE][SIDE], right[SIDE][SIDE], product[SIDE][SIDE];
short samples[COUNT], taps[TAPS], filtered[COUNT];
unsigned char bytes[COUNT], weights[NODES][NODES];
char text[COUNT], other[2 * COUNT];
unsigned crc_table[256], noise;
float reals[COUNT], real;
double precise;
long long wide;
struct Node { struct Node *next; int value; } nodes[NODES], *head;

/* ---- Sorts ---- */

ROUTINE void bubble_sort(void) {
    int swapped = 1;
    _Pragma("loopbound min 1 max 48")
    while (swapped) {
        swapped = 0;
        _Pragma("loopbound min 47 max 47")
        for (int i = 0; i + 1 < COUNT; i++) {
            if (numbers[i] > numbers[i + 1]) {
                int kept = numbers[i];
                numbers[i] = numbers[i + 1], numbers[i + 1] = kept, swapped = 1;
            }
        }
    }
}

ROUTINE void insertion_sort(int *items, int count) {
    _Pragma("loopbound min 47 max 47")
    for (int i = 1; i < count; i++) {
        int item = items[i], j = i;
        _Pragma("loopbound min 0 max 47")
        while (j > 0 && items[j - 1] > item) {
            items[j] = items[j - 1], j--;
        }
        items[j] = item;
    }
}

ROUTINE void selection_sort(void) {
    for (int i = 0; i < COUNT - 1; i++) {
        int least = i;
        _Pragma("loopbound min 1 max 47")
        for (int j = i + 1; j < COUNT; j++)
            if (numbers[j] < numbers[least]) least = j;
        int kept = numbers[i];
        numbers[i] = numbers[least], numbers[least] = kept;
    }
}

static void sift(int root, int end) {
    _Pragma("loopbound min 0 max 5")
    while (2 * root + 1 < end) {
        int child = 2 * root + 1;
        if (child + 1 < end && numbers[child] < numbers[child + 1]) child++;
        if (numbers[root] >= numbers[child]) return;
        int kept = numbers[root];
        numbers[root] = numbers[child], numbers[child] = kept, root = child;
    }
}

ROUTINE void heap_sort(void) {
    for (int root = COUNT / 2 - 1; root >= 0; root--) sift(root, COUNT);
    for (int end = COUNT - 1; end > 0; end--) {
        int kept = numbers[0];
        numbers[0] = numbers[end], numbers[end] = kept;
        sift(0, end);
    }
}

ROUTINE void merge_sort(void) {
    _Pragma("loopbound min 6 max 6")
    for (int width = 1; width < COUNT; width *= 2) {
        _Pragma("loopbound min 1 max 24")
        for (int low = 0; low < COUNT; low += 2 * width) {
            int middle = low + width < COUNT ? low + width : COUNT;
            int high = middle + width < COUNT ? middle + width : COUNT, a = low, b = middle;
            _Pragma("loopbound min 2 max 48")
            for (int to = low; to < high; to++)
                scratch[to] = a < middle && (b >= high || numbers[a] <= numbers[b]) ? numbers[a++] : numbers[b++];
        }
        memcpy(numbers, scratch, sizeof numbers);
    }
}

/* ---- Searches ---- */

ROUTINE int binary_search(void) {
    int low = 0, high = COUNT - 1;
    _Pragma("loopbound min 1 max 6")
    while (low <= high) {
        int middle = (low + high) / 2;
        if (sorted[middle] == key) return middle;
        if (sorted[middle] < key) low = middle + 1;
        else high = middle - 1;
    }
    return -1;
}

ROUTINE int substring_search(const char *whole, const char *part) {
    _Pragma("loopbound min 0 max 47")
    for (const char *start = whole; *start; start++) {
        int matched = 0;
        _Pragma("loopbound min 0 max 3")
        while (part[matched] && start[matched] == part[matched]) matched++;
        if (!part[matched]) return start - whole;
    }
    return -1;
}

ROUTINE int list_search(void) {
    _Pragma("loopbound min 0 max 10")
    for (struct Node *node = head; node; node = node->next)
        if (node->value == key) return 1;
    return 0;
}

ROUTINE int shortest_path(void) {
    int distance[NODES], done[NODES];
    for (int i = 0; i < NODES; i++) distance[i] = i ? 9999 : 0, done[i] = 0;
    for (int round = 0; round < NODES; round++) {
        int nearest = -1;
        for (int i = 0; i < NODES; i++)
            if (!done[i] && (nearest < 0 || distance[i] < distance[nearest])) nearest = i;
        done[nearest] = 1;
        for (int i = 0; i < NODES; i++)
            if (distance[nearest] + weights[nearest][i] < distance[i])
                distance[i] = distance[nearest] + weights[nearest][i];
    }
    return distance[NODES - 1];
}

/* ---- Matrices and filters ---- */

ROUTINE void fixed_matrix_product(void) {
    _Pragma("loopbound min 8 max 8")
    for (int i = 0; i < SIDE; i++)
        _Pragma("loopbound min 8 max 8")
        for (int j = 0; j < SIDE; j++) {
            int sum = 0;
            _Pragma("loopbound min 8 max 8")
            for (int k = 0; k < SIDE; k++) sum += left[i][k] * right[k][j];
            product[i][j] = sum;
        }
}

ROUTINE void fixed_transpose(int (*to)[SIDE], int (*from)[SIDE]) {
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++) to[j][i] = from[i][j];
}

ROUTINE void fixed_blur(void) {
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++) {
            int sum = 0;
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++) sum += left[y + dy][x + dx];
            product[y][x] = sum / 9;
        }
}

ROUTINE void fixed_fir(void) {
    _Pragma("loopbound min 36 max 36")
    for (int i = 0; i < COUNT - TAPS; i++) {
        int sum = 0;
        _Pragma("loopbound min 12 max 12")
        for (int tap = 0; tap < TAPS; tap++) sum += samples[i + tap] * taps[tap];
        filtered[i] = (short)(sum >> 15);
    }
}

ROUTINE void fixed_biquad(const short *in, short *out) {
    int first = 0, second = 0;
    for (const short *end = in + COUNT; in < end;) {
        int next = *in++ + (first * 3 >> 2) - (second >> 1);
        *out++ = (short)((next + 2 * first + second) >> 2);
        second = first, first = next;
    }
}

static ROUTINE int dot(const int *a, const int *b, int count) {
    int sum = 0;
    _Pragma("loopbound min 8 max 48")
    while (count-- > 0) sum += *a++ * *b++;
    return sum;
}

ROUTINE int fixed_dot_products(void) { return dot(left[0], right[0], SIDE) + dot(sorted, sorted, 20); }

ROUTINE void butterflies(void) {
    for (int half = 1; half < 32; half *= 2)
        _Pragma("loopbound min 1 max 16")
        for (int start = 0; start < 32; start += 2 * half)
            _Pragma("loopbound min 1 max 16")
            for (int i = start; i < start + half; i++) {
                int a = scratch[i] >> 1, b = scratch[i + half] >> 1;
                scratch[i] = a + b, scratch[i + half] = a - b;
            }
}

/* ---- Checksums and whole numbers ---- */

ROUTINE unsigned fixed_crc_by_bits(void) {
    unsigned crc = ~0u;
    for (int i = 0; i < COUNT; i++) {
        crc ^= bytes[i];
        for (unsigned char bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (0xedb88320 & -(crc & 1));
    }
    return ~crc;
}

ROUTINE unsigned fixed_crc_by_table(const unsigned char *data) {
    unsigned crc = ~0u;
    int rest = COUNT;
    _Pragma("loopbound min 48 max 48")
    do crc = crc_table[(crc ^ *data++) & 255] ^ crc >> 8;
    while (--rest);
    return ~crc;
}

static ROUTINE unsigned scramble(unsigned word) { return word * 2654435761u ^ word >> 15; }

ROUTINE unsigned fixed_counter_on_the_stack(void) {
    unsigned hash = 0;
    for (volatile int i = 0; i < COUNT; i++) hash = scramble(hash + bytes[i]);
    return hash;
}

ROUTINE int fixed_histogram(void) {
    int counts[16] = {0}, spread = 0;
    for (int i = 0; i < COUNT; i++) counts[bytes[i] & 15]++;
    for (int i = 0; i < 16; i++) spread += counts[i] * counts[i];
    return spread;
}

ROUTINE int count_bits(unsigned word) {
    int count = 0;
    _Pragma("loopbound min 0 max 32")
    for (; word; word &= word - 1) count++;
    return count;
}

ROUTINE unsigned common_divisor(unsigned a, unsigned b) {
    _Pragma("loopbound min 0 max 47")
    while (b) {
        unsigned rest = a % b;
        a = b, b = rest;
    }
    return a;
}

ROUTINE int is_prime(unsigned short number) {
    _Pragma("loopbound min 0 max 254")
    for (unsigned divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0) return 0;
    return number > 1;
}

ROUTINE void wide_arithmetic(void) {
    for (int i = 0; i < 6; i++) {
        unsigned long long big = (unsigned long long)noise * noise >> (bytes[i] & 31);
        wide += big / (bytes[i] + 1ull) + big % (noise | 1ull) + (wide << (i + key % 2 + 1)) / (numbers[i] | 1ll) + wide % (noise | 1ll);
    }
}

/* ---- Floats ---- */

ROUTINE float variance(void) {
    float mean = 0, sum = 0;
    for (int i = 0; i < COUNT; i++) mean += reals[i];
    mean /= COUNT;
    for (int i = 0; i < COUNT; i++) sum += (reals[i] - mean) * (reals[i] - mean);
    return sum / (COUNT - 1);
}

ROUTINE double square_root(double square) {
    double guess = square + 1;
    _Pragma("loopbound min 1 max 30")
    for (int step = 0; step < 30 && guess * guess - square > 1e-6; step++) guess = (guess + square / guess) / 2;
    return guess;
}

ROUTINE void conversions(void) {
    precise = (double)wide + (unsigned long long)wide + noise + key + real;
    real = (float)precise + (float)wide + (float)(unsigned long long)wide + noise + key;
    result = (int)real + (unsigned)real + (int)precise + (unsigned)precise + (real < reals[0]) + (precise == 2);
    wide = (long long)real + (unsigned long long)real + (long long)precise + (unsigned long long)precise;
}

/* ---- State machines and text ---- */

ROUTINE int stack_machine(void) {
    int a = 1, b = 2;
    for (int at = 0; at < COUNT; at++) {
        switch (bytes[at] % 9) {
        case 0: a += b; break;
        case 1: a -= b; break;
        case 2: a = (int)scramble(a); break;
        case 3: b = a / (b & 255 ? b & 255 : 1); break;
        case 4: a ^= b << 3; break;
        case 5: b = count_bits(a); break;
        case 6: result = a; break;
        case 7: b = result; break;
        }
    }
    return a + b;
}

ROUTINE int tokenise(const char *next) {
    enum { SPACE, WORD, NUMBER, FRACTION, QUOTED, ESCAPE } state = SPACE;
    int tokens = 0;
    _Pragma("loopbound min 0 max 47")
    for (char c; (c = *next); next++) {
        switch (state) {
        case SPACE: state = c == 'a' ? QUOTED : c < 'c' ? NUMBER : WORD; break;
        case WORD: if (c == 'd') state = SPACE, tokens++; break;
        case NUMBER: state = c == 'b' ? FRACTION : c == 'd' ? SPACE : NUMBER; break;
        case FRACTION: if (c > 'b') state = SPACE, tokens += 2; break;
        case QUOTED: state = c == 'b' ? ESCAPE : c == 'a' ? SPACE : QUOTED; break;
        case ESCAPE: state = QUOTED, result++; break;
        }
    }
    return tokens;
}

ROUTINE int run_lengths(void) {
    int at = 0, runs = 0;
    _Pragma("loopbound min 1 max 48")
    while (at < COUNT) {
        char first = text[at];
        _Pragma("loopbound min 1 max 48")
        do at++;
        while (at < COUNT && text[at] == first);
        runs++;
    }
    return runs;
}

ROUTINE int strings(void) {
    strcpy(other, text);
    int found = strchr(other, 'd') != NULL;
    strcat(other, text + 9);
    found += strlen(other) + strcmp(other, text) + strncmp(other + 1, text, 20) + memcmp(other + 2, text, 30);
    strncpy(other, text + 40, 16);
    memmove(other + 1, other, key & 15);
    return found + strnlen(other, 24) + (memchr(other, 'c', 12) != NULL);
}

static unsigned roll(void) { return (noise = noise * 1664525 + 1013904223) >> 8; }

/* Some frames have the data in falling order, which is the worst for a sort. */
static void deal(int frame) {
    for (int i = 0; i < COUNT; i++) numbers[i] = frame % 4 ? (int)(roll() % 1000) : -i;
}

int main(void) {
    noise = vb_seed;
    for (int frame = 0;; frame++) {
        for (int i = 0; i < COUNT; i++) {
            sorted[i] = 3 * i, samples[i] = taps[i % TAPS] = (short)roll(), bytes[i] = (unsigned char)roll();
            text[i] = i < COUNT - 1 ? 'a' + roll() % 4 : 0, reals[i] = (float)roll() / 77;
            left[i / SIDE][i % SIDE] = right[i % SIDE][i / SIDE] = roll() % 99;
            weights[i / NODES][i % NODES] = (unsigned char)roll();
        }
        for (int i = 0; i < NODES; i++) nodes[i] = (struct Node){i ? &nodes[i - 1] : NULL, roll() % 150};
        head = &nodes[NODES - 1], key = roll() % 150;
        deal(frame), bubble_sort(), deal(frame), insertion_sort(numbers, COUNT), deal(frame), selection_sort();
        deal(frame), heap_sort(), deal(frame), merge_sort();
        result += binary_search() + substring_search(text, "abd") + list_search() + shortest_path();
        fixed_matrix_product(), fixed_transpose(product, left), fixed_blur(), fixed_fir();
        fixed_biquad(samples, filtered), butterflies(), wide_arithmetic(), conversions();
        result += fixed_dot_products() + fixed_crc_by_bits() + fixed_crc_by_table(bytes);
        result += fixed_counter_on_the_stack() + fixed_histogram() + count_bits(noise);
        result += common_divisor(noise, roll()) + is_prime((unsigned short)roll());
        real = variance(), precise = square_root(roll() % 5000);
        result += stack_machine() + tokenise(text) + run_lengths() + strings();
        vb_frame();
    }
}
