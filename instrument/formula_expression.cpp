#include "instrument/formula_expression.h"

#include "instrument/entry_values.h"
#include "instrument/sweep.h"
#include "ir/overloaded.h"
#include "ir/traversal.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

using E = ir::Expression;
using ir::BinaryOp;
using Kind = ir::Type::Kind;

/// No array has a longer index, so sums of a few stay within a machine word.
constexpr unsigned swept_bits = 49;

/// Puts a printer's state back.
class Restore {
public:
    explicit Restore(FormulaPrinter::State& state) : state_(state), saved_(state) {}
    Restore(const Restore&) = delete;
    ~Restore() { state_ = std::move(saved_); }

private:
    FormulaPrinter::State& state_;
    FormulaPrinter::State saved_;
};

Number typed(Term term, const ir::Type& type) {
    return type.is_integral() ? exact_value(std::move(term), type) : Number{std::move(term)};
}

} // namespace

std::string predicate_name(const ir::Predicate& predicate) {
    return "gradus_predicate_" + predicate.name;
}

std::string spec_function_name(const ir::SpecFunction& function) {
    return "gradus_function_" + function.name;
}

Term demanding(const Term& condition, const Term& value) {
    return {fmt::format("(GRADUS_DEMAND({}), {})", condition.text, value.text)};
}

std::string FormulaPrinter::scope() const {
    return state.trusts_reads ? fmt::format("GRADUS_TRUSTING({})", state.scope) : state.scope;
}

bool FormulaPrinter::is_owned(const ir::Place& whole) const {
    if (state.owned.empty())
        return false;
    if (std::ranges::find(state.owned, fingerprint(whole)) != state.owned.end())
        return true;
    const auto* member = std::get_if<ir::Place::Member>(&whole.node);
    return member != nullptr && is_owned(*member->record);
}

const std::string* FormulaPrinter::range_around(const ir::Place& whole) const {
    const std::optional<Element> element = state.ranges.empty() ? std::nullopt : element_around(whole);
    const auto found = element ? state.ranges.find(array_key(*element)) : state.ranges.end();
    return found != state.ranges.end() ? &found->second : nullptr;
}

Term FormulaPrinter::load(const ir::Place& whole) {
    if (!whole.is_memory() || state.trusts_reads || is_owned(whole))
        return ExpressionPrinter::load(whole);
    return tested_load(whole, state.scope);
}

Term FormulaPrinter::tested_load(const ir::Place& whole, const std::string& where) {
    const ir::Field* bits = whole.bit_field();
    if (const std::string* range = bits == nullptr ? range_around(whole) : nullptr)
        return normalise(whole, call("GRADUS_READ_NEAR", {*range, where, place(whole).text}));
    if (bits == nullptr)
        return normalise(whole, call("GRADUS_READ", {where, place(whole).text}));
    const auto [record, offset] = named_record(std::get<ir::Place::Member>(whole.node));
    return normalise(whole, {fmt::format("GRADUS_READ_PART({}, {}, {}, {}).{}", where, place(*record).text,
                                         offset, bits->size, bits->name)});
}

Term FormulaPrinter::value(const E& expression) {
    return number(expression).term;
}

Term FormulaPrinter::machine_value(const E& expression) {
    return expression.type->is_integral() ? low_bits(number(expression)) : value(expression);
}

Number FormulaPrinter::number(const E& expression) {
    const ir::Type& type = *expression.type;
    const auto as_in_code = [&] { return typed(ExpressionPrinter::value(expression), type); };
    return match(
        expression.node,
        [&](const E::Constant& e) { return type.is_integral() ? exact_constant(e.value) : as_in_code(); },
        [&](const E::Read& e) {
            const auto bound = bound_.find(e.place->root());
            return bound != bound_.end() ? bound->second : typed(load(*e.place), *e.place->type);
        },
        [&](const E::Unary& e) {
            if (e.op == ir::UnaryOp::Not)
                return truth_value(prefix("!", value(*e.operand)));
            if (!type.is_integral())
                return as_in_code();
            return calculate(exact_constant(e.op == ir::UnaryOp::Negate ? 0 : -1), BinaryOp::Subtract,
                             number(*e.operand));
        },
        [&](const E::Binary& e) { return binary(expression, e); },
        [&](const E::Convert& e) { return convert(type, *e.operand); },
        [&](const E::Conditional& e) {
            const Term condition = value(*e.condition);
            const Number if_true = number(*e.if_true);
            const Number if_false = number(*e.if_false);
            return either(choose(condition, if_true.term, if_false.term), if_true, if_false);
        },
        [&](const E::Old& e) { return old(*e.operand); }, [&](const E::Unfolding& e) { return unfolding(e); },
        [&](const E::Quantifier& e) { return quantifier(e); },
        [&](const E::StringLength& e) {
            const Term string = value(*e.string);
            const Term length =
                e.limit ? call("GRADUS_STRNLEN", {scope(), string.text, value(*e.limit).text})
                : state.trusts_reads
                    ? cast("long", call("__builtin_strlen", {cast("const char*", string).text}))
                    : call("GRADUS_STRLEN", {state.scope, string.text});
            return Number{length, 0, ir::address_limit};
        },
        [&](const E::Apply& e) { return typed(apply(e), *e.function->result); },
        [&](const E::Math& e) {
            return typed(call("__builtin_" + e.name, values(e.arguments)), *expression.type);
        },
        [&](const auto&) { return as_in_code(); });
}

