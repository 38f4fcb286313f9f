/* What the unit tests ask of SPIRV-Tools. library.c calls it. A build for another processor has client.c in
 * its place, which asks server.c on the machine that runs the emulator. */
#ifndef HONE_TEST_UNIT_TOOLS_TOOLS_H
#define HONE_TEST_UNIT_TOOLS_TOOLS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum ToolsTask {
    TOOLS_ASSEMBLE, /* text to words, for SPIR-V 1.5; numeric ids stay as they are */
    TOOLS_DISASSEMBLE,
    TOOLS_VALIDATE,
    TOOLS_FIND_IDS /* words to the positions of those that are ids */
} ToolsTask;

typedef struct ToolsAnswer {
    bool succeeded; /* or else the data is the complaint */
    void *data;     /* from malloc; a zero byte follows it */
    size_t size;
} ToolsAnswer;

ToolsAnswer ask_tools(ToolsTask task, const void *input, size_t size);

#endif
