#include "pins.h"

#include <avr/io.h>
#include <avr/pgmspace.h>

/* A port's three registers lie in a row. */
enum { LEVEL, DIRECTION, LATCH };

struct place {
    volatile uint8_t *port;
    uint8_t mask;
};

#define AT(port, bit) {&PIN##port, 1 << (bit)}
#define UP_4(port, bit) AT(port, bit), AT(port, bit + 1), AT(port, bit + 2), AT(port, bit + 3)
#define DOWN_4(port, bit) AT(port, bit), AT(port, bit - 1), AT(port, bit - 2), AT(port, bit - 3)

static const struct place places[] PROGMEM = {
#ifdef __AVR_ATmega2560__
    /*  0 */ AT(E, 0), AT(E, 1), AT(E, 4), AT(E, 5), AT(G, 5), AT(E, 3),
    /*  6 */ UP_4(H, 3), UP_4(B, 4),
    /* 14 */ AT(J, 1), AT(J, 0), AT(H, 1), AT(H, 0), DOWN_4(D, 3),
    /* 22 */ UP_4(A, 0), UP_4(A, 4), DOWN_4(C, 7), DOWN_4(C, 3),
    /* 38 */ AT(D, 7), AT(G, 2), AT(G, 1), AT(G, 0),
    /* 42 */ DOWN_4(L, 7), DOWN_4(L, 3), DOWN_4(B, 3),
    /* A0 */ UP_4(F, 0), UP_4(F, 4), UP_4(K, 0), UP_4(K, 4),
#else
    /*  0 */ UP_4(D, 0), UP_4(D, 4),
    /*  8 */ UP_4(B, 0), AT(B, 4), AT(B, 5),
    /* A0 */ UP_4(C, 0), AT(C, 4), AT(C, 5),
#endif
};
_Static_assert(sizeof places / sizeof *places == PIN_COUNT, "every pin has a place");

static struct place place_of(uint8_t pin)
{
    return (struct place){
        (volatile uint8_t *)pgm_read_word(&places[pin].port),
        pgm_read_byte(&places[pin].mask),
    };
}

static void set(uint8_t pin, uint8_t which, bool on)
{
    struct place place = place_of(pin);
    if (on)
        place.port[which] |= place.mask;
    else
        place.port[which] &= ~place.mask;
}

/* The latch is also the pull-up. In these orders no pin is driven high on its way to a state. */

void pin_float(uint8_t pin)
{
    set(pin, DIRECTION, false);
    set(pin, LATCH, false);
}

void pin_pull_up(uint8_t pin)
{
    set(pin, DIRECTION, false);
    set(pin, LATCH, true);
}

void pin_drive(uint8_t pin, bool high)
{
    set(pin, LATCH, high);
    set(pin, DIRECTION, true);
}

bool pin_is_low(uint8_t pin)
{
    struct place place = place_of(pin);
    return !(place.port[LEVEL] & place.mask);
}
