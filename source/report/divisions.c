/* Says which --assume would help a signed division.
 *
 * It looks for the members of blocks that feed the operands, supposes a range for them, and asks the range
 * analysis again. So the remark promises only what would follow.
 */
#include "analysis/range/assumptions.h"
#include "analysis/range/conditions.h"
#include "report/remarks.h"

/* Bounds on the search from one operand. */
enum { MAX_VISITS = 32, MAX_SUGGESTIONS = 4 };
enum { SUGGESTED_MAXIMUM = 4096 };

typedef struct Advisor {
    Module *module;
    BlockId block;
    Text flags;
    uint32_t count; /* of the flags, which are the module's last assumptions meanwhile */
} Advisor;

static bool may_be_negative(Module *module, BlockId block, InstId value) {
    return range_in_block(new_conditions(module, new_ranges(module)), block, value).signed_min < 0;
}

static bool names_only(Module *module, const Text *key, const BlockMember *member) {
    BlockMembers found = find_members(module, text_string(key));
    return found.count == 1 && found.items[0].variable == member->variable;
}

/* Its name if that is enough to find it, and else its place. */
static void append_key(Text *text, Module *module, const BlockMember *member) {
    Text name = new_text(module->scratch);
    if (append_member_name(&name, module, member) && names_only(module, &name, member))
        append_text(text, "%s", text_string(&name));
    else
        append_member_place(text, module, member);
}

/* False if the value comes from no member. */
static bool suppose_range(Advisor *advisor, InstId value, uint64_t least) {
    Module *module = advisor->module;
    const Type *type = type_of(module, value);
    uint64_t most = SUGGESTED_MAXIMUM < sign_bit(type->width) ? SUGGESTED_MAXIMUM : sign_bit(type->width) - 1;
    BlockMember member;
    for (uint32_t lane = 0; lane < type->lanes; lane++) {
        if (!find_loaded_member(module, value, lane, &member)) return false;
        if (advisor->count == MAX_SUGGESTIONS || assumption_about(module, value, lane) ||
            !add_assumption(module, &member, least, most))
            continue;
        append_text(&advisor->flags, "%s--assume ", advisor->count++ ? " " : "");
        append_key(&advisor->flags, module, &member);
        append_text(&advisor->flags, "=%u..%u", (uint32_t)least, (uint32_t)most);
    }
    return true;
}

static bool passes_range_on(const Module *module, InstId id) {
    Opcode opcode = opcode_of(module, id);
    return can_derive_range(module, id) || opcode == OpBitcast || opcode == OpCompositeConstruct ||
           opcode == OpCompositeExtract || opcode == OpVectorShuffle || opcode == OpSelect || opcode == OpPhi;
}

static void suppose_ranges(Advisor *advisor, InstId root, uint64_t least) {
    Module *module = advisor->module;
    if (!may_be_negative(module, advisor->block, root)) return;
    InstVector work = {0};
    PUSH(module->scratch, work, root);
    FOR_EACH (InstId, value, work) {
        if (type_of(module, value)->scalar_kind != TYPE_INT || suppose_range(advisor, value, least) ||
            !passes_range_on(module, value))
            continue;
        FOR_EACH_OPERAND (input, module, inst_at(module, value))
            if (work.count < MAX_VISITS) PUSH(module->scratch, work, input);
    }
}

static void advise(const Function *function, InstId division) {
    Module *module = function->module;
    Advisor advisor = {module, block_of(module, division), new_text(module->scratch), 0};
    InstId dividend = left_operand(module, division), divisor = right_operand(module, division);
    suppose_ranges(&advisor, divisor, 1);
    suppose_ranges(&advisor, dividend, 0);
    if (!advisor.count) return;
    const char *doubtful = may_be_negative(module, advisor.block, divisor)    ? "divisor"
                           : may_be_negative(module, advisor.block, dividend) ? "dividend"
                                                                              : NULL;
    module->assumptions.count -= advisor.count;
    Text message = new_text(module->arena);
    append_text(&message, "signed %s; `%s` would make it unsigned",
                opcode_of(module, division) == OpSDiv ? "division" : "remainder",
                text_string(&advisor.flags));
    if (doubtful) append_text(&message, " if its %s were known not to be negative", doubtful);
    remark_on_inst(function, division, "signed-division", text_string(&message));
}

void remark_on_divisions(Module *module) {
    FOR_EACH_FUNCTION (function, module) {
        update_cfg(function);
        FOR_EACH_BLOCK (block, function) {
            SCAN_INSTS (id, module, block) {
                Opcode opcode = opcode_of(module, id);
                if (opcode != OpSDiv && opcode != OpSRem && opcode != OpSMod) continue;
                Scope scope = begin_scope(module->context);
                ArenaMark cache = arena_mark(&module->context->cache);
                advise(function, id);
                arena_rewind(&module->context->cache, cache);
                end_scope(module->context, scope);
            }
        }
    }
}
