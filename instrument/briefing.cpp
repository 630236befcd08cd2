#include "instrument/briefing.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

std::string variable_for(ir::BlockId block) {
    return block == ir::briefed ? "gradus_was_briefed" : fmt::format("gradus_has_passed_{}", block);
}

bool has_guesses(const ir::ClosedBody& body, ir::BlockId block) {
    const auto start = body.starts.find(block);
    return start != body.starts.end() && start->second;
}

/// Where nothing is listed, nothing is proved.
template <class Place>
void write_briefing(Code& out, const std::map<Place, ir::Ways>& briefings, const Place& place) {
    const auto found = briefings.find(place);
    out.line("gradus_is_briefing = {};",
             has_taken(found != briefings.end() ? found->second : ir::Ways()).text);
}

} // namespace

Term has_taken(const ir::Ways& ways) {
    std::vector<std::string> alternatives;
    for (const ir::Way& way : ways) {
        std::vector<std::string> blocks;
        std::ranges::transform(way, std::back_inserter(blocks), variable_for);
        alternatives.push_back(way.empty() ? "1" : join(blocks, " && "));
    }
    return {ways.empty() ? "0" : join(alternatives, " || "), Precedence::Or};
}

BriefingWriter::BriefingWriter(const ir::ClosedProofs& proofs, const ir::Function& function, Code& out)
    : proofs_(proofs), body_(*function.body), own_(proofs_of(&function)), out_(out) {}

const ir::ClosedBody& BriefingWriter::proofs_of(const ir::Function* function) const {
    static const ir::ClosedBody none;
    const auto found = proofs_.bodies.find(function);
    return found != proofs_.bodies.end() ? found->second : none;
}

void BriefingWriter::write_declarations(Code& out) const {
    for (const ir::BlockId block : own_.watched)
        out.line("_Bool {};", variable_for(block));
}

void BriefingWriter::begin(const ir::Block& block) {
    const ir::BlockId id = id_of(block);
    if (own_.starts.contains(id))
        for (const ir::BlockId watched : own_.watched)
            out_.line("{} = {};", variable_for(watched),
                      watched == ir::briefed && has_guesses(own_, id) ? "gradus_is_briefing" : "0");
    if (own_.watched.contains(id))
        out_.line("{} = 1;", variable_for(id));
}

void BriefingWriter::end(const ir::Block& block) {
    if (std::ranges::any_of(successors(block.terminator),
                            [&](ir::BlockId target) { return has_guesses(own_, target); }))
        write_briefing(out_, own_.briefing_jumps, id_of(block));
}

void BriefingWriter::precede(const ir::Call& call) {
    if (has_guesses(proofs_of(call.callee), 0))
        write_briefing(out_, own_.briefing_calls, &call);
}

} // namespace gradus::instrument
