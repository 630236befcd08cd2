#include "frontend/cc/cc.h"
#include "frontend/cc/words.h"

#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/Support/Program.h>
#include <llvm/TargetParser/Host.h>

namespace gradus::frontend::cc {
namespace {

namespace types = clang::driver::types;

Job describe(const clang::driver::Command& command) {
    const types::ID product = command.getSource().getType();
    Job job{.command = {command.getExecutable()},
            .makes_text =
                product == types::TY_PP_Asm || product == types::TY_LLVM_IR || product == types::TY_LTO_IR};
    job.command.insert(job.command.end(), command.getArguments().begin(), command.getArguments().end());
    if (!command.getOutputFilenames().empty())
        job.output = command.getOutputFilenames().front();
    const bool makes_code = job.makes_text || product == types::TY_Object || types::isLLVMIR(product);
    for (const clang::driver::InputInfo& input : command.getInputInfos()) {
        job.inputs.emplace_back(input.getFilename());
        if (makes_code && input.getType() == types::TY_C)
            job.source = Job::Source::C;
        else if (makes_code && input.getType() == types::TY_PP_C)
            job.source = Job::Source::PreprocessedC;
    }
    return job;
}

} // namespace

std::string clang_program() {
    return GRADUS_CLANG_PROGRAM;
}

std::optional<std::vector<Job>> plan_jobs(const Arguments& arguments) {
    Words words = as_words(arguments);
    words.insert(words.begin(), GRADUS_CLANG_PROGRAM);
    const llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> options =
        clang::CreateAndPopulateDiagOpts(words);
    clang::TextDiagnosticPrinter printer(llvm::errs(), options.get());
    printer.setPrefix("gradus-cc");
    clang::DiagnosticsEngine diagnostics(new clang::DiagnosticIDs, options, &printer, false);
    clang::ProcessWarningOptions(diagnostics, *options, /*ReportDiags=*/false);

    clang::driver::Driver driver(GRADUS_CLANG_PROGRAM, llvm::sys::getDefaultTargetTriple(), diagnostics);
    // Its destructor would remove the temporary files, and so give up their names.
    const clang::driver::Compilation* compilation = driver.BuildCompilation(words);
    llvm::outs().flush();
    if (compilation == nullptr || compilation->containsError() || diagnostics.hasErrorOccurred())
        return std::nullopt;
    std::vector<Job> jobs;
    for (const clang::driver::Command& command : compilation->getJobs())
        jobs.push_back(describe(command));
    return jobs;
}

bool diagnose(const Job& job, const std::string& text) {
    clang::CompilerInstance compiler;
    clang::TextDiagnosticBuffer complaints;
    clang::DiagnosticsEngine early(new clang::DiagnosticIDs, new clang::DiagnosticOptions, &complaints,
                                   false);
    const bool is_understood = clang::CompilerInvocation::CreateFromArgs(
        compiler.getInvocation(), as_words(llvm::ArrayRef(job.command).drop_front()), early);
    compiler.createDiagnostics();
    complaints.FlushDiagnostics(compiler.getDiagnostics());
    if (!is_understood || compiler.getDiagnostics().hasErrorOccurred())
        return false;

    clang::FrontendOptions& options = compiler.getFrontendOpts();
    options.ProgramAction = clang::frontend::ParseSyntaxOnly;
    options.DisableFree = false;
    // A stream can be read only once.
    if (const std::string& path = job.inputs.front(); path == "-" || !llvm::sys::fs::is_regular_file(path))
        options.Inputs = {{llvm::MemoryBufferRef(text, path == "-" ? llvm::StringRef("<stdin>") : path),
                           options.Inputs.front().getKind()}};
    clang::SyntaxOnlyAction action;
    return compiler.ExecuteAction(action);
}

std::string quoted(const Arguments& command) {
    std::string text;
    llvm::raw_string_ostream out(text);
    for (const std::string& argument : command) {
        out << ' ';
        const bool is_plain = !argument.empty() && argument.find_first_of("'\t\n") == std::string::npos;
        llvm::sys::printArg(out, argument, /*Quote=*/!is_plain || &argument == command.data());
    }
    return text + '\n';
}

} // namespace gradus::frontend::cc
