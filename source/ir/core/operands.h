/* The operands of instructions, by name. Each accessor `name(module, id)` has a constant NAME, its position,
 * for set_operand(). */
#ifndef HONE_IR_CORE_OPERANDS_H
#define HONE_IR_CORE_OPERANDS_H

#include "ir/core/inst.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that get declared */
#define NAMED_OPERAND(name, NAME, position)                                                                  \
    enum { NAME = (position) };                                                                              \
    static inline InstId name(const Module *module, InstId id) { return operand(module, id, NAME); }

/* A run of operands that goes on to the last. */
#define NAMED_OPERANDS(name, FIRST, position)                                                                \
    enum { FIRST = (position) };                                                                             \
    static inline uint32_t name##_count(const Module *module, InstId id) {                                   \
        return operand_count(module, id) - FIRST;                                                            \
    }                                                                                                        \
    static inline InstId name(const Module *module, InstId id, uint32_t index) {                             \
        return operand(module, id, FIRST + index);                                                           \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

NAMED_OPERAND(sole_operand, SOLE_OPERAND, 0)
NAMED_OPERAND(left_operand, LEFT_OPERAND, 0)
NAMED_OPERAND(right_operand, RIGHT_OPERAND, 1)

NAMED_OPERAND(select_condition, SELECT_CONDITION, 0)
NAMED_OPERAND(select_if_true, SELECT_IF_TRUE, 1)
NAMED_OPERAND(select_if_false, SELECT_IF_FALSE, 2)

NAMED_OPERANDS(constituent, FIRST_CONSTITUENT, 0)
NAMED_OPERAND(extract_composite, EXTRACT_COMPOSITE, 0)
NAMED_OPERAND(insert_object, INSERT_OBJECT, 0)
NAMED_OPERAND(insert_composite, INSERT_COMPOSITE, 1)

NAMED_OPERAND(accessed_pointer, ACCESSED_POINTER, 0) /* of a load, a store or an access chain */
NAMED_OPERAND(load_pointer, LOAD_POINTER, 0)
NAMED_OPERAND(store_pointer, STORE_POINTER, 0)
NAMED_OPERAND(store_value, STORE_VALUE, 1)
NAMED_OPERAND(copy_target, COPY_TARGET, 0)
NAMED_OPERAND(copy_source, COPY_SOURCE, 1)
NAMED_OPERAND(chain_base, CHAIN_BASE, 0)
NAMED_OPERANDS(chain_index, FIRST_CHAIN_INDEX, 1)

NAMED_OPERAND(fetched_image, FETCHED_IMAGE, 0)
NAMED_OPERANDS(fetch_coordinate, FIRST_FETCH_COORDINATE, 1) /* then the level or the sample */

NAMED_OPERANDS(phi_input, FIRST_PHI_INPUT, 0)
NAMED_OPERAND(branch_condition, BRANCH_CONDITION, 0) /* also the selector of a switch */
NAMED_OPERAND(returned_value, RETURNED_VALUE, 0)
NAMED_OPERAND(call_target, CALL_TARGET, 0)
NAMED_OPERANDS(call_argument, FIRST_CALL_ARGUMENT, 1)

NAMED_OPERAND(array_element, ARRAY_ELEMENT, 0) /* of the declaration of an array type */
NAMED_OPERAND(array_length, ARRAY_LENGTH, 1)
NAMED_OPERAND(function_signature, FUNCTION_SIGNATURE, 0)
NAMED_OPERAND(entry_point_function, ENTRY_POINT_FUNCTION, 0)
NAMED_OPERANDS(interface_variable, FIRST_INTERFACE_VARIABLE, 1)

#undef NAMED_OPERAND
#undef NAMED_OPERANDS

static inline bool is_access_chain(Opcode opcode) {
    return opcode == OpAccessChain || opcode == OpInBoundsAccessChain;
}

/* The position of the first index of any kind of access chain, past its Element; 0 for other opcodes. */
static inline uint32_t first_index_of(Opcode opcode) {
    switch (opcode) {
    case OpAccessChain:
    case OpInBoundsAccessChain: return FIRST_CHAIN_INDEX;
    case OpPtrAccessChain:
    case OpInBoundsPtrAccessChain:
    case OpUntypedAccessChainKHR:
    case OpUntypedInBoundsAccessChainKHR: return FIRST_CHAIN_INDEX + 1;
    case OpUntypedPtrAccessChainKHR:
    case OpUntypedInBoundsPtrAccessChainKHR: return FIRST_CHAIN_INDEX + 2;
    default: return 0;
    }
}

static inline bool is_variable(Opcode opcode) {
    return opcode == OpVariable || opcode == OpUntypedVariableKHR;
}

static inline uint32_t variable_storage(const Module *module, InstId id) { return literal(module, id, 0); }

/* Of an OpVariable; NO_INST if it has none. */
static inline InstId variable_initializer(const Module *module, InstId id) {
    return operand_count(module, id) ? operand(module, id, 0) : NO_INST;
}

/* The memory operands of a load, a store or a copy. */
static inline uint32_t memory_access_mask(const Module *module, InstId id) {
    return inst_at(module, id)->literal_count ? literal(module, id, 0) : 0;
}

/* Of a load or a store that has no memory operand but Aligned; 0 if it has none or others. */
static inline uint32_t sole_alignment(const Module *module, InstId id) {
    return memory_access_mask(module, id) == MemoryAccessAlignedMask ? literal(module, id, 1) : 0;
}

static inline Function *callee_of(const Module *module, InstId call) {
    return function_declared_by(module, call_target(module, call));
}

static inline uint32_t function_control(const Function *function) {
    return literal(function->module, function->declaration, 0);
}

#endif
