#include "vblank.h"

VB_GAME("manual", "Manual", "", 128, 128);

int main(void) {
    uint8_t *sound = (uint8_t *)VB_SOUND_START;
    // listing: 440 Hz
    for (;;) {
        vb_frame();
    }
}
