// Clauses in the form that the engines work on.
#pragma once

#include "static/pcsp/budget.h"
#include "static/pcsp/formula.h"

#include <memory>

namespace gradus::pcsp {

/// An unknown at some arguments, within a clause.
struct Occurrence {
    size_t unknown = 0;
    std::vector<Term> arguments;
    Term flag;                  ///< The symbol that stands for it.
    bool is_premise = false;    ///< Its truth can help to violate the clause.
    bool is_conclusion = false; ///< Its falsehood can.

    [[nodiscard]] Term atom() const;
};

/// What a clause was made from, so that its instances can be traced to those of the problem's clauses.
struct Origin {
    struct Part {
        std::shared_ptr<const Origin> origin;
        /// Each variable of that part, with its value in terms of the variables of the whole.
        std::vector<std::pair<Term, Term>> values;
    };

    size_t given_clause = 0; ///< If it has no parts.
    std::vector<Part> parts;
};

struct Clause {
    Term violation; ///< The clause denied, with flags for the unknowns.
    std::vector<Occurrence> occurrences;
    /// Its symbols and applications, flags and arguments included. Their values settle all else.
    std::vector<Term> variables;
    std::shared_ptr<const Origin> origin;
    /// It has at most one conclusion, which is no premise, and no violation can do without denying it.
    bool is_horn = false;

    /// Its first conclusion. A goal has none.
    [[nodiscard]] const Occurrence* head() const;
    [[nodiscard]] size_t premise_count() const;
    /// The violation and the arguments, of which all its terms are parts.
    [[nodiscard]] std::vector<Term> roots() const;
    /// Itself, as a part of a clause over the same variables.
    [[nodiscard]] Origin::Part as_part() const;
};

struct System {
    smt::Terms& terms;
    const std::vector<Unknown>& unknowns;
    std::vector<Clause> clauses;

    [[nodiscard]] bool is_horn() const;
};

/// A clause that is not yet simplified.
struct Draft {
    Term violation;
    std::vector<Occurrence> occurrences;
    std::vector<Origin::Part> parts;
};

/// Solves its equations, and drops the occurrences that then do not matter. Nothing if it is evidently valid.
std::optional<Clause> finish(Draft draft, Budget& budget);

/// When a Horn clause, over new symbols, gives its head at these arguments. Or when it is violated, if a
/// goal.
Draft derivation_by(const Clause& clause, std::span<const Term> arguments, Budget& budget);

/// How the truth of a formula depends on some flags.
class Signs {
public:
    static constexpr unsigned rising = 1, falling = 2, both = 3;

    explicit Signs(std::span<const Occurrence> occurrences);

    /// 0 if the term has none of them in it.
    unsigned operator()(Term term);

private:
    std::unordered_map<uint32_t, unsigned> known_;
};

} // namespace gradus::pcsp
