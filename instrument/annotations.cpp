#include "instrument/annotations.h"

#include "instrument/hand_over.h"

namespace gradus::instrument {

using ir::BinaryOp;

AnnotationWriter::AnnotationWriter(Context& context, Code& out, const ir::Function& function,
                                   const Names& names, EntryValues& entry_values)
    : context_(context), out_(out), function_(function), names_(names), entry_values_(entry_values),
      live_ghosts_(live_ghosts(*function.body, context.verdicts, context.plan.idle_lemmas(),
                               [&](const ir::Loop& loop) { return context.plan.has_frame(loop); })) {
    for (const ir::Block& block : function.body->blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
            const auto* repeat = std::get_if<ir::RepeatLoop>(&instruction.node);
            if (repeat != nullptr && measures(repeat->decreases, repeat->loop->measure))
                loop_measures_.emplace(repeat->loop,
                                       fmt::format("gradus_measure_{}", loop_measures_.size() + 1));
        }
    }
}

bool AnnotationWriter::measures(std::optional<ir::ObligationId> decreases, const ir::Expr& measure) const {
    return context_.is_checked(decreases) && context_.can_run(ir::reads_memory(*measure));
}

void AnnotationWriter::write_declarations(Code& out) const {
    for (size_t i = 1; i <= loop_measures_.size(); ++i)
        out.line("volatile gradus_integer gradus_measure_{};", i);
    // A lemma may recurse as deeply as a list is long.
    if (const std::optional<ir::Conjunct>& measure = function_.contract.measure_text;
        measure && function_.is_lemma)
        out.line("GRADUS_DESCEND_AT({});", site({.kind = ir::ObligationKind::Decreases,
                                                 .location = measure->location,
                                                 .text = measure->text}));
}

void AnnotationWriter::write(const ir::Assert& assertion) {
    FormulaPrinter formulas = printer(names_);
    write_check(context_, out_, formulas, at_assertion(assertion.site));
}

void AnnotationWriter::write(const ir::Fold& fold) {
    const std::vector<ir::Expr>& values = fold.instance.arguments;
    const bool reads =
        std::ranges::any_of(values, [](const ir::Expr& value) { return ir::reads_memory(*value); });
    if ((!context_.is_checked(fold.arguments) && !has_check(context_, at_fold(fold))) ||
        !context_.can_run(reads))
        return;
    const std::vector<const ir::Variable*>& parameters = fold.instance.predicate->parameters;
    Names arguments;
    FormulaPrinter outside = printer(names_);
    std::vector<std::string> steps;
    out_.open();
    for (size_t i = 0; i < parameters.size(); ++i) {
        const std::string name = "gradus_folded_" + parameters[i]->name;
        arguments.terms[parameters[i]] = {name};
        out_.line("{};", parameters[i]->type->declare(name));
        steps.push_back(fmt::format("{} = {}", name, outside.value(*values[i]).text));
    }
    context_.counters.count(out_, fold.arguments);
    if (fold.arguments)
        write_test(out_, outside, {fmt::format("({}, 1)", join(steps))}, {context_.site_of(*fold.arguments)},
                   values);
    else
        out_.line("{};", join(steps));
    FormulaPrinter inside = printer(arguments);
    write_check(context_, out_, inside, at_fold(fold));
    out_.close();
}

void AnnotationWriter::write(const ir::GhostAssign& assign) {
    const bool is_checked = context_.is_checked(assign.obligation);
    if (is_left_out(*assign.result) ||
        !context_.can_run(is_checked ? ir::reads_memory(*assign.value) : always_consults(*assign.value)))
        return;
    FormulaPrinter formulas = printer(names_);
    formulas.state.trusts_reads = !is_checked;
    const std::string step = fmt::format("{} = {}", assign.result->name, formulas.value(*assign.value).text);
    context_.counters.count(out_, assign.obligation);
    if (assign.obligation)
        write_test(out_, formulas, {fmt::format("({}, 1)", step)}, {context_.site_of(*assign.obligation)},
                   is_checked ? std::vector{assign.value} : std::vector<ir::Expr>());
    else
        out_.line("{};", step);
}

void AnnotationWriter::write_invariant(const ir::Loop& loop, const ir::ClauseSite& site, Transfer transfer) {
    FormulaPrinter formulas = printer(names_);
    write_check(context_, out_, formulas, at_invariant(site),
                context_.plan.has_frame(loop) ? transfer : Transfer::None, context_.plan.frame_flag(loop));
}

void AnnotationWriter::write(const ir::EnterLoop& enter) {
    write_invariant(*enter.loop, enter.site, Transfer::EnterLoop);
}

