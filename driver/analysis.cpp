#include "driver/analysis.h"

#include "frontend/frontend.h"
#include "static/verify.h"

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
    for (Unit& unit : units) {
        verifier::Result result = verifier::verify(
            *unit.module, {.strict = options.strict, .function = options.function, .jobs = options.jobs});
        unit.verdicts = std::move(result.verdicts);
        std::ranges::move(result.diagnostics, std::back_inserter(diagnostics));
    }
    return std::ranges::count(diagnostics, ir::Severity::Error, &ir::Diagnostic::severity) == 0;
}

Arguments Analysis::input_files(const Inputs& inputs) const {
    Arguments paths = inputs.sources;
    append(paths, inputs.objects);
    for (const ir::SourceFile& file : files)
        paths.push_back(file.path);
    return paths;
}

} // namespace gradus::driver
