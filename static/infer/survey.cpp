#include "static/infer/survey.h"

#include "ir/queries.h"
#include "static/keepers.h"
#include "static/solver_use.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

#include <numeric>

namespace gradus::infer {
namespace {

/// A subject is verified with the solver many times over.
constexpr size_t instruction_limit = 600;
/// Past this many instructions in all subjects, those far from any annotation are done in haste.
constexpr size_t thorough_module_limit = 1500;
constexpr size_t hasty_instruction_limit = 150;

using CallGraph = boost::adjacency_list<boost::setS, boost::vecS, boost::bidirectionalS>;

size_t size_of(const ir::Body& body) {
    size_t size = 0;
    for (const ir::Block& block : body.blocks)
        size += block.instructions.size() + 1;
    return size;
}

bool is_annotated(const ir::Function& function) {
    const auto states_a_clause = [](const ir::Block& block) {
        return std::ranges::any_of(block.instructions, verifier::is_annotation);
    };
    return verifier::says_anything(function.contract) ||
           std::ranges::any_of(function.body->blocks, states_a_clause);
}

class OpeningFinder {
public:
    OpeningFinder(const ir::Module& module, Purpose purpose)
        : module_(module), purpose_(purpose), keepers_(verifier::find_keepers(module)) {}

    [[nodiscard]] Openings of(const ir::Function& function, bool is_called,
                              bool has_unverified_caller) const {
        const ir::Body& body = *function.body;
        const ir::Contract& contract = function.contract;
        const bool is_internal = function.linkage == ir::Function::Linkage::Internal;
        const bool takes_contract = is_editable(body.header) && !function.is_variadic && !function.is_weak &&
                                    !function.replaces_library && function.source_name != "main";
        Openings openings{.is_closed =
                              is_internal && is_called && !function.escapes && !has_unverified_caller,
                          .is_keeper = keepers_.contains(&function)};
        openings.has_requires = takes_contract && !contract.precondition.is_precise &&
                                (openings.is_closed || purpose_ == Purpose::Propose);
        openings.has_ensures =
            takes_contract && !contract.postcondition.is_precise && is_internal && is_called;
        openings.is_bare = takes_contract && contract.precondition.location.file == nullptr &&
                           contract.postcondition.location.file == nullptr;

        const std::vector<ir::BlockId> heads = loop_heads(body);
        for (size_t loop = 0; loop < heads.size(); ++loop) {
            const ir::Loop* clauses = clauses_at(body, heads[loop]);
            if (is_editable(body.blocks[heads[loop]].loop_head->header) &&
                (clauses == nullptr || !clauses->invariant.is_precise))
                openings.loops.insert(loop);
        }
        return openings;
    }

private:
    [[nodiscard]] bool is_editable(const ir::Header& header) const {
        return header.body.file != nullptr &&
               (purpose_ == Purpose::Prove || header.body.file == module_.file);
    }

    const ir::Module& module_;
    Purpose purpose_;
    std::set<const ir::Function*> keepers_;
};

/// Boost numbers the components so that each comes after those that it calls.
std::vector<size_t> heights_in(const CallGraph& calls) {
    std::vector<size_t> component(num_vertices(calls));
    std::vector<size_t> of_component(strong_components(calls, component.data()));
    std::vector<size_t> order(component.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](size_t vertex) { return component[vertex]; });
    for (const size_t caller : order)
        for (const size_t callee : boost::make_iterator_range(adjacent_vertices(caller, calls)))
            if (component[callee] != component[caller])
                of_component[component[caller]] =
                    std::max(of_component[component[caller]], of_component[component[callee]] + 1);
    std::ranges::transform(component, component.begin(), [&](size_t each) { return of_component[each]; });
    return component;
}

} // namespace

void for_each_call(const ir::Body& body,
                   const std::function<void(const ir::Call&, ir::BlockId, size_t)>& visit) {
    for (ir::BlockId block = 0; block < body.blocks.size(); ++block)
        for (size_t index = 0; index < body.blocks[block].instructions.size(); ++index)
            if (const auto* call = std::get_if<ir::Call>(&body.blocks[block].instructions[index].node))
                visit(*call, block, index);
}

std::vector<ir::BlockId> loop_heads(const ir::Body& body) {
    std::vector<ir::BlockId> heads;
    for (ir::BlockId block = 0; block < body.blocks.size(); ++block)
        if (body.blocks[block].loop_head)
            heads.push_back(block);
    return heads;
}

const ir::Loop* clauses_at(const ir::Body& body, ir::BlockId head) {
    return loops_by_head(body)[head];
}

