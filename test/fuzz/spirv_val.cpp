/* In C++ only to catch what SPIRV-Tools throws on some invalid modules, which would end the fuzzer. */
#include "spirv_val.h"

#include <cstdio>
#include <exception>
#include <spirv-tools/libspirv.h>

/* SPIRV-Tools is built without exceptions, so it frees nothing as one passes. Those leaks are not ours. */
#ifdef __ELF__
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
extern "C" __attribute__((weak)) void __lsan_disable(), __lsan_enable();

static void watch_for_leaks(bool watches) {
    if (__lsan_disable) (watches ? __lsan_enable : __lsan_disable)();
}
#else
static void watch_for_leaks(bool) {}
#endif

bool spirv_val_accepts(bool for_vulkan, const uint32_t *words, size_t count, char *complaint,
                       size_t capacity) {
    static spv_context universal = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    static spv_context vulkan = spvContextCreate(SPV_ENV_VULKAN_1_3);
    static spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetFriendlyNames(options, false);

    spv_const_binary_t binary = {words, count};
    spv_diagnostic diagnostic = nullptr;
    bool accepts = false;
    watch_for_leaks(false);
    try {
        accepts = spvValidateWithOptions(for_vulkan ? vulkan : universal, options, &binary, &diagnostic) ==
                  SPV_SUCCESS;
        if (!accepts) (void)std::snprintf(complaint, capacity, "%s", diagnostic ? diagnostic->error : "");
    } catch (const std::exception &exception) {
        (void)std::snprintf(complaint, capacity, "spirv-val throws: %s", exception.what());
    }
    watch_for_leaks(true);
    spvDiagnosticDestroy(diagnostic);
    return accepts;
}
