// What is known of the symbols in a formula: the facts that a query needs beside its goal.
#pragma once

#include "prob/expectation/value.h"

#include <map>

namespace gradus::heyvl {

/// What holds of every application of a symbol. Any of these may be null.
struct Law {
    using Schema = std::function<Term(Term application)>;

    Schema fact;
    /// Implies `fact`, and is easier to find a model of. It may be false, so it serves no proof.
    Schema stronger_fact;
    /// Where the value is specified. Elsewhere it is any value at all.
    Schema is_specified;
    /// In place of `fact`, what it equals. Unfolding that may go on for ever.
    Schema definition;
    /// A formula that mentions whatever its value depends on, beside its arguments.
    Schema dependence;
    /// Of a function that might tell equal lists apart. It is shown each application, and may assume laws.
    std::function<void(Term application)> observe;
};

class Theory {
public:
    enum class Purpose { Proof, Refutation };
    enum class Standing {
        Axiom,
        Lemma, ///< About defined functions alone, so it excludes no counterexample unless it is false.
        Law,   ///< True whatever its terms stand for.
    };

    struct Background {
        std::vector<Term> facts;
        logic::TermSet unfolded; ///< The recursive applications whose definitions are among them.
    };

    explicit Theory(Terms& terms) : terms_(terms) {}

    const logic::Symbol* declare(std::vector<logic::Sort> parameters, logic::Sort result, Law law = {});
    void assume(Term fact, Standing standing) { assumptions_.push_back({fact, standing}); }

    /// Unfolds recursive definitions `depth` times.
    Background background(Term goal, unsigned depth, Purpose purpose);

    /// Where neither `term` nor an axiom depends on an application that is left folded, or on all lists.
    Term is_unfolded(Term term, const Background& background);
    /// Where it also depends on no unspecified value.
    Term is_specified(Term term, const Background& background);

private:
    struct Assumption {
        Term fact;
        Standing standing;
    };
    class Dependence;

    /// The definition, or else the fact.
    Term instance(Term application);
    Term fact_of(Term application, Purpose purpose);
    /// An application to Bound variables.
    Term general_application(const logic::Symbol* symbol);

    Terms& terms_;
    std::map<const logic::Symbol*, Law> laws_;
    std::map<const logic::Symbol*, Term> general_applications_;
    std::vector<Assumption> assumptions_;
    logic::TermMap<Term> instances_; ///< A schema may make fresh symbols, so each is applied once.
};

} // namespace gradus::heyvl
