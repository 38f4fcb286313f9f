/* Reads a function: its blocks, their edges, and the phis that go with the edges. */
#include "binary/loader.h"

#include "ir/debug/debug_info.h"

void begin_function(Loader *loader) {
    loader->function = add_function(loader->module, decode_inst(loader));
    loader->first_block = (BlockId)loader->module->block_count;
    loader->phis.count = 0;
}

static BlockId block_labelled(Loader *loader, uint32_t id) {
    Module *module = loader->module;
    InstId label_id = mention(loader, id);
    Inst *label = inst_at(module, label_id);
    if (label->opcode == OpNop && !label->replacement) {
        label->opcode = OpLabel;
        label->labelled_block = allocate_block(module);
        block_at(module, label->labelled_block)->label = label_id;
        block_at(module, label->labelled_block)->source_id = id;
    }
    if (label->opcode != OpLabel || label->labelled_block < loader->first_block)
        refuse(loader, FAILURE_INVALID, "%%%u is not a label of this function", id);
    return label->labelled_block;
}

static void begin_block(Loader *loader) {
    if (loader->block) refuse(loader, FAILURE_INVALID, "the block before it has no terminator");
    loader->block = block_labelled(loader, loader->raw.result);
    if (block_at(loader->module, loader->block)->first)
        refuse(loader, FAILURE_INVALID, "id %%%u is defined twice", loader->raw.result);
    PUSH(loader->module->arena, loader->function->blocks, loader->block);
}

static void place(Loader *loader, InstId id) {
    insert_inst(loader->module, id, loader->block, NO_INST);
    /* As the quick path leaves it. Debug info chooses the path, and must not choose what is reduced. */
    mark_clean(inst_at(loader->module, id));
    if (!loader->records.count) return;
    FOR_EACH (InstId, record, loader->records) attach_record(loader->module, id, record);
    loader->records.count = 0;
}

static void load_phi(Loader *loader) {
    Module *module = loader->module;
    InstId last = block_at(module, loader->block)->last;
    if (last && opcode_of(module, last) != OpPhi)
        refuse(loader, FAILURE_INVALID, "it is not at the top of its block");
    if (loader->block == entry_block(loader->function))
        refuse(loader, FAILURE_INVALID, "it is in the first block of its function");
    if (loader->raw.count % 2) refuse(loader, FAILURE_INVALID, "a value has no block to come from");
    InstId phi = define_inst(loader);
    rewrite_inst(module, phi, &(InstForm){OpPhi, loader->raw.type, NULL, loader->raw.count / 2, NULL, 0});
    insert_inst(module, phi, loader->block, NO_INST);
    /* Its inputs are put in order once the edges are known. Until then it is enough that they have been
     * named. */
    for (uint32_t i = 0; i < loader->raw.count; i += 2) {
        mention(loader, loader->raw.words[i]);
        block_labelled(loader, loader->raw.words[i + 1]);
    }
    PUSH(module->scratch, loader->phis, ((PendingPhi){phi, loader->raw}));
}

static void load_merge(Loader *loader) {
    const RawInst *raw = &loader->raw;
    Block *block = block_at(loader->module, loader->block);
    uint32_t labels = raw->opcode == OpLoopMerge ? 2 : 1;
    /* In a kernel it is a mere hint, and need not describe a construct. */
    if (!loader->module->is_structured) return;
    block->merge = block_labelled(loader, raw->words[0]);
    if (labels == 2) block->continue_target = block_labelled(loader, raw->words[1]);
    if (raw->words[labels] || raw->count > labels + 1)
        set_hints(loader->module, loader->block, raw->words + labels, raw->count - labels);
}

static void add_successor(Loader *loader, uint32_t label) {
    BlockId successor = block_labelled(loader, label);
    PUSH(loader->module->arena, block_at(loader->module, loader->block)->successors, successor);
}

static InstId load_switch(Loader *loader) {
    Module *module = loader->module;
    const RawInst *raw = &loader->raw;
    InstId selector = resolve(module, mention(loader, raw->words[0]));
    if (type_of(module, selector)->kind != TYPE_INT)
        refuse(loader, type_of(module, selector)->kind == TYPE_EXOTIC ? FAILURE_UNSUPPORTED : FAILURE_INVALID,
               "its selector %%%u is not an integer that is defined before it", raw->words[0]);
    uint32_t value_words = type_of(module, selector)->width > 32 ? 2 : 1, count = 0;
    if ((raw->count - 2) % (value_words + 1)) refuse(loader, FAILURE_INVALID, "its last case is not whole");
    uint32_t *values = NEW_ARRAY(module->scratch, uint32_t, raw->count);
    add_successor(loader, raw->words[1]);
    for (uint32_t i = 2; i < raw->count; i += value_words + 1) {
        for (uint32_t word = 0; word < value_words; word++) values[count++] = raw->words[i + word];
        add_successor(loader, raw->words[i + value_words]);
    }
    return new_inst(module, &(InstForm){OpSwitch, NO_TYPE, &selector, 1, values, count});
}

static InstId load_branch(Loader *loader) {
    const RawInst *raw = &loader->raw;
    if (raw->opcode == OpBranch) {
        if (raw->count != 1) refuse(loader, FAILURE_INVALID, "it has too many operands");
        add_successor(loader, raw->words[0]);
        return new_inst(loader->module, &(InstForm){.opcode = OpBranch});
    }
    if (raw->count != 3 && raw->count != 5) refuse(loader, FAILURE_INVALID, "it needs two weights or none");
    InstId condition = mention(loader, raw->words[0]);
    add_successor(loader, raw->words[1]);
    add_successor(loader, raw->words[2]);
    return new_inst(loader->module,
                    &(InstForm){raw->opcode, NO_TYPE, &condition, 1, raw->words + 3, raw->count - 3});
}

