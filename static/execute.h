// Symbolic execution of one body. Each block is visited once, in an order in which every way to it is
// known, with those ways joined into one state. A cycle is cut at its head, which forgets what the cycle
// may change. A block that nothing reaches is visited on an infeasible path, so every obligation is met.
//
// The work is spread over execute.cpp (plain instructions), execute_flow.cpp (blocks, entry and return),
// execute_calls.cpp and execute_loops.cpp.
#pragma once

#include "ir/queries.h"
#include "static/consume.h"
#include "static/control_flow.h"
#include "static/effects.h"
#include "static/loop_bounds.h"
#include "static/loop_relations.h"
#include "static/loop_survivors.h"
#include "static/memory.h"
#include "static/observer.h"
#include "static/private_locals.h"
#include "static/solver_use.h"

namespace gradus::verifier {

/// What a run over a body is told.
struct Briefing {
    bool is_strict = false;
    /// Heads of precise loops that an earlier run has reached from inside by way of a `?`.
    std::set<ir::BlockId> imprecise_heads;
    /// If set, the run only asks whether each feasible path to a return meets one of these.
    const std::map<ir::ObligationId, size_t>* refuted = nullptr;
    /// If set, loops make all the guesses but these.
    std::optional<Doubts> doubts;
    Observer* observer = nullptr;
};

struct Execution {
    Findings findings;
    std::set<ir::BlockId> imprecise_heads; ///< Those of the briefing, and any more that were found.
    std::optional<Doubts> doubts; ///< Likewise. If there are more, nothing else here may be believed.
    bool is_leak_free = true;
    bool disturbs_ambient = false;
    bool relies_on_quiet = false;     ///< It kept facts about what may be ambient memory across a quiet call.
    bool can_return = false;          ///< With `refuted`: some path to a return is feasible.
    bool may_return_undoomed = false; ///< With `refuted`: one that meets none of them is not ruled out.
};

class Executor {
public:
    /// `body` stands for the function's own.
    Executor(const ModuleFacts& facts, const ir::Function& function, const ir::Body& body,
             const Briefing& briefing);

    Execution run() &&;

private:
    struct Guesses {
        LoopBounds bounds;
        LoopRelations relations;
        std::optional<LoopSurvivors> survivors;
    };

    // execute_flow.cpp
    void enter_function();
    void choose_means(const ir::Instruction* instruction);
    void enter_tangle(const ControlFlow::Tangle& tangle);
    void enter_block(ir::BlockId block);
    void leave_block(ir::BlockId block);
    void follow(ir::BlockId from, ir::BlockId to);
    void follow_first(ir::BlockId from, const std::vector<std::pair<Term, ir::BlockId>>& cases);
    void leave_function(const ir::Return& exit, Evaluator& evaluator, ir::Location location);

    // execute.cpp
    void execute(const ir::Instruction& instruction, ir::BlockId block);
    void assign(const ir::Assign& assign, Evaluator& evaluator, ir::Location location);
    void overwrite(const ir::Place& target, std::optional<ir::ObligationId> ownership, Evaluator& evaluator,
                   const std::function<Contents(Contents)>& new_bytes);
    void compute(const ir::Arithmetic& arithmetic, Evaluator& evaluator);
    void begin_lifetime(const ir::Variable& variable);
    void end_lifetime(const ir::Variable& variable, ir::Location location);
    void perform(const ir::Opaque& opaque, const ir::Instruction& instruction);
    void forget_all_values();
    void set_result(const ir::Variable* result, const Value& value);
    void warn_of_reads(const Evaluator& evaluator, ir::Location location);
    void assert_clause(const ir::Assert& assertion);
    void fold(const ir::Fold& fold);
    void assign_ghost(const ir::GhostAssign& assign);
    void warn_if_uninitialised(Term value, const std::function<std::string()>& name, ir::Location location);
    /// For a formula in the body. `old_heap` must outlive it.
    Evaluator formula_evaluator(Heap& old_heap);
    void pass(const ir::Clause& clause);

    // execute_calls.cpp
    void call(const ir::Call& call, Evaluator& evaluator, ir::BlockId block, ir::Location location);
    void receive_result(const ir::Call& call, const ir::Contract& contract, Bindings& bindings,
                        smt::SymbolTraits traits);
    void return_from_inert(const ir::Call& call, const ir::Contract& contract, Bindings bindings);
    std::optional<Consumed> intercept(const ir::Interceptor& interceptor, const Bindings& arguments);
    void demand_smaller_measure(const ir::Call& call, const Bindings& arguments);
    void forget_ambient(bool is_quiet);
    void hand_on_everything();
    void return_again(ir::BlockId block);

    // execute_loops.cpp
    void enter_loop(const ir::EnterLoop& entry);
    void repeat_loop(const ir::RepeatLoop& repeat);
    void begin_pass(const ir::BeginPass& pass);
    void enter_head(ir::BlockId head);
    void enter_cycle(ir::BlockId head, const ControlFlow::Cycle& cycle, bool is_precise_loop);
    void forget_changes(const Effects& effects, bool is_precise_loop);
    void take_back_edge(ir::BlockId head);

    const ir::Function& function_;
    const ir::Body& body_;
    const ControlFlow flow_;
    const SolverUse solver_use_;
    Observer* const observer_;
    const std::set<const ir::Variable*> private_locals_ = find_private_locals(body_);
    const std::map<ir::BlockId, const ir::Loop*> loop_at_ = loops_by_head(body_);
    Context context_;
    State& state_ = context_.state;
    Judge judge_;
    Memory memory_{context_, judge_};
    Execution result_;

    Bindings parameters_; ///< Of the function's contract.
    Heap entry_heap_;
    std::map<ir::BlockId, std::vector<State>> arrivals_;
    std::map<ir::BlockId, Guesses> guesses_at_;
    std::set<const ir::Loop*> loops_with_ambient_; ///< What their invariant took may be ambient memory.
    std::map<const ir::Variable*, Term> stack_block_sizes_;
    std::unordered_set<uint32_t> private_addresses_; ///< Of `private_locals_`, by term id.
    bool uses_alloca_ = false;
    std::set<uint32_t> reported_uninitialised_;
};

} // namespace gradus::verifier
