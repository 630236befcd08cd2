#include "instrument/quick.h"

#include "instrument/clause.h"
#include "instrument/descent.h"
#include "instrument/node.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

using E = ir::Expression;
using ir::Part;

std::string quick_name(const ir::Predicate& predicate) {
    return "gradus_quick_" + predicate.name;
}

std::string deep_name(const ir::Predicate& predicate) {
    return "gradus_deep_" + predicate.name;
}

bool is_exact(const ir::Variable& parameter) {
    return parameter.type->kind == ir::Type::Kind::Exact;
}

std::string declare_quick(const ir::Variable& parameter, const std::string& name) {
    return is_exact(parameter) ? "long " + name : parameter.type->declare(name);
}

Term borrowed_if(bool is_loan, const Term& claim) {
    return is_loan ? call("GRADUS_BORROW", {claim.text}) : claim;
}

/// Looks into the instances that hold so far, for the places and the instances that they name.
class QuickPrinter : public FormulaPrinter {
public:
    /// With `is_framed`, it may read only what it has named.
    QuickPrinter(const FormulaPrinter& printer, bool is_framed)
        : FormulaPrinter(printer), is_framed_(is_framed) {}

    Term load(const ir::Place& place) override {
        const bool is_tested = is_framed_ && place.is_memory() && !state.trusts_reads && !is_owned(place);
        const std::optional<Term> guard = is_tested ? guard_of(known_parts(), place) : std::nullopt;
        // The guard stands in for the test that the parent makes.
        // NOLINTNEXTLINE(bugprone-parent-virtual-call)
        return guard ? demanding(*guard, ExpressionPrinter::load(place)) : FormulaPrinter::load(place);
    }

    std::vector<std::string> arguments_of(const ir::Instance& instance) {
        std::vector<std::string> arguments;
        for (size_t i = 0; i < instance.arguments.size(); ++i) {
            const Number argument = number(*instance.arguments[i]);
            arguments.push_back(
                (is_exact(*instance.predicate->parameters[i]) ? narrowed(argument, 64) : argument).term.text);
        }
        return arguments;
    }

private:
    std::string callee(const E::Apply& apply) override {
        const std::optional<std::string> key = descended_instance(apply);
        const std::optional<Term> guard = key ? guard_among(known_parts().instances, *key) : std::nullopt;
        return guard ? demanding(*guard, {descent_name(*apply.function)}).text
                     : FormulaPrinter::callee(apply);
    }

    Parts known_parts() {
        const State outer = state;
        Parts all{.instances = outer.established};
        state.trusts_reads = true;
        const auto walks = [](const ir::Expr& argument) { return always_consults(*argument); };
        for (const Established& known : outer.established) {
            if (known.instance == nullptr || std::ranges::any_of(known.instance->arguments, walks))
                continue;
            Parts parts = parts_of(*known.instance, known_levels);
            std::ranges::move(parts.instances, std::back_inserter(all.instances));
            std::ranges::move(parts.places, std::back_inserter(all.places));
        }
        state = outer;
        return all;
    }

    bool is_framed_;
};

/// Marks, and moves the top of the trail on.
Term advancing(const std::string& function, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "gradus_top");
    return call("GRADUS_ADVANCE", {call(function, arguments).text});
}

class QuickWriter : public ClauseWriter {
public:
    /// `definition` is the predicate that is being written, if any.
    QuickWriter(Context& context, Code& out, QuickPrinter& printer, const Selection& selection,
                const ir::Predicate* definition)
        : ClauseWriter(out, printer, selection, nullptr), context_(context), quick_printer_(printer),
          definition_(definition) {}

private:
    void test(const Part&, const Term& condition, std::vector<ir::Expr>) override {
        out_.line("GRADUS_DEMAND({});", condition.text);
    }

    void write_repeated(const std::string& head, const std::function<void()>& write_body) override {
        out_.open(head);
        write_body();
        out_.close();
    }

    void write_access(const Part& part, std::span<const Part> following) override {
        if (!write_node(part, following))
            ClauseWriter::write_access(part, following);
    }

    void write_freeable(const Part& part, std::span<const Part> following) override {
        if (!write_node(part, following))
            test(part, advancing("gradus_mark_right", block_of(std::get<Part::Freeable>(part.node))), {});
    }

    /// False unless the part belongs to a node, which is then marked.
    bool write_node(const Part& part, std::span<const Part> following) {
        if (marked_early_.contains(&part))
            return true;
        // A clause may read what is marked, so there nothing may be marked before its turn.
        const std::optional<Node> node = node_at(part, following, definition_ != nullptr,
                                                 [&](const Part& later) { return is_evaluated(later); });
        if (!node)
            return false;
        marked_early_.insert(node->parts.begin(), node->parts.end());
        const Term whole = cast("gradus_address", printer_.start_of(*node->whole));
        for (const auto& [start, end] : node->stretches) {
            const Term address =
                start == 0 ? whole : infix(whole, ir::BinaryOp::Add, {std::to_string(start)});
            const Term mark = call(node->is_block ? "GRADUS_MARK_BLOCK" : "GRADUS_MARK_OBJECT",
                                   {address.text, std::to_string(end - start)});
            test(part, borrowed_if(node->is_loan, mark), {});
        }
        return true;
    }

