/* The types that arithmetic, logic, conversions and GLSL.std.450 take and give, in one table. The verifier
 * checks by it, and the builder infers result types from it.
 *
 * A rule says what the first operand may be, and relates the other operands and the result to that one.
 */
#ifndef HONE_IR_CORE_SHAPE_RULES_H
#define HONE_IR_CORE_SHAPE_RULES_H

#include "ir/core/builder.h"

enum { ELEMENT_BOOL = 1 << 0, ELEMENT_SIGNED = 1 << 1, ELEMENT_UNSIGNED = 1 << 2, ELEMENT_FLOAT = 1 << 3 };

enum {
    SHAPE_SCALAR = 1 << 0,
    SHAPE_VECTOR = 1 << 1,
    SHAPE_MATRIX = 1 << 2,
    SHAPE_COOPERATIVE_MATRIX = 1 << 3,
    SHAPE_LANE_BY_LANE = 1 << 4 /* no shape of a type: it marks the component-wise operations */
};

/* How a type relates to that of the first operand. shape_rules.c says each in words. */
typedef enum TypeRelation {
    RELATION_NONE,
    RELATION_SAME,
    RELATION_SAME_BUT_SIGN,
    RELATION_COMPONENT,
    RELATION_BOOLS,
    RELATION_INTS,
    RELATION_UNSIGNED_INTS,
    RELATION_FLOATS,
    RELATION_RESIZED,
    RELATION_RESIZED_UNSIGNED,
    RELATION_ANY_INT,
    RELATION_ANY_FLOAT,
    RELATION_ANY_VECTOR,
    RELATION_COLUMN,
    RELATION_ROW,
    RELATION_TRANSPOSE,
    RELATION_SQUARE,
    RELATION_DETERMINANT,
    RELATION_RIGHT_FACTOR,
    RELATION_VECTOR_PRODUCT,
    RELATION_MATRIX_PRODUCT,
    RELATION_PAIR,
    RELATION_PAIR_WITH_INTS,
    RELATION_POINTER,
    RELATION_POINTER_TO_INTS,
    RELATION_WORD,
    RELATION_TWO_WORDS,
    RELATION_DOUBLE,
    RELATION_TWO_FLOATS,
    RELATION_FOUR_FLOATS,
    RELATION_COUNT
} TypeRelation;

enum { MAX_SHAPED_OPERANDS = 4 };

typedef struct ShapeRule {
    uint8_t elements, shapes; /* what the first operand may be; no elements where there is no rule */
    uint8_t length, width;    /* its number of components and their bits; 0 for any */
    uint8_t result;           /* a TypeRelation, as are the others */
    uint8_t others[MAX_SHAPED_OPERANDS - 1];
    uint8_t uniform_kind; /* a TypeKind: the rule holds wherever one scalar or vector of it is every type */
} ShapeRule;

extern const ShapeRule SHAPE_RULES[OPCODE_COUNT];

static inline bool has_shape_rule(Opcode opcode) { return SHAPE_RULES[opcode].elements; }

/* Does each lane of the result come from that lane of the vector operands, and from the scalar ones? */
static inline bool is_component_wise(Opcode opcode) {
    return SHAPE_RULES[opcode].shapes & SHAPE_LANE_BY_LANE || opcode == OpSelect;
}

/* Of a component-wise operation with a rule: is this operand a scalar, whatever the shape of the result? */
static inline bool stays_scalar(Opcode opcode, uint32_t position) {
    uint8_t relation = position ? SHAPE_RULES[opcode].others[position - 1] : (uint8_t)RELATION_SAME;
    return relation == RELATION_COMPONENT || relation == RELATION_ANY_INT;
}

/* The type that an operation gives for operands that fit its rule. An integer result takes the signedness of
 * the first operand. NO_TYPE where the operands leave it open, as in a conversion, or there is no rule. */
TypeId infer_result_type(Module *module, Opcode opcode, const InstId *operands);

/* Builds an operation whose type can be inferred, from as many operands as its rule has. */
InstId build_operation(Builder *builder, Opcode opcode, const InstId *operands);
#define BUILD_OPERATION(builder, opcode, ...) build_operation(builder, opcode, (const InstId[]){__VA_ARGS__})

/* What is wrong with an operation's types. */
typedef struct ShapeFault {
    TypeRelation relation; /* the one that does not hold; RELATION_NONE if all is well */
    uint32_t position;     /* of the operand; 0 if the first is of a wrong kind, SHAPE_FAULT_IN_RESULT for the
                              result */
} ShapeFault;

enum { SHAPE_FAULT_IN_RESULT = MAX_SHAPED_OPERANDS };

/* For an opcode with a rule, and as many operand types as that has. */
ShapeFault find_shape_fault(const Module *module, Opcode opcode, TypeId result, const TypeId *operands);
/* What was due instead, such as "a float scalar". */
void describe_shape_fault(Opcode opcode, ShapeFault fault, char *text, size_t capacity);

/* A number, a bool, or a vector or matrix of them, those that passes cannot compute with included. */
typedef struct Shape {
    uint8_t element, shape; /* one bit each; both 0 for any other type */
    uint32_t width;         /* of a component */
    uint32_t length;        /* components or columns; 1 for a scalar, 0 where a constant gives it */
    TypeId component;
} Shape;

Shape shape_of(const Module *module, TypeId type);

#endif
