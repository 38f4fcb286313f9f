/* A program that is written against SPIRV-Tools' headers alone. */
#include <spirv-tools/optimizer.hpp>

#include <csetjmp>
#include <cstdarg>
#include <sstream>

extern "C" {
#include <cmocka.h>
}

/* The real one is not among the installed headers. */
class spvtools::opt::Pass {};

/* Headers up to 2026.2 lack this one. */
namespace spvtools {
Optimizer::PassToken CreateConvertToUntypedPass(); // NOLINT(readability-redundant-declaration)
}

/* SPIRV-Tools' public header only declares this, so its callers define it. */
struct spvtools::opt::DescriptorSetAndBinding {
    uint32_t descriptor_set, binding;
};

namespace {

using Words = std::vector<uint32_t>;
using IdSet = std::unordered_set<uint32_t>;
using spvtools::Optimizer;

constexpr spv_target_env ENVIRONMENT = SPV_ENV_VULKAN_1_1;

const char *const DECLARATIONS = R"(
    OpDecorate %in0 Location 5
    OpDecorate %in1 Location 1
    OpDecorate %out0 Location 0
    OpDecorate %out1 Location 1
    OpDecorate %scale SpecId 7
    OpDecorate %unused_constant SpecId 8
    OpDecorate %sampler DescriptorSet 0
    OpDecorate %sampler Binding 3
    %void = OpTypeVoid
    %float = OpTypeFloat 32
    %Sampler = OpTypeSampler
    %Resource = OpTypePointer UniformConstant %Sampler
    %Input = OpTypePointer Input %float
    %Output = OpTypePointer Output %float
    %Main = OpTypeFunction %void
    %scale = OpSpecConstant %float 2
    %unused_constant = OpSpecConstant %float 3
    %sampler = OpVariable %Resource UniformConstant
    %in0 = OpVariable %Input Input
    %in1 = OpVariable %Input Input
    %out0 = OpVariable %Output Output
    %out1 = OpVariable %Output Output
    %main = OpFunction %void None %Main
    %start = OpLabel
    %value = OpLoad %float %in1
    %product = OpFMul %float %value %scale
    %negated = OpFNegate %float %value
    %dead = OpFDiv %float %value %value
    OpStore %out0 %product
    OpStore %out1 %negated
    OpReturn
    OpFunctionEnd)";

/* `extra` follows the entry point. */
Words shader(const std::string &stage, const std::string &extra = "") {
    std::string text = "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint " + stage +
                       " %main \"main\" %in0 %in1 %out0 %out1\n" + extra + DECLARATIONS;
    Words words;
    assert_true(spvtools::SpirvTools(ENVIRONMENT).Assemble(text, &words));
    return words;
}

Words vertex_shader() { return shader("Vertex"); }
Words fragment_shader() { return shader("Fragment", "OpExecutionMode %main OriginUpperLeft"); }

bool holds(const Words &words, const char *part) {
    spvtools::SpirvTools tools(ENVIRONMENT);
    std::string text;
    assert_true(tools.Validate(words) && tools.Disassemble(words, &text));
    return text.find(part) != std::string::npos;
}

Words run(const Optimizer &optimizer, Words words, const spvtools::OptimizerOptions &options = {}) {
    assert_true(optimizer.Run(words.data(), words.size(), &words, options));
    return words;
}

void collect_messages(Optimizer &optimizer, std::string &messages) {
    optimizer.SetMessageConsumer([&](spv_message_level_t, const char *, const spv_position_t &,
                                     const char *text) { messages += text; });
}

void a_recipe_removes_what_is_unused(void ** /*state*/) {
    Optimizer optimizer(ENVIRONMENT);
    assert_true(run(optimizer, vertex_shader()) == vertex_shader());
    Words words = run(optimizer.RegisterPerformancePasses(), vertex_shader());
    assert_true(holds(words, "OpFMul"));
    assert_false(holds(words, "OpFDiv") || holds(words, "Binding") || holds(words, "Location 5") ||
                 holds(words, "SpecId 8"));
}

void options_are_read(void ** /*state*/) {
    Optimizer optimizer(ENVIRONMENT);
    optimizer.RegisterSizePasses();
    spvtools::OptimizerOptions bindings, constants;
    bindings.set_preserve_bindings(true);
    bindings.set_max_id_bound(0x3fffffff);
    constants.set_preserve_spec_constants(true);
    Words with_bindings = run(optimizer, vertex_shader(), bindings);
    Words with_constants = run(optimizer, vertex_shader(), constants);
    assert_true(holds(with_bindings, "Binding 3") && !holds(with_bindings, "SpecId 8"));
    assert_true(!holds(with_constants, "Binding 3") && holds(with_constants, "SpecId 8"));
}

