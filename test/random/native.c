/* What native.py calls through ctypes: glslang, SPIRV-Tools, the interpreter and the cost model's thresholds,
 * behind functions that take only numbers and bytes.
 *
 * A function that returns a Reply lends it until the next such call. Sizes are in bytes.
 */
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/cost.h"
#include "api/optimizer.h"
#include "interpreter/interpreter.h"

#define EXPORT __attribute__((visibility("default")))

/* A module, or the reason why there is none. */
typedef struct {
    bool ok;
    const void *bytes;
    size_t size;
} Reply;

static Reply reply(bool ok, const void *bytes, size_t size) {
    static void *lent;
    lent = realloc(lent, size + 1);
    if (!lent) abort();
    memcpy(lent, bytes, size);
    return (Reply){ok, lent, size};
}

static Reply refusal(const char *reason) { return reply(false, reason, strlen(reason)); }

/* ---- glslang ---- */

enum { DEBUG_NONE, DEBUG_LINES, DEBUG_NON_SEMANTIC };

static Reply generate_spirv(glslang_program_t *program, const glslang_input_t *input, int debug) {
    glslang_spv_options_t options = {.disable_optimizer = true,
                                     .generate_debug_info = debug != DEBUG_NONE,
                                     .emit_nonsemantic_shader_debug_info = debug == DEBUG_NON_SEMANTIC};
    if (debug != DEBUG_NONE) {
        glslang_program_set_source_file(program, input->stage, "random.glsl");
        glslang_program_add_source_text(program, input->stage, input->code, strlen(input->code));
    }
    glslang_program_SPIRV_generate_with_options(program, input->stage, &options);
    return reply(true, glslang_program_SPIRV_get_ptr(program), 4 * glslang_program_SPIRV_get_size(program));
}

/* Compiles for Vulkan 1.`minor`, and keeps the functions of GLSL that nothing calls. */
EXPORT Reply native_compile(const char *source, glslang_source_t language, glslang_stage_t stage, int minor,
                            int debug) {
    static const glslang_target_language_version_t SPIRV[] = {GLSLANG_TARGET_SPV_1_0, GLSLANG_TARGET_SPV_1_3,
                                                              GLSLANG_TARGET_SPV_1_5, GLSLANG_TARGET_SPV_1_6};
    static bool is_initialized;
    if (!is_initialized) is_initialized = glslang_initialize_process();
    glslang_input_t input = {.language = language,
                             .stage = stage,
                             .client = GLSLANG_CLIENT_VULKAN,
                             .client_version = GLSLANG_TARGET_VULKAN_1_0 | (unsigned)minor << 12,
                             .target_language = GLSLANG_TARGET_SPV,
                             .target_language_version = SPIRV[minor],
                             .code = source,
                             .default_version = 100,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT |
                                         (language == GLSLANG_SOURCE_HLSL ? GLSLANG_MSG_READ_HLSL_BIT
                                                                          : GLSLANG_MSG_KEEP_UNCALLED_BIT) |
                                         (debug == DEBUG_NONE ? 0 : GLSLANG_MSG_DEBUG_INFO_BIT),
                             .resource = glslang_default_resource()};
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    if (language == GLSLANG_SOURCE_HLSL) glslang_shader_set_entry_point(shader, "main");
    glslang_program_add_shader(program, shader);
    /* The parser preprocesses too, and a separate pass would set up the built-ins a second time. */
    glslang_shader_set_preprocessed_code(shader, source);

    Reply result;
    if (!glslang_shader_parse(shader, &input))
        result = refusal(glslang_shader_get_info_log(shader));
    else if (!glslang_program_link(program, (int)input.messages))
        result = refusal(glslang_program_get_info_log(program));
    else
        result = generate_spirv(program, &input, debug);
    glslang_program_delete(program);
    glslang_shader_delete(shader);
    return result;
}

/* ---- SPIRV-Tools ---- */

static const spv_target_env ENVIRONMENTS[] = {SPV_ENV_VULKAN_1_0, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_2,
                                              SPV_ENV_VULKAN_1_3};

