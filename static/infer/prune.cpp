#include "static/infer/prune.h"

#include <algorithm>
#include <deque>

namespace gradus::infer {
namespace {

/// A try at doing without some guesses.
struct Omission {
    std::vector<size_t> chosen;
    std::set<size_t> absent; ///< Those, and the guesses that have turned out to rest on them.
};

/// What a reading says of one omission.
struct Outcome {
    const Reading& reading;
    FunctionNames affected;
    std::set<size_t> newly_broken;
};

/// Tries omissions. Those that bear on different functions share a reading.
class Omitter {
public:
    Omitter(Trials& trials, const Survey& survey, const Guesses& guesses)
        : trials_(trials), survey_(survey), guesses_(guesses) {
        for (const auto& [site, chosen] : indices_by_site(guesses))
            pending_.push_back({chosen, {chosen.begin(), chosen.end()}});
    }

    /// Starts with each site as a whole.
    void run(const std::function<void(const Omission&, const Outcome&)>& conclude) {
        while (!pending_.empty()) {
            const std::vector<Omission> batch = take_batch();
            std::set<size_t> absent = dropped;
            for (const Omission& omission : batch)
                absent.insert(omission.absent.begin(), omission.absent.end());
            Guesses present;
            std::vector<size_t> indices;
            for (size_t index = 0; index < guesses_.size(); ++index) {
                if (!absent.contains(index)) {
                    present.push_back(guesses_[index]);
                    indices.push_back(index);
                }
            }
            const std::unique_ptr<Reading> reading = trials_.read(present);
            for (const Omission& omission : batch) {
                Outcome outcome{*reading, affected_by(omission)};
                for (const auto& [guess, functions] : reading->broken)
                    if (std::ranges::any_of(functions, [&](const std::string& each) {
                            return outcome.affected.contains(each);
                        }))
                        outcome.newly_broken.insert(indices[guess]);
                conclude(omission, outcome);
            }
        }
    }

    void try_next(std::vector<size_t> chosen) {
        const std::set<size_t> absent(chosen.begin(), chosen.end());
        pending_.push_front({std::move(chosen), absent});
    }

    void try_again(Omission omission, const Outcome& outcome) {
        omission.absent.insert(outcome.newly_broken.begin(), outcome.newly_broken.end());
        pending_.push_front(std::move(omission));
    }

    std::set<size_t> dropped;

private:
    [[nodiscard]] FunctionNames affected_by(const Omission& omission) const {
        FunctionNames affected;
        for (const size_t index : omission.absent) {
            const Site& site = guesses_[index].site;
            affected.insert(site.function);
            if (site.kind != Site::Kind::Invariant)
                affected.insert(survey_.callers(site.function).begin(), survey_.callers(site.function).end());
        }
        return affected;
    }

    std::vector<Omission> take_batch() {
        std::vector<Omission> batch;
        FunctionNames taken;
        for (Omission& omission : std::exchange(pending_, {})) {
            if (std::ranges::all_of(omission.chosen, [&](size_t index) { return dropped.contains(index); }))
                continue;
            FunctionNames affected = affected_by(omission);
            if (std::ranges::any_of(affected,
                                    [&](const std::string& each) { return taken.contains(each); })) {
                pending_.push_back(std::move(omission));
            } else {
                taken.merge(affected);
                batch.push_back(std::move(omission));
            }
        }
        return batch;
    }

    Trials& trials_;
    const Survey& survey_;
    const Guesses& guesses_;
    std::deque<Omission> pending_;
};

using Checks = std::map<std::string, size_t>;

size_t checks_in(const Checks& checks, const FunctionNames& functions) {
    size_t total = 0;
    for (const std::string& function : functions)
        total += checks.contains(function) ? checks.at(function) : 0;
    return total;
}

bool does_harm(const Outcome& outcome, const Checks& before) {
    const Reading& reading = outcome.reading;
    return reading.module == nullptr ||
           checks_in(reading.checks, outcome.affected) > checks_in(before, outcome.affected) ||
           (outcome.newly_broken.empty() &&
            std::ranges::any_of(outcome.affected,
                                [&](const std::string& each) { return reading.rejected.contains(each); }));
}

} // namespace

void prune(Trials& trials, const Survey& survey, Guesses& guesses, const Reading& reading) {
    Checks checks = reading.checks;
    Omitter omitter(trials, survey, guesses);
    omitter.run([&](const Omission& omission, const Outcome& outcome) {
        if (does_harm(outcome, checks)) {
            // The later half goes first, since the plainest guesses are the earliest.
            const auto middle = omission.chosen.begin() + std::ssize(omission.chosen) / 2;
            if (omission.chosen.size() > 1) {
                omitter.try_next({omission.chosen.begin(), middle});
                omitter.try_next({middle, omission.chosen.end()});
            }
        } else if (!outcome.newly_broken.empty()) {
            omitter.try_again(omission, outcome);
        } else {
            omitter.dropped.insert(omission.absent.begin(), omission.absent.end());
            for (const std::string& function : outcome.affected)
                checks[function] = checks_in(outcome.reading.checks, {function});
        }
    });
    for (auto index = omitter.dropped.rbegin(); index != omitter.dropped.rend(); ++index)
        guesses.erase(guesses.begin() + static_cast<long>(*index));
}

std::map<Site, std::vector<ir::ObligationId>> credit(Trials& trials, const Survey& survey,
                                                     const ir::Module& original, const Guesses& guesses,
                                                     const Reading& reading) {
    std::map<Site, std::vector<ir::ObligationId>> credits;
    Omitter omitter(trials, survey, guesses);
    omitter.run([&](const Omission& omission, const Outcome& outcome) {
        if (!outcome.newly_broken.empty())
            return omitter.try_again(omission, outcome);
        std::vector<ir::ObligationId>& lost = credits[guesses[omission.chosen.front()].site];
        for (ir::ObligationId id = 0; id < outcome.reading.is_proved.size(); ++id)
            if (reading.is_proved[id] && !outcome.reading.is_proved[id] &&
                outcome.affected.contains(original.obligations[id].function))
                lost.push_back(id);
    });
    return credits;
}

} // namespace gradus::infer
