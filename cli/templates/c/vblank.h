/* The Vblank console from C. vblank_hardware.h names and explains every address, field and bit.
 *
 * Devices are plain memory that the console reads and writes only during vb_frame(), so nothing
 * here is volatile. */

#ifndef VBLANK_H
#define VBLANK_H

#include "vblank_hardware.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- What the ROM says about itself ---- */

/* Names the game and picks its screen, 320, 224 or 128, 128. Use it once, outside any function.
 * The id is lower-case letters, digits, '-' and '_'. */
#define VB_GAME(id, title, author, width, height)                                                  \
    VB_NOTE_(VB_NOTE_HEADER, 5, id "\0" title "\0" author, VB_FORMAT_VERSION, width, height,       \
             (uint32_t)vb_stack_size, VB_FRAME_PROOF)

/* Lets replays and tools read an integer that is not a local, such as `score` or `boss.life`. */
#define VB_WATCH(variable)                                                                         \
    _Static_assert(sizeof((variable) | 0) == 4, "watch an integer of up to 32 bits");              \
    VB_NOTE_(VB_NOTE_WATCH, 4, #variable, (uint32_t) & (variable), VB_SHAPE_INT, sizeof(variable), \
             (__typeof__(variable))-1 < 1 && (__typeof__(variable))-1 != 0)

/* Fails the build unless it can be proven that a function keeps within this many cycles. */
#define VB_BUDGET(function, cycles) VB_NOTE_(VB_NOTE_BUDGET, 2, "", (uint32_t)(function), cycles)

/* Goes before a loop whose body runs at most this many times, as in VB_BOUND(8) while (x) { ... }.
 * The game faults if it runs more, so the budget checker can verify it. bounds.awk moves the test
 * into the loop, and the count is in assembly so that the compiler keeps it. The switches give the
 * count a scope, with no braces and no loop of their own. */
#define VB_BOUND(trips)                                                                            \
    switch (0) for (uint32_t vb_left_; 0;) default: switch (vb_left_ = (trips), 0) default:        \
    vb_moved_by_bounds_awk_(if (!vb_left_) vb_fault("the loop passed its VB_BOUND");               \
                            else if (vb_left_ = vb_one_less_(vb_left_), 0) {} else)

/* Define this as 1 before including vblank.h to have `vblank check` insist on the frame proof. */
#ifndef VB_FRAME_PROOF
#define VB_FRAME_PROOF 0
#endif

extern const char vb_stack_size[];
enum { VB_NOTE_HEADER = 0x56420001, VB_NOTE_WATCH = 0x56420002, VB_NOTE_BUDGET = 0x56420006 };
enum { VB_NOTE_POINTER = 0x56420012, VB_SHAPE_INT = 1 };

/* Watches are hashed in order, which must not change with the compiler's flags. */
#if __has_attribute(no_reorder)
#define VB_IN_ORDER_ no_reorder
#else
#define VB_IN_ORDER_
#endif

#define VB_PASTE_(a, b) a##b
#define VB_NAME_(number) VB_PASTE_(vb_note_, number)
#define VB_NOTE_(type, count, string, ...)                                                         \
    static const struct {                                                                          \
        uint32_t owner_size, size, kind;                                                           \
        char owner[8];                                                                             \
        uint32_t words[count];                                                                     \
        char text[sizeof(string)];                                                                 \
    } VB_NAME_(__COUNTER__)                                                                        \
        __attribute__((used, section(".note.vblank"), aligned(4), VB_IN_ORDER_)) = {               \
            sizeof "Vblank", 4 * (count) + sizeof(string), type, "Vblank", {__VA_ARGS__}, string}

/* ---- Console calls ---- */

#define VB_INLINE_ static inline __attribute__((always_inline))

/* Ends the frame: the console makes its picture and sound, then reads the pads. */
VB_INLINE_ void vb_frame(void) {
    __asm__ volatile("li a7, %0; ecall" : : "i"(VB_CALL_FRAME) : "a7", "memory");
}

