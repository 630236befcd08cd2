#include "instrument/call_graph.h"

#include "instrument/selection.h"
#include "ir/overloaded.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

bool consults(const Occasion& occasion, const ir::Verdicts& verdicts) {
    return select(occasion, verdicts, false).consults_ownership;
}

bool consults_ownership(const ir::Instruction& instruction, const ir::Function& function,
                        const ir::Verdicts& verdicts) {
    const auto frees = [&](const ir::Free& free) {
        return !is_proved(verdicts, free.right) || !is_proved(verdicts, free.ownership);
    };
    const auto tests_reads = [&](std::optional<ir::ObligationId> obligation, const ir::Expr& value) {
        return !is_proved(verdicts, obligation) && ir::reads_memory(*value);
    };
    return match(
        instruction.node, frees, [&](const ir::Reallocate& i) { return frees(i.old_block); },
        [&](const ir::Call& i) {
            if (i.interceptor)
                return !is_proved(verdicts, i.interceptor->ownership);
            return i.callee != nullptr && i.contract != nullptr &&
                   (consults(at_call(i), verdicts) || tests_reads(i.decreases, i.contract->measure) ||
                    tests_reads(i.decreases, function.contract.measure));
        },
        [&](const ir::Assert& i) { return consults(at_assertion(i.site), verdicts); },
        [&](const ir::Fold& i) {
            const bool is_evaluated =
                !is_proved(verdicts, i.arguments) || !select(at_fold(i), verdicts, false).is_empty();
            const auto reads = [](const ir::Expr& argument) { return ir::reads_memory(*argument); };
            return consults(at_fold(i), verdicts) ||
                   (is_evaluated && std::ranges::any_of(i.instance.arguments, reads));
        },
        [&](const ir::GhostAssign& i) { return tests_reads(i.obligation, i.value); },
        [&](const ir::EnterLoop& i) { return consults(at_invariant(i.site), verdicts); },
        [&](const ir::RepeatLoop& i) {
            return consults(at_invariant(i.site), verdicts) || tests_reads(i.decreases, i.loop->measure);
        },
        [&](const ir::BeginPass& i) { return tests_reads(i.decreases, i.loop->measure); },
        [&]<class Other>(const Other& i) {
            if constexpr (requires { i.ownership; })
                return !is_proved(verdicts, i.ownership);
            return false;
        });
}

/// Calls `visit` on each instruction that may run while the loop does.
void for_each_inside(const ir::Body& body, const ir::Block& entry, const ir::Loop* loop,
                     const std::function<void(const ir::Instruction&)>& visit) {
    std::vector<ir::BlockId> pending = ir::successors(entry.terminator);
    std::set<ir::BlockId> seen;
    const auto leaves = [&](const ir::Instruction& instruction) {
        const auto* leave = std::get_if<ir::LeaveLoop>(&instruction.node);
        return leave != nullptr && leave->loop == loop;
    };
    while (!pending.empty()) {
        const ir::BlockId id = pending.back();
        pending.pop_back();
        if (!seen.insert(id).second)
            continue;
        const ir::Block& block = body.blocks[id];
        const auto end = std::ranges::find_if(block.instructions, leaves);
        std::for_each(block.instructions.begin(), end, visit);
        if (end == block.instructions.end())
            std::ranges::copy(ir::successors(block.terminator), std::back_inserter(pending));
    }
}

} // namespace

CallGraph::CallGraph(std::span<const Unit> units, const Linking& linking, const Lemmas& idle) {
    for (const auto& [function, definition] : linking.definitions) {
        functions[function] = add_vertex();
        if (definition != nullptr)
            defined_.insert(function);
    }
    for (const Unit& unit : units) {
        for (const ir::Function& function : unit.module->functions) {
            const Vertex vertex = functions.at(&function);
            const ir::Function* definition = linking.definitions.at(&function);
            if (!function.body && linking.shares_flag(function)) {
                add_edge(vertex, other_file);
                continue;
            }
            if (function.body)
                add_body(function, *unit.verdicts, idle);
            if (is_replaceable(function) || (!function.body && !linking.is_whole_program))
                definition = nullptr;
            if (definition != &function)
                add_edge(vertex, definition != nullptr ? functions.at(definition) : unseen_code);
            if (definition == nullptr && consults(at_return(function.contract, std::nullopt), {}))
                add_edge(vertex, test);
            if (!linking.called_unseen.contains(&function))
                continue;
            add_edge(unseen_code, vertex);
            if (linking.tests_on_entry(&function) && consults(at_entry(function.contract), {}))
                add_edge(unseen_code, test);
        }
    }
    if (!linking.is_whole_program)
        add_edge(unseen_code, test);
}

CallGraph::Vertex CallGraph::add_vertex() {
    callees_.emplace_back();
    callers_.emplace_back();
    return callees_.size() - 1;
}

void CallGraph::add_edge(Vertex from, Vertex to) {
    callees_[from].push_back(to);
    callers_[to].push_back(from);
}

void CallGraph::add_instruction(Vertex from, const ir::Instruction& instruction, const ir::Function& function,
                                const ir::Verdicts& verdicts) {
    if (consults_ownership(instruction, function, verdicts))
        add_edge(from, test);
    const auto* call = std::get_if<ir::Call>(&instruction.node);
    if (call != nullptr &&
        (call->callee == nullptr || !call->callee->is_library || defined_.contains(call->callee)))
        add_edge(from, call->callee == nullptr ? unseen_code : functions.at(call->callee));
}

void CallGraph::add_body(const ir::Function& function, const ir::Verdicts& verdicts, const Lemmas& idle) {
    const Vertex vertex = functions.at(&function);
    // What only a frame needs can be left out here: where there is a frame, ownership is tracked.
    const GhostVariables ghosts =
        live_ghosts(*function.body, verdicts, idle, [](const ir::Loop&) { return false; });
    for (const ir::Block& block : function.body->blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            add_instruction(vertex, instruction, function, verdicts);
            const auto* assign = std::get_if<ir::GhostAssign>(&instruction.node);
            if (assign != nullptr && ghosts.contains(assign->result) && always_consults(*assign->value))
                add_edge(vertex, test);
            const auto* enter = std::get_if<ir::EnterLoop>(&instruction.node);
            if (enter == nullptr || !enter->loop->invariant.is_precise)
                continue;
            const Vertex loop = loops.try_emplace(enter->loop, add_vertex()).first->second;
            for_each_inside(*function.body, block, enter->loop, [&](const ir::Instruction& inside) {
                add_instruction(loop, inside, function, verdicts);
            });
        }
        const auto* exit = std::get_if<ir::Return>(&block.terminator.node);
        if (exit != nullptr && consults(at_return(function.contract, exit->first_postcondition), verdicts))
            add_edge(vertex, test);
    }
}

} // namespace gradus::instrument
