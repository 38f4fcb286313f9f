/* --explain-loops: what the analyses know of each loop.
 *
 *     blur.comp:12: loop, 17 instructions, about 5 registers
 *       trip count %40, at most 63
 *       recurrence i = {0, +, 1}
 *       dependence OpLoad #1 -> OpStore #2 on dst: distance -1
 */
#include "analysis/cost.h"
#include "analysis/loop/dependence.h"
#include "analysis/loop/iterations.h"
#include "analysis/loop/pressure.h"
#include "analysis/loop/trip_count.h"
#include "report/loop_reports.h"
#include "report/remarks.h"

#include <inttypes.h>

typedef struct Explainer {
    Text *text;
    Function *function;
    Module *module;
    Evolution *evolution;
    Aliases aliases;
    const HashTable *variables;
} Explainer;

/* The variables that had names, by their ids in the input. The phis that took their places have those ids
 * too. */
static HashTable find_named_variables(const Module *module) {
    HashTable table = hash_table(module->arena, 16);
    for (InstId id = 1; id < module->inst_count; id++) {
        if (!is_removed(module, id) || !inst_at(module, id)->source_id || !name_of(module, id)) continue;
        uint32_t hash = hash_mix(0, inst_at(module, id)->source_id);
        if (!hash_first(&table, hash)->value) hash_fill(&table, hash_first(&table, hash), hash, id);
    }
    return table;
}

static void append_value(const Explainer *explainer, InstId value) {
    uint32_t source_id = inst_at(explainer->module, value)->source_id;
    InstId variable = hash_first(explainer->variables, hash_mix(0, source_id))->value;
    bool is_same_variable = variable && inst_at(explainer->module, variable)->source_id == source_id;
    append_name(explainer->text, explainer->module, is_same_variable ? variable : value, ESCAPE_TERMINAL);
}

static void append_polynomial(const Explainer *explainer, const Sum *sum) {
    Text *text = explainer->text;
    if (!sum->count) append_text(text, "0");
    for (uint32_t i = 0; i < sum->count; i++) {
        /* The constant is first in a sum, and reads best last. */
        const Term *term = &sum->terms[(i + !sum->terms[0].degree) % sum->count];
        int64_t coefficient = sign_extend(term->coefficient, sum->width);
        append_text(text, "%s", coefficient < 0 ? (i ? " - " : "-") : i ? " + " : "");
        bool shows_coefficient = !term->degree || magnitude_of(coefficient) != 1;
        if (shows_coefficient) append_text(text, "%" PRIu64, magnitude_of(coefficient));
        for (uint32_t factor = 0; factor < term->degree; factor++) {
            if (factor || shows_coefficient) append_text(text, " * ");
            append_value(explainer, value_of_symbol(explainer->evolution, term->factors[factor]));
        }
    }
}

static const char *operator_of(Opcode compare) {
    Relation relation = relation_tested_by(compare);
    if (relation == EQUAL) return "==";
    if (relation & LESS) return relation & EQUAL ? "<=" : "<";
    return relation & EQUAL ? ">=" : ">";
}

static void append_formula(const Explainer *explainer, const CountFormula *formula) {
    Text *text = explainer->text;
    uint64_t stride;
    bool divides = !is_constant_sum(formula->stride, &stride) || stride != 1;
    if (formula->is_guarded) {
        append_text(text, "(");
        append_polynomial(explainer, formula->left);
        append_text(text, " %s ", operator_of(formula->guard));
        append_polynomial(explainer, formula->right);
        append_text(text, " ? ");
    }
    if (divides) append_text(text, "(");
    append_polynomial(explainer, formula->distance);
    if (divides) {
        append_text(text, formula->stride->count > 1 ? ") / (" : ") / ");
        append_polynomial(explainer, formula->stride);
        if (formula->stride->count > 1) append_text(text, ")");
    }
    append_text(text, "%s%s", formula->adds_one ? " + 1" : "", formula->is_guarded ? " : 0)" : "");
}

static void explain_trips(const Explainer *explainer, const TripCount *trips) {
    Text *text = explainer->text;
    append_text(text, "  trip count ");
    if (has_constant_count(trips) || trips->bounds.least == NO_BOUND) {
        if (has_constant_count(trips))
            append_text(text, "%" PRIu64 "\n", trips->bounds.most);
        else
            append_text(text, "is infinite\n");
        return;
    }
    if (trips->formulas.count != 1) append_text(text, trips->formulas.count ? "min(" : "unknown");
    FOR_EACH (CountFormula, formula, trips->formulas) {
        if (formula_index) append_text(text, ", ");
        append_formula(explainer, &formula);
    }
    if (trips->formulas.count > 1) append_text(text, ")");
    if (trips->bounds.least) append_text(text, ", at least %" PRIu64, trips->bounds.least);
    if (trips->bounds.most < UINT32_MAX) append_text(text, ", at most %" PRIu64, trips->bounds.most);
    append_text(text, "\n");
}

