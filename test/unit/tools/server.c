/* Answers the requests on its standard input, until that ends. */
#include "unit/tools/messages.h"
#include "unit/tools/tools.h"

int main(void) {
    Header request;
    for (void *input; (input = receive_message(stdin, &request));) {
        ToolsAnswer answer = ask_tools((ToolsTask)request.kind, input, request.size);
        bool is_sent = send_message(stdout, (Header){answer.succeeded, (uint32_t)answer.size}, answer.data);
        free(answer.data);
        free(input);
        if (!is_sent) return 1;
    }
    return 0;
}