/* The number is loaded beside each call, where the budget checker is sure to see it. */
#define VB_CALL_(call, first, second, third)                                                       \
    register uint32_t a0 __asm__("a0") = (uint32_t)(first);                                        \
    register uint32_t a1 __asm__("a1") = (uint32_t)(second);                                       \
    register uint32_t a2 __asm__("a2") = (uint32_t)(third);                                        \
    __asm__ volatile("li a7, %0; ecall" : : "i"(call), "r"(a0), "r"(a1), "r"(a2) : "a7", "memory")

/* Copies bytes, as memmove does. */
VB_INLINE_ void vb_copy(void *to, const void *from, size_t size) {
    VB_CALL_(VB_CALL_COPY, to, from, size);
}

/* Sets bytes, as memset does. */
VB_INLINE_ void vb_fill(void *to, uint8_t byte, size_t size) {
    VB_CALL_(VB_CALL_FILL, to, byte, size);
}

/* Adds a byte to the debug log, where printf writes. */
VB_INLINE_ void vb_log(char byte) { VB_CALL_(VB_CALL_LOG, byte, 0, 0); }

/* Ends the run. `vblank run` passes the status on. */
VB_INLINE_ _Noreturn void vb_exit(int status) {
    VB_CALL_(VB_CALL_EXIT, status, 0, 0);
    __builtin_unreachable();
}

/* Stops the game with a message, the source line and the calls that led there. It is a macro so
 * that the line is yours. */
#define vb_fault(message)                                                                          \
    __extension__({                                                                                \
        const char *vb_message_ = (message);                                                       \
        VB_CALL_(VB_CALL_FAULT, vb_message_, 0, 0);                                                \
        __builtin_unreachable();                                                                   \
    })

VB_INLINE_ uint32_t vb_one_less_(uint32_t count) {
    __asm__ volatile("addi %0, %0, -1" : "+r"(count));
    return count;
}

/* Logs a label of up to 80 bytes and a number, as one line. Unlike printf, it has a cycle bound. */
static inline void vb_log_number(const char *label, int32_t number) {
    for (int i = 0; i < 80 && label[i]; i++) {
        vb_log(label[i]);
    }
    if (number < 0) {
        vb_log('-');
    }
    uint32_t size = number < 0 ? -(uint32_t)number : (uint32_t)number;
    for (uint32_t place = 1000000000; place > 1; place /= 10) {
        if (size >= place) {
            vb_log((char)('0' + size / place % 10));
        }
    }
    vb_log((char)('0' + size % 10));
    vb_log('\n');
}

/* ---- Pads, the pointer, the seed and save RAM ---- */

/* The thing of this type at an address, such as VB_AT(uint8_t, VB_BITMAP_SHOWN) = 1. */
#define VB_AT(type, address) (*(type *)(address))

#define vb_pads ((const uint32_t *)VB_PADS)
#define vb_pads_before ((const uint32_t *)VB_PADS_BEFORE)
#define vb_seed VB_AT(const uint32_t, VB_SEED)
#define vb_save ((uint8_t *)VB_SAVE_START)

/* Whether any of these VB_BUTTON_ bits is held on a pad, from 0 to 3. */
static inline bool vb_held(int pad, uint32_t buttons) { return vb_pads[pad] & buttons; }

/* Whether any of them went down in this frame. */
static inline bool vb_pressed(int pad, uint32_t buttons) {
    return vb_pads[pad] & ~vb_pads_before[pad] & buttons;
}

typedef struct {
    int16_t x, y;    /* the pixel that it is over, or was last */
    uint8_t buttons; /* VB_POINTER_LEFT, VB_POINTER_RIGHT and VB_POINTER_MIDDLE */
    int8_t wheel;    /* notches since the frame before, down the page if positive */
    bool is_over;
} VbPointer;

/* The mouse or a finger, in this frame and in the one before. A game that names either is given a
 * pointer, and its replays record it. */
#define vb_pointer VB_POINTER_AT_(VB_POINTER)
#define vb_pointer_before VB_POINTER_AT_(VB_POINTER_BEFORE)
#define VB_POINTER_AT_(address)                                                                    \
    __extension__({                                                                                \
        VB_NOTE_(VB_NOTE_POINTER, 1, "", 0);                                                       \
        VB_AT(const VbPointer, address);                                                           \
    })

