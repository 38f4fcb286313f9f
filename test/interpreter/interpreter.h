/* A SPIR-V interpreter that runs many invocations in lockstep, and judges an optimized module by its
 * original. It shares no code with the optimizer, keeps no global state, and expects modules that spirv-val
 * accepts. The CMake target is hone-interpreter.
 *
 *     Trace *trace = interpreter_run(original, original_count, &(RunOptions){.seed = 7});
 *     Judgement judgement = interpreter_compare(trace, optimized, optimized_count);    any number of times
 *     interpreter_free(trace);
 *
 * What a program may rely on:
 *
 * Invocations. A compute shader runs one whole workgroup, number (0, 0, 0), of up to 1,024 invocations. A
 * tessellation control shader runs one patch. Other stages run 8 invocations, which for a fragment shader are
 * two quads. A subgroup has 8 lanes. Invocations reconverge at every merge block and continue target.
 *
 * Inputs. Stage inputs, buffers, push constants, images and specialization constants come from the seed, and
 * differ between invocations where they can. Memory gets its content when the original first reads it, to
 * suit the type that is read, so any set, binding and layout will do. Variables on one binding share their
 * bytes. A runtime array, of data or of descriptors, has `runtime_length` elements. An image has 16 texels
 * each way.
 *
 * Buffer references. A pointer that is read from memory points to one of a few regions, so pointers often
 * alias and are never null. Every address from 4,096 up is valid, including one made from an integer.
 *
 * Bindings. The optimized module gets the least that the original needs: a descriptor that the original did
 * not access is unbound, a buffer's range ends after the last byte that the original accessed, and only the
 * addresses that the original accessed are mapped. So every guarded access tests speculation, and a program
 * marks nothing.
 *
 * Undefined values. They are tracked by component. Where the original's output is undefined anything goes. A
 * branch, an index or an address that is undefined is a fault, and so is an access out of bounds. A
 * derivative or an implicit-level sample in a quad that has parted is undefined.
 *
 * Floats. Every float carries a bound on how far a correct optimizer may move it. The bound is zero for + - *
 * / and conversions, and a few ULP for functions and sums of products. Outside FLOATS_STRICT, arithmetic on a
 * NaN or an infinity may give anything, and a computed zero may have either sign. No generator needs to avoid
 * these. A float with RelaxedPrecision has the bound of 16 bits in the original, and is rounded to 16 bits in
 * the optimized module.
 *
 * Races. Invocations should write to places of their own, or put a barrier between them, or use one
 * commutative atomic operation and ignore its result. If the original races, or branches on a float that is
 * too close to call, a difference is reported as VERDICT_INCONCLUSIVE.
 */
#ifndef INTERPRETER_H
#define INTERPRETER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { INTERPRETER_SUBGROUP_SIZE = 8, INTERPRETER_IMAGE_SIZE = 16, INTERPRETER_PUSH_CONSTANTS = 0xffff };

/* What the optimizer was allowed: its default, --strict-float or --fast-math. A laxer mode accepts a stricter
 * one. */
typedef enum { FLOATS_DEFAULT, FLOATS_STRICT, FLOATS_FAST } FloatRules;

/* The scalar at this offset of a block lies from `low` upwards to `high`, which may wrap round. */
typedef struct {
    uint32_t set, binding, offset; /* The set is INTERPRETER_PUSH_CONSTANTS for those. */
    uint64_t low, high;
} KnownInput;

/* Zero is a good default for every member. */
typedef struct {
    uint64_t seed;
    uint32_t
        entry_point; /* By position in the original. The optimized module's is found by name and stage. */
    uint32_t runtime_length; /* 256 if zero. */
    uint32_t step_limit;     /* Instructions, counted once for all lanes; 1,000,000 if zero. */
    FloatRules floats;
    bool specialize; /* Scalars with a SpecId take values from the seed (integers 1 to 8), not their defaults.
                      */
    bool small_inputs;    /* No edge values: integers are 0 to 3, which suits shaders that index by them. */
    bool bind_everything; /* Nothing is unbound, short or unmapped for the optimized module. */
    const KnownInput *known_inputs; /* They must outlive the trace. */
    uint32_t known_input_count;
} RunOptions;

typedef enum {
    FAULT_NONE,
    FAULT_UNSUPPORTED, /* The interpreter lacks something, or the words are no module. */
    FAULT_STEP_LIMIT,
    FAULT_UNREACHABLE,
    FAULT_UNDEFINED_BRANCH,
    FAULT_UNDEFINED_ADDRESS, /* An index, a pointer or a descriptor. */
    FAULT_OUT_OF_BOUNDS,
    FAULT_UNBOUND,
    FAULT_DIVERGENT_DESCRIPTOR,
    FAULT_DIVERGENT_PUSH_CONSTANT,
    FAULT_DIVERGENT_BARRIER,
    FAULT_CONVERGENCE, /* A convergent operation ran with a set of invocations that the original never had. */
} Fault;

/* The first three are the exit statuses of spirv-interpret. */
typedef enum {
    VERDICT_SAME,
    VERDICT_DIFFERS,      /* An output differs, or only the optimized module faults. */
    VERDICT_INCONCLUSIVE, /* The original faults, or its result depends on a race or on rounding. */
    VERDICT_UNSUPPORTED,
} Verdict;

typedef struct {
    Verdict verdict;
    Fault fault;        /* What stopped either module, if anything did. */
    uint32_t compared;  /* How many bytes of output had a value to hold the optimized module to. */
    char sentence[256]; /* Why, unless the verdict is VERDICT_SAME. */
} Judgement;

typedef struct Trace Trace;

/* Runs one entry point until it ends or faults. The trace does not refer to `words`. NULL means out of
 * memory. */
Trace *interpreter_run(const uint32_t *words, size_t count, const RunOptions *options);
void interpreter_free(Trace *trace);

/* Runs the optimized module on the inputs that the original saw, and compares the two. */
Judgement interpreter_compare(const Trace *original, const uint32_t *words, size_t count);

Fault interpreter_fault(const Trace *trace);
const char *interpreter_fault_sentence(const Trace *trace); /* "" if there was none. */
uint32_t interpreter_entry_point_count(const Trace *trace);

/* Reads a word that the run wrote to a buffer. Returns false if it wrote none there, or an undefined one. */
bool interpreter_buffer_word(const Trace *trace, uint32_t set, uint32_t binding, uint32_t offset,
                             uint32_t *word);

#ifdef __cplusplus
}
#endif

#endif
