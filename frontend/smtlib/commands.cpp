#include "frontend/smtlib/expressions.h"
#include "frontend/smtlib/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

namespace gradus::smtlib {
namespace {

using ir::constraints::Language;

/// They ask for output, or give settings, and leave the problem as it is.
constexpr std::array<std::string_view, 13> idle_commands = {
    "set-logic", "set-info", "set-option", "set-options", "set-feature",    "echo",          "get-model",
    "get-proof", "get-info", "get-option", "get-value",   "get-unsat-core", "get-assertions"};

class Commands {
public:
    Script run(const ir::SourceFile& file) {
        const std::vector<Syntax> commands = parse(file);
        for (const Syntax& command : commands) {
            const Syntax& name = command.list("a command", 1)[0];
            if (name.is("exit"))
                break;
            if (std::ranges::find(idle_commands, name.symbol("the name of a command")) == idle_commands.end())
                execute(name, command);
        }
        if (!is_asked_)
            throw ir::ReadError{commands.empty() ? ir::Location{&file, 1, 1} : commands.back().location,
                                "the problem ends without 'check-sat', 'query' or 'check-synth'"};
        refuse_mixed_languages();
        if (!assumptions_.empty())
            add_assumptions_to_clauses();
        return std::move(script_);
    }

private:
    using Parts = std::span<const Syntax>;
    struct Form {
        std::string_view usage;
        size_t least, most; ///< Of the parts after its name.
        void (Commands::*execute)(Parts);
    };

    void execute(const Syntax& name, const Syntax& command) {
        static const std::map<std::string_view, Form> forms = {
            {"assert", {"FORMULA", 1, 1, &Commands::add_assertion}},
            {"assume", {"FORMULA", 1, 1, &Commands::add_assumption}},
            {"chc-constraint", {"(VARIABLE...) BODY HEAD", 3, 3, &Commands::add_horn_constraint}},
            {"check-sat", {"", 0, 0, &Commands::ask}},
            {"check-synth", {"", 0, 0, &Commands::ask}},
            {"constraint", {"FORMULA", 1, 1, &Commands::add_assertion}},
            {"declare-const", {"NAME Bool", 2, 2, &Commands::declare_constant}},
            {"declare-fun", {"NAME (SORT...) Bool", 3, 3, &Commands::declare_function}},
            {"declare-primed-var", {"NAME SORT", 2, 2, &Commands::declare_primed_variable}},
            {"declare-rel", {"NAME (SORT...)", 2, SIZE_MAX, &Commands::declare_relation}},
            {"declare-var", {"NAME SORT", 2, 2, &Commands::declare_variable}},
            {"define-const", {"NAME SORT EXPRESSION", 3, 3, &Commands::define_function}},
            {"define-fun", {"NAME (PARAMETER...) SORT EXPRESSION", 4, 4, &Commands::define_function}},
            {"define-sort", {"NAME () SORT", 2, 3, &Commands::define_sort}},
            {"inv-constraint", {"INVARIANT PRE TRANS POST", 4, 4, &Commands::add_invariant_constraint}},
            {"query", {"RELATION", 1, SIZE_MAX, &Commands::add_query}},
            {"rule", {"FORMULA [NAME]", 1, 2, &Commands::add_assertion}},
            {"synth-fun", {"NAME (PARAMETER...) Bool", 3, SIZE_MAX, &Commands::declare_synthesised_function}},
            {"synth-inv", {"NAME (PARAMETER...)", 2, SIZE_MAX, &Commands::declare_invariant}},
        };
        const auto found = forms.find(name.text);
        if (found == forms.end())
            name.refuse(fmt::format("the command '{}' is not supported", name.text));
        if (is_asked_ && !name.is("check-sat"))
            name.refuse("a file holds one problem, and this comes after its end");
        const auto& [usage, least, most, method] = found->second;
        const Parts parts = Parts(command.items).subspan(1);
        if (parts.size() < least || parts.size() > most)
            command.refuse(fmt::format("expected '({}{}{})'", name.text, usage.empty() ? "" : " ", usage));
        command_ = &command;
        first_uses_.emplace(name.text, &name);
        (this->*method)(parts);
    }

