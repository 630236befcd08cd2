#include "instrument/definitions.h"

#include "instrument/clause.h"
#include "instrument/descent.h"
#include "instrument/quick.h"
#include "ir/definitions.h"
#include "ir/print.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

using E = ir::Expression;

/// Which definitions lie on a cycle together.
class Cycles {
public:
    explicit Cycles(const ir::Module& module) : components_(definition_components(module)) {}

    [[nodiscard]] bool are_together(const ir::Definition& first, const ir::Definition& second) const {
        return components_.at(first) == components_.at(second);
    }

    /// How many places in the definition lead back to it.
    [[nodiscard]] size_t ways_back(const ir::Definition& definition) const {
        return std::ranges::count_if(ir::definitions_used(definition), [&](const ir::Definition& used) {
            return are_together(definition, used);
        });
    }

private:
    std::map<ir::Definition, size_t> components_;
};

std::string header(const std::string& name, const std::vector<const ir::Variable*>& own,
                   std::vector<std::string> before, const std::vector<std::string>& after) {
    for (const ir::Variable* parameter : own)
        before.push_back(parameter->type->declare(parameter->name));
    before.insert(before.end(), after.begin(), after.end());
    return "static int " + call(name, before).text;
}

std::string header(const ir::Predicate& predicate) {
    return header(predicate_name(predicate), predicate.parameters, {}, {"struct gradus_walk* gradus_walk"});
}

std::string header(const ir::SpecFunction& function, bool is_descent = false) {
    return header(is_descent ? descent_name(function) : spec_function_name(function), function.parameters,
                  {fmt::format("__typeof__({})* gradus_value_out", function.result->declare()),
                   "gradus_scope gradus_outer", "const gradus_integer* gradus_callers_measure"},
                  {});
}

std::function<Blame(unsigned)> blame_within(const ir::Clause& clause, const std::string& what) {
    return [&clause, what](unsigned index) {
        const ir::Conjunct& conjunct = clause.conjuncts[index];
        return Blame{.note =
                         note(conjunct.location, fmt::format("in {}, this fails: {}", what, conjunct.text))};
    };
}

Term progress(const std::vector<const ir::Variable*>& parameters) {
    std::vector<std::string> comparisons = {"1"};
    std::vector<std::string> saves = {"(void)0"};
    for (const ir::Variable* parameter : parameters) {
        comparisons.push_back(fmt::format(
            "!__builtin_memcmp(&gradus_saved_{0}, &gradus_next_{0}, sizeof {0})", parameter->name));
        saves.push_back(fmt::format("gradus_saved_{0} = gradus_next_{0}", parameter->name));
    }
    return call("GRADUS_PROGRESS", {join(comparisons, " && "), "(" + join(saves) + ")"});
}

/// A predicate's last call of itself becomes a jump, so that a long list needs no stack.
void write_tail_call(Code& out, FormulaPrinter& printer, const ir::Instance& instance, const Blame& blame,
                     bool has_named_memory) {
    const std::vector<const ir::Variable*>& parameters = instance.predicate->parameters;
    std::vector<std::string> steps;
    out.open();
    for (size_t i = 0; i < parameters.size(); ++i) {
        const std::string next = "gradus_next_" + parameters[i]->name;
        out.line("{};", parameters[i]->type->declare(next));
        steps.push_back(fmt::format("{} = {}", next, printer.value(*instance.arguments[i]).text));
    }
    steps.emplace_back(has_named_memory ? "1" : progress(parameters).text);
    write_test(out, printer, {"(" + join(steps) + ")"}, blame, instance.arguments);
    for (const ir::Variable* parameter : parameters)
        out.line("{0} = gradus_next_{0};", parameter->name);
    out.add("goto gradus_again;");
    out.close();
}

void write_definition(Context& context, const Cycles& cycles, Code& out, const ir::Predicate& predicate) {
    const Names names;
    FormulaPrinter printer(context, names, nullptr);
    printer.state.scope = "gradus_here";
    const Selection selection = select_all(predicate.body);
    const auto blame = blame_within(predicate.body, "predicate " + predicate.name);

    Code body;
    size_t tail_calls = 0;
    bool may_spin = false;
    ClauseWriter writer(body, printer, selection, blame);
    writer.trusts_owned_places = !context.predicates_see_the_past;
    writer.write_last = [&](const ir::Part& part, bool has_named_memory) {
        const auto& holds = std::get<ir::Part::Holds>(part.node);
        if (holds.instance.predicate != &predicate || holds.is_loan)
            return false;
        write_tail_call(body, printer, holds.instance, blame(*part.conjunct), has_named_memory);
        ++tail_calls;
        may_spin |= !has_named_memory;
        return true;
    };
    writer.write(predicate.body.formula);

    out.locate(predicate.location);
    out.open(header(predicate));
    if (cycles.ways_back(&predicate) > tail_calls)
        out.add("GRADUS_DESCEND();");
    if (may_spin) {
        out.add("long gradus_passes = 0;");
        for (const ir::Variable* parameter : predicate.parameters)
            out.line("{};", parameter->type->declare("gradus_saved_" + parameter->name));
    }
    if (tail_calls > 0)
        out.add("gradus_again:;");
    const char* scope = !predicate.touches_memory   ? "gradus_scope_of(gradus_walk, GRADUS_NOTHING)"
                        : predicate.body.is_precise ? "gradus_scope_from_here(gradus_walk)"
                                                    : "gradus_scope_of(gradus_walk, GRADUS_OUTSIDE)";
    out.line("gradus_scope gradus_here = {};", scope);
    out.append(body);
    out.add("return 1;");
    out.close("\n");
}