static spv_context context_for(int minor) {
    static spv_context contexts[sizeof ENVIRONMENTS / sizeof *ENVIRONMENTS];
    if (!contexts[minor]) contexts[minor] = spvContextCreate(ENVIRONMENTS[minor]);
    return contexts[minor];
}

/* Takes over the binary and the diagnostic, either of which may be null. */
static Reply tool_reply(spv_result_t status, spv_binary binary, spv_diagnostic diagnostic) {
    Reply result = status != SPV_SUCCESS ? refusal(diagnostic ? diagnostic->error : "SPIRV-Tools fails")
                   : binary              ? reply(true, binary->code, 4 * binary->wordCount)
                                         : reply(true, "", 0);
    spvBinaryDestroy(binary);
    spvDiagnosticDestroy(diagnostic);
    return result;
}

EXPORT Reply native_assemble(const char *text, int minor) {
    spv_binary binary = NULL;
    spv_diagnostic diagnostic = NULL;
    spv_result_t status = spvTextToBinary(context_for(minor), text, strlen(text), &binary, &diagnostic);
    return tool_reply(status, binary, diagnostic);
}

EXPORT Reply native_validate(const uint32_t *words, size_t size, int minor) {
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetFriendlyNames(options, false); /* they take a second parse of the module */
    spv_diagnostic diagnostic = NULL;
    spv_const_binary_t binary = {words, size / 4};
    spv_result_t status = spvValidateWithOptions(context_for(minor), options, &binary, &diagnostic);
    spvValidatorOptionsDestroy(options);
    return tool_reply(status, NULL, diagnostic);
}

EXPORT Reply native_spirv_opt(const uint32_t *words, size_t size, int minor, const char **flags,
                              size_t flag_count) {
    spv_optimizer_t *optimizer = spvOptimizerCreate(ENVIRONMENTS[minor]);
    spv_optimizer_options options = spvOptimizerOptionsCreate();
    spvOptimizerOptionsSetRunValidator(options, false);
    spv_binary binary = NULL;
    spv_result_t status = spvOptimizerRegisterPassesFromFlags(optimizer, flags, flag_count)
                              ? spvOptimizerRun(optimizer, words, size / 4, &binary, options)
                              : SPV_ERROR_INVALID_VALUE;
    spvOptimizerOptionsDestroy(options);
    spvOptimizerDestroy(optimizer);
    return tool_reply(status, binary, NULL);
}

/* ---- The interpreter ---- */

EXPORT Trace *native_trace(const uint32_t *words, size_t size, uint64_t seed, uint32_t entry_point,
                           FloatRules floats, bool specialize, bool small_inputs, bool bind_everything,
                           const KnownInput *known_inputs, uint32_t known_input_count) {
    RunOptions options = {.seed = seed,
                          .entry_point = entry_point,
                          .runtime_length = 512,
                          .floats = floats,
                          .specialize = specialize,
                          .small_inputs = small_inputs,
                          .bind_everything = bind_everything,
                          .known_inputs = known_inputs,
                          .known_input_count = known_input_count};
    Trace *trace = interpreter_run(words, size / 4, &options);
    if (!trace) abort();
    return trace;
}

EXPORT void native_free_trace(Trace *trace) { interpreter_free(trace); }

/* The reply is the judgement's sentence. */
EXPORT Reply native_compare(const Trace *trace, const uint32_t *words, size_t size, uint32_t *verdict,
                            uint32_t *compared) {
    Judgement judgement = interpreter_compare(trace, words, size / 4);
    *verdict = judgement.verdict;
    *compared = judgement.compared;
    return reply(true, judgement.sentence, strlen(judgement.sentence));
}

/* ---- Thresholds ---- */

/* "NAME NAME ...", in the order of their values. */
EXPORT const char *native_threshold_names(void) {
#define X(name, value) #name " "
    return THRESHOLDS(X);
#undef X
}

EXPORT const uint32_t *native_default_thresholds(void) { return DEFAULT_THRESHOLDS.values; }

/* The optimizer must be this build's, and the thresholds must outlive its runs. */
EXPORT void native_set_thresholds(hone_optimizer *optimizer, const Thresholds *thresholds) {
    optimizer->options.settings.thresholds = thresholds;
}
