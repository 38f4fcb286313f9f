#include "api/run.h"

#include "binary/binary.h"
#include "ir/verify.h"

void pass_through(hone_optimizer *optimizer, Words input) {
    uint32_t *copy = NEW_ARRAY(&optimizer->context.arena, uint32_t, input.count);
    optimizer->output = (Words){memcpy(copy, input.items, input.count * sizeof *copy), input.count};
}

static Words words_of(Module *module) {
    WordVector written = write_module(module);
    return (Words){written.items, written.count};
}

void run_options(hone_optimizer *optimizer, const Options *options, Words input) {
    Module *module = load_module(&optimizer->context, options->settings, input.items, input.count);
    verify_module(module);
    if (!options->steps.count) {
        pass_through(optimizer, input);
        return;
    }
    for (uint32_t i = 0; i < options->steps.count; i++) run_step(module, &options->steps.items[i]);
    optimizer->output = words_of(module);
}
