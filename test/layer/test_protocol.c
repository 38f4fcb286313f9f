/* What the layer hands to the driver, and when it lets go of it.
 *
 *     test-layer-protocol LIBRARY MODULE LOG      MODULE is sum.comp, compiled; LOG is a file to write
 */
#include "mock_driver.h"

#include "tool/common/platform.h"

#include <fenv.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Bytes original;
static const char *log_path;
static VkInstance instance;
static VkDevice device;

static int begin(void **state) {
    (void)state;
    (void)remove(log_path);
    instance = create_mock_instance((const char *[]){"log", log_path, NULL});
    device = create_mock_device(instance);
    return 0;
}

static int end(void **state) {
    (void)state;
    int left = destroy_mock_device(device);
    destroy_mock_instance(instance);
    return left;
}

static int count_in_log(const char *text) {
    Bytes log;
    assert_true(read_file(log_path, 1 << 24, &log));
    int count = 0;
    for (const char *at = log.data; (at = strstr(at, text)); at++) count++;
    free(log.data);
    return count;
}

static VkShaderModuleCreateInfo code_info(const void *words, size_t size) {
    return (VkShaderModuleCreateInfo){VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size,
                                      .pCode = words};
}

static VkComputePipelineCreateInfo compute_info(const void *stage_chain) {
    return (VkComputePipelineCreateInfo){VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                   stage_chain, .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                   .pName = "main"}};
}

static VkPipeline create(VkDevice owner, const VkComputePipelineCreateInfo *info) {
    VkPipeline pipeline = VK_NULL_HANDLE;
    CALL(owner, vkCreateComputePipelines)(owner, VK_NULL_HANDLE, 1, info, NULL, &pipeline);
    return pipeline;
}

/* It destroys the pipeline. */
static bool had_code(VkDevice owner, VkPipeline pipeline, const void *words, size_t size) {
    bool is_same = code_of(pipeline)->size == size && memcmp(code_of(pipeline)->words, words, size) == 0;
    CALL(owner, vkDestroyPipeline)(owner, pipeline, NULL);
    return is_same;
}

static bool was_optimized(VkDevice owner, VkPipeline pipeline) {
    bool has_code = code_of(pipeline)->size != 0;
    return !had_code(owner, pipeline, original.data, original.size) && has_code;
}

static bool goes_through(const void *words, size_t size) {
    VkShaderModuleCreateInfo code = code_info(words, size);
    VkComputePipelineCreateInfo info = compute_info(&code);
    return had_code(device, create(device, &info), words, size);
}

static void keeps_unknown_structures_and_the_programs_memory(void **state) {
    (void)state;
    VkShaderModuleCreateInfo code = code_info(original.data, original.size);
    VkBaseInStructure unknown = {(VkStructureType)1000999000, (const void *)&code},
                      outer = {(VkStructureType)1000999001, NULL};
    VkComputePipelineCreateInfo info = compute_info(&unknown);
    info.pNext = &outer;
    const VkAllocationCallbacks allocator = {0};
    VkPipeline pipeline;
    assert_int_equal(
        CALL(device, vkCreateComputePipelines)(device, VK_NULL_HANDLE, 1, &info, &allocator, &pipeline),
        VK_SUCCESS);
    assert_ptr_equal(code_of(pipeline)->chain, &outer);
    assert_ptr_equal(code_of(pipeline)->stage_chain, &unknown);
    assert_ptr_equal(mock_of(device)->last_allocator, &allocator);
    assert_true(was_optimized(device, pipeline));
    assert_null(info.stage.module);
    assert_ptr_equal(unknown.pNext, &code);
    assert_ptr_equal(code.pCode, original.data);
}

static void offers_no_function_that_the_driver_lacks(void **state) {
    (void)state;
    assert_null(find_for_device(device, "vkCreateShadersEXT"));
    assert_null(find_for_instance(instance, "vkCreateShadersEXT"));
}

