/* Images. A storage image is memory. A sample is a smooth function of its descriptors and of all its
 * operands, which has nothing to do with filtering but changes whenever one of them does. */
#include <math.h>

#include "real.h"

enum { SIZE = INTERPRETER_IMAGE_SIZE, TEXEL_CELLS = 4 };

static Space image_space(Cell handle) { return make_space(SPACE_IMAGE, (uint32_t)handle.bits); }

static Cell use_handle(Machine *m, const Instruction *inst, uint32_t lane) {
    Cell handle = *operand(m, inst, 0, lane);
    if (handle.flags & UNDEFINED) stop(m, FAULT_UNDEFINED_ADDRESS, "uses an undefined image");
    use_descriptor(m, image_space(handle), 0);
    if (handle.bits >> 32) use_descriptor(m, make_space(SPACE_IMAGE, ~(uint32_t)(handle.bits >> 32)), 0);
    return handle;
}

/* ---- Samples ---- */

/* The position of the Image Operands mask. */
static uint32_t mask_position(SpvOp opcode) {
    switch (opcode) {
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod:
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSampleProjDrefExplicitLod:
    case SpvOpImageGather:
    case SpvOpImageDrefGather:
    case SpvOpImageSparseSampleDrefImplicitLod:
    case SpvOpImageSparseSampleDrefExplicitLod:
    case SpvOpImageSparseGather:
    case SpvOpImageSparseDrefGather:
    case SpvOpImageWrite: return 3;
    default: return 2;
    }
}

static bool has_implicit_level(SpvOp opcode) {
    switch (opcode) {
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSparseSampleImplicitLod:
    case SpvOpImageSparseSampleDrefImplicitLod:
    case SpvOpImageQueryLod: return true;
    default: return false;
    }
}

typedef struct {
    uint64_t key; /* A hash of the integer operands. */
    Real phase;   /* A weighted sum of the float operands. */
    uint32_t terms;
} Sample;

static void add_cells(Sample *sample, const Type *type, const Cell *cells, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        sample->phase.flags |= cells[i].flags & UNKNOWN;
        if (type->is_float) {
            Real x = to_real(cells[i], type->width);
            double weight = 1 + (double)(hash(0, sample->terms++) % 64) / 32;
            sample->phase.value += weight * x.value;
            sample->phase.error += weight * x.error;
        } else if (cells[i].bits) { /* So that an offset of zero is the same as none. */
            sample->key = hash(sample->key, hash(i, cells[i].bits));
        }
    }
}

static void add_operand(Machine *m, Sample *sample, const Instruction *inst, uint32_t index, uint32_t lane) {
    const Type *type = operand_type(m, inst, index);
    add_cells(sample, type, operand(m, inst, index, lane), type->cells);
}

static Cell sampled_component(Machine *m, const Sample *sample, const Type *scalar, uint32_t component) {
    uint64_t key = hash(sample->key, component);
    Real phase = sample->phase;
    if (!isfinite(phase.value)) return integer_cell(0, phase.flags | VAGUE);
    if (!scalar->is_float) {
        Cell cell = seeded_value(m, scalar, hash(key, encode_float(phase.value + 0.0, 64)));
        return integer_cell(cell.bits, phase.flags | (phase.error > 0 ? VAGUE : 0u));
    }
    phase.value = 0.5 + sin(phase.value + (double)(hash(m->trace->options.seed, key) % 1024)) / 2;
    return from_real(real_round(format_of(m, scalar), phase), scalar->width);
}

/* A sparse operation gives a residency code first. Returns where the texel goes, and its type. */
static Cell *texel_result(Machine *m, const Instruction *inst, uint32_t lane, const Type **type) {
    bool is_sparse = inst->type->kind == SpvOpTypeStruct;
    *type = is_sparse ? inst->type->members[1].type : inst->type;
    if (is_sparse) *result_of(m, inst, lane) = integer_cell(lane % 3, 0);
    return result_of(m, inst, lane) + is_sparse;
}

/* A fetch with an offset is a fetch of another texel. Returns the position of the offset, or 0 if there is
 * none. */
static uint32_t add_fetched_texel(Machine *m, Sample *sample, const Instruction *inst, uint32_t lane) {
    uint32_t mask = inst->count > 2 ? inst->operands[2] : 0;
    if (!(mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask))) return 0;
    uint32_t position = mask & SpvImageOperandsLodMask ? 4 : 3;
    const Type *type = operand_type(m, inst, 1);
    Cell texel[TEXEL_CELLS];
    for (uint32_t i = 0; i < type->cells; i++) {
        Cell start = operand(m, inst, 1, lane)[i];
        Cell step =
            i < operand_type(m, inst, position)->cells ? operand(m, inst, position, lane)[i] : (Cell){0};
        texel[i] = integer_cell((uint32_t)(start.bits + step.bits), start.flags | step.flags);
    }
    add_cells(sample, type, texel, type->cells);
    return position;
}

static void sample_image(Machine *m, const Instruction *inst, const Lanes *lanes, uint32_t position) {
    uint32_t lane = lanes->items[position];
    Cell handle = use_handle(m, inst, lane);
    Sample sample = {.key = hash(handle.bits, inst->opcode), .phase.flags = handle.flags & UNKNOWN};
    uint32_t offset = inst->opcode == SpvOpImageFetch ? add_fetched_texel(m, &sample, inst, lane) : 0;
    for (uint32_t i = offset ? 2 : 1; i < inst->count; i++)
        if (i != mask_position(inst->opcode) && i != offset) add_operand(m, &sample, inst, i, lane);
    if (has_implicit_level(inst->opcode)) {
        if (is_quad_whole(lanes, position))
            add_operand(m, &sample, inst, 1, lane ^ 1), add_operand(m, &sample, inst, 1, lane ^ 2);
        else
            sample.phase.flags |= UNDEFINED;
    }
    const Type *type;
    Cell *result = texel_result(m, inst, lane, &type);
    for (uint32_t i = 0; i < type->cells; i++) result[i] = sampled_component(m, &sample, scalar_of(type), i);
}

