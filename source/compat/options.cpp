/* The core library has setters for these options but no getters, and their layout is private and changes
 * between versions. So each field is found once, as the first byte that its setter changes. */
#include "compat/options.hpp"

#include <spirv-tools/libspirv.hpp>

#include <cstring>

namespace hone {
namespace {

const unsigned char *bytes_of(const void *object) { return static_cast<const unsigned char *>(object); }

/* `set` flips the field between two values, so the search never passes it, nor the end of the object. */
template <typename Setter> size_t find_field(const void *object, Setter set) {
    for (size_t offset = 0;; offset++) {
        set(false);
        unsigned char before = bytes_of(object)[offset];
        set(true);
        if (bytes_of(object)[offset] != before) return offset;
    }
}

struct Layout {
    size_t runs_validator, preserves_bindings, preserves_spec_constants, max_id_bound, validator;
};

Layout find_layout() {
    spvtools::OptimizerOptions options;
    spvtools::ValidatorOptions validator;
    const void *object = static_cast<spv_optimizer_options>(options);
    auto set_limit = [&](bool on) {
        validator.SetUniversalLimit(spv_validator_limit_max_struct_members, on);
    };
    auto set_validator = [&](bool on) {
        set_limit(on);
        options.set_validator_options(validator);
    };
    return {find_field(object, [&](bool on) { options.set_run_validator(on); }),
            find_field(object, [&](bool on) { options.set_preserve_bindings(on); }),
            find_field(object, [&](bool on) { options.set_preserve_spec_constants(on); }),
            find_field(object, [&](bool on) { options.set_max_id_bound(on ? UINT32_MAX : 0); }),
            find_field(object, set_validator) -
                find_field(static_cast<spv_validator_options>(validator), set_limit)};
}

} // namespace

RunOptions read_options(spv_const_optimizer_options options) {
    static const Layout LAYOUT = find_layout();
    const unsigned char *bytes = bytes_of(options);
    RunOptions read = {bytes[LAYOUT.runs_validator] != 0, bytes[LAYOUT.preserves_bindings] != 0,
                       bytes[LAYOUT.preserves_spec_constants] != 0, 0,
                       reinterpret_cast<spv_const_validator_options>(bytes + LAYOUT.validator)};
    std::memcpy(&read.max_id_bound, bytes + LAYOUT.max_id_bound, sizeof read.max_id_bound);
    return read;
}

} // namespace hone
