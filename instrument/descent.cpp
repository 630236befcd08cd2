#include "instrument/descent.h"

namespace gradus::instrument {

std::optional<Term> guard_among(const std::vector<FormulaPrinter::Established>& known,
                                const std::string& key) {
    std::optional<Term> any;
    for (const FormulaPrinter::Established& each : known) {
        const Term guard = each.guard.value_or(Term{"1"});
        if (each.fingerprint == key)
            any = any ? infix(*any, ir::BinaryOp::Or, guard) : guard;
    }
    return any;
}

std::optional<Term> guard_of(const FormulaPrinter::Parts& parts, const ir::Place& place) {
    const std::optional<Term> guard = guard_among(parts.places, fingerprint(place));
    const auto* member = std::get_if<ir::Place::Member>(&place.node);
    return guard || member == nullptr ? guard : guard_of(parts, *member->record);
}

const ir::Part* descended_part(const ir::SpecFunction& function) {
    if (!function.precondition.is_precise)
        return nullptr;
    const ir::Part* found = nullptr;
    for (const ir::Part& part : function.precondition.formula) {
        const auto* holds = std::get_if<ir::Part::Holds>(&part.node);
        if (holds != nullptr && holds->instance.predicate->is_recursive && found == nullptr)
            found = &part;
        else if (!std::holds_alternative<ir::Part::Pure>(part.node))
            return nullptr;
    }
    return found;
}

std::optional<std::string> descended_instance(const ir::Expression::Apply& apply) {
    const ir::Part* required = descended_part(*apply.function);
    if (required == nullptr)
        return std::nullopt;
    Substitution arguments;
    for (size_t i = 0; i < apply.arguments.size(); ++i)
        arguments[apply.function->parameters[i]] = fingerprint(*apply.arguments[i]);
    return fingerprint(std::get<ir::Part::Holds>(required->node).instance, arguments);
}

std::string descent_name(const ir::SpecFunction& function) {
    return "gradus_descent_" + function.name;
}

DescentPrinter::DescentPrinter(Context& context, const Names& names, const ir::Instance& known)
    : FormulaPrinter(context, names, nullptr), whole_(fingerprint(known)) {
    state = {.scope = "gradus_here", .trusts_reads = true};
    parts_ = parts_of(known, known_levels);
    state.trusts_reads = false;
    state.established = parts_.instances;
}

Term DescentPrinter::load(const ir::Place& place) {
    const std::optional<Term> guard =
        place.is_memory() && !state.trusts_reads ? guard_of(parts_, place) : std::nullopt;
    if (!guard)
        return FormulaPrinter::load(place);
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): the guard stands in for the test that the parent makes.
    return demanding(*guard, ExpressionPrinter::load(place));
}

std::string DescentPrinter::callee(const ir::Expression::Apply& apply) {
    const ir::SpecFunction& function = *apply.function;
    const bool recurs = recurring.contains(&function);
    std::optional<Term> guard;
    if (const std::optional<std::string> key = descended_instance(apply))
        guard = key == whole_ && !recurs ? Term{"1"} : guard_among(parts_.instances, *key);
    if (guard)
        return demanding(*guard, {descent_name(function)}).text;
    // The first form would try its descent again, so that a failure took exponential time.
    return recurs ? demanding({"0"}, {spec_function_name(function)}).text : spec_function_name(function);
}

} // namespace gradus::instrument
