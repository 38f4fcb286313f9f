/* Writes a function: labels, merge instructions and the blocks of phis come back from the CFG. */
#include "binary/writer.h"

static uint32_t label_of(Writer *writer, BlockId block) {
    return writer->labels[block] ? writer->labels[block] : (writer->labels[block] = writer->bound++);
}

static void write_phi(Writer *writer, InstId id) {
    const Module *module = writer->module;
    const Inst *phi = inst_at(module, id);
    uint32_t *words = start_inst(writer, &writer->body, OpPhi, 3 + 2 * (size_t)phi->operand_count);
    *words++ = number_of(writer, type_at(module, phi->type)->declaration);
    *words++ = number_of(writer, id);
    FOR_EACH (BlockId, predecessor, block_at(module, phi->block)->predecessors) {
        *words++ = number_of(writer, phi_input(module, id, predecessor_index));
        *words++ = label_of(writer, predecessor);
    }
    write_annotations(writer, id, number_of(writer, id));
}

static void write_merge(Writer *writer, const Block *block) {
    const Inst *hints = inst_at(writer->module, block->hints);
    uint32_t labels = block->continue_target ? 2 : 1, hint_count = block->hints ? hints->literal_count : 1;
    uint32_t *words = start_inst(writer, &writer->body, labels == 2 ? OpLoopMerge : OpSelectionMerge,
                                 1 + labels + hint_count);
    *words++ = label_of(writer, block->merge);
    if (labels == 2) *words++ = label_of(writer, block->continue_target);
    for (uint32_t i = 0; i < hint_count; i++) *words++ = block->hints ? literals_of(hints)[i] : 0;
}

static void write_branch(Writer *writer, const Block *block) {
    const Inst *branch = inst_at(writer->module, block->last);
    uint32_t *words =
        start_inst(writer, &writer->body, (Opcode)branch->opcode,
                   (size_t)1 + branch->operand_count + branch->literal_count + block->successors.count);
    if (branch->operand_count) *words++ = number_of(writer, branch_condition(writer->module, block->last));
    /* Case values go between the labels, and branch weights after them. */
    uint32_t cases = branch->opcode == OpSwitch ? block->successors.count - 1 : 0, literals = 0;
    FOR_EACH (BlockId, successor, block->successors) {
        while (cases && literals < branch->literal_count / cases * successor_index)
            *words++ = literals_of(branch)[literals++];
        *words++ = label_of(writer, successor);
    }
    while (literals < branch->literal_count) *words++ = literals_of(branch)[literals++];
}

static void write_prologue(Writer *writer, const Function *function) {
    const Module *module = writer->module;
    FOR_EACH (InstId, variable, function->variables) {
        if (is_removed(module, variable)) continue;
        write_core_line(writer, variable);
        write_inst(writer, variable);
    }
    if (is_removed(module, function->debug_definition)) return;
    /* One that an inliner has left behind names another function, which may have gone. */
    FOR_EACH_OPERAND (named, module, inst_at(module, function->debug_definition))
        if (is_removed(module, named)) return;
    write_location(writer, inst_at(module, function->debug_definition)->location);
    write_inst(writer, function->debug_definition);
}

static void write_block(Writer *writer, const Function *function, BlockId block_id) {
    const Module *module = writer->module;
    const Block *block = block_at(module, block_id);
    *start_inst(writer, &writer->body, OpLabel, 2) = label_of(writer, block_id);
    if (inst_at(module, block->label)->annotations)
        write_annotations(writer, block->label, label_of(writer, block_id));
    if (block_id == entry_block(function)) write_prologue(writer, function);
    FOR_EACH_PHI (phi, module, block_id) {
        write_core_line(writer, phi);
        write_phi(writer, phi);
        writer->written[phi] = true;
    }
    SCAN_INSTS (id, module, block_id) {
        const Inst *inst = inst_at(module, id);
        if (inst->records) write_records(writer, id);
        if (inst->opcode == OpPhi) continue;
        if (inst->location.line != writer->location.line || inst->location.scope != writer->location.scope)
            write_location(writer, inst->location);
        if (id == block->last && block->merge) write_merge(writer, block);
        if (id == block->last && block->successors.count)
            write_branch(writer, block);
        else
            write_inst(writer, id);
        writer->written[id] = true;
    }
    writer->location = (Location){0};
}

void write_function(Writer *writer, Function *function) {
    write_core_line(writer, function->declaration);
    write_inst(writer, function->declaration);
    writer->written[function->declaration] = true;
    FOR_EACH (InstId, parameter, function->parameters) write_inst(writer, parameter);
    FOR_EACH_BLOCK (block, function) write_block(writer, function, block);
    start_inst(writer, &writer->body, OpFunctionEnd, 1);
}
