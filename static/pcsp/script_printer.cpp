// Answers as SMT-LIB, which SyGuS shares.
#include "static/pcsp/formula.h"
#include "static/pcsp/script.h"
#include "static/smt/flag.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::pcsp {
namespace {

/// A part that stands more than once gets a name if it is longer than this, so the text grows as the term
/// does.
constexpr size_t repeated_text_limit = 120;

/// It may be printed anew at each use.
bool is_small(Term term) {
    constexpr size_t part_limit = 16;
    return is_small_and_all(term, part_limit, [](Term) { return true; });
}

std::string numeral(const Integer& value) {
    return value < 0 ? fmt::format("(- {})", Integer(-value).str()) : value.str();
}

std::string form(std::string_view head, const std::vector<std::string>& operands) {
    return operands.empty() ? std::string(head) : fmt::format("({} {})", head, fmt::join(operands, " "));
}

std::string_view sort_of(Term symbol) {
    return smt::is_flag(symbol) ? "Bool" : "Int";
}

/// What each symbol is called.
class Names {
public:
    explicit Names(const LoweredScript& lowered) : unknowns(lowered.problem.unknowns), unknown_of(unknowns) {
        for (size_t i = 0; i < lowered.problem.unknowns.size(); ++i) {
            const Unknown& unknown = lowered.problem.unknowns[i];
            const ir::constraints::Predicate& predicate = lowered.script.predicates[i];
            give(unknown.function, predicate.name);
            for (size_t j = 0; j < predicate.parameters.size(); ++j)
                if (!predicate.parameters[j].name.empty() &&
                    !ir::constraints::is_operator_name(predicate.parameters[j].name))
                    give(unknown.parameters[j], predicate.parameters[j].name);
        }
    }

    /// The first of `x0`, `x1` and so on, from `next`, that the script does not use.
    std::string fresh(char letter, size_t& next) const {
        std::string name;
        do
            name = letter + std::to_string(next++);
        while (taken_.contains(name));
        return name;
    }

    std::unordered_map<uint32_t, std::string> given;
    const std::vector<Unknown>& unknowns;
    UnknownIndex unknown_of;

private:
    void give(Term symbol, const std::string& name) {
        given.emplace(symbol->id, name);
        taken_.insert(name);
    }

    std::unordered_set<std::string> taken_;
};

/// Prints one formula. Its symbols that have no name are bound by `exists`.
class FormulaPrinter {
public:
    FormulaPrinter(const Names& names, Term formula) : names_(names), formula_(formula) {
        for (const Term part : parts_of({&formula, 1}))
            for (const Term operand : part->operands)
                ++uses_[operand->id];
    }

    /// `(x0 Int)`.
    std::string declare(Term symbol) {
        const auto given = names_.given.find(symbol->id);
        const std::string& name = texts_[symbol->id] =
            given != names_.given.end() ? given->second : names_.fresh('x', next_variable_);
        return fmt::format("({} {})", name, sort_of(symbol));
    }

    std::string print() {
        std::string text = print(formula_);
        text = fmt::format("{}{}{}", fmt::join(lets_, ""), text, std::string(lets_.size(), ')'));
        return bound_.empty() ? text : fmt::format("(exists ({}) {})", fmt::join(bound_, " "), text);
    }

private:
    /// A flag comes out as a Boolean.
    std::string print(Term term) {
        if (const auto known = texts_.find(term->id); known != texts_.end())
            return known->second;
        std::string text = print_anew(term);
        if (uses_[term->id] > 1 && text.size() > repeated_text_limit) {
            const std::string name = names_.fresh('a', next_abbreviation_);
            lets_.push_back(fmt::format("(let (({} {})) ", name, std::exchange(text, name)));
        }
        if (uses_[term->id] > 1)
            texts_.emplace(term->id, text);
        return text;
    }

    std::string integer(Term term) {
        return smt::is_flag(term) ? form("ite", {print(term), "1", "0"}) : print(term);
    }

    std::string print_anew(Term term) {
        std::vector<std::string> operands;
        switch (term->op) {
        case Op::Symbol:
            if (const auto given = names_.given.find(term->id); given != names_.given.end())
                return given->second;
            bound_.push_back(declare(term));
            return texts_.at(term->id);
        case Op::Apply:
            for (size_t i = 1; i < term->operands.size(); ++i) {
                const bool is_boolean =
                    smt::is_flag(names_.unknowns[names_.unknown_of(term).value()].parameters[i - 1]);
                operands.push_back(is_boolean ? print(smt::as_condition(term->operands[i]))
                                              : integer(term->operands[i]));
            }
            return form(print(term->operands[0]), operands);
        case Op::Sum:
            return sum(term, 0, term->constant);
        case Op::Product:
            for (const Term factor : term->operands)
                operands.push_back(integer(factor));
            return form("*", operands);
        case Op::FloorDivide:
        case Op::Modulo:
            return form(term->op == Op::Modulo ? "mod" : "div",
                        {integer(term->operands[0]), numeral(term->constant)});
        case Op::Select:
            return form("ite",
                        {print(term->operands[0]), integer(term->operands[1]), integer(term->operands[2])});
        case Op::Sealed:
            return integer(term->operands[0]);
        case Op::AtMost:
        case Op::Equals:
            return comparison(term, false);
        case Op::Not:
            return denial(term->operands[0]);
        case Op::All:
            for (const Term conjunct : term->operands)
                operands.push_back(print(conjunct));
            return operands.empty() ? "true" : form("and", operands);
        default:
            throw std::logic_error("a term that no script has");
        }
    }