static void passes_on_what_it_cannot_read(void **state) {
    (void)state;
    static const char GLSL[] = "#version 450\nvoid main() {}\n";
    assert_true(goes_through(GLSL, sizeof GLSL));
    assert_int_equal(count_in_log("it is not SPIR-V"), 1);

    /* An instruction of the future, which is told of once; and a module that ends too soon. */
    uint32_t *words = memcpy(malloc(original.size), original.data, original.size);
    words[original.size / sizeof *words - 2] = 1 << 16 | 0xfff0;
    assert_true(goes_through(words, original.size) && goes_through(words, original.size));
    assert_true(goes_through(words, original.size / 8 * 4));
    assert_int_equal(count_in_log(": goes through as it is: "), 2);
    assert_int_equal(count_in_log("\n"), 3);
    free(words);
}

static void passes_on_constants_that_do_not_fit(void **state) {
    (void)state;
    static const VkSpecializationMapEntry ENTRIES[] = {{0, 0, 2}, {0, 4, 4}, {0, 0, 400}};
    VkShaderModuleCreateInfo code = code_info(original.data, original.size);
    VkComputePipelineCreateInfo info = compute_info(&code);
    for (size_t i = 0; i < sizeof ENTRIES / sizeof *ENTRIES; i++) {
        info.stage.pSpecializationInfo =
            &(VkSpecializationInfo){1, &ENTRIES[i], sizeof(uint32_t), &(uint32_t){3}};
        assert_false(was_optimized(device, create(device, &info)));
    }
    assert_int_equal(count_in_log("optimized"), 0);
}

static void falls_back_where_the_driver_refuses(void **state) {
    (void)state;
    mock_of(device)->only_module_size = original.size;
    assert_true(goes_through(original.data, original.size));
    assert_int_equal(count_in_log("the driver refuses"), 1);

    /* The second pipeline is made at the first try, and must not be lost. */
    mock_of(device)->only_module_size = 0;
    mock_of(device)->only_pipeline_size = original.size;
    void *zeros = calloc(1, original.size);
    VkShaderModuleCreateInfo codes[] = {code_info(original.data, original.size),
                                        code_info(zeros, original.size)};
    VkComputePipelineCreateInfo infos[] = {compute_info(&codes[0]), compute_info(&codes[1])};
    VkPipeline pipelines[2];
    assert_int_equal(
        CALL(device, vkCreateComputePipelines)(device, VK_NULL_HANDLE, 2, infos, NULL, pipelines),
        VK_SUCCESS);
    for (int i = 0; i < 2; i++) assert_true(had_code(device, pipelines[i], codes[i].pCode, original.size));
    assert_int_equal(count_in_log("the driver refuses"), 2);
    free(zeros);
}

static void reads_no_stage_that_the_driver_ignores(void **state) {
    (void)state;
    const void *dangling = (const void *)(uintptr_t)16; /* NOLINT(performance-no-int-to-ptr) */
    VkGraphicsPipelineLibraryCreateInfoEXT part = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, NULL,
        VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT};
    VkPipelineLibraryCreateInfoKHR linked = {VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR,
                                             .libraryCount = 1};
    const void *chains[] = {&part, &linked};
    for (int i = 0; i < 2; i++) {
        VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, chains[i],
                                             .stageCount = 2, .pStages = dangling};
        VkPipeline pipeline;
        CALL(device, vkCreateGraphicsPipelines)(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
        assert_true(had_code(device, pipeline, "", 0));
    }
    VkShaderModuleCreateInfo code = code_info(dangling, original.size);
    VkComputePipelineCreateInfo info = compute_info(&code);
    info.pNext = &(VkPipelineBinaryInfoKHR){VK_STRUCTURE_TYPE_PIPELINE_BINARY_INFO_KHR, .binaryCount = 1};
    assert_true(had_code(device, create(device, &info), "", 0));
}

static void keeps_code_that_a_buffer_was_sized_for(void **state) {
    (void)state;
    VkShaderModuleCreateInfo code = code_info(original.data, original.size);
    VkComputePipelineCreateInfo info = compute_info(&code);
    info.pNext = &(VkComputePipelineIndirectBufferInfoNV){
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_INDIRECT_BUFFER_INFO_NV};
    assert_true(had_code(device, create(device, &info), original.data, original.size));
}

