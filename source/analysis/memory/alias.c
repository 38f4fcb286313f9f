#include "analysis/memory/alias.h"

#include "analysis/memory/alias_roots.h"
#include "support/bits.h"

enum { MAX_OFFSET_TERMS = 4 };

InstId root_of(const Module *module, InstId pointer) {
    while (derives_pointer(opcode_of(module, pointer))) pointer = chain_base(module, pointer);
    return pointer;
}

/* Paths */

/* Wraps as the index does. False if the sum does not fit a step. */
static bool add_to_offset(PathStep *step, uint64_t bits, uint32_t width) {
    int64_t sum = sign_extend((uint64_t)step->offset + bits, width);
    if (sum < INT32_MIN || sum > INT32_MAX) return false;
    step->offset = (int32_t)sum;
    return true;
}

/* Moves one constant term from the base to the offset, or looks through a change of signedness. */
static bool peel_term(const Module *module, PathStep *step) {
    InstId base = step->base, rest = NO_INST;
    Opcode opcode = opcode_of(module, base);
    uint64_t bits = 0;
    if (opcode == OpBitcast || opcode == OpCopyObject) {
        rest = sole_operand(module, base);
        if (type_of(module, rest)->kind != TYPE_INT) return false;
    } else if (opcode == OpIAdd || opcode == OpISub) {
        if (scalar_constant(module, right_operand(module, base), &bits))
            rest = left_operand(module, base);
        else if (opcode == OpIAdd && scalar_constant(module, left_operand(module, base), &bits))
            rest = right_operand(module, base);
        else
            return false;
    } else if (!scalar_constant(module, base, &bits)) {
        return false;
    }
    if (!add_to_offset(step, opcode == OpISub ? 0 - bits : bits, type_of(module, base)->width)) return false;
    step->base = rest;
    return true;
}

static PathStep step_of(const Module *module, InstId index) {
    PathStep step = {index, index, 0};
    for (uint32_t terms = 0; terms < MAX_OFFSET_TERMS && step.base && peel_term(module, &step);) terms++;
    return step;
}

static void begin_access(Access *access, InstId root, uint32_t regions, uint32_t flags) {
    access->root = root;
    access->regions = (uint8_t)regions;
    access->flags = (uint8_t)flags;
    access->length = access->descriptor_steps = 0;
}

/* Returns the root, and counts the indexes on the way. */
static InstId measure_path(const Module *module, InstId pointer, uint32_t *length) {
    for (*length = 0; derives_pointer(opcode_of(module, pointer)); pointer = chain_base(module, pointer))
        *length += chain_index_count(module, pointer);
    return pointer;
}

static ALWAYS_INLINE void fill_access(Aliases *aliases, InstId pointer, InstId root, uint32_t length,
                                      Access *access) {
    const Module *module = aliases->module;
    RootFacts facts = facts_of_root(aliases, root);
    begin_access(access, root, facts.regions, facts.flags | (length > MAX_PATH_STEPS ? ACCESS_VAGUE : 0));
    access->descriptor_steps = facts.descriptor_steps;
    access->length = (uint8_t)(length < MAX_PATH_STEPS ? length : MAX_PATH_STEPS);
    for (InstId link = pointer; link != root; link = chain_base(module, link))
        for (uint32_t i = chain_index_count(module, link); i--;)
            if (--length < MAX_PATH_STEPS)
                access->path[length] = step_of(module, chain_index(module, link, i));
}

void find_access(Aliases *aliases, InstId pointer, Access *access) {
    uint32_t length;
    InstId root = measure_path(aliases->module, pointer, &length);
    fill_access(aliases, pointer, root, length, access);
}

static size_t size_of_access(uint32_t length) {
    return offsetof(Access, path) + (length < MAX_PATH_STEPS ? length : MAX_PATH_STEPS) * sizeof(PathStep);
}

const Access *keep_access(Aliases *aliases, InstId pointer) {
    uint32_t length;
    InstId root = measure_path(aliases->module, pointer, &length);
    Access *access = arena_allocate(aliases->module->scratch, size_of_access(length));
    fill_access(aliases, pointer, root, length, access);
    return access;
}

void extend_access(const Access *access, Access *longer) {
    memcpy(longer, access, size_of_access(access->length));
    longer->length++;
}

/* Escapes */

static bool keeps_address(Opcode user, uint32_t position) {
    if (user == OpStore) return position == STORE_POINTER;
    return user == OpLoad || user == OpCopyMemory || derives_pointer(user);
}

void mark_escapes(const Function *function, IdMap *escapes, uint32_t stamp) {
    const Module *module = function->module;
    FOR_EACH_BLOCK (block, function) {
        SCAN_INSTS (id, module, block) {
            const Inst *inst = inst_at(module, id);
            FOR_EACH_OPERAND (value, module, inst)
                if (type_of(module, value)->kind == TYPE_POINTER &&
                    !keeps_address((Opcode)inst->opcode, value_position))
                    map_set(escapes, root_of(module, value), stamp);
        }
    }
    FOR_EACH (InstId, variable, function->variables)
        if (opcode_of(module, variable) == OpVariable && variable_initializer(module, variable))
            map_set(escapes, variable_initializer(module, variable), stamp);
}

bool escapes(Aliases *aliases, InstId variable) {
    Function *function = aliases->function;
    Module *module = aliases->module;
    /* One map serves all functions, so it cannot tell for a global. */
    if (variable_storage(module, variable) != StorageClassFunction) return true;
    if (must_build(function, ANALYSIS_ALIASES)) {
        if (!module->cached.escapes) module->cached.escapes = new_lasting_map(module);
        function->cached.escape_stamp = ++module->cached.last_escape_stamp;
        mark_escapes(function, module->cached.escapes, function->cached.escape_stamp);
    }
    return map_get(module->cached.escapes, variable) == function->cached.escape_stamp;
}