    std::string denial(Term denied) {
        if (denied->is_comparison())
            return uses_[denied->id] == 1 || is_small(denied) ? comparison(denied, true)
                                                              : form("not", {print(denied)});
        if (denied.is_true())
            return "false";
        if (uses_[denied->id] > 1)
            return form("not", {print(denied)});
        std::vector<std::string> cases;
        for (const Term conjunct : denied->operands)
            cases.push_back(opposite(conjunct));
        return form("or", cases);
    }

    std::string opposite(Term term) {
        if (term->op != Op::Not)
            return denial(term);
        // It is reached past the Not, so each use of that is a use of it.
        uses_[term->operands[0]->id] += uses_[term->id] - 1;
        return print(term->operands[0]);
    }

    /// The summands whose coefficients have this sign, times the sign. With a sign of 0, all as they are.
    std::string sum(Term term, int sign, const Integer& constant) {
        std::vector<std::string> summands;
        if (term->op != Op::Sum && sign > 0)
            summands.push_back(integer(term));
        for (size_t i = 0; i < term->coefficients.size(); ++i) {
            if (term->coefficients[i].sign() == -sign)
                continue;
            const Integer factor = sign < 0 ? -term->coefficients[i] : term->coefficients[i];
            const std::string summand = integer(term->operands[i]);
            summands.push_back(factor == 1 ? summand : form("*", {numeral(factor), summand}));
        }
        if (constant != 0 || summands.empty())
            summands.push_back(numeral(constant));
        return summands.size() == 1 ? summands[0] : form("+", summands);
    }

    std::string comparison(Term atom, bool is_denied) {
        const Term core = atom->operands[0];
        const auto denied_if = [](bool denies, const std::string& text) {
            return denies ? form("not", {text}) : text;
        };
        if (smt::is_flag(core))
            return denied_if(is_denied == smt::says_flag_is_set(atom), print(core));
        const auto sides = smt::sides_of_equivalence(atom);
        if (sides && is_small(atom))
            return denied_if(is_denied, form("=", {print(sides->first), print(sides->second)}));
        const auto relation = [&](std::string_view name, const Integer& constant) {
            if (uses_[core->id] > 1 && !is_small(core))
                return form(name, {print(core), numeral(constant)});
            return form(name, {sum(core, 1, 0), sum(core, -1, constant)});
        };
        if (atom->op == Op::Equals)
            return denied_if(is_denied, relation("=", atom->constant));
        if (atom->constant == -1)
            return relation(is_denied ? ">=" : "<", 0);
        return relation(is_denied ? ">" : "<=", atom->constant);
    }

    const Names& names_;
    Term formula_;
    std::unordered_map<uint32_t, size_t> uses_;
    std::unordered_map<uint32_t, std::string> texts_;
    std::vector<std::string> bound_, lets_;
    size_t next_variable_ = 0, next_abbreviation_ = 0;
};

/// Each after those that it applies.
std::string describe_solution(const Solution& solution, const LoweredScript& lowered) {
    const Names names(lowered);
    const std::vector<Unknown>& unknowns = lowered.problem.unknowns;
    std::string text;
    std::vector<bool> is_defined(unknowns.size());
    const std::function<void(size_t)> define = [&](size_t i) {
        if (is_defined[i])
            return;
        is_defined[i] = true;
        for (const Term part : parts_of({&solution[i], 1}))
            if (const std::optional<size_t> used = names.unknown_of(part))
                define(*used);
        FormulaPrinter printer(names, solution[i]);
        std::vector<std::string> parameters;
        for (const Term parameter : unknowns[i].parameters)
            parameters.push_back(printer.declare(parameter));
        text += fmt::format("(define-fun {} ({}) Bool\n  {})\n", lowered.script.predicates[i].name,
                            fmt::join(parameters, " "), printer.print());
    };
    for (size_t i = 0; i < unknowns.size(); ++i)
        define(i);
    return text;
}

std::string describe_instances(std::span<const Instance> instances, const LoweredScript& lowered) {
    const Names names(lowered);
    std::unordered_map<uint32_t, const std::string*> variable_names;
    for (size_t i = 0; i < lowered.variables.size(); ++i)
        variable_names.emplace(lowered.variables[i]->id, &lowered.script.variables[i].name);
    std::string text;
    for (const Instance& instance : instances) {
        std::string comment = fmt::format("; line {}", lowered.script.clauses[instance.clause].location.line);
        const char* separator = ": ";
        for (const auto& [variable, value] : instance.values)
            comment +=
                fmt::format("{}{} = {}", std::exchange(separator, ", "), *variable_names.at(variable->id),
                            !smt::is_flag(variable) ? value.str()
                            : value != 0            ? "true"
                                                    : "false");
        // A quoted name may have a line break in it, which would end the comment.
        std::ranges::replace_if(comment, [](char each) { return each == '\n' || each == '\r'; }, ' ');
        const bool is_sygus = lowered.script.language == ir::constraints::Language::Sygus;
        text += fmt::format("{}\n({} {})\n", comment, is_sygus ? "constraint" : "assert",
                            FormulaPrinter(names, instance.ground).print());
    }
    return text;
}

} // namespace

std::string describe(const Result& result, const LoweredScript& lowered) {
    if (result.answer == Answer::Satisfiable)
        return "sat\n" + describe_solution(result.solution, lowered);
    if (result.answer == Answer::Unsatisfiable)
        return "unsat\n" + describe_instances(result.refutation, lowered);
    return "unknown\n";
}

} // namespace gradus::pcsp
