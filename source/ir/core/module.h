/* The IR's data: a module, and the instructions, types, blocks and functions in it.
 *
 * Everything that SPIR-V gives an id is an instruction, types and functions included, so an operand is
 * always an InstId. Passes read these fields freely, and change them through the other headers of ir/.
 *
 * Instructions and blocks each sit in one array that never moves. So following an index, which is what passes
 * do most, is one addition, and a pointer stays good for the whole run. The arrays are sized generously from
 * the input. The rare run that outgrows one asks for more and fails as FAILURE_RESTART, and the API starts it
 * again.
 */
#ifndef HONE_IR_CORE_MODULE_H
#define HONE_IR_CORE_MODULE_H

#include "grammar/effects.h"
#include "ir/core/settings.h"
#include "support/context.h"
#include "support/hash_table.h"
#include "support/vector.h"

/* Indexes are enumerations so that the compiler refuses one kind where another is due. */
typedef enum InstId { NO_INST, INST_ID_LIMIT = INT32_MAX } InstId;
typedef enum BlockId { NO_BLOCK, BLOCK_ID_LIMIT = INT32_MAX } BlockId;
typedef enum TypeId { NO_TYPE, TYPE_ID_LIMIT = INT32_MAX } TypeId;

typedef VECTOR(InstId) InstVector;
typedef VECTOR(BlockId) BlockVector;

typedef struct Module Module;
typedef struct Function Function;

/* Where an instruction came from. Both are markers that stand in no block: the writer repeats them. */
typedef struct Location {
    InstId line;  /* an OpLine or a DebugLine */
    InstId scope; /* a DebugScope */
} Location;

enum {
    /* The decorations that are common on values are bits. */
    INST_RELAXED_PRECISION = 1 << 0,
    INST_NO_CONTRACTION = 1 << 1,
    INST_NON_UNIFORM = 1 << 2,
    INST_NO_SIGNED_WRAP = 1 << 3,
    INST_NO_UNSIGNED_WRAP = 1 << 4,
    INST_DECORATION_BITS = (1 << 5) - 1,

    INST_DECORATED = 1 << 5,        /* its annotations hold a decoration, and not only names */
    INST_FORWARD_POINTER = 1 << 6,  /* a pointer type that may be used before it is declared */
    INST_FORWARD_REFERENCE = 1 << 7 /* written as OpExtInstWithForwardRefsKHR */
};

/* Ids and literals are kept apart, each in the order of the binary, so a pass can visit the ids of any
 * instruction without asking the grammar. The labels of branches and phis are not operands: see Block. */
typedef struct Inst {
    uint16_t opcode; /* an Opcode; OpNop once it is removed */
    uint16_t flags;
    TypeId type;
    InstId *operands; /* the literals follow them; read them through operand() */
    uint32_t operand_count;
    uint16_t literal_count;
    /* Bit-fields, because a compiler must assume that a store of a uint8_t changes anything at all. */
    uint16_t liveness : 8; /* for remove_dead_code(); at other times it means nothing */
    uint16_t dirty : 8;    /* 0 if nothing near it has changed since it was reduced: see dirty.h */
    InstId replacement;    /* what its users see instead, once it is replaced */
    uint32_t use_count;    /* how many operands of instructions in blocks it is; debug uses do not count */
    BlockId block;         /* NO_BLOCK for globals, parameters and variables, which dominate everything */
    InstId next;
    union {
        InstId previous;
        InstId dynamic_access; /* of a variable: see analysis/memory/dynamic_access.h */
    };
    InstId annotations; /* its names and decorations: see annotations.h */
    Location location;
    union {
        InstId records;          /* in a block: the debug records before it, see debug_info.h */
        TypeId declared_type;    /* of a type declaration */
        BlockId labelled_block;  /* of an OpLabel */
        uint32_t function_index; /* of an OpFunction */
    };
    uint32_t source_id; /* its id in the input, for messages; 0 if it had none */
} Inst;

typedef enum TypeKind {
    TYPE_NONE,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_EXOTIC, /* plain data that we cannot compute with: bfloat16, 128-bit integers, vectors of odd length
                  */
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_RUNTIME_ARRAY,
    TYPE_STRUCT,
    TYPE_COOPERATIVE, /* a cooperative matrix or vector */
    TYPE_POINTER,
    TYPE_FUNCTION,
    TYPE_OPAQUE /* images, samplers and all the rest */
} TypeKind;

enum { MAX_LANES = 16 };

enum {
    HOLDS_HANDLE = 1 << 0, /* an opaque value or a logical pointer */
    HOLDS_UNSIZED = 1 << 1,
    HOLDS_POINTER = 1 << 2,
    HOLDS_STORAGE_ONLY = 1 << 3 /* an 8- or 16-bit number that the module may only load, store and convert */
};

