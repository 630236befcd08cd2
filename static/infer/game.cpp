#include "static/infer/game.h"

#include "ir/chance.h"
#include "static/infer/survey.h"

#include <algorithm>

namespace gradus::infer {
namespace {

constexpr size_t activation_limit = 48;
constexpr size_t context_limit = 6;

bool has_law(const ir::Call& call, ir::Law law) {
    return call.callee != nullptr && law_of(*call.callee) == law;
}

/// Once its built-in contract is met. Those of a draw, and of `div` and its like, allow any arguments.
bool is_sure_to_return(const ir::Function& function) {
    return function.is_library && !law_of(function) && !function.name.ends_with("div");
}

bool has_known_body(const ir::Function* function) {
    return function != nullptr && function->body && !function->is_trusted && !function->is_weak;
}

bool reaches_choice(const ir::Function& start) {
    bool is_found = false;
    std::set<const ir::Function*> seen = {&start};
    for (Functions pending = {&start}; !pending.empty();) {
        const ir::Function* function = pending.back();
        pending.pop_back();
        for_each_call(*function->body, [&](const ir::Call& call, ir::BlockId, size_t) {
            is_found |= has_law(call, ir::Law::Choice);
            if (has_known_body(call.callee) && seen.insert(call.callee).second)
                pending.push_back(call.callee);
        });
    }
    return is_found;
}

ir::Location location_of(const ir::Block& head) {
    if (head.loop_head && head.loop_head->header.first.file != nullptr)
        return head.loop_head->header.first;
    return head.instructions.empty() ? head.terminator.location : head.instructions.front().location;
}

/// A callee that chooses gets an activation for each call, so that its answers may depend on its caller.
class GameBuilder {
public:
    size_t activate(const ir::Function& function, Exprs context) {
        const size_t index = network.activations.size();
        Activation& activation = network.activations.emplace_back(Activation{&function, std::move(context)});
        if (index >= activation_limit)
            return index;
        const ir::Body& body = *function.body;
        const Vocabulary vocabulary(function);
        if (index > 0) {
            activation.entry =
                network.add(activation, Relation::Role::Entry, vocabulary.on_entry(), function.location);
            activation.exit =
                network.add(activation, Relation::Role::Return, vocabulary.on_return(), function.location);
            reusable_[&function] = index;
        }
        const verifier::ControlFlow flow(body);
        for (ir::BlockId block = 0; block < body.blocks.size(); ++block)
            if (const verifier::ControlFlow::Cycle* cycle = flow.cycle_at(block))
                activation.heads[block] =
                    network.add(activation, Relation::Role::Head, vocabulary.at_head(block, *cycle, nullptr),
                                location_of(body.blocks[block]));
        for_each_call(body, [&](const ir::Call& call, ir::BlockId block, size_t position) {
            if (has_law(call, ir::Law::Choice))
                activation.choices[&call] =
                    network.add(activation, Relation::Role::Choice, {vocabulary.before(block, position)},
                                body.blocks[block].instructions[position].location);
            else if (has_known_body(call.callee))
                activation.callees[&call] =
                    callee_for(activation, *call.callee, vocabulary.before(block, position));
        });
        if (reaches_choice(function))
            reusable_.erase(&function);
        return index;
    }

    Network network;

private:
    Activation::Callee callee_for(const Activation& caller, const ir::Function& callee, Exprs state) {
        if (const auto known = reusable_.find(&callee); known != reusable_.end())
            return {known->second};
        if (!reaches_choice(callee))
            return {activate(callee, {})};
        const bool is_recursion = &callee == network.activations.front().function;
        state.resize(is_recursion ? 0 : std::min(state.size(), context_limit - caller.context.size()));
        Exprs context = caller.context;
        context.insert(context.end(), state.begin(), state.end());
        return {activate(callee, std::move(context)), std::move(state)};
    }

