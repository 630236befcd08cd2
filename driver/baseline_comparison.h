#pragma once

#include "driver/baseline.h"

namespace gradus::driver {

/// A function or a predicate as it is now.
struct CurrentFunction {
    std::string name;
    ir::Location location;
    std::vector<const Outcome*> outcomes;
    bool is_unchecked = false;
};

/// Framing has a kind of its own, or its proof could pass for that of the conjunct, which has the same text.
std::string recorded_kind(const Outcome& outcome);

/// Pairs its obligations with the recorded ones, and adds an error for each that has lost its proof.
void report_losses(const std::vector<Baseline::Obligation>& recorded, const CurrentFunction& now,
                   ir::Diagnostics& losses);

} // namespace gradus::driver