void AnnotationWriter::write(const ir::RepeatLoop& repeat) {
    write_invariant(*repeat.loop, repeat.site, Transfer::RepeatLoop);
    if (!measures(repeat.decreases, repeat.loop->measure))
        return;
    FormulaPrinter formulas = printer(names_);
    const Number measure = formulas.number(*repeat.loop->measure);
    const Number before = measure.named(cast(c_type(measure.width()), {loop_measures_.at(repeat.loop)}));
    context_.counters.count(out_, repeat.decreases);
    write_test(out_, formulas, calculate(measure, BinaryOp::Less, before).term,
               {context_.site_of(*repeat.decreases)}, {repeat.loop->measure});
}

void AnnotationWriter::write(const ir::BeginPass& pass) {
    const auto kept = loop_measures_.find(pass.loop);
    if (kept == loop_measures_.end() && !measures(pass.decreases, pass.loop->measure))
        return;
    FormulaPrinter formulas = printer(names_);
    Number measure = formulas.number(*pass.loop->measure);
    if (kept != loop_measures_.end())
        measure.term = {fmt::format("({} = {})", kept->second, measure.term.text)};
    context_.counters.count(out_, pass.decreases);
    write_test(out_, formulas, calculate(measure, BinaryOp::GreaterEqual, exact_constant(0)).term,
               {context_.site_of(pass.decreases)}, {pass.loop->measure});
}

void AnnotationWriter::write(const ir::LeaveLoop& leave) {
    if (context_.plan.has_frame(*leave.loop))
        write_leave(out_, context_.plan.frame_flag(*leave.loop));
}

void AnnotationWriter::write_call_measure(const ir::Call& call, const Names& arguments) {
    const ir::Expr& measure = call.contract->measure;
    FormulaPrinter formulas = printer(arguments);
    formulas.state.is_on_entry = true;
    const Number before = entry_values_.value_of(*function_.contract.measure);
    context_.counters.count(out_, call.decreases);
    write_test(out_, formulas,
               instrument::call("GRADUS_DECREASES", {formulas.value(*measure).text, before.term.text}),
               {context_.site_of(*call.decreases)}, {measure});
}

void AnnotationWriter::write_call(const ir::Call& call, const std::vector<std::string>& arguments,
                                  const std::function<void(const Term&)>& write_result) {
    const ir::Function& callee = *call.callee;
    const Entries& entries = context_.plan.entries(callee);
    const Term invocation = instrument::call(entries.direct, arguments);
    if (call.interceptor && context_.checks_ownership(call.interceptor->ownership)) {
        context_.counters.count(out_, call.interceptor->ownership);
        std::vector<std::string> passed = {"GRADUS_SITE(" + context_.site_of(call.interceptor->ownership) +
                                           ")"};
        for (const size_t position : call.interceptor->arguments)
            passed.push_back(arguments[position]);
        const Term interception = instrument::call(call.interceptor->function, passed);
        if (call.interceptor->kind == ir::Interceptor::Kind::Replacement)
            return write_result(instrument::call("GRADUS_UNLESS_REPLACED",
                                                 {library_name(callee), interception.text, invocation.text}));
        out_.line("{};", interception.text);
    }
    const bool is_trusted = has_contract(callee) && (!entries.has_body || is_replaceable(callee));
    const bool ends_here = is_trusted && (callee.is_variadic || is_replaceable(callee));
    if (is_trusted && !ends_here)
        context_.fallbacks.insert(&callee);
    const auto finish = [&](const Term& result) {
        if (!context_.plan.idle_lemmas().contains(&callee))
            write_result(result);
    };
    const bool moves = entries.has_frame && (!entries.is_self_contained || ends_here);
    const bool has_measure = call.decreases && measures(call.decreases, call.contract->measure) &&
                             measures(call.decreases, function_.contract.measure);
    if (call.contract == nullptr ||
        (!moves && !has_measure && !ends_here && !has_check(context_, at_call(call)))) {
        finish(invocation);
        return;
    }

    const std::vector<const ir::Variable*>& parameters = call.contract->parameters;
    const Names bound = bind_arguments(parameters);
    out_.open();
    for (size_t i = 0; i < parameters.size(); ++i)
        out_.line("{}{};", parameters[i]->type->declare(bound.of(parameters[i]).text),
                  i < arguments.size() ? " = " + arguments[i] : "");
    write_precondition(context_, out_, bound, at_call(call), moves, entries.frame_flag);
    if (has_measure)
        write_call_measure(call, bound);
    if (ends_here)
        write_trusted_call(context_, out_, callee, invocation);
    if (!ends_here || call.result != nullptr)
        finish(ends_here ? Term{"gradus_returned"} : invocation);
    out_.close();
}

} // namespace gradus::instrument
