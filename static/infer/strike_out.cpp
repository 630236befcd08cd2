#include "static/infer/strike_out.h"

#include "ir/blame.h"

#include <map>

namespace gradus::infer {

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
            if (const ir::Obligation& open = module.obligations[each->second];
                accuses(diagnostic, open) || gives_up_on(diagnostic, open))
                fates.insert(is_proved[each->second]);
        return fates == std::set{true};
    });
}

} // namespace gradus::infer
