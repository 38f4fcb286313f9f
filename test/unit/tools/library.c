#include "unit/tools/tools.h"

#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

static ToolsAnswer answer_with(bool succeeded, const void *data, size_t size) {
    char *copy = calloc(size + 1, 1);
    if (!copy) abort();
    return (ToolsAnswer){succeeded, memcpy(copy, data, size), size};
}

static ToolsAnswer complaint_of(spv_diagnostic diagnostic) {
    const char *error = diagnostic ? diagnostic->error : "";
    ToolsAnswer answer = answer_with(false, error, strlen(error));
    spvDiagnosticDestroy(diagnostic);
    return answer;
}

static ToolsAnswer assemble(spv_context tools, const char *text, size_t size) {
    spv_binary binary = NULL;
    spv_diagnostic diagnostic = NULL;
    if (spvTextToBinaryWithOptions(tools, text, size, SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS, &binary,
                                   &diagnostic))
        return complaint_of(diagnostic);
    ToolsAnswer answer = answer_with(true, binary->code, binary->wordCount * sizeof(uint32_t));
    spvBinaryDestroy(binary);
    return answer;
}

static ToolsAnswer disassemble(spv_context tools, const uint32_t *words, size_t count) {
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    uint32_t options = SPV_BINARY_TO_TEXT_OPTION_NO_HEADER | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
    if (spvBinaryToText(tools, words, count, options, &text, &diagnostic)) return complaint_of(diagnostic);
    ToolsAnswer answer = answer_with(true, text->str, text->length);
    spvTextDestroy(text);
    return answer;
}

static ToolsAnswer validate(spv_context tools, const uint32_t *words, size_t count) {
    spv_diagnostic diagnostic = NULL;
    if (spvValidateBinary(tools, words, count, &diagnostic)) return complaint_of(diagnostic);
    spvDiagnosticDestroy(diagnostic); /* a warning */
    return answer_with(true, "", 0);
}

typedef struct IdSearch {
    ToolsAnswer positions;
    uint32_t next_word;
} IdSearch;

static spv_result_t note_ids(void *user, const spv_parsed_instruction_t *inst) {
    IdSearch *search = user;
    uint32_t *positions = search->positions.data;
    for (uint32_t i = 0; i < inst->num_operands; i++) {
        spv_operand_type_t type = inst->operands[i].type;
        if (type < SPV_OPERAND_TYPE_ID || type > SPV_OPERAND_TYPE_SCOPE_ID) continue;
        positions[search->positions.size / sizeof *positions] = search->next_word + inst->operands[i].offset;
        search->positions.size += sizeof *positions;
    }
    search->next_word += inst->num_words;
    return SPV_SUCCESS;
}

static ToolsAnswer find_ids(spv_context tools, const uint32_t *words, size_t count) {
    enum { HEADER_WORDS = 5 };
    IdSearch search = {{.succeeded = true, .data = calloc(count + 1, sizeof *words)}, HEADER_WORDS};
    if (!search.positions.data) abort();
    spv_diagnostic diagnostic = NULL;
    if (!spvBinaryParse(tools, &search, words, count, NULL, note_ids, &diagnostic)) return search.positions;
    free(search.positions.data);
    return complaint_of(diagnostic);
}

ToolsAnswer ask_tools(ToolsTask task, const void *input, size_t size) {
    spv_context tools =
        spvContextCreate(task == TOOLS_FIND_IDS ? SPV_ENV_UNIVERSAL_1_6 : SPV_ENV_UNIVERSAL_1_5);
    size_t count = size / sizeof(uint32_t);
    ToolsAnswer answer = task == TOOLS_ASSEMBLE      ? assemble(tools, input, size)
                         : task == TOOLS_DISASSEMBLE ? disassemble(tools, input, count)
                         : task == TOOLS_VALIDATE    ? validate(tools, input, count)
                                                     : find_ids(tools, input, count);
    spvContextDestroy(tools);
    return answer;
}
