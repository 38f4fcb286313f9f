/* SPIRV-Tools' functions that make a pass. */
#include "compat/pass_token.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <locale>
#include <sstream>

namespace spvtools {
namespace {

using Token = Optimizer::PassToken;
using IdSet = Token::Impl::IdSet;

Token named(const std::string &name) {
    auto pass = std::make_unique<Token::Impl>();
    pass->name = name;
    return {std::move(pass)};
}

Token flag(const std::string &name, const std::string &value = "") {
    Token token = named(name);
    token.impl_->flags = {"--" + name + (value.empty() ? "" : "=" + value)};
    return token;
}

Token step(const std::string &name, InterfaceStep step, IdSet *locations = nullptr,
           IdSet *built_ins = nullptr) {
    Token token = named(name);
    token.impl_->step = step;
    token.impl_->live_locations = locations;
    token.impl_->live_built_ins = built_ins;
    return token;
}

std::string limit(size_t number) { return std::to_string(number < UINT32_MAX ? number : UINT32_MAX); }

} // namespace

/* Headers up to 2026.2 lack this one. */
Token CreateConvertToUntypedPass(); // NOLINT(readability-redundant-declaration)

/* These three do nothing in SPIRV-Tools either. */
Token CreateNullPass() { return named("null"); }
Token CreatePropagateLineInfoPass() { return named("empty-pass"); }
Token CreateRedundantLineInfoElimPass() { return named("empty-pass"); }

Token CreateAmdExtToKhrPass() { return flag("amd-ext-to-khr"); }
Token CreateBlockMergePass() { return flag("merge-blocks"); }
Token CreateCCPPass() { return flag("ccp"); }
Token CreateCFGCleanupPass() { return flag("cfg-cleanup"); }
Token CreateCanonicalizeIdsPass() { return flag("canonicalize-ids"); }
Token CreateCodeSinkingPass() { return flag("code-sink"); }
Token CreateCombineAccessChainsPass() { return flag("combine-access-chains"); }
Token CreateCompactIdsPass() { return flag("compact-ids"); }
Token CreateConvertRelaxedToHalfPass() { return flag("convert-relaxed-to-half"); }
Token CreateConvertToUntypedPass() { return flag("convert-to-untyped"); }
Token CreateCopyPropagateArraysPass() { return flag("copy-propagate-arrays"); }
Token CreateDeadBranchElimPass() { return flag("eliminate-dead-branches"); }
Token CreateDeadInsertElimPass() { return flag("eliminate-dead-inserts"); }
Token CreateDeadVariableEliminationPass() { return flag("eliminate-dead-variables"); }
Token CreateDescriptorArrayScalarReplacementPass() { return flag("descriptor-array-scalar-replacement"); }
Token CreateDescriptorCompositeScalarReplacementPass() {
    return flag("descriptor-composite-scalar-replacement");
}
Token CreateDescriptorScalarReplacementPass() { return flag("descriptor-scalar-replacement"); }
Token CreateEliminateDeadConstantPass() { return flag("eliminate-dead-const"); }
Token CreateEliminateDeadFunctionsPass() { return flag("eliminate-dead-functions"); }
Token CreateEliminateDeadInputComponentsSafePass() { return flag("eliminate-dead-input-components"); }
Token CreateEliminateDeadMembersPass() { return flag("eliminate-dead-members"); }
Token CreateFixFuncCallArgumentsPass() { return flag("fix-func-call-param"); }
Token CreateFixStorageClassPass() { return flag("fix-storage-class"); }
Token CreateFlattenDecorationPass() { return flag("flatten-decorations"); }
Token CreateFoldSpecConstantOpAndCompositePass() { return flag("fold-spec-const-op-composite"); }
Token CreateFreezeSpecConstantValuePass() { return flag("freeze-spec-const"); }
Token CreateGraphicsRobustAccessPass() { return flag("graphics-robust-access"); }
Token CreateIfConversionPass() { return flag("if-conversion"); }
Token CreateInlineExhaustivePass() { return flag("inline-entry-points-exhaustive"); }
Token CreateInlineOpaquePass() { return flag("inline-entry-points-opaque"); }
Token CreateInsertExtractElimPass() { return flag("eliminate-insert-extract"); }
Token CreateInterpolateFixupPass() { return flag("interpolate-fixup"); }
Token CreateInvocationInterlockPlacementPass() { return flag("dedupe-interlock-invocation"); }
Token CreateLocalAccessChainConvertPass() { return flag("convert-local-access-chains"); }
Token CreateLocalMultiStoreElimPass() { return flag("eliminate-local-multi-store"); }
Token CreateLocalRedundancyEliminationPass() { return flag("local-redundancy-elimination"); }
Token CreateLocalSingleBlockLoadStoreElimPass() { return flag("eliminate-local-single-block"); }
Token CreateLocalSingleStoreElimPass() { return flag("eliminate-local-single-store"); }
Token CreateLoopInvariantCodeMotionPass() { return flag("loop-invariant-code-motion"); }
Token CreateLoopPeelingPass() { return flag("loop-peeling"); }
Token CreateLoopUnswitchPass() { return flag("loop-unswitch"); }
Token CreateMergeReturnPass() { return flag("merge-return"); }
Token CreateModifyMaximalReconvergencePass(bool add) {
    return flag("modify-maximal-reconvergence", add ? "add" : "remove");
}
Token CreateOpExtInstWithForwardReferenceFixupPass() { return flag("fix-opextinst-opcodes"); }
Token CreatePrivateToLocalPass() { return flag("private-to-local"); }
Token CreateRedundancyEliminationPass() { return flag("redundancy-elimination"); }
Token CreateRelaxFloatOpsPass() { return flag("relax-float-ops"); }
Token CreateRemoveDontInlinePass() { return flag("remove-dont-inline"); }
Token CreateRemoveDuplicatesPass() { return flag("remove-duplicates"); }
Token CreateRemoveUnusedInterfaceVariablesPass() { return flag("remove-unused-interface-variables"); }
Token CreateReplaceInvalidOpcodePass() { return flag("replace-invalid-opcode"); }
Token CreateSSARewritePass() { return flag("ssa-rewrite"); }
Token CreateSimplificationPass() { return flag("simplify-instructions"); }
Token CreateSpreadVolatileSemanticsPass() { return flag("spread-volatile-semantics"); }
Token CreateStrengthReductionPass() { return flag("strength-reduction"); }
Token CreateStripDebugInfoPass() { return flag("strip-debug"); }
Token CreateStripNonSemanticInfoPass() { return flag("strip-nonsemantic"); }
Token CreateStripReflectInfoPass() { return flag("strip-reflect"); }
Token CreateTrimCapabilitiesPass() { return flag("trim-capabilities"); }
Token CreateUnifyConstantPass() { return flag("unify-const"); }
Token CreateUpgradeMemoryModelPass() { return flag("upgrade-memory-model"); }
Token CreateVectorDCEPass() { return flag("vector-dce"); }
Token CreateWorkaround1209Pass() { return flag("workaround-1209"); }
Token CreateWrapOpKillPass() { return flag("wrap-opkill"); }

Token CreateLoopFissionPass(size_t threshold) { return flag("loop-fission", limit(threshold)); }
Token CreateLoopFusionPass(size_t max_registers_per_loop) {
    return flag("loop-fusion", limit(max_registers_per_loop));
}
Token CreateScalarReplacementPass(uint32_t size_limit) {
    return flag("scalar-replacement", limit(size_limit));
}

Token CreateLoopUnrollPass(bool fully_unroll, int factor) {
    return fully_unroll ? flag("loop-unroll") : flag("loop-unroll-partial", std::to_string(factor));
}

Token CreateSwitchDescriptorSetPass(uint32_t ds_from, uint32_t ds_to) {
    return flag("switch-descriptorset", std::to_string(ds_from) + ":" + std::to_string(ds_to));
}

Token CreateInterfaceVariableScalarReplacementPass() { return flag("interface-variable-scalar-replacement"); }
Token CreateLegalizeMultidimArrayPass() { return flag("legalize-multidim-array"); }
Token CreateReplaceDescArrayAccessUsingVarIndexPass() {
    return flag("replace-desc-array-access-using-var-index");
}
Token CreateResolveBindingConflictsPass() { return flag("resolve-binding-conflicts"); }
Token CreateSplitCombinedImageSamplerPass() { return flag("split-combined-image-sampler"); }

Token CreateStructPackingPass(const char *structToPack, const char *packingRule) {
    return flag("struct-packing",
                std::string(structToPack ? structToPack : "") + ":" + (packingRule ? packingRule : ""));
}

/* SPIRV-Tools' public header only declares this. A caller defines it for itself, with these members. */
struct opt::DescriptorSetAndBinding {
    uint32_t descriptor_set, binding;
};

Token CreateConvertToSampledImagePass(
    const std::vector<opt::DescriptorSetAndBinding> &descriptor_set_binding_pairs) {
    std::string pairs;
    for (const auto &[set, binding] : descriptor_set_binding_pairs)
        pairs += std::to_string(set) + ":" + std::to_string(binding) + " ";
    return pairs.empty() ? CreateNullPass() : flag("convert-to-sampled-image", pairs);
}

Token CreateReduceLoadSizePass(double load_replacement_threshold) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << std::fixed << std::clamp(load_replacement_threshold, 0.0, 1.0);
    return flag("reduce-load-size", text.str());
}

