#include "static/prove.h"

#include "static/family.h"
#include "static/unfold.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// Extracts the elements whose addresses the goal reads, which puts their separation on the path. Gives
/// whether there was one.
bool separate_elements(Context& context, Heap heap, Term goal) {
    if (std::ranges::none_of(heap, family_in))
        return false;
    bool has_extracted = false;
    std::set<uint32_t> witnessed;
    for (std::vector<Term> pending = {goal}; !pending.empty() && !context.has_spent_effort();) {
        const Term next = pending.back();
        pending.pop_back();
        for_each_part(next, [&](Term part) {
            if (!part->is_ground())
                return false;
            if (part->op == smt::Op::First && witnessed.insert(part->id).second)
                pending.push_back(body_at(part, part));
            else if (part->op == smt::Op::Apply && part->traits.is_address)
                has_extracted |= extract_for(context, heap, Bytes{part, context.terms.number(1)});
            return true;
        });
    }
    return has_extracted;
}

} // namespace

Outcome prove(Context& context, const Heap& heap, Term goal, Stakes stakes) {
    Path& path = context.state.path;
    Finding violation = context.prover.find(path, !goal, stakes);
    const bool has_instances = context.open_unfoldings == 0 && std::ranges::any_of(heap, instance_in);
    const unsigned depth = has_instances && !context.has_spent_effort() ? search_depth(stakes) : 0;
    for (unsigned levels = 1; levels <= depth && violation.is_possible(); ++levels) {
        unfolded(context, heap, levels);
        violation = context.prover.find(path, !goal, stakes);
    }
    if (violation.is_possible() && context.open_unfoldings == 0 && separate_elements(context, heap, goal))
        violation = context.prover.find(path, !goal, stakes);
    if (violation.is_possible() && has_instances && depth == 0)
        violation = {Answer::Unknown};
    if (!violation.is_impossible())
        return failure_from(context, !goal, violation);
    path.note(goal);
    return std::nullopt;
}

} // namespace gradus::verifier