    /// These commands mean something else there: a function that may be any, or an axiom beside the rules.
    void refuse_mixed_languages() const {
        const bool is_sygus = script_.language == Language::Sygus;
        for (const std::string_view name :
             {"declare-fun", "declare-const", is_sygus ? "declare-rel" : "assert"})
            if (const auto use = first_uses_.find(name);
                use != first_uses_.end() && (is_sygus || first_uses_.contains("query")))
                use->second->refuse(
                    fmt::format("'{}' is not supported {}", name, is_sygus ? "in SyGuS" : "beside 'query'"));
    }

    void ask(Parts /*none*/) { is_asked_ = true; }

    void declare_predicate(const Syntax& name, std::vector<ir::constraints::Variable> parameters) {
        if (ir::constraints::is_operator_name(name.symbol("a name")))
            name.refuse(fmt::format("'{}' is an operator, which a solution may need", name.text));
        expressions_.declare(name, Expressions::PredicateNumber{script_.predicates.size()});
        script_.predicates.push_back({spelling(name.text), std::move(parameters)});
    }

    void expect_predicate(const Syntax& result) const {
        if (expressions_.read_sort(result) != Sort::Bool)
            result.refuse("only predicates can be solved for, so the sort must be Bool");
    }

    void declare_relation(Parts parts) {
        std::vector<ir::constraints::Variable> parameters;
        for (const Syntax& sort : parts[1].list("a list of sorts"))
            parameters.push_back({"", expressions_.read_sort(sort)});
        declare_predicate(parts[0], std::move(parameters));
    }

    void declare_function(Parts parts) {
        expect_predicate(parts[2]);
        declare_relation(parts);
    }

    void declare_constant(Parts parts) {
        expect_predicate(parts[1]);
        declare_predicate(parts[0], {});
    }

    void declare_synthesised(Parts parts, size_t grammar) {
        if (parts.size() > grammar)
            parts[grammar].refuse("a grammar is not supported");
        script_.language = Language::Sygus;
        std::vector<ir::constraints::Variable> parameters;
        for (const auto& [name, sort] : expressions_.read_parameters(parts[1]))
            parameters.push_back({spelling(name->text), sort});
        declare_predicate(parts[0], std::move(parameters));
    }

    void declare_invariant(Parts parts) { declare_synthesised(parts, 2); }

    void declare_synthesised_function(Parts parts) {
        expect_predicate(parts[2]);
        declare_synthesised(parts, 3);
    }

    void add_variable(const Syntax& name, Sort sort) {
        const auto* known = std::get_if<Value>(expressions_.find(name.symbol("a name")));
        // Problems in SyGuS 1 often declare a variable twice.
        if (known == nullptr || known->sort != sort ||
            script_.expressions[known->expression].op != Op::Variable)
            expressions_.declare(name, expressions_.operators.new_variable(name, sort));
    }

    void declare_variable(Parts parts) { add_variable(parts[0], expressions_.read_sort(parts[1])); }

    void declare_primed_variable(Parts parts) {
        declare_variable(parts);
        const std::string& primed = primed_texts_.emplace_back(std::string(parts[0].text) + '!');
        add_variable(primed_names_.emplace_back(Syntax{Syntax::Kind::Symbol, primed, {}, parts[0].location}),
                     expressions_.read_sort(parts[1]));
    }

    void define_function(Parts parts) {
        expressions_.define(
            parts[0],
            {parts.size() == 4 ? expressions_.read_parameters(parts[1]) : std::vector<Parameter>(),
             &parts.back()},
            expressions_.read_sort(parts[parts.size() - 2]));
    }

    /// SyGuS has no list of parameters.
    void define_sort(Parts parts) {
        if (parts.size() == 3)
            std::ignore = parts[1].list("'()', since a sort cannot have parameters", 0, 0);
        expressions_.define_sort(parts[0], expressions_.read_sort(parts.back()));
    }

