#include "unit/fixture.h"

#include "binary/binary.h"
#include "ir/verify/verify.h"

#include <ctype.h>
#include <stdlib.h>

Context context;

static VECTOR(const char *) names; /* of the ids from 1 on */

void run_unit_test(void **state) {
    context_destroy(&context); /* what a failed test has left */
    context_init(&context, default_allocator());
    memset(&names, 0, sizeof names);
    if (setjmp(context.unwind)) fail_msg("it has unwound: %s", context.message);
    ((const TestBody *)*state)->run();
    context_destroy(&context);
    context = (Context){0};
}

const char *format_text(const char *format, ...) {
    Text text = new_text(&context.arena);
    va_list arguments;
    va_start(arguments, format);
    append_text_list(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

static const char *or_nothing(const char *text) { return text ? text : ""; }

const char *shader_text(Shader shader) {
    static const char COMMON[] =
        "%void = OpTypeVoid  %bool = OpTypeBool  %uint = OpTypeInt 32 0  %int = OpTypeInt 32 1 "
        "%float = OpTypeFloat 32  %vec2 = OpTypeVector %float 2  %vec3 = OpTypeVector %float 3 "
        "%mat2x3 = OpTypeMatrix %vec3 2  %pair = OpTypeStruct %uint %float  %action = OpTypeFunction %void "
        "%uint_ptr = OpTypePointer Function %uint  %pair_ptr = OpTypePointer Function %pair "
        "%zero = OpConstant %uint 0  %one = OpConstant %uint 1  %two = OpConstant %uint 2 "
        "%minus = OpConstant %int -1  %half = OpConstant %float 0.5  %true = OpConstantTrue %bool "
        "%c = OpSpecConstantTrue %bool  %n = OpSpecConstant %uint 5 "
        "%v2 = OpConstantNull %vec2  %v3 = OpConstantNull %vec3  %m = OpConstantNull %mat2x3 ";
    return format_text("OpCapability Shader %s %%glsl = OpExtInstImport \"GLSL.std.450\" "
                       "OpMemoryModel Logical GLSL450  OpEntryPoint GLCompute %%main \"main\" "
                       "OpExecutionMode %%main LocalSize 1 1 1 %s %s %s "
                       "%%main = OpFunction %%void None %%action  %%entry = OpLabel %s OpFunctionEnd %s",
                       or_nothing(shader.capabilities), or_nothing(shader.annotations), COMMON,
                       or_nothing(shader.globals), shader.body ? shader.body : "OpReturn",
                       or_nothing(shader.functions));
}

const char *kernel_text(const char *body) {
    return format_text(
        "%s %s OpFunctionEnd",
        "OpCapability Kernel  OpCapability Addresses  OpMemoryModel Physical32 OpenCL "
        "OpEntryPoint Kernel %main \"main\"  %void = OpTypeVoid  %bool = OpTypeBool "
        "%uint = OpTypeInt 32 0  %zero = OpConstant %uint 0  %one = OpConstant %uint 1 "
        "%c = OpSpecConstantTrue %bool  %n = OpSpecConstant %uint 5  %action = OpTypeFunction %void "
        "%main = OpFunction %void None %action  %entry = OpLabel",
        body);
}

static uint32_t find_name(const char *name, size_t length) {
    FOR_EACH (const char *, known, names)
        if (strncmp(known, name, length) == 0 && !known[length]) return known_index + 1;
    return 0;
}

static size_t name_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
    return length;
}

/* Numbers the ids here, because the assembler does not say which number it gives to a name. */
static const char *with_numbers(const char *source) {
    Text text = new_text(&context.arena);
    names.count = 0;
    for (const char *next = source; *next;) {
        size_t plain = strcspn(next, "%");
        append_text(&text, "%.*s", (int)plain, next);
        next += plain;
        if (!*next++) break;
        if (isdigit((unsigned char)*next)) {
            append_text(&text, "%%");
            continue;
        }
        size_t length = name_length(next);
        if (!find_name(next, length)) PUSH(&context.arena, names, format_text("%.*s", (int)length, next));
        append_text(&text, "%%%u", find_name(next, length));
        next += length;
    }
    return text_string(&text);
}

const char *with_names(const char *source) {
    Text text = new_text(&context.arena);
    for (const char *next = source; *next;) {
        char *end = NULL;
        unsigned long id =
            next[0] == '%' && isdigit((unsigned char)next[1]) ? strtoul(next + 1, &end, 10) : 0;
        if (id && id <= names.count) {
            append_text(&text, "%%%s", names.items[id - 1]);
            next = end;
        } else {
            append_text(&text, "%c", *next++);
        }
    }
    return text_string(&text);
}

ToolsAnswer ask_tools_about(ToolsTask task, const void *input, size_t size) {
    ToolsAnswer answer = ask_tools(task, input, size);
    void *data = answer.data;
    answer.data = memcpy(arena_allocate(&context.arena, answer.size + 1), data, answer.size + 1);
    free(data);
    return answer;
}

WordVector assemble(const char *source) {
    const char *text = with_numbers(source);
    ToolsAnswer answer = ask_tools_about(TOOLS_ASSEMBLE, text, strlen(text));
    if (!answer.succeeded) fail_msg("%s in: %s", with_names(answer.data), source);
    uint32_t count = (uint32_t)(answer.size / sizeof(uint32_t));
    return (WordVector){answer.data, count, count};
}

const char *disassemble(WordVector words) {
    ToolsAnswer answer = ask_tools_about(TOOLS_DISASSEMBLE, words.items, words.count * sizeof(uint32_t));
    assert_true(answer.succeeded);
    return answer.data;
}

const char *validator_complaint(WordVector words) {
    ToolsAnswer answer = ask_tools_about(TOOLS_VALIDATE, words.items, words.count * sizeof(uint32_t));
    return answer.succeeded ? NULL : answer.data;
}

Module *load_words(WordVector words) {
    return load_module(&context, (Settings){0}, words.items, words.count);
}

Module *load_text(const char *text) {
    Module *module = load_words(assemble(text));
    verify_module(module);
    return module;
}

uint32_t id_named(const char *name) {
    uint32_t id = find_name(name, strlen(name));
    if (!id) fail_msg("no id is named %s", name);
    return id;
}

InstId inst_named(const Module *module, const char *name) {
    uint32_t source_id = id_named(name);
    InstId id = NO_INST;
    while (inst_at(module, id)->source_id != source_id) assert_true(++id < module->inst_count);
    return id;
}

BlockId block_named(const Module *module, const char *name) {
    return inst_at(module, inst_named(module, name))->labelled_block;
}

Function *main_function(const Module *module) {
    return function_declared_by(module, inst_named(module, "main"));
}

WordVector assert_valid(Module *module) {
    verify_module_after_pass(module, "the test");
    WordVector words = write_module(module);
    const char *complaint = validator_complaint(words);
    if (complaint) fail_msg("%s\n%s", complaint, disassemble(words));
    return words;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("'%s' is not in '%s'", part, text);
}

void assert_same_words(const uint32_t *a, size_t a_count, const uint32_t *b, size_t b_count) {
    assert_int_equal(a_count, b_count);
    assert_memory_equal(a, b, a_count * sizeof *a);
}

static bool unwinds(void (*action)(void *), void *argument) {
    if (setjmp(context.unwind)) return true;
    action(argument);
    return false;
}

void expect_failure(Failure failure, const char *part, void (*action)(void *), void *argument) {
    jmp_buf outer;
    memcpy(outer, context.unwind, sizeof outer);
    Scope scope = begin_scope(&context);
    bool has_unwound = unwinds(action, argument);
    end_scope(&context, scope);
    memcpy(context.unwind, outer, sizeof outer);
    if (!has_unwound) fail_msg("nothing has failed with '%s'", part);
    assert_contains(with_names(context.message), part);
    assert_int_equal(context.failure, failure);
}

static void verify(void *module) { verify_module(module); }

void expect_verifier_failure(Failure failure, const char *part, const char *source) {
    expect_failure(failure, part, verify, load_words(assemble(source)));
}
