// Chooses the instances that the solver is told of a First: that it is no later than some value at which
// its body is true. A model guides the choice, so only instances that it breaks are made.
#pragma once

#include "static/smt/model.h"
#include "static/smt/pattern.h"

namespace gradus::smt {

/// It serves one question. Each instance holds in every model.
class Matcher {
public:
    /// Instances at the values for which a read in a body is one of the `relevant` applications. An
    /// instance brings reads of a later generation, and those from `generation_limit` on are not matched.
    std::vector<Term> matched_instances(const Model& model, std::span<const Term> relevant,
                                        unsigned generation_limit);

    /// Instances at fixed distances from the low end, which in time pin a short range down.
    std::vector<Term> positional_instances(const Model& model, std::span<const Term> relevant);

    /// Puts the reads of a fact that have no generation yet into one.
    void stamp(Term fact, unsigned generation);

private:
    const std::vector<Pattern>& patterns_of(Term first);
    std::vector<Candidate> matches(Term first, std::span<const Term> relevant);
    std::vector<Candidate> edges(Term first);
    [[nodiscard]] unsigned generation_of(Term term) const;
    void try_candidates(const Model& model, Term first, std::vector<Candidate> candidates,
                        unsigned generation_limit, std::vector<Term>& instances);
    void add_instance(Term first, const Candidate& candidate, std::vector<Term>& instances);

    std::unordered_map<uint32_t, std::vector<Pattern>> patterns_;
    std::unordered_map<uint32_t, unsigned> generations_;
    std::unordered_set<uint32_t> made_;
};

} // namespace gradus::smt
