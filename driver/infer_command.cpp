#include "driver/commands.h"
#include "driver/diagnostic_printer.h"
#include "driver/diff.h"
#include "driver/files.h"
#include "driver/printable.h"
#include "driver/proof_session.h"
#include "ir/counted.h"

#include <fmt/core.h>

#include <iostream>

namespace gradus::driver {
namespace {

void describe(const ir::Module& module, const infer::Proposal& proposal) {
    const auto print = [](const std::string& line) { std::cout << Printable(line).text << '\n'; };
    for (const infer::Annotation& annotation : proposal.annotations) {
        print(fmt::format(
            "{}: {} in '{}' {}", to_string(annotation.location), annotation.keyword, annotation.function,
            annotation.removes.empty() ? "helps to prove the other annotations"
                                       : "removes " + counted(annotation.removes.size(), "check")));
        for (const ir::ObligationId id : annotation.removes) {
            const ir::Obligation& check = module.obligations[id];
            print(fmt::format("  {}: {}: {}", to_string(check.location), to_string(check.kind), check.text));
        }
    }
    const std::string& path = module.file->path;
    print(proposal.insertions.empty()
              ? fmt::format("{}: nothing to add; {} left", path, counted(proposal.checks_before, "check"))
              : fmt::format("{}: {} left, of {}", path, counted(proposal.checks_after, "check"),
                            proposal.checks_before));
}

/// The file as it is on disk, which may begin with a byte-order mark, and the insertions for that.
std::pair<std::string, std::vector<infer::Insertion>> on_disk(const ir::SourceFile& file,
                                                              std::vector<infer::Insertion> insertions) {
    std::string bytes = read_file(file.path);
    if (!bytes.ends_with(file.text))
        throw BadInput(fmt::format("'{}' has changed since it was read", file.path));
    for (infer::Insertion& insertion : insertions)
        insertion.offset += bytes.size() - file.text.size();
    return {std::move(bytes), std::move(insertions)};
}

/// A header may be, and so may any file that another of the inputs includes.
bool may_be_included(const ir::Module& module, const ir::SourceFiles& files) {
    const std::string& path = module.file->path;
    return (!path.ends_with(".c") && module.dialect == ir::Dialect::C) ||
           std::ranges::any_of(files, [&](const ir::SourceFile& other) {
               std::error_code is_no_file;
               return &other != module.file && std::filesystem::equivalent(other.path, path, is_no_file);
           });
}

/// `patch` and `git apply` refuse an absolute path, and the latter one with a `.` in it.
std::string as_patch_takes_it(const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().lexically_proximate(
        std::filesystem::current_path());
}

void replace_file(const std::string& path, std::string_view text) {
    OutputFile output(path, {});
    write_file(output.draft(), text);
    std::filesystem::permissions(output.draft(), std::filesystem::status(path).permissions());
    output.commit();
}

} // namespace

ExitStatus infer_command(const Options& options, Analysis& analysis) {
    const ExitStatus status = analysis.read_and_prove(options);
    if (status != ExitStatus::Accepted) {
        DiagnosticPrinter::for_standard_error().print(analysis.diagnostics);
        return status;
    }
    // One file may include another, so none is written until all have been read for the last time.
    std::vector<infer::Proposal> proposals;
    proposals.reserve(analysis.units.size());
    for (const Unit& unit : analysis.units)
        proposals.push_back(
            infer::propose({*unit.module, unit.verdicts, reader_of(*unit.module, options.inputs.source_flags),
                            options.jobs, may_be_included(*unit.module, analysis.files)}));
    for (size_t index = 0; index < proposals.size(); ++index) {
        const ir::Module& module = *analysis.units[index].module;
        describe(module, proposals[index]);
        if (proposals[index].insertions.empty())
            continue;
        const auto [bytes, insertions] = on_disk(*module.file, proposals[index].insertions);
        if (options.writes)
            replace_file(module.file->path, with_insertions(bytes, insertions));
        else
            std::cout << diff_of(as_patch_takes_it(module.file->path), bytes, insertions);
    }
    return ExitStatus::Accepted;
}

} // namespace gradus::driver
