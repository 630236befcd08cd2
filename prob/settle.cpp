#include "prob/settle.h"

#include "prob/compiled/compiled_program.h"
#include "prob/exact/collapse.h"
#include "prob/exact/reduce.h"
#include "prob/explain.h"
#include "prob/extract/extraction.h"
#include "prob/network/batch.h"
#include "prob/surveyor.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::prob {
namespace {

using Method = Evidence::Method;

// For each claim. Exact work comes in two portions: a small one first, and a large one if sampling fails.
constexpr uint64_t first_exact_budget = 10'000'000;
constexpr uint64_t last_exact_budget = 600'000'000;
constexpr uint64_t network_budget = 5'000'000'000; ///< In units of NetworkSampler::cost.
constexpr uint64_t fewest_network_runs = 2'000;
constexpr uint64_t search_budget = 400'000'000; ///< For a sample to show, at each spread.
constexpr uint64_t fewest_search_runs = 200;
constexpr uint64_t most_compiled_runs = 1'000'000;
constexpr double compiled_seconds = 12;

constexpr const char* choice_is_no_draw = "it depends on 'gr_choice', which has no probability";

bool may_be_true(const Network& network, Root root) {
    const Node& node = network.nodes[network.roots[root]];
    return node.op != Op::Constant || node.detail != 0;
}

class Settler {
public:
    Settler(const Program& program, const Settings& settings) : program_(program), settings_(settings) {}

    Result run() && {
        if (settings_.wants_surveys)
            surveyor_.emplace(program_, settings_);
        std::vector<size_t> settled;
        for (number_ = 0; number_ < program_.claims().size(); ++number_) {
            if (settings_.function && *settings_.function != claim().obligation.function)
                continue;
            result_.findings.push_back({claim().obligation});
            settle_claim();
            settled.push_back(number_);
        }
        // Only now, since further runs would move a source's generator on.
        for (size_t i = 0; surveyor_ && i < settled.size(); ++i)
            if (std::optional<Evidence>& evidence = result_.findings[i].evidence)
                evidence->survey = std::make_shared<Survey>(
                    evidence->method == Method::Compiled ? surveyor_->of_compiled(settled[i], *compiled_)
                                                         : surveyor_->of_network(settled[i]));
        return std::move(result_);
    }

private:
    /// Why a claim is left to the compiled program, and with what risk of a wrong verdict.
    struct HandOver {
        std::string reason;
        ir::Location location;
        double risk;
    };

    [[nodiscard]] const Claim& claim() const { return program_.claims()[number_]; }
    [[nodiscard]] double whole_risk() const { return 1 - claim().confidence; }
    ir::Diagnostic& say(ir::Diagnostic diagnostic) {
        return result_.diagnostics.emplace_back(std::move(diagnostic));
    }

    void settle_claim() {
        if (const size_t count = program_.entries().size(); count != 1) {
            say(explain_undecided(
                claim(), count == 0 ? "none of these files defines 'main'" : "several files define 'main'",
                "give `gradus verify` the files of one whole program"));
            return;
        }
        const std::optional<HandOver> rest =
            settings_.loose_float_flag
                ? HandOver{"'" + *settings_.loose_float_flag + "' may change how floats are computed",
                           {},
                           whole_risk()}
                : try_network();
        if (!rest)
            return;
        try {
            sample_compiled(rest->risk);
        } catch (const CannotSample& refusal) {
            refusal_ = refusal.what();
            say(explain_undecided(claim(), "the compiled program cannot be sampled, since " + *refusal_));
        }
        result_.diagnostics.back().notes.push_back(
            {ir::Note::Kind::Note, "the compiled program is sampled, since " + rest->reason, rest->location});
    }

    ir::Diagnostic& conclude(Decision decision, const Evidence& evidence) {
        Finding& finding = result_.findings.back();
        finding.evidence = evidence;
        if (decision == Decision::AtLeast)
            finding.status =
                evidence.method <= Method::CentralLimit ? ir::Status::Proved : ir::Status::Tested;
        return say(explain_verdict(claim(), decision, evidence));
    }

    ir::Diagnostic& conclude(const Trial& trial, Method method) {
        const Evidence evidence{method,     trial.test.interval(), trial.test.observations(),
                                trial.runs, settings_.seed,        trial.test.estimate()};
        return evidence.samples == 0 ? say(explain_never_reached(claim(), evidence))
                                     : conclude(trial.decision, evidence);
    }

    void draw_graph(const Network& network, std::string_view stage) {
        const ir::Obligation& obligation = claim().obligation;
        if (settings_.wants_graphs)
            result_.graphviz += to_graphviz(
                network, fmt::format("{}: {} ({})", to_string(obligation.location), obligation.text, stage));
    }

    [[nodiscard]] uint64_t runs_allowed(const NetworkSampler& sampler) const {
        return settings_.most_runs.value_or(std::max(network_budget / sampler.cost(), fewest_network_runs));
    }

    /// It is looked for in the network as it was extracted, whose draws are the program's.
    std::optional<Sample> find_sample(const Network& network, Outcome wanted) {
        for (const double spread : {1, 2, 4}) {
            NetworkSampler sampler(network, settings_.seed, settings_.jobs, spread);
            const uint64_t most_runs = std::max(search_budget / sampler.cost(), fewest_search_runs);
            if (const std::optional<uint64_t> run = find_run(sampler, wanted, most_runs))
                return extraction_->sample(number_, seed_of_run(settings_.seed, *run), &network, spread);
        }
        return std::nullopt;
    }

