#include "frontend/heyvl/parser.h"
#include "ir/digraph.h"

#include <fmt/core.h>

namespace gradus::heyvl {
namespace {

/// The number of each one's strongly connected component. Callees come first.
template <class Declared>
std::map<const Declared*, size_t> components_of(const std::deque<Declared>& all, auto for_each_callee) {
    ir::Digraph<const Declared*> graph;
    for (const Declared& each : all)
        graph.add(&each);
    for (const Declared& caller : all)
        for_each_callee(caller,
                        [&](const Declared& callee, const Location&) { graph.add_edge(&caller, &callee); });
    return graph.components();
}

constexpr auto for_each_applied = [](const Function& function, const auto& visit) {
    if (function.body)
        for_each_part(*function.body, [&](const Expression& part) {
            if (const auto* apply = std::get_if<Expression::Apply>(&part.node))
                visit(*apply->function, part.location);
        });
};

constexpr auto for_each_called = [](const Procedure& procedure, const auto& visit) {
    if (procedure.body)
        for_each_statement(*procedure.body, [&](const Statement& statement) {
            if (const auto* call = std::get_if<Statement::Call>(&statement.node))
                visit(*call->callee, statement.location);
        });
};

void check_call(const Procedure& caller, const Procedure& callee, const Location& location) {
    const bool is_lower = caller.side == Side::Lower;
    if (caller.side != callee.side)
        fail(location, fmt::format("a {} cannot call the {} '{}'", is_lower ? "proc" : "coproc",
                                   is_lower ? "coproc" : "proc", callee.name));
    if (caller.calculus == Calculus::Unstated)
        return;
    if (callee.calculus != Calculus::Unstated && callee.calculus != caller.calculus)
        fail(location,
             fmt::format("'{}' and '{}' are annotated with different calculi", caller.name, callee.name));
    if (caller.component == callee.component && is_lower != (caller.calculus == Calculus::Wlp))
        fail(location, is_lower ? "recursion cannot prove a lower bound under '@wp' or '@ert'"
                                : "recursion cannot prove an upper bound under '@wlp'");
}

} // namespace

void check_calls(Program& program) {
    const auto of_function = components_of(program.functions, for_each_applied);
    for (Function& function : program.functions)
        for_each_applied(function, [&](const Function& callee, const Location&) {
            function.is_recursive |= of_function.at(&callee) == of_function.at(&function);
        });

    const auto of_procedure = components_of(program.procedures, for_each_called);
    for (Procedure& procedure : program.procedures)
        procedure.component = of_procedure.at(&procedure);
    for (const Procedure& caller : program.procedures)
        for_each_called(caller,
                        [&](const Procedure& callee, const Location& at) { check_call(caller, callee, at); });
}

} // namespace gradus::heyvl
