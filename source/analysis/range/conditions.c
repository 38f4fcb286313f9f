#include "analysis/range/conditions.h"

#include "ir/cfg/cfg.h"
#include "ir/core/constants.h"
#include "ir/core/operands.h"

enum { MAX_FACTS_READ = 32, MAX_CONDITION_DEPTH = 4, MAX_OFFSETS = 3, MAX_CASES = 16, MAX_RANGE_DEPTH = 2 };

/* A comparison or, where that has no `right`, the membership of its `left`. A boolean is one bit wide. */
typedef struct Fact {
    Comparison comparison;
    Interval interval;
    uint32_t next;     /* the facts of a block are a list, whose tail is its dominator's */
    uint32_t count;    /* of this one and those after it */
    uint64_t subjects; /* a filter of the values that they mention: see subject_bit() */
} Fact;

enum { NOT_GATHERED, NO_FACTS, FIRST_FACT };

/* Loop analyses ask about the same few values again and again. */
enum { ANSWERS_KEPT = 4 };

typedef struct Answer {
    InstId value;
    uint32_t list;
    Range range;
} Answer;

struct Conditions {
    Module *module;
    Ranges *ranges;
    IdMap *facts_of_block;
    VECTOR(Fact) facts;
    BlockVector pending;
    Answer answers[ANSWERS_KEPT];
    uint32_t answer_count;
};

Conditions *new_conditions(Module *module, Ranges *ranges) {
    Conditions *conditions = NEW_ARRAY(module->scratch, Conditions, 1);
    *conditions = (Conditions){.module = module, .ranges = ranges, .facts_of_block = new_map(module)};
    return conditions;
}

static const Fact *fact_at(const Conditions *conditions, uint32_t list) {
    return list == NO_FACTS ? NULL : &conditions->facts.items[list - FIRST_FACT];
}

static uint64_t subject_bit(InstId value) { return UINT64_C(1) << (value & 63); }

/* The list, or none if it surely says nothing of the value. */
static uint32_t facts_about(const Conditions *conditions, uint32_t list, InstId value) {
    return list != NO_FACTS && fact_at(conditions, list)->subjects & subject_bit(value) ? list : NO_FACTS;
}

/* The nearest facts of a list. */
#define FOR_EACH_FACT(fact, conditions, list)                                                                \
    for (const Fact *fact##_head = fact_at(conditions, list), *(fact) = fact##_head;                         \
         (fact) && fact##_head->count - (fact)->count < MAX_FACTS_READ;                                      \
         (fact) = fact_at(conditions, (fact)->next))

static uint32_t add_fact(Conditions *conditions, uint32_t list, Comparison comparison, Interval interval) {
    Fact fact = {comparison, interval, list, 1, subject_bit(comparison.left) | subject_bit(comparison.right)};
    if (list != NO_FACTS) {
        fact.count += fact_at(conditions, list)->count;
        fact.subjects |= fact_at(conditions, list)->subjects;
    }
    PUSH(&conditions->module->context->cache, conditions->facts, fact);
    return FIRST_FACT + conditions->facts.count - 1;
}

static uint32_t add_membership(Conditions *conditions, uint32_t list, Membership membership) {
    uint32_t offsets = 0;
    do list = add_fact(conditions, list, (Comparison){.left = membership.value}, membership.interval);
    while (++offsets < MAX_OFFSETS && undo_offset(conditions->module, EVERY_LANE, &membership));
    return list;
}

/* For the phi of `a && b` where it is true, and of `a || b` where it is false: both inputs are as it is. */
static bool implies_its_inputs(const Module *module, InstId phi, bool truth) {
    const Block *merge = block_at(module, block_of(module, phi));
    if (merge->predecessors.count != 2 || merge->continue_target || !module->is_structured) return false;
    BlockId header = merge->dominator;
    uint32_t position = predecessor_position(module, block_of(module, phi), header);
    if (position == UINT32_MAX || terminator_opcode(module, header) != OpBranchConditional) return false;
    const BlockId *successors = block_at(module, header)->successors.items;
    return phi_input(module, phi, position) == branch_condition(module, terminator_of(module, header)) &&
           successors[truth] == block_of(module, phi) && successors[!truth] != successors[truth];
}

