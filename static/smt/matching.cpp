#include "static/smt/matching.h"

#include "static/smt/quantifier.h"

#include <algorithm>

namespace gradus::smt {
namespace {

/// For one First and one model.
constexpr size_t positional_instance_limit = 16;
constexpr unsigned positional_range_limit = 4096;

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

/// Calls `visit` on each summand but the constant, with its coefficient.
template <class Visit>
void for_each_summand(Term sum, const Visit& visit) {
    if (sum->op != Op::Sum)
        visit(sum, Integer(1));
    else
        for (size_t i = 0; i < sum->operands.size(); ++i)
            visit(sum->operands[i], sum->coefficients[i]);
}

/// The product without one of its factors; null if it has no such factor.
Term without_factor(Term product, Term factor) {
    Term rest = product->terms->number(1);
    if (product == factor)
        return rest;
    if (product->op != Op::Product)
        return {};
    const auto found = std::ranges::find(product->operands, factor);
    if (found == product->operands.end())
        return {};
    for (auto other = product->operands.begin(); other != product->operands.end(); ++other)
        if (other != found)
            rest = rest * *other;
    return rest;
}

/// The sum of the summands of `sum` that `divisor` divides, divided by it. The divisor is one summand.
Term divisible_part(Term sum, Term divisor) {
    const Scaled scaled = as_scaled(divisor);
    const Integer& factor = scaled.core.is_null() ? scaled.offset : scaled.factor;
    Term part = sum->terms->number(scaled.core.is_null() && sum->op == Op::Sum ? sum->constant / factor : 0);
    for_each_summand(sum, [&](Term atom, const Integer& coefficient) {
        const Term rest = scaled.core.is_null() ? atom : without_factor(atom, scaled.core);
        if (!rest.is_null() && coefficient % factor == 0)
            part = part + rest * (coefficient / factor);
    });
    return part;
}

std::vector<Pattern> patterns_in(Term body, Term variable) {
    std::vector<Pattern> patterns;
    const Term zero = body->terms->number(0);
    const auto add_pattern = [&](Term whole, size_t operand) {
        const Term argument = whole->operands[operand];
        Pattern pattern{whole, operand, zero, argument, false};
        for_each_summand(argument, [&](Term atom, const Integer& coefficient) {
            if (atom->is_ground())
                return;
            pattern.rest = pattern.rest - atom * coefficient;
            if (const Term factor = without_factor(atom, variable); !factor.is_null() && factor->is_ground())
                pattern.factor = pattern.factor + factor * coefficient;
            else
                pattern.has_inner_variables = true;
        });
        if (pattern.factor != zero)
            patterns.push_back(pattern);
    };
    for_each_part(body, [&](Term part) {
        if (part->op == Op::Apply || part->is_comparison())
            for (size_t operand = 0; operand < part->operands.size(); ++operand)
                if (mentions(part->operands[operand], variable))
                    add_pattern(part, operand);
        return mentions(part, variable);
    });
    return patterns;
}

/// Adds the values of the variable at which the pattern may be `wanted`.
void solve(const Pattern& pattern, Term wanted, unsigned generation, std::vector<Candidate>& candidates) {
    const Term shift = wanted - pattern.rest;
    const Term whole = divisible_part(shift, pattern.factor);
    const Term left_over = shift - whole * pattern.factor;
    if (left_over == wanted->terms->number(0) || pattern.has_inner_variables ||
        pattern.whole->op == Op::AtMost)
        candidates.push_back({whole, generation});
    // A constant that is left over means another field of the elements.
    if (const Integer* stride = pattern.factor.constant(); stride != nullptr && !left_over.constant())
        candidates.push_back({floor_divide(shift * stride->sign(), abs(*stride)), generation, true});
}

bool is_read_of(const Pattern& pattern, Term read) {
    return pattern.whole->op == Op::Apply && read->op == Op::Apply &&
           read->operands[0] == pattern.whole->operands[0] && pattern.operand < read->operands.size();
}

} // namespace

std::vector<Term> likely_values(Term binder, std::span<const Term> terms) {
    const Term variable = binder->terms->variable(variable_limit - 1);
    std::vector<Term> reads;
    std::vector<Pattern> patterns;
    for (const Term term : terms) {
        const Term body = substitute(term, {{binder, variable}});
        std::ranges::move(patterns_in(body, variable), std::back_inserter(patterns));
        for_each_part(body, [&](Term part) {
            if (part->op == Op::Apply && part->is_ground())
                reads.push_back(part);
            return true;
        });
    }
    std::vector<Candidate> candidates;
    for (const Pattern& pattern : patterns) {
        if (pattern.whole->op == Op::Equals && !pattern.has_inner_variables)
            solve(pattern, binder->terms->number(pattern.whole->constant), 0, candidates);
        for (const Term read : reads)
            if (is_read_of(pattern, read))
                solve(pattern, read->operands[pattern.operand], 0, candidates);
    }
    std::vector<Term> values;
    for (const Candidate& candidate : candidates)
        if (std::ranges::find(values, candidate.value) == values.end())
            values.push_back(candidate.value);
    return values;
}

std::vector<Term> relevant_unknowns(const Model& model, std::span<const Term> facts) {
    Relevance relevance(model);
    for (const Term fact : facts)
        relevance.add(fact);
    return std::move(relevance.found);
}

const std::vector<Pattern>& Matcher::patterns_of(Term first) {
    const auto [known, is_new] = patterns_.try_emplace(first->id);
    if (is_new)
        known->second = patterns_in(first->operands[2], variable_of(first));
    return known->second;
}

unsigned Matcher::generation_of(Term term) const {
    const auto known = generations_.find(term->id);
    return known != generations_.end() ? known->second : 0;
}

std::vector<Candidate> Matcher::matches(Term first, std::span<const Term> relevant) {
    std::vector<Candidate> candidates;
    for (const Pattern& pattern : patterns_of(first))
        for (const Term read : relevant)
            if (is_read_of(pattern, read))
                solve(pattern, read->operands[pattern.operand], generation_of(read), candidates);
    return candidates;
}

/// The ends of the range, and where a comparison in the body changes, as one does at a write.
std::vector<Candidate> Matcher::edges(Term first) {
    const unsigned generation = generation_of(first);
    std::vector<Candidate> candidates;
    for (const Pattern& pattern : patterns_of(first)) {
        if (pattern.whole->op == Op::Apply || pattern.has_inner_variables)
            continue;
        const Term edge = first->terms->number(pattern.whole->constant);
        solve(pattern, edge, generation, candidates);
        if (pattern.whole->op == Op::AtMost)
            solve(pattern, edge + 1, generation, candidates);
    }
    for (const Term end : {first->operands[0], first + -1, first->operands[1] + -1})
        candidates.push_back({end, generation});
    return candidates;
}

void Matcher::stamp(Term fact, unsigned generation) {
    for_each_part(fact, [&](Term part) {
        if (!part->is_ground() || (part->op != Op::Apply && part->op != Op::First))
            return part->is_ground();
        const bool is_new = generations_.try_emplace(part->id, generation).second;
        if (is_new && part->op == Op::First)
            stamp(body_at(part, part), generation);
        return is_new;
    });
}

void Matcher::add_instance(Term first, const Candidate& candidate, std::vector<Term>& instances) {
    const Term value = candidate.value;
    const Term instance = !(first->operands[0] <= value && value < first && body_at(first, value));
    if (instance.is_true() || !made_.insert(instance->id).second)
        return;
    stamp(instance, candidate.generation + 1);
    instances.push_back(instance);
}

void Matcher::try_candidates(const Model& model, Term first, std::vector<Candidate> candidates,
                             unsigned generation_limit, std::vector<Term>& instances) {
    std::ranges::stable_sort(candidates, {}, &Candidate::generation);
    for (const Candidate& candidate : candidates) {
        const Integer& position = model.value(candidate.value);
        if (position < model.value(first->operands[0]) || position >= model.value(first) ||
            model.passes_over(first, position))
            continue;
        if (candidate.generation < generation_limit)
            add_instance(first, candidate, instances);
    }
}

std::vector<Term> Matcher::matched_instances(const Model& model, std::span<const Term> relevant,
                                             unsigned generation_limit) {
    std::vector<Term> firsts;
    std::ranges::copy_if(relevant, std::back_inserter(firsts),
                         [](Term term) { return term->op == Op::First; });
    std::vector<Term> instances;
    std::vector<std::vector<Candidate>> rounded;
    for (const Term first : firsts) {
        std::vector<Candidate> candidates = matches(first, relevant);
        std::ranges::copy_if(candidates, std::back_inserter(rounded.emplace_back()), &Candidate::is_rounded);
        std::erase_if(candidates, std::mem_fn(&Candidate::is_rounded));
        try_candidates(model, first, std::move(candidates), generation_limit, instances);
    }
    if (!instances.empty())
        return instances;

    // A body may read nothing, or at an index that no pattern solves for.
    std::vector<Candidate> witnesses;
    for (const Term first : firsts)
        if (model.value(first) < model.value(first->operands[1]))
            witnesses.push_back({first, generation_of(first)});
    for (const Term first : firsts)
        try_candidates(model, first, witnesses, generation_limit, instances);
    for (size_t i = 0; i < firsts.size() && instances.empty(); ++i)
        try_candidates(model, firsts[i], std::move(rounded[i]), generation_limit, instances);
    if (instances.empty())
        for (const Term first : firsts)
            try_candidates(model, first, edges(first), generation_limit, instances);
    return instances;
}

std::vector<Term> Matcher::positional_instances(const Model& model, std::span<const Term> relevant) {
    std::vector<Term> instances;
    for (const Term first : relevant) {
        if (first->op != Op::First)
            continue;
        const Term low = first->operands[0];
        const size_t most = instances.size() + positional_instance_limit;
        const Integer span = model.value(first) - model.value(low);
        for (unsigned step = 0; step < span && step < positional_range_limit && instances.size() < most;
             ++step)
            if (!model.passes_over(first, model.value(low) + step))
                add_instance(first, {low + step, generation_of(first)}, instances);
    }
    return instances;
}

} // namespace gradus::smt
