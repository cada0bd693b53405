/* The host's commands. */
#ifndef COMMANDS_H
#define COMMANDS_H

void say_hello(void);
/* Do what a good line says, or refuse it and change nothing. The body is cut up in place. */
void obey(char *body);

#endif