static uint32_t add_condition(Conditions *conditions, uint32_t list, InstId condition, bool truth,
                              uint32_t depth) {
    const Module *module = conditions->module;
    Opcode opcode = opcode_of(module, condition);
    if (opcode == OpUndef || !type_of(module, condition)->width) return list;
    list = add_fact(conditions, list, (Comparison){.left = condition}, make_interval(truth, truth, 1));

    Comparison comparison;
    Membership membership;
    if (read_comparison(module, condition, &comparison)) {
        if (!truth) comparison = negate_comparison(comparison);
        if (read_membership(module, &comparison, EVERY_LANE, &membership))
            return add_membership(conditions, list, membership);
        return add_fact(conditions, list, comparison, empty_interval(1));
    }
    bool binds_operands = opcode == OpLogicalNot || opcode == (truth ? OpLogicalAnd : OpLogicalOr) ||
                          opcode == (truth ? OpAll : OpAny) ||
                          (opcode == OpPhi && implies_its_inputs(module, condition, truth));
    if (binds_operands && depth < MAX_CONDITION_DEPTH)
        FOR_EACH_OPERAND (value, module, inst_at(module, condition))
            list = add_condition(conditions, list, value, truth != (opcode == OpLogicalNot), depth + 1);
    return list;
}

/* The selector is within the cases that lead here, unless the default does; and it is no other case. */
static uint32_t add_case(Conditions *conditions, uint32_t list, BlockId header, BlockId block) {
    const Module *module = conditions->module;
    const BlockVector *successors = &block_at(module, header)->successors;
    InstId terminator = terminator_of(module, header), selector = branch_condition(module, terminator);
    uint32_t width = type_of(module, selector)->width;
    if (successors->count > MAX_CASES + 1 || !width || is_undef(module, selector)) return list;
    bool is_default = successors->items[0] == block;
    uint64_t least = UINT64_MAX, greatest = 0;
    for (uint32_t i = 0; i + 1 < successors->count; i++) {
        uint64_t value = case_value(module, terminator, i) & width_mask(width);
        if (successors->items[i + 1] == block) {
            least = value < least ? value : least;
            greatest = value > greatest ? value : greatest;
        } else if (is_default) {
            list = add_membership(conditions, list,
                                  (Membership){selector, make_interval(value + 1, value - 1, width)});
        }
    }
    if (is_default) return list;
    return add_membership(conditions, list, (Membership){selector, make_interval(least, greatest, width)});
}

/* What the edge into a block says, if control has no other way in. */
static uint32_t add_entry(Conditions *conditions, uint32_t list, BlockId id) {
    const Module *module = conditions->module;
    const Block *block = block_at(module, id);
    BlockId from = block->dominator;
    if (block->predecessors.count != 1u + is_loop_header(module, id) ||
        predecessor_position(module, id, from) == UINT32_MAX)
        return list;
    const BlockVector *successors = &block_at(module, from)->successors;
    if (successors->count < 2) return list;
    if (terminator_opcode(module, from) == OpSwitch) return add_case(conditions, list, from, id);
    if (successors->items[0] == successors->items[1]) return list;
    InstId condition = branch_condition(module, terminator_of(module, from));
    return add_condition(conditions, list, condition, successors->items[0] == id, 0);
}

static uint32_t facts_in(Conditions *conditions, BlockId block) {
    Module *module = conditions->module;
    uint32_t list;
    while (!(list = block_at(module, block)->order ? map_get(conditions->facts_of_block, block) : NO_FACTS)) {
        PUSH(&module->context->cache, conditions->pending, block);
        block = block_at(module, block)->dominator;
    }
    while (conditions->pending.count) {
        block = POP(conditions->pending);
        list = add_entry(conditions, list, block);
        map_set(conditions->facts_of_block, block, list);
    }
    return list;
}

/* Turns a comparison that mentions the value so that it is on the left. */
static bool turn_to(const Fact *fact, InstId value, Comparison *turned) {
    *turned = fact->comparison;
    if (turned->right == value) *turned = mirror_comparison(*turned);
    return turned->left == value && turned->right;
}

static bool may_bear_on_operands(const Conditions *conditions, uint32_t list, InstId id, uint32_t depth) {
    const Module *module = conditions->module;
    if (!has_operation_range(opcode_of(module, id))) return false;
    FOR_EACH_OPERAND (value, module, inst_at(module, id))
        if (facts_about(conditions, list, value) != NO_FACTS ||
            (depth > 1 && may_bear_on_operands(conditions, list, value, depth - 1)))
            return true;
    return false;
}

/* Answers whether any fact bore on it. The other side of a comparison is followed one step less deep. */
static bool narrow(Conditions *conditions, uint32_t list, InstId value, uint32_t depth, Range *range) {
    const Module *module = conditions->module;
    *range = range_of(conditions->ranges, value);
    if (list == NO_FACTS || is_single_value(range)) return false;
    bool is_narrowed = false;
    if (depth && may_bear_on_operands(conditions, list, value, depth) && can_derive_range(module, value)) {
        Range operands[MAX_RANGE_OPERANDS];
        FOR_EACH_OPERAND (input, module, inst_at(module, value))
            is_narrowed |= narrow(conditions, list, input, depth - 1, &operands[input_position]);
        if (is_narrowed) {
            Range derived = operation_range(opcode_of(module, value), range->width, operands);
            *range = intersect_ranges(range, &derived);
        }
    }
    FOR_EACH_FACT(fact, conditions, facts_about(conditions, list, value)) {
        if (fact->comparison.left != value && fact->comparison.right != value) continue;
        Comparison comparison;
        Range other;
        if (turn_to(fact, value, &comparison)) {
            if (depth == MAX_RANGE_DEPTH)
                narrow(conditions, list, comparison.right, 0, &other);
            else
                other = range_of(conditions->ranges, comparison.right);
            *range = constrain_range(range, comparison.relation, &other);
        } else {
            *range = confine_range(range, fact->interval);
        }
        is_narrowed = true;
    }
    return is_narrowed;
}

