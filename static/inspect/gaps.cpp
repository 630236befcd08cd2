#include "static/inspect/gaps.h"

#include "ir/overloaded.h"
#include "static/infer/survey.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::inspect {
namespace {

constexpr size_t blamed_gap_limit = 3;
constexpr size_t searched_gap_limit = 24;

bool is_missing(const ir::Clause& clause) {
    return clause.has_unknown && clause.location.file == nullptr && clause.formula.empty();
}

std::optional<ir::Note> note_on(const ir::Clause& clause, std::string_view keyword, const std::string& owner,
                                const ir::Location& location) {
    if (clause.is_precise)
        return std::nullopt;
    return ir::Note{.message =
                        is_missing(clause)
                            ? fmt::format("{} has no '{}', which means '?'", owner, keyword)
                            : fmt::format("the '{}'{}{} {} a '?'", keyword, owner.empty() ? "" : " of ",
                                          owner, clause.has_unknown ? "has" : "names a predicate with"),
                    .location = location};
}

std::optional<ir::Note> note_on(const ir::Call& call, const ir::Location& location) {
    if (call.callee == nullptr || call.contract == nullptr)
        return ir::Note{.message = "a call through a pointer has no contract, which means '?'",
                        .location = location};
    const std::string callee = "'" + call.callee->source_name + "'";
    const auto& [precondition, postcondition] =
        std::tie(call.contract->precondition, call.contract->postcondition);
    if (is_missing(precondition) && is_missing(postcondition))
        return ir::Note{.message = callee + " has no contract, which means '?'", .location = location};
    return precondition.is_precise ? note_on(postcondition, "ensures", callee, location)
                                   : note_on(precondition, "requires", callee, location);
}

/// By block: how many jumps lead from its end to the start of `goal`.
std::map<ir::BlockId, size_t> distances_to(const ir::Body& body, ir::BlockId goal) {
    std::vector<std::vector<ir::BlockId>> predecessors(body.blocks.size());
    for (ir::BlockId block = 0; block < body.blocks.size(); ++block)
        for (const ir::BlockId next : successors(body.blocks[block].terminator))
            predecessors[next].push_back(block);
    std::map<ir::BlockId, size_t> distances;
    std::vector<std::pair<ir::BlockId, size_t>> queue = {{goal, 0}};
    for (size_t i = 0; i < queue.size(); ++i) {
        const auto [block, distance] = queue[i];
        for (const ir::BlockId earlier : predecessors[block])
            if (distances.emplace(earlier, distance + 1).second)
                queue.emplace_back(earlier, distance + 1);
    }
    return distances;
}

bool is_held_in(verifier::Heap heap, const Run& run, const Miss& miss) {
    run.return_to(miss.moment);
    const verifier::Request request{*miss.failure.missing, run.context.terms.truth(true), miss.failure.need};
    const bool is_held = !search(run.context, heap, request).failure;
    run.return_to(miss.moment);
    return is_held;
}

/// The last gap that had what is missing and did not leave it. Null if there is none.
const Gap* find_loss(const Run& run, std::span<const Gap* const> gaps, const Miss& miss) {
    for (const Gap* gap : gaps.first(std::min(gaps.size(), searched_gap_limit)))
        if (gap->time < miss.moment.time && !gap->before.empty() && is_held_in(gap->before, run, miss))
            return is_held_in(gap->after, run, miss) ? nullptr : gap;
    return nullptr;
}

} // namespace

std::optional<ir::Note> gap_on_entry(const ir::Function& function) {
    const ir::Clause& clause = function.contract.precondition;
    return note_on(clause, "requires", "'" + function.source_name + "'",
                   clause.location.file != nullptr ? clause.location : function.location);
}

std::optional<ir::Note> gap_in(const ir::Body& body, ir::BlockId block, const ir::Instruction& instruction) {
    const ir::Location& location = instruction.location;
    return match(
        instruction.node, [&](const ir::Call& call) { return note_on(call, location); },
        [&](const ir::Assert& assertion) {
            const ir::Clause& clause = *assertion.site.clause;
            if (clause.location.file != nullptr)
                return note_on(clause, assertion.is_unfold ? "unfold" : "assert", "", location);
            // Lowering has put it there.
            if (body.blocks[block].loop_head && &instruction == body.blocks[block].instructions.data())
                return gap_at_head(body, block);
            return std::optional(
                ir::Note{.message = "an atomic operation or a call through a pointer means '?'",
                         .location = location});
        },
        [&](const ir::Fold& fold) {
            return note_on(*fold.body.clause, "fold", "'" + fold.instance.predicate->name + "'", location);
        },
        [](const auto&) { return std::optional<ir::Note>(); });
}

std::optional<ir::Note> gap_at_head(const ir::Body& body, ir::BlockId head) {
    static const ir::Clause missing;
    const ir::Loop* loop = infer::clauses_at(body, head);
    const ir::Block& block = body.blocks[head];
    if (loop != nullptr)
        return note_on(loop->invariant, "loop_invariant", "the loop", loop->location);
    const bool has_header = block.loop_head && block.loop_head->header.first.file != nullptr;
    return note_on(missing, "loop_invariant", block.loop_head ? "the loop" : "a cycle of 'goto'",
                   has_header                   ? block.loop_head->header.first
                   : block.instructions.empty() ? block.terminator.location
                                                : block.instructions.front().location);
}

std::vector<ir::Note> blame_gaps(const Run& run, std::span<const Gap> gaps, const Miss& miss) {
    const std::map<ir::BlockId, size_t> distances = distances_to(run.body, miss.moment.block);
    std::vector<const Gap*> passed;
    for (const Gap& gap : gaps)
        if (gap.time == 0 || distances.contains(gap.block) ||
            (gap.block == miss.moment.block && gap.time < miss.moment.time))
            passed.push_back(&gap);
    // A later one, which is met only by going round a loop, wraps around and so comes last.
    std::ranges::stable_sort(passed, {}, [&](const Gap* gap) { return miss.moment.time - 1 - gap->time; });

    const Gap* loss = miss.failure.missing ? find_loss(run, passed, miss) : nullptr;
    if (loss != nullptr)
        return {{.message = "it was held until here, where " + loss->note.message,
                 .location = loss->note.location}};
    std::ranges::stable_partition(passed, [](const Gap* gap) { return gap->time == 0; });
    std::vector<ir::Note> notes;
    for (const Gap* gap : passed)
        if (notes.size() < blamed_gap_limit &&
            std::ranges::count(notes, gap->note.message, &ir::Note::message) == 0)
            notes.push_back(gap->note);
    return notes;
}

} // namespace gradus::inspect
