/* What the program says about itself, on the standard output. */
#ifndef HONE_TOOL_HONE_HELP_H
#define HONE_TOOL_HONE_HELP_H

void print_help(void);
void print_passes(void);

#endif
