#include "pbt/inputs/premises.h"

#include "ir/overloaded.h"
#include "ir/walker.h"

#include <algorithm>

namespace gradus::pbt::inputs {
namespace {

using Expression = ir::Expression;
using Variables = std::vector<const ir::Variable*>;

template <class Item>
bool has(const std::vector<Item>& items, const std::type_identity_t<Item>& item) {
    return std::ranges::find(items, item) != items.end();
}

/// What a part of a formula speaks of, without looking into predicates.
class Mentions : public ir::Walker<Mentions> {
public:
    explicit Mentions(const ir::Part& part) {
        walk(part);
        std::erase_if(variables, [&](const ir::Variable* each) { return has(bound_, each); });
    }

    Variables variables; ///< Neither bound ones nor globals.
    std::set<const ir::Predicate*> predicates;
    bool has_old = false;

    void number(uint64_t) {}
    void text(std::string_view) {}

    using Walker::walk;
    template <class Other>
    void walk(const Other* const&) {}
    void walk(const ir::Predicate* const& predicate) { predicates.insert(predicate); }
    void walk(const Expression::Old&) { has_old = true; }
    void walk(const ir::Place::Named& named) {
        const ir::Storage storage = named.variable->storage;
        if ((storage == ir::Storage::Register || storage == ir::Storage::Stack) &&
            !has(variables, named.variable))
            variables.push_back(named.variable);
    }
    void walk(const Expression::Quantifier& node) { walk_binder(node); }
    void walk(const ir::Part::Each& node) { walk_binder(node); }

private:
    void walk_binder(const auto& node) {
        bound_.push_back(node.bound);
        walk_fields(node);
    }

    Variables bound_;
};

bool has_memory(const ir::Part& part) {
    return any_part({part}, ir::names_memory);
}

/// The struct that a variable is or points to; null for any other.
const ir::Type* record_of(const ir::Variable& variable) {
    const ir::Type* type = variable.type->is_pointer() ? variable.type->element : variable.type;
    return type->kind == ir::Type::Kind::Record ? type : nullptr;
}

bool leads_to_memory(const ir::Variable* variable) {
    return variable->type->is_pointer() || record_of(*variable) != nullptr;
}

/// Whether what is said of `subject` can be said of `parameter`. A struct can stand for a pointer to one.
bool can_stand_for(const ir::Variable& subject, const ir::Variable& parameter) {
    return is_same_type(*subject.type, *parameter.type) ||
           (!subject.type->is_pointer() && parameter.type->is_pointer() &&
            is_same_type(*subject.type, *parameter.type->element));
}

/// Whether an expression of `ensures` only relates numbers: parameters, the result, what `\old` gives, and
/// what a parameter points to directly.
bool relates_numbers(const Expression& expression, const ir::Contract& contract) {
    const auto is_plain = [&](const ir::Place* place) {
        while (const auto* member = std::get_if<ir::Place::Member>(&place->node))
            place = member->record.get();
        if (const auto* pointee = std::get_if<ir::Place::Pointee>(&place->node)) {
            const auto* read = std::get_if<Expression::Read>(&pointee->pointer->node);
            return read != nullptr && has(contract.parameters, read->place->root());
        }
        return has(contract.parameters, place->root()) ||
               (place->root() == contract.result && place->type->is_integral());
    };
    if (!expression.type->is_integral())
        return false;
    return match(
        expression.node, [](const Expression::Constant&) { return true; },
        [&](const Expression::Read& read) { return is_plain(read.place.get()); },
        [&](const Expression::Old& old) { return relates_numbers(*old.operand, contract); },
        [](const Expression::Quantifier&) { return false; }, [](const Expression::Apply&) { return false; },
        [](const Expression::Unfolding&) { return false; },
        [&](const auto&) {
            bool all = true;
            for_each_operand(expression,
                             [&](const ir::Expr& each) { all &= relates_numbers(*each, contract); });
            return all;
        });
}

bool is_promise(const ir::Part& part, const ir::Contract& contract) {
    const auto are_promises = [&](const ir::Formula& formula) {
        return std::ranges::all_of(formula, [&](const ir::Part& each) { return is_promise(each, contract); });
    };
    if (const auto* choice = std::get_if<ir::Part::Choice>(&part.node))
        return relates_numbers(*choice->condition, contract) && are_promises(choice->if_true) &&
               are_promises(choice->if_false);
    const auto* pure = std::get_if<ir::Part::Pure>(&part.node);
    return pure != nullptr && relates_numbers(*pure->condition, contract);
}

class Describer {
public:
    Describer(const ir::Module& module, const ir::Function& function)
        : module_(module), contract_(function.contract) {}

