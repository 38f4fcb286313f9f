/* What SPIRV-Tools' handle on a pass holds here: a flag of ours, or one of the steps that have no flag. */
#ifndef HONE_COMPAT_PASS_TOKEN_HPP
#define HONE_COMPAT_PASS_TOKEN_HPP

#include "api/interface_steps.h"

#include <spirv-tools/optimizer.hpp>

#include <optional>

struct spvtools::Optimizer::PassToken::Impl {
    using IdSet = std::unordered_set<uint32_t>;

    std::string name;
    std::vector<std::string> flags;
    std::optional<InterfaceStep> step; /* runs before the flags */
    IdSet *live_locations = nullptr, *live_built_ins = nullptr;
    bool is_supported = true;
};

#endif