static void asks_for_the_binaries_of_the_optimized_pipeline(void **state) {
    (void)state;
    VkShaderModuleCreateInfo code = code_info(original.data, original.size);
    VkComputePipelineCreateInfo compute = compute_info(&code);
    VkPipelineBinaryCreateInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_BINARY_CREATE_INFO_KHR,
                                          .pPipelineCreateInfo = &(VkPipelineCreateInfoKHR){
                                              VK_STRUCTURE_TYPE_PIPELINE_CREATE_INFO_KHR, &compute}};
    VkPipeline pipeline;
    VkPipelineBinaryHandlesInfoKHR handles = {VK_STRUCTURE_TYPE_PIPELINE_BINARY_HANDLES_INFO_KHR, NULL, 1,
                                              (VkPipelineBinaryKHR *)&pipeline};
    assert_int_equal(CALL(device, vkCreatePipelineBinariesKHR)(device, &info, NULL, &handles), VK_SUCCESS);
    assert_true(was_optimized(device, pipeline));
}

static void holds_on_until_a_deferred_operation_is_done(void **state) {
    (void)state;
    VkShaderModuleCreateInfo code = code_info(original.data, original.size);
    VkPipelineShaderStageCreateInfo stage = compute_info(&code).stage;
    VkRayTracingPipelineCreateInfoKHR info = {VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                              .stageCount = 1, .pStages = &stage};
    VkDeferredOperationKHR operation = (VkDeferredOperationKHR)&info;
    for (int use = 0; use < 2; use++) {
        VkPipeline pipeline;
        assert_int_equal(CALL(device, vkCreateRayTracingPipelinesKHR)(device, operation, VK_NULL_HANDLE, 1,
                                                                      &info, NULL, &pipeline),
                         VK_OPERATION_DEFERRED_KHR);
        assert_int_equal(mock_of(device)->live_objects, 1);
        assert_int_equal(CALL(device, vkDeferredOperationJoinKHR)(device, operation), VK_SUCCESS);
        assert_true(was_optimized(device, pipeline));
    }
    CALL(device, vkDestroyDeferredOperationKHR)(device, operation, NULL);
    assert_int_equal(mock_of(device)->live_objects, 0);
}

static void counts_modules_that_share_a_handle(void **state) {
    (void)state;
    VkShaderModuleCreateInfo code = code_info(original.data, original.size);
    VkComputePipelineCreateInfo info = compute_info(NULL);
    CALL(device, vkCreateShaderModule)(device, &code, NULL, &mock_of(device)->common_module);
    CALL(device, vkCreateShaderModule)(device, &code, NULL, &info.stage.module);
    assert_ptr_equal(info.stage.module, mock_of(device)->common_module);
    CALL(device, vkDestroyShaderModule)(device, info.stage.module, NULL);
    assert_true(was_optimized(device, create(device, &info)));
    mock_of(device)->common_module = VK_NULL_HANDLE;
    CALL(device, vkDestroyShaderModule)(device, info.stage.module, NULL);
}

/* Had the layer computed in the thread's environment, it would have raised a flag there. */
static void computes_in_a_float_environment_of_its_own(void **state) {
    (void)state;
    assert_int_equal(fesetround(FE_TOWARDZERO) | feclearexcept(FE_ALL_EXCEPT), 0);
    bool is_optimized = !goes_through(original.data, original.size);
    int raised = fetestexcept(FE_ALL_EXCEPT), rounding = fegetround();
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_true(is_optimized);
    assert_int_equal(raised, 0);
    assert_int_equal(rounding, FE_TOWARDZERO);
}

/* Modules differ in their generator's word. The fillers are never optimized. */
static void forgets_only_idle_shaders(void **state) {
    (void)state;
    enum { MODULES = 300, FILLERS = 20, FILLER_WORDS = 1 << 18 };
    VkShaderModule modules[MODULES], filler;
    uint32_t *words = memcpy(calloc(FILLER_WORDS, sizeof *words), original.data, original.size);
    for (words[2] = 0; words[2] < MODULES; words[2]++) {
        VkShaderModuleCreateInfo code = code_info(words, original.size);
        CALL(device, vkCreateShaderModule)(device, &code, NULL, &modules[words[2]]);
    }
    assert_false(goes_through(original.data, original.size));
    for (int i = 0; i < MODULES; i++)
        if (i % 10) CALL(device, vkDestroyShaderModule)(device, modules[i], NULL);
    for (words[2] = 0; words[2] < FILLERS; words[2]++) {
        VkShaderModuleCreateInfo code = code_info(words, FILLER_WORDS * sizeof *words);
        CALL(device, vkCreateShaderModule)(device, &code, NULL, &filler);
        CALL(device, vkDestroyShaderModule)(device, filler, NULL);
    }
    assert_false(goes_through(original.data, original.size));
    assert_int_equal(count_in_log("optimized"), 2);
    for (words[2] = 0; words[2] < MODULES; words[2] += 10) {
        VkComputePipelineCreateInfo info = compute_info(NULL);
        info.stage.module = modules[words[2]];
        assert_false(had_code(device, create(device, &info), words, original.size));
        CALL(device, vkDestroyShaderModule)(device, info.stage.module, NULL);
    }
    free(words);
}

