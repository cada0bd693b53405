/* What the host has asked of the pins: slots to report, and outputs. */
#ifndef SLOTS_H
#define SLOTS_H

#include <stdbool.h>
#include <stdint.h>

#define SLOT_COUNT 8
#define MOST_WATCHED 32
#define MOST_CONTACTS 64
#define MOST_PINS 56 /* more than a line can name */

/* The rows, then the columns. Watched pins are columns with no rows. */
struct layout {
    uint8_t rows, columns;
    uint8_t pins[MOST_PINS];
};

/* Forget every slot and float every pin. */
void slots_clear(void);
void slots_set_up(uint8_t number, const struct layout *layout);
/* Scan each slot, and send the states that are due. Call at most once a millisecond. */
void slots_report(uint16_t now);

/* Fails for a pin that is in a slot, where a closed contact would short it. */
bool outputs_set(uint8_t pin, bool high);
void outputs_float(void);

#endif
