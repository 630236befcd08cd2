#include "driver/test/campaign.h"

#include "driver/test/blame.h"
#include "pbt/inputs/generator.h"
#include "pbt/inputs/shrinking.h"
#include "pbt/inputs/variation.h"

#include <fmt/core.h>

#include <unordered_set>

namespace gradus::driver::test {
namespace {

using pbt::Dice;
using pbt::inputs::Recipe;

constexpr unsigned usual_cases = 500, cases_if_promising = 2'000;
constexpr unsigned largest_size = 24;
constexpr unsigned most_fruitless_attempts = 200;
constexpr unsigned most_runs_of_main = 30, guided_attempts = 20;
constexpr size_t most_shrinking_runs = 3'000, most_endless_runs = 25;
constexpr pbt::inputs::Number largest_small_number = 100;

// The budgets of a campaign, for each case that is asked for.
constexpr uint64_t effort_for_each_case = 60'000, steps_for_each_case = 100'000;
// Calls that did not end: after the first count there are no more large numbers, and after the second no
// calls.
constexpr unsigned overruns_while_wild = 6, most_overruns = 16, weight_of_timeout = 3;

bool is_small(const Input& input) {
    return std::ranges::all_of(input.blocks, [](const pbt::inputs::Block& block) {
        return std::ranges::all_of(block.cells, [](const auto& each) {
            const auto& [slot, value, is_pinned] = each.second;
            return slot.type->is_pointer() || slot.width() == 8 ||
                   pbt::inputs::magnitude(pbt::inputs::number_in(value)) <=
                       largest_small_number * (slot.is_float() ? pbt::inputs::float_unit : 1);
        });
    });
}

class Campaign {
public:
    Campaign(const ir::Module& module, pbt::inputs::Premises premises, Runner& runner,
             const CampaignSettings& settings, const ir::SourceFiles& files)
        : module_(module), premises_(std::move(premises)), runner_(runner), settings_(settings),
          files_(files),
          seeks_excuses_(!premises_.is_precise() && !premises_.is_main() && !settings.is_strict &&
                         premises_.function.contract.precondition.location.file != nullptr) {}

    Findings run() && {
        for (unsigned attempt = 0; goes_on(); ++attempt) {
            ++fruitless_;
            if (std::optional<Input> input = next_input(attempt);
                input && seen_.insert(input->identity()).second)
                try_input(std::move(*input));
            // Nothing can keep these promises, or the solver cannot see how.
            if (fruitless_ == most_fruitless_attempts / 4 && seen_.empty())
                premises_.promises.clear();
            if (!settings_.cases && cases_ == usual_cases && calls() == cases_ && failures_.empty() &&
                has_more_to_show())
                cases_ = cases_if_promising;
        }
        pick_failure();
        if (!findings_.failure && findings_.endless)
            shrink(*findings_.endless, most_endless_runs,
                   [](const Sample& smaller) { return smaller.ending.is_out_of_steps; });
        if (seen_.empty())
            explain_obstacle();
        findings_.coverage = runner_.coverage();
        return std::move(findings_);
    }

private:
    [[nodiscard]] size_t calls() const { return findings_.passed + findings_.stopped + failures_.size(); }

    /// A text has far more forms than a number or a shape.
    [[nodiscard]] bool has_more_to_show() const {
        const auto has_text = [](const Input& input) {
            return std::ranges::any_of(input.blocks, [](const pbt::inputs::Block& block) {
                return block.variable == nullptr && block.type->size == 1;
            });
        };
        return std::ranges::any_of(novelties_, has_text) || !runner_.coverage().unreached.empty();
    }

