#include "static/closed/terms.h"

#include "ir/overloaded.h"
#include "ir/queries.h"
#include "ir/traversal.h"

#include <algorithm>

namespace gradus::verifier::closed {
namespace {

using Sort = TermNode::Kind;

constexpr size_t largest_term = 64;

/// Of the body itself.
Traits own_traits(const ir::Predicate& predicate) {
    Traits traits{.is_deep = predicate.is_recursive};
    const auto note_read = [&](const ir::Expression& expression) {
        const auto* read = std::get_if<ir::Expression::Read>(&expression.node);
        if (read != nullptr && read->place->is_memory())
            traits.read.insert(field_of(*read->place)->field.name);
    };
    ir::for_each_part(predicate.body.formula, [&](const ir::Part& part) {
        if (const auto* access = std::get_if<ir::Part::Access>(&part.node))
            traits.named.insert(field_of(*access).field.name);
    });
    for_each_expression(predicate.body.formula, note_read);
    return traits;
}

} // namespace

int64_t Versions::of(std::string_view field) const {
    const auto found = of_field_.find(field);
    return found != of_field_.end() ? found->second : 0;
}

int64_t Versions::of(const Fields& fields) const {
    int64_t latest = 0;
    for (const std::string_view field : fields)
        latest = std::max(latest, of(field));
    return latest;
}

Terms::Terms(const ir::Module& module) {
    std::map<const ir::Predicate*, Traits> own;
    ir::Digraph<const ir::Predicate*> uses;
    for (const ir::Predicate& predicate : module.predicates) {
        own[&predicate] = own_traits(predicate);
        ir::for_each_part(predicate.body.formula, [&](const ir::Part& part) {
            if (const ir::Predicate* used = predicate_in(part))
                uses.add_edge(&predicate, used);
        });
    }
    for (const ir::Predicate& predicate : module.predicates) {
        Traits& all = traits_[&predicate];
        for (const ir::Predicate* used : uses.reached_from({&predicate})) {
            all.read.insert(own[used].read.begin(), own[used].read.end());
            all.named.insert(own[used].named.begin(), own[used].named.end());
            all.is_deep |= own[used].is_deep;
        }
        all.traversal = traversal_of(predicate);
    }
}

std::optional<Traversal> Terms::traversal_of(const ir::Predicate& predicate) {
    const ir::Formula& body = predicate.body.formula;
    if (std::ranges::count_if(body, ir::has_resources) != 1)
        return std::nullopt;
    const auto* choice = std::get_if<ir::Part::Choice>(&std::ranges::find_if(body, ir::has_resources)->node);
    if (choice == nullptr)
        return std::nullopt;
    const Literal test = truth(value(*choice->condition, {}, {}));
    if (std::ranges::any_of(test.is_equal ? choice->if_true : choice->if_false, ir::has_resources))
        return std::nullopt;

    const auto position = [&](Term term) -> std::optional<size_t> {
        for (size_t i = 0; i < predicate.parameters.size(); ++i)
            if (initial(predicate.parameters[i]) == term)
                return i;
        return std::nullopt;
    };
    for (const auto& [cursor, stop] : {std::pair(test.first, test.second), {test.second, test.first}}) {
        if (!position(cursor) || (!position(stop) && stop != zero()))
            continue;
        const Traversal outline{*position(cursor), position(stop)};
        if (auto links = links_in(test.is_equal ? choice->if_false : choice->if_true, predicate, outline))
            return Traversal{outline.cursor, outline.stop, std::move(*links)};
    }
    return std::nullopt;
}

/// None unless the step fits the traversal.
std::optional<Fields> Terms::links_in(const ir::Formula& step, const ir::Predicate& predicate,
                                      const Traversal& traversal) {
    const Term cursor = initial(predicate.parameters[traversal.cursor]);
    Fields links;
    const auto goes_on = [&](const ir::Instance& instance) {
        const auto argument = [&](size_t i) { return value(*instance.arguments[i], {}, {}); };
        if (instance.predicate != &predicate ||
            (traversal.stop && argument(*traversal.stop) != initial(predicate.parameters[*traversal.stop])))
            return false;
        const TermNode& next = (*this)[argument(traversal.cursor)];
        if (next.kind != Sort::Read || next.operands[0] != cursor)
            return false;
        links.insert(std::get<std::string_view>(next.subject));
        return true;
    };
    const bool fits = std::ranges::all_of(step, [&](const ir::Part& part) {
        return match(
            part.node,
            [&](const ir::Part::Access& access) { return value(*field_of(access).record, {}, {}) == cursor; },
            [&](const ir::Part::Holds& holds) { return goes_on(holds.instance); },
            [&](const auto&) { return !has_resources(part); });
    });
    return fits ? std::optional(links) : std::nullopt;
}

Term Terms::make(TermNode node) {
    size_t size = 1;
    for (const Term operand : node.operands)
        size += nodes_[operand].second;
    if (size > largest_term && node.kind != Sort::Instance)
        return fresh();
    const auto [entry, is_new] = numbers_.try_emplace(std::move(node), nodes_.size());
    if (is_new)
        nodes_.emplace_back(&entry->first, size);
    return entry->second;
}

Term Terms::read(std::string_view field, Term record, const Versions& versions) {
    return make({Sort::Read, field, versions.of(field), {record}});
}

Term Terms::binary(ir::BinaryOp op, Term left, Term right) {
    if (op == ir::BinaryOp::NotEqual)
        return binary(ir::BinaryOp::Equal, binary(ir::BinaryOp::Equal, left, right), zero());
    return make({Sort::Binary, {}, static_cast<int64_t>(op), {left, right}});
}

Term Terms::value(const ir::Expression& expression, const Values& values, const Versions& versions) {
    using Expression = ir::Expression;
    const ir::Type& type = *expression.type;
    const bool is_exact = type.kind == ir::Type::Kind::Exact;
    const auto of = [&](const ir::Expr& operand) { return value(*operand, values, versions); };
    return match(
        expression.node,
        [&](const Expression::Constant& e) {
            const bool fits = abs(e.value) <= std::numeric_limits<int64_t>::max();
            return fits ? make({Sort::Constant, {}, static_cast<int64_t>(e.value)}) : fresh();
        },
        [&](const Expression::Read& e) {
            if (const std::optional<ir::FieldOf> source = field_of(*e.place))
                return read(source->field.name, of(source->record), versions);
            const auto found = values.find(e.place->root());
            return found != values.end() ? found->second : initial(e.place->root());
        },
        [&](const Expression::Unary& e) {
            if (e.op == ir::UnaryOp::Not)
                return binary(ir::BinaryOp::Equal, of(e.operand), zero());
            const auto* constant = std::get_if<Expression::Constant>(&e.operand->node);
            const bool negates = e.op == ir::UnaryOp::Negate && is_exact && constant != nullptr;
            return negates ? value({Expression::Constant{-constant->value}, &type}, {}, {}) : fresh();
        },
        [&](const Expression::Binary& e) {
            const Term left = of(e.left);
            const Term right = of(e.right);
            return is_exact || is_comparison(e.op)
                       ? binary(e.op, left, right)
                       : make({Sort::Binary, &type, static_cast<int64_t>(e.op), {left, right}});
        },
        [&](const Expression::Convert& e) {
            const Term operand = of(e.operand);
            if (type.kind == ir::Type::Kind::Bool)
                return binary(ir::BinaryOp::NotEqual, operand, zero());
            const bool keeps_value = is_exact || type.is_pointer() || e.operand->type->bits == 1;
            return keeps_value ? operand : make({Sort::Convert, &type, 0, {operand}});
        },
        [&](const auto&) { return fresh(); });
}

Term Terms::instance(const ir::Instance& instance, const Values& values, const Versions& versions) {
    TermNode node{Sort::Instance, instance.predicate, versions.of(traits(*instance.predicate).read)};
    for (const ir::Expr& argument : instance.arguments)
        node.operands.push_back(value(*argument, values, versions));
    return make(std::move(node));
}

Literal Terms::truth(Term term) {
    const TermNode& node = (*this)[term];
    if (node.kind != Sort::Binary || node.number != static_cast<int64_t>(ir::BinaryOp::Equal))
        return {term, zero(), false};
    return node.operands[1] == zero() ? !truth(node.operands[0])
                                      : Literal{node.operands[0], node.operands[1], true};
}

const ir::Predicate& Terms::predicate_of(Term instance) const {
    return *std::get<const ir::Predicate*>((*this)[instance].subject);
}

Values Terms::parameters_of(Term instance) const {
    Values values;
    for (const ir::Variable* parameter : predicate_of(instance).parameters)
        values.emplace(parameter, (*this)[instance].operands[values.size()]);
    return values;
}

std::optional<Term> Terms::translate(Term term, const Replacer& replace, const Versions& from,
                                     const Versions& to) {
    if (const std::optional<Term> replacement = replace(term))
        return replacement;
    TermNode node = (*this)[term];
    if (node.kind == Sort::Initial || node.kind == Sort::Fresh)
        return std::nullopt;
    if (node.kind == Sort::Read || node.kind == Sort::Instance) {
        const Fields read =
            node.kind == Sort::Read ? Fields{std::get<std::string_view>(node.subject)} : traits_of(term).read;
        if (node.number != from.of(read))
            return std::nullopt;
        node.number = to.of(read);
    }
    for (Term& operand : node.operands) {
        const std::optional<Term> translated = translate(operand, replace, from, to);
        if (!translated)
            return std::nullopt;
        operand = *translated;
    }
    return make(std::move(node));
}

} // namespace gradus::verifier::closed
