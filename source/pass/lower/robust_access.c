/* Clamps every index into its array, matrix or vector, and the coordinates of a texel pointer into its image.
 * That gives what Vulkan's robustBufferAccess promises, for all memory.
 *
 *     b.data[i]    ->    b.data[clamp(i, 0, max(b.data.length(), 1) - 1)]
 *
 * An index is signed, whatever its type says. A module with pointers whose bounds it cannot know is refused.
 * Needs definitions to come before uses, so that the length of an array is asked of a pointer that is safe.
 */
#include "pass/pass.h"
#include "support/bits.h"

static _Noreturn void refuse(Module *module, const char *reason) {
    fail(module->context, FAILURE_MISFIT, "cannot make the accesses robust: the module %s", reason);
}

/* ---- Clamps ---- */

static uint64_t largest_signed(uint32_t width) { return sign_bit(width) - 1; }

static InstId build_clamp(Builder *builder, InstId index, InstId last) {
    Module *module = builder->module;
    TypeId type = type_id_of(module, index);
    InstId zero = make_splat(module, type, 0);
    if (is_undef(module, index)) return zero;
    InstId clamped = build_ternary(builder, GlslSClamp, type, index, zero, last);
    return inherit_decorations(module, clamped, index, AS_ADDRESS);
}

static InstId clamp_to_constant(Builder *builder, InstId index, uint64_t length) {
    Module *module = builder->module;
    TypeId type = type_id_of(module, index);
    uint32_t width = type_at(module, type)->width;
    uint64_t last = length - 1 < largest_signed(width) ? length - 1 : largest_signed(width), bits;
    if (!scalar_constant(module, index, &bits))
        return build_clamp(builder, index, make_splat(module, type, last));
    return bits <= last ? index : make_splat(module, type, bits & sign_bit(width) ? 0 : last);
}

/* The length is unsigned, may be 0, and may have another width than the index. */
static InstId clamp_to_length(Builder *builder, InstId index, InstId length) {
    Module *module = builder->module;
    uint64_t bits;
    if (scalar_constant(module, length, &bits)) return clamp_to_constant(builder, index, bits);
    if (scalar_constant(module, index, &bits) && !bits) return index;
    TypeId type = type_id_of(module, length), index_type = type_id_of(module, index);
    uint32_t width = type_at(module, type)->width, index_width = type_at(module, index_type)->width;
    InstId one = make_splat(module, type, 1);
    InstId limit = make_splat(module, type, largest_signed(width < index_width ? width : index_width));
    InstId last =
        build_binary(builder, OpISub, type, build_binary(builder, GlslUMax, type, length, one), one);
    last = build_binary(builder, GlslUMin, type, last, limit);
    if (type != index_type)
        last = build_unary(builder, width == index_width ? OpBitcast : OpSConvert, index_type, last);
    return build_clamp(builder, index, last);
}

/* ---- Access chains ---- */

/* Of the runtime array that the first `count` indexes of a chain lead to. It is the last member of a block.
 */
static InstId build_runtime_length(Builder *builder, InstId chain, uint32_t count) {
    Module *module = builder->module;
    while (!count) {
        chain = chain_base(module, chain);
        while (opcode_of(module, chain) == OpCopyObject) chain = sole_operand(module, chain);
        if (!is_access_chain(opcode_of(module, chain)))
            refuse(module, "indexes descriptors of unknown number");
        count = chain_index_count(module, chain);
    }
    const InstId *indexes = form_of(module, chain).operands + FIRST_CHAIN_INDEX;
    InstId block = build_access_chain(builder, chain_base(module, chain), indexes, count - 1);
    if (count > 1) inherit_decorations(module, block, chain, AS_ADDRESS);
    const Type *block_type = type_at(module, pointee_of(module, block));
    if (block_type->kind != TYPE_STRUCT) refuse(module, "indexes descriptors of unknown number");
    uint32_t member = block_type->length - 1;
    return build(builder, &(InstForm){OpArrayLength, int_type(module, 32, false), &block, 1, &member, 1});
}

static InstId clamp_into(Builder *builder, InstId index, TypeId composite) {
    Module *module = builder->module;
    InstId declaration = type_at(module, composite)->declaration;
    Opcode opcode = opcode_of(module, declaration);
    if (opcode == OpTypeVector || opcode == OpTypeMatrix)
        return clamp_to_constant(builder, index, type_at(module, composite)->length);
    if (opcode == OpTypeArray || opcode == OpTypeVectorIdEXT)
        return clamp_to_length(builder, index, array_length(module, declaration));
    if (opcode != OpTypeCooperativeMatrixKHR && opcode != OpTypeCooperativeMatrixNV)
        refuse(module, "indexes a composite of unknown length");
    Opcode query =
        opcode == OpTypeCooperativeMatrixKHR ? OpCooperativeMatrixLengthKHR : OpCooperativeMatrixLengthNV;
    return clamp_to_length(builder, index,
                           build_unary(builder, query, int_type(module, 32, false), declaration));
}

static bool replace_operand(Module *module, InstId id, uint32_t position, InstId value) {
    if (value == operand(module, id, position)) return false;
    set_operand(module, id, position, value);
    return true;
}

static bool clamp_chain(Module *module, InstId chain) {
    Builder builder = builder_before(module, chain);
    TypeId composite = pointee_of(module, chain_base(module, chain));
    bool changed = false;
    for (uint32_t i = 0; i < chain_index_count(module, chain); i++) {
        InstId index = chain_index(module, chain, i);
        Opcode opcode = opcode_of(module, type_at(module, composite)->declaration);
        uint64_t member = 0;
        bool is_first = scalar_constant(module, index, &member) && !member;
        if (opcode != OpTypeStruct && !is_first) {
            index = opcode == OpTypeRuntimeArray
                        ? clamp_to_length(&builder, index, build_runtime_length(&builder, chain, i))
                        : clamp_into(&builder, index, composite);
            changed |= replace_operand(module, chain, FIRST_CHAIN_INDEX + i, index);
        }
        composite = member_type(module, composite, opcode == OpTypeStruct ? member : 0);
    }
    return changed;
}