/* A digest of a type declaration. */
typedef struct Type {
    uint8_t kind;        /* a TypeKind */
    uint8_t scalar_kind; /* of a scalar, or of the components of a vector or a matrix; else `kind` */
    uint8_t width;       /* of that scalar, in bits; 1 for bool */
    uint8_t lanes;       /* 1 for a scalar, the length of a vector; else 0 */
    bool is_signed;
    uint8_t holds;    /* what it is or contains, at any depth */
    uint32_t length;  /* components, columns, elements or members; 0 if that is not a known number */
    uint32_t storage; /* the storage class of a pointer */
    TypeId element;   /* component, column, element or pointee; NO_TYPE for an untyped pointer */
    TypeId scalar;    /* see scalar_kind; else the type itself */
    InstId declaration;
    uint32_t padding; /* to a power of two, which is quicker to index */
} Type;

/* A block holds its phis, then its body, then a terminator. Phi inputs go by predecessor position. */
typedef struct Block {
    InstId first, last;
    uint32_t inst_count;
    BlockVector predecessors;  /* each once, even where it has several edges to here */
    BlockVector successors;    /* true then false, or the default then the cases */
    BlockId first_edges[2][2]; /* where those two start out */

    BlockId merge;           /* of a header */
    BlockId continue_target; /* of a loop header */
    InstId hints;            /* of a header: an instruction whose literals are its control mask and more */
    InstId label;            /* carries its names; NO_INST for a new block */

    uint32_t source_id; /* its label's id in the input, for messages; a copy keeps it */

    /* The rest is computed by update_cfg(), and NO_BLOCK or 0 in a block that was made since. */
    uint32_t order;    /* its position in the function's blocks */
    BlockId construct; /* the header of the innermost construct around it; a header is not inside its own */
    BlockId loop;      /* the header of the innermost loop that holds it; a loop holds its header */
    BlockId dominator; /* the immediate one; for a stub, the header that it belongs to */
    uint32_t tree_position, tree_size; /* in a preorder walk of the dominator tree */
    uint16_t depth;                    /* how many constructs are around it */
    bool is_stub;                      /* unreachable, and kept only as a merge block or a continue target */
    bool is_merge, is_continue_target;
    bool in_continue; /* inside the continue construct of any loop */
    bool is_removed;

    bool is_clean_loop; /* of a header: see dirty.h */

    uint32_t mark;            /* for the CFG's own algorithms: see new_block_mark() */
    uint32_t is_unrolled : 1; /* of a header: its body is several iterations of the input's */

    /* Where the last searches ended, for blocks with thousands of edges or phis. Both may be stale. */
    uint32_t last_position : 31; /* see predecessor_position() */
    InstId end_of_phis;          /* see first_after_phis() */
} Block;

_Static_assert(sizeof(void *) != 8 || (sizeof(Inst) == 64 && sizeof(Type) == 32 && sizeof(Block) == 128),
               "the padding needs adjusting");

/* See dirty.h, which owns it. */
typedef struct Freshness {
    uint32_t valid, used;    /* analyses */
    bool is_reduced;         /* so Inst.dirty tells what is left to reduce */
    bool has_new_conditions; /* since then, a branch may have come to dominate more blocks */
} Freshness;

struct Function {
    Module *module;
    InstId declaration; /* the OpFunction; OpNop once the function is removed */
    InstVector parameters;
    InstVector variables; /* may hold removed ones */
    BlockVector blocks;   /* the entry comes first; none if the function is imported */
    InstId debug_definition;
    bool has_loops, has_stubs; /* as of update_cfg() */
    Freshness freshness;
    struct {
        struct BlockFacts *block_facts;
        uint32_t escape_stamp;
    } cached; /* each belongs to its analysis, and means something while that is valid */
};

/* The parts of a module outside its functions, in the order of the binary. They may hold removed ones. */
typedef enum Section {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS, /* of sets that the grammar lacks; the others are written when they are used */
    SECTION_MEMORY_MODEL,
    SECTION_ENTRY_POINTS,
    SECTION_EXECUTION_MODES,
    SECTION_SOURCES,
    SECTION_PROCESSES,
    SECTION_GLOBALS, /* types, constants, variables and debug info; the writer puts operands first */
    SECTION_TRAILER, /* whatever stood between and after the functions */
    SECTION_COUNT
} Section;

/* An id that the writer is to give an instruction or a block. */
typedef struct ChosenId {
    uint32_t index, number;
    bool is_block;
} ChosenId;

/* The scalar at an offset in a block lies between these bits, inclusive: see analysis/range/assumptions.h. */
typedef struct KnownMember {
    InstId variable;
    uint32_t offset;
    bool is_signed;
    uint64_t low, high;
} KnownMember;

/* What the entry points and their execution modes say. Each analysis fills in its own when it is first asked.
 */