    /// Those that make no choice, and those that are being built.
    std::map<const ir::Function*, size_t> reusable_;
};

class Player : public Weaver {
public:
    Player(const Network& network, const Activation& activation, Interpretation& interpretation)
        : Weaver(network, activation, interpretation),
          claim_(&activation == &network.activations.front() ? &*activation.function->contract.possibility
                                                             : nullptr) {}

    void before(const ir::Instruction& instruction, ir::BlockId block) override {
        Weaver::before(instruction, block);
        if (const auto* opaque = std::get_if<ir::Opaque>(&instruction.node);
            opaque != nullptr && (opaque->result == nullptr || opaque->writes_memory))
            forbid("this is not known to go on", instruction.location);
        const auto* call = std::get_if<ir::Call>(&instruction.node);
        if (call == nullptr || has_known_body(call->callee) || has_law(*call, ir::Law::Choice))
            return;
        if (has_law(*call, ir::Law::UniformInt)) {
            verifier::Evaluator evaluator(vantage().context);
            demand(evaluator.term(call->arguments[0]) <= evaluator.term(call->arguments[1]),
                   {.message = "a run may stop at this draw", .location = instruction.location});
        } else if (call->callee == nullptr || !is_sure_to_return(*call->callee)) {
            forbid("this call is not known to return", instruction.location);
        }
    }

    void before(const ir::Terminator& terminator) override {
        Weaver::before(terminator);
        if (const auto* end = std::get_if<ir::Unreachable>(&terminator.node);
            end != nullptr && !end->obligation)
            forbid("a run may end here, without a return", terminator.location);
    }

private:
    void forbid(std::string message, const ir::Location& location) {
        demand(vantage().context.terms.truth(false), {.message = std::move(message), .location = location});
    }

    Term truth_of(const ir::Formula& formula, const verifier::Scene& scene, Term guard) {
        verifier::Context& context = vantage().context;
        Term truth = context.terms.truth(true);
        for (const ir::Part& part : formula) {
            const auto* choice = std::get_if<ir::Part::Choice>(&part.node);
            verifier::Evaluator evaluator(context, scene, guard && truth);
            Term holds = evaluator.condition(
                choice != nullptr ? *choice->condition : *std::get<ir::Part::Pure>(part.node).condition);
            reads_all_ &= !evaluator.failure();
            if (choice != nullptr)
                holds = select(holds, truth_of(choice->if_true, scene, guard && truth && holds),
                               truth_of(choice->if_false, scene, guard && truth && !holds));
            truth = truth && evaluator.is_defined() && holds;
        }
        return truth;
    }

    void leave_function(const verifier::Bindings& bindings, const ir::Location& location) override {
        Weaver::leave_function(bindings, location);
        if (claim_ == nullptr)
            return;
        verifier::State& state = vantage().context.state;
        const verifier::Path before = state.path;
        verifier::Heap heap = state.heap;
        verifier::Heap old_heap = vantage().entry_heap;
        reads_all_ = true;
        const Term truth =
            truth_of(claim_->formula,
                     {.bindings = &bindings, .heap = &heap, .old_heap = &old_heap, .shows_unfoldings = true},
                     vantage().context.terms.truth(true));
        if (reads_all_)
            return demand(truth, {.message = "a run may return here without it", .location = location});
        state.path = before;
        forbid("on returning here, it reads memory that is not known to be held", location);
    }

    const ir::Clause* claim_; ///< Null but in the outermost call.
    bool reads_all_ = true;
};

} // namespace

std::optional<Network> network_of_game(const ir::Function& function) {
    GameBuilder builder;
    builder.activate(function, {});
    return builder.network.activations.size() <= activation_limit ? std::optional(std::move(builder.network))
                                                                  : std::nullopt;
}

void play(const verifier::ModuleFacts& facts, const Network& network, Interpretation& interpretation) {
    for (const Activation& activation : network.activations)
        Player(network, activation, interpretation).weave(facts);
}

} // namespace gradus::infer
