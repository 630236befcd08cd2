// Expressions and places, as the user would have written them.
#include "ir/print.h"

#include "ir/c_syntax.h"
#include "ir/overloaded.h"

#include <fmt/format.h>

namespace gradus::ir {
namespace {

using E = Expression;

Phrase show(const Expression& expression);

/// A temporary's name is source text, whose operators outside brackets decide whether it needs parentheses.
Phrase show(const Variable& variable) {
    const std::string& text = variable.source_name.empty() ? variable.name : variable.source_name;
    Precedence precedence = Precedence::Postfix;
    int depth = 0;
    for (size_t i = 0; variable.is_temporary && i < text.size(); ++i) {
        const char c = text[i];
        const bool is_arrow = text.compare(i, 2, "->") == 0 || (i > 0 && text.compare(i - 1, 2, "->") == 0);
        if (depth == 0 && i == 0 && std::string_view("(*&-+~!").find(c) != std::string_view::npos)
            precedence = Precedence::Prefix;
        else if (depth == 0 && !is_arrow &&
                 std::string_view("*/%+-<>=&^|?,").find(c) != std::string_view::npos)
            precedence = Precedence::Conditional;
        depth += (c == '(' || c == '[' ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0);
    }
    return {text, precedence};
}

Phrase prefixed(std::string_view symbol, const Phrase& operand) {
    const std::string inner = operand.at(Precedence::Prefix);
    const bool would_merge = symbol == "-" && inner.starts_with('-');
    return {fmt::format(fmt::runtime(would_merge ? "{}({})" : "{}{}"), symbol, inner), Precedence::Prefix};
}

Phrase show_cast(const Type& type, const Expression& operand) {
    return prefixed("(" + type.declare() + ")", show(operand));
}

/// A pointer that is followed or stepped, where a cast to another element type changes the meaning.
Phrase show_pointer(const Expression& pointer) {
    if (const auto* convert = std::get_if<E::Convert>(&pointer.node)) {
        const Type& from = *convert->operand->type;
        if (from.is_pointer() &&
            (from.element->kind != pointer.type->element->kind || from.stride() != pointer.type->stride()))
            return show_cast(*pointer.type, *convert->operand);
    }
    return show(pointer);
}

const E::Binary* as_indexing(const Place::Pointee& pointee) {
    const auto* sum = std::get_if<E::Binary>(&pointee.pointer->node);
    return sum != nullptr && sum->op == BinaryOp::PointerAdd ? sum : nullptr;
}

Phrase indexed(const Phrase& base, const Expression& index) {
    return {fmt::format("{}[{}]", base.at(Precedence::Postfix), show(index).text)};
}

Phrase show(const Place& place);

Phrase show_member(const Place::Member& member) {
    const Place* record = member.record.get();
    for (;;) {
        const auto* outer = std::get_if<Place::Member>(&record->node);
        if (outer == nullptr || !outer->field->name.empty())
            break;
        record = outer->record.get();
    }
    if (member.field->name.empty())
        return show(*record);
    const auto* pointee = std::get_if<Place::Pointee>(&record->node);
    if (pointee != nullptr && as_indexing(*pointee) == nullptr)
        return {show_pointer(*pointee->pointer).at(Precedence::Postfix) + "->" + member.field->name};
    return {show(*record).at(Precedence::Postfix) + "." + member.field->name};
}

Phrase show(const Place& place) {
    return match(
        place.node, [](const Place::Named& named) { return show(*named.variable); },
        [](const Place::Pointee& pointee) {
            if (const E::Binary* sum = as_indexing(pointee))
                return indexed(show_pointer(*sum->left), *sum->right);
            return prefixed("*", show_pointer(*pointee.pointer));
        },
        [](const Place::Member& member) { return show_member(member); },
        [](const Place::Element& element) { return indexed(show(*element.array), *element.index); });
}

Phrase show_constant(const Integer& value, const Type& type) {
    if (type.kind == Type::Kind::Bool)
        return {value != 0 ? "true" : "false"};
    if (type.is_pointer())
        return value == 0 ? Phrase{"NULL"} : prefixed("(" + type.declare() + ")", {value.str()});
    return {value.str(), value < 0 ? Precedence::Prefix : Precedence::Postfix};
}

/// The IR does not say which conversions were written. Those that can lose part of a value are shown.
bool is_worth_showing(const Type& from, const Type& to) {
    if (to.kind == Type::Kind::Bool)
        return false;
    if (from.is_pointer() != to.is_pointer())
        return true;
    return to.kind == Type::Kind::Integer &&
           (from.kind == Type::Kind::Exact || from.kind == Type::Kind::Float || from.bits > to.bits);
}

Phrase show_binary(const E::Binary& binary) {
    const Precedence precedence = precedence_of(binary.op);
    const bool steps_pointer = binary.op >= BinaryOp::PointerAdd && binary.op <= BinaryOp::PointerDifference;
    const auto operand = [&](const Expr& side) { return steps_pointer ? show_pointer(*side) : show(*side); };
    const bool groups_left = binary.op != BinaryOp::Implies;
    const bool groups_right = binary.op >= BinaryOp::And;
    return {fmt::format("{} {} {}", operand(binary.left).at(groups_left ? precedence : tighter(precedence)),
                        to_string(binary.op),
                        operand(binary.right).at(groups_right ? precedence : tighter(precedence))),
            precedence};
}

std::string show_call(const std::string& name, const std::vector<Expr>& arguments) {
    std::vector<std::string> texts;
    texts.reserve(arguments.size());
    for (const Expr& argument : arguments)
        texts.push_back(show(*argument).text);
    return fmt::format("{}({})", name, fmt::join(texts, ", "));
}

Phrase show(const Expression& expression) {
    const Type& type = *expression.type;
    return match(
        expression.node, [&](const E::Constant& e) { return show_constant(e.value, type); },
        [](const E::Verbatim& e) { return Phrase{e.text}; }, [](const E::Read& e) { return show(*e.place); },
        [&](const E::Address& e) {
            const Type& object = *e.place->type;
            const bool decays =
                object.kind == Type::Kind::Array &&
                (type.element->kind != Type::Kind::Array || type.element->size != object.size);
            return decays ? show(*e.place) : prefixed("&", show(*e.place));
        },
        [](const E::FunctionAddress& e) { return Phrase{e.function->source_name}; },
        [](const E::Unary& e) { return prefixed(to_string(e.op), show(*e.operand)); },
        [](const E::Binary& e) { return show_binary(e); },
        [&](const E::Convert& e) {
            return is_worth_showing(*e.operand->type, type) ? show_cast(type, *e.operand) : show(*e.operand);
        },
        [](const E::Conditional& e) {
            return Phrase{fmt::format("{} ? {} : {}", show(*e.condition).at(Precedence::Or),
                                      show(*e.if_true).text, show(*e.if_false).at(Precedence::Conditional)),
                          Precedence::Conditional};
        },
        [](const E::Old& e) { return Phrase{show_call("\\old", {e.operand})}; },
        [](const E::Unfolding& e) {
            return Phrase{fmt::format("unfolding {} in ({})", to_string(e.instance), show(*e.body).text),
                          Precedence::Prefix};
        },
        [](const E::Quantifier& e) {
            return Phrase{fmt::format("\\{} {} in {}..{}: {}", e.is_universal ? "forall" : "exists",
                                      e.bound->source_name, show(*e.low).at(Precedence::Or),
                                      show(*e.high).at(Precedence::Or), show(*e.body).text),
                          Precedence::Quantifier};
        },
        [](const E::StringLength& e) {
            return Phrase{e.limit ? show_call("\\strnlen", {e.string, e.limit})
                                  : show_call("\\strlen", {e.string})};
        },
        [](const E::Apply& e) { return Phrase{show_call(e.function->name, e.arguments)}; },
        [](const E::Math& e) { return Phrase{show_call(e.name, e.arguments)}; });
}

} // namespace

std::string to_string(const Expression& expression) {
    return show(expression).text;
}

std::string to_string(const Place& place) {
    return show(place).text;
}

std::string to_string(const Instance& instance) {
    return show_call(instance.predicate->name, instance.arguments);
}

} // namespace gradus::ir
