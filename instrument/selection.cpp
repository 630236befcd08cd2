#include "instrument/selection.h"

#include "ir/constant.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

using E = ir::Expression;
using Reads = Occasion::Reads;

struct Traits {
    bool names_memory = false;
    bool adds_to_footprint = false; ///< An instance may only read memory.
    bool reads = false;
    bool is_true = false; ///< The constant, as in `requires true`.
    /// It reads on entry, where no proof speaks for the read, or it begins a walk of its own.
    bool always_consults = false;
};

bool may_name_memory(const ir::Part& part) {
    return names_memory(part) || std::holds_alternative<ir::Part::Each>(part.node);
}

bool adds_to_footprint(const ir::Part& part, std::set<const ir::Predicate*>& seen) {
    const auto* holds = std::get_if<ir::Part::Holds>(&part.node);
    if (holds == nullptr)
        return may_name_memory(part);
    return seen.insert(holds->instance.predicate).second &&
           any_part(holds->instance.predicate->body.formula,
                    [&](const ir::Part& inner) { return adds_to_footprint(inner, seen); });
}

bool is_constant_true(const ir::Part& part) {
    const auto* pure = std::get_if<ir::Part::Pure>(&part.node);
    const Integer* value = pure != nullptr ? constant_value(pure->condition) : nullptr;
    return value != nullptr && *value != 0;
}

std::vector<Traits> traits_of(const ir::Clause& clause) {
    std::vector<Traits> all(clause.conjuncts.size());
    ir::for_each_part(clause.formula, [&](const ir::Part& part) {
        if (!part.conjunct)
            return;
        Traits& traits = all[*part.conjunct];
        traits.names_memory |= may_name_memory(part);
        std::set<const ir::Predicate*> seen;
        traits.adds_to_footprint |= adds_to_footprint(part, seen);
        traits.is_true = !traits.names_memory && is_constant_true(part);
        ir::for_each_operand(part, [&](const ir::Expr& operand) {
            traits.reads |= ir::reads_memory(*operand);
            traits.always_consults |= always_consults(*operand);
        });
    });
    return all;
}

/// Adds the conditions that guard what is evaluated. Gives whether anything in the formula is.
bool select_guards(const ir::Formula& formula, Selection& selection) {
    bool is_any_evaluated = false;
    for (const ir::Part& part : formula) {
        bool is_evaluated = part.conjunct && selection.conjuncts[*part.conjunct].is_evaluated;
        if (const auto* choice = std::get_if<ir::Part::Choice>(&part.node)) {
            is_evaluated |= select_guards(choice->if_true, selection);
            is_evaluated |= select_guards(choice->if_false, selection);
        }
        if (part.conjunct)
            selection.conjuncts[*part.conjunct].is_evaluated = is_evaluated;
        is_any_evaluated |= is_evaluated;
    }
    return is_any_evaluated;
}

Selection select_conjuncts(const Occasion& occasion, const ir::Verdicts& verdicts, bool gathers) {
    const std::vector<Traits> traits = traits_of(*occasion.clause);
    Selection selection{.conjuncts = std::vector<Selection::Conjunct>(traits.size()), .has_walk = gathers};
    bool needs_earlier = gathers;
    // From the last: a conjunct that is tested against the footprint needs all of it that comes before.
    for (size_t i = traits.size(); i-- > 0;) {
        const ir::Verdict verdict =
            occasion.first ? verdicts.of_obligation[*occasion.first + i] : ir::Verdict{};
        Selection::Conjunct& conjunct = selection.conjuncts[i];
        conjunct.is_proved =
            occasion.is_known_to_hold || traits[i].is_true || verdict.status == ir::Status::Proved;
        conjunct.trusts_reads = conjunct.is_proved || (verdict.reads_proved && !traits[i].always_consults);
        const bool tests_reads = traits[i].reads && !conjunct.trusts_reads;
        const bool tests_names = traits[i].names_memory && !conjunct.is_proved;
        selection.consults_ownership |= tests_reads || tests_names;
        const bool tests_overlap = tests_names && traits[i].adds_to_footprint;
        needs_earlier |= tests_overlap || (tests_reads && occasion.reads != Reads::Code);
        selection.has_walk |= tests_names || needs_earlier;
        // The past keeps what such a clause reads, and not only what it names.
        const bool is_gathered =
            occasion.is_known_to_hold ? traits[i].names_memory : traits[i].adds_to_footprint;
        conjunct.is_evaluated = !conjunct.is_proved || (is_gathered && needs_earlier);
    }
    select_guards(occasion.clause->formula, selection);
    for (size_t i = 0; i < traits.size(); ++i)
        selection.consults_ownership |= selection.conjuncts[i].is_evaluated && traits[i].always_consults;
    return selection;
}