/* ---- Video ---- */

typedef struct {
    int16_t x, y;
} VbPoint;

typedef struct {
    const uint8_t *pixels;
    uint16_t width, height;
    int16_t pivot_x, pivot_y;
    uint16_t stride;
} VbImage;

typedef struct {
    int16_t x, y;
    uint32_t style;
    const void *source;
    uint16_t angle;
    union {
        uint16_t thickness, corners;
    };
    uint16_t scale_x, scale_y;
    union {
        int16_t width, end_x;
    };
    union {
        int16_t height, end_y;
    };
    int16_t clip_x, clip_y, clip_width, clip_height;
} VbSprite;

/* One screen line of a turned layer, in 65536ths of a pixel. */
typedef struct {
    int32_t x, y, step_x, step_y;
} VbTurn;

typedef struct {
    const uint32_t *cells;
    const uint8_t *tiles;
    uint16_t columns, rows;
    uint8_t tile_size, wrap;
    uint16_t turned;
    int16_t scroll_x, scroll_y;
    union {
        const VbPoint *line_scroll;
        const VbTurn *turns; /* if `turned` is VB_LAYER_TURNED_MARK */
    };
    uint32_t style;
    uint32_t spare;
} VbLayer;

typedef struct {
    int16_t x, y;
    uint16_t margin_left, margin_top, margin_right, margin_bottom;
    uint32_t spare;
} VbView;

typedef struct {
    uint32_t target;
    uint8_t first, last, amount, to_table;
} VbFade;

#define vb_palette ((uint32_t *)VB_PALETTE)
#define vb_backdrop VB_AT(uint8_t, VB_BACKDROP)
#define vb_bitmap ((uint8_t(*)[VB_BITMAP_STRIDE])VB_BITMAP)
#define vb_bitmap_shown VB_AT(uint8_t, VB_BITMAP_SHOWN)
#define vb_layers ((VbLayer *)VB_LAYERS)
#define vb_views ((VbView *)VB_VIEWS)
#define vb_fades ((VbFade *)VB_FADES)
#define vb_sprites ((VbSprite *)VB_SPRITES)
#define vb_sprite_count VB_AT(uint32_t, VB_SPRITE_COUNT)

/* Adds an entry to this frame's sprite table, and gives it for more fields to be set. When the
 * table is full the entry goes nowhere, and the console counts it as dropped. */
static inline VbSprite *vb_add_sprite(int x, int y, uint32_t style) {
    static VbSprite dropped;
    uint32_t index = vb_sprite_count++;
    VbSprite *sprite = index < VB_MAX_SPRITES ? &vb_sprites[index] : &dropped;
    sprite->x = (int16_t)x;
    sprite->y = (int16_t)y;
    sprite->style = style;
    return sprite;
}

/* Draws an image in this frame, with its pivot at x and y. The style is VB_STYLE_ bits, or 0. */
static inline void vb_draw(const VbImage *image, int x, int y, uint32_t style) {
    vb_add_sprite(x, y, style)->source = image;
}

/* Fills a rectangle in this frame. The style's low byte is the palette index. */
static inline void vb_rectangle(int x, int y, int width, int height, uint32_t style) {
    VbSprite *sprite = vb_add_sprite(x, y, VB_STYLE_KIND_RECTANGLE | style);
    sprite->width = (int16_t)width;
    sprite->height = (int16_t)height;
}

/* ---- Sound ---- */

typedef struct {
    uint32_t length, loop_start, rate;
    int16_t data[];
} VbSample;

typedef struct {
    uint8_t wave, duty;
    uint16_t pitch;
    uint8_t volume;
    int8_t pan;
    uint8_t attack, decay, sustain, release;
    uint8_t filter, cutoff, resonance, echo;
    uint8_t key, delay;
    const VbSample *sample;
    uint32_t spare[3];
} VbVoice;

#define vb_voices ((VbVoice *)VB_SOUND_VOICE_REGISTERS)

#endif
