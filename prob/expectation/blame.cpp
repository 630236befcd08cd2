#include "prob/expectation/blame.h"

#include <fmt/core.h>

namespace gradus::heyvl {
namespace {

constexpr size_t max_shown_digits = 32, max_shown_elements = 12;

const Statement::Combine* combination_of(const Step& step) {
    return std::get_if<Statement::Combine>(&step.point->statement->node);
}

class Inquiry {
public:
    Inquiry(Side side, logic::Solver& solver, Lists& lists) : side_(side), solver_(solver), lists_(lists) {}

    Blame explain(const Step& start) {
        const auto [premise, limit] = follow(start);
        const bool is_boolean = limit != nullptr && limit->operand.is_two_valued() &&
                                (premise == nullptr || premise->operand.is_two_valued());
        const Step* culprit = is_boolean || premise == nullptr ? limit : premise;
        if (culprit == nullptr)
            return {.finding = fmt::format("the body gives {}, not {}", shown(start.value), best_text())};
        const Statement& statement = *culprit->point->statement;
        Blame result{statement.location,
                     is_boolean ? combination_of(*culprit)->role + " does not hold" : worth(*culprit)};
        if (!is_boolean)
            result.finding += premise != nullptr
                                  ? ", but what follows gives " + shown(premise->next[0]->value)
                                  : fmt::format(", not {}", best_text());
        add_state(*culprit, result.notes);
        if (limit != nullptr && limit != culprit) {
            result.notes.push_back(
                {.message = worth(*limit) + " here", .location = limit->point->statement->location});
            add_state(*limit, result.notes);
        }
        for (const Step* step : {culprit, limit != culprit ? limit : nullptr})
            if (step != nullptr && !step->point->statement->error_message.empty())
                result.notes.push_back({.message = step->point->statement->error_message});
        return result;
    }

private:
    struct Trail {
        /// The last `assume` or `compare` that what follows does not live up to.
        const Step* premise = nullptr;
        const Step* limit = nullptr; ///< The `assert` that sets the value after it.
    };

    [[nodiscard]] const char* best_text() const { return side_ == Side::Lower ? "∞" : "0"; }

    /// False also where the model does not tell.
    bool holds(Term condition) {
        const std::optional<Term> value = condition->loose.empty() ? solver_.value(condition) : std::nullopt;
        return value && value->is_true();
    }

    Trail follow(const Step& step) {
        const Value best = embed(step.value.term->terms->truth(side_ == Side::Lower));
        if (step.point == nullptr || !visited_.insert(&step).second ||
            holds(is_no_better(side_, best, step.value)))
            return {};
        if (const Statement::Combine* statement = combination_of(step))
            return follow_combination(step, *statement);
        const auto& node = step.point->statement->node;
        if (std::holds_alternative<Statement::If>(node))
            return follow(*step.next[holds(step.operand.term) ? 0 : 1]);
        Trail result;
        for (const Step* arm : step.next) {
            const Trail trail = follow(*arm);
            if (trail.premise != nullptr)
                return trail;
            // In a sum, only a failed Boolean assertion stands out.
            if (result.limit == nullptr && trail.limit != nullptr &&
                (std::holds_alternative<Statement::Choice>(node)
                     ? holds(is_no_better(side_, arm->value, step.value))
                     : trail.limit->operand.is_two_valued()))
                result = trail;
        }
        return result;
    }

    Trail follow_combination(const Step& step, const Statement::Combine& statement) {
        const bool is_lower = side_ == Side::Lower, is_named = !statement.role.empty();
        if (statement.combine == worse_for(side_) &&
            (step.next.empty() || holds(is_no_better(side_, step.operand, step.next[0]->value))))
            return {.limit = is_named ? &step : nullptr};
        if (step.next.empty())
            return {};
        Trail trail = follow(*step.next[0]);
        const bool is_premise = statement.combine == (is_lower ? Op::Implies : Op::CoImplies) ||
                                statement.combine == (is_lower ? Op::Compare : Op::CoCompare);
        if (is_premise && is_named && trail.premise == nullptr)
            trail.premise = &step;
        return trail;
    }

    std::string shown(const Value& value) {
        if (holds(value.is_infinite))
            return "∞";
        const std::optional<Term> found =
            holds(!value.is_infinite) ? solver_.value(value.term) : std::nullopt;
        if (!found)
            return "some value";
        if ((*found)->kind == logic::Kind::Bool)
            return found->is_true() ? "true" : "false";
        const Rational& number = (*found)->constant;
        const std::string exact = number.get_str();
        return exact.size() <= max_shown_digits || number.get_den() == 1
                   ? exact
                   : fmt::format("about {:.15}", number.get_d());
    }

    std::string shown_list(const Type& type, Term list) {
        const std::optional<Term> length = solver_.value(lists_.length(type, list));
        std::string text;
        for (size_t i = 0; length && (*length)->constant > i && i <= max_shown_elements; ++i) {
            const Value element = lists_.select(type, list, list->terms->number(i));
            text += (i > 0 ? ", " : "") + (i < max_shown_elements ? shown(element) : "...");
        }
        return "[" + text + "]";
    }

    std::string worth(const Step& step) { return combination_of(step)->role + " is " + shown(step.operand); }

    void add_state(const Step& step, std::vector<ir::Note>& notes) {
        std::string text;
        for (size_t i = 0; i < step.state.size(); ++i) {
            const Variable& variable = *step.point->live[i];
            if (!variable.name.empty() && variable.type.domain == nullptr && variable.type.list_depth <= 1)
                text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", variable.name,
                                    variable.type.is_list() ? shown_list(variable.type, step.state[i].term)
                                                            : shown(step.state[i]));
        }
        if (!text.empty())
            notes.push_back({ir::Note::Kind::Counterexample, text});
    }

    Side side_;
    logic::Solver& solver_;
    Lists& lists_;
    std::set<const Step*> visited_;
};

} // namespace

Blame blame(const Step& start, Side side, logic::Solver& solver, Lists& lists) {
    return Inquiry(side, solver, lists).explain(start);
}

} // namespace gradus::heyvl
