#include "static/inspect/names.h"

#include "ir/print.h"
#include "static/smt/rewriter.h"
#include "static/values.h"

#include <algorithm>
#include <ranges>

namespace gradus::inspect {
namespace {

using verifier::Bytes;
using verifier::Value;

/// Fields that are looked up in the heap, and the pointers that are followed from one variable.
constexpr int lookup_limit = 2000;
constexpr unsigned followed_pointer_limit = 4;
constexpr size_t longest_equality = 48;

bool is_record(const ir::Type& type) {
    return type.kind == ir::Type::Kind::Record;
}

size_t summands_of(Term term) {
    return term->op == smt::Op::Sum ? term->operands.size() : 1;
}

} // namespace

Term exact_quotient(Term dividend, uint64_t divisor) {
    return divisor == 1                               ? dividend
           : is_evidently_multiple(dividend, divisor) ? floor_divide(dividend, divisor)
                                                      : Term();
}

Names::Names(const Run& run, const Moment& moment, View view)
    : scope(view == View::Here ? Scope(run, moment.location) : Scope(run)), run_(run), context_(run.context),
      fuel_(lookup_limit) {
    const ir::Variable* result = run.function.contract.result;
    if (view == View::Here)
        add_variables();
    else
        add_parameters(false);
    if (moment.exit != nullptr && moment.exit->value && result != nullptr)
        add_value(ir::make_expr(result->type, ir::Expression::Verbatim{"\\result"}),
                  verifier::Evaluator(context_).term(moment.exit->value));
    for (const verifier::Chunk& chunk : context_.state.heap)
        if (const auto* bytes = std::get_if<Bytes>(&chunk.resource))
            add_globals(bytes->start);
    const infer::Exprs accesses = run.forms.accesses_near(moment.location.line);
    for (const Expr& access : accesses)
        for (const ir::Variable* variable : infer::variables_in(access))
            if (variable->storage == ir::Storage::Global)
                add_globals(context_.address_of(*variable));

    if (view == View::Contract && moment.exit == nullptr)
        add_reachable({run.vantage.entry_heap, false}, 0);
    add_reachable({context_.state.heap, false}, 0);
    for (const Expr& access : accesses)
        if (verifier::is_modelled(*access->type) && is_in_scope(access))
            add_value(access, peek(access));
    add_lengths();
    if (view == View::Here) {
        const size_t present = bases_.size();
        add_parameters(true);
        add_reachable({run.vantage.entry_heap, true}, present);
    }
    settle();
}

void Names::add_variables() {
    for (const ir::Variable* parameter : run_.body.parameters)
        if (scope.sees(*parameter))
            add_variable(*parameter, context_.value_of(*parameter));
    for (const ir::Variable* local : run_.body.locals)
        if (scope.sees(*local) && context_.state.variables.find(context_.slot(local)) != nullptr)
            add_variable(*local, context_.value_of(*local));
}

void Names::add_parameters(bool is_old) {
    const verifier::Bindings& values = run_.vantage.parameters;
    for (size_t i = 0; i < values.size(); ++i) {
        const ir::Variable& parameter = *run_.body.parameters[i];
        if (!is_old)
            add_variable(parameter, values[i].second);
        else if (scope.sees_parameter(parameter))
            add_value(ir::value_of(&parameter), values[i].second.term, true);
    }
}

void Names::add_variable(const ir::Variable& variable, const Value& value) {
    added_.insert(&variable);
    const ir::PlacePtr place = ir::place_of(&variable);
    if (variable.is_memory()) {
        add_object(place, value.term);
    } else if (is_record(*variable.type) && value.contents != nullptr) {
        for (const ir::Field& field : variable.type->fields) {
            const ir::PlacePtr part = infer::member(place, field);
            const verifier::Contents bytes =
                context_.contents.slice(value.contents, context_.terms.number(field.offset));
            if (verifier::is_modelled(*field.type) && --fuel_ >= 0)
                add_value(infer::read(part), decode(context_, bytes, *part).term);
        }
    } else {
        add_value(ir::value_of(&variable), value.term);
    }
}

void Names::add_value(const Expr& expression, Term value, bool is_old) {
    if (value.is_null() || value->traits.is_uninitialised)
        return;
    // Under `\old`, a base is spelled as it was on entry.
    const std::function<Expr(const Expr&)> unwrap = [&](const Expr& part) {
        const auto* old = std::get_if<ir::Expression::Old>(&part->node);
        return old != nullptr ? old->operand : nullptr;
    };
    const Expr plain = is_old ? infer::rewrite(expression, unwrap) : expression;
    const Expr shown = is_old ? infer::old(plain) : plain;
    const bool is_unchanged =
        is_old && std::ranges::any_of(named, [&](const Named& each) {
            return each.value == value && to_string(*each.expression) == to_string(*plain);
        });
    if (!is_unchanged && !texts_.insert(to_string(*shown)).second)
        return;
    if (!is_unchanged)
        named.push_back({shown, value});
    if (shown->type->is_pointer() && !value.constant())
        bases_.push_back({shown, as_address(context_, value), infer::pointee(shown)});
}

void Names::add_object(const ir::PlacePtr& place, Term address) {
    const bool decays = place->type->kind == ir::Type::Kind::Array;
    const ir::Type& pointer = pointer_types_.emplace_back(ir::Type{
        .kind = ir::Type::Kind::Pointer, .size = 8, .element = decays ? place->type->element : place->type});
    const Expr expression = ir::make_expr(&pointer, ir::Expression::Address{place});
    bases_.push_back(
        {expression, address,
         decays ? ir::make_place(pointer.element, ir::Place::Element{place, infer::number(0)}) : place});
}

void Names::add_globals(Term address) {
    for (const ir::Variable* variable : context_.variables_under(address))
        if (!variable->is_literal && scope.sees(*variable) && added_.insert(variable).second)
            add_object(ir::place_of(variable), context_.address_of(*variable));
}

void Names::add_contents(const ir::PlacePtr& place, Term address, const Source& source) {
    const ir::Type& type = *place->type;
    if (--fuel_ < 0 || place->is_volatile())
        return;
    if (is_record(type)) {
        for (const ir::Field& field : type.fields)
            add_contents(infer::member(place, field), address + field.offset, source);
    } else if (type.kind == ir::Type::Kind::Array) {
        if (!source.is_old)
            add_object(place, address);
    } else if (verifier::is_modelled(type)) {
        const verifier::Request request{Bytes{address, context_.terms.number(place->size())},
                                        context_.terms.truth(true), verifier::Need::Read};
        if (const auto pieces = evident_cover(context_, source.heap, request); pieces && !pieces->empty())
            add_value(infer::read(place),
                      decode(context_, contents_of(context_, source.heap, *pieces), *place).term,
                      source.is_old);
    }
}

void Names::add_reachable(const Source& source, size_t first_base) {
    std::set<std::pair<uint32_t, uint64_t>> seen;
    size_t next = first_base;
    for (unsigned depth = 0; depth < followed_pointer_limit; ++depth) {
        for (const size_t end = bases_.size(); next < end; ++next) {
            const Base base = bases_[next];
            if (seen.emplace(base.address->id, base.object->type->size).second)
                add_contents(base.object, base.address, source);
        }
    }
}

void Names::add_lengths() {
    const auto is_search = [](Term part) { return part->op == smt::Op::First; };
    for (const verifier::Chunk& chunk : verifier::Heap(context_.state.heap)) {
        const auto* bytes = std::get_if<Bytes>(&chunk.resource);
        if (bytes == nullptr || !infer::has_part(bytes->size, is_search))
            continue;
        const auto base = std::ranges::find(bases_, bytes->start, &Base::address);
        if (base == bases_.end() || !is_in_scope(base->pointer))
            continue;
        const Expr length = ir::make_expr(infer::exact_type(), ir::Expression::StringLength{base->pointer});
        add_value(length, peek(length));
    }
}

bool Names::is_in_scope(const Expr& expression) const {
    return std::ranges::all_of(infer::variables_in(expression), [&](const ir::Variable* variable) {
        return added_.contains(variable) ||
               (variable->storage == ir::Storage::Global && scope.sees(*variable));
    });
}

Term Names::peek(const Expr& expression) const {
    const verifier::State before = context_.state;
    verifier::Heap heap = before.heap;
    verifier::Heap old_heap = run_.vantage.entry_heap;
    verifier::Evaluator evaluator(context_, {&run_.vantage.parameters, &heap, &old_heap},
                                  context_.terms.truth(true));
    const Term value = evaluator.term(expression);
    context_.state = before;
    return evaluator.failure() ? Term() : value;
}

/// Unknowns take their names first, so that what is computed from them can be told in those.
void Names::settle() {
    for (const bool takes_unknowns : {true, false}) {
        for (Named& each : named) {
            const bool is_old = std::holds_alternative<ir::Expression::Old>(each.expression->node);
            if ((each.value->is_unknown() && !is_old) != takes_unknowns)
                continue;
            const Expr other = spell(each.value, *each.expression->type);
            if (other && to_string(*other).size() <= longest_equality)
                each.equal = other;
            else if (other || each.expression->type->is_pointer() || !solve_for(each))
                spellings_.emplace(rewritten(each.value)->id, each.expression);
            if (each.equal && each.value->op != smt::Op::Sum)
                spellings_.emplace(each.value->id, each.expression);
        }
    }
}

bool Names::solve_for(const Named& sum) {
    const Term value = rewritten(sum.value);
    if (value->op != smt::Op::Sum)
        return false;
    const auto is_nameless = [&](Term part) { return infer::spell(part, spellings_) == nullptr; };
    if (std::ranges::count_if(value->operands, is_nameless) != 1)
        return false;
    const auto part = std::ranges::find_if(value->operands, is_nameless);
    const Integer& sign = value->coefficients[static_cast<size_t>(part - value->operands.begin())];
    if (abs(sign) != 1)
        return false;
    const Term name = context_.terms.symbol({});
    spellings_.emplace(name->id, sum.expression);
    nameless_.push_back(*part);
    solutions_.push_back((name - (value - *part * sign)) * sign);
    return true;
}

Term Names::rewritten(Term term) const {
    return nameless_.empty() || spellings_.contains(term->id) ? term
                                                              : smt::replacing(nameless_, solutions_)(term);
}

Expr Names::spell(Term term) const {
    return infer::spell(rewritten(term), spellings_);
}

Expr Names::spell(Term term, const ir::Type& type) const {
    if (const Integer* value = term.constant())
        return ir::make_expr(&type, ir::Expression::Constant{*value});
    if (!type.is_pointer())
        return spell(term);
    const auto has_name = [&](const Base& base) {
        const auto name = std::ranges::find(named, base.pointer, &Named::expression);
        return name == named.end()
                   ? std::holds_alternative<ir::Expression::Address>(base.pointer->node)
                   : spellings_.contains(name->value->id) && spellings_.at(name->value->id) == base.pointer;
    };
    const Term address = as_address(context_, term);
    for (const Base& base : bases_of(address)) {
        const Term steps = exact_quotient(address - base.address, base.pointer->type->stride());
        const Expr index = has_name(base) && !steps.is_null() ? spell(steps) : nullptr;
        // A pointer to a struct is not told from a pointer into it.
        const bool is_alike = base.pointer->type->stride() == type.stride() ||
                              (address == base.address && infer::variable_in(base.pointer) != nullptr);
        if (index && is_alike && !steps->bounds.at_most(-1))
            return address == base.address
                       ? base.pointer
                       : ir::make_expr(base.pointer->type,
                                       ir::Expression::Binary{ir::BinaryOp::PointerAdd, base.pointer, index});
    }
    return nullptr;
}

std::vector<Names::Base> Names::bases_of(Term address) const {
    std::vector<Base> found;
    std::ranges::copy_if(bases_, std::back_inserter(found), [&](const Base& base) {
        return !base.address.constant() && verifier::is_offset_from(address, base.address);
    });
    std::ranges::stable_sort(found, {}, [&](const Base& base) {
        const bool is_untyped = base.object->type->kind == ir::Type::Kind::Void;
        return std::tuple(summands_of(address - base.address), is_untyped, address != base.address);
    });
    return found;
}

} // namespace gradus::inspect
