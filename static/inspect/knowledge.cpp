#include "static/inspect/knowledge.h"

#include "ir/print.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::inspect {
namespace {

constexpr size_t recent_fact_limit = 300;
constexpr size_t longest_fact = 72;
constexpr size_t retested_conjunct_limit = 8;
/// An interval that ends beyond this mostly echoes the range of a type, and a fact that of addresses.
constexpr int64_t telling_bound = int64_t{1} << 30;
constexpr int64_t telling_constant = int64_t{1} << 40;

struct Known {
    std::string text;
    Term about;
    bool is_minor = false; ///< A disjunction, or about the past.
};

bool is_old(const Expr& expression) {
    return std::holds_alternative<ir::Expression::Old>(expression->node);
}

std::string range_fact(const Names::Named& named, const verifier::Path& path) {
    const ir::Type& type = *named.expression->type;
    const smt::Interval bounds = path.bounds(named.value);
    const smt::Interval widest = verifier::range_of(type);
    const bool is_length = std::holds_alternative<ir::Expression::StringLength>(named.expression->node);
    const bool has_low = bounds.low && bounds.low != widest.low && abs(*bounds.low) < telling_bound &&
                         !(is_length && bounds.low == 0);
    const bool has_high = bounds.high && bounds.high != widest.high && abs(*bounds.high) < telling_bound;
    const std::string name = to_string(*named.expression);
    if (bounds.is_point())
        return fmt::format("{} == {}", name,
                           to_string(*ir::make_expr(&type, ir::Expression::Constant{*bounds.low})));
    if (type.is_pointer())
        return "";
    if (has_low && has_high)
        return fmt::format("{1} <= {0} && {0} <= {2}", name, bounds.low->str(), bounds.high->str());
    return has_low ? name + " >= " + bounds.low->str() : has_high ? name + " <= " + bounds.high->str() : "";
}

void add_values(const Names& names, const verifier::Path& path, std::vector<Known>& facts) {
    for (const Names::Named& named : names.named) {
        if (named.equal)
            facts.push_back({to_string(*infer::binary(ir::BinaryOp::Equal, named.expression, named.equal)),
                             named.value, is_old(named.expression)});
        const bool is_alias = named.equal && (named.value->is_unknown() || is_old(named.expression));
        if (!named.value.constant() && !is_alias)
            facts.push_back({range_fact(named, path), named.value, is_old(named.expression)});
    }
}

/// Whether the range of a name says as much.
bool is_told_by_range(Term fact, const Names& names, const verifier::Path& path) {
    const Term test = atom_of(fact);
    const bool is_bound =
        test->op == smt::Op::AtMost || fact->op == smt::Op::Equals ||
        (test->op == smt::Op::Equals && !path.bounds(test->operands[0]).contains(test->constant));
    return is_bound && abs(test->constant) < telling_bound - 1 &&
           std::ranges::any_of(
               names.named,
               [&](const Names::Named& each) {
                   return distance(each.value, test->operands[0]) &&
                          (!each.expression->type->is_pointer() || fact->op != smt::Op::Not);
               });
}

void add_path_facts(const Names& names, const verifier::Path& path, std::vector<Known>& facts) {
    const auto is_of_addresses = [](Term part) {
        return part->op == smt::Op::AtMost && abs(part->constant) > telling_constant;
    };
    // What follows from the facts that are shown is left out.
    verifier::FactArena arena;
    verifier::Path shown(arena);
    size_t count = 0;
    for (const verifier::Fact* fact = path.last(); fact != nullptr && ++count <= recent_fact_limit;
         fact = fact->previous) {
        if (fact->kind == verifier::Fact::Kind::Reserve)
            continue;
        for (const Term conjunct : conjuncts_in(fact->term)) {
            if (shown.is_evident(conjunct) || is_told_by_range(conjunct, names, path) ||
                infer::has_part(conjunct, is_of_addresses))
                continue;
            const Expr spelled = names.spell(conjunct);
            if (spelled && infer::constant_in(spelled) == nullptr &&
                to_string(*spelled).size() <= longest_fact) {
                facts.push_back({to_string(*spelled), conjunct, atom_of(conjunct)->op == smt::Op::All});
                shown.note(conjunct);
            }
        }
    }
}

/// Whether each name in the condition, once it is printed, stands for the variable that is meant.
bool is_sayable(const Expr& condition, const Names& names) {
    const infer::Variables variables = infer::variables_in(condition);
    const auto is_seen = [&](const ir::Variable* each) {
        return names.scope.sees(*each) || names.scope.sees_parameter(*each);
    };
    const auto captures = [&](const ir::Expression& part) {
        const auto* quantifier = std::get_if<ir::Expression::Quantifier>(&part.node);
        return quantifier != nullptr &&
               std::ranges::count(variables, quantifier->bound->source_name, &ir::Variable::source_name) > 0;
    };
    const auto without_old = [](const Expr& part) { return is_old(part) ? infer::number(0) : nullptr; };
    return names.is_in_scope(infer::rewrite(condition, without_old)) &&
           std::ranges::all_of(variables, is_seen) && !contains(*condition, captures);
}

/// No term can spell a quantifier or a function, so the clauses that have one are tested again.
void add_clauses(const Run& run, const Names& names, std::vector<Known>& facts) {
    std::vector<const ir::Clause*> clauses;
    for (const ir::Block& block : run.body.blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            if (const auto* entry = std::get_if<ir::EnterLoop>(&instruction.node))
                clauses.push_back(entry->site.clause);
            else if (const auto* assertion = std::get_if<ir::Assert>(&instruction.node))
                clauses.push_back(assertion->site.clause);
        }
    }
    clauses.push_back(&run.function.contract.precondition);
    const auto is_unspellable = [](const ir::Expression& part) {
        return std::holds_alternative<ir::Expression::Quantifier>(part.node) ||
               std::holds_alternative<ir::Expression::Apply>(part.node) ||
               std::holds_alternative<ir::Expression::Unfolding>(part.node);
    };
    const std::vector<const ir::Variable*>& parameters = run.function.contract.parameters;
    const auto as_in_body = [&](const Expr& part) -> Expr {
        const auto found = std::ranges::find(parameters, infer::variable_in(part));
        return found != parameters.end()
                   ? ir::value_of(run.body.parameters[static_cast<size_t>(found - parameters.begin())])
                   : nullptr;
    };
    const auto as_now = [&](const Expr& part) { return is_old(part) ? part : as_in_body(part); };
    size_t count = 0;
    for (const ir::Clause* clause : clauses) {
        for (const ir::Part& part : clause->formula) {
            const auto* pure = std::get_if<ir::Part::Pure>(&part.node);
            if (pure == nullptr || !contains(*pure->condition, is_unspellable))
                continue;
            // It is not shown as it is written, since a prototype may have other names for the parameters.
            const Expr shown = infer::rewrite(pure->condition, as_in_body);
            if (!is_sayable(shown, names) || ++count > retested_conjunct_limit)
                continue;
            const Term value = names.peek(infer::rewrite(pure->condition, as_now));
            if (!value.is_null() && run.context.find(equal(value, 0)).is_impossible())
                facts.push_back({to_string(*shown), value});
        }
    }
}

} // namespace