Survey::Survey(const Task& task, Purpose purpose) {
    const ir::Module& module = task.module;
    Functions functions;
    std::map<const ir::Function*, size_t> vertex_of;
    std::map<std::string_view, size_t> namesakes;
    for (const ir::Function& function : module.functions) {
        if (!function.body)
            continue;
        vertex_of.emplace(&function, functions.size());
        functions.push_back(&function);
        ++namesakes[function.source_name];
    }
    CallGraph calls(functions.size());
    for (const ir::Function* caller : functions) {
        callers_.try_emplace(caller->source_name);
        for_each_call(*caller->body, [&](const ir::Call& call, ir::BlockId, size_t) {
            if (vertex_of.contains(call.callee)) {
                add_edge(vertex_of.at(caller), vertex_of.at(call.callee), calls);
                callers_[call.callee->source_name].insert(caller->source_name);
            }
        });
    }

    std::set<std::string_view> with_checks;
    for (ir::ObligationId id = 0; id < module.obligations.size(); ++id) {
        const ir::Obligation& obligation = module.obligations[id];
        if (task.verdicts.of_obligation[id].status != ir::Status::Checked ||
            obligation.kind > ir::ObligationKind::Decreases)
            continue;
        with_checks.insert(obligation.function);
        has_checked_clause_ |= is_of_annotation(obligation.kind);
    }
    std::vector<size_t> pending;
    const std::vector<size_t> heights = heights_in(calls);
    for (size_t vertex = 0; vertex < functions.size(); ++vertex) {
        heights_.emplace(functions[vertex]->source_name, heights[vertex]);
        if (with_checks.contains(functions[vertex]->source_name))
            pending.push_back(vertex);
    }

    const OpeningFinder finder(module, purpose);
    const auto openings_of = [&](size_t vertex) {
        const auto is_trusted = [&](size_t caller) { return functions[caller]->is_trusted; };
        return finder.of(
            *functions[vertex], in_degree(vertex, calls) > 0,
            task.may_be_included ||
                std::ranges::any_of(boost::make_iterator_range(inv_adjacent_vertices(vertex, calls)),
                                    is_trusted));
    };
    while (!pending.empty()) {
        const size_t vertex = pending.back();
        pending.pop_back();
        const ir::Function& function = *functions[vertex];
        if (function.is_trusted || function.is_lemma || namesakes.at(function.source_name) > 1 ||
            size_of(*function.body) > instruction_limit || openings_.contains(function.source_name) ||
            task.function.value_or(function.source_name) != function.source_name)
            continue;
        const Openings& found = openings_[function.source_name] = openings_of(vertex);
        if (found.has_requires && found.is_closed)
            std::ranges::copy(boost::make_iterator_range(inv_adjacent_vertices(vertex, calls)),
                              std::back_inserter(pending));
        for (const size_t callee : boost::make_iterator_range(adjacent_vertices(vertex, calls)))
            if (functions[callee]->linkage == ir::Function::Linkage::Internal &&
                !functions[callee]->contract.postcondition.is_precise)
                pending.push_back(callee);
    }
    choose_pace(subjects(module));
}

void Survey::choose_pace(const Functions& subjects) {
    size_t size = 0;
    std::set<std::string> annotated;
    for (const ir::Function* function : subjects) {
        size += size_of(*function->body);
        if (is_annotated(*function))
            annotated.insert(function->source_name);
    }
    const auto has_annotation = [&](const std::string& name) { return annotated.contains(name); };
    for (const ir::Function* function : size > thorough_module_limit ? subjects : Functions()) {
        const std::string& name = function->source_name;
        if (has_annotation(name) || std::ranges::any_of(callers(name), has_annotation))
            continue;
        openings_[name].is_hasty = true;
        if (size_of(*function->body) > hasty_instruction_limit)
            openings_.erase(name);
    }
}

const Openings& Survey::openings(const std::string& function) const {
    static const Openings none;
    const auto found = openings_.find(function);
    return found != openings_.end() ? found->second : none;
}

std::vector<OpenLoop> Survey::loops_of(const ir::Function& function) const {
    const std::vector<ir::BlockId> heads = loop_heads(*function.body);
    std::vector<OpenLoop> loops;
    for (const size_t loop : openings(function).loops)
        loops.push_back({{function.source_name, Site::Kind::Invariant, loop}, heads.at(loop)});
    return loops;
}

Functions Survey::subjects(const ir::Module& module) const {
    Functions found;
    for (const ir::Function& function : module.functions)
        if (function.body && openings_.contains(function.source_name))
            found.push_back(&function);
    return found;
}

} // namespace gradus::infer
