#include "instrument/plan.h"

#include "instrument/fingerprint.h"
#include "instrument/selection.h"
#include "ir/overloaded.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/reverse_graph.hpp>
#include <fmt/core.h>

#include <algorithm>

namespace gradus::instrument {
namespace {

using Linkage = ir::Function::Linkage;
using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;
using Vertex = Graph::vertex_descriptor;

template <class AnyGraph>
std::vector<bool> reached_from(const AnyGraph& graph, Vertex start) {
    std::vector<boost::default_color_type> colors(num_vertices(graph), boost::white_color);
    boost::queue<Vertex> queue;
    boost::breadth_first_visit(graph, start, queue, boost::default_bfs_visitor(), colors.data());
    std::vector<bool> reached;
    reached.reserve(colors.size());
    for (const auto color : colors)
        reached.push_back(color != boost::white_color);
    return reached;
}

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

/// Functions and precise loops, each with an edge to what it may run.
struct CallGraph {
    Graph graph{3};
    const Vertex unseen_code = 0; ///< It may call any function that can be called unseen.
    const Vertex test = 1;        ///< Of ownership.
    const Vertex other_file = 2;  ///< A function whose flag tells what it can reach.
    std::map<const ir::Function*, Vertex> functions;
    std::map<const ir::Loop*, Vertex> loops;
    std::set<const ir::Function*> defined; ///< A program may bring its own `rand`.

    void add_instruction(Vertex from, const ir::Instruction& instruction, const ir::Function& function,
                         const ir::Verdicts& verdicts) {
        if (consults_ownership(instruction, function, verdicts))
            add_edge(from, test, graph);
        const auto* call = std::get_if<ir::Call>(&instruction.node);
        if (call != nullptr &&
            (call->callee == nullptr || !call->callee->is_library || defined.contains(call->callee)))
            add_edge(from, call->callee == nullptr ? unseen_code : functions.at(call->callee), graph);
    }

    void add_body(const ir::Function& function, const ir::Verdicts& verdicts, const Lemmas& idle) {
        const Vertex vertex = functions.at(&function);
        // What only a frame needs can be left out here: where there is a frame, ownership is tracked.
        const GhostVariables ghosts =
            live_ghosts(*function.body, verdicts, idle, [](const ir::Loop&) { return false; });
        for (const ir::Block& block : function.body->blocks) {
            for (const ir::Instruction& instruction : block.instructions) {
                add_instruction(vertex, instruction, function, verdicts);
                const auto* assign = std::get_if<ir::GhostAssign>(&instruction.node);
                if (assign != nullptr && ghosts.contains(assign->result) && always_consults(*assign->value))
                    add_edge(vertex, test, graph);
                const auto* enter = std::get_if<ir::EnterLoop>(&instruction.node);
                if (enter == nullptr || !enter->loop->invariant.is_precise)
                    continue;
                const Vertex loop = loops.try_emplace(enter->loop, add_vertex(graph)).first->second;
                for_each_inside(*function.body, block, enter->loop, [&](const ir::Instruction& inside) {
                    add_instruction(loop, inside, function, verdicts);
                });
            }
            const auto* exit = std::get_if<ir::Return>(&block.terminator.node);
            if (exit != nullptr &&
                consults(at_return(function.contract, exit->first_postcondition), verdicts))
                add_edge(vertex, test, graph);
        }
    }
};

/// The global that the region is, or is a constant range of; otherwise null.
const ir::Variable* global_around(const ir::Region& region) {
    using E = ir::Expression;
    const ir::Place* place = nullptr;
    if (const auto* object = std::get_if<ir::Region::Object>(&region.node))
        place = object->place.get();
    if (const auto* range = std::get_if<ir::Region::Range>(&region.node)) {
        const auto* array = std::get_if<E::Address>(&range->pointer->node);
        const auto* low = std::get_if<E::Constant>(&range->low->node);
        const auto* high = std::get_if<E::Constant>(&range->high->node);
        if (array != nullptr && low != nullptr && high != nullptr && low->value >= 0 &&
            high->value * range->pointer->type->stride() <= array->place->size())
            place = array->place.get();
    }
    const bool is_global = place != nullptr && std::holds_alternative<ir::Place::Named>(place->node) &&
                           place->root()->storage == ir::Storage::Global && place->root()->is_defined_here;
    return is_global ? place->root() : nullptr;
}

/// Whether the clause only names distinct globals, all of which the caller of `main` owns at the start.
bool holds_at_start(const ir::Clause& clause) {
    std::set<const ir::Variable*> named = {nullptr};
    return std::ranges::all_of(clause.formula, [&](const ir::Part& part) {
        const auto* access = std::get_if<ir::Part::Access>(&part.node);
        return access != nullptr && named.insert(global_around(access->region)).second;
    });
}

/// Which body each declaration stands for.
struct Linking {
    std::map<const ir::Function*, std::string> hashes;
    /// Null where the body is not in the program, or has another contract.
    std::map<const ir::Function*, const ir::Function*> definitions;
    std::set<const ir::Function*> called_unseen;
    bool is_whole_program;

