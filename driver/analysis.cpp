#include "driver/analysis.h"

#include "driver/proof_session.h"
#include "frontend/frontend.h"
#include "static/closed/closed.h"

#include <algorithm>

namespace gradus::driver {

bool Analysis::read(const Inputs& inputs) {
    for (const std::string& path : inputs.sources) {
        if (auto module = frontend::read_module(path, inputs.source_flags, files, diagnostics)) {
            ir::Verdicts verdicts = ir::nothing_proved(*module);
            units.push_back({std::move(module), std::move(verdicts)});
        }
    }
    return units.size() == inputs.sources.size();
}

bool Analysis::prove(const Options& options) {
    std::vector<verifier::Result> results(units.size());
    ProofSession session(options, units.size());
    session.for_each_file([&](size_t file) {
        results[file] = session.prove(*units[file].module, options.inputs.source_flags);
    });
    for (size_t file = 0; file < units.size(); ++file) {
        units[file].verdicts = std::move(results[file].verdicts);
        units[file].closed = verifier::closed::prove(*units[file].module, units[file].verdicts);
        std::ranges::copy_if(
            results[file].diagnostics, std::back_inserter(diagnostics),
            [](const ir::Diagnostic& each) { return each.severity != ir::Severity::Remark; });
    }
    return !has_error(diagnostics);
}

ExitStatus Analysis::read_and_prove(const Options& options) {
    if (!read(options.inputs))
        return ExitStatus::BadInput;
    return options.mode != Mode::Gradual || prove(options) ? ExitStatus::Accepted : ExitStatus::Rejected;
}

Arguments Analysis::input_files(const Inputs& inputs) const {
    Arguments paths = inputs.sources;
    append(paths, inputs.objects);
    for (const ir::SourceFile& file : files)
        paths.push_back(file.path);
    return paths;
}

} // namespace gradus::driver
