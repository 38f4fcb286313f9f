#include "workbench.h"

static void open_block(Bench *bench, BlockId block) {
    bench->builder = (Builder){.module = bench->module, .block = block};
}

void begin_bench(Bench *bench, uint32_t width) {
    context_reset(&context);
    Module *module = new_module(&context, (Settings){0}, (Capacity){1 << 16, 1 << 12});
    module->version = SPIRV_VERSION(1, 5);
    module->is_structured = true;
    module->low_capabilities = UINT64_C(1) << CapabilityShader | UINT64_C(1) << CapabilityInt8;
    *bench = (Bench){.module = module, .type = int_type(module, width, false)};
    bench->function = add_function(module, new_inst(module, &(InstForm){.opcode = OpFunction}));
    open_block(bench, add_block(bench->function));
}

InstId add_input(Bench *bench) {
    return new_inst(bench->module, &(InstForm){.opcode = OpFunctionParameter, .type = bench->type});
}

InstId number(Bench *bench, uint64_t bits) { return make_splat(bench->module, bench->type, bits); }

InstId compute(Bench *bench, Opcode opcode, InstId left, InstId right) {
    return build_binary(&bench->builder, opcode, is_compare(opcode) ? bool_type(bench->module) : bench->type,
                        left, right);
}

BenchLoop open_loop(Bench *bench) {
    BenchLoop loop = {.preheader = bench->builder.block};
    loop.header = add_block(bench->function);
    loop.latch = add_block(bench->function);
    loop.merge = add_block(bench->function);
    set_branch(bench->function, loop.preheader, loop.header);
    set_branch(bench->function, loop.latch, loop.header);
    set_construct(bench->function, loop.header, loop.merge, loop.latch);
    open_block(bench, loop.header);
    return loop;
}

InstId add_counter(Bench *bench, const BenchLoop *loop, InstId start) {
    InstId phi = add_phi(bench->module, loop->header, bench->type, (InstId[]){start, start});
    set_phi_input(bench->module, phi, loop->latch, phi);
    return phi;
}

void enter_body(Bench *bench, const BenchLoop *loop, InstId condition, bool stays_if) {
    BlockId body = add_block(bench->function);
    set_conditional(bench->function, loop->header, condition, stays_if ? body : loop->merge,
                    stays_if ? loop->merge : body);
    open_block(bench, body);
}

void close_loop(Bench *bench, const BenchLoop *loop) {
    set_branch(bench->function, bench->builder.block, loop->latch);
    open_block(bench, loop->merge);
}

void analyse_bench(Bench *bench) {
    set_exit(bench->function, bench->builder.block, OpReturn, NO_INST);
    update_cfg(bench->function);
    bench->nest = find_loops(bench->function);
    bench->evolution = new_evolution(&bench->nest);
    FOR_EACH (Loop *, loop, bench->nest.inside_out) {
        focus_on(bench->evolution, loop, loop);
        count_trips(bench->evolution, loop);
    }
}

uint32_t random_below(uint32_t *state, uint32_t bound) {
    *state = *state * 1664525u + 1013904223u;
    return (*state >> 12) % bound;
}