    /// The calls past the usual number get no budget of their own, so a costly function has few of them.
    [[nodiscard]] bool goes_on() const {
        const unsigned cases = premises_.is_main() ? std::min(cases_, most_runs_of_main) : cases_;
        const uint64_t budget = std::max(settings_.cases.value_or(usual_cases), 200U);
        return (failures_.empty() || seeks_excuses_) && calls() < cases &&
               seen_.size() < 2 * uint64_t{cases} + most_fruitless_attempts &&
               fruitless_ < most_fruitless_attempts && overruns_ < most_overruns &&
               effort_ < effort_for_each_case * budget && steps_ < steps_for_each_case * budget;
    }

    std::optional<Input> next_input(unsigned attempt) {
        Dice dice(settings_.seed, attempt);
        const int ceiling =
            static_cast<int>(std::min(2 + attempt / (premises_.is_main() ? 1 : 8), largest_size));
        Recipe recipe{.size =
                          static_cast<unsigned>(dice.between(dice.percent(50) ? 1 : ceiling / 2, ceiling)),
                      .may_be_wild =
                          (premises_.is_precise() || settings_.is_strict) && overruns_ < overruns_while_wild};
        // Where large inputs are hard to find, most of the effort goes to sizes that have worked.
        if (!seen_.empty() && dice.percent(90))
            recipe.size = std::min(recipe.size, workable_size_);
        std::optional<Input> guide;
        if (settings_.first_guess && attempt < guided_attempts)
            guide = settings_.first_guess;
        else if (!novelties_.empty() && dice.percent(30))
            guide = varied(novelties_[novelties_.size() - 1 - dice.below(1 + dice.below(novelties_.size()))],
                           premises_, recipe, dice);
        recipe.guide.input = guide ? &*guide : nullptr;
        pbt::inputs::Generated generated = generate(premises_, recipe, dice);
        effort_ += generated.effort;
        workable_size_ = generated.input ? std::min(workable_size_ + 1, largest_size)
                                         : std::max(workable_size_ * 2 / 3, 4U);
        if (!generated.input && generated.obstacle != nullptr)
            ++obstacles_[generated.obstacle->text];
        return std::move(generated.input);
    }

    [[nodiscard]] bool counts(const Sample& sample) const {
        if (settings_.is_sought)
            return sample.ending.is_failure() && settings_.is_sought(sample.ending);
        return sample.ending.is_failure() &&
               (settings_.is_strict || is_to_blame(module_, premises_.function, sample.input, sample.ending,
                                                   unset_global(sample.input).has_value()));
    }

    /// One that the input leaves as the program starts.
    [[nodiscard]] std::optional<std::string> unset_global(const Input& input) const {
        for (const std::string& name : settings_.shared_state)
            if (std::ranges::none_of(input.blocks, [&](const pbt::inputs::Block& each) {
                    return each.variable != nullptr && each.variable->is_memory() &&
                           each.variable->source_name == name;
                }))
                return name;
        return std::nullopt;
    }

    [[nodiscard]] std::string reason_to_discard(const Sample& sample) const {
        const Ending& ending = sample.ending;
        switch (ending.kind) {
        case Ending::Kind::Invalid:
            return fmt::format("they did not meet '{}'", ending.text);
        case Ending::Kind::TooLong:
            return "they took too long";
        case Ending::Kind::Refused:
            return "they would act outside the process, as only --allow-effects lets them";
        case Ending::Kind::Undefined:
            return fmt::format("they led to a call of '{}', which is not defined", ending.text);
        default:
            if (is_to_blame(module_, premises_.function, sample.input, ending, false))
                if (const auto global = unset_global(sample.input))
                    return fmt::format(
                        "'?' may stand for another value of '{}', without which they fail '{}'", *global,
                        ending.text);
            return fmt::format(
                "{} may rule them out: {}", premises_.is_precise() ? "code with no contract" : "'?'",
                ending.kind == Ending::Kind::Crashed ? "they crash"
                                                     : fmt::format("they fail '{}' on line {}", ending.text,
                                                                   locate(ending.place, files_).line));
        }
    }

