/* Writes the sections of a module in order, and each global after those that it uses. */
#include "binary/writer.h"

#include "binary/binary.h"

enum { GLOBAL_FORWARD_DECLARED = 1, GLOBAL_VISITED };

typedef struct Visit {
    InstId global;
    uint32_t operands_seen;
} Visit;

typedef VECTOR(Visit) VisitStack;

static Opcode continuation_of(Opcode opcode) {
    return opcode == OpTypeStruct          ? OpTypeStructContinuedINTEL
           : opcode == OpConstantComposite ? OpConstantCompositeContinuedINTEL
                                           : OpSpecConstantCompositeContinuedINTEL;
}

/* Only a struct or a composite that was loaded in pieces can be too long for one instruction. */
static void write_in_pieces(Writer *writer, InstId id) {
    enum { PIECE = SPIRV_MAX_INSTRUCTION_WORDS - 3 };
    Inst piece = *inst_at(writer->module, id);
    Opcode continuation = continuation_of((Opcode)piece.opcode);
    for (uint32_t left = piece.operand_count; left; left -= piece.operand_count) {
        piece.operand_count = left < PIECE ? left : PIECE;
        encode_inst(writer, &writer->body, &piece, number_of(writer, id));
        piece.opcode = (uint16_t)continuation;
        piece.operands += piece.operand_count;
    }
    write_annotations(writer, id, number_of(writer, id));
}

/* Debug instructions are in order among themselves, and may name each other in circles. */
static bool must_precede(const Module *module, InstId input, InstId user) {
    Opcode opcode = opcode_of(module, input);
    if (has_trait(opcode, TRAIT_DEBUG_INFO)) return operand_count(module, input) == 0 && input != user;
    return has_trait(opcode, TRAIT_DECLARES_TYPE | TRAIT_DECLARES_CONSTANT | TRAIT_DECLARES_SPEC_CONSTANT) ||
           opcode == OpUndef || is_variable(opcode);
}

static void declare_forward(Writer *writer, InstId pointer) {
    if (writer->written[pointer]) return;
    uint32_t *words = start_inst(writer, &writer->body, OpTypeForwardPointer, 3);
    words[0] = number_of(writer, pointer);
    words[1] = literal(writer->module, pointer, 0);
    writer->written[pointer] = GLOBAL_FORWARD_DECLARED;
}

/* The next global that has to be written before this one, or NO_INST. Its type is the last. */
static InstId next_prerequisite(Writer *writer, Visit *visit) {
    const Module *module = writer->module;
    const Inst *inst = inst_at(module, visit->global);
    while (visit->operands_seen <= inst->operand_count) {
        uint32_t position = visit->operands_seen++;
        InstId input = position < inst->operand_count ? operand_of(module, inst, position)
                                                      : type_at(module, inst->type)->declaration;
        if (!input || writer->written[input] == GLOBAL_VISITED) continue;
        if (inst_at(module, input)->flags & INST_FORWARD_POINTER &&
            has_trait((Opcode)inst->opcode, TRAIT_DECLARES_TYPE))
            declare_forward(writer, input);
        else if (must_precede(module, input, visit->global))
            return input;
    }
    return NO_INST;
}

static void write_ready_global(Writer *writer, InstId global) {
    write_core_line(writer, global);
    const Inst *inst = inst_at(writer->module, global);
    if (UNLIKELY(inst->operand_count + (inst->type != NO_TYPE) > SPIRV_MAX_INSTRUCTION_WORDS - 2))
        write_in_pieces(writer, global);
    else
        write_inst(writer, global);
}

static NEVER_INLINE void write_after_prerequisites(Writer *writer, InstId global, VisitStack *stack) {
    Module *module = writer->module;
    while (global) {
        if (inst_at(module, global)->flags & INST_FORWARD_POINTER) declare_forward(writer, global);
        writer->written[global] = GLOBAL_VISITED;
        PUSH(module->scratch, *stack, ((Visit){global, 0}));
        while (stack->count && !(global = next_prerequisite(writer, &LAST(*stack))))
            write_ready_global(writer, POP(*stack).global);
    }
}

/* Nearly all are, because the input had them in order. */
static bool is_ready(const Writer *writer, const Inst *inst) {
    uint32_t written =
        inst->type ? writer->written[type_at(writer->module, inst->type)->declaration] : GLOBAL_VISITED;
    for (uint32_t i = 0; i < inst->operand_count; i++) written &= writer->written[inst->operands[i]];
    return written == GLOBAL_VISITED && !(inst->flags & INST_FORWARD_POINTER);
}

