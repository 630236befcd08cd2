#include "static/smt/relevance.h"

#include "static/smt/quantifier.h"

#include <algorithm>

namespace gradus::smt {
namespace {

class Relevance {
public:
    explicit Relevance(const Model& model) : model_(model) {}

    void add(Term fact) {
        takes_all_ = !model_.holds(fact);
        for (pending_ = {fact}; !pending_.empty();) {
            const Term next = pending_.back();
            pending_.pop_back();
            if (seen_.insert(next->id).second)
                visit(next);
        }
    }

    std::vector<Term> found;

private:
    void visit(Term term) {
        if (term->op == Op::Apply || term->op == Op::First)
            found.push_back(term);
        const std::span<const Term> operands = ground_operands(term);
        if (term->op == Op::First && model_.value(term) < model_.value(operands[1]))
            pending_.push_back(body_at(term, term));
        if (term->op == Op::Select && !takes_all_)
            pending_.insert(pending_.end(), {operands[0], operands[model_.holds(operands[0]) ? 1 : 2]});
        else if (term->op == Op::All && !takes_all_ && !model_.holds(term))
            pending_.push_back(*std::ranges::min_element(operands, {}, [&](Term conjunct) {
                return std::tuple(model_.holds(conjunct), conjunct->needs_instances);
            }));
        else
            pending_.insert(pending_.end(), operands.begin(), operands.end());
    }

    const Model& model_;
    bool takes_all_ = false;
    std::vector<Term> pending_;
    std::unordered_set<uint32_t> seen_;
};

} // namespace

std::vector<Term> relevant_unknowns(const Model& model, std::span<const Term> facts) {
    Relevance relevance(model);
    for (const Term fact : facts)
        relevance.add(fact);
    return std::move(relevance.found);
}

} // namespace gradus::smt