/* Overlap */

/* Can a pointer whose origin we do not see lead into this root? */
static bool may_lead_to(Aliases *aliases, const Access *unknown, const Access *known) {
    if (known->regions != REGION_LOCAL || !(known->flags & ACCESS_VARIABLE)) return true;
    return opcode_of(aliases->module, unknown->root) != OpFunctionParameter && escapes(aliases, known->root);
}

bool may_share_root(Aliases *aliases, const Access *a, const Access *b) {
    enum { KNOWN = ACCESS_VARIABLE | ACCESS_FOREIGN };
    if (!(a->regions & b->regions)) return false;
    if (a->root == b->root) return true;
    if (!(a->flags & KNOWN)) return may_lead_to(aliases, a, b);
    if (!(b->flags & KNOWN)) return may_lead_to(aliases, b, a);
    return a->flags & b->flags & ACCESS_OVERLAID;
}

Overlap overlap_of(Aliases *aliases, const Access *a, const Access *b) {
    if (!may_share_root(aliases, a, b)) return OVERLAP_NONE;
    if (a->root != b->root || !a->root) return OVERLAP_MAYBE;
    bool is_sure = !((a->flags | b->flags) & ACCESS_VAGUE);
    for (uint32_t i = 0; i < a->length && i < b->length; i++) {
        if (is_same_step(a->path[i], b->path[i])) continue;
        /* A kernel may index past the end of one member into the next. */
        if (i < a->descriptor_steps || !aliases->module->is_structured) return OVERLAP_MAYBE;
        if (a->path[i].base == b->path[i].base) return OVERLAP_NONE;
        is_sure = false;
    }
    if (!is_sure) return OVERLAP_MAYBE;
    return a->length == b->length ? OVERLAP_SAME : a->length < b->length ? OVERLAP_HOLDS : OVERLAP_WITHIN;
}

/* Instructions */

/* For an instruction that starts at a pointer and goes on for as long as it likes. */
static void find_whole_root(Aliases *aliases, InstId pointer, Access *access) {
    find_access(aliases, pointer, access);
    access->length = 0;
    access->flags |= ACCESS_VAGUE;
}

/* A storage image may be a view of a buffer. */
static void find_texels(Access *access) {
    begin_access(access, NO_INST, REGION_BUFFER, ACCESS_FOREIGN | ACCESS_OVERLAID | ACCESS_VAGUE);
}

/* Barriers, atomics and all that is opaque reach an invocation's own memory only through their operands: a
 * pointer, or a function to call. */
static void find_anything(const Module *module, InstId id, Access *access) {
    const Inst *inst = inst_at(module, id);
    uint32_t regions = REGIONS_OF_OTHERS;
    FOR_EACH_OPERAND (value, module, inst) {
        const Type *type = type_of(module, value);
        /* The type of an OpFunction is that of its result. */
        if (type->kind == TYPE_POINTER && opcode_of(module, value) != OpFunction)
            regions |= regions_of_storage(type->storage) & REGIONS_WRITABLE;
        else if (type->holds & HOLDS_POINTER || opcode_of(module, value) == OpFunction)
            regions = REGIONS_WRITABLE;
    }
    begin_access(access, NO_INST, module->is_structured ? regions : REGIONS_WRITABLE, ACCESS_VAGUE);
}

void find_reads(Aliases *aliases, InstId id, Access *access) {
    const Module *module = aliases->module;
    Opcode opcode = opcode_of(module, id);
    switch (opcode) {
    case OpLoad: find_access(aliases, load_pointer(module, id), access); return;
    case OpCopyMemory: find_access(aliases, copy_source(module, id), access); return;
    case OpCooperativeMatrixLoadKHR:
    case OpCooperativeMatrixLoadNV: find_whole_root(aliases, load_pointer(module, id), access); return;
    case OpImageRead:
    case OpImageSparseRead: find_texels(access); return;
    case OpReturn:
    case OpReturnValue: begin_access(access, NO_INST, REGIONS_WRITABLE, ACCESS_VAGUE); return;
    default:
        if (~opcode_effects(opcode) & (EFFECT_READS | EFFECT_WRITES))
            begin_access(access, NO_INST, 0, 0);
        else
            find_anything(module, id, access);
    }
}

void find_writes(Aliases *aliases, InstId id, Access *access) {
    const Module *module = aliases->module;
    Opcode opcode = opcode_of(module, id);
    switch (opcode) {
    case OpStore: find_access(aliases, store_pointer(module, id), access); return;
    case OpCopyMemory: find_access(aliases, copy_target(module, id), access); return;
    case GlslModf:
    case GlslFrexp: find_access(aliases, right_operand(module, id), access); return;
    case OpImageWrite: find_texels(access); return;
    default:
        if (!(opcode_effects(opcode) & EFFECT_WRITES) || is_terminator(opcode))
            begin_access(access, NO_INST, 0, 0);
        else
            find_anything(module, id, access);
    }
}

bool may_read(Aliases *aliases, InstId id, const Access *access) {
    Access read;
    find_reads(aliases, id, &read);
    return overlap_of(aliases, &read, access) != OVERLAP_NONE;
}

bool may_write(Aliases *aliases, InstId id, const Access *access) {
    Access written;
    find_writes(aliases, id, &written);
    return overlap_of(aliases, &written, access) != OVERLAP_NONE;
}
