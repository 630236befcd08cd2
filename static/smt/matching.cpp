#include "static/smt/matching.h"

#include "static/smt/quantifier.h"

#include <algorithm>

namespace gradus::smt {
namespace {

/// For one First and one model.
constexpr size_t positional_instance_limit = 16;
constexpr unsigned positional_range_limit = 4096;

} // namespace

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