static void explain_recurrences(const Explainer *explainer, const Loop *loop) {
    Text *text = explainer->text;
    FOR_EACH_PHI (phi, explainer->module, loop->header) {
        Recurrence recurrence;
        if (!as_recurrence(explainer->evolution, evolution_of(explainer->evolution, phi), loop, &recurrence))
            continue;
        append_text(text, "  recurrence ");
        append_value(explainer, phi);
        const Sum *parts[] = {recurrence.start, recurrence.step, recurrence.acceleration};
        for (uint32_t i = 0; i < (is_zero_sum(recurrence.acceleration) ? 2u : 3u); i++) {
            append_text(text, i ? ", +, " : " = {");
            append_polynomial(explainer, parts[i]);
        }
        append_text(text, "}\n");
    }
}

static void append_use(const Explainer *explainer, const MemoryUse *use, uint32_t number) {
    append_text(explainer->text, "%s #%u", opcode_name(opcode_of(explainer->module, use->inst)), number + 1);
}

static void append_levels(Text *text, const Dependence *dependence) {
    static const char *const DIRECTIONS[] = {"", "<", "=", "<=", ">", "<>", ">=", "*"};
    for (uint32_t i = 0; i < dependence->level_count; i++) {
        const DependenceLevel *level = &dependence->levels[i];
        append_text(text, i ? ", " : ": ");
        if (level->has_distance)
            append_text(text, "distance %" PRId64, level->distance);
        else
            append_text(text, "direction %s", DIRECTIONS[level->directions]);
    }
    append_text(text, "\n");
}

static bool is_only_itself(const Dependence *dependence) {
    for (uint32_t i = 0; i < dependence->level_count; i++)
        if (dependence->levels[i].directions != IN_SAME_ITERATION) return false;
    return true;
}

static void explain_dependences(Explainer *explainer, const Loop *loop) {
    Text *text = explainer->text;
    MemoryUses uses = {0};
    if (!find_memory_uses(&explainer->aliases, &loop->cycle, true, &uses)) {
        append_text(text, "  too many accesses to compare\n");
        return;
    }
    uint32_t length = text->bytes.count;
    for (uint32_t i = 0; i < uses.count; i++) {
        for (uint32_t j = i; j < uses.count; j++) {
            const MemoryUse *a = &uses.items[i], *b = &uses.items[j];
            if (!a->writes && !b->writes) continue;
            Dependence dependence =
                find_dependence(explainer->evolution, &explainer->aliases, a, loop, b, loop);
            if (!dependence.is_possible || (a->inst == b->inst && (i != j || is_only_itself(&dependence))))
                continue;
            append_text(text, "  dependence ");
            append_use(explainer, a, i);
            append_text(text, " -> ");
            append_use(explainer, b, j);
            if (a->access.root && a->access.root == b->access.root) {
                append_text(text, " on ");
                append_name(text, explainer->module, a->access.root, ESCAPE_TERMINAL);
            }
            append_levels(text, &dependence);
        }
    }
    if (text->bytes.count == length) append_text(text, "  no dependences\n");
}

static void explain_function(Text *text, Function *function, const HashTable *variables) {
    LoopNest nest = find_loops(function);
    if (!nest.loops.count) return;
    Explainer explainer = {text,     function, function->module, new_evolution(&nest), new_aliases(function),
                           variables};
    FOR_EACH (Loop *, loop, nest.inside_out) {
        if (loop->height > MAX_LOOP_HEIGHT) continue;
        focus_on(explainer.evolution, loop, loop);
        if (!count_trips(explainer.evolution, loop)->formulas.count && loop->preheader)
            count_by_evaluation(explainer.evolution, loop, threshold(function->module, HINTED_TRIP_LIMIT));
    }
    FOR_EACH (Loop *, loop, nest.loops) {
        append_loop_place(text, function, loop->header, ESCAPE_TERMINAL);
        append_text(text, ": loop");
        if (loop->parent) {
            append_text(text, " inside ");
            append_loop_place(text, function, loop->parent->header, ESCAPE_TERMINAL);
        }
        if (!loop->trips) {
            append_text(text, ", with too many levels of loops in it to analyse\n");
            continue;
        }
        append_text(text, ", %u instructions, about %u registers\n", loop->size,
                    estimate_pressure(function, loop).peak);
        focus_on(explainer.evolution, loop, loop);
        explain_trips(&explainer, loop->trips);
        explain_recurrences(&explainer, loop);
        explain_dependences(&explainer, loop);
    }
}

const char *explain_loops(Module *module) {
    Text text = new_text(module->arena);
    HashTable variables = find_named_variables(module);
    FOR_EACH_FUNCTION (function, module) {
        update_cfg(function);
        Scope scope = begin_scope(module->context);
        explain_function(&text, function, &variables);
        end_scope(module->context, scope);
    }
    return text_string(&text);
}