Number FormulaPrinter::binary(const E& expression, const E::Binary& e) {
    const bool is_logical = e.op == BinaryOp::And || e.op == BinaryOp::Or || e.op == BinaryOp::Implies;
    if (!is_logical && e.left->type->is_integral() && e.right->type->is_integral()) {
        const Number left = number(*e.left);
        return calculate(left, e.op, number(*e.right));
    }
    Term term = operate(*expression.type, e.op, *e.left, *e.right);
    if (e.op == BinaryOp::PointerDifference)
        return {std::move(term), std::numeric_limits<int64_t>::min(), std::numeric_limits<int64_t>::max()};
    return truth_value(std::move(term));
}

Number FormulaPrinter::convert(const ir::Type& type, const E& operand) {
    Number from = number(operand);
    const bool is_exact = operand.type->is_integral();
    if (type.kind == Kind::Bool)
        return truth_value(infix(from.term, BinaryOp::NotEqual, {"0"}));
    if (type.kind == Kind::Exact && is_exact)
        return from;
    if (is_exact && from.width() == Width::Unbounded)
        from.term = type.kind == Kind::Float ? call("gradus_to_float", {from.term.text}) : low_bits(from);
    return typed(cast(type.declare(), from.term), type);
}

std::optional<Term> FormulaPrinter::test_sweep(const Binder& binder, const E& body) {
    if (state.trusts_reads || !state.may_sweep)
        return std::nullopt;
    std::vector<Sweep> sweeps = sweeps_of(binder, body);
    std::erase_if(sweeps, [&](const Sweep& sweep) { return is_owned(*sweep.element.place); });
    if (sweeps.empty())
        return std::nullopt;

    const Number low = narrowed(number(*binder.low), swept_bits);
    const Number high = narrowed(number(*binder.high), swept_bits);
    const auto index_at = [&](const Sweep& sweep, bool is_greatest) {
        bind(binder.variable, is_greatest ? Number{{"gradus_greatest"}, high.low - 1, high.high - 1}
                                          : low.named({"gradus_least"}));
        return number(*sweep.element.index);
    };
    std::vector<std::string> tests;
    for (const Sweep& sweep : sweeps) {
        const Element& element = sweep.element;
        const Term base = element.pointer != nullptr ? value(*element.pointer) : start_of(*element.array);
        const Number first = index_at(sweep, !sweep.ascends);
        const Number end = calculate(index_at(sweep, sweep.ascends), BinaryOp::Add, exact_constant(1));
        const Term region =
            call("gradus_range", {cast("gradus_address", base).text, std::to_string(element.place->size()),
                                  first.term.text, end.term.text});
        const std::string* range = range_around(*element.place);
        tests.push_back((range != nullptr ? call("GRADUS_MAY_SWEEP_NEAR", {*range, state.scope, region.text})
                                          : call("gradus_may_sweep", {state.scope, region.text}))
                            .text);
    }
    for (const Sweep& sweep : sweeps)
        state.owned.push_back(fingerprint(*sweep.element.place));
    return call("GRADUS_IS_CLEAR", {low.term.text, high.term.text, join(tests, " && ")});
}

std::string FormulaPrinter::begin_loop(const Binder& binder, bool is_swept) {
    const auto bound = [&](const E& e) { return is_swept ? narrowed(number(e), swept_bits) : number(e); };
    const Number low = bound(*binder.low);
    const Number high = bound(*binder.high);
    const std::string name = fmt::format("gradus_{}_{}", binder.variable->name, state.binders.size() + 1);
    const Number variable = either({name}, low, high);
    bind(binder.variable, variable);
    state.binders.push_back(binder);
    const bool is_large = variable.width() == Width::Unbounded;
    return fmt::format(
        "for ({} {} = {}, {}_end = {}; {}; {})", c_type(variable.width()), name, low.term.text, name,
        high.term.text, calculate(variable, BinaryOp::Less, variable.named({name + "_end"})).term.text,
        is_large ? fmt::format("{0} = gradus_calculate({0}, GRADUS_PLUS, 1)", name) : "++" + name);
}

Term FormulaPrinter::quantifier_loop(const E::Quantifier& e, bool is_swept) {
    const std::string loop = begin_loop({e.bound, e.low, e.high}, is_swept);
    return call(e.is_universal ? "GRADUS_FORALL" : "GRADUS_EXISTS", {loop, value(*e.body).text});
}

Number FormulaPrinter::quantifier(const E::Quantifier& e) {
    const Restore restore(state);
    const State outer = state;
    const std::optional<Term> is_clear = test_sweep({e.bound, e.low, e.high}, *e.body);
    const Term loop = quantifier_loop(e, is_clear.has_value());
    if (!is_clear)
        return truth_value(loop);
    state = outer;
    state.may_sweep = false;
    return truth_value(choose(*is_clear, loop, quantifier_loop(e, false)));
}

