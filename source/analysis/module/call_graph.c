#include "analysis/module/call_graph.h"

typedef struct Visit {
    Function *function;
    uint32_t call, operand;
} Visit;

static bool may_name_function(Opcode opcode) { return !OPCODE_EFFECTS[opcode]; }

static void find_calls(CallGraph *graph, Function *function) {
    Module *module = function->module;
    CallNode *node = call_node(graph, function);
    FOR_EACH_BLOCK (block, function) {
        SCAN_INSTS (id, module, block) {
            graph->size++;
            if (!may_name_function(opcode_of(module, id))) continue;
            FOR_EACH_OPERAND (value, module, inst_at(module, id)) {
                if (opcode_of(module, value) != OpFunction) continue;
                PUSH(module->scratch, node->calls, id);
                break;
            }
        }
    }
}

static void find_roots(Module *module, const CallGraph *graph) {
    static const Section NAMING[] = {SECTION_ENTRY_POINTS, SECTION_EXECUTION_MODES, SECTION_GLOBALS,
                                     SECTION_TRAILER};
    for (size_t i = 0; i < COUNT_OF(NAMING); i++) {
        FOR_EACH (InstId, id, module->sections[NAMING[i]]) {
            Opcode opcode = opcode_of(module, id);
            if (has_trait(opcode, TRAIT_DEBUG_INFO | TRAIT_DECLARES_TYPE)) continue;
            FOR_EACH_OPERAND (value, module, inst_at(module, id))
                if (opcode_of(module, value) == OpFunction)
                    call_node(graph, function_declared_by(module, value))->is_root = true;
        }
    }
    FOR_EACH_FUNCTION (function, module)
        if (has_decoration(module, function->declaration, DecorationLinkageAttributes))
            call_node(graph, function)->is_root = true;
}

static Function *next_callee(const CallGraph *graph, Visit *visit) {
    const Module *module = visit->function->module;
    const InstVector *calls = &call_node(graph, visit->function)->calls;
    for (; visit->call < calls->count; visit->call++, visit->operand = 0) {
        while (visit->operand < operand_count(module, calls->items[visit->call])) {
            InstId value = operand(module, calls->items[visit->call], visit->operand++);
            if (opcode_of(module, value) == OpFunction) return function_declared_by(module, value);
        }
    }
    return NULL;
}

static void visit_from(CallGraph *graph, Function *root, Visit *stack, IdMap *finished) {
    Module *module = root->module;
    uint32_t depth = 0;
    for (Function *next = root; next || depth;) {
        if (next && !call_node(graph, next)->is_reached) {
            call_node(graph, next)->is_reached = true;
            find_calls(graph, next);
            stack[depth++] = (Visit){.function = next};
        } else if (next) {
            call_node(graph, next)->closes_a_cycle |= !map_get(finished, next->declaration);
        } else {
            Function *done = stack[--depth].function;
            map_add(finished, done->declaration);
            if (done->blocks.count) PUSH(module->scratch, graph->callees_first, done);
        }
        next = depth ? next_callee(graph, &stack[depth - 1]) : NULL;
    }
}

CallGraph build_call_graph(Module *module) {
    CallGraph graph = {.nodes = NEW_ZEROED(module->scratch, CallNode, module->functions.count)};
    Visit *stack = NEW_ARRAY(module->scratch, Visit, module->functions.count);
    IdMap *finished = new_map(module);
    find_roots(module, &graph);
    FOR_EACH_FUNCTION (function, module)
        if (call_node(&graph, function)->is_root) visit_from(&graph, function, stack, finished);
    return graph;
}

void remove_function(Function *function) {
    Module *module = function->module;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INST (id, module, block) remove_inst(module, id);
    function->blocks.count = function->variables.count = function->parameters.count = 0;
    remove_inst(module, function->declaration);
}
