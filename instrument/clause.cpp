#include "instrument/clause.h"

#include "instrument/sweep.h"
#include "ir/overloaded.h"
#include "ir/print.h"
#include "ir/traversal.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

using E = ir::Expression;
using ir::Part;

constexpr size_t most_values_shown = 8;

/// The parts of an expression whose values a report shows, with their labels.
void find_values(const ir::Expr& expression, std::vector<std::pair<std::string, ir::Expr>>& found) {
    if (const auto* quantifier = std::get_if<E::Quantifier>(&expression->node)) {
        find_values(quantifier->low, found);
        find_values(quantifier->high, found);
        return;
    }
    const bool is_old = std::holds_alternative<E::Old>(expression->node);
    if (!is_old)
        ir::for_each_operand(*expression, [&](const ir::Expr& operand) { find_values(operand, found); });
    const bool is_shown = is_old || std::holds_alternative<E::Read>(expression->node) ||
                          std::holds_alternative<E::StringLength>(expression->node) ||
                          std::holds_alternative<E::Apply>(expression->node);
    if (!is_shown || !expression->type->is_scalar() || found.size() == most_values_shown)
        return;
    std::string label = ir::to_string(*expression);
    if (std::ranges::none_of(found, [&](const auto& each) { return each.first == label; }))
        found.emplace_back(std::move(label), expression);
}

void write_values(Code& out, FormulaPrinter& printer, const std::vector<ir::Expr>& operands) {
    std::vector<std::pair<std::string, ir::Expr>> values;
    for (const ir::Expr& operand : operands)
        find_values(operand, values);
    // A proof covers only the reads that the conjunct makes, and a guard may have skipped some of these.
    const bool trusts_reads = std::exchange(printer.state.trusts_reads, false);
    for (const auto& [label, value] : values)
        if (printer.can_test_reads() || !ir::reads_memory(*value))
            out.add(printer.show(label, *value));
    printer.state.trusts_reads = trusts_reads;
}

Term address(const Term& pointer) {
    return cast("gradus_address", pointer);
}

Term lent_if(bool is_loan, const Term& claim) {
    return is_loan ? call("GRADUS_READABLE", {"gradus_walk", claim.text}) : claim;
}

} // namespace

void write_test(Code& out, FormulaPrinter& printer, const Term& condition, const Blame& blame,
                const std::vector<ir::Expr>& operands) {
    if (blame.site.empty()) {
        out.open(fmt::format("GRADUS_UNLESS({}, {})", condition.text, quote(blame.note)));
        write_values(out, printer, operands);
        out.close(" GRADUS_RETURN_FAILURE");
    } else {
        out.open(fmt::format("GRADUS_CHECK_THAT({})", condition.text));
        write_values(out, printer, operands);
        out.close(fmt::format(" GRADUS_FAIL({})", blame.site));
    }
}

bool ClauseWriter::is_evaluated(const Part& part) const {
    if (part.conjunct)
        return selection_.conjuncts[*part.conjunct].is_evaluated;
    const auto& choice = std::get<Part::Choice>(part.node);
    const auto evaluated = [&](const Part& inner) { return is_evaluated(inner); };
    return std::ranges::any_of(choice.if_true, evaluated) || std::ranges::any_of(choice.if_false, evaluated);
}

void ClauseWriter::write(const ir::Formula& formula, bool is_last) {
    const Part* postponed = nullptr;
    for (const Part& part : formula) {
        const std::span following(&part + 1, formula.data() + formula.size());
        if (is_last && !following.empty() && postpones(part, following))
            postponed = &part;
        else if (is_evaluated(part))
            write_part(part, following, is_last && following.empty() && postponed == nullptr);
        remember(part);
    }
    if (postponed != nullptr)
        write_part(*postponed, {}, true);
}

void ClauseWriter::remember(const Part& part) {
    if (const auto* holds = std::get_if<Part::Holds>(&part.node))
        printer_.state.established.push_back({fingerprint(holds->instance), std::nullopt, &holds->instance});
    const ir::PlacePtr object = object_named_by(part);
    if (object == nullptr)
        return;
    has_named_memory_ |= object->extent() > 0;
    if (trusts_owned_places)
        printer_.state.owned.push_back(fingerprint(*object));
}

void ClauseWriter::write_nested(const ir::Formula& formula, bool is_last) {
    const FormulaPrinter::State outer = printer_.state;
    const bool has_named_memory = has_named_memory_;
    write(formula, is_last);
    has_named_memory_ = has_named_memory;
    printer_.state = outer;
}

void ClauseWriter::test(const Part& part, const Term& condition, std::vector<ir::Expr> operands) {
    if (selection_.conjuncts[*part.conjunct].is_proved)
        operands.clear();
    else if (operands.empty())
        ir::for_each_operand(part, [&](const ir::Expr& operand) { operands.push_back(operand); });
    write_test(out_, printer_, condition, blame_(*part.conjunct), operands);
}

Term ClauseWriter::bytes_of(const ir::Region& region) {
    return match(
        region.node,
        [&](const ir::Region::Object& object) {
            return call("gradus_object", {address(printer_.start_of(*object.place)).text,
                                          std::to_string(object.place->extent())});
        },
        [&](const ir::Region::Range& range) {
            return call("gradus_range", {address(printer_.value(*range.pointer)).text,
                                         std::to_string(range.pointer->type->stride()),
                                         printer_.value(*range.low).text, printer_.value(*range.high).text});
        },
        [&](const ir::Region::String& string) {
            return call("GRADUS_STRING",
                        {selection_.has_walk ? "gradus_walk" : "0", printer_.value(*string.pointer).text});
        });
}