Number FormulaPrinter::old(const E& operand) {
    // The parameters of a contract keep their values from the entry.
    if (state.is_on_entry || !ir::reads_memory(operand))
        return number(operand);
    if (!entry_values_->keep_memory_for(operand, state.binders))
        return entry_values_->value_of(operand);

    const Restore restore(state);
    const std::string outer = state.scope;
    state = {.scope = "gradus_then", .is_on_entry = true, .binders = state.binders, .may_sweep = false};
    const Number past = number(operand);
    return past.named(call("GRADUS_IN_PAST", {outer, past.term.text}));
}

Term FormulaPrinter::holds(const ir::Instance& instance, const std::string& walk) {
    context_.predicates.insert(instance.predicate);
    std::vector<std::string> arguments = values(instance.arguments);
    // Last, so that a walk that begins here does so after any in the arguments has ended.
    arguments.push_back(instance.predicate->touches_memory ? walk : "0");
    return call(predicate_name(*instance.predicate), arguments);
}

void FormulaPrinter::add_parts(const ir::Formula& formula, const Opening& at, Parts& parts) {
    for (const ir::Part& part : formula) {
        if (const auto* holds = std::get_if<ir::Part::Holds>(&part.node)) {
            parts.instances.push_back({fingerprint(holds->instance, at.arguments), at.guard});
            if (at.levels > 1)
                add_parts(holds->instance, {at.levels - 1, at.arguments, at.guard}, parts);
        }
        if (const ir::PlacePtr object = object_named_by(part))
            parts.places.push_back({fingerprint(*object, at.arguments), at.guard});
        const auto* choice = std::get_if<ir::Part::Choice>(&part.node);
        if (choice == nullptr || ir::contains_node<E::Unfolding>(*choice->condition))
            continue;
        const Term condition = value(*choice->condition);
        const auto under = [&](const Term& more) {
            return Opening{at.levels, at.arguments, at.guard ? infix(*at.guard, BinaryOp::And, more) : more};
        };
        add_parts(choice->if_true, under(condition), parts);
        add_parts(choice->if_false, under(prefix("!", condition)), parts);
    }
}

void FormulaPrinter::add_parts(const ir::Instance& instance, const Opening& at, Parts& parts) {
    const ir::Predicate& predicate = *instance.predicate;
    Names parameters;
    Substitution arguments;
    for (size_t i = 0; i < predicate.parameters.size(); ++i) {
        const ir::Variable* parameter = predicate.parameters[i];
        parameters.terms[parameter] = cast(parameter->type->declare(), value(*instance.arguments[i]));
        arguments[parameter] = fingerprint(*instance.arguments[i], at.arguments);
    }
    FormulaPrinter inside(context_, parameters, nullptr);
    inside.state = {.scope = state.scope, .trusts_reads = state.trusts_reads, .binders = state.binders};
    inside.add_parts(predicate.body.formula, {at.levels, std::move(arguments), at.guard}, parts);
}

FormulaPrinter::Parts FormulaPrinter::parts_of(const ir::Instance& instance, unsigned levels) {
    Parts parts;
    add_parts(instance, {levels}, parts);
    return parts;
}

Number FormulaPrinter::unfolding(const E::Unfolding& e) {
    const std::string key = fingerprint(e.instance);
    std::optional<Term> test;
    if (!state.trusts_reads)
        test = holds(e.instance, fmt::format("gradus_begin_walk({}, GRADUS_LOOKING)", state.scope));
    for (const Established& known : state.established)
        if (test && known.fingerprint == key)
            test = known.guard ? std::optional(infix(*known.guard, BinaryOp::Or, *test)) : std::nullopt;

    const Restore restore(state);
    state.established.push_back({key, std::nullopt, &e.instance});
    if (ir::contains_node<E::Unfolding>(*e.body)) // Unfolding one of them need not walk it again.
        std::ranges::move(parts_of(e.instance, 1).instances, std::back_inserter(state.established));
    const Number body = number(*e.body);
    return test ? body.named(demanding(*test, body.term)) : body;
}

std::string FormulaPrinter::callee(const E::Apply& e) {
    return spec_function_name(*e.function);
}

Term FormulaPrinter::apply(const E::Apply& e) {
    context_.spec_functions.insert(e.function);
    std::vector<std::string> arguments = {e.function->result->declare(), callee(e), scope(),
                                          recurring.contains(e.function) ? "&gradus_measure" : "0"};
    std::ranges::move(values(e.arguments), std::back_inserter(arguments));
    return call("GRADUS_APPLY", arguments);
}

std::string FormulaPrinter::show(const std::string& label, const E& expression) {
    const ir::Type& type = *expression.type;
    const Term term = value(expression);
    return fmt::format("GRADUS_SHOW({}, {}, {});",
                       type.is_pointer()    ? "pointer"
                       : type.is_integral() ? "integer"
                                            : "float",
                       quote(label), (type.is_pointer() ? cast("gradus_address", term) : term).text);
}

} // namespace gradus::instrument