/* The vector is the first operand, and the index the last. */
static bool clamp_component(Module *module, InstId id) {
    Builder builder = builder_before(module, id);
    uint32_t position = operand_count(module, id) - 1;
    TypeId vector = type_id_of(module, left_operand(module, id));
    return replace_operand(module, id, position, clamp_into(&builder, operand(module, id, position), vector));
}

/* ---- Texel pointers ---- */

enum { TEXEL_IMAGE, TEXEL_COORDINATE, TEXEL_SAMPLE };
enum { IMAGE_DIM, IMAGE_DEPTH, IMAGE_ARRAYED, IMAGE_MULTISAMPLED };

/* The third coordinate of a cube counts faces, where its size counts cubes or has no third component. */
static InstId build_extent(Builder *builder, InstId image, uint32_t lanes) {
    enum { FACES = 6 };
    Module *module = builder->module;
    InstId declaration = type_of(module, image)->declaration;
    TypeId word = int_type(module, 32, false), type = vector_type(module, word, lanes);
    if (literal(module, declaration, IMAGE_DIM) != DimCube)
        return build_unary(builder, OpImageQuerySize, type, image);
    if (literal(module, declaration, IMAGE_ARRAYED))
        return build_binary(builder, OpIMul, type, build_unary(builder, OpImageQuerySize, type, image),
                            make_lanes(module, type, (uint64_t[MAX_LANES]){1, 1, FACES}));
    InstId face = build_unary(builder, OpImageQuerySize, vector_type(module, word, 2), image);
    return build_construct(builder, type, (InstId[]){face, make_uint(module, FACES)}, 2);
}

static bool clamp_texel(Module *module, InstId id) {
    Builder builder = builder_before(module, id);
    InstId pointer = operand(module, id, TEXEL_IMAGE), coordinate = operand(module, id, TEXEL_COORDINATE);
    if (opcode_of(module, type_at(module, pointee_of(module, pointer))->declaration) != OpTypeImage ||
        type_of(module, coordinate)->scalar_kind != TYPE_INT ||
        type_of(module, operand(module, id, TEXEL_SAMPLE))->kind != TYPE_INT)
        refuse(module, "has a texel pointer that is not made of an image and integers");
    InstId image = inherit_decorations(module, build_load(&builder, pointer), pointer, AS_ADDRESS);
    add_capability(module, CapabilityImageQuery);
    InstId extent = build_extent(&builder, image, type_of(module, coordinate)->lanes);
    set_operand(module, id, TEXEL_COORDINATE, clamp_to_length(&builder, coordinate, extent));
    if (literal(module, type_of(module, image)->declaration, IMAGE_MULTISAMPLED)) {
        InstId samples = build_unary(&builder, OpImageQuerySamples, int_type(module, 32, false), image);
        set_operand(module, id, TEXEL_SAMPLE,
                    clamp_to_length(&builder, operand(module, id, TEXEL_SAMPLE), samples));
    }
    return true;
}

/* ---- The pass ---- */

/* These reach memory by offsets, strides and types that their variables do not bound. */
static bool escapes_clamps(Opcode opcode) {
    switch (opcode) {
    case OpCooperativeMatrixLoadKHR:
    case OpCooperativeMatrixStoreKHR:
    case OpCooperativeMatrixLoadNV:
    case OpCooperativeMatrixStoreNV:
    case OpCooperativeMatrixLoadTensorNV:
    case OpCooperativeMatrixStoreTensorNV:
    case OpCooperativeVectorLoadNV:
    case OpCooperativeVectorStoreNV:
    case OpCooperativeVectorMatrixMulNV:
    case OpCooperativeVectorMatrixMulAddNV:
    case OpCooperativeVectorOuterProductAccumulateNV:
    case OpCooperativeVectorReduceSumAccumulateNV:
    case OpUntypedAccessChainKHR:
    case OpUntypedInBoundsAccessChainKHR:
    case OpCopyMemorySized:
    case OpRawAccessChainNV: return true;
    default: return false;
    }
}

static bool clamp_inst(Module *module, InstId id, IdMap *warned) {
    Opcode opcode = opcode_of(module, id);
    if (is_access_chain(opcode)) return clamp_chain(module, id);
    if (opcode == OpVectorExtractDynamic || opcode == OpVectorInsertDynamic)
        return clamp_component(module, id);
    if (opcode == OpImageTexelPointer) return clamp_texel(module, id);
    if (escapes_clamps(opcode) && map_add(warned, opcode))
        warn(module->context, "%s can still reach past the end of its memory", opcode_name(opcode));
    return false;
}

bool clamp_indexes(Module *module) {
    if (!module->is_structured) refuse(module, "is not a shader");
    if (module->addressing_model != AddressingModelLogical) refuse(module, "has physical pointers");
    if (has_capability(module, CapabilityVariablePointers) ||
        has_capability(module, CapabilityVariablePointersStorageBuffer))
        refuse(module, "has variable pointers");

    IdMap *warned = new_map(module);
    bool changed = false;
    FOR_EACH_FUNCTION (function, module) {
        update_cfg(function);
        FOR_EACH_BLOCK (block, function)
            FOR_EACH_INST (id, module, block) changed |= clamp_inst(module, id, warned);
    }
    return changed;
}
