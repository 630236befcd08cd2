#include "static/execute.h"

#include "ir/overloaded.h"
#include "ir/print.h"
#include "static/produce.h"
#include "static/products.h"
#include "static/values.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

bool is_wholly_owned(const Consumed& consumed) {
    return !consumed.has_assumed && std::ranges::all_of(consumed.taken, [](const Chunk& chunk) {
        return is_timeless(chunk.resource) || chunk.tenure.is_wholly_owned();
    });
}

} // namespace

void Executor::execute(const ir::Instruction& instruction, ir::BlockId block) {
    Evaluator evaluator(context_);
    const ir::Location& location = instruction.location;
    match(
        instruction.node, [&](const ir::Assign& each) { assign(each, evaluator, location); },
        [&](const ir::Clear& clear) {
            overwrite(*clear.target, {}, evaluator, [&](Contents) { return context_.contents.zero(); });
        },
        [&](const ir::Load& load) {
            const Value value = memory_.load(load, evaluator);
            warn_if_uninitialised(value.term, [&] { return to_string(*load.source); }, location);
            context_.assign(*load.result, value);
        },
        [&](const ir::Arithmetic& arithmetic) { compute(arithmetic, evaluator); },
        [&](const ir::CheckIndex& check) {
            const Term index = evaluator.term(check.index);
            judge_.demand(check.obligation,
                          context_.terms.number(0) <= index && index < evaluator.term(check.limit),
                          evaluator);
        },
        [&](const ir::CheckAccess& access) { memory_.check(access, evaluator); },
        [&](const ir::BeginLifetime& begin) { begin_lifetime(*begin.variable); },
        [&](const ir::EndLifetime& end) { end_lifetime(*end.variable, location); },
        [&](const ir::StackAllocate& allocate) {
            const Term size = stack_block_sizes_[allocate.result] = evaluator.term(allocate.size);
            uses_alloca_ |= !allocate.is_scoped;
            context_.assign(*allocate.result, {memory_.allocate_stack(size)});
        },
        [&](const ir::Allocate& allocate) {
            set_result(allocate.result, {memory_.allocate(allocate, evaluator)});
        },
        [&](const ir::Free& free) { memory_.free(free, evaluator, location); },
        [&](const ir::Reallocate& move) {
            set_result(move.result, {memory_.reallocate(move, evaluator, location)});
        },
        [&](const ir::Call& each) { call(each, evaluator, block, location); },
        [&](const ir::Opaque& opaque) { perform(opaque, instruction); },
        [&](const ir::Assert& assertion) { assert_clause(assertion); },
        [&](const ir::Fold& each) { fold(each); }, [&](const ir::GhostAssign& each) { assign_ghost(each); },
        [&](const ir::EnterLoop& entry) { enter_loop(entry); },
        [&](const ir::RepeatLoop& repeat) { repeat_loop(repeat); },
        [&](const ir::BeginPass& each) { begin_pass(each); },
        [&](const ir::LeaveLoop& exit) { end_loans_to(context_, state_.heap, exit.loop); },
        [](const ir::Passert&) {});
    warn_of_reads(evaluator, location);
}

void Executor::set_result(const ir::Variable* result, const Value& value) {
    if (result != nullptr)
        context_.assign(*result, value);
}

void Executor::overwrite(const ir::Place& target, std::optional<ir::ObligationId> ownership,
                         Evaluator& evaluator, const std::function<Contents(Contents)>& new_bytes) {
    if (target.is_memory()) {
        memory_.store(target, ownership, evaluator, new_bytes);
        return;
    }
    const ir::Variable& variable = *target.root();
    ContentsStore& store = context_.contents;
    if (is_modelled(*variable.type)) {
        context_.assign(variable, decode(context_, new_bytes(store.unknown()), target));
        return;
    }
    const Contents whole = context_.value_of(variable).contents;
    const Term offset = evaluator.offset(target);
    const Contents part = new_bytes(store.slice(whole, offset));
    context_.assign(variable,
                    {.contents = store.overlay(whole, offset, context_.terms.number(target.size()), part)});
}

