/* Quicksort of random words, finished by insertion: calls, and branches that cannot be predicted. */
#include "workload.h"

enum { COUNT = 6000, SHORT_RUN = 12 };

static uint32_t items[COUNT];

static void sort(uint32_t *first, uint32_t *last) {
    while (last - first > SHORT_RUN) {
        uint32_t pivot = first[(last - first) / 2], *low = first, *high = last;
        while (low <= high) {
            while (*low < pivot) low++;
            while (*high > pivot) high--;
            if (low <= high) {
                uint32_t item = *low;
                *low++ = *high;
                *high-- = item;
            }
        }
        sort(first, high);
        first = low;
    }
    for (uint32_t *next = first + 1; next <= last; next++) {
        uint32_t item = *next, *gap = next;
        for (; gap > first && gap[-1] > item; gap--) *gap = gap[-1];
        *gap = item;
    }
}

uint32_t WORKLOAD(void) {
    for (int i = 0; i < COUNT; i++) items[i] = random_word();
    sort(items, items + COUNT - 1);
    return items[0] ^ items[COUNT / 3] ^ items[COUNT - 1];
}
