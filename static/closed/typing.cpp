#include "static/closed/typing.h"

#include "ir/constant.h"
#include "ir/overloaded.h"
#include "ir/walker.h"

#include <algorithm>

namespace gradus::verifier::closed {
namespace {

using E = ir::Expression;
using Kind = ir::Type::Kind;

template <class Node, class... Listed>
concept OneOf = (std::same_as<Node, Listed> || ...);

bool is_plain_scalar(const ir::Type& type) {
    return (type.is_integral() || type.is_pointer()) && !type.is_volatile;
}

bool points_to_record(const ir::Type& type) {
    return type.is_pointer() && type.element->kind == Kind::Record;
}

/// The library only reads a string, and nothing else may.
bool is_text_or_integral(const ir::Type& type) {
    return (type.is_pointer() ? *type.element : type).is_integral();
}

/// Each typedef name has a Type of its own, and records may lead back to themselves.
bool are_alike(const ir::Type& first, const ir::Type& second) {
    std::set<std::pair<const ir::Type*, const ir::Type*>> seen;
    for (std::vector pending = {std::pair(&first, &second)}; !pending.empty();) {
        const auto [a, b] = pending.back();
        pending.pop_back();
        if (a == b || !seen.emplace(a, b).second)
            continue;
        const auto outline = [](const ir::Type* type) {
            return std::tuple(type->kind, type->size, type->bits, type->is_signed, type->fields.size());
        };
        const auto place = [](const ir::Field& field) { return std::tie(field.name, field.offset); };
        if (outline(a) != outline(b) || !std::ranges::equal(a->fields, b->fields, {}, place, place))
            return false;
        if (a->is_pointer())
            pending.emplace_back(a->element, b->element);
        for (size_t i = 0; i < a->fields.size(); ++i)
            pending.emplace_back(a->fields[i].type, b->fields[i].type);
    }
    return true;
}

bool is_plain_record(const ir::Type& type) {
    return type.kind == Kind::Record && !type.is_union && type.fields.size() <= ir::most_closed_fields &&
           std::ranges::all_of(type.fields, [](const ir::Field& field) {
               return is_plain_scalar(*field.type) && field.bit_width == 0;
           });
}

/// Each variant of the IR lists here what it may hold, so what the IR gains is refused.
class TypeChecker : public ir::Walker<TypeChecker> {
public:
    bool is_closed = true;

    void number(uint64_t) {}
    void text(std::string_view) {}

    using Walker::walk;

    template <class Part>
    void walk(const Part* const&) {}
    void walk(const ir::Variable* const& variable) {
        demand(variable == nullptr || (variable->storage == ir::Storage::Register && !variable->is_ghost &&
                                       is_plain_scalar(*variable->type)));
    }

    void walk(const ir::Place& place) {
        if (const std::optional<ir::FieldOf> access = field_of(place)) {
            demand(is_plain_record(*access->record->type->element));
            add(access->record);
        } else {
            walk_one_of<ir::Place::Named>(place.node);
        }
    }

    void walk(const E& expression) {
        const ir::Type& type = *expression.type;
        demand(is_plain_scalar(type));
        match(
            expression.node, [&](const E::Constant& e) { demand(!type.is_pointer() || e.value == 0); },
            [&](const E::Address& e) {
                demand(e.place->root() != nullptr && e.place->root()->is_literal &&
                       is_text_or_integral(type));
            },
            [&](const E::Convert& e) { walk_conversion(e.operand, type); },
            [&](const auto&) {
                demand(!type.is_pointer() || !std::holds_alternative<E::Binary>(expression.node));
                walk_one_of<E::Read, E::Unary, E::Binary, E::Conditional>(expression.node);
            });
    }

    void walk(const ir::Part& part) {
        using P = ir::Part;
        demand(!is_loan(part));
        walk_one_of<P::Pure, P::Access, P::Holds, P::Choice>(part.node);
    }

    void walk(const ir::Region& region) {
        const auto* object = std::get_if<ir::Region::Object>(&region.node);
        demand(object != nullptr && field_of(*object->place));
        walk_fields(region);
    }

    void walk(const ir::Instruction& instruction) {
        using namespace ir;
        walk_one_of<Assign, Load, Arithmetic, BeginLifetime, Allocate, Call, Assert, Fold, EnterLoop,
                    RepeatLoop, BeginPass, LeaveLoop>(instruction.node);
    }

    void walk(const ir::Allocate& allocate) {
        const Integer* size = constant_value(allocate.size);
        demand(allocate.kind == ir::Allocate::Kind::C0 && size != nullptr && allocate.result->is_temporary);
        if (is_closed)
            untyped_blocks_[allocate.result] = *size;
    }

    void walk(const ir::Call& call) {
        demand(call.callee != nullptr && !call.interceptor && !call.returns_twice && !call.is_tail);
        if (!is_closed)
            return;
        const auto type_of = [](const auto& typed) -> const ir::Type& { return *typed->type; };
        if (const std::optional<ir::Body>& body = call.callee->body)
            demand(std::ranges::equal(call.arguments, body->parameters, are_alike, type_of, type_of));
        else
            demand(call.callee->is_library && !call.callee->result->is_pointer() &&
                   std::ranges::all_of(call.arguments, is_text_or_integral, type_of));
        walk_fields(call);
    }

    void demand(bool condition) { is_closed &= condition; }

private:
    template <class... Allowed, class Variant>
    void walk_one_of(const Variant& variant) {
        match(variant, [&]<class Node>(const Node& node) {
            if constexpr (OneOf<Node, Allowed...>)
                add(node);
            else
                is_closed = false;
        });
    }

    /// A new block gets its type once.
    void walk_conversion(const ir::Expr& operand, const ir::Type& type) {
        const auto* read = std::get_if<E::Read>(&operand->node);
        const auto block = untyped_blocks_.extract(read != nullptr ? read->place->root() : nullptr);
        if (block)
            demand(points_to_record(type) && block.mapped() == type.element->size);
        else if (type.is_pointer())
            demand(are_alike(*operand->type, type) ||
                   (is_text_or_integral(type) && operand->type->is_pointer() &&
                    is_text_or_integral(*operand->type)));
        add(operand);
    }

    std::map<const ir::Variable*, Integer> untyped_blocks_; ///< With their sizes.
};

} // namespace

const ir::Function* main_if_closed(const ir::Module& module) {
    if (module.dialect != ir::Dialect::C0 || !module.assembly.empty())
        return nullptr;
    const ir::Function* main = nullptr;
    TypeChecker checker;
    checker.add(module.predicates, module.loops, module.assertions);
    for (const ir::Function& function : module.functions) {
        if (!function.body)
            continue;
        const bool is_main = function.source_name == "main";
        main = is_main ? &function : main;
        checker.demand(is_main ? function.body->parameters.empty() : !function.escapes);
        checker.demand(!function.is_weak && !function.is_trusted && !function.is_lemma &&
                       !function.is_library && !function.is_variadic &&
                       function.linkage != ir::Function::Linkage::InlineOnly);
        checker.add(function.contract, function.body->parameters, function.body->blocks);
    }
    return checker.is_closed ? main : nullptr;
}

} // namespace gradus::verifier::closed
