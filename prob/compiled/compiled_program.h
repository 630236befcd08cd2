// Samples a program by running it natively, with every check.
#pragma once

#include "prob/compiled/hooks.h"
#include "prob/sampler.h"
#include "process/child.h"

struct gradus_run;

namespace gradus::prob {

/// A program that has been built with its hooks and server.c. Everything here throws CannotSample.
class CompiledProgram : public Sampler {
public:
    struct Setup {
        std::string executable;
        process::Arguments arguments; ///< They start with its name.
        uint64_t seed = 0;
        unsigned jobs = 1;
        bool starts_afresh = false; ///< No run shares the work before the first draw.
    };

    CompiledProgram(Hooks hooks, Setup setup);
    CompiledProgram(const CompiledProgram&) = delete;
    ~CompiledProgram() override;

    /// If set, it is told of each run, with the claim and its measures.
    std::function<void(size_t, Outcome, std::span<const double>)> observe;

    /// The runs from now on are for this claim, and may together take this much processor time.
    void turn_to(size_t claim, double seconds);

    bool run(uint64_t first, std::span<Outcome> outcomes) override;
    [[nodiscard]] std::pair<size_t, size_t> batch_sizes() const override;

    /// The first of the claim's runs that had this outcome.
    [[nodiscard]] const Sample& first_with(Outcome outcome) const { return firsts_.at(outcome); }

private:
    /// False if the program has ended instead.
    bool exchange(uint64_t first, std::span<gradus_run> runs);
    gradus_run ending_before_first_draw();
    [[nodiscard]] Sample describe(const gradus_run& run, uint64_t number) const;

    Hooks hooks_;
    Setup setup_;
    int socket_ = -1, errors_ = -1;
    std::optional<process::Child> server_;
    std::optional<process::Exit> exit_;
    bool has_answered_ = false;
    size_t claim_ = 0;
    double seconds_left_ = 0;
    std::map<Outcome, Sample> firsts_;
};

} // namespace gradus::prob
