/* What SPIR-V's grammar says about the capabilities and extensions that trim_capabilities() may remove. */
#ifndef HONE_PASS_CLEANUP_NEEDS_H
#define HONE_PASS_CLEANUP_NEEDS_H

#include "grammar/grammar.h"
#include "support/compiler.h"

#include <stddef.h>

typedef struct Feature {
    uint32_t capability;
    const char *extension; /* null for a capability */
} Feature;

typedef enum NeedKind {
    NEED_OPCODE,
    NEED_ADDRESSING_MODEL,
    NEED_BUILT_IN,
    NEED_CAPABILITY,
    NEED_DECORATION,
    NEED_DIM,
    NEED_EXECUTION_MODE,
    NEED_EXECUTION_MODEL,
    NEED_GROUP_OPERATION,
    NEED_IMAGE_FORMAT,
    NEED_IMAGE_OPERANDS,
    NEED_STORAGE_CLASS,
    NEED_KIND_COUNT
} NeedKind;

/* An opcode or an enumerant needs a feature, in the versions of SPIR-V before `until`. Where any of several
 * features would do, it has a row for each. */
typedef struct Need {
    NeedKind kind;
    uint32_t value, feature, until;
} Need;

/* Declaring one capability declares another. */
typedef struct Implication {
    uint32_t capability, implied;
} Implication;

/* The literal of an instruction that is an enumerant. */
typedef struct EnumOperand {
    Opcode opcode;
    uint32_t position;
    NeedKind kind;
} EnumOperand;

extern const Feature FEATURES[];
extern const Need NEEDS[];
extern const Implication IMPLICATIONS[];
extern const EnumOperand ENUM_OPERANDS[]; /* by ascending opcode */
extern const uint32_t FEATURE_COUNT, NEED_COUNT, IMPLICATION_COUNT, ENUM_OPERAND_COUNT;

#endif