void the_validator_runs_with_its_options_unless_it_is_skipped(void ** /*state*/) {
    Optimizer optimizer(ENVIRONMENT);
    std::string messages;
    collect_messages(optimizer, messages);
    spvtools::ValidatorOptions strict;
    strict.SetUniversalLimit(spv_validator_limit_max_global_variables, 1);
    Words words = vertex_shader(), out;
    assert_false(optimizer.Run(words.data(), words.size(), &out, strict, false));
    assert_true(messages.find("Global Variables") != std::string::npos && out.empty());
    assert_true(optimizer.Run(words.data(), words.size(), &out, strict, true));
    assert_false(optimizer.Run(words.data(), words.size() - 1, &out, strict, true));
}

void what_is_not_supported_is_refused_by_name(void ** /*state*/) {
    Optimizer optimizer(ENVIRONMENT);
    std::string messages;
    collect_messages(optimizer, messages);
    assert_false(optimizer.RegisterPassFromFlag("--no-such-pass"));
    assert_false(optimizer.RegisterPassFromFlag("merge-blocks"));
    assert_true(optimizer.RegisterPassesFromFlags({"--merge-blocks", "--loop-fusion=4"}));
    assert_int_equal(optimizer.GetPassNames().size(), 2);
    assert_string_equal(optimizer.GetPassNames()[0], "merge-blocks");
    Words words = vertex_shader();
    optimizer.RegisterPass(Optimizer::PassToken(std::make_unique<spvtools::opt::Pass>()));
    assert_false(optimizer.Run(words.data(), words.size(), &words));
    assert_true(messages.find("--no-such-pass") != std::string::npos);
    assert_true(messages.find("SPIRV-Tools' internals") != std::string::npos);
}

void the_lowerings_reach_their_passes(void ** /*state*/) {
    Optimizer optimizer(ENVIRONMENT);
    optimizer.RegisterPass(spvtools::CreateAmdExtToKhrPass())
        .RegisterPass(spvtools::CreateGraphicsRobustAccessPass())
        .RegisterPass(spvtools::CreateUpgradeMemoryModelPass())
        .RegisterPass(spvtools::CreateWorkaround1209Pass())
        .RegisterPass(spvtools::CreateConvertToUntypedPass());
    assert_true(holds(run(optimizer, vertex_shader()), "OpMemoryModel Logical Vulkan"));
}

void default_values_are_set_from_text_and_from_bits(void ** /*state*/) {
    Optimizer optimizer(ENVIRONMENT);
    std::ostringstream times;
    optimizer.SetTimeReport(&times).SetValidateAfterAll(true);
    optimizer.RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass({{7, std::string("0.5")}}));
    optimizer.RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass({{8, Words{0x41200000}}}));
    optimizer.RegisterPass(spvtools::CreateFreezeSpecConstantValuePass());
    optimizer.RegisterPass(spvtools::CreateReduceLoadSizePass());
    Words words = run(optimizer, vertex_shader());
    assert_true(holds(words, "OpConstant %float 0.5") && holds(words, "OpConstant %float 10"));
    assert_false(times.str().empty());
}

/* These are the calls that glslang makes. */
void a_stage_is_trimmed_to_the_next(void ** /*state*/) {
    IdSet locations, built_ins;
    Optimizer analysis(ENVIRONMENT), trimming(ENVIRONMENT);
    run(analysis.RegisterPass(spvtools::CreateAnalyzeLiveInputPass(&locations, &built_ins)),
        fragment_shader());
    assert_true(locations == IdSet{1});
    trimming.RegisterPass(spvtools::CreateEliminateDeadOutputStoresPass(&locations, &built_ins))
        .RegisterPass(spvtools::CreateAggressiveDCEPass(false, true))
        .RegisterPass(spvtools::CreateEliminateDeadOutputComponentsPass())
        .RegisterPass(spvtools::CreateEliminateDeadInputComponentsPass());
    Words words = run(trimming, vertex_shader());
    assert_true(holds(words, "OpFNegate"));
    assert_false(holds(words, "OpFMul") || holds(words, "Location 0"));
}

