#include "static/insight.h"

#include "ir/walker.h"
#include "static/effects.h"

#include <algorithm>
#include <map>

namespace gradus::verifier {
namespace {

using Functions = std::set<const ir::Function*>;

template <class Node>
std::vector<const Node*> instructions_of(const ir::Body& body) {
    std::vector<const Node*> found;
    for (const ir::Block& block : body.blocks)
        for (const ir::Instruction& instruction : block.instructions)
            if (const auto* node = std::get_if<Node>(&instruction.node))
                found.push_back(node);
    return found;
}

/// The functions that no way along `edges` leads to from `starts`.
Functions unreached(const ir::Module& module, std::vector<const ir::Function*> starts,
                    const std::multimap<const ir::Function*, const ir::Function*>& edges) {
    Functions rest;
    for (const ir::Function& function : module.functions)
        rest.insert(&function);
    while (!starts.empty()) {
        const ir::Function* function = starts.back();
        starts.pop_back();
        if (rest.erase(function) > 0)
            for (auto [edge, end] = edges.equal_range(function); edge != end; ++edge)
                starts.push_back(edge->second);
    }
    return rest;
}

/// A call of a function with a contract goes to a symbol that the loader cannot replace.
bool has_settled_body(const ir::Function& function, ir::Dialect dialect) {
    const ir::Contract& contract = function.contract;
    const bool has_clause =
        !contract.precondition.conjuncts.empty() || !contract.postcondition.conjuncts.empty();
    return function.body && !function.is_trusted && !function.is_weak &&
           (function.linkage == ir::Function::Linkage::Internal || dialect == ir::Dialect::C0 ||
            (has_clause && !function.is_variadic));
}

/// Leaving aside what it calls by name.
bool is_inert_itself(const ir::Function& function, ir::Dialect dialect, const Functions& leak_free) {
    if (function.is_library && !function.body) // That of C may set `errno`.
        return dialect == ir::Dialect::C0 && !function.result->is_pointer();
    if (!has_settled_body(function, dialect) ||
        (function.contract.frames_postcondition() && !leak_free.contains(&function)))
        return false;
    const ir::Body& body = *function.body;
    const Effects effects = effects_of(body);
    return !effects.writes_memory && !effects.calls_unknown && instructions_of<ir::Opaque>(body).empty() &&
           instructions_of<ir::Allocate>(body).empty() && instructions_of<ir::Free>(body).empty() &&
           instructions_of<ir::Reallocate>(body).empty();
}

/// Looks for a `readable`, and for any way to memory that the program has not allocated.
class OpeningFinder : public ir::Walker<OpeningFinder> {
public:
    bool has_found = false;

    void number(uint64_t) {}
    void text(std::string_view) {}

    using Walker::walk;

    template <class Part>
    void walk(const Part* const&) {}
    void walk(const ir::Variable* const& variable) {
        has_found |= variable != nullptr && variable->is_memory() && variable->storage != ir::Storage::Stack;
    }
    void walk(const ir::Expression::FunctionAddress&) { has_found = true; }
    void walk(const ir::Expression::Verbatim&) { has_found = true; }
    void walk(const ir::Opaque&) { has_found = true; }
    void walk(const ir::Part::Access& access) { walk_unless(access.is_loan, access); }
    void walk(const ir::Part::Holds& holds) { walk_unless(holds.is_loan, holds); }

    /// The library keeps no literal that it is given.
    void walk(const ir::Call& call) {
        if (call.callee == nullptr || !call.callee->is_library || call.callee->result->is_pointer())
            walk_unless(call.callee == nullptr || !call.callee->body, call);
    }

private:
    template <class Whole>
    void walk_unless(bool is_opening, const Whole& whole) {
        has_found |= is_opening;
        walk_fields(whole);
    }
};

bool is_closed(const ir::Module& module) {
    const auto is_main = [](const ir::Function& function) {
        return function.body && function.source_name == "main";
    };
    if (module.dialect != ir::Dialect::C0 || std::ranges::none_of(module.functions, is_main))
        return false;
    OpeningFinder finder;
    finder.add(module.predicates, module.spec_functions, module.loops, module.assertions);
    for (const ir::Function& function : module.functions) {
        finder.has_found |=
            (function.escapes && !is_main(function)) || function.is_weak || function.is_trusted;
        if (function.body)
            finder.add(function.contract, function.body->blocks);
    }
    return !finder.has_found;
}

} // namespace

Functions find_inert(const ir::Module& module, const Functions& leak_free) {
    std::vector<const ir::Function*> active;
    std::multimap<const ir::Function*, const ir::Function*> callers;
    for (const ir::Function& function : module.functions) {
        if (!is_inert_itself(function, module.dialect, leak_free))
            active.push_back(&function);
        else if (function.body)
            for (const ir::Call* call : instructions_of<ir::Call>(*function.body))
                callers.emplace(call->callee, &function);
    }
    return unreached(module, active, callers);
}

Functions find_sole_owners(const ir::Module& module) {
    if (!is_closed(module))
        return {};
    // A precise loop has the rest on loan, and so has what it calls, as far as the next precise `requires`.
    std::vector<const ir::Function*> borrowers;
    std::multimap<const ir::Function*, const ir::Function*> heirs;
    const auto is_precise = [](const ir::EnterLoop* entry) { return entry->loop->invariant.is_precise; };
    for (const ir::Function& function : module.functions) {
        if (!function.body)
            continue;
        if (std::ranges::any_of(instructions_of<ir::EnterLoop>(*function.body), is_precise))
            borrowers.push_back(&function);
        for (const ir::Call* call : instructions_of<ir::Call>(*function.body))
            if (!call->callee->contract.precondition.is_precise)
                heirs.emplace(&function, call->callee);
    }
    return unreached(module, borrowers, heirs);
}

} // namespace gradus::verifier
