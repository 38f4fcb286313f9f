/* Replaces a run-time index into an array of descriptors by a switch over its values, for devices that can
 * only index such an array by constants.
 *
 *     c = texture(t[i], uv);    ->    switch (i) { case 0: c = texture(t[0], uv); break; case 1: ... }
 *
 * No phi may carry a descriptor. So the instruction that consumes one is copied into each case, with the
 * access chains and loads that lead to it, and a phi joins the results. An index out of range gives zero and
 * does nothing. A consumer of two chosen descriptors gets nested switches. Invalidates the CFG.
 */
#include "analysis/memory/layout.h"
#include "pass/interface/bindings.h"
#include "pass/pass.h"

/* SPIR-V's universal limit on cases, and ours on the steps from an array to a consumer. */
enum { MAX_CASES = 16383, MAX_STEPS = 16 };

/* An index, and the length of the array that it goes into. */
typedef struct Choice {
    InstId index;
    uint32_t length;
} Choice;

/* The index is NO_INST unless this is an access chain that chooses among a known number of descriptors. */
static Choice choice_made_by(const Module *module, InstId id) {
    Binding binding;
    if (!is_access_chain(opcode_of(module, id)) || !chain_index_count(module, id) ||
        is_constant(module, chain_index(module, id, 0)) ||
        !find_binding(module, chain_base(module, id), &binding))
        return (Choice){0};
    uint32_t length = current_length(module, pointee_of(module, chain_base(module, id)));
    return (Choice){length ? chain_index(module, id, 0) : NO_INST, length};
}

/* Does it only lead from a descriptor to another, or to a pointer, so that it may be repeated anywhere? */
static bool is_step(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    bool derives = is_access_chain(opcode) || opcode == OpLoad || opcode == OpCopyObject ||
                   opcode == OpCompositeExtract || opcode == OpSampledImage || opcode == OpImage ||
                   opcode == OpImageTexelPointer;
    return derives && type_of(module, id)->holds & HOLDS_HANDLE;
}

/* The first choice that an instruction makes, or that the steps to its operands do. */
static Choice find_choice(const Module *module, InstId id, uint32_t depth) {
    Choice choice = choice_made_by(module, id);
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (!choice.index && depth < MAX_STEPS && is_step(module, value))
            choice = find_choice(module, value, depth + 1);
    return choice;
}

/* Copies an instruction and the steps to it, with a constant for the choice. */
static InstId copy_for_case(Module *module, InstId id, Choice choice, uint32_t number, InstId before,
                            uint32_t depth) {
    InstId copy = copy_inst(module, id);
    insert_inst(module, copy, block_of(module, before), before);
    Choice own = choice_made_by(module, id);
    if (own.index == choice.index && own.length == choice.length)
        set_operand(module, copy, FIRST_CHAIN_INDEX, make_uint(module, number));
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (depth < MAX_STEPS && is_step(module, value) && find_choice(module, value, depth + 1).index)
            set_operand(module, copy, value_position,
                        copy_for_case(module, value, choice, number, copy, depth + 1));
    return copy;
}

static bool has_result(const Module *module, InstId id) { return type_of(module, id)->kind > TYPE_VOID; }

static bool can_move_into_switch(const Module *module, InstId id, Choice choice) {
    Opcode opcode = opcode_of(module, id);
    uint32_t width = type_of(module, choice.index)->width;
    return !is_terminator(opcode) && (!has_result(module, id) || can_enter_phi(type_of(module, id))) &&
           choice.length <= (width > 8 ? MAX_CASES : INT8_MAX) &&
           can_split_block(module, block_of(module, id));
}

static void set_switch(Function *function, BlockId header, Choice choice, const BlockId *targets) {
    Module *module = function->module;
    uint32_t words = type_of(module, choice.index)->width > 32 ? 2 : 1;
    uint32_t *literals = NEW_ZEROED(module->scratch, uint32_t, choice.length * words);
    for (uint32_t number = 0; number < choice.length; number++) literals[(size_t)number * words] = number;
    set_terminator(function, header,
                   &(InstForm){OpSwitch, NO_TYPE, &choice.index, 1, literals, choice.length * words}, targets,
                   choice.length + 1);
    set_construct(function, header, targets[0], NO_BLOCK);
}

/* The copies join `consumers`, since they may depend on another choice. */
static void switch_around(Function *function, InstId consumer, Choice choice, InstVector *consumers) {
    Module *module = function->module;
    if (is_loop_header(module, block_of(module, consumer))) split_block(function, consumer);
    BlockId header = block_of(module, consumer), merge = split_block(function, consumer);
    BlockId *targets = NEW_ARRAY(module->scratch, BlockId, choice.length + 1);
    InstId *copies = NEW_ARRAY(module->scratch, InstId, choice.length);
    targets[0] = merge;
    for (uint32_t number = 0; number < choice.length; number++) {
        BlockId block = targets[number + 1] = add_block(function);
        set_branch(function, block, merge);
        copies[number] = copy_for_case(module, consumer, choice, number, terminator_of(module, block), 0);
        PUSH(module->scratch, *consumers, copies[number]);
    }
    set_switch(function, header, choice, targets);
    if (!has_result(module, consumer)) {
        remove_inst(module, consumer);
        return;
    }
    TypeId type = type_id_of(module, consumer);
    InstId phi = inherit_decorations(module, add_phi(module, merge, type, NULL), consumer, AS_CARRIER);
    set_phi_input(module, phi, header,
                  can_be_constant(type_at(module, type)) ? make_null(module, type)
                                                         : make_undef(module, type));
    for (uint32_t number = 0; number < choice.length; number++)
        set_phi_input(module, phi, targets[number + 1], copies[number]);
    replace_inst(module, consumer, phi);
}

/* Removes the steps that have lost their consumers, and warns of the choices that are left. */
static void sweep_steps(Function *function) {
    Module *module = function->module;
    update_cfg(function);
    FOR_EACH_BLOCK_REVERSE (block, function) {
        FOR_EACH_INST_REVERSE (id, module, block) {
            if (!is_step(module, id) || !find_choice(module, id, 0).index) continue;
            Binding binding;
            if (!use_count(module, id))
                remove_inst(module, id);
            else if (choice_made_by(module, id).index &&
                     find_binding(module, chain_base(module, id), &binding))
                warn(module->context,
                     "the descriptors at set %u, binding %u are still indexed at run time: no switch can "
                     "hold one of their uses",
                     binding.set, binding.number);
        }
    }
}

bool switch_on_descriptors(Function *function) {
    Module *module = function->module;
    if (!module->is_structured) return false;
    InstVector consumers = {0};
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        if (block_at(module, block)->depth >= MAX_NESTING - MAX_STEPS) continue;
        FOR_EACH_INST (id, module, block) {
            Choice own = choice_made_by(module, id);
            if (own.length == 1) set_operand(module, id, FIRST_CHAIN_INDEX, make_uint(module, 0));
            changed |= own.index != NO_INST;
            if (!is_step(module, id) && find_choice(module, id, 0).index)
                PUSH(module->scratch, consumers, id);
        }
    }
    /* From the end, so that a split moves each instruction once. */
    while (consumers.count) {
        InstId consumer = POP(consumers);
        Choice choice = find_choice(module, consumer, 0);
        if (choice.index && can_move_into_switch(module, consumer, choice))
            switch_around(function, consumer, choice, &consumers);
    }
    sweep_steps(function);
    return changed;
}
