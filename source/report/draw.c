/* --dot: a cluster for each function and each loop, a node for each block, and an edge for each branch. Back
 * edges are bold, and a dotted line leads from a header to its merge block. */
#include "analysis/cost.h"
#include "analysis/loop/loops.h"
#include "report/loop_reports.h"
#include "report/remarks.h"

static void draw_block(Text *text, const Module *module, uint32_t function, BlockId id) {
    const Block *block = block_at(module, id);
    const char *name = name_of(module, block->label);
    append_text(text, "f%u_%u [label=\"", function, block->order);
    if (name && *name)
        append_escaped(text, name, ESCAPE_GRAPHVIZ);
    else if (block->source_id)
        append_text(text, "%%%u", block->source_id);
    else
        append_text(text, "new");
    append_text(text, "\\n%u instructions\\n%s\"%s];\n", block_size(module, id),
                opcode_name(terminator_opcode(module, id)), block->is_stub ? ", style=dashed" : "");
}

static void draw_edges(Text *text, const Module *module, uint32_t function, BlockId id) {
    const Block *block = block_at(module, id);
    bool is_two_way = terminator_opcode(module, id) == OpBranchConditional;
    FOR_EACH (BlockId, successor, block->successors) {
        uint32_t order = block_at(module, successor)->order;
        append_text(text, "f%u_%u -> f%u_%u [label=\"%s\"%s];\n", function, block->order, function, order,
                    !is_two_way       ? ""
                    : successor_index ? "false"
                                      : "true",
                    order <= block->order ? ", style=bold, constraint=false" : "");
    }
    if (block->merge)
        append_text(text, "f%u_%u -> f%u_%u [style=dotted, arrowhead=none];\n", function, block->order,
                    function, block_at(module, block->merge)->order);
}

static void draw_function(Text *text, Function *function, uint32_t number) {
    const Module *module = function->module;
    LoopNest nest = find_loops(function);
    append_text(text, "subgraph cluster_f%u {\nlabel=\"", number);
    append_name(text, module, function->declaration, ESCAPE_GRAPHVIZ);
    append_text(text, "\";\n");
    const Loop *open = NULL;
    FOR_EACH_BLOCK (block, function) {
        for (; open && !loop_holds(module, open, block); open = open->parent) append_text(text, "}\n");
        if (loop_of(&nest, block) != open) {
            open = loop_of(&nest, block);
            append_text(text, "subgraph cluster_f%u_loop%u {\nlabel=\"loop ", number, open->index);
            append_loop_place(text, function, block, ESCAPE_GRAPHVIZ);
            append_text(text, "\";\n");
        }
        draw_block(text, module, number, block);
    }
    FOR_EACH_BLOCK (block, function) draw_edges(text, module, number, block);
    append_text(text, "}\n");
}

const char *draw_cfg(Module *module) {
    Text text = new_text(module->arena);
    append_text(&text, "digraph module {\nnode [shape=box];\n");
    uint32_t count = 0;
    FOR_EACH_FUNCTION (function, module) {
        update_cfg(function);
        Scope scope = begin_scope(module->context);
        draw_function(&text, function, count++);
        end_scope(module->context, scope);
    }
    append_text(&text, "}\n");
    return text_string(&text);
}
