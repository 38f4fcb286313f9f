/* The state of one run, and what the interpreter's files share. */
#ifndef INTERPRETER_MACHINE_H
#define INTERPRETER_MACHINE_H

#include <setjmp.h>
#include <spirv/unified1/spirv.h>

#include "interpreter.h"

enum { MAX_LANES = 1024, SUBGROUP = INTERPRETER_SUBGROUP_SIZE, QUAD = 4 };
#define NONE UINT32_MAX
#define FOR_EACH(lane, lanes)                                                                                \
    for (uint32_t lane##_at = 0, lane;                                                                       \
         lane##_at < (lanes)->count && ((lane) = (lanes)->items[lane##_at], 1); lane##_at++)

/* ---- Values ---- */

enum {
    UNDEFINED = 1,
    VAGUE = 2,                   /* Defined, but a correct optimizer may change it to anything. */
    SIGNLESS = 4,                /* A zero or a NaN whose bits a correct optimizer may change. */
    OUT_OF_BOUNDS = 8,           /* A pointer that must not be followed. */
    ROW_MAJOR = 16,              /* A pointer to a row-major matrix, or to one of its columns. */
    UNKNOWN = UNDEFINED | VAGUE, /* What a result inherits from its operands. */
};

/* A scalar, a pointer or a handle. A composite is the cells of its leaves, in order. */
typedef struct {
    /* A number is zero-extended. A logical pointer has its offset in the low half, and its element of a
     * descriptor array in the high half. A handle has the image's descriptor low and the sampler's high. */
    uint64_t bits;
    union {
        float error;       /* How far a correct optimizer may move a float. */
        uint32_t variable; /* What a pointer points into, or 0 if it is an address. */
    };
    uint16_t matrix_stride;
    uint8_t flags;
} Cell;

typedef struct Type Type;

typedef struct {
    const Type *type;
    uint32_t first_cell, offset;
    uint16_t matrix_stride;
    bool is_row_major;
} Member;

struct Type {
    SpvOp kind;
    uint32_t id, cells, length, array_stride;
    uint32_t width; /* In bits, of the scalars of a scalar, vector or matrix. */
    bool is_float, is_signed, is_block, is_cooperative;
    SpvStorageClass storage;
    const Type *element; /* Also the pointee, and the image of a sampled image. */
    Member *members;
};

/* ---- Code ---- */

typedef struct Machine Machine;
typedef struct Instruction Instruction;

/* The invocations that run together, in ascending order. */
typedef struct {
    uint32_t count;
    uint16_t items[MAX_LANES];
} Lanes;

/* Runs an instruction, or returns false if it belongs to another family. */
typedef bool Family(Machine *m, const Instruction *inst, const Lanes *lanes);

struct Instruction {
    SpvOp opcode;
    uint32_t result, count;
    const Type *type;
    const uint32_t *operands; /* Those after the type and the result. */
    Family *family;           /* Known once it has run. */
};

typedef struct {
    uint32_t label, merge, continue_target;
    uint32_t awaited; /* How many constructs wait for their invocations to gather here. */
    Instruction *first, *terminator;
    Cell *phi_inputs;
} Block;

typedef struct Decoration {
    const struct Decoration *next;
    uint32_t member, kind, value;
} Decoration;

/* Where bytes live: a kind in the high half, and which one of that kind in the low half. */
typedef uint64_t Space;
typedef enum {
    SPACE_BUFFER = 1,
    SPACE_IMAGE,
    SPACE_PUSH,
    SPACE_ADDRESSES,
    SPACE_WORKGROUP,
    SPACE_OUTPUT
} SpaceKind;

typedef struct {
    uint32_t id, initializer;
    const Type *type; /* Of the pointee. */
    SpvStorageClass storage;
    bool has_layout; /* Offsets count bytes, not cells. */
    bool is_descriptor;
    Space space; /* 0 if each invocation has its own copy, in `cells`. */
    Cell *cells;
} Variable;

typedef struct {
    Type *type; /* Of a value, or the type that the id names. */
    Cell *cells, *spare_cells;
    uint32_t stride; /* Between lanes: 0 for a constant. */
    bool is_non_uniform, is_relaxed, is_used;
    bool is_listed; /* In the interface of the entry point that runs. */
    const Decoration *decorations;
    union {
        Block *block;
        Variable *variable;
        Instruction *function;
        const char *name; /* Of an extended instruction set. */
    };
} Id;

typedef struct {
    uint32_t previous, next; /* Labels; `next` is 0 after a return. */
    uint32_t emitted;        /* Vertices, and other events that the pipeline sees. */
    bool is_dead, is_helper;
} Invocation;

/* ---- Memory ---- */

enum { HAS_INITIAL = 1, ACCESSED = 2, WRITTEN = 4 };

typedef struct {
    uint8_t value, initial, state;
    uint8_t flags;           /* Of the cell that was stored, as is `error`. */
    uint8_t float_size;      /* If a float was stored here, its size... */
    uint8_t position;        /* ...and which of its bytes this is. */
    uint16_t atomic;         /* The opcode of the last write, if the order of such writes does not matter. */
    uint16_t writer, reader; /* One more than the lane, since the barrier that began `epoch`. */
    uint32_t epoch;
    float error;
} Byte;

enum { CHUNK_SIZE = 16 };
enum { CELL_SIZE = 8 }; /* The bytes that a cell takes in shared memory that has no layout. */

typedef struct Chunk {
    struct Chunk *next; /* In the order of first access. */
    Space space;
    uint64_t address;
    Byte bytes[CHUNK_SIZE];
} Chunk;

typedef struct {
    uint64_t key[2]; /* The first is never 0. */
    union {
        uint64_t number;
        Chunk *chunk;
    };
} Entry;

typedef struct {
    Entry *entries;
    uint32_t capacity, count;
} Table;

typedef struct Allocation Allocation;

typedef struct {
    Allocation *allocations;
    char *free;
    size_t left, total;
} Arena;

/* What outlives a run. */
struct Trace {
    RunOptions options;
    Arena arena;
    Table chunks;
    Table ranges;     /* For each descriptor that was accessed, the end of the last byte. */
    Table convergent; /* Each opcode with each set of invocations that ran it. */
    Chunk *first_chunk, *last_chunk;
    uint32_t entry_point_count, lane_count;
    SpvExecutionModel stage;
    char *entry_name;
    Invocation *invocations;
    Fault fault;
    char sentence[200];
    const char *doubt; /* Why a correct optimizer might change the result, if it might. */
};

struct Machine {
    Trace *trace;
    const Trace *original; /* NULL while the original itself runs. */
    Arena arena;
    jmp_buf way_out;
    Id *ids;
    uint32_t bound, entry_function, workgroup_size[3];
    Variable **globals;
    uint32_t global_count, steps, epoch;
    uint16_t
        commuting_atomic; /* The opcode that is running, if the order of its invocations does not matter. */
    uint32_t function;    /* The one that is running. */
    const Instruction *current;
    Chunk *recent_chunk;
};

/* ---- support.c ---- */

_Noreturn void stop(Machine *m, Fault fault, const char *format, ...);
void doubt(Machine *m, const char *reason);
void *allocate(Machine *m, Arena *arena, size_t size); /* Zeroed. */
void release(Arena *arena);
const Entry *table_find(const Table *table, uint64_t first, uint64_t second);
Entry *table_insert(Machine *m, Table *table, uint64_t first, uint64_t second); /* Or finds. */
uint64_t hash(uint64_t a, uint64_t b);
Cell seeded_value(const Machine *m, const Type *scalar, uint64_t key);

/* ---- module.c ---- */

void load_module(Machine *m, const uint32_t *words, size_t count);
uint32_t decoration(const Machine *m, uint32_t id, uint32_t member, SpvDecoration kind); /* Or NONE. */

/* ---- control.c ---- */

void run_instruction(Machine *m, Instruction *inst, const Lanes *lanes);
void run_entry_point(Machine *m);

/* ---- precision.c ---- */

void run_relaxed(Machine *m, Instruction *inst, const Lanes *lanes);
void relax_load(Machine *m, const Instruction *inst,
                const Lanes *lanes); /* A relaxed variable need not keep all bits. */
void relax_result(Machine *m, const Instruction *inst, uint32_t lane);

/* ---- The families of instructions ---- */

Family execute_composite, execute_integer, execute_float, execute_geometry, execute_pointer, execute_atomic,
    execute_subgroup, execute_image, execute_stage;

/* An operation is a core opcode, or GLSL plus an instruction of GLSL.std.450. */
enum { GLSL = 1 << 16 };
uint32_t operation_of(const Machine *m, const Instruction *inst);
static inline uint32_t first_argument(const Instruction *inst) {
    return inst->opcode == SpvOpExtInst ? 2 : 0;
}

Cell integer_operation(uint32_t operation, uint32_t width, Cell a, Cell b);
void reinterpret(const Type *from, const Cell *cells, const Type *to, Cell *result);

/* Records that these invocations ran the current instruction together. */
void converge(Machine *m, const Lanes *lanes, uint32_t group_size);
bool is_quad_whole(const Lanes *lanes, uint32_t position);

/* ---- pointers.c ---- */

void declare_variable(Machine *m, const Instruction *inst);
void initialize_shared_variables(Machine *m);
Cell *own_cells(Machine *m, Variable *variable, uint32_t lane);
void check_uniform(Machine *m, uint32_t id, const Lanes *lanes); /* A pointer or a handle, when it is used. */
void load(Machine *m, uint32_t lane, Cell pointer, const Type *type, Cell *cells);
void store(Machine *m, uint32_t lane, Cell pointer, const Type *type, const Cell *cells);

/* ---- memory.c ---- */

typedef struct {
    Space space;
    uint64_t address;
} Place;

void use_descriptor(Machine *m, Space space, uint64_t end);
Cell read_scalar(Machine *m, uint32_t lane, Place place, const Type *scalar);
void write_scalar(Machine *m, uint32_t lane, Place place, const Type *scalar, Cell value);
Cell peek_scalar(Machine *m, Place place, const Type *scalar); /* Is no access, so it cannot race. */
const Byte *find_byte(const Trace *trace, Place place);
void describe_place(Place place, char *text, size_t size);

/* ---- stages.c ---- */

bool is_input(SpvStorageClass storage);
void describe_output(Place place, char *text, size_t size);
bool is_event(Place output); /* Such as the emission of a vertex, and unlike the value of a variable. */
void fill_input(Machine *m, const Variable *variable, uint32_t lane, Cell *cells);
void end_invocation(Machine *m, const Instruction *terminator, uint32_t lane);
void finish_stage(Machine *m);

/* ---- Small things ---- */

static inline Space make_space(SpaceKind kind, uint32_t which) { return (uint64_t)kind << 32 | which; }
static inline SpaceKind space_kind(Space space) { return (SpaceKind)(space >> 32); }

/* A descriptor's number. The element of an array is added to it. */
enum { ELEMENT_BITS = 14, BINDING_BITS = 13 };
static inline uint32_t descriptor_number(uint32_t set, uint32_t binding) {
    return (set << BINDING_BITS | binding % (1u << BINDING_BITS)) << ELEMENT_BITS;
}

static inline uint64_t low_bits(uint64_t bits, uint32_t width) {
    return width < 64 ? bits & ((UINT64_C(1) << width) - 1) : bits;
}
static inline int64_t sign_extend(uint64_t bits, uint32_t width) {
    return (int64_t)(bits << (64 - width)) >> (64 - width);
}
static inline uint32_t scalar_size(const Type *scalar) { return scalar->width == 1 ? 4 : scalar->width / 8; }
static inline const Type *scalar_of(const Type *type) {
    while (type->kind == SpvOpTypeVector || type->kind == SpvOpTypeMatrix) type = type->element;
    return type;
}
static inline bool is_array(const Type *type) {
    return type->kind == SpvOpTypeArray || type->kind == SpvOpTypeRuntimeArray;
}

void allocate_value(Machine *m, uint32_t id);

static inline Cell *value_of(Machine *m, uint32_t id, uint32_t lane) {
    Id *value = &m->ids[id];
    if (!value->cells) allocate_value(m, id);
    return value->cells + (size_t)lane * value->stride;
}
static inline const Cell *operand(Machine *m, const Instruction *inst, uint32_t index, uint32_t lane) {
    return value_of(m, inst->operands[index], lane);
}
static inline const Type *operand_type(const Machine *m, const Instruction *inst, uint32_t index) {
    return m->ids[inst->operands[index]].type;
}
static inline Cell *result_of(Machine *m, const Instruction *inst, uint32_t lane) {
    return value_of(m, inst->result, lane);
}
static inline void copy_cells(Cell *to, const Cell *from, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) to[i] = from[i];
}
static inline void fill_cells(Cell *to, Cell cell, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) to[i] = cell;
}
static inline Cell integer_cell(uint64_t bits, unsigned flags) {
    return (Cell){.bits = bits, .flags = (uint8_t)(flags & UNKNOWN)};
}
#define UNDEFINED_CELL ((Cell){.flags = UNDEFINED})

#endif
