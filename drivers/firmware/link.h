/* Checksummed lines to and from the host, both ways by interrupt. */
#ifndef LINK_H
#define LINK_H

#include <stdbool.h>
#include <stdint.h>

void link_start(void);

/* The body of the next good line, valid until the next call, or NULL if none has come. */
char *link_receive(void);
bool link_has_input(void);

/* A line is any number of these, then link_end. */
void link_char(char character);
void link_text(const char *text);
void link_decimal(uint16_t number);
void link_hex_digit(uint8_t nibble);
void link_end(void);

/* The bytes still to go out. */
uint8_t link_backlog(void);

#endif
