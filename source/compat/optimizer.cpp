/* spvtools::Optimizer. It only collects passes; each run hands them to an optimizer of ours. */
#include "compat/options.hpp"
#include "compat/pass_token.hpp"

#include <algorithm>

namespace spvtools {
namespace {

using Pass = Optimizer::PassToken::Impl;
using Hone = std::unique_ptr<hone_optimizer, decltype(&hone_destroy)>;

/* SPIR-V's own limit, and the least that --max-id-bound takes. */
constexpr uint32_t DEFAULT_ID_BOUND = 0x3fffff;

template <typename Member, size_t Count>
void read_set(const Pass::IdSet *set, Member (&members)[Count], Member present) {
    for (uint32_t i = 0; set && i < Count; i++) members[i] = set->count(i) ? present : Member();
}

template <typename Member, size_t Count> void write_set(Pass::IdSet *set, const Member (&members)[Count]) {
    for (uint32_t i = 0; set && i < Count; i++)
        if (members[i]) set->insert(i);
}

} // namespace

Optimizer::PassToken::PassToken(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Optimizer::PassToken::PassToken(PassToken &&) = default;
Optimizer::PassToken &Optimizer::PassToken::operator=(PassToken &&) = default;
Optimizer::PassToken::~PassToken() = default;

Optimizer::PassToken::PassToken(std::unique_ptr<opt::Pass> && /*pass*/) : impl_(std::make_unique<Impl>()) {
    impl_->name = "a pass that is written against SPIRV-Tools' internals";
    impl_->is_supported = false;
}

struct Optimizer::Impl {
    spv_target_env environment;
    MessageConsumer consumer;
    std::vector<Pass> passes;
    std::ostream *print_all = nullptr, *time_report = nullptr;
    bool validates_after_all = false;

    void say(spv_message_level_t level, const std::string &text, spv_position_t position = {}) const {
        if (consumer) consumer(level, "", position, text.c_str());
    }

    static void pass_message_on(void *user, hone_message_kind kind, const char *text) {
        const Impl &self = *static_cast<const Impl *>(user);
        std::ostream *reports = self.print_all ? self.print_all : self.time_report;
        if (kind == HONE_MESSAGE_ERROR || kind == HONE_MESSAGE_WARNING)
            self.say(kind == HONE_MESSAGE_ERROR ? SPV_MSG_ERROR : SPV_MSG_WARNING, text);
        else if (reports)
            *reports << text;
        else
            self.say(SPV_MSG_INFO, text);
    }

    /* Null if there is no memory. */
    Hone create() {
        Hone hone(hone_create(), hone_destroy);
        if (!hone) say(SPV_MSG_ERROR, "out of memory");
        hone_set_message_callback(hone.get(), pass_message_on, this);
        return hone;
    }

    void add_flag(const std::string &flag, bool preserves_interface) {
        Pass pass;
        pass.name = flag.substr(flag.find_first_not_of('-'));
        pass.flags = {flag};
        if (preserves_interface) pass.flags.emplace_back("--preserve-interface");
        passes.push_back(std::move(pass));
    }

    bool validate(const uint32_t *words, size_t count, spv_const_validator_options options) const {
        spv_context context = spvContextCreate(environment);
        if (!context) {
            say(SPV_MSG_ERROR, "the target environment is not known");
            return false;
        }
        spv_const_binary_t binary = {words, count};
        spv_diagnostic diagnostic = nullptr;
        bool is_valid = spvValidateWithOptions(context, options, &binary, &diagnostic) == SPV_SUCCESS;
        if (!is_valid && diagnostic) say(SPV_MSG_ERROR, diagnostic->error, diagnostic->position);
        spvDiagnosticDestroy(diagnostic);
        spvContextDestroy(context);
        return is_valid;
    }

    bool set_options(hone_optimizer *hone, const hone::RunOptions &options) const {
        const std::pair<bool, std::string> flags[] = {
            {options.preserves_bindings, "--preserve-bindings"},
            {options.preserves_spec_constants, "--preserve-spec-constants"},
            {options.max_id_bound > DEFAULT_ID_BOUND,
             "--max-id-bound=" + std::to_string(options.max_id_bound)},
            {validates_after_all, "--validate-after-all"},
            {print_all != nullptr, "--print-all"},
            {time_report != nullptr, "--time-report"}};
        return std::all_of(std::begin(flags), std::end(flags), [&](const auto &flag) {
            return !flag.first || hone_set_flag(hone, flag.second.c_str()) == HONE_OK;
        });
    }

    bool add_pass(hone_optimizer *hone, const Pass &pass, LiveInputs &live) const {
        if (!pass.is_supported) {
            say(SPV_MSG_ERROR, "spirv-hone does not support " + pass.name);
            return false;
        }
        read_set(pass.live_locations, live.read.components, uint8_t{ALL_COMPONENTS});
        read_set(pass.live_built_ins, live.read.built_ins, true);
        if (pass.step && add_interface_step(hone, *pass.step, &live) != HONE_OK) return false;
        return std::all_of(pass.flags.begin(), pass.flags.end(), [&](const std::string &flag) {
            return hone_set_flag(hone, flag.c_str()) == HONE_OK;
        });
    }

    bool run(const uint32_t *words, size_t count, std::vector<uint32_t> &optimized,
             const hone::RunOptions &options) {
        if (options.runs_validator && !validate(words, count, options.validator)) return false;
        Hone hone = create();
        if (!hone || !set_options(hone.get(), options)) return false;
        std::vector<LiveInputs> live(passes.size());
        for (size_t i = 0; i < passes.size(); i++)
            if (!add_pass(hone.get(), passes[i], live[i])) return false;

        const uint32_t *out = nullptr;
        size_t out_count = 0;
        if (hone_run(hone.get(), words, count, &out, &out_count) != HONE_OK) return false;
        if (validates_after_all && !validate(out, out_count, options.validator)) return false;
        for (size_t i = 0; i < passes.size(); i++) {
            if (passes[i].step != ANALYZE_LIVE_INPUTS) continue;
            write_set(passes[i].live_locations, live[i].read.components);
            write_set(passes[i].live_built_ins, live[i].read.built_ins);
        }
        optimized.assign(out, out + out_count);
        return true;
    }
};

Optimizer::Optimizer(spv_target_env env) : impl_(std::make_unique<Impl>()) { impl_->environment = env; }
Optimizer::~Optimizer() = default;

void Optimizer::SetTargetEnv(const spv_target_env env) { impl_->environment = env; }
void Optimizer::SetMessageConsumer(MessageConsumer consumer) { impl_->consumer = std::move(consumer); }
const MessageConsumer &Optimizer::consumer() const { return impl_->consumer; }

Optimizer &Optimizer::RegisterPass(PassToken &&pass) {
    if (pass.impl_) impl_->passes.push_back(std::move(*pass.impl_));
    return *this;
}

Optimizer &Optimizer::RegisterPerformancePasses() { return RegisterPerformancePasses(false); }
Optimizer &Optimizer::RegisterSizePasses() { return RegisterSizePasses(false); }
Optimizer &Optimizer::RegisterLegalizationPasses() { return RegisterLegalizationPasses(false); }

Optimizer &Optimizer::RegisterPerformancePasses(bool preserve_interface) {
    impl_->add_flag("-O", preserve_interface);
    return *this;
}

Optimizer &Optimizer::RegisterSizePasses(bool preserve_interface) {
    impl_->add_flag("-Os", preserve_interface);
    return *this;
}

Optimizer &Optimizer::RegisterLegalizationPasses(bool preserve_interface) {
    impl_->add_flag("--legalize-hlsl", preserve_interface);
    return *this;
}

bool Optimizer::FlagHasValidForm(const std::string &flag) const {
    if (flag == "-O" || flag == "-Os" || (flag.size() > 2 && flag.compare(0, 2, "--") == 0)) return true;
    impl_->say(SPV_MSG_ERROR, "'" + flag + "' is not a flag: expected -O, -Os, --name or --name=value");
    return false;
}

bool Optimizer::RegisterPassFromFlag(const std::string &flag) { return RegisterPassFromFlag(flag, false); }

bool Optimizer::RegisterPassFromFlag(const std::string &flag, bool preserve_interface) {
    Hone trial = impl_->create();
    if (!trial || !FlagHasValidForm(flag) || hone_set_flag(trial.get(), flag.c_str()) != HONE_OK)
        return false;
    impl_->add_flag(flag, preserve_interface);
    return true;
}

bool Optimizer::RegisterPassesFromFlags(const std::vector<std::string> &flags) {
    return RegisterPassesFromFlags(flags, false);
}

bool Optimizer::RegisterPassesFromFlags(const std::vector<std::string> &flags, bool preserve_interface) {
    return std::all_of(flags.begin(), flags.end(), [&](const std::string &flag) {
        return RegisterPassFromFlag(flag, preserve_interface);
    });
}

bool Optimizer::Run(const uint32_t *original_binary, size_t original_binary_size,
                    std::vector<uint32_t> *optimized_binary) const {
    return Run(original_binary, original_binary_size, optimized_binary, OptimizerOptions());
}

bool Optimizer::Run(const uint32_t *original_binary, const size_t original_binary_size,
                    std::vector<uint32_t> *optimized_binary, const ValidatorOptions &options,
                    bool skip_validation) const {
    OptimizerOptions all;
    all.set_run_validator(!skip_validation);
    all.set_validator_options(options);
    return Run(original_binary, original_binary_size, optimized_binary, all);
}

bool Optimizer::Run(const uint32_t *original_binary, const size_t original_binary_size,
                    std::vector<uint32_t> *optimized_binary, const spv_optimizer_options opt_options) const {
    OptimizerOptions defaults;
    return impl_->run(
        original_binary, original_binary_size, *optimized_binary,
        hone::read_options(opt_options ? opt_options : static_cast<spv_optimizer_options>(defaults)));
}

std::vector<const char *> Optimizer::GetPassNames() const {
    std::vector<const char *> names;
    names.reserve(impl_->passes.size());
    for (const Pass &pass : impl_->passes) names.push_back(pass.name.c_str());
    return names;
}

Optimizer &Optimizer::SetPrintAll(std::ostream *out) {
    impl_->print_all = out;
    return *this;
}

Optimizer &Optimizer::SetTimeReport(std::ostream *out) {
    impl_->time_report = out;
    return *this;
}

Optimizer &Optimizer::SetValidateAfterAll(bool validate) {
    impl_->validates_after_all = validate;
    return *this;
}

} // namespace spvtools
