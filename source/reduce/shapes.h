/* The parts of the shape reducer. Each reduce function answers as a reducer does. */
#ifndef HONE_REDUCE_SHAPES_H
#define HONE_REDUCE_SHAPES_H

#include "ir/core/shape_rules.h"
#include "reduce/reducer.h"

/* Where one lane of a vector comes from. It has neither a scalar nor a vector if it is undefined. */
typedef struct Lane {
    InstId scalar; /* a value that holds it alone, if there is one */
    InstId vector; /* the vector that computed it, unless it was computed as a scalar */
    uint32_t index;
} Lane;

/* Does it only regroup values that are there already? */
static inline bool is_regrouping(Opcode opcode) {
    return opcode == OpCompositeConstruct || opcode == OpCompositeInsert || opcode == OpVectorShuffle;
}

/* The same, or does it repeat one value? Only these and constants can be broadcasts. */
static inline bool gathers_lanes(Opcode opcode) {
    return is_regrouping(opcode) || opcode == OpCompositeConstructReplicateEXT;
}

/* Is it the WorkgroupSize constant, and this member of it a specialization constant? Code has to go on naming
 * the vector, because SPIRV-Cross declares no such member. */
static inline bool hides_member(const Module *module, InstId composite, uint32_t index) {
    return has_decoration(module, composite, DecorationBuiltIn) &&
           index < constituent_count(module, composite) &&
           is_spec_constant(module, constituent(module, composite, index));
}

/* A vector whose lanes are ordinary numbers or booleans. */
static inline bool is_plain_vector(const Type *type) {
    return type->kind == TYPE_VECTOR && type->width && !type->holds;
}

/* Is each lane of the result computed from the same lane of the operands? */
static inline bool keeps_lanes_apart(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    return is_component_wise(opcode) ||
           (opcode == OpBitcast &&
            type_of(module, id)->lanes == type_of(module, sole_operand(module, id))->lanes);
}

/* The literals of an extract or an insert. */
typedef struct MemberPath {
    const uint32_t *steps;
    uint32_t length;
} MemberPath;

static inline MemberPath member_path(const Module *module, InstId id) {
    const Inst *inst = inst_at(module, id);
    return (MemberPath){literals_of(inst), inst->literal_count};
}

/* Looks through inserts, constructs, shuffles and extracts. */
Lane trace_lane(Module *module, InstId vector, uint32_t index);

/* The lane as a scalar of the given type. */
InstId build_lane(Builder *builder, TypeId type, Lane lane);

/* Makes an extract of an extract take its member in one step. False if the path would be too long. */
bool join_extracts(Module *module, InstId id);

/* For an insert, a construct or a shuffle that gives a plain vector. */
InstId reduce_vector(Reduction *reduction, InstId id);
/* For a component-wise operation that gives a plain vector. */
InstId reduce_broadcasts(Reduction *reduction, InstId id);
/* For a phi of plain vectors. */
InstId reduce_broadcast_phi(Reduction *reduction, InstId phi);
/* The scalar in every lane of a vector; NO_INST if they may differ. */
InstId build_broadcast_source(Reduction *reduction, InstId vector);

/* For a construct of a matrix, and for the instructions that may undo a transposition. */
InstId find_transposition(Reduction *reduction, InstId id);
InstId absorb_transposition(Reduction *reduction, InstId id);

#endif