    void add_clause(const Value& formula) {
        if (formula.of_sort(Sort::Bool).existential != nullptr)
            refuse_quantifier(*formula.existential);
        script_.clauses.push_back({formula.expression, command_->location});
    }

    void add_implication(std::initializer_list<Value> operands) {
        add_clause(expressions_.operators.implication(*command_, operands));
    }

    void add_assertion(Parts parts) { add_clause(expressions_.read(parts[0])); }

    void add_assumption(Parts parts) {
        assumptions_.push_back(expressions_.read(parts[0]).of_sort(Sort::Bool));
        if (assumptions_.back().universal != nullptr)
            refuse_quantifier(*assumptions_.back().universal);
    }

    void add_assumptions_to_clauses() {
        for (ir::constraints::Clause& clause : script_.clauses) {
            std::vector<Value> operands = assumptions_;
            operands.push_back({.expression = clause.expression, .sort = Sort::Bool});
            clause.expression = expressions_.operators.implication(*command_, operands).expression;
        }
    }

    void add_horn_constraint(Parts parts) {
        const std::vector<Parameter> bound = expressions_.read_parameters(parts[0]);
        const std::vector<Value> variables = expressions_.new_variables(bound);
        add_implication(
            {expressions_.read(parts[1], bound, variables), expressions_.read(parts[2], bound, variables)});
    }

    /// Nothing that the rules derive may satisfy it. A bare relation stands for all its points.
    void add_query(Parts parts) {
        const Syntax& query = parts[0];
        const auto* relation = query.kind == Syntax::Kind::Symbol
                                   ? std::get_if<Expressions::PredicateNumber>(expressions_.find(query.text))
                                   : nullptr;
        std::vector<Value> arguments;
        if (relation != nullptr)
            for (const ir::constraints::Variable& parameter : script_.predicates[relation->number].parameters)
                arguments.push_back(expressions_.operators.new_variable(query, parameter.sort));
        const Value reached =
            relation != nullptr ? expressions_.apply(query, arguments) : expressions_.read(query);
        add_clause(expressions_.operators.negation(query, reached.of_sort(Sort::Bool)));
        is_asked_ = true;
    }

    /// The variables have the names that the transition gives them.
    void add_invariant_constraint(Parts parts) {
        const Syntax& invariant = parts[0];
        const Syntax& transition = parts[2];
        const auto* definition =
            std::get_if<Expressions::Definition>(expressions_.find(transition.symbol("a name")));
        if (definition == nullptr || definition->parameters.size() % 2 != 0)
            transition.refuse("expected a defined function of the state before and the state after");
        std::vector<Value> both = expressions_.new_variables(definition->parameters);
        const auto call = [&](const Syntax& name, size_t start, size_t count) {
            std::vector<Value> arguments(both.begin() + static_cast<long>(start),
                                         both.begin() + static_cast<long>(start + count));
            for (Value& argument : arguments)
                argument.source = &name;
            return expressions_.apply(name, arguments);
        };
        const size_t half = both.size() / 2;
        const Value before = call(invariant, 0, half);
        add_implication({call(parts[1], 0, half), before});
        add_implication({before, call(transition, 0, 2 * half), call(invariant, half, half)});
        add_implication({before, call(parts[3], 0, half)});
    }

    Script script_;
    Expressions expressions_{script_};
    const Syntax* command_ = nullptr;
    std::map<std::string_view, const Syntax*> first_uses_; ///< Of each command's name.
    std::vector<Value> assumptions_; ///< They are premises of every clause, even an earlier one.
    std::deque<std::string> primed_texts_;
    std::deque<Syntax> primed_names_;
    bool is_asked_ = false;
};

} // namespace

std::variant<Script, ir::Diagnostic> read_script(const ir::SourceFile& file) {
    try {
        return Commands().run(file);
    } catch (ir::ReadError& error) {
        return ir::Diagnostic{.id = "input", .location = error.location, .message = std::move(error.message)};
    }
}

} // namespace gradus::smtlib
