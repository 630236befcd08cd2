#include "static/infer/vocabulary.h"

#include "ir/walker.h"
#include "static/effects.h"

#include <algorithm>

namespace gradus::infer {
namespace {

/// The solver's candidates grow with the square of this.
constexpr size_t quantity_limit = 10;

class UseFinder : public ir::Walker<UseFinder> {
public:
    explicit UseFinder(Variables& used) : used_(used) {}

    void number(uint64_t) {}
    void text(std::string_view) {}

    using Walker::walk;

    template <class Part>
    void walk(const Part* const& part) {
        if constexpr (std::is_same_v<Part, ir::Clause> || std::is_same_v<Part, ir::Loop>)
            walk_if_present(part);
    }
    void walk(const ir::Place::Named& named) { used_.insert(named.variable); }
    void walk(const ir::Assign& assign) {
        if (!std::holds_alternative<ir::Place::Named>(assign.target->node))
            add(assign.target);
        add(assign.value);
    }

private:
    Variables& used_;
};

/// The integer that the place is, or those among its fields.
void add_integers(const ir::PlacePtr& place, Exprs& found) {
    const ir::Type& type = *place->type;
    if (place->is_volatile() || type.is_union || found.size() >= quantity_limit)
        return;
    if (type.is_integral())
        found.push_back(read(place));
    for (const ir::Field& field : type.fields)
        add_integers(member(place, field), found);
}

void append(Exprs& whole, const Exprs& more) {
    whole.insert(whole.end(), more.begin(), more.end());
}

Quantities first_of(Exprs changing, const Exprs& rest) {
    const size_t count = std::min(changing.size(), quantity_limit);
    append(changing, rest);
    changing.resize(std::min(changing.size(), quantity_limit));
    return {std::move(changing), count};
}

Exprs entry_values(Exprs expressions) {
    std::ranges::transform(expressions, expressions.begin(), old);
    return expressions;
}

} // namespace

Variables reassigned_parameters(const ir::Function& function) {
    const std::vector<const ir::Variable*> assigned = verifier::effects_of(*function.body).assigned;
    Variables found;
    for (size_t i = 0; i < function.contract.parameters.size() && i < function.body->parameters.size(); ++i) {
        const ir::Variable* twin = function.body->parameters[i];
        const auto is_copy = [&](const ir::Variable* local) { return local->location == twin->location; };
        if (std::ranges::count(assigned, twin) > 0 || std::ranges::any_of(function.body->locals, is_copy))
            found.insert(function.contract.parameters[i]);
    }
    return found;
}

Vocabulary::Vocabulary(const ir::Function& function)
    : function_(function), body_(*function.body), live_at_(body_.blocks.size()),
      reassigned_(reassigned_parameters(function)) {
    for (const ir::Variable* parameter : function.contract.parameters)
        add_integers(ir::place_of(parameter), parameters_);
    for (const ir::Part& part : function.contract.precondition.formula)
        if (const auto* access = std::get_if<ir::Part::Access>(&part.node))
            if (const auto* object = std::get_if<ir::Region::Object>(&access->region.node))
                add_integers(object->place, cells_);
    find_live_variables();
}

void Vocabulary::find_live_variables() {
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (auto block = static_cast<ir::BlockId>(body_.blocks.size()); block-- > 0;) {
            Variables live = live_before(block, 0);
            has_grown |= live != live_at_[block];
            live_at_[block] = std::move(live);
        }
    }
}

Variables Vocabulary::live_before(ir::BlockId block, size_t instruction) const {
    const ir::Block& code = body_.blocks[block];
    Variables live;
    for (const ir::BlockId next : successors(code.terminator))
        live.insert(live_at_[next].begin(), live_at_[next].end());
    UseFinder(live).add(code.terminator);
    for (size_t index = code.instructions.size(); index-- > instruction;) {
        const ir::Instruction& each = code.instructions[index];
        for (const ir::Variable* variable : assigned_variables(each))
            live.erase(variable);
        if (const auto* begin = std::get_if<ir::BeginLifetime>(&each.node))
            live.erase(begin->variable);
        UseFinder(live).add(each.node);
    }
    return live;
}

Quantities Vocabulary::on_entry() const {
    Exprs all = parameters_;
    append(all, cells_);
    return first_of(std::move(all), {});
}

Quantities Vocabulary::on_return() const {
    Exprs changing;
    if (function_.contract.result != nullptr)
        add_integers(ir::place_of(function_.contract.result), changing);
    append(changing, cells_);
    Exprs rest = entry_values(cells_);
    append(rest, parameters_);
    return first_of(std::move(changing), rest);
}

Quantities Vocabulary::among(const Variables& live, const Variables& assigned, bool changes_memory) const {
    Exprs changing;
    Exprs rest;
    for (const auto* variables : {&body_.parameters, &body_.locals})
        for (const ir::Variable* variable : *variables)
            if (live.contains(variable))
                add_integers(ir::place_of(variable),
                             (variable->is_memory() ? changes_memory : assigned.contains(variable)) ? changing
                                                                                                    : rest);

    const auto is_steady = [&](const Expr& quantity) {
        return std::ranges::none_of(variables_in(quantity),
                                    [&](const ir::Variable* each) { return reassigned_.contains(each); });
    };
    std::ranges::copy_if(cells_, std::back_inserter(changes_memory ? changing : rest), is_steady);
    for (size_t i = 0; i < function_.contract.parameters.size() && i < body_.parameters.size(); ++i) {
        Exprs parts;
        add_integers(ir::place_of(function_.contract.parameters[i]), parts);
        if (reassigned_.contains(function_.contract.parameters[i]))
            append(rest, entry_values(parts));
        else if (!live.contains(body_.parameters[i]))
            append(rest, parts);
    }
    if (changes_memory)
        append(rest, entry_values(cells_));
    return first_of(std::move(changing), rest);
}

Quantities Vocabulary::at_head(ir::BlockId head, const verifier::ControlFlow::Cycle& cycle,
                               const Variables* visible) const {
    const verifier::Effects effects = verifier::effects_of(body_, cycle.blocks);
    Variables live = live_at_[head];
    std::erase_if(live, [&](const ir::Variable* variable) {
        return visible != nullptr && !visible->contains(variable);
    });
    return among(live, {effects.assigned.begin(), effects.assigned.end()}, effects.may_change_memory());
}

Exprs Vocabulary::before(ir::BlockId block, size_t instruction) const {
    const Variables live = live_before(block, instruction);
    return among(live, live, true).all;
}

} // namespace gradus::infer
