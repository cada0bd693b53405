#include "commands.h"

#include <stddef.h>
#include <string.h>

#include "link.h"
#include "pins.h"
#include "slots.h"

#define NOT_A_NUMBER 255

static const char *verb;

static bool refuse(const char *why, const char *word)
{
    link_text("E ");
    link_char(*verb);
    link_char(' ');
    link_text(why);
    if (word) {
        link_char(' ');
        for (uint8_t i = 0; i < 8 && word[i]; i++)
            link_char(word[i]);
    }
    link_end();
    return false;
}

static char *next_word(void)
{
    return strtok(NULL, " ");
}

/* One or two digits. */
static uint8_t number_in(const char *word)
{
    if (!word || !*word || strlen(word) > 2)
        return NOT_A_NUMBER;
    uint8_t number = 0;
    for (; *word; word++) {
        if (*word < '0' || *word > '9')
            return NOT_A_NUMBER;
        number = number * 10 + *word - '0';
    }
    return number;
}

static bool take_pin(const char *word, uint8_t *pin)
{
    bool analog = word && *word == 'A';
    uint16_t number = analog ? FIRST_ANALOG + number_in(word + 1) : number_in(word);
    if (number < FIRST_PIN || number >= PIN_COUNT)
        return refuse("bad pin", word);
    *pin = number;
    return true;
}

/* Add a list of pins to a layout, counting them as its rows or its columns. */
static bool take_pins(char *list, struct layout *layout, uint8_t *count)
{
    while (list) {
        uint8_t used = layout->rows + layout->columns;
        if (used == MOST_PINS)
            return refuse("too many pins", NULL);
        if (!take_pin(strsep(&list, ","), &layout->pins[used]))
            return false;
        ++*count;
    }
    return true;
}

static bool set_up(bool matrix)
{
    struct layout layout = {0};
    const char *word = next_word();
    uint8_t number = number_in(word);
    if (number >= SLOT_COUNT)
        return refuse("bad slot", word);
    if (matrix && !take_pins(next_word(), &layout, &layout.rows))
        return false;
    if (!take_pins(next_word(), &layout, &layout.columns))
        return false;
    if (matrix && !layout.columns)
        return refuse("needs rows and columns", NULL);
    if (matrix ? layout.rows * layout.columns > MOST_CONTACTS : layout.columns > MOST_WATCHED)
        return refuse("too many pins", NULL);
    slots_set_up(number, &layout);
    return true;
}

static bool set_output(void)
{
    uint8_t pin = 0;
    const char *word = next_word();
    if (!take_pin(word, &pin))
        return false;
    uint8_t level = number_in(next_word());
    if (level > 1)
        return refuse("bad level for pin", word);
    return outputs_set(pin, level) || refuse("input on pin", word);
}

void say_hello(void)
{
    link_text("H 1 " MODEL " repeats");
    link_end();
}

void obey(char *body)
{
    verb = strtok(body, " ");
    if (!verb)
        return;
    switch (verb[1] ? '\0' : verb[0]) {
    case '?':
        slots_clear();
        say_hello();
        break;
    case 'W':
    case 'M':
        set_up(*verb == 'M');
        break;
    case 'O':
        set_output();
        break;
    default:
        refuse("unknown command", verb);
    }
}