/// A clause that only names a few regions, as those of the C library do, can do without a walk.
void drop_walk_if_simple(const ir::Formula& formula, Selection& selection) {
    constexpr size_t most_regions = 4; // As in `struct gradus_named`.
    size_t regions = 0;
    bool is_simple = true;
    ir::for_each_part(formula, [&](const ir::Part& part) {
        if (std::holds_alternative<ir::Part::Access>(part.node))
            ++regions;
        else
            is_simple &= !may_name_memory(part);
    });
    if (is_simple && regions <= most_regions) {
        selection.has_walk = false;
        selection.regions = regions;
    }
}

Reads named_if(bool is_framed) {
    return is_framed ? Reads::Named : Reads::Code;
}

} // namespace

bool always_consults(const E& expression) {
    return ir::contains(expression, [](const E& part) {
        return std::holds_alternative<E::Unfolding>(part.node) ||
               std::holds_alternative<E::Apply>(part.node) ||
               (std::holds_alternative<E::Old>(part.node) && ir::reads_memory(part));
    });
}

Occasion at_call(const ir::Call& call) {
    const ir::Clause& clause = call.contract->precondition;
    return {.clause = &clause,
            .first = call.first_precondition,
            .reads = named_if(clause.is_precise && !call.callee->is_library),
            .needs_ownership = true};
}

Occasion at_entry(const ir::Contract& contract) {
    return {.clause = &contract.precondition,
            .kind = ir::ObligationKind::Requires,
            .reads = named_if(contract.precondition.is_precise),
            .needs_ownership = true};
}

Occasion at_return(const ir::Contract& contract, std::optional<ir::ObligationId> first) {
    return {.clause = &contract.postcondition,
            .first = first,
            .kind = ir::ObligationKind::Ensures,
            .reads = contract.frames_postcondition() ? Reads::NamedOrLent : Reads::Code,
            .needs_ownership = true};
}

Occasion at_assertion(const ir::ClauseSite& site) {
    return {.clause = site.clause, .first = site.first};
}

Occasion at_fold(const ir::Fold& fold) {
    return {.clause = fold.body.clause,
            .first = fold.body.first,
            .reads = named_if(fold.body.clause->is_precise)};
}

Occasion at_invariant(const ir::ClauseSite& site) {
    return {.clause = site.clause, .first = site.first, .needs_ownership = true};
}

bool Selection::is_empty() const {
    return !has_walk && std::ranges::none_of(conjuncts, &Conjunct::is_evaluated);
}

Selection select(const Occasion& occasion, const ir::Verdicts& verdicts, bool gathers) {
    Selection selection = select_conjuncts(occasion, verdicts, gathers);
    if (selection.has_walk && !gathers && occasion.reads == Reads::Code)
        drop_walk_if_simple(occasion.clause->formula, selection);
    return selection;
}

Selection select_all(const ir::Clause& clause) {
    return select_conjuncts({.clause = &clause}, {}, false);
}

bool is_proved(const ir::Verdicts& verdicts, std::optional<ir::ObligationId> obligation) {
    return !obligation || verdicts.of_obligation[*obligation].status == ir::Status::Proved;
}

} // namespace gradus::instrument
