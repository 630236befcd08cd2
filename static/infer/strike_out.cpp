#include "static/infer/strike_out.h"

#include <algorithm>
#include <map>

namespace gradus::infer {
namespace {

bool is_about(const ir::Diagnostic& diagnostic, const ir::Obligation& obligation) {
    const auto has_place = [](const ir::Note& note) { return note.location.file != nullptr; };
    return diagnostic.location == obligation.location &&
           (diagnostic.id == to_string(obligation.kind) || diagnostic.id == "undecided" ||
            diagnostic.id == "unmodelled") &&
           (obligation.related.file == nullptr || std::ranges::none_of(diagnostic.notes, has_place) ||
            std::ranges::count(diagnostic.notes, obligation.related, &ir::Note::location) > 0);
}

} // namespace

void strike_out(const ir::Module& module, const std::vector<bool>& is_proved, verifier::Result& result) {
    std::multimap<unsigned, ir::ObligationId> open_by_line;
    for (ir::ObligationId id = 0; id < is_proved.size(); ++id) {
        if (result.verdicts.of_obligation[id].status != ir::Status::Proved)
            open_by_line.emplace(module.obligations[id].location.line, id);
        if (is_proved[id])
            result.verdicts.of_obligation[id] = {ir::Status::Proved};
    }
    std::erase_if(result.diagnostics, [&](const ir::Diagnostic& diagnostic) {
        std::set<bool> fates;
        for (auto [each, end] = open_by_line.equal_range(diagnostic.location.line); each != end; ++each)
            if (is_about(diagnostic, module.obligations[each->second]))
                fates.insert(is_proved[each->second]);
        return fates == std::set{true};
    });
}

} // namespace gradus::infer
