/* Starts the program HONE_TOOLS_SERVER, which qemu-user lets run natively, and passes each request to it. */
#include "unit/tools/messages.h"
#include "unit/tools/tools.h"

#include <unistd.h>

static FILE *requests, *answers;

_Noreturn static void give_up(void) {
    (void)fprintf(stderr, "%s does not answer\n", HONE_TOOLS_SERVER);
    _exit(1);
}

static void start_server(void) {
    int down[2], up[2];
    pid_t child = pipe(down) || pipe(up) ? -1 : fork();
    if (child < 0) give_up();
    if (child == 0) {
        if (dup2(down[0], STDIN_FILENO) >= 0 && dup2(up[1], STDOUT_FILENO) >= 0 && !close(down[1]))
            execl(HONE_TOOLS_SERVER, HONE_TOOLS_SERVER, (char *)NULL);
        give_up();
    }
    requests = fdopen(down[1], "wb");
    answers = fdopen(up[0], "rb");
    if (!requests || !answers || close(down[0]) || close(up[1])) give_up();
}

ToolsAnswer ask_tools(ToolsTask task, const void *input, size_t size) {
    if (!requests) start_server();
    Header answer;
    void *data = send_message(requests, (Header){task, (uint32_t)size}, input)
                     ? receive_message(answers, &answer)
                     : NULL;
    if (!data) give_up();
    return (ToolsAnswer){answer.kind, data, answer.size};
}
