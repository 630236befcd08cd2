#include "ir/definitions.h"

#include "ir/digraph.h"
#include "ir/traversal.h"

#include <algorithm>

namespace gradus::ir {
namespace {

void note_use(const Expression& expression, std::vector<Definition>& uses) {
    if (const auto* apply = std::get_if<Expression::Apply>(&expression.node))
        uses.emplace_back(apply->function);
    if (const auto* unfolding = std::get_if<Expression::Unfolding>(&expression.node))
        uses.emplace_back(unfolding->instance.predicate);
}

} // namespace

std::vector<Definition> definitions_used(const Formula& formula) {
    std::vector<Definition> uses;
    for_each_part(formula, [&](const Part& part) {
        if (const auto* holds = std::get_if<Part::Holds>(&part.node))
            uses.emplace_back(holds->instance.predicate);
    });
    for_each_expression(formula, [&](const Expression& part) { note_use(part, uses); });
    return uses;
}

std::vector<Definition> definitions_used(const Expr& expression) {
    std::vector<Definition> uses;
    if (expression != nullptr)
        for_each_expression(*expression, [&](const Expression& part) { note_use(part, uses); });
    return uses;
}

std::vector<Definition> definitions_used(const Definition& user) {
    if (const auto* predicate = std::get_if<const Predicate*>(&user))
        return definitions_used((*predicate)->body.formula);
    const SpecFunction& function = *std::get<const SpecFunction*>(user);
    std::vector<Definition> uses = definitions_used(function.precondition.formula);
    for (const Expr& part : {function.measure, function.body})
        std::ranges::copy(definitions_used(part), std::back_inserter(uses));
    return uses;
}

std::map<Definition, size_t> definition_components(const Module& module) {
    std::vector<Definition> all;
    all.reserve(module.predicates.size() + module.spec_functions.size());
    for (const Predicate& predicate : module.predicates)
        all.emplace_back(&predicate);
    for (const SpecFunction& function : module.spec_functions)
        all.emplace_back(&function);
    Digraph<Definition> graph;
    for (const Definition& each : all)
        graph.add(each);
    for (const Definition& user : all)
        for (const Definition& used : definitions_used(user))
            graph.add_edge(user, used);
    return graph.components();
}

} // namespace gradus::ir
