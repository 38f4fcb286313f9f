/* Orders the phis of each loop header so that they may be assigned one after another.
 *
 *     i = phi(0, i + 1); sum = phi(0, sum + v[i]);    ->    sum = phi(...); i = phi(...);
 *
 * Phis are a parallel copy, so to a driver their order means nothing. SPIRV-Cross assigns them in order, and
 * puts off each expression until it is used. It notices when an expression reads a phi that has been assigned
 * since, unless that is in the index of an access chain: then it writes `i++; sum += v[i];`.
 *
 * So a phi comes before those that its next value reads. Where that goes round in a circle, a value that
 * would be indexed too late passes through OpCopyObject, which SPIRV-Cross always evaluates in its place.
 */
#include "binary/writer.h"

/* A set of one header's phis. Those for which no bit is left share the lowest. */
typedef uint32_t PhiSet;
enum { SHARED_BIT = 1 };

typedef struct Reads {
    IdMap *anywhere; /* by value: the phis of its loop's header from which it is computed */
    IdMap *in_index; /* those of them that reach it through an index */
} Reads;

typedef struct Assignment {
    InstId phi;
    PhiSet self;
    PhiSet anywhere, in_index; /* the other phis that its next value reads */
} Assignment;

typedef VECTOR(Assignment) Assignments;

static bool has_several_phis(const Module *module, BlockId header) {
    return header && has_phis(module, header) &&
           opcode_of(module, inst_at(module, block_at(module, header)->first)->next) == OpPhi;
}

static bool is_directly_in(const Module *module, BlockId header, InstId value) {
    return block_at(module, block_of(module, value))->loop == header;
}

/* Integers are served first, since indexes are mostly made of them. */
static void give_out_bits(const Module *module, BlockId header, const Reads *reads) {
    PhiSet next = SHARED_BIT << 1;
    for (uint32_t round = 0; round < 2; round++) {
        FOR_EACH_PHI (phi, module, header) {
            if ((type_of(module, phi)->scalar_kind == TYPE_INT) != (round == 0)) continue;
            map_set(reads->anywhere, phi, next ? next : SHARED_BIT);
            next <<= 1;
        }
    }
}

static void trace_reads(const Module *module, BlockId block, const Reads *reads) {
    BlockId header = block_at(module, block)->loop;
    for (InstId id = first_after_phis(module, block); id; id = next_inst(module, id)) {
        PhiSet anywhere = 0, in_index = 0;
        FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
            PhiSet read = map_get(reads->anywhere, value);
            if (!read || !is_directly_in(module, header, value)) continue;
            anywhere |= read;
            in_index |= map_get(reads->in_index, value);
        }
        if (first_index_of(opcode_of(module, id))) in_index = anywhere;
        if (anywhere) map_set(reads->anywhere, id, anywhere);
        if (in_index) map_set(reads->in_index, id, in_index);
    }
}

static Assignment assignment_of(const Module *module, InstId phi, BlockId latch, const Reads *reads) {
    Assignment assignment = {.phi = phi, .self = map_get(reads->anywhere, phi)};
    InstId next = phi_input_from(module, phi, latch);
    if (!is_directly_in(module, block_of(module, phi), next) || opcode_of(module, next) == OpCopyObject)
        return assignment;
    PhiSet others = ~assignment.self | SHARED_BIT;
    assignment.anywhere = map_get(reads->anywhere, next) & others;
    /* For a swap it would make a copy by itself, which is out of scope where it writes a block twice. */
    bool is_swap = opcode_of(module, next) == OpPhi && block_of(module, next) == block_of(module, phi);
    assignment.in_index = is_swap ? assignment.anywhere : map_get(reads->in_index, next) & others;
    return assignment;
}

/* Takes out the first that none of the others reads; or else that none reads in an index; or else the first.
 */
static Assignment take_next(Assignments *pending) {
    PhiSet anywhere = 0, in_index = 0;
    FOR_EACH (Assignment, each, *pending) anywhere |= each.anywhere, in_index |= each.in_index;
    uint32_t best = 0, best_rank = 0;
    FOR_EACH (Assignment, each, *pending) {
        uint32_t rank = (uint32_t) !(each.self & anywhere) + !(each.self & in_index);
        if (rank > best_rank) best = each_index, best_rank = rank;
    }
    Assignment taken = pending->items[best];
    memmove(pending->items + best, pending->items + best + 1, (--pending->count - best) * sizeof taken);
    return taken;
}

static void evaluate_early(Module *module, InstId phi, BlockId latch) {
    Builder builder = builder_before_terminator(module, latch);
    InstId next = phi_input_from(module, phi, latch);
    build_as(&builder, next, AS_CARRIER);
    set_phi_input(module, phi, latch, build_unary(&builder, OpCopyObject, type_id_of(module, next), next));
}

/* Those that share a bit keep their order, and the others are moved behind them. */
static void order_header(Module *module, BlockId header, const Reads *reads) {
    BlockId latch = latch_of(module, header);
    InstId end = first_after_phis(module, header);
    Assignments pending = {0};
    PhiSet assigned = 0;
    FOR_EACH_PHI (phi, module, header) {
        Assignment assignment = assignment_of(module, phi, latch, reads);
        if (assignment.self != SHARED_BIT) {
            PUSH(module->scratch, pending, assignment);
            continue;
        }
        if (assignment.in_index & assigned) evaluate_early(module, phi, latch);
        assigned = SHARED_BIT;
    }
    while (pending.count) {
        Assignment assignment = take_next(&pending);
        move_inst(module, assignment.phi, header, end);
        if (assignment.in_index & assigned) evaluate_early(module, assignment.phi, latch);
        assigned |= assignment.self;
    }
}

void order_phis(Function *function) {
    Module *module = function->module;
    Scope scope = begin_scope(module->context);
    Reads reads = {new_map(module), new_map(module)};
    BlockVector headers = {0};
    FOR_EACH_BLOCK (block, function) {
        BlockId header = block_at(module, block)->loop;
        if (!has_several_phis(module, header)) continue;
        if (block == header) {
            give_out_bits(module, header, &reads);
            PUSH(module->scratch, headers, header);
        }
        trace_reads(module, block, &reads);
    }
    FOR_EACH (BlockId, header, headers) order_header(module, header, &reads);
    end_scope(module->context, scope);
}