void write_measure(Code& out, FormulaPrinter& printer, const ir::SpecFunction& function) {
    out.add("gradus_integer gradus_measure;");
    write_test(out, printer,
               {fmt::format("(gradus_measure = {}, !gradus_callers_measure || "
                            "GRADUS_DECREASES(gradus_measure, *gradus_callers_measure))",
                            printer.value(*function.measure).text)},
               {.note = note(function.location,
                             fmt::format("in function {}, the measure {} must be at least 0 and shrink",
                                         function.name, ir::to_string(*function.measure)))},
               {function.measure});
}

void write_result(const Context& context, const Cycles& cycles, Code& out, FormulaPrinter& printer,
                  const ir::SpecFunction& function) {
    if (function.measure)
        for (const ir::SpecFunction& other : context.module.spec_functions)
            if (cycles.are_together(&function, &other))
                printer.recurring.insert(&other);
    std::vector<ir::Expr> parameters;
    std::ranges::transform(function.parameters, std::back_inserter(parameters), ir::value_of);
    write_test(
        out, printer, {fmt::format("(*gradus_value_out = {}, 1)", printer.value(*function.body).text)},
        {.note = note(function.location, fmt::format("function {} cannot be evaluated", function.name))},
        parameters);
    out.add("return 1;");
    out.close("\n");
}

std::function<Blame(unsigned)> blame_precondition(const ir::SpecFunction& function) {
    return blame_within(function.precondition, "what function " + function.name + " requires");
}

void write_descent(Context& context, const Cycles& cycles, Code& out, const ir::SpecFunction& function,
                   const ir::Part& known) {
    const Names names;
    DescentPrinter printer(context, names, std::get<ir::Part::Holds>(known.node).instance);
    Selection selection = select_all(function.precondition);
    selection.conjuncts[*known.conjunct].is_evaluated = false;

    out.open(header(function, true));
    if (cycles.ways_back(&function) > 0)
        out.add("GRADUS_DESCEND();");
    out.add("gradus_scope gradus_here = gradus_scope_of(gradus_outer.walk, GRADUS_NOTHING);");
    ClauseWriter(out, printer, selection, blame_precondition(function)).write(function.precondition.formula);
    // Each step of a descent leaves fewer instances.
    const auto* count = function.measure ? std::get_if<E::Apply>(&function.measure->node) : nullptr;
    if (count != nullptr && count->function->counted != nullptr)
        out.add("gradus_integer gradus_measure = 0;");
    else if (function.measure)
        write_measure(out, printer, function);
    write_result(context, cycles, out, printer, function);
}

void write_definition(Context& context, const Cycles& cycles, Code& out, const ir::SpecFunction& function) {
    const Names names;
    FormulaPrinter printer(context, names, nullptr);
    printer.state.scope = "gradus_here";
    const Selection selection = select_all(function.precondition);

    out.locate(function.location);
    const ir::Part* descended = descended_part(function);
    if (descended != nullptr)
        write_descent(context, cycles, out, function, *descended);
    out.open(header(function));
    if (cycles.ways_back(&function) > 0)
        out.add("GRADUS_DESCEND();");
    if (selection.has_walk)
        out.add("struct gradus_walk* gradus_walk = gradus_begin_walk(gradus_outer, GRADUS_LOOKING);");
    const bool is_precise = function.precondition.is_precise;
    if (selection.has_walk)
        out.line("gradus_scope gradus_here = gradus_scope_of(gradus_walk, {});",
                 is_precise ? "0" : "GRADUS_OUTSIDE");
    else
        out.line("gradus_scope gradus_here = gradus_scope_of(gradus_outer.walk, {});",
                 is_precise ? "GRADUS_NOTHING" : "gradus_outer.since");
    ClauseWriter writer(out, printer, selection, blame_precondition(function));
    writer.trusts_owned_places = !context.predicates_see_the_past;
    writer.write(function.precondition.formula);

    if (function.measure)
        write_measure(out, printer, function);
    if (function.measure && descended != nullptr) {
        std::vector<std::string> arguments = {"gradus_value_out", "gradus_here", "0"};
        std::ranges::transform(function.parameters, std::back_inserter(arguments), &ir::Variable::name);
        out.line("if (!gradus_is_in_past(gradus_here) && {}) return 1;",
                 call(descent_name(function), arguments).text);
        out.add("gradus_forgive();");
    }
    write_result(context, cycles, out, printer, function);
}

} // namespace

void write_definitions(Context& context, Code& out) {
    // A quick form calls the other forms, and none of them calls it.
    Code quick_forms;
    write_quick_predicates(context, quick_forms);
    if (context.predicates.empty() && context.spec_functions.empty())
        return;
    const Cycles cycles(context.module);
    std::map<ir::Definition, Code> written;
    const auto write_new = [&](const auto& wanted) {
        for (const auto* definition : std::vector(wanted.begin(), wanted.end()))
            if (!written.contains(definition))
                write_definition(context, cycles, written[definition], *definition);
    };
    while (written.size() < context.predicates.size() + context.spec_functions.size()) {
        write_new(context.predicates);
        write_new(context.spec_functions);
    }

    Code bodies;
    const auto add_in_source_order = [&](const auto& definitions) {
        for (const auto& definition : definitions) {
            if (const auto found = written.find(&definition); found != written.end()) {
                out.line("{};", header(definition));
                bodies.append(found->second);
            }
        }
    };
    add_in_source_order(context.module.predicates);
    add_in_source_order(context.module.spec_functions);
    for (const ir::SpecFunction& function : context.module.spec_functions)
        if (written.contains(&function) && descended_part(function) != nullptr)
            out.line("{};", header(function, true));
    out.add("");
    out.append(bodies);
    out.append(quick_forms);
}

} // namespace gradus::instrument
