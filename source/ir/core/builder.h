/* Makes instructions at a place in a function. */
#ifndef HONE_IR_CORE_BUILDER_H
#define HONE_IR_CORE_BUILDER_H

#include "ir/core/inst.h"

typedef struct Builder Builder;

struct Builder {
    Module *module;
    BlockId block;
    InstId before;     /* NO_INST for the end of the block */
    Location location; /* these two are given to all that is built */
    uint16_t flags;
    /* Optional. Sees each new instruction in its place, and answers with the value to use for it. */
    InstId (*fold)(Builder *builder, InstId id);
    void *folder;
};

/* These take the location from the instruction, and set no flags. */
Builder builder_before(Module *module, InstId id);
Builder builder_after(Module *module, InstId id); /* past any phis; `id` is no terminator */
Builder builder_after_phis(Module *module, BlockId block);
Builder builder_before_terminator(Module *module, BlockId block);

InstId build(Builder *builder, const InstForm *form);
InstId build_unary(Builder *builder, Opcode opcode, TypeId type, InstId value);
InstId build_binary(Builder *builder, Opcode opcode, TypeId type, InstId left, InstId right);
InstId build_ternary(Builder *builder, Opcode opcode, TypeId type, InstId first, InstId second, InstId third);
/* To an integer type that differs at most in its sign. A constant needs no instruction, nor does a cast back.
 */
InstId build_sign_cast(Builder *builder, TypeId type, InstId value);

InstId build_construct(Builder *builder, TypeId type, const InstId *parts, uint32_t count);
InstId build_extract(Builder *builder, InstId composite, const uint32_t *path, uint32_t length);
InstId build_insert(Builder *builder, InstId object, InstId composite, const uint32_t *path, uint32_t length);
InstId build_shuffle(Builder *builder, InstId left, InstId right, const uint32_t *lanes, uint32_t count);
/* The scalar itself for one lane. */
InstId build_broadcast(Builder *builder, InstId scalar, uint32_t lanes);
/* Broadcasts a scalar condition where the module's version needs it. */
InstId build_select(Builder *builder, InstId condition, InstId if_true, InstId if_false);

InstId build_load(Builder *builder, InstId pointer);
/* With the memory operand Aligned, unless the alignment is 0. */
InstId build_aligned_load(Builder *builder, InstId pointer, uint32_t alignment);
InstId build_store(Builder *builder, InstId pointer, InstId value);
/* The base itself for no indexes. */
InstId build_access_chain(Builder *builder, InstId base, const InstId *indexes, uint32_t count);
/* An access chain of constant indexes. */
InstId build_member_pointer(Builder *builder, InstId base, const uint32_t *path, uint32_t length);

/* A phi at the top of a block, with one input for each predecessor. Null leaves the inputs NO_INST, to be set
 * before the pass ends. */
InstId add_phi(Module *module, BlockId block, TypeId type, const InstId *inputs);
InstId add_variable(Function *function, TypeId pointee);
void forget_removed_variables(Function *function);

#endif