std::vector<Term> conjuncts_in(Term condition) {
    if (condition->op != smt::Op::All)
        return {condition};
    return {condition->operands.begin(), condition->operands.end()};
}

Texts known_facts(const Run& run, const Names& names, std::span<const Term> focus) {
    std::vector<Known> facts;
    add_path_facts(names, run.context.state.path, facts);
    add_values(names, run.context.state.path, facts);
    add_clauses(run, names, facts);

    std::set<uint32_t> unknowns;
    for (const Term term : focus)
        for_each_part(term,
                      [&](Term part) { return !part->is_unknown() || unknowns.insert(part->id).second; });
    const auto is_in_focus = [&](Term part) { return unknowns.contains(part->id); };
    std::vector<std::pair<int, std::string>> ranked;
    ranked.reserve(facts.size());
    for (Known& fact : facts)
        ranked.emplace_back((infer::has_part(fact.about, is_in_focus) ? 0 : 1) + (fact.is_minor ? 2 : 0),
                            std::move(fact.text));
    std::ranges::stable_sort(ranked, {}, &std::pair<int, std::string>::first);
    Texts texts;
    for (auto& [rank, text] : ranked)
        if (!text.empty() && std::ranges::find(texts, text) == texts.end())
            texts.push_back(std::move(text));
    return texts;
}

} // namespace gradus::inspect
