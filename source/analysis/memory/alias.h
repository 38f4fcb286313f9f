/* Alias analysis: which memory a pointer names, and what an instruction may read or write.
 *
 * An Access is a root and a path of indexes below it. What an instruction touches is an Access too, however
 * vague: a barrier writes "anything that other invocations can see". So there is one question, overlap_of().
 *
 * Indexes are compared as SSA values, so an answer holds for one set of values: a[i] and a[i + 1] are
 * disjoint within an iteration of i's loop, and not across two. may_share_root() is the part that always
 * holds.
 */
#ifndef HONE_ANALYSIS_MEMORY_ALIAS_H
#define HONE_ANALYSIS_MEMORY_ALIAS_H

#include "ir/ir.h"

/* Kinds of memory. Two of different kinds never overlap. */
enum {
    REGION_CONSTANT = 1 << 0, /* nothing writes it while the shader runs */
    REGION_LOCAL = 1 << 1,
    REGION_PRIVATE = 1 << 2,
    REGION_OUTPUT = 1 << 3,  /* which tessellation and mesh invocations share */
    REGION_SHARED = 1 << 4,  /* Workgroup memory and task payloads */
    REGION_BUFFER = 1 << 5,  /* storage buffers, physical pointers and storage images */
    REGION_PAYLOAD = 1 << 6, /* what ray tracing stages hand to each other, and whatever we do not know */

    REGIONS_OF_OTHERS = REGION_OUTPUT | REGION_SHARED | REGION_BUFFER | REGION_PAYLOAD,
    REGIONS_WRITABLE = REGIONS_OF_OTHERS | REGION_LOCAL | REGION_PRIVATE
};

enum {
    ACCESS_VARIABLE = 1 << 0, /* the root is an OpVariable */
    ACCESS_FOREIGN = 1 << 1,  /* the root is a physical pointer or an image, so derived from no variable */
    ACCESS_OVERLAID = 1 << 2, /* it may share its memory with another root that has this flag */
    ACCESS_VOLATILE = 1 << 3, /* it may change at any time: Volatile, Coherent, and some built-ins */
    ACCESS_VAGUE = 1 << 4     /* it is some part of what the path names */
};

/* An index, and the same as `base + offset`. A constant has no base. */
typedef struct PathStep {
    InstId index, base;
    int32_t offset;
} PathStep;

enum { MAX_PATH_STEPS = 8 };

typedef struct Access {
    InstId root;     /* a variable, or a pointer that cannot be seen through; NO_INST for anything at all */
    uint8_t regions; /* 0 for no memory */
    uint8_t flags;
    uint8_t length;
    uint8_t descriptor_steps; /* how many steps choose a descriptor: two different ones may hold one buffer */
    PathStep path[MAX_PATH_STEPS];
} Access;

typedef enum Overlap {
    OVERLAP_NONE,
    OVERLAP_MAYBE,
    OVERLAP_SAME,
    OVERLAP_HOLDS, /* the second is a part of the first */
    OVERLAP_WITHIN /* the first is a part of the second */
} Overlap;

/* A handle that costs nothing to make. What the analysis finds out lasts from pass to pass: see
 * ir/core/dirty.h. */
typedef struct Aliases {
    Function *function;
    Module *module;
    IdMap *facts;
} Aliases;

static inline Aliases new_aliases(Function *function) {
    return (Aliases){function, function->module, declaration_facts(function->module)};
}

static inline bool derives_pointer(Opcode opcode) {
    return is_access_chain(opcode) || opcode == OpCopyObject;
}

/* The pointer below all access chains and copies. */
InstId root_of(const Module *module, InstId pointer);

/* These fill `access`. What orders memory both reads and writes it, and a return reads all that outlives it.
 */
void find_access(Aliases *aliases, InstId pointer, Access *access);
void find_reads(Aliases *aliases, InstId id, Access *access);
void find_writes(Aliases *aliases, InstId id, Access *access);

/* find_access() into scratch memory, with room for no more steps than it has. */
const Access *keep_access(Aliases *aliases, InstId pointer);
/* Copies one that is not of the greatest length, and adds a step for the caller to fill in. */
void extend_access(const Access *access, Access *longer);

Overlap overlap_of(Aliases *aliases, const Access *a, const Access *b);
/* Could they overlap if their indexes had other values? */
bool may_share_root(Aliases *aliases, const Access *a, const Access *b);

bool may_read(Aliases *aliases, InstId id, const Access *access);
bool may_write(Aliases *aliases, InstId id, const Access *access);

static inline bool is_same_step(PathStep a, PathStep b) { return a.base == b.base && a.offset == b.offset; }

/* Does every load of it give the same value, wherever it stands? */
static inline bool is_read_only(const Access *access) {
    return access->regions == REGION_CONSTANT && !(access->flags & ACCESS_VOLATILE);
}

enum {
    PINNING_MEMORY_OPERANDS =
        MemoryAccessVolatileMask | MemoryAccessMakePointerAvailableMask | MemoryAccessMakePointerVisibleMask
};

/* May this load or store, whose pointer gave `access`, be merged, moved or dropped at all? */
static inline bool is_plain_access(const Module *module, InstId id, const Access *access) {
    return !(access->flags & ACCESS_VOLATILE) && !(memory_access_mask(module, id) & PINNING_MEMORY_OPERANDS);
}

/* A conversion with a rounding mode may be used by nothing but stores. */
static inline bool is_tied_to_store(const Module *module, InstId value) {
    return has_decoration(module, value, DecorationFPRoundingMode);
}

/* Does it describe the subgroup, and so change when an invocation is moved to another? */
bool is_subgroup_built_in(uint32_t built_in);

/* Does this function use the address of a variable for anything but access chains, loads, stores and copies?
 */
bool escapes(Aliases *aliases, InstId variable);
/* The same from scratch: gives each root that escapes the stamp. */
void mark_escapes(const Function *function, IdMap *escapes, uint32_t stamp);

#endif
