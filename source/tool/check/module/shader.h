/* A module as the words of its file, with an index of definitions and decorations.
 *
 * The checker shares neither the optimizer's loader nor its writer, so a fault in them cannot cancel out.
 * Every accessor is safe on a malformed module: what is absent reads as zero.
 */
#ifndef HONE_TOOL_CHECK_MODULE_SHADER_H
#define HONE_TOOL_CHECK_MODULE_SHADER_H

#include "grammar/grammar.h"
#include "support/context.h"
#include "support/vector.h"

/* Where operands sit, counted from the word that holds the opcode. */
enum { HEADER_VERSION = 1, HEADER_BOUND = 3 };
enum { DECLARED_TYPE = 1, RESULT_TYPE = 1, RESULT = 2, FIRST_OPERAND = 3, SECOND_OPERAND = 4 };
enum { CAPABILITY_VALUE = 1, ENTRY_MODEL = 1, ENTRY_FUNCTION = 2, ENTRY_NAME = 3 };
enum { MODE_FUNCTION = 1, MODE_KIND = 2, MODE_VALUE = 3, NAME_TARGET = 1, NAME_TEXT = 2 };
enum { DECORATE_TARGET = 1, DECORATE_KIND = 2, DECORATE_VALUE = 3 };
enum { MEMBER_DECORATE_MEMBER = 2, MEMBER_DECORATE_KIND = 3 };
enum { SCALAR_WIDTH = 2, INT_IS_SIGNED = 3, FLOAT_ENCODING = 3 };
enum { ELEMENT_TYPE = 2, ELEMENT_COUNT = 3, FIRST_MEMBER = 2, POINTER_CLASS = 2, POINTER_POINTEE = 3 };
enum { IMAGE_DIM = 3, IMAGE_DEPTH, IMAGE_ARRAYED, IMAGE_MULTISAMPLED, IMAGE_SAMPLED, IMAGE_FORMAT };
enum { CONSTANT_VALUE = 3, VARIABLE_CLASS = 3, VARIABLE_INITIALIZER = 4, CHAIN_BASE = 3, CHAIN_INDEXES = 4 };
enum { LOOP_MERGE = 1, LOOP_CONTINUE = 2, EXTENDED_OPERANDS = 5 };

#define ABSENT UINT32_MAX /* no such member, decoration, location or region */

typedef struct Instruction {
    const uint32_t *words;
    uint32_t count;
    Opcode opcode; /* OPCODE_COUNT if the grammar lacks it */
} Instruction;

typedef VECTOR(Instruction) Instructions;

typedef struct Decoration {
    uint32_t member, kind, value;
    struct Decoration *next;
} Decoration;

typedef struct Shader {
    Context *context;
    const char *path;
    WordVector words;
    uint32_t bound;
    Instructions instructions;
    Instruction *definitions; /* by id */
    Decoration **decorations; /* by id */
} Shader;

/* Fails, naming the file, if it cannot be read or is not a sequence of instructions. */
Shader *read_shader(Context *context, const char *path);
/* Indexes words that were made from `original`. */
Shader *derive_shader(const Shader *original, WordVector words);

static inline Instruction instruction_at(const uint32_t *words) {
    return (Instruction){words, words[0] >> 16, core_opcode(words[0] & 0xffff)};
}
static inline uint32_t word_of(Instruction instruction, uint32_t position) {
    return position < instruction.count ? instruction.words[position] : 0;
}
static inline Instruction definition_of(const Shader *shader, uint32_t id) {
    return shader->definitions[id < shader->bound ? id : 0];
}
/* The definition of the id at a position. */
static inline Instruction follow(const Shader *shader, Instruction instruction, uint32_t position) {
    return definition_of(shader, word_of(instruction, position));
}
static inline Instruction pointee_of(const Shader *shader, Instruction pointer) {
    return follow(shader, follow(shader, pointer, RESULT_TYPE), POINTER_POINTEE);
}
static inline uint32_t member_count(Instruction structure) { return structure.count - FIRST_MEMBER; }
static inline bool is_access_chain(Instruction instruction) {
    return instruction.opcode == OpAccessChain || instruction.opcode == OpInBoundsAccessChain;
}

static inline Instruction column_type(const Shader *shader, Instruction type) {
    return type.opcode == OpTypeMatrix ? follow(shader, type, ELEMENT_TYPE) : type;
}

/* These take a scalar or a vector type. */
static inline uint32_t lane_count(Instruction type) {
    return type.opcode == OpTypeVector ? word_of(type, ELEMENT_COUNT) : 1;
}
static inline Instruction lane_type(const Shader *shader, Instruction type) {
    return type.opcode == OpTypeVector ? follow(shader, type, ELEMENT_TYPE) : type;
}

/* The id that an instruction defines, or 0. */
uint32_t result_of(Instruction instruction);

/* The first operand of a decoration (0 if it takes none), or ABSENT. */
uint32_t member_decoration(const Shader *shader, uint32_t id, uint32_t member, uint32_t kind);
static inline uint32_t decoration(const Shader *shader, uint32_t id, uint32_t kind) {
    return member_decoration(shader, id, ABSENT, kind);
}

/* The first instruction with an opcode. Its count is 0 if there is none. */
Instruction find_opcode(const Shader *shader, Opcode opcode);
static inline bool contains_opcode(const Shader *shader, Opcode opcode) {
    return find_opcode(shader, opcode).count;
}

/* Fails as unsupported if there are none. */
Instructions entries_of(const Shader *shader);

/* These take an OpEntryPoint. */
static inline const char *entry_name(Instruction entry) { return (const char *)&entry.words[ENTRY_NAME]; }
static inline uint32_t entry_model(Instruction entry) { return word_of(entry, ENTRY_MODEL); }
bool entry_lists(Instruction entry, uint32_t variable);
/* The variables that the entry point may use. Before SPIR-V 1.4, those that any function uses. */
Instructions variables_of(const Shader *shader, Instruction entry);
/* The first operand of an execution mode (0 if it takes none), or ABSENT. */
uint32_t execution_mode(const Shader *shader, Instruction entry, uint32_t kind);
/* The entry point with the same name and model. Its count is 0 if there is none. */
Instruction matching_entry(const Shader *shader, Instruction entry);

/* Appends an instruction, given its opcode and its operand words. */
#define EMIT(context, words, opcode, ...)                                                                    \
    emit_words(context, words, opcode, (const uint32_t[]){__VA_ARGS__},                                      \
               sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))
void emit_words(Context *context, WordVector *words, Opcode opcode, const uint32_t *operands, size_t count);
void append_words(Context *context, WordVector *words, const uint32_t *more, size_t count);

#endif