    Term claim(const Term& bytes, bool is_loan) override {
        return borrowed_if(is_loan, advancing("gradus_mark", {bytes.text}));
    }

    Term claim_instance(const Part& part) override {
        const auto& holds = std::get<Part::Holds>(part.node);
        const ir::Predicate& predicate = *holds.instance.predicate;
        context_.quick_predicates.insert(&predicate);
        const bool recurs = definition_ != nullptr && definition_->is_recursive && predicate.is_recursive;
        std::vector<std::string> arguments = quick_printer_.arguments_of(holds.instance);
        if (recurs)
            arguments.insert(arguments.begin(), {quick_name(predicate), deep_name(predicate)});
        return borrowed_if(holds.is_loan,
                           advancing(recurs ? "GRADUS_RECUR" : quick_name(predicate), arguments));
    }

    Context& context_;
    QuickPrinter& quick_printer_;
    const ir::Predicate* definition_;
    std::set<const Part*> marked_early_;
};

std::string quick_header(const ir::Predicate& predicate, const std::string& name) {
    std::vector<std::string> parameters = {"gradus_step* gradus_top"};
    for (const ir::Variable* parameter : predicate.parameters)
        parameters.push_back(declare_quick(*parameter, parameter->name));
    return fmt::format("static gradus_step* {}({})", name, join(parameters));
}

void write_quick_jump(Code& out, QuickPrinter& printer, const ir::Instance& instance) {
    const std::vector<const ir::Variable*>& parameters = instance.predicate->parameters;
    const std::vector<std::string> arguments = printer.arguments_of(instance);
    out.open();
    for (size_t i = 0; i < parameters.size(); ++i)
        out.line("{} = {};", declare_quick(*parameters[i], "gradus_next_" + parameters[i]->name),
                 arguments[i]);
    for (const ir::Variable* parameter : parameters)
        out.line("{0} = gradus_next_{0};", parameter->name);
    out.add("goto gradus_again;");
    out.close();
}

void write_quick_predicate(Context& context, Code& out, const ir::Predicate& predicate) {
    const Names names;
    const bool is_framed = predicate.body.is_precise || !predicate.touches_memory;
    QuickPrinter printer(FormulaPrinter(context, names, nullptr), is_framed);
    if (is_framed)
        printer.state.scope = "gradus_scope_of(0, GRADUS_NOTHING)";
    for (const ir::Variable* parameter : predicate.parameters)
        if (is_exact(*parameter))
            printer.bind(parameter, {{parameter->name},
                                     std::numeric_limits<int64_t>::min(),
                                     std::numeric_limits<int64_t>::max()});

    const Selection selection = select_all(predicate.body);
    QuickWriter writer(context, out, printer, selection, &predicate);
    writer.write_last = [&](const Part& part, bool has_named_memory) {
        const auto& holds = std::get<Part::Holds>(part.node);
        if (holds.instance.predicate != &predicate || holds.is_loan)
            return false;
        if (!has_named_memory)
            out.add("GRADUS_COUNT_PASS();");
        write_quick_jump(out, printer, holds.instance);
        return true;
    };
    out.locate(predicate.location);
    out.open(quick_header(predicate, quick_name(predicate)));
    out.add("GRADUS_BEGIN_QUICK_FORM;");
    writer.write(predicate.body.formula);
    out.add("GRADUS_END_QUICK_FORM;");
    out.close("\n");
    if (!predicate.is_recursive)
        return;
    std::vector<std::string> arguments = {"gradus_top"};
    std::ranges::transform(predicate.parameters, std::back_inserter(arguments), &ir::Variable::name);
    out.open("__attribute__((__noinline__, __cold__)) " + quick_header(predicate, deep_name(predicate)));
    out.line("GRADUS_RETURN_FROM_DEEP({});", call(quick_name(predicate), arguments).text);
    out.close("\n");
}

} // namespace

void write_quick_check(Context& context, Code& out, const FormulaPrinter& printer, const Occasion& occasion,
                       const Selection& selection, const std::string& scope) {
    QuickPrinter quick(printer, occasion.reads != Occasion::Reads::Code);
    quick.state.scope = scope;
    QuickWriter(context, out, quick, selection, nullptr).write(occasion.clause->formula);
}

void write_quick_predicates(Context& context, Code& out) {
    std::map<const ir::Predicate*, Code> written;
    while (written.size() < context.quick_predicates.size())
        for (const ir::Predicate* predicate : std::set(context.quick_predicates))
            if (!written.contains(predicate))
                write_quick_predicate(context, written[predicate], *predicate);
    Code bodies;
    for (const ir::Predicate& predicate : context.module.predicates) {
        if (!written.contains(&predicate))
            continue;
        out.line("{};", quick_header(predicate, quick_name(predicate)));
        if (predicate.is_recursive)
            out.line("{};", quick_header(predicate, deep_name(predicate)));
        bodies.append(written.at(&predicate));
    }
    out.append(bodies);
}

} // namespace gradus::instrument
