#pragma once

#include "static/evaluate.h"

namespace gradus::verifier {

/// A model of a failure, told in the program's own expressions.
class Counterexample {
public:
    /// The failure must have a model.
    explicit Counterexample(const Failure& failure) : failure_(failure), model_(failure.model) {}

    /// Looks for a model in which the values shown are small, since the solver favours extremes.
    void simplify(Context& context, const Bindings& parameters);

    [[nodiscard]] const smt::Model& model() const { return *model_; }

    /// `x = 1, p = NULL`; empty if there is nothing to show.
    std::string describe(const std::vector<Sighting>& sightings, const Bindings& parameters = {});

private:
    std::string show(Term value, const ir::Type& type);

    const Failure& failure_;
    ModelPtr model_;
    std::vector<Integer> addresses_; ///< In the order in which they were first shown.
};

} // namespace gradus::verifier