void blocks_lose_their_unused_ends(void ** /*state*/) {
    const char *const text = R"(
        OpCapability Tessellation
        OpMemoryModel Logical GLSL450
        OpEntryPoint TessellationEvaluation %main "main" %in %out
        OpExecutionMode %main Triangles
        OpName %In "In"
        OpName %Out "Out"
        OpDecorate %In Block
        OpDecorate %Out Block
        OpDecorate %in Location 0
        OpDecorate %out Location 0
        %void = OpTypeVoid
        %float = OpTypeFloat 32
        %uint = OpTypeInt 32 0
        %zero = OpConstant %uint 0
        %one = OpConstant %uint 1
        %three = OpConstant %uint 3
        %In = OpTypeStruct %uint %float %uint
        %Out = OpTypeStruct %float %uint
        %Vertices = OpTypeArray %In %three
        %Inputs = OpTypePointer Input %Vertices
        %Outputs = OpTypePointer Output %Out
        %Input = OpTypePointer Input %float
        %Output = OpTypePointer Output %float
        %Main = OpTypeFunction %void
        %in = OpVariable %Inputs Input
        %out = OpVariable %Outputs Output
        %main = OpFunction %void None %Main
        %start = OpLabel
        %source = OpAccessChain %Input %in %zero %one
        %target = OpAccessChain %Output %out %zero
        OpCopyMemory %target %source
        OpReturn
        OpFunctionEnd)";
    Words words;
    assert_true(spvtools::SpirvTools(ENVIRONMENT).Assemble(text, &words));
    Optimizer optimizer(ENVIRONMENT);
    optimizer.RegisterPass(spvtools::CreateEliminateDeadInputComponentsSafePass());
    assert_false(holds(run(optimizer, words), "OpTypeStruct %uint %float\n"));
    optimizer.RegisterPass(spvtools::CreateEliminateDeadInputComponentsPass())
        .RegisterPass(spvtools::CreateEliminateDeadOutputComponentsPass())
        .RegisterPass(spvtools::CreateAggressiveDCEPass());
    words = run(optimizer, words);
    assert_true(holds(words, "%In = OpTypeStruct %uint %float\n") && holds(words, "OpTypeArray %In %uint_3"));
    assert_true(holds(words, "%Out = OpTypeStruct %float\n"));
}

void resources_are_combined_split_and_packed(void ** /*state*/) {
    const char *text = R"(
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %main "main" %in
        OpName %Block "Block"
        OpName %image "image"
        OpName %in "in"
        OpDecorate %in Location 2
        OpDecorate %image DescriptorSet 1
        OpDecorate %image Binding 4
        OpMemberDecorate %Block 0 Offset 0
        OpMemberDecorate %Block 1 Offset 64
        %void = OpTypeVoid
        %float = OpTypeFloat 32
        %vec2 = OpTypeVector %float 2
        %mat2 = OpTypeMatrix %vec2 2
        %Block = OpTypeStruct %float %vec2
        %Image = OpTypeImage %float 2D 0 0 0 1 Unknown
        %Resource = OpTypePointer UniformConstant %Image
        %Input = OpTypePointer Input %mat2
        %Main = OpTypeFunction %void
        %image = OpVariable %Resource UniformConstant
        %in = OpVariable %Input Input
        %main = OpFunction %void None %Main
        %start = OpLabel
        %loaded = OpLoad %Image %image
        OpReturn
        OpFunctionEnd)";
    Words words;
    assert_true(spvtools::SpirvTools(ENVIRONMENT).Assemble(text, &words));
    Optimizer optimizer(ENVIRONMENT);
    optimizer.RegisterPass(spvtools::CreateConvertToSampledImagePass({{0, 4}, {1, 4}}))
        .RegisterPass(spvtools::CreateLegalizeMultidimArrayPass())
        .RegisterPass(spvtools::CreateReplaceDescArrayAccessUsingVarIndexPass())
        .RegisterPass(spvtools::CreateSplitCombinedImageSamplerPass())
        .RegisterPass(spvtools::CreateResolveBindingConflictsPass())
        .RegisterPass(spvtools::CreateStructPackingPass("Block", "std430"))
        .RegisterPass(spvtools::CreateInterfaceVariableScalarReplacementPass());
    words = run(optimizer, words);
    assert_true(holds(words, "%image_sampler Binding 5") && holds(words, "%Block 1 Offset 8") &&
                holds(words, "%in_1_ Location 3"));
}

void the_c_interface_works(void ** /*state*/) {
    spv_optimizer_t *optimizer = spvOptimizerCreate(ENVIRONMENT);
    const char *flags[] = {"-O", "--strip-debug"};
    assert_true(spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface(optimizer, flags, 2));
    assert_false(spvOptimizerRegisterPassFromFlag(optimizer, "--no-such-pass"));
    Words words = vertex_shader();
    spv_binary out = nullptr;
    assert_int_equal(
        spvOptimizerRun(optimizer, words.data(), words.size(), &out, spvtools::OptimizerOptions()),
        SPV_SUCCESS);
    words.assign(out->code, out->code + out->wordCount);
    spvBinaryDestroy(out);
    spvOptimizerDestroy(optimizer);
    assert_true(!holds(words, "OpFDiv") && holds(words, "Location 5"));
}

} // namespace

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(a_recipe_removes_what_is_unused),
                                cmocka_unit_test(options_are_read),
                                cmocka_unit_test(the_validator_runs_with_its_options_unless_it_is_skipped),
                                cmocka_unit_test(what_is_not_supported_is_refused_by_name),
                                cmocka_unit_test(the_lowerings_reach_their_passes),
                                cmocka_unit_test(default_values_are_set_from_text_and_from_bits),
                                cmocka_unit_test(a_stage_is_trimmed_to_the_next),
                                cmocka_unit_test(blocks_lose_their_unused_ends),
                                cmocka_unit_test(resources_are_combined_split_and_packed),
                                cmocka_unit_test(the_c_interface_works)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