typedef struct EntryFacts {
    bool knows_float_freedoms, knows_workgroup, knows_stages;
    bool has_legacy_stage;       /* analysis/module/legacy_glsl.h */
    uint32_t float_freedoms;     /* analysis/module/float_mode.h */
    uint64_t workgroup_sizes[3]; /* analysis/range/ranges_builtin.h */
} EntryFacts;

/* The limits keep a runaway transformation within half a gigabyte of instructions. */
enum { MAX_INSTRUCTIONS = 1 << 23, MAX_BLOCKS = 1 << 22 };

struct Module {
    Context *context;
    Arena *arena, *scratch; /* the context's */
    Settings settings;
    uint32_t passes_run; /* for --stop-after */
    const char *last_pass;
    uint32_t open_frames; /* how many passes are running, one inside the other */

    Inst *insts;
    Block *blocks;
    Capacity capacity;
    uint32_t inst_count, block_count; /* index 0 of each is all zeros, and stands for none */
    uint32_t last_block_mark;
    uint32_t input_inst_count;
    uint64_t split_members; /* what split_aggregates() has spent of its budget */
    VECTOR(Type) types;
    TypeId last_vector_type; /* that was asked for, which is often the next one too */
    HashTable interned;      /* the types and constants that have no identity of their own */

    bool is_from_hlsl;       /* so it may declare types that SPIR-V lacks, such as float2x1 */
    bool has_illegal_values; /* it still treats resources as values: see pass/hlsl/illegal_values.h */
    uint32_t version, generator;
    uint32_t addressing_model, memory_model;
    uint64_t low_capabilities; /* a bit for each declared capability below 64 */
    bool is_structured;        /* a shader: its control flow follows the structured rules */
    bool has_debug_records;
    bool stubs_leave_loops; /* a stub in a loop branches to its merge block, and is not OpUnreachable */
    bool has_invariants;    /* the input decorates something as Invariant */
    InstId imports[SET_COUNT];
    InstVector sections[SECTION_COUNT];
    VECTOR(Function *) functions;    /* may hold removed ones */
    VECTOR(ChosenId) chosen_ids;     /* the writer numbers the rest after them */
    VECTOR(KnownMember) assumptions; /* a pass that moves members within a block has to drop them */

    struct {
        IdMap *declaration_facts;
        EntryFacts *entry_facts;
        bool declarations_may_change;
        IdMap *escapes; /* a variable that escapes has its function's escape_stamp */
        uint32_t last_escape_stamp;
        bool knows_nan_tests, has_nan_tests;
    } cached; /* see dirty.h */

    bool has_held[OPCODE_COUNT]; /* see dirty.h */
};

/* An empty module in the context's arena, with capacity for an input of this size to grow in. */
Module *new_module(Context *context, Settings settings, Capacity input);

static inline Inst *inst_at(const Module *module, InstId id) { return &module->insts[id]; }
static inline Block *block_at(const Module *module, BlockId id) { return &module->blocks[id]; }
static inline const Type *type_at(const Module *module, TypeId id) { return &module->types.items[id]; }

COLD _Noreturn void run_out_of_insts(Module *module);

enum { PREFETCH_DISTANCE = 8 * sizeof(Inst) };

/* All zeros, which reads as removed. */
static inline InstId allocate_inst(Module *module) {
    if (UNLIKELY(module->inst_count == module->capacity.insts)) run_out_of_insts(module);
    InstId id = (InstId)module->inst_count++;
    PREFETCH(inst_at(module, id), PREFETCH_DISTANCE);
    *inst_at(module, id) = (Inst){0};
    return id;
}

BlockId allocate_block(Module *module);

/* An empty side table that lasts until the enclosing scope ends. */
static inline IdMap *new_map(Module *module) { return id_map_take(&module->context->maps); }

/* One that lasts for the run. */
static inline IdMap *new_lasting_map(Module *module) { return id_map_take(&module->context->lasting_maps); }

/* States an invariant that the code relies on. It is checked in every build, and fails the run as a fault of
 * ours. */
#define ASSERT(module, condition)                                                                            \
    (UNLIKELY(!(condition)) ? fail_assertion((module)->context, #condition, __func__) : (void)0)

/* Declared in so many words: capabilities that another implies are not looked up. */
bool has_capability(const Module *module, uint32_t capability);
bool has_extension(const Module *module, const char *name);

/* The function that an OpFunction declares. */
static inline Function *function_declared_by(const Module *module, InstId declaration) {
    return module->functions.items[inst_at(module, declaration)->function_index];
}

static inline uint32_t index_of_function(const Function *function) {
    return inst_at(function->module, function->declaration)->function_index;
}

Function *add_function(Module *module, InstId declaration);

/* Visits the functions that have a body and are not removed. */
#define FOR_EACH_FUNCTION(function, module)                                                                  \
    FOR_EACH (Function *, function, (module)->functions)                                                     \
        if (!(function)->blocks.count) {                                                                     \
        } else

#endif