static void write_body(Writer *writer) {
    Module *module = writer->module;
    VisitStack stack = {0};
    FOR_EACH (InstId, global, module->sections[SECTION_GLOBALS]) {
        if (is_removed(module, global) || writer->written[global] == GLOBAL_VISITED) continue;
        if (is_ready(writer, inst_at(module, global))) {
            writer->written[global] = GLOBAL_VISITED;
            write_ready_global(writer, global);
        } else {
            write_after_prerequisites(writer, global, &stack);
        }
    }
    FOR_EACH (Function *, function, module->functions)
        if (!function->blocks.count && !is_removed(module, function->declaration))
            write_function(writer, function);
    FOR_EACH_FUNCTION (function, module) write_function(writer, function);
    FOR_EACH (InstId, id, module->sections[SECTION_TRAILER]) {
        if (is_removed(module, id)) continue;
        write_inst(writer, id);
        writer->written[id] = true;
    }
}

/* An interface names its variables weakly: one that has been removed drops out. */
static void prune_interface(Module *module, InstId entry_point) {
    InstForm form = form_of(module, entry_point);
    InstId *kept = NEW_ARRAY(module->scratch, InstId, form.operand_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < form.operand_count; i++)
        if (!is_removed(module, form.operands[i])) kept[count++] = form.operands[i];
    if (count == form.operand_count) return;
    form.operands = kept;
    form.operand_count = count;
    rewrite_inst(module, entry_point, &form);
}

static void write_preamble_inst(Writer *writer, WordVector *out, InstId id) {
    const Inst *inst = inst_at(writer->module, id);
    uint32_t number = has_trait((Opcode)inst->opcode, TRAIT_HAS_RESULT) ? number_of(writer, id) : 0;
    encode_inst(writer, out, inst, number);
    if (number) write_annotations(writer, id, number);
}

static void write_section(Writer *writer, WordVector *out, Section section) {
    Module *module = writer->module;
    for (uint32_t set = 0; section == SECTION_IMPORTS && set < SET_COUNT; set++)
        if (writer->used_sets >> set & 1) write_preamble_inst(writer, out, module->imports[set]);
    FOR_EACH (InstId, id, module->sections[section]) {
        if (is_removed(module, id)) continue;
        if (section == SECTION_ENTRY_POINTS) prune_interface(module, id);
        write_preamble_inst(writer, out, id);
    }
}

static void append_words(Arena *arena, WordVector *out, const WordVector *words) {
    if (!words->count) return;
    RESERVE(arena, *out, words->count);
    memcpy(out->items + out->count, words->items, words->count * sizeof(uint32_t));
    out->count += words->count;
}

static WordVector join_sections(Writer *writer) {
    Module *module = writer->module;
    WordVector preamble = {0}, processes = {0}, out = {0};
    RESERVE(module->scratch, preamble, 128u);
    for (uint32_t section = 0; section <= SECTION_SOURCES; section++)
        write_section(writer, &preamble, (Section)section);
    write_section(writer, &processes, SECTION_PROCESSES);

    uint32_t limit = module->settings.max_id_bound ? module->settings.max_id_bound : DEFAULT_MAX_ID_BOUND;
    if (writer->bound > limit)
        fail(module->context, FAILURE_LIMIT, "the output needs an id bound of %u, and the limit is %u",
             writer->bound, limit);
    uint32_t header_words[SPIRV_HEADER_WORDS] = {SPIRV_MAGIC, module->version, module->generator,
                                                 writer->bound, 0};
    const WordVector header = {header_words, SPIRV_HEADER_WORDS, SPIRV_HEADER_WORDS};
    const WordVector *parts[] = {&header,      &preamble, &writer->names, &processes, &writer->decorations,
                                 &writer->body};
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) total += parts[i]->count;
    RESERVE(module->arena, out, total);
    for (size_t i = 0; i < COUNT_OF(parts); i++) append_words(module->arena, &out, parts[i]);
    return out;
}

WordVector write_module(Module *module) {
    Scope scope = begin_scope(module->context);
    conform_module(module);
    drop_dead_debug_operands(module);
    /* From here on, the only new instructions are imports. */
    size_t inst_count = module->inst_count + SET_COUNT;
    Writer writer = {.module = module,
                     .numbers = NEW_ZEROED(module->scratch, uint32_t, inst_count),
                     .labels = NEW_ZEROED(module->scratch, uint32_t, module->block_count),
                     .written = NEW_ZEROED(module->scratch, uint8_t, inst_count),
                     .bound = 1};
    RESERVE(module->scratch, writer.names, 256u);
    RESERVE(module->scratch, writer.decorations, 256u);
    RESERVE(module->scratch, writer.body, 1024 + 2 * module->inst_count);
    FOR_EACH (ChosenId, chosen, module->chosen_ids) {
        if (chosen.is_block)
            writer.labels[chosen.index] = chosen.number;
        else if (!is_removed(module, chosen.index))
            writer.numbers[chosen.index] = chosen.number;
        if (chosen.number >= writer.bound) writer.bound = chosen.number + 1;
    }
    write_body(&writer);
    WordVector out = join_sections(&writer);
    end_scope(module->context, scope);
    return out;
}
