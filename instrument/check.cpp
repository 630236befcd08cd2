#include "instrument/check.h"

#include "instrument/clause.h"
#include "instrument/quick.h"
#include "instrument/shallow.h"

namespace gradus::instrument {
namespace {

std::string scope_of(const Occasion& occasion) {
    using enum Occasion::Reads;
    return fmt::format("gradus_scope_of(gradus_walk, {})", occasion.reads == Named ? "0"
                                                           : occasion.reads == NamedOrLent
                                                               ? "GRADUS_NAMED_OR_LENT"
                                                               : "GRADUS_OUTSIDE");
}

/// Where ownership goes, and the statement that ends the marks.
std::pair<const char*, const char*> spelling_of(Transfer transfer) {
    switch (transfer) {
    case Transfer::EnterCall:
        return {"GRADUS_INWARD", "gradus_enter_call(gradus_walk);"};
    case Transfer::EnterLoop:
        return {"GRADUS_INWARD", "gradus_enter_loop(gradus_walk);"};
    case Transfer::RepeatLoop:
        return {"GRADUS_STAYING", "gradus_repeat_loop(gradus_walk);"};
    case Transfer::Return:
        return {"GRADUS_OUTWARD", "gradus_leave_with(gradus_walk);"};
    case Transfer::Gather:
        return {"GRADUS_STAYING", "(void)gradus_walk;"};
    case Transfer::None:
        break;
    }
    return {"GRADUS_STAYING", "gradus_erase_marks();"};
}

Blame blame_at(const Context& context, const Occasion& occasion, unsigned index) {
    if (occasion.first)
        return {context.site_of(*occasion.first + index)};
    const ir::Conjunct& conjunct = occasion.clause->conjuncts[index];
    return {site({.kind = occasion.kind, .location = conjunct.location, .text = conjunct.text})};
}

} // namespace

bool has_check(const Context& context, const Occasion& occasion) {
    const Selection selection = select(occasion, context.verdicts, false);
    return !selection.is_empty() && context.can_run(selection.consults_ownership);
}

void write_check(Context& context, Code& out, FormulaPrinter& printer, const Occasion& occasion,
                 Transfer transfer, std::string_view flag) {
    const bool moves = transfer != Transfer::None;
    if (moves && !flag.empty()) {
        out.open(fmt::format("if ({})", flag));
        write_check(context, out, printer, occasion, transfer);
        if (has_check(context, occasion)) {
            out.reopen("else");
            write_check(context, out, printer, occasion);
        }
        out.close();
        return;
    }
    if (!moves && !has_check(context, occasion))
        return;
    const Selection selection = select(occasion, context.verdicts, moves);
    context.counters.count(out, occasion, selection);
    const FormulaPrinter::State outer = printer.state;
    const char* demand = !occasion.needs_ownership     ? "GRADUS_LOOKING"
                         : occasion.clause->is_precise ? "GRADUS_OWNING"
                                                       : "GRADUS_SHARING";
    const auto [direction, ending] = spelling_of(transfer);
    const bool is_closed = !moves && selection.consults_ownership && occasion.first &&
                           context.closed.sites.contains(*occasion.first);
    // The past keeps what a walk reads, so there the walk must be made.
    const bool tries_marks = selection.has_walk && outer.scope == FormulaPrinter::State().scope;
    const bool has_block = is_closed || selection.has_walk || selection.regions > 0;
    if (is_closed) {
        out.open("GRADUS_TRY_CLOSED");
        write_closed_check(context, out, printer, occasion, selection);
        out.reopen("GRADUS_OR_REPORT");
    } else if (tries_marks) {
        out.open(fmt::format("GRADUS_TRY_MARKS({}, {})", demand, direction));
        write_quick_check(context, out, printer, occasion, selection, scope_of(occasion));
        out.reopen(fmt::format("GRADUS_OR_WALK({})", ending));
    } else if (has_block) {
        out.open();
    }
    if (selection.has_walk) {
        out.line("struct gradus_walk* gradus_walk = gradus_begin_walk({}, {});", outer.scope, demand);
        printer.state.scope = scope_of(occasion);
    } else if (selection.regions > 0) {
        out.line("struct gradus_named gradus_named = {{{}}};", demand);
    }
    ClauseWriter(out, printer, selection, [&](unsigned index) {
        return blame_at(context, occasion, index);
    }).write(occasion.clause->formula);
    if (moves)
        out.add(ending);
    if (has_block)
        out.close(is_closed || tries_marks ? " GRADUS_END_TRY" : "");
    printer.state = outer;
}

} // namespace gradus::instrument