static void load_terminator(Loader *loader) {
    Opcode opcode = loader->raw.opcode;
    InstId id = opcode == OpSwitch                                    ? load_switch(loader)
                : opcode == OpBranch || opcode == OpBranchConditional ? load_branch(loader)
                                                                      : decode_inst(loader);
    inst_at(loader->module, id)->location = loader->location;
    place(loader, id);
    loader->block = NO_BLOCK;
    loader->location = (Location){0};
}

static void link_predecessors(Loader *loader) {
    Module *module = loader->module;
    for (BlockId id = loader->first_block; id < module->block_count; id++) {
        const Block *block = block_at(module, id);
        if (!block->first)
            refuse(loader, FAILURE_INVALID, "label %%%u is used but not defined in this function",
                   block->source_id);
    }
    FOR_EACH_BLOCK (id, loader->function) {
        FOR_EACH (BlockId, successor, block_at(module, id)->successors) {
            BlockVector *predecessors = &block_at(module, successor)->predecessors;
            if (!predecessors->count || LAST(*predecessors) != id) PUSH(module->arena, *predecessors, id);
        }
    }
    if (loader->function->blocks.count && block_at(module, entry_block(loader->function))->predecessors.count)
        refuse(loader, FAILURE_INVALID, "a branch leads to the function's first block");
}

static void link_phis(Loader *loader) {
    Module *module = loader->module;
    Scope scope = begin_scope(module->context);
    IdMap *positions = new_map(module); /* of each predecessor, plus one */
    BlockId mapped = NO_BLOCK;
    FOR_EACH (PendingPhi, pending, loader->phis) {
        loader->raw = pending.raw;
        const BlockVector *predecessors = &block_at(module, block_of(module, pending.phi))->predecessors;
        if (mapped != block_of(module, pending.phi)) {
            mapped = block_of(module, pending.phi);
            map_clear(positions);
            FOR_EACH (BlockId, predecessor, *predecessors)
                map_set(positions, predecessor, predecessor_index + 1);
        }
        if (pending.raw.count != 2 * predecessors->count)
            refuse(loader, FAILURE_INVALID, "it has %u inputs for %u predecessors", pending.raw.count / 2,
                   predecessors->count);
        for (uint32_t i = 0; i < pending.raw.count; i += 2) {
            uint32_t position = map_get(positions, block_labelled(loader, pending.raw.words[i + 1]));
            if (!position || phi_input(module, pending.phi, position - 1))
                refuse(loader, FAILURE_INVALID, "%%%u is no predecessor, or is named twice",
                       pending.raw.words[i + 1]);
            set_operand(module, pending.phi, position - 1, mention(loader, pending.raw.words[i]));
        }
    }
    end_scope(module->context, scope);
}

static void end_function(Loader *loader) {
    if (loader->block) refuse(loader, FAILURE_INVALID, "the last block has no terminator");
    link_predecessors(loader);
    if (loader->phis.count) link_phis(loader);
    loader->function = NULL;
    loader->records.count = 0;
    loader->location = (Location){0};
}

static void load_variable(Loader *loader) {
    Function *function = loader->function;
    if (loader->block != entry_block(function))
        refuse(loader, FAILURE_INVALID, "it is not in the first block of its function");
    PUSH(loader->module->arena, function->variables, decode_inst(loader));
}

static void load_undef(Loader *loader) {
    InstId id = decode_inst(loader);
    replace_inst(loader->module, id, make_undef(loader->module, loader->raw.type));
}

static void load_debug_info(Loader *loader) {
    Module *module = loader->module;
    Opcode opcode = loader->raw.opcode;
    InstId id = decode_inst(loader);
    if (is_debug_declare(opcode) || is_debug_value(opcode))
        PUSH(module->scratch, loader->records, id);
    else if (opcode == DebugFunctionDefinition)
        loader->function->debug_definition = id;
    else if (OPCODE_INFO[opcode].set == SET_LEGACY_DEBUG)
        place(loader, id);
    else
        PUSH(module->arena, module->sections[SECTION_GLOBALS], id);
}

static void load_in_block(Loader *loader) {
    Opcode opcode = loader->raw.opcode;
    if (is_terminator(opcode)) {
        load_terminator(loader);
        return;
    }
    if (block_at(loader->module, loader->block)->merge)
        refuse(loader, FAILURE_INVALID, "it stands between a merge instruction and its branch");
    switch (opcode) {
    case OpPhi: load_phi(loader); break;
    case OpSelectionMerge:
    case OpLoopMerge: load_merge(loader); break;
    case OpVariable:
    case OpUntypedVariableKHR: load_variable(loader); break;
    case OpUndef: load_undef(loader); break;
    default:
        if (has_trait(opcode, TRAIT_DEBUG_INFO))
            load_debug_info(loader);
        else if (has_trait(opcode, TRAIT_NEVER_IN_BLOCK))
            refuse(loader, FAILURE_INVALID, "it cannot stand in a block");
        else
            place(loader, decode_inst(loader));
    }
}

void load_in_function(Loader *loader) {
    Opcode opcode = loader->raw.opcode;
    if (load_location(loader)) return;
    if (opcode == OpLabel)
        begin_block(loader);
    else if (opcode == OpFunctionEnd)
        end_function(loader);
    else if (loader->block)
        load_in_block(loader);
    else if (opcode == OpFunctionParameter && !loader->function->blocks.count)
        PUSH(loader->module->arena, loader->function->parameters, decode_inst(loader));
    else if (is_debug_declare(opcode) || is_debug_value(opcode))
        load_debug_info(loader); /* it joins the next block */
    else
        refuse(loader, FAILURE_INVALID, "it stands outside any block");
}
