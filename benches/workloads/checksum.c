/* CRC-32 by table: one long chain of dependent operations, and nothing to predict. */
#include "workload.h"

enum { LENGTH = 80000 };

static uint32_t table[256];
static unsigned char bytes[LENGTH];
static uint32_t last;

uint32_t WORKLOAD(void) {
    if (table[1] == 0) {
        for (uint32_t i = 0; i < 256; i++) {
            uint32_t crc = i;
            for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320u : 0);
            table[i] = crc;
        }
        for (int i = 0; i < LENGTH; i++) bytes[i] = (unsigned char)random_word();
    }
    uint32_t crc = ~last;
    for (int i = 0; i < LENGTH; i++) crc = table[(crc ^ bytes[i]) & 255] ^ crc >> 8;
    return last = ~crc;
}
