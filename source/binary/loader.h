/* What the parts of the loader share. */
#ifndef HONE_BINARY_LOADER_H
#define HONE_BINARY_LOADER_H

#include "ir/ir.h"

/* The instruction that is being read. */
typedef struct RawInst {
    Opcode opcode;
    uint32_t offset; /* in words, from the start of the module */
    TypeId type;
    uint32_t result;
    uint16_t flags;
    uint32_t *words; /* those after the type and the result; decoding turns them into its operands */
    uint32_t count;
} RawInst;

typedef struct ForwardUse {
    InstId id;
    uint32_t offset;
} ForwardUse;

typedef struct PendingPhi {
    InstId phi;
    RawInst raw;
} PendingPhi;

/* The logical layout of a module: each stage follows those before it. */
typedef enum Stage { STAGE_PREAMBLE, STAGE_ANNOTATIONS, STAGE_GLOBALS, STAGE_FUNCTIONS } Stage;

typedef struct Loader {
    Module *module;
    uint32_t *words, word_count; /* a copy of the input, in which the instructions' operands stay */
    RawInst raw;
    Stage stage;
    Location location;

    /* From the input's ids to instructions: an array, or a hash table where the ids are sparse. */
    uint32_t bound, dense_bound;
    InstId *by_id;
    HashTable by_sparse_id;
    VECTOR(ForwardUse) forward_uses;
    InstVector annotations;
    IdMap *last_decorations; /* by target, of the first `chained_count` annotations: for decoration groups */
    uint32_t chained_count;
    InstId continued;  /* the last type or constant, which OpTypeStructContinuedINTEL and its kin extend */
    InstVector joined; /* its operands, once it has been extended */

    Function *function;
    BlockId block, first_block;
    InstVector records; /* waiting for the instruction that they stand before */
    VECTOR(PendingPhi) phis;
} Loader;

/* Fails with the place of the current instruction and the cause. */
_Noreturn void refuse(const Loader *loader, Failure failure, const char *format, ...) PRINTF_LIKE(3, 4);

/* The instruction that has an id. Before its definition it is a blank one, which reads as removed. */
NEVER_INLINE InstId mention_slowly(Loader *loader, uint32_t id);

static inline InstId mention(Loader *loader, uint32_t id) {
    if (id < loader->dense_bound && loader->by_id[id]) return loader->by_id[id];
    return mention_slowly(loader, id);
}

/* Takes a run of the commonest instructions, and returns the offset of the first that it leaves. */
uint32_t load_ordinary_insts(Loader *loader, uint32_t offset);
uint32_t load_ordinary_annotations(Loader *loader, uint32_t offset);
uint32_t load_ordinary_declarations(Loader *loader, uint32_t offset);

/* Makes the current instruction, which stands nowhere yet, with its operands or with none. */
InstId decode_inst(Loader *loader);
InstId define_inst(Loader *loader);

void load_global(Loader *loader);
/* Files a type, a constant or a variable that has been decoded and checked. */
void declare_global(Loader *loader, InstId id);
void attach_pending_annotations(Loader *loader);
/* Takes the current instruction if it only sets the line or the scope. */
bool load_location(Loader *loader);

void begin_function(Loader *loader);
void load_in_function(Loader *loader);

#endif
