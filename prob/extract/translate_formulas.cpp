// Claims, and the clauses that the static pass has left checked: a run that fails one reaches no later claim.
#include "ir/overloaded.h"
#include "ir/print.h"
#include "prob/extract/services.h"
#include "prob/extract/translator.h"

namespace gradus::prob {
namespace {

/// Not counting the functions that it applies, which have routines of their own.
bool has_read_of_memory(const ir::Expression& expression) {
    return contains(expression, [](const ir::Expression& part) {
        const auto* read = std::get_if<ir::Expression::Read>(&part.node);
        return read != nullptr && read->place->is_memory();
    });
}

} // namespace

bool Translator::is_proved(std::optional<ir::ObligationId> obligation) const {
    return !obligation || verdicts_->of_obligation[*obligation].status == ir::Status::Proved;
}

bool Translator::is_proved(const ir::Clause& clause, ir::ObligationId first) const {
    for (unsigned i = 0; i < clause.conjuncts.size(); ++i)
        if (!is_proved(first + i))
            return false;
    return true;
}

/// With no obligations, nothing is proved.
void Translator::check(const ir::Clause& clause, std::optional<ir::ObligationId> first) {
    if (!first || !is_proved(clause, *first))
        check(clause.formula, first);
}

void Translator::check(const ir::Formula& formula, std::optional<ir::ObligationId> first) {
    for (const ir::Part& part : formula) {
        const auto* choice = std::get_if<ir::Part::Choice>(&part.node);
        if (choice == nullptr && first && is_proved(*first + *part.conjunct))
            continue;
        const auto* pure = std::get_if<ir::Part::Pure>(&part.node);
        if (choice == nullptr && pure == nullptr)
            throw Unmodelled{"a clause here has a check of ownership or of a predicate"};
        const ir::Expression& test = choice != nullptr ? *choice->condition : *pure->condition;
        routine_.needs_ownership |= has_read_of_memory(test);
        if (pure != nullptr)
            require(condition(test), "a clause here may not hold");
        else
            choose(
                condition(test), [&] { check(choice->if_true, first); },
                [&] { check(choice->if_false, first); });
    }
}

void Translator::with_bindings(const Bindings& bindings, const std::function<void()>& translate) {
    Bindings hidden;
    for (const auto& [variable, slot] : bindings) {
        hidden.insert(slots_.extract(variable));
        slots_[variable] = slot;
        variable_slots_.insert(slot);
    }
    or_refuse(translate);
    for (const auto& [variable, slot] : bindings)
        slots_.erase(variable);
    slots_.merge(hidden);
}

//        bound = low; result = is_universal
// head:  if (!(bound < high)) goto end
// pass:  if (body == is_universal) goto next
// found: result = !is_universal; goto end
// next:  ++bound; goto head
Slot Translator::quantifier(const ir::Expression::Quantifier& node) {
    const Slot bound = slot_of(*node.bound);
    copy(bound, exact(*node.low));
    const Slot high = exact(*node.high);
    const Slot result = new_slot(Kind::Bool);
    variable_slots_.insert(result);
    copy(result, constant(node.is_universal));
    const std::array labels = {new_label(), new_label(), new_label(), new_label(), new_label()};
    const Label head = labels[0], pass = labels[1], found = labels[2], next = labels[3], end = labels[4];
    place(head);
    branch(compute(Op::Less, Kind::I64, bound, high), pass, end);
    place(pass);
    or_refuse([&] {
        branch(condition(*node.body), node.is_universal ? next : found, node.is_universal ? found : next);
    });
    place(found);
    copy(result, constant(!node.is_universal));
    jump(end);
    place(next);
    copy(bound, compute(Op::Add, Kind::I64, bound, constant(1)));
    jump(head);
    place(end);
    return result;
}

Slot Translator::application(const ir::Expression::Apply& node) {
    Site site{.callee = node.function};
    for (size_t i = 0; i < node.arguments.size(); ++i)
        site.arguments.push_back(value_as(*node.function->parameters[i]->type, *node.arguments[i]));
    const Slot result = new_slot(kind_of(*node.function->result));
    emit({.code = Code::Call, .result = result}, std::move(site));
    return result;
}

/// The parameters of the contract keep their first values.
Slot Translator::old(const ir::Expression& operand) {
    const auto may_change = [](const ir::Expression& part) {
        const auto* read = std::get_if<ir::Expression::Read>(&part.node);
        return read != nullptr && read->place->root()->storage != ir::Storage::Register;
    };
    if (reads_memory(operand) || contains(operand, may_change))
        throw Unmodelled{"'\\old' of memory is not modelled"};
    return value(operand);
}

void Translator::claim(const ir::Passert& passert) {
    routine_.needs_ownership |= has_read_of_memory(*passert.condition);
    Site site{.number = program_.number_of(passert)};
    const auto visit = [&] {
        std::vector<Slot> arguments = {condition(*passert.condition)};
        for (const ir::Expr& variable : program_.shown_of(passert)) {
            site.shown.emplace_back(to_string(*variable), kind_of(*variable->type));
            arguments.push_back(value(*variable));
        }
        serve(services::visit, std::move(arguments), Kind::U64, site);
    };
    choose(serve(services::has_visited, {}, Kind::Bool, site), [] {}, visit);
}

void Translator::annotation(const ir::Instruction& instruction) {
    const auto need_proof = [](bool is_proved) {
        if (!is_proved)
            throw Unmodelled{"a check of 'decreases' or 'fold' here is not modelled"};
    };
    match(
        instruction.node, [&](const ir::Passert& each) { claim(each); },
        [&](const ir::Assert& each) { check(*each.site.clause, each.site.first); },
        [&](const ir::Fold& each) {
            need_proof(is_proved(each.arguments) && is_proved(*each.body.clause, each.body.first));
        },
        [&](const ir::GhostAssign& each) {
            routine_.needs_ownership |= !is_proved(each.obligation) && has_read_of_memory(*each.value);
            copy(slot_of(*each.result), value_as(*each.result->type, *each.value));
        },
        [&](const ir::EnterLoop& each) {
            routine_.confines |= each.loop->invariant.is_precise;
            check(*each.site.clause, each.site.first);
        },
        [&](const ir::RepeatLoop& each) {
            need_proof(is_proved(each.decreases));
            check(*each.site.clause, each.site.first);
        },
        [&](const ir::BeginPass& each) { need_proof(is_proved(each.decreases)); },
        [](const ir::LeaveLoop&) {}, [](const auto&) { throw Unmodelled{"this statement is not modelled"}; });
}

Routine Translator::translate(const ir::SpecFunction& function) && {
    location_ = function.location;
    Slot result = zero_slot;
    for (const ir::Variable* parameter : function.parameters)
        routine_.parameters.push_back(slot_of(*parameter));
    or_refuse([&] {
        const auto is_scalar = [](const ir::Variable* parameter) { return parameter->type->is_scalar(); };
        if (function.body == nullptr || !std::ranges::all_of(function.parameters, is_scalar))
            throw Unmodelled{"the function '" + function.name + "' is not modelled"};
        routine_.needs_ownership = has_read_of_memory(*function.body);
        check(function.precondition, std::nullopt);
        result = value_as(*function.result, *function.body);
    });
    return finish(result);
}

} // namespace gradus::prob