    Linking(std::span<const Unit> units, bool is_whole) : is_whole_program(is_whole) {
        std::map<std::string, const ir::Function*> external;
        for (const Unit& unit : units) {
            for (const ir::Function& function : unit.module->functions) {
                hashes[&function] =
                    has_contract(function) ? contract_hash(function.contract, *unit.module) : "";
                if (function.body && function.linkage == Linkage::External && !function.is_weak)
                    external[function.name] = &function;
            }
        }
        for (const auto& [function, hash] : hashes) {
            const auto found = external.find(function->name);
            const bool is_linked = function->linkage != Linkage::Internal && found != external.end();
            const ir::Function* symbol = is_linked ? found->second : nullptr;
            const bool agrees = symbol != nullptr && hashes.at(symbol) == hash;
            definitions[function] = function->body ? function : agrees ? symbol : nullptr;
            const bool is_taken_for_library = symbol != nullptr && symbol != function && is_stand_in(*symbol);
            if (symbol != nullptr && (function->escapes || !agrees || is_taken_for_library ||
                                      !is_whole_program || symbol->name == "main"))
                called_unseen.insert(symbol);
            if ((function->linkage == Linkage::Internal && function->escapes) || is_replaceable(*function))
                called_unseen.insert(function);
        }
    }

    /// Whether other files have, or may call, its direct entry.
    [[nodiscard]] bool shares_flag(const ir::Function& function) const {
        return !is_whole_program && has_contract(function) && function.linkage == Linkage::External &&
               !has_one_entry(function);
    }

    [[nodiscard]] bool tests_on_entry(const ir::Function* function) const {
        const bool is_first_to_run = called_unseen.size() == 1 && is_whole_program && function != nullptr &&
                                     function->name == "main" && !function->escapes;
        return called_unseen.contains(function) &&
               !(is_first_to_run && holds_at_start(function->contract.precondition));
    }
};

CallGraph build_graph(std::span<const Unit> units, const Linking& linking, const Lemmas& idle) {
    CallGraph calls;
    for (const auto& [function, definition] : linking.definitions) {
        calls.functions[function] = add_vertex(calls.graph);
        if (definition != nullptr)
            calls.defined.insert(function);
    }
    for (const Unit& unit : units) {
        for (const ir::Function& function : unit.module->functions) {
            const Vertex vertex = calls.functions.at(&function);
            const ir::Function* definition = linking.definitions.at(&function);
            if (!function.body && linking.shares_flag(function)) {
                add_edge(vertex, calls.other_file, calls.graph);
                continue;
            }
            if (function.body)
                calls.add_body(function, *unit.verdicts, idle);
            if (is_replaceable(function) || (!function.body && !linking.is_whole_program))
                definition = nullptr;
            if (definition != &function)
                add_edge(vertex, definition != nullptr ? calls.functions.at(definition) : calls.unseen_code,
                         calls.graph);
            if (definition == nullptr && consults(at_return(function.contract, std::nullopt), {}))
                add_edge(vertex, calls.test, calls.graph);
            if (!linking.called_unseen.contains(&function))
                continue;
            add_edge(calls.unseen_code, vertex, calls.graph);
            if (linking.tests_on_entry(&function) && consults(at_entry(function.contract), {}))
                add_edge(calls.unseen_code, calls.test, calls.graph);
        }
    }
    return calls;
}

std::string direct_entry(const ir::Function& function, const Entries& entries, const Linking& linking) {
    if (function.body && function.linkage == Linkage::InlineOnly)
        return "gradus_inline_" + function.name;
    if (is_stand_in(function) && !has_one_entry(function) && entries.is_called_unseen)
        return "gradus_own_" + function.name;
    const std::string& hash = linking.hashes.at(&function);
    const bool tests = entries.tests_on_entry && !select(at_entry(function.contract), {}, false).is_empty();
    const bool is_named_elsewhere =
        !entries.has_body || (!linking.is_whole_program && function.linkage == Linkage::External);
    const bool needs_two = is_named_elsewhere || tests || (entries.is_called_unseen && entries.has_frame);
    return hash.empty() || has_one_entry(function) || !needs_two
               ? function.name
               : fmt::format("gradus_{}_{}", function.name, hash);
}

bool may_leak(const ir::Function& function, const std::set<const ir::Function*>& leak_free,
              const Linking& linking) {
    return function.contract.frames_postcondition() && !leak_free.contains(linking.definitions.at(&function));
}

/// From where a test of ownership can be reached, as far as these units show.
class Reach {
public:
    explicit Reach(const CallGraph& calls)
        : calls_(calls), reaches_test_(reached_from(boost::make_reverse_graph(calls.graph), calls.test)),
          reaches_other_file_(reached_from(boost::make_reverse_graph(calls.graph), calls.other_file)) {}

    [[nodiscard]] bool is_certain(Vertex vertex) const { return reaches_test_[vertex]; }
    /// Only other files can tell.
    [[nodiscard]] bool is_open(Vertex vertex) const {
        return reaches_other_file_[vertex] && !is_certain(vertex);
    }

