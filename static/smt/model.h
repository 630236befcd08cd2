#pragma once

#include "static/smt/shared_map.h"
#include "static/smt/term.h"

#include <unordered_map>

namespace gradus::smt {

/// A value for every symbol, and so for every term. A symbol that was given none has a default: an
/// address of its own, far from all others, or else the value nearest 0.
class Model {
public:
    /// Before the first evaluation only.
    void assign(Term symbol, Integer value) { symbols_.set(symbol->id, std::move(value)); }
    /// A copy that has evaluated nothing yet.
    [[nodiscard]] Model symbols_only() const;

    /// A Boolean is 0 or 1.
    const Integer& value(Term term) const;
    [[nodiscard]] bool holds(Term condition) const { return value(condition) != 0; }

    /// How many terms it has had to evaluate, as a measure of work.
    [[nodiscard]] size_t evaluations() const { return values_.size(); }

    /// A model like this one, in which addresses are far apart unless one of `atoms` equates them. It
    /// meets most demands of separation without the solver's help.
    [[nodiscard]] Model with_addresses_apart(std::span<const Term> atoms) const;

private:
    [[nodiscard]] Integer compute(Term term) const;
    void gather_addresses(Term term, std::vector<Term>& addresses) const;

    SharedMap<Integer> symbols_;
    mutable std::unordered_map<uint32_t, Integer> values_;
};

} // namespace gradus::smt