Term ClauseWriter::claim(const Term& bytes, bool is_loan) {
    if (selection_.has_walk)
        return lent_if(is_loan, call("gradus_acc", {"gradus_walk", bytes.text}));
    return call("gradus_name",
                {"&gradus_named", std::to_string(regions_++), bytes.text, is_loan ? "1" : "0"});
}

std::vector<std::string> ClauseWriter::block_of(const Part::Freeable& freeable) {
    return {address(printer_.value(*freeable.pointer)).text, std::to_string(freeable.pointer->type->stride()),
            printer_.value(*freeable.count).text};
}

void ClauseWriter::write_freeable(const Part& part, std::span<const Part>) {
    test(part, call("gradus_freeable", {"gradus_walk", join(block_of(std::get<Part::Freeable>(part.node)))}),
         {});
}

Term ClauseWriter::claim_instance(const Part& part) {
    const auto& holds = std::get<Part::Holds>(part.node);
    return lent_if(holds.is_loan && holds.instance.predicate->touches_memory,
                   printer_.holds(holds.instance, "gradus_walk"));
}

void ClauseWriter::write_instance(const Part& part, bool is_last) {
    if (!is_last || !write_last || !write_last(part, has_named_memory_))
        test(part, claim_instance(part), {});
}

/// A range is kept in a variable, against which later reads of the same array are tested first.
void ClauseWriter::write_access(const Part& part, std::span<const Part> following) {
    const auto& access = std::get<Part::Access>(part.node);
    const auto* range = std::get_if<ir::Region::Range>(&access.region.node);
    const Term bytes = bytes_of(access.region);
    if (range == nullptr || following.empty() || !trusts_owned_places)
        return test(part, claim(bytes, access.is_loan), {});
    const std::string name = fmt::format("gradus_range_{}", ++ranges_);
    out_.line("struct gradus_region {};", name);
    test(part, claim({fmt::format("({} = {})", name, bytes.text)}, access.is_loan), {});
    printer_.state.ranges[array_key(*range->pointer)] = name;
}

void ClauseWriter::test_bounds(const Part& part, const Binder& binder) {
    if (ir::can_fail(*binder.low) || ir::can_fail(*binder.high))
        test(part,
             {fmt::format("((void){}, (void){}, 1)", printer_.value(*binder.low).at(Precedence::Prefix),
                          printer_.value(*binder.high).at(Precedence::Prefix))},
             {binder.low, binder.high});
}

void ClauseWriter::write_repeated(const std::string& head, const std::function<void()>& write_body) {
    out_.open("GRADUS_EACH(" + head + ")");
    write_body();
    out_.close(" GRADUS_END_EACH");
}

void ClauseWriter::write_loop(const Binder& binder, bool is_swept, const std::function<void()>& write_body) {
    const FormulaPrinter::State outer = printer_.state;
    write_repeated(printer_.begin_loop(binder, is_swept), write_body);
    printer_.state = outer;
}

/// A universal claim becomes a loop around its test, so that the report can show where it fails.
void ClauseWriter::write_pure(const Part& part, const ir::Expr& condition) {
    const auto* all = std::get_if<E::Quantifier>(&condition->node);
    if (all == nullptr || !all->is_universal)
        return test(part, printer_.value(*condition), {condition});
    const Binder binder{all->bound, all->low, all->high};
    const auto write_body = [&] { write_pure(part, all->body); };
    test_bounds(part, binder);
    const FormulaPrinter::State outer = printer_.state;
    const std::optional<Term> is_clear = printer_.test_sweep(binder, *all->body);
    if (!is_clear)
        return write_loop(binder, false, write_body);
    out_.open(fmt::format("if ({})", is_clear->text));
    write_loop(binder, true, write_body);
    out_.reopen("else");
    printer_.state = outer;
    printer_.state.may_sweep = false;
    write_loop(binder, false, write_body);
    out_.close();
    printer_.state = outer;
}

void ClauseWriter::write_choice(const Part& part, const Part::Choice& choice, bool is_last) {
    Term condition = printer_.value(*choice.condition);
    const bool can_fail = part.conjunct.has_value();
    if (can_fail) {
        out_.open();
        out_.add("_Bool gradus_choice;");
        test(part, {fmt::format("(gradus_choice = {}, 1)", condition.text)}, {});
        condition = {"gradus_choice"};
    }
    out_.open(fmt::format("if ({})", condition.text));
    write_nested(choice.if_true, is_last);
    if (std::ranges::any_of(choice.if_false, [&](const Part& inner) { return is_evaluated(inner); })) {
        out_.reopen("else");
        write_nested(choice.if_false, is_last);
    }
    out_.close();
    if (can_fail)
        out_.close();
}

void ClauseWriter::write_part(const Part& part, std::span<const Part> following, bool is_last) {
    printer_.state.trusts_reads = part.conjunct && selection_.conjuncts[*part.conjunct].trusts_reads;
    match(
        part.node, [&](const Part::Pure& pure) { write_pure(part, pure.condition); },
        [&](const Part::Access&) { write_access(part, following); },
        [&](const Part::Freeable&) { write_freeable(part, following); },
        [&](const Part::Holds&) { write_instance(part, is_last); },
        [&](const Part::Choice& choice) { write_choice(part, choice, is_last); },
        [&](const Part::Each& each) {
            const Binder binder{each.bound, each.low, each.high};
            test_bounds(part, binder);
            write_loop(binder, false, [&] { write_nested(each.body, false); });
        });
}

} // namespace gradus::instrument
