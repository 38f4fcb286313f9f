#include "tool/check/instrument/instrument.h"

#include "tool/check/reflect/varyings.h"

const Shader *forbid_unrolling(const Shader *shader) {
    WordVector words = {0};
    append_words(shader->context, &words, shader->words.items, SPIRV_HEADER_WORDS);
    FOR_EACH (Instruction, instruction, shader->instructions) {
        if (instruction.opcode == OpLoopMerge)
            EMIT(shader->context, &words, OpLoopMerge, word_of(instruction, LOOP_MERGE),
                 word_of(instruction, LOOP_CONTINUE), LoopControlDontUnrollMask);
        else
            append_words(shader->context, &words, instruction.words, instruction.count);
    }
    return derive_shader(shader, words);
}

static const Varying *captured_as(const Interface *reference, Varying output) {
    for (uint32_t i = 0; i < reference->captured.count; i++) {
        const Varying *other = &reference->captured.items[i];
        if (other->built_in == output.built_in &&
            (output.built_in != ABSENT ||
             (other->location == output.location && other->component == output.component)))
            return other;
    }
    return NULL;
}

static void emit_feedback_decorations(WordVector *words, Varyings outputs, const Interface *reference) {
    Context *context = context_of(reference);
    uint32_t last_variable = 0;
    FOR_EACH (Varying, output, outputs) {
        const Varying *captured = captured_as(reference, output);
        if (!captured) continue;
        if (output.variable != last_variable) {
            EMIT(context, words, OpDecorate, output.variable, DecorationXfbBuffer, 0);
            EMIT(context, words, OpDecorate, output.variable, DecorationXfbStride, reference->capture_stride);
        }
        last_variable = output.variable;
        if (output.member == ABSENT)
            EMIT(context, words, OpDecorate, output.variable, DecorationOffset, captured->offset);
        else
            EMIT(context, words, OpMemberDecorate, output.block, output.member, DecorationOffset,
                 captured->offset);
    }
}

/* The module's own transform feedback gives way to the checker's. */
static bool sets_up_feedback(Instruction instruction, Varyings outputs) {
    if (instruction.opcode == OpExecutionMode) return word_of(instruction, MODE_KIND) == ExecutionModeXfb;
    if (instruction.opcode != OpDecorate && instruction.opcode != OpMemberDecorate) return false;
    uint32_t kind =
        word_of(instruction, instruction.opcode == OpDecorate ? DECORATE_KIND : MEMBER_DECORATE_KIND);
    uint32_t target = word_of(instruction, DECORATE_TARGET);
    if (kind != DecorationOffset) return kind == DecorationXfbBuffer || kind == DecorationXfbStride;
    FOR_EACH (Varying, output, outputs)
        if (target == output.variable || target == output.block) return true;
    return false;
}

const Shader *add_transform_feedback(const Shader *shader, const Interface *own, const Interface *reference) {
    Context *context = shader->context;
    Varyings outputs = outputs_of(own);
    WordVector words = {0};
    append_words(context, &words, shader->words.items, SPIRV_HEADER_WORDS);
    EMIT(context, &words, OpCapability, CapabilityTransformFeedback);
    Opcode previous = OpNop;
    bool has_decorations = false;
    FOR_EACH (Instruction, instruction, shader->instructions) {
        if (previous == OpEntryPoint && instruction.opcode != OpEntryPoint)
            EMIT(context, &words, OpExecutionMode, word_of(own->entry, ENTRY_FUNCTION), ExecutionModeXfb);
        previous = instruction.opcode;
        if (!has_decorations && (previous == OpDecorate || previous == OpMemberDecorate)) {
            emit_feedback_decorations(&words, outputs, reference);
            has_decorations = true;
        }
        if (!sets_up_feedback(instruction, outputs))
            append_words(context, &words, instruction.words, instruction.count);
    }
    return derive_shader(shader, words);
}
