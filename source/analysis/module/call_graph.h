/* Who calls whom. Any instruction that names a function counts as a call of it. */
#ifndef HONE_ANALYSIS_MODULE_CALL_GRAPH_H
#define HONE_ANALYSIS_MODULE_CALL_GRAPH_H

#include "ir/ir.h"

typedef struct CallNode {
    InstVector calls;    /* the instructions of this function that name functions, in block order */
    bool is_root;        /* named from outside all functions: an entry point, an export and the like */
    bool is_reached;     /* from a root */
    bool closes_a_cycle; /* every recursion goes through at least one such function */
} CallNode;

typedef struct CallGraph {
    CallNode *nodes;                  /* by function index */
    VECTOR(Function *) callees_first; /* the reached functions that have a body */
    uint64_t size;                    /* the instructions in those */
} CallGraph;

/* In scratch memory. */
CallGraph build_call_graph(Module *module);

static inline CallNode *call_node(const CallGraph *graph, const Function *function) {
    return &graph->nodes[index_of_function(function)];
}

/* Removes a function and its body. */
void remove_function(Function *function);

#endif
