// Gathers the surveys of a program's claims, from the network or from the compiled program.
#pragma once

#include "prob/comparisons.h"
#include "prob/compiled/compiled_program.h"
#include "prob/extract/extraction.h"
#include "prob/settle.h"
#include "prob/survey.h"

namespace gradus::prob {

class Surveyor {
public:
    /// The modules must not have their hooks yet. `settings` must outlive it.
    Surveyor(const Program& program, const Settings& settings);

    /// Extracts networks of its own, so that measuring changes none that a verdict rests on. If `of_network`
    /// is to be called after the modules get their hooks, this must be called before.
    void extract_networks();
    /// For a run of the compiled program that is made anyway.
    void observe(size_t claim, Outcome outcome, std::span<const double> measures);

    Survey of_network(size_t claim);
    /// `program` must tell `observe` of its runs. It makes more if they are few.
    Survey of_compiled(size_t claim, CompiledProgram& program);

private:
    struct Record {
        std::vector<Comparison> comparisons;
        Survey survey;
        std::vector<std::vector<double>> measures; ///< A column each.
    };

    Survey finish(size_t claim);

    Program program_;
    const Settings& settings_;
    uint64_t most_runs_;
    std::vector<Record> records_;
    std::optional<Extraction> extraction_;
};

} // namespace gradus::prob