Token CreateAggressiveDCEPass() { return CreateAggressiveDCEPass(false, false); }
Token CreateAggressiveDCEPass(bool preserve_interface) {
    return CreateAggressiveDCEPass(preserve_interface, false);
}

Token CreateAggressiveDCEPass(bool preserve_interface, bool remove_outputs) {
    Token token = flag("eliminate-dead-code-aggressive");
    if (preserve_interface) token.impl_->flags.emplace_back("--preserve-interface");
    if (remove_outputs) token.impl_->step = REMOVE_UNUSED_OUTPUTS;
    return token;
}

Token CreateSetSpecConstantDefaultValuePass(const std::unordered_map<uint32_t, std::string> &id_value_map) {
    std::string pairs;
    for (const auto &[id, value] : id_value_map)
        pairs += (pairs.empty() ? "" : " ") + std::to_string(id) + ":" + value;
    return pairs.empty() ? CreateNullPass() : flag("set-spec-const-default-value", pairs);
}

Token CreateSetSpecConstantDefaultValuePass(
    const std::unordered_map<uint32_t, std::vector<uint32_t>> &id_value_map) {
    std::unordered_map<uint32_t, std::string> spelled;
    for (const auto &[id, words] : id_value_map) {
        if (words.empty()) continue;
        char text[sizeof "bits0x0123456789abcdef"];
        (void)std::snprintf(text, sizeof text, "bits0x%" PRIx32 "%08" PRIx32, words.size() > 1 ? words[1] : 0,
                            words[0]);
        spelled[id] = text;
    }
    return CreateSetSpecConstantDefaultValuePass(spelled);
}

Token CreateAnalyzeLiveInputPass(IdSet *live_locs, IdSet *live_builtins) {
    return step("analyze-live-input", ANALYZE_LIVE_INPUTS, live_locs, live_builtins);
}

Token CreateEliminateDeadOutputStoresPass(IdSet *live_locs, IdSet *live_builtins) {
    return step("eliminate-dead-output-stores", REMOVE_DEAD_OUTPUT_STORES, live_locs, live_builtins);
}

Token CreateEliminateDeadInputComponentsPass() {
    return step("eliminate-dead-input-components", REMOVE_DEAD_INPUT_COMPONENTS);
}
Token CreateEliminateDeadOutputComponentsPass() {
    return step("eliminate-dead-output-components", REMOVE_DEAD_OUTPUT_COMPONENTS);
}

} // namespace spvtools