Range range_in_block(Conditions *conditions, BlockId block, InstId value) {
    uint32_t list = facts_in(conditions, block);
    value = without_sign_cast(conditions->module, value);
    if (list == NO_FACTS) return range_of(conditions->ranges, value);
    for (Answer *kept = conditions->answers; kept < conditions->answers + ANSWERS_KEPT; kept++)
        if (kept->value == value && kept->list == list) return kept->range;
    Answer *answer = &conditions->answers[conditions->answer_count++ % ANSWERS_KEPT];
    narrow(conditions, list, value, MAX_RANGE_DEPTH, &answer->range);
    answer->value = value;
    answer->list = list;
    return answer->range;
}

static Relation stated_outcomes(const Conditions *conditions, uint32_t list, const Comparison *asked) {
    Relation possible = asked->all_outcomes;
    FOR_EACH_FACT(fact, conditions, facts_about(conditions, list, asked->left)) {
        Comparison known;
        if (turn_to(fact, asked->left, &known)) possible &= outcomes_given(conditions->module, &known, asked);
    }
    return possible;
}

Relation outcomes_in_block(Conditions *conditions, BlockId block, const Comparison *comparison) {
    if (comparison->left == comparison->right) return comparison->all_outcomes & (EQUAL | UNORDERED);
    uint32_t list = facts_in(conditions, block);
    Relation possible = stated_outcomes(conditions, list, comparison);
    FOR_EACH_FACT(fact, conditions, facts_about(conditions, list, comparison->left)) {
        Comparison first, second = *comparison;
        if (!turn_to(fact, comparison->left, &first)) continue;
        second.left = first.right;
        possible &=
            chain_relations(first.relation, stated_outcomes(conditions, list, &second), first.all_outcomes);
    }
    if (!compares_integers(comparison)) return possible;
    Range left = range_in_block(conditions, block, comparison->left);
    /* Then only a limit that the branches pin to an end of its range would decide, which is not worth a
     * search. */
    if (is_full_range(&left) && !is_constant(conditions->module, comparison->right)) return possible;
    Range right = range_in_block(conditions, block, comparison->right);
    return possible & relate_ranges(&left, &right);
}

/* Ranges have no holes, so a fact such as x != 5 is asked directly. */
static Truth stated_truth(const Conditions *conditions, uint32_t list, const Membership *membership) {
    FOR_EACH_FACT(fact, conditions, facts_about(conditions, list, membership->value)) {
        if (fact->comparison.left != membership->value || fact->comparison.right) continue;
        if (is_subinterval(fact->interval, membership->interval)) return IS_TRUE;
        if (is_subinterval(fact->interval, complement_interval(membership->interval))) return IS_FALSE;
    }
    return IS_UNKNOWN;
}

Truth membership_in_block(Conditions *conditions, BlockId block, const Membership *membership) {
    Truth truth = stated_truth(conditions, facts_in(conditions, block), membership);
    if (truth != IS_UNKNOWN) return truth;
    Range range = range_in_block(conditions, block, membership->value);
    return test_range(&range, membership->interval);
}

Truth comparison_in_block(Conditions *conditions, BlockId block, const Comparison *comparison) {
    Membership membership;
    if (read_membership(conditions->module, comparison, EVERY_LANE, &membership))
        return membership_in_block(conditions, block, &membership);
    return truth_given(comparison, outcomes_in_block(conditions, block, comparison));
}

Truth truth_in_block(Conditions *conditions, BlockId block, InstId condition) {
    const Module *module = conditions->module;
    /* Nothing that is computed in the block has been branched on yet. */
    if (block_of(module, condition) == block) return IS_UNKNOWN;
    uint32_t list = facts_in(conditions, block);
    if (list == NO_FACTS) return IS_UNKNOWN;
    Truth truth = stated_truth(conditions, list, &(Membership){condition, make_interval(1, 1, 1)});
    Comparison comparison;
    if (truth != IS_UNKNOWN || !read_comparison(module, condition, &comparison)) return truth;
    return comparison_in_block(conditions, block, &comparison);
}