/* ---- Storage images ---- */

/* The first cell of a texel, or NONE if it lies outside the image. */
static uint32_t texel_offset(Machine *m, const Instruction *inst, uint32_t lane) {
    uint32_t texel = 0;
    for (uint32_t i = 0; i < operand_type(m, inst, 1)->cells; i++) {
        Cell coordinate = operand(m, inst, 1, lane)[i];
        if (coordinate.flags & UNDEFINED) stop(m, FAULT_UNDEFINED_ADDRESS, "has an undefined coordinate");
        if (coordinate.flags & VAGUE) doubt(m, "has a coordinate that depends on rounding");
        if (coordinate.bits >= SIZE) return NONE;
        texel = texel * SIZE + (uint32_t)coordinate.bits;
    }
    return texel * TEXEL_CELLS;
}

/* Outside the image, a read gives zero and a write is dropped, as with robustImageAccess. */
static void access_texel(Machine *m, const Instruction *inst, uint32_t lane) {
    bool writes = inst->opcode == SpvOpImageWrite;
    Space space = image_space(use_handle(m, inst, lane));
    uint32_t offset = texel_offset(m, inst, lane);
    const Type *type = writes ? operand_type(m, inst, 2) : NULL;
    Cell *result = writes ? NULL : texel_result(m, inst, lane, &type);
    for (uint32_t i = 0; i < type->cells; i++) {
        Place place = {space, ((uint64_t)offset + i) * CELL_SIZE};
        if (!writes)
            result[i] = offset == NONE ? (Cell){0} : read_scalar(m, lane, place, scalar_of(type));
        else if (offset != NONE)
            write_scalar(m, lane, place, scalar_of(type), operand(m, inst, 2, lane)[i]);
    }
}

static Cell texel_pointer(Machine *m, const Instruction *inst, uint32_t lane) {
    Cell pointer = *operand(m, inst, 0, lane);
    uint32_t offset = texel_offset(m, inst, lane);
    if (offset == NONE)
        pointer.flags |= OUT_OF_BOUNDS;
    else
        pointer.bits += offset;
    return pointer;
}

static void query(Machine *m, const Instruction *inst, uint32_t lane) {
    enum { LEVELS_AND_SAMPLES = 4 };
    Cell level = inst->count > 1 ? *operand(m, inst, 1, lane) : (Cell){0};
    bool is_size = inst->opcode == SpvOpImageQuerySize || inst->opcode == SpvOpImageQuerySizeLod;
    Cell answer =
        integer_cell(is_size ? SIZE >> level.bits % LEVELS_AND_SAMPLES : LEVELS_AND_SAMPLES, level.flags);
    use_handle(m, inst, lane);
    fill_cells(result_of(m, inst, lane), answer, inst->type->cells);
}

/* ---- Instructions ---- */

/* Those that access no descriptor. */
static bool compute_handle(Machine *m, const Instruction *inst, uint32_t lane) {
    switch (inst->opcode) {
    case SpvOpSampledImage: {
        Cell image = *operand(m, inst, 0, lane), sampler = *operand(m, inst, 1, lane);
        /* The complement tells the sampler at set 0, binding 0 from none. */
        *result_of(m, inst, lane) =
            integer_cell(~sampler.bits << 32 | (uint32_t)image.bits, image.flags | sampler.flags);
        return true;
    }
    case SpvOpImage:
        *result_of(m, inst, lane) =
            integer_cell((uint32_t)operand(m, inst, 0, lane)->bits, operand(m, inst, 0, lane)->flags);
        return true;
    case SpvOpImageTexelPointer: *result_of(m, inst, lane) = texel_pointer(m, inst, lane); return true;
    case SpvOpImageSparseTexelsResident:
        *result_of(m, inst, lane) =
            integer_cell(operand(m, inst, 0, lane)->bits != 0, operand(m, inst, 0, lane)->flags);
        return true;
    default: return false;
    }
}

bool execute_image(Machine *m, const Instruction *inst, const Lanes *lanes) {
    SpvOp opcode = inst->opcode;
    if (compute_handle(m, inst, lanes->items[0])) {
        FOR_EACH (lane, lanes) compute_handle(m, inst, lane);
        return true;
    }
    bool samples = (opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageDrefGather) ||
                   (opcode >= SpvOpImageSparseSampleImplicitLod && opcode <= SpvOpImageSparseDrefGather) ||
                   opcode == SpvOpImageQueryLod;
    bool accesses = opcode == SpvOpImageRead || opcode == SpvOpImageWrite || opcode == SpvOpImageSparseRead;
    if (!samples && !accesses && (opcode < SpvOpImageQuerySizeLod || opcode > SpvOpImageQuerySamples))
        return false;
    check_uniform(m, inst->operands[0], lanes);
    if (has_implicit_level(opcode)) converge(m, lanes, QUAD);
    for (uint32_t at = 0; at < lanes->count; at++) {
        if (samples)
            sample_image(m, inst, lanes, at);
        else
            (accesses ? access_texel : query)(m, inst, lanes->items[at]);
    }
    return true;
}