    void try_input(Input input) {
        Sample sample{std::move(input)};
        sample.ending = runner_.run(sample.input);
        const Ending::Kind kind = sample.ending.kind;
        steps_ += sample.ending.steps;
        fruitless_ = kind == Ending::Kind::Invalid ? fruitless_ : 0;
        const bool has_passed = kind == Ending::Kind::Returned || kind == Ending::Kind::Stopped;
        if (seeks_excuses_ && (has_passed || sample.ending.is_failure()))
            excuses_.note(sample.input, has_passed);
        if (has_passed) {
            ++(kind == Ending::Kind::Returned ? findings_.passed : findings_.stopped);
            if (sample.ending.is_novel)
                novelties_.push_back(std::move(sample.input));
        } else if (counts(sample)) {
            failures_.push_back(std::move(sample));
        } else {
            ++findings_.discards[reason_to_discard(sample)];
            if (kind == Ending::Kind::Undefined)
                findings_.undefined = sample.ending.text;
            if (kind == Ending::Kind::TooLong)
                overruns_ += sample.ending.is_out_of_steps ? 1 : weight_of_timeout;
            if (sample.ending.is_out_of_steps && !findings_.endless && !settings_.is_sought &&
                is_small(sample.input) && premises_.is_precise() && !sample.input.guesses_callbacks &&
                !premises_.is_main())
                findings_.endless = std::move(sample);
        }
    }

    void shrink(Sample& sample, size_t most_runs, const std::function<bool(const Sample&)>& is_acceptable) {
        sample.input = pbt::inputs::shrink(premises_, sample.input, most_runs, [&](const Input& input) {
            const Sample smaller = {input, runner_.run(input)};
            // A shorter command line may well make a longer run.
            const bool is_better = smaller.ending.is_like(sample.ending) && is_acceptable(smaller) &&
                                   (!premises_.is_main() || smaller.ending.steps <= sample.ending.steps);
            if (is_better)
                sample.ending = smaller.ending;
            return is_better;
        });
    }

    void pick_failure() {
        if (failures_.empty())
            return;
        excuses_.settle();
        for (Sample& failure : failures_) {
            if (const std::string excuse = excuses_.excuse_for(failure.input); !excuse.empty())
                ++findings_.discards[fmt::format("'?' may stand for '{}', without which they fail '{}'",
                                                 excuse, failure.ending.text)];
            else if (!findings_.failure)
                findings_.failure = std::move(failure);
        }
        if (findings_.failure)
            shrink(*findings_.failure, most_shrinking_runs, [&](const Sample& smaller) {
                return counts(smaller) && excuses_.excuse_for(smaller.input).empty();
            });
    }

    void explain_obstacle() {
        const auto worst =
            std::ranges::max_element(obstacles_, {}, [](const auto& each) { return each.second; });
        findings_.obstacle =
            worst == obstacles_.end()
                ? "no values were found that meet all of 'requires'"
                : fmt::format("no input was found that meets '{}' and the rest of 'requires'", worst->first);
    }

    const ir::Module& module_;
    pbt::inputs::Premises premises_;
    Runner& runner_;
    const CampaignSettings& settings_;
    const ir::SourceFiles& files_;
    const bool seeks_excuses_;
    unsigned cases_ = settings_.cases.value_or(usual_cases);
    Findings findings_;
    Excuses excuses_;
    std::vector<Sample> failures_;
    std::vector<Input> novelties_;
    std::unordered_set<std::string> seen_;
    std::map<std::string, unsigned> obstacles_;
    unsigned fruitless_ = 0, overruns_ = 0, workable_size_ = largest_size;
    uint64_t effort_ = 0, steps_ = 0;
};

} // namespace

Findings run_campaign(const ir::Module& module, pbt::inputs::Premises premises, Runner& runner,
                      const CampaignSettings& settings, const ir::SourceFiles& files) {
    return Campaign(module, std::move(premises), runner, settings, files).run();
}

} // namespace gradus::driver::test