    void add_counterexample(ir::Diagnostic& diagnostic, const Network& network) {
        const std::optional<Sample> sample = find_sample(network, Outcome::Breaks);
        diagnostic.notes.push_back(
            sample ? as_counterexample(*sample)
                   : ir::Note{.message = "the runs that break it are too rare to show one"});
    }

    bool try_exactly(const Network& network, uint64_t budget) {
        const std::optional<Reduction> reduction = reduce(network, claim().probability, budget);
        if (!reduction)
            return false;
        draw_graph(network_of(*reduction), "simplified");
        if (reduction->decision == Decision::Open) {
            say(explain_never_reached(claim(), std::nullopt));
            return true;
        }
        ir::Diagnostic& verdict = conclude(
            reduction->decision,
            {reduction->uses_central_limit ? Method::CentralLimit : Method::Exact, reduction->probability});
        if (reduction->decision == Decision::Below)
            add_counterexample(verdict, network);
        return true;
    }

    HandOver hand_over(const Network& network, double risk) {
        const std::optional<Sample> sample = find_sample(network, Outcome::Unknown);
        if (!sample || sample->ending.empty())
            return {"the network does not describe every run", {}, risk};
        return {sample->ending, sample->ended_at, risk};
    }

    std::optional<HandOver> try_network() {
        if (!extraction_)
            extraction_ = extract(program_, settings_.arguments);
        const Value strays = extraction_->claims[number_].roots[Strays];
        if (extraction_->is_exhausted && strays != no)
            return HandOver{extraction_->obstacles.back().reason, extraction_->obstacles.back().location,
                            whole_risk()};
        const Network network = extraction_->network_of(number_);
        draw_graph(network, "extracted");
        if (std::ranges::count(network.nodes, Op::Undefined, &Node::op) > 0)
            return HandOver{
                "the claim may depend on a value that is uninitialised or not modelled", {}, whole_risk()};
        if (std::ranges::any_of(network.nodes, [](const Node& node) {
                return node.op == Op::Draw && node.law() == ir::Law::Choice;
            })) {
            say(explain_undecided(claim(), choice_is_no_draw));
            return std::nullopt;
        }
        if (strays == yes)
            return hand_over(network, whole_risk());
        if (try_exactly(network, first_exact_budget))
            return std::nullopt;

        // Until it meets a run that it does not describe, the network's test is one of the program. The test
        // that takes over then needs a risk of its own.
        const bool is_partial = may_be_true(network, Strays) || may_be_true(network, CutShort);
        const double risk = whole_risk() / (is_partial ? 2 : 1);
        const Network collapsed = collapse(network);
        NetworkSampler sampler(collapsed, settings_.seed, settings_.jobs);
        const Trial trial = run_trial(sampler, {claim().probability, risk}, runs_allowed(sampler));
        if (trial.ended_by)
            return hand_over(network, risk);
        if (trial.decision == Decision::Open && try_exactly(network, last_exact_budget))
            return std::nullopt;
        draw_graph(collapsed, "simplified");
        ir::Diagnostic& verdict = conclude(trial, Method::Network);
        if (trial.decision == Decision::Below)
            add_counterexample(verdict, network);
        return std::nullopt;
    }

    void start_compiled() {
        if (refusal_)
            throw CannotSample(*refusal_);
        if (compiled_)
            return;
        for (const auto& [function, location] : unmarked_randomness(program_))
            say({ir::Severity::Warning,
                 "passert",
                 location,
                 fmt::format("'{}' is not a draw, so all the samples may get the same values from it",
                             function),
                 {{ir::Note::Kind::Hint, "call it from a function that is marked GR_SOURCE"}}});
        if (surveyor_ && extraction_ && program_.claims().size() > 1)
            surveyor_->extract_networks();
        Hooks hooks = add_hooks(program_, /*measures=*/surveyor_.has_value());
        compiled_.emplace(std::move(hooks),
                          CompiledProgram::Setup{settings_.build(), settings_.arguments, settings_.seed,
                                                 settings_.jobs, settings_.links_foreign_code});
        if (surveyor_)
            compiled_->observe = std::bind_front(&Surveyor::observe, &*surveyor_);
    }

    void sample_compiled(double risk) {
        start_compiled();
        compiled_->turn_to(number_, settings_.most_runs ? INFINITY : compiled_seconds);
        const Trial trial = run_trial(*compiled_, {claim().probability, risk},
                                      settings_.most_runs.value_or(most_compiled_runs));
        if (trial.stopped_runs > 0)
            say(explain_stopped_runs(claim(), trial, compiled_->first_with(Outcome::Stopped)));
        if (trial.ended_by == Outcome::InvalidDraw) {
            say(explain_invalid_draw(claim(), compiled_->first_with(Outcome::InvalidDraw)));
        } else if (trial.ended_by == Outcome::Chose) {
            say(explain_undecided(claim(), choice_is_no_draw));
        } else if (trial.ended_by) {
            say(explain_undecided(claim(),
                                  "a run did not finish: " + compiled_->first_with(*trial.ended_by).ending));
        } else {
            ir::Diagnostic& verdict = conclude(trial, Method::Compiled);
            if (trial.decision == Decision::Below)
                verdict.notes.push_back(as_counterexample(compiled_->first_with(Outcome::Breaks)));
        }
    }

    const Program& program_;
    const Settings& settings_;
    size_t number_ = 0; ///< Of the claim at hand.
    std::optional<Extraction> extraction_;
    std::optional<Surveyor> surveyor_;
    std::optional<CompiledProgram> compiled_;
    std::optional<std::string> refusal_; ///< Why there can be none.
    Result result_;
};

} // namespace

Result settle(const Program& program, const Settings& settings) {
    return Settler(program, settings).run();
}

} // namespace gradus::prob
