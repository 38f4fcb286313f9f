/* Reads the options that SPIRV-Tools' core library makes for a run. */
#ifndef HONE_COMPAT_OPTIONS_HPP
#define HONE_COMPAT_OPTIONS_HPP

#include <spirv-tools/libspirv.h>

namespace hone {

struct RunOptions {
    bool runs_validator, preserves_bindings, preserves_spec_constants;
    uint32_t max_id_bound;
    spv_const_validator_options validator; /* lives as long as what was read */
};

RunOptions read_options(spv_const_optimizer_options options);

} // namespace hone

#endif
