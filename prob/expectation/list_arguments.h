// Lists with the same elements are one list, which an uninterpreted function cannot tell apart.
//
// The solver needs that law for each pair of lists. So beyond a few lists, it gets the law only for the pairs
// that a counterexample may tell apart.
#pragma once

#include "prob/expectation/lists.h"
#include "static/smt/sorted/solver.h"

#include <set>

namespace gradus::heyvl {

class ListArguments {
public:
    ListArguments(Lists& lists, Theory& theory) : lists_(lists), theory_(theory) {}

    /// For Law::observe.
    void observe(const Function& function, Term application);

    /// Assumes the law for each list with up to `most_partners` others that the solver's model may tell from
    /// it. False if there are none, so that the model can be believed.
    bool correct(logic::Solver& solver, size_t most_partners);

private:
    /// One parameter of one function.
    struct Parameter {
        Type type;
        std::map<Term, std::set<Term>> applications; ///< By the list that they have there.
    };

    /// False if it is assumed already.
    bool assume_law(const Type& type, Term older, Term newer);

    Lists& lists_;
    Theory& theory_;
    std::map<std::pair<uint32_t, size_t>, Parameter> parameters_; ///< By the symbol's id and the position.
    std::set<std::pair<Term, Term>> assumed_;
};

} // namespace gradus::heyvl