void Executor::assign(const ir::Assign& assign, Evaluator& evaluator, ir::Location location) {
    const ir::Place& target = *assign.target;
    // The value has no bearing on whether the target is owned, so a counterexample leaves it out.
    Evaluator source(context_);
    const Value value = source.value(*assign.value);
    warn_of_reads(source, location);
    const bool is_array = target.type->kind == ir::Type::Kind::Array;
    if (!target.is_memory() && std::holds_alternative<ir::Place::Named>(target.node) && !is_array) {
        context_.assign(*target.root(), value);
        return;
    }
    overwrite(target, assign.ownership, evaluator, [&](Contents before) {
        if (is_array)
            return context_.contents.overlay(before, context_.terms.number(0),
                                             context_.terms.number(assign.value->type->size), value.contents);
        return encode(context_, value, target, before);
    });
}

void Executor::compute(const ir::Arithmetic& arithmetic, Evaluator& evaluator) {
    const ir::Type& type = *arithmetic.result->type;
    const Term left = evaluator.term(arithmetic.left);
    const Term right = evaluator.term(arithmetic.right);
    const bool is_shift =
        arithmetic.op == ir::BinaryOp::ShiftLeft || arithmetic.op == ir::BinaryOp::ShiftRight;
    const bool is_division =
        arithmetic.op == ir::BinaryOp::Divide || arithmetic.op == ir::BinaryOp::Remainder;
    const unsigned shift_limit = arithmetic.left->type->bits - 1;
    const Term exact = exact_result(context_, arithmetic.op, left, right, shift_limit);

    Term goal = is_shift      ? within(right, {0, shift_limit})
                : is_division ? !equal(right, 0)
                              : within(exact, range_of(type));
    if (is_division && type.is_signed)
        goal = goal && !(equal(left, type.min()) && equal(right, -1));
    if (arithmetic.op == ir::BinaryOp::Multiply && context_.prover.uses_solver)
        bound_product(context_, left, right, range_of(type));
    judge_.demand(arithmetic.obligation, goal, evaluator);
    context_.assign(*arithmetic.result, {is_shift ? fit(context_, exact, type) : exact});
}

void Executor::begin_lifetime(const ir::Variable& variable) {
    if (variable.is_memory())
        context_.assign(variable, {memory_.allocate_stack(context_.terms.number(variable.type->size))});
    else
        context_.assign(variable, context_.unknown(*variable.type, {.is_uninitialised = true}));
    if (private_locals_.contains(&variable))
        private_addresses_.insert(context_.address_of(variable)->id);
}

void Executor::end_lifetime(const ir::Variable& variable, ir::Location location) {
    if (variable.is_memory()) {
        memory_.end_lifetime({context_.address_of(variable), context_.terms.number(variable.type->size)},
                             location);
        return;
    }
    const auto known = stack_block_sizes_.find(&variable);
    const Term size =
        known != stack_block_sizes_.end() ? known->second : context_.terms.symbol({0, ir::address_limit});
    memory_.end_lifetime({context_.value_of(variable).term, size}, location);
}

void Executor::perform(const ir::Opaque& opaque, const ir::Instruction& instruction) {
    for (const ir::Variable* variable : assigned_variables(instruction))
        context_.assign(*variable, context_.unknown(*variable->type, approximate));
    if (opaque.writes_memory)
        forget_all_values();
    if (opaque.synchronises) {
        hand_on_everything();
        context_.forget_static_locals();
        context_.disturbs_ambient = true;
    }
}

/// Nothing checks what an unmodelled operation writes, so it may be anything, loans included.
void Executor::forget_all_values() {
    const size_t before = state_.heap.size();
    forget_values(context_, state_.heap, [](const Chunk&) { return true; }, approximate);
    if (state_.heap.size() != before)
        context_.mark_approximate();
    context_.disturbs_ambient = true;
}