    std::vector<std::vector<Description>> describe() && {
        for (const ir::Variable* parameter : contract_.parameters)
            if (leads_to_memory(parameter) && !is_described(parameter))
                open_.push_back(parameter);
        borrow_from_ensures();
        for (const ir::Variable* parameter : open_) {
            const ir::Type* pointee =
                parameter->type->is_pointer() ? parameter->type->element : parameter->type;
            if (has(described_, parameter) ||
                (!holds_pointer(*pointee) && pointee->kind != ir::Type::Kind::Record))
                continue;
            std::vector<Description> found = said_in(contract_.postcondition, *parameter);
            if (found.empty())
                found = said_elsewhere(*parameter);
            if (found.empty())
                found = predicates_on(*parameter);
            if (!found.empty())
                result_.push_back(std::move(found));
        }
        return std::move(result_);
    }

private:
    /// Owning memory is all there is to say of it, unless it has links.
    [[nodiscard]] bool is_described(const ir::Variable* parameter) const {
        const bool is_flat = parameter->type->is_pointer() && !holds_pointer(*parameter->type->element);
        return std::ranges::any_of(contract_.precondition.formula, [&](const ir::Part& part) {
            const Mentions mentions(part);
            return has_memory(part) && has(mentions.variables, parameter) &&
                   (is_flat || !mentions.predicates.empty());
        });
    }

    /// What the function hands back of its parameters, it was most likely given.
    void borrow_from_ensures() {
        for (const ir::Part& part : contract_.postcondition.formula) {
            const Mentions mentions(part);
            const auto is_open = [&](const ir::Variable* each) { return has(open_, each); };
            if (!has_memory(part) || mentions.has_old || has(mentions.variables, contract_.result) ||
                std::ranges::none_of(mentions.variables, is_open))
                continue;
            result_.push_back({{&part}});
            if (!mentions.predicates.empty())
                std::ranges::copy(mentions.variables, std::back_inserter(described_));
        }
    }

    /// The parts that apply predicates to one variable like `parameter`, and to nothing else but numbers.
    [[nodiscard]] std::vector<Description> said_in(const ir::Clause& clause,
                                                   const ir::Variable& parameter) const {
        std::vector<Description> found;
        for (const ir::Part& part : clause.formula) {
            const Mentions mentions(part);
            const auto subject = std::ranges::find_if(mentions.variables, leads_to_memory);
            if (mentions.predicates.empty() || mentions.has_old ||
                std::ranges::count_if(mentions.variables, leads_to_memory) != 1 ||
                !can_stand_for(**subject, parameter))
                continue;
            Description& description = found.emplace_back(Description{&part, nullptr, *subject, &parameter});
            std::ranges::copy_if(
                mentions.variables, std::back_inserter(description.free),
                [&](const auto* each) { return each != *subject && !has(contract_.parameters, each); });
        }
        return found;
    }

    [[nodiscard]] std::vector<Description> said_elsewhere(const ir::Variable& parameter) const {
        std::vector<const ir::Clause*> clauses;
        for (const ir::Function& function : module_.functions)
            if (!function.is_library && !function.is_lemma)
                clauses.insert(clauses.end(),
                               {&function.contract.precondition, &function.contract.postcondition});
        for (const ir::Loop& loop : module_.loops)
            clauses.push_back(&loop.invariant);
        for (const ir::Clause& assertion : module_.assertions)
            clauses.push_back(&assertion);

        std::vector<Description> found;
        std::set<std::set<const ir::Predicate*>> seen;
        for (const ir::Clause* clause : clauses)
            for (Description& description : said_in(*clause, parameter))
                if (seen.insert(Mentions(*description.part).predicates).second)
                    found.push_back(std::move(description));
        return found;
    }

    [[nodiscard]] std::vector<Description> predicates_on(const ir::Variable& parameter) const {
        std::vector<Description> found;
        for (const ir::Predicate& predicate : module_.predicates) {
            const auto subject = std::ranges::find_if(predicate.parameters, leads_to_memory);
            if (std::ranges::count_if(predicate.parameters, leads_to_memory) != 1 ||
                !can_stand_for(**subject, parameter))
                continue;
            Description& description = found.emplace_back(
                Description{nullptr, &predicate, *subject, &parameter, predicate.parameters});
            std::erase(description.free, *subject);
        }
        return found;
    }

    const ir::Module& module_;
    const ir::Contract& contract_;
    Variables open_, described_;
    std::vector<std::vector<Description>> result_;
};

} // namespace

// A function's Type has only its spelling.
bool fits(const ir::Function& function, const ir::Type& pointer_type) {
    const auto squeezed = [](std::string text) {
        std::erase(text, ' ');
        return text;
    };
    std::string parameters;
    for (const ir::Variable* parameter : function.contract.parameters)
        parameters += (parameters.empty() ? "" : ",") + parameter->type->declare();
    const std::string spelling =
        function.result->declare("(" + (parameters.empty() ? "void" : parameters) + ")");
    return !function.is_variadic && squeezed(spelling) == squeezed(pointer_type.element->declare());
}

std::vector<const ir::Function*> Premises::callbacks_for(const ir::Type& pointer_type) const {
    std::vector<const ir::Function*> found;
    std::ranges::copy_if(callbacks, std::back_inserter(found),
                         [&](const ir::Function* each) { return fits(*each, pointer_type); });
    return found;
}

Premises::Premises(const ir::Module& module, const ir::Function& function)
    : function(function), landmarks(landmarks_of(function)), has_arrays(module.dialect == ir::Dialect::C) {
    if (is_precise() || is_main())
        return;
    descriptions = Describer(module, function).describe();
    for (const ir::Part& part : function.contract.postcondition.formula)
        if (is_promise(part, function.contract))
            promises.push_back(&part);
}

} // namespace gradus::pbt::inputs