    void share(Vertex vertex, const std::string& direct_entry) { shared_[vertex] = direct_entry + "_flag"; }

    [[nodiscard]] std::string name_of_flag(Vertex vertex) const {
        return shared_.contains(vertex) ? shared_.at(vertex) : fmt::format("gradus_flag_{}", vertex);
    }

    [[nodiscard]] FrameFlag flag(Vertex vertex) const {
        FrameFlag flag{.name = name_of_flag(vertex), .reaches_test = is_certain(vertex)};
        const auto [first, last] = adjacent_vertices(vertex, calls_.graph);
        for (const Vertex callee : std::set(first, last))
            if (is_open(vertex) && is_open(callee) && callee != calls_.other_file)
                flag.callees.push_back(name_of_flag(callee));
        return flag;
    }

private:
    const CallGraph& calls_;
    std::vector<bool> reaches_test_, reaches_other_file_;
    std::map<Vertex, std::string> shared_;
};

std::vector<FrameFlag> flags_of(const Unit& unit, const CallGraph& calls, const Linking& linking,
                                const Reach& reach) {
    std::vector<FrameFlag> flags;
    for (const ir::Function& function : unit.module->functions) {
        const Vertex vertex = calls.functions.at(&function);
        if (!reach.is_open(vertex) && !linking.shares_flag(function))
            continue;
        FrameFlag& flag = flags.emplace_back(reach.flag(vertex));
        if (linking.shares_flag(function))
            flag.home = function.body ? FrameFlag::Home::Offered : FrameFlag::Home::Borrowed;
        flag.reaches_test |= !function.body;
        flag.may_leak = may_leak(function, unit.verdicts->leak_free, linking);
    }
    for (const ir::Loop& loop : unit.module->loops)
        if (const auto found = calls.loops.find(&loop);
            found != calls.loops.end() && reach.is_open(found->second))
            flags.push_back(reach.flag(found->second));
    return flags;
}

} // namespace

bool is_replaceable(const ir::Function& function) {
    return function.body && function.is_weak;
}

bool has_one_entry(const ir::Function& function) {
    return function.is_variadic || is_replaceable(function);
}

bool is_stand_in(const ir::Function& function) {
    return function.replaces_library && !has_contract(function);
}

bool has_contract(const ir::Function& function) {
    const ir::Contract& contract = function.contract;
    return !function.is_library &&
           (contract.precondition.is_precise || !contract.precondition.conjuncts.empty() ||
            !contract.postcondition.conjuncts.empty());
}

Plan::Plan(std::span<const Unit> units, bool is_whole_program) : is_whole_program_(is_whole_program) {
    const Linking linking(units, is_whole_program);
    for (const Unit& unit : units)
        idle_lemmas_.merge(instrument::idle_lemmas(unit));
    CallGraph calls = build_graph(units, linking, idle_lemmas_);
    if (is_whole_program)
        tracks_ownership_ = reached_from(calls.graph, calls.unseen_code)[calls.test];
    else
        add_edge(calls.unseen_code, calls.test, calls.graph);
    Reach reach(calls);

    for (const auto& [loop, vertex] : calls.loops)
        if (tracks_ownership_ && (reach.is_certain(vertex) || reach.is_open(vertex)))
            framed_loops_[loop] = reach.is_open(vertex) ? reach.name_of_flag(vertex) : "";

    std::set<const ir::Function*> leak_free;
    for (const Unit& unit : units)
        leak_free.insert(unit.verdicts->leak_free.begin(), unit.verdicts->leak_free.end());
    for (const auto& [function, definition] : linking.definitions) {
        Entries& entries = entries_[function];
        entries.has_body = definition != nullptr;
        entries.is_called_unseen = !entries.has_body || linking.called_unseen.contains(definition);
        entries.tests_on_entry = linking.tests_on_entry(definition);
        entries.is_self_contained = entries.has_body && has_one_entry(*function);

        const Vertex vertex = calls.functions.at(function);
        const bool is_told = !function->body && linking.shares_flag(*function);
        const bool always_moves =
            !is_told && (!entries.has_body || is_replaceable(*function) ||
                         may_leak(*function, leak_free, linking) || reach.is_certain(vertex));
        entries.has_frame = tracks_ownership_ && has_contract(*function) &&
                            !idle_lemmas_.contains(function) && function->contract.precondition.is_precise &&
                            (always_moves || reach.is_open(vertex));
        entries.direct = direct_entry(*function, entries, linking);
        if (linking.shares_flag(*function))
            reach.share(vertex, entries.direct);
        if (entries.has_frame && !always_moves)
            entries.frame_flag = reach.name_of_flag(vertex);
    }
    for (const Unit& unit : units)
        frame_flags_[unit.module] = flags_of(unit, calls, linking, reach);
}

std::string Plan::frame_flag(const ir::Loop& loop) const {
    return has_frame(loop) ? framed_loops_.at(&loop) : "";
}

bool Plan::moves_anything() const {
    return !is_whole_program_ || !framed_loops_.empty() ||
           std::ranges::any_of(entries_, [](const auto& each) { return each.second.has_frame; });
}

} // namespace gradus::instrument