void Executor::pass(const ir::Clause& clause) {
    if (!clause.is_precise)
        state_.is_imprecise = context_.terms.truth(true);
}

Evaluator Executor::formula_evaluator(Heap& old_heap) {
    return {context_,
            {.bindings = &parameters_, .heap = &state_.heap, .old_heap = &old_heap, .shows_unfoldings = true},
            context_.terms.truth(true)};
}

void Executor::assert_clause(const ir::Assert& assertion) {
    Heap old_heap = entry_heap_;
    attest(context_, judge_, {assertion.site, parameters_, Need::Claim, &old_heap});
    pass(*assertion.site.clause);
    if (!assertion.is_unfold || assertion.site.clause->formula.empty())
        return;
    // The instance is opened where it stands. If it was shown by folding, it is open already.
    Evaluator evaluator(context_, {&parameters_, &state_.heap, &old_heap}, context_.terms.truth(true));
    const Folded instance =
        evaluator.instance(std::get<ir::Part::Holds>(assertion.site.clause->formula[0].node).instance);
    const Cover held = cover(context_, state_.heap, {instance, context_.terms.truth(true), Need::Claim});
    if (held.failure || held.pieces.size() != 1)
        return;
    Chunk chunk = state_.heap[held.pieces[0].chunk];
    state_.heap.erase(state_.heap.begin() + static_cast<long>(held.pieces[0].chunk));
    chunk.guard = context_.terms.truth(true);
    std::get<Folded>(chunk.resource).arguments = instance.arguments;
    produce_body(context_, state_.heap, chunk);
}

void Executor::fold(const ir::Fold& fold) {
    Heap old_heap = entry_heap_;
    Evaluator evaluator = formula_evaluator(old_heap);
    Folded instance = evaluator.instance(fold.instance);
    if (fold.arguments)
        judge_.demand(*fold.arguments, context_.terms.truth(true), evaluator);
    const Bindings bindings = bindings_of(context_, instance);
    Consumed consumed = attest(context_, judge_, {fold.body, bindings, Need::Claim});
    pass(*fold.body.clause);
    if (context_.is_sole_owner && !(fold.body.clause->is_precise && is_wholly_owned(consumed))) {
        // Folding it again may find other views of the parts, which are not known to be apart.
        instance.snapshot = context_.contents.snapshot();
        add(context_, state_.heap,
            {std::move(instance), context_.terms.truth(true), context_.attested_tenure(Permission::Own)});
        return;
    }
    // Anything else stays open, to be folded again when it must be shown.
    if (!fold.body.clause->is_precise || !is_wholly_owned(consumed) || judge_.ignores_checks())
        return;
    instance.snapshot = consumed.snapshot;
    state_.heap = std::move(consumed.remaining);
    add(context_, state_.heap,
        {std::move(instance), context_.terms.truth(true), context_.received_tenure(consumed.may_be_ambient)});
}

void Executor::assign_ghost(const ir::GhostAssign& assign) {
    Heap old_heap = entry_heap_;
    Evaluator evaluator = formula_evaluator(old_heap);
    const Value value = evaluator.value(*assign.value);
    if (assign.obligation)
        judge_.demand(*assign.obligation, context_.terms.truth(true), evaluator);
    context_.assign(*assign.result, value);
}

void Executor::warn_of_reads(const Evaluator& evaluator, ir::Location location) {
    for (const Sighting& sighting : evaluator.sightings())
        warn_if_uninitialised(sighting.value, [&] { return to_string(*sighting.expression); }, location);
}

void Executor::warn_if_uninitialised(Term value, const std::function<std::string()>& name,
                                     ir::Location location) {
    if (!value.is_null() && value->traits.is_uninitialised &&
        context_.insist(state_.path, context_.terms.truth(true), context_.stakes()).is_possible() &&
        reported_uninitialised_.insert(value->id).second)
        judge_.warn("uninitialised", location, "'" + name() + "' is read before it is given a value");
}

} // namespace gradus::verifier
