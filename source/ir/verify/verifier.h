/* What the parts of the verifier share. */
#ifndef HONE_IR_VERIFY_VERIFIER_H
#define HONE_IR_VERIFY_VERIFIER_H

#include "ir/ir.h"

/* What is known of an id. Blocks are numbered in preorder of their dominator trees, one function after
 * another, and visited in that order. So a single comparison says that an operand is a value, is of this
 * function, and dominates its use. */
typedef struct Fact {
    uint32_t reach; /* the first block that may no longer use it; 0 until it has been met */
    TypeId type;
} Fact;

enum {
    REACH_DECLARATION = 1, /* a global that is no value: a type, a function, a string, debug info */
    REACH_GLOBAL = INT32_MAX
};

typedef struct TypePair {
    TypeId first, second;
} TypePair;

typedef struct Verifier {
    Module *module;
    const char *pass_name;  /* null for the input */
    bool is_edited;         /* a pass may have removed what a weak operand names */
    Fact *facts;            /* by InstId */
    uint32_t blocks_before; /* in the functions that have been checked */

    /* The place, for messages. */
    const Function *function;
    BlockId block;
    InstId inst;

    InstVector phis; /* of the current function */
    Location checked_location;
    IdMap *checked_scopes;
    VECTOR(TypePair) matched; /* distinct types that are known to match logically */
    HashTable matched_index;
    bool mixes_pointers; /* one has stood for another with a different storage class or pointee */
} Verifier;

/* In a cause, %I takes an InstId, %B a BlockId, %T a TypeId, %u a uint32_t and %s a string. After a pass,
 * every failure is FAILURE_INTERNAL. */
_Noreturn void reject_as(const Verifier *verifier, Failure failure, const char *cause, ...);
#define REJECT(verifier, ...) reject_as(verifier, FAILURE_INVALID, __VA_ARGS__)

/* NO_TYPE for what is not a value. The operand has been resolved by the check of its reach. */
static inline TypeId operand_type(const Verifier *verifier, const Inst *inst, uint32_t position) {
    return verifier->facts[inst->operands[position]].type;
}

/* verify_globals.c */
void admit_globals(Verifier *verifier);
void verify_globals(Verifier *verifier);
void verify_global_operands(const Verifier *verifier, const Inst *inst);
void verify_variable(Verifier *verifier, const Inst *variable);
void verify_annotations(Verifier *verifier, const Inst *target);

/* verify_debug.c */
void verify_debug_global(Verifier *verifier, InstId id);
void verify_debug_info(Verifier *verifier, const Inst *inst);

/* verify_structure.c */
void verify_structure(Verifier *verifier);

/* verify_types.c */
void verify_types(Verifier *verifier, const Inst *inst);
void verify_constituents(Verifier *verifier, const Inst *inst);
bool types_match_logically(Verifier *verifier, TypeId first, TypeId second);

static inline bool types_agree(Verifier *verifier, TypeId first, TypeId second) {
    return first == second || types_match_logically(verifier, first, second);
}

/* verify_links.c */
void verify_links(Verifier *verifier, uint32_t *uses);
void verify_use_count(Verifier *verifier, const uint32_t *uses, InstId id);

#endif
