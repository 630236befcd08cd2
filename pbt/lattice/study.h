// The whole experiment: sampled paths, and the evaluation of every step.
#pragma once

#include "pbt/lattice/evaluation.h"
#include "pbt/lattice/paths.h"

namespace gradus::lattice {

struct Sampling {
    unsigned paths = 8;
    uint64_t seed = 1;
    unsigned timed_steps = 6; ///< Of each path.
};

/// Paths are numbered from 1, and steps from 0.
struct StepName {
    unsigned path = 1;
    size_t step = 0;
};

/// The variants that breach a guarantee, or make Gradus fail, with one and the same message.
struct Finding {
    StepName first;
    const Evaluation* evaluation;
    size_t variants = 0;
};

struct Study {
    std::string file;
    Sampling sampling;
    std::vector<Element> elements;
    std::vector<std::string> caveats;
    std::vector<Path> paths;
    std::vector<Evaluation> variants;
    std::vector<StepName> first_step_of;         ///< For each variant.
    std::vector<std::vector<size_t>> variant_at; ///< For each path, and each of its steps.

    [[nodiscard]] size_t last_step() const { return elements.size(); }
    [[nodiscard]] const Evaluation& at(StepName name) const {
        return variants[variant_at[name.path - 1][name.step]];
    }
    /// What the step adds; null for step 0.
    [[nodiscard]] const Element* added_at(StepName name) const {
        return name.step > 0 ? &elements[paths[name.path - 1][name.step - 1]] : nullptr;
    }
    [[nodiscard]] std::vector<Finding> findings() const;
};

/// The text of one step of one of the paths of this seed.
std::string variant_text(const Specification& specification, uint64_t seed, StepName name);

/// Evaluates each distinct variant once, in a process of its own. `progress` gets how many are done, and of
/// how many. Throws Refusal.
Study run_study(const ir::Module& full, const Sampling& sampling, Setup setup, unsigned jobs,
                const std::function<void(size_t, size_t)>& progress);

} // namespace gradus::lattice