enum { THREADS = 8, VALUES = 12 };

typedef struct Race {
    VkInstance other;
    atomic_uint started, optimized, leaked;
} Race;

/* Half of the threads share the test's device. Each of the others has its own, on another instance. */
static void race(void *user) {
    Race *shared = user;
    uint32_t thread = shared->started++;
    VkDevice owner = thread % 2 ? create_mock_device(shared->other) : device;
    for (uint32_t i = 0; i < 2 * VALUES; i++) {
        uint32_t value = (i + thread / 4) % VALUES;
        VkShaderModuleCreateInfo code = code_info(original.data, original.size);
        VkComputePipelineCreateInfo info = compute_info(i % 2 ? &code : NULL);
        info.stage.pSpecializationInfo =
            &(VkSpecializationInfo){1, &(VkSpecializationMapEntry){0, 0, sizeof value}, sizeof value, &value};
        if (!info.stage.pNext) CALL(owner, vkCreateShaderModule)(owner, &code, NULL, &info.stage.module);
        VkPipeline pipeline = create(owner, &info);
        CALL(owner, vkDestroyShaderModule)(owner, info.stage.module, NULL);
        shared->optimized += was_optimized(owner, pipeline);
    }
    if (owner != device) shared->leaked += destroy_mock_device(owner) != 0;
}

static void makes_each_variant_once_whatever_the_threads(void **state) {
    (void)state;
    static const char PROFILE[] = "spirv-hone profile 1\ndevice mock\n";
    char profile[4096];
    (void)snprintf(profile, sizeof profile, "%s.profile", log_path);
    assert_true(write_file(profile, PROFILE, strlen(PROFILE)));
    Race shared = {.other =
                       create_mock_instance((const char *[]){"log", log_path, "profile", profile, NULL})};
    run_on_threads(THREADS, race, &shared);
    destroy_mock_instance(shared.other);
    assert_int_equal(shared.optimized, THREADS * 2 * VALUES);
    assert_int_equal(shared.leaked, 0);
    assert_int_equal(count_in_log("constants frozen\n"), VALUES);
    assert_int_equal(count_in_log("constants frozen; the profile has no line for it\n"), VALUES);
    assert_int_equal(count_in_log("\n"), 2 * VALUES);
}

static void tells_of_an_unknown_setting(void **state) {
    (void)state;
    destroy_mock_instance(create_mock_instance((const char *[]){"log", log_path, "flag", "-Os", NULL}));
    assert_int_equal(count_in_log("the setting 'flag' is ignored"), 1);
}

int main(int count, char **arguments) {
    if (count != 4 || !load_layer(arguments[1]) || !read_file(arguments[2], 1 << 20, &original)) return 1;
    log_path = arguments[3];
#define TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)
    const struct CMUnitTest tests[] = {
        TEST(keeps_unknown_structures_and_the_programs_memory),
        TEST(offers_no_function_that_the_driver_lacks),
        TEST(passes_on_what_it_cannot_read),
        TEST(passes_on_constants_that_do_not_fit),
        TEST(falls_back_where_the_driver_refuses),
        TEST(reads_no_stage_that_the_driver_ignores),
        TEST(keeps_code_that_a_buffer_was_sized_for),
        TEST(asks_for_the_binaries_of_the_optimized_pipeline),
        TEST(holds_on_until_a_deferred_operation_is_done),
        TEST(counts_modules_that_share_a_handle),
        TEST(computes_in_a_float_environment_of_its_own),
        TEST(forgets_only_idle_shaders),
        TEST(makes_each_variant_once_whatever_the_threads),
        TEST(tells_of_an_unknown_setting),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(original.data);
    return failures;
}
