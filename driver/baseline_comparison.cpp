#include "driver/baseline_comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace gradus::driver {
namespace {

bool is_proved(const Baseline::Obligation* obligation) {
    return obligation->is_proved;
}

bool is_proved(const Outcome* outcome) {
    return outcome->status == ir::Status::Proved;
}

constexpr auto has_proof = [](const auto* each) { return is_proved(each); };

std::string without_blanks(std::string text) {
    std::erase_if(text, [](unsigned char each) { return std::isspace(each) != 0; });
    return text;
}

/// The share of the longer text that the two have in common at their ends.
double resemblance(std::string_view first, std::string_view second) {
    const auto common_start = [](const auto& one, const auto& other) {
        return static_cast<double>(std::ranges::mismatch(one, other).in1 - one.begin());
    };
    return (common_start(first, second) +
            common_start(std::views::reverse(first), std::views::reverse(second))) /
           static_cast<double>(std::max({first.size(), second.size(), size_t{1}}));
}

/// Other obligations go when the code that needed them does.
bool is_promise(std::string_view kind) {
    using enum ir::ObligationKind;
    return std::ranges::any_of(std::array{Ensures, MayEnsure, Passert, Expectation},
                               [&](ir::ObligationKind each) { return ir::to_string(each) == kind; });
}

class Comparison {
public:
    Comparison(const CurrentFunction& now, ir::Diagnostics& losses) : now_(now), losses_(losses) {}

    void compare(const std::vector<Baseline::Obligation>& recorded) {
        if (now_.is_unchecked && std::ranges::count_if(recorded, &Baseline::Obligation::is_proved) >
                                     std::ranges::count_if(now_.outcomes, has_proof))
            return say(ir::Severity::Error, now_.location,
                       fmt::format("'{}' is now trusted, but the baseline has proofs of it", now_.name));

        std::map<std::pair<std::string, std::string>, Group> by_text;
        for (const Baseline::Obligation& each : recorded)
            by_text[{each.kind, without_blanks(each.text)}].before.push_back(&each);
        for (const Outcome* each : now_.outcomes)
            by_text[{recorded_kind(*each), without_blanks(each->obligation.text)}].after.push_back(each);

        // What is left over may be the same obligation in other words.
        std::map<std::string, Leftovers> by_kind;
        for (auto& [key, group] : by_text) {
            const auto& [kind, text] = key;
            Leftovers& rest = by_kind[kind];
            if (is_promise(kind) && group.before.empty())
                rest.has_new_promise |= text != "true" && std::ranges::all_of(group.after, has_proof);
            else if (is_promise(kind) && group.after.empty() && std::ranges::all_of(group.before, has_proof))
                rest.dropped_promises.push_back(group.before.front());
            pair_equal_texts(group);
            rest.before.insert(rest.before.end(), group.before.begin(), group.before.end());
            rest.after.insert(rest.after.end(), group.after.begin(), group.after.end());
        }

        const bool had_no_check = std::ranges::all_of(recorded, &Baseline::Obligation::is_proved);
        for (auto& [kind, rest] : by_kind) {
            // Back into source order.
            std::ranges::sort(rest.before);
            std::ranges::stable_sort(rest.after, {}, [](const Outcome* each) {
                return std::pair(each->obligation.location.line, each->obligation.location.column);
            });
            pair_similar_texts(rest);
            if (rest.before.size() != rest.after.size()) {
                // A check that has gone must not vouch for a new one while a proof is unaccounted for.
                pair_by_status(rest, true);
                std::ranges::stable_partition(rest.before, std::not_fn(has_proof));
            }
            pair_in_order(rest);
            if (had_no_check)
                for (const Outcome* added : rest.after)
                    report(*added, fmt::format("the baseline has all of '{}' as proved", now_.name));
            // Nothing here can tell whether the new promise is as strong.
            for (const Baseline::Obligation* dropped : rest.dropped_promises)
                say(rest.has_new_promise ? ir::Severity::Warning : ir::Severity::Error, now_.location,
                    fmt::format("'{}' no longer claims '{}' ({}), which the baseline has as proved",
                                now_.name, dropped->text, kind));
        }
    }

private:
    /// Pairing takes from it those that it has paired.
    struct Group {
        std::vector<const Baseline::Obligation*> before;
        std::vector<const Outcome*> after;
    };

    struct Leftovers : Group {
        std::vector<const Baseline::Obligation*> dropped_promises;
        bool has_new_promise = false;
    };

    void pair_equal_texts(Group& group) {
        if (group.before.size() != group.after.size()) {
            // A proved copy that is new must not vouch for the original.
            if (std::ranges::all_of(group.before, has_proof))
                std::ranges::stable_partition(group.after, has_proof);
            else
                for (const bool proved : {true, false})
                    pair_by_status(group, proved);
        }
        pair_in_order(group);
    }

    void pair_similar_texts(Group& group) {
        std::erase_if(group.after, [&](const Outcome* outcome) {
            if (is_proved(outcome))
                return false;
            const auto likeness = [&](const Baseline::Obligation* each) {
                return std::pair(resemblance(each->text, outcome->obligation.text), !each->is_proved);
            };
            const auto likest = std::ranges::max_element(group.before, {}, likeness);
            if (likest == group.before.end() || likeness(*likest).first < 0.7)
                return false;
            pair(**likest, *outcome);
            group.before.erase(likest);
            return true;
        });
    }

    static void pair_by_status(Group& group, bool proved) {
        const auto is_alike = [&](const auto* each) { return is_proved(each) == proved; };
        const auto pairs = std::min(std::ranges::count_if(group.before, is_alike),
                                    std::ranges::count_if(group.after, is_alike));
        const auto drop_paired = [&](auto& list) {
            auto left = pairs;
            std::erase_if(list, [&](const auto* each) { return is_alike(each) && left-- > 0; });
        };
        drop_paired(group.before);
        drop_paired(group.after);
    }

    /// From the last.
    void pair_in_order(Group& group) {
        for (; !group.before.empty() && !group.after.empty(); group.before.pop_back(), group.after.pop_back())
            pair(*group.before.back(), *group.after.back());
    }

    void pair(const Baseline::Obligation& before, const Outcome& after) {
        if (before.is_proved)
            report(after, fmt::format("the baseline has {} as proved",
                                      before.text == after.obligation.text ? "it" : "'" + before.text + "'"));
    }

    /// One that has failed is an error already.
    void report(const Outcome& outcome, const std::string& reason) {
        if (outcome.status == ir::Status::Proved || outcome.status == ir::Status::Failed)
            return;
        const ir::Obligation& obligation = outcome.obligation;
        say(ir::Severity::Error, obligation.location,
            fmt::format("'{}' ({}) is only {}, but {}", obligation.text, to_string(obligation.kind),
                        to_string(outcome.status), reason));
        if (obligation.related.file != nullptr)
            losses_.back().notes.push_back(
                {.message = obligation.related_text, .location = obligation.related});
    }

    void say(ir::Severity severity, const ir::Location& location, std::string message) {
        losses_.push_back({severity, "baseline", location, std::move(message)});
    }

    const CurrentFunction& now_;
    ir::Diagnostics& losses_;
};

} // namespace

std::string recorded_kind(const Outcome& outcome) {
    return std::string(outcome.is_framing ? "framing" : to_string(outcome.obligation.kind));
}

void report_losses(const std::vector<Baseline::Obligation>& recorded, const CurrentFunction& now,
                   ir::Diagnostics& losses) {
    Comparison(now, losses).compare(recorded);
}

} // namespace gradus::driver
