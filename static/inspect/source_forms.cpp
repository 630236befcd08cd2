#include "static/inspect/source_forms.h"

#include "ir/overloaded.h"
#include "ir/print.h"

#include <algorithm>

namespace gradus::inspect {
namespace {

constexpr size_t near_access_limit = 16;
constexpr int expanded_temporary_limit = 32;

Expr computed_by(const ir::Instruction& instruction) {
    return match(
        instruction.node, [](const ir::Load& load) { return infer::read(load.source); },
        [](const ir::Arithmetic& each) { return infer::binary(each.op, each.left, each.right); },
        [](const ir::Assign& assign) {
            return std::holds_alternative<ir::Place::Named>(assign.target->node) ? assign.value : nullptr;
        },
        [](const auto&) { return Expr(); });
}

} // namespace

SourceForms::SourceForms(const ir::Body& body) {
    for (const ir::Block& block : body.blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            if (std::holds_alternative<ir::BeginLifetime>(instruction.node))
                continue;
            for (const ir::Variable* variable : assigned_variables(instruction))
                if (variable->is_temporary &&
                    !definitions_.emplace(variable, computed_by(instruction)).second)
                    definitions_[variable] = nullptr;
            const auto* load = std::get_if<ir::Load>(&instruction.node);
            const auto* store = std::get_if<ir::Assign>(&instruction.node);
            const ir::PlacePtr place = load != nullptr    ? load->source
                                       : store != nullptr ? store->target
                                                          : nullptr;
            if (place != nullptr && place->is_memory())
                accesses_.emplace_back(instruction.location.line, place);
        }
    }
}

Expr SourceForms::of(const Expr& expression) const {
    int fuel = expanded_temporary_limit;
    const std::function<Expr(const Expr&)> expand = [&](const Expr& part) -> Expr {
        const auto found = definitions_.find(infer::variable_in(part));
        return found != definitions_.end() && found->second && --fuel >= 0
                   ? infer::rewrite(found->second, expand)
                   : nullptr;
    };
    return infer::rewrite(expression, expand);
}

infer::Exprs SourceForms::accesses_near(unsigned line) const {
    auto sorted = accesses_;
    // A later line wraps around, and so comes last.
    std::ranges::stable_sort(sorted, {}, [&](const auto& access) { return line - access.first; });
    infer::Exprs reads;
    std::set<std::string> seen;
    for (size_t i = 0; i < sorted.size() && reads.size() < near_access_limit; ++i)
        if (const Expr read = of(infer::read(sorted[i].second)); seen.insert(to_string(*read)).second)
            reads.push_back(read);
    return reads;
}

} // namespace gradus::inspect
