#include "driver/test/rerun.h"

#include "driver/files.h"
#include "frontend/frontend.h"

#include <fcntl.h>

#include <algorithm>
#include <csignal>

namespace gradus::driver::test {

Rerun::Rerun(const std::string& text, const Arguments& arguments, const TestOptions& options) {
    const Inputs inputs = classify_inputs(arguments);
    ir::SourceFiles texts;
    ir::Diagnostics diagnostics;
    std::vector<std::unique_ptr<ir::Module>> owned;
    std::vector<const ir::Module*> modules;
    for (const std::string& source : inputs.sources) {
        owned.push_back(
            owned.empty()
                ? frontend::read_module(ir::SourceFile{source, text}, inputs.source_flags, texts, diagnostics)
                : frontend::read_module(source, inputs.source_flags, texts, diagnostics));
        if (modules.emplace_back(owned.back().get()) == nullptr)
            throw BadInput(
                std::ranges::find(diagnostics, ir::Severity::Error, &ir::Diagnostic::severity)->message);
    }
    build_for_testing(inputs, modules, executable_, options, 1);
}

bool Rerun::ends_like(const Ending& expected, const Arguments& environment, unsigned milliseconds) const {
    const TemporaryDirectory folder;
    Arguments command = {"env", "-C", folder.path()};
    append(command, environment);
    command.push_back(executable_);
    const std::filesystem::path errors = scratch_.path() / "errors";
    const int output = open("/dev/null", O_WRONLY | O_CLOEXEC);
    const int error_file = open(errors.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    const bool is_endless = expected.kind == Ending::Kind::TooLong;
    const unsigned seconds = (is_endless ? 1 : 10) + milliseconds / 500;
    const process::Exit exit =
        process::Child("/usr/bin/env", command,
                       {.output = output, .errors = is_endless ? output : error_file, .seconds = seconds})
            .wait();
    close(output);
    close(error_file);
    return ending_of(exit, read_file(errors)).is_like(expected) || (is_endless && exit.signal == SIGSEGV);
}

} // namespace gradus::driver::test
