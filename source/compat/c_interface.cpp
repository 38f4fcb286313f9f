/* The spvOptimizer functions of libspirv.h. Those of the options are in the core library. */
#include <spirv-tools/optimizer.hpp>

#include <algorithm>

namespace {

spvtools::Optimizer &from(spv_optimizer_t *optimizer) {
    return *reinterpret_cast<spvtools::Optimizer *>(optimizer);
}

} // namespace

spv_optimizer_t *spvOptimizerCreate(spv_target_env env) {
    return reinterpret_cast<spv_optimizer_t *>(new spvtools::Optimizer(env));
}

void spvOptimizerDestroy(spv_optimizer_t *optimizer) {
    delete reinterpret_cast<spvtools::Optimizer *>(optimizer);
}

void spvOptimizerSetMessageConsumer(spv_optimizer_t *optimizer, spv_message_consumer consumer) {
    from(optimizer).SetMessageConsumer([consumer](spv_message_level_t level, const char *source,
                                                  const spv_position_t &position, const char *text) {
        if (consumer) consumer(level, source, &position, text);
    });
}

void spvOptimizerRegisterLegalizationPasses(spv_optimizer_t *optimizer) {
    from(optimizer).RegisterLegalizationPasses();
}
void spvOptimizerRegisterPerformancePasses(spv_optimizer_t *optimizer) {
    from(optimizer).RegisterPerformancePasses();
}
void spvOptimizerRegisterSizePasses(spv_optimizer_t *optimizer) { from(optimizer).RegisterSizePasses(); }

bool spvOptimizerRegisterPassFromFlag(spv_optimizer_t *optimizer, const char *flag) {
    return from(optimizer).RegisterPassFromFlag(flag);
}

bool spvOptimizerRegisterPassesFromFlags(spv_optimizer_t *optimizer, const char **flags,
                                         const size_t flag_count) {
    return from(optimizer).RegisterPassesFromFlags({flags, flags + flag_count}, false);
}

bool spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface(spv_optimizer_t *optimizer,
                                                                    const char **flags,
                                                                    const size_t flag_count) {
    return from(optimizer).RegisterPassesFromFlags({flags, flags + flag_count}, true);
}

spv_result_t spvOptimizerRun(spv_optimizer_t *optimizer, const uint32_t *binary, const size_t word_count,
                             spv_binary *optimized_binary, const spv_optimizer_options options) {
    std::vector<uint32_t> words;
    if (!from(optimizer).Run(binary, word_count, &words, options)) return SPV_ERROR_INTERNAL;
    /* Allocated as the core library's spvBinaryDestroy() frees them. */
    auto code = std::make_unique<uint32_t[]>(words.size());
    std::copy(words.begin(), words.end(), code.get());
    *optimized_binary = new spv_binary_t{code.release(), words.size()};
    return SPV_SUCCESS;
}
