#include "static/pcsp/formula.h"

#include <algorithm>

namespace gradus::pcsp {

std::vector<Term> conjuncts_of(Term formula) {
    std::vector<Term> conjuncts;
    for_each_part(formula, [&](Term part) {
        if (part->op != Op::All)
            conjuncts.push_back(part);
        return part->op == Op::All;
    });
    std::ranges::sort(conjuncts, {}, [](Term conjunct) { return conjunct->id; });
    return conjuncts;
}

std::vector<Term> parts_of(std::span<const Term> terms) {
    std::vector<Term> parts;
    std::unordered_set<uint32_t> seen;
    const auto add = [&](Term part) {
        if (seen.insert(part->id).second)
            parts.push_back(part);
    };
    std::ranges::for_each(terms, add);
    for (size_t next = 0; next < parts.size();)
        std::ranges::for_each(parts[next++]->operands, add);
    std::ranges::sort(parts, {}, [](Term part) { return part->id; });
    return parts;
}

std::vector<Term> variables_of(std::span<const Term> roots) {
    std::vector<Term> variables = parts_of(roots);
    std::erase_if(variables, [](Term part) {
        return !part->is_unknown() || part->traits.is_defined || !part->is_ground();
    });
    return variables;
}

bool is_small_and_all(Term term, size_t most_parts, const std::function<bool(Term)>& test) {
    bool passes = true;
    size_t parts = 0;
    for_each_part(term, [&](Term part) { return passes = passes && ++parts <= most_parts && test(part); });
    return passes;
}

size_t complexity(Term term) {
    const auto digits = [](const Integer& value) { return abs(value) <= 1 ? 0 : 1 + msb(abs(value)) / 4; };
    size_t total = 0;
    for_each_part(term, [&](Term part) {
        if (part->op != Op::Not)
            total += (part->op == Op::Equals ? 1 : 3) + digits(part->constant);
        for (const Integer& coefficient : part->coefficients)
            total += digits(coefficient);
        return true;
    });
    return total;
}

void sort_simplest_first(std::vector<Term>& terms) {
    std::vector<std::pair<size_t, Term>> ranked;
    ranked.reserve(terms.size());
    for (const Term term : terms)
        ranked.emplace_back(complexity(term), term);
    std::ranges::stable_sort(ranked, {}, &std::pair<size_t, Term>::first);
    std::ranges::transform(ranked, terms.begin(), &std::pair<size_t, Term>::second);
}

Term is_at(smt::Terms& terms, std::span<const Term> integers, const Point& point) {
    std::vector<Term> numbers;
    for (const Integer& value : point)
        numbers.push_back(terms.number(value));
    return all_equal(terms, integers, numbers);
}

smt::Model model_at(const Unknown& unknown, const Point& point) {
    smt::Model model;
    for (size_t i = 0; i < point.size(); ++i)
        model.assign(unknown.parameters[i], point[i]);
    return model;
}

Point values_in(const smt::Model& model, std::span<const Term> terms) {
    Point values;
    for (const Term term : terms)
        values.push_back(model.value(term));
    return values;
}

Solution conjoined(smt::Terms& terms, const Facts& facts) {
    Solution solution;
    for (const std::vector<Term>& each : facts)
        solution.push_back(terms.all_of(each));
    return solution;
}

} // namespace gradus::pcsp
