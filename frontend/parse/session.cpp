#include "frontend/parse/session.h"

#include "frontend/parse/annotations.h"
#include "frontend/parse/character_macros.h"
#include "frontend/parse/comment_reader.h"
#include "frontend/parse/source_map.h"
#include "process/folders.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Parse/ParseAST.h>

namespace gradus::frontend {
namespace {

/// Keeps Clang's errors, with their notes.
class ErrorCollector : public clang::DiagnosticConsumer {
public:
    explicit ErrorCollector(ir::Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    void locate_with(SourceMap* sources) { sources_ = sources; }

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& found) override {
        if (is_muted)
            return;
        DiagnosticConsumer::HandleDiagnostic(level, found);
        llvm::SmallString<128> message;
        found.FormatDiagnostic(message);
        const ir::Location location =
            sources_ != nullptr ? sources_->locate(found.getLocation()) : ir::Location{};
        if (level == clang::DiagnosticsEngine::Note) {
            if (follows_error_)
                diagnostics_.back().notes.push_back({.message = std::string(message), .location = location});
            return;
        }
        follows_error_ = level >= clang::DiagnosticsEngine::Error;
        if (follows_error_)
            diagnostics_.push_back({.id = sources_ != nullptr ? "syntax" : "usage",
                                    .location = location,
                                    .message = std::string(message),
                                    .fix = fix_of(found)});
    }

    bool is_muted = false;

private:
    [[nodiscard]] std::vector<ir::Replacement> fix_of(const clang::Diagnostic& found) const {
        std::vector<ir::Replacement> fix;
        for (const clang::FixItHint& hint : found.getFixItHints()) {
            const clang::CharSourceRange& range = hint.RemoveRange;
            if (sources_ == nullptr || range.isInvalid() || range.getBegin().isMacroID() ||
                range.getEnd().isMacroID() || hint.InsertFromRange.isValid())
                return {};
            ir::Location place = range.isTokenRange()
                                     ? sources_->locate(range.getAsRange())
                                     : sources_->locate_bytes(range.getBegin(), range.getEnd());
            if (range.isCharRange() && range.getBegin() == range.getEnd())
                place.width = 0;
            fix.push_back({place, hint.CodeToInsert});
        }
        return fix;
    }

    ir::Diagnostics& diagnostics_;
    SourceMap* sources_ = nullptr;
    bool follows_error_ = false;
};

/// Clang limits the nesting of brackets, but recurses without bound on `- - - x`, `else if` and their like.
class NestingGuard {
public:
    [[nodiscard]] bool admits(const clang::Token& token) {
        if (token.isOneOf(clang::tok::semi, clang::tok::comma, clang::tok::l_brace, clang::tok::r_brace))
            run_ = 0;
        else if (token.isNot(clang::tok::string_literal))
            ++run_;
        return run_ <= longest_run && stack_base_ - stack_position() <= deepest_stack;
    }

private:
    static intptr_t stack_position() { return reinterpret_cast<intptr_t>(__builtin_frame_address(0)); }

    static constexpr size_t longest_run = 50'000;
    static constexpr intptr_t deepest_stack = intptr_t{6} << 20;
    intptr_t stack_base_ = stack_position();
    size_t run_ = 0;
};

std::shared_ptr<clang::CompilerInvocation> make_invocation(const Input& input, ErrorCollector& errors) {
    std::vector<const char*> arguments = {GRADUS_CLANG_PROGRAM, "-fsyntax-only"};
    for (const std::string& flag : input.flags)
        arguments.push_back(flag.c_str());
    // Without the last, macros and inline functions of the C library would hide its calls.
    arguments.insert(arguments.end(), {"-w", "-ferror-limit=100", "-U_FORTIFY_SOURCE"});
    static const std::string header_flag = process::header_search_flag();
    arguments.insert(arguments.end(), {header_flag.c_str(), "-D__GRADUS_PROTOTYPES__"});
    // Generated C neither unwinds nor runs directives, so the headers must not count on them.
    arguments.insert(arguments.end(), {"-fno-exceptions", "-fno-openmp", "-fno-openmp-simd"});
    if (input.dialect == ir::Dialect::C0)
        arguments.insert(arguments.end(), {"-std=gnu17", "-fno-builtin"});
    arguments.insert(arguments.end(), {"-x", "c", "--", input.file.path.c_str()});

    clang::CreateInvocationOptions options;
    options.Diags = clang::CompilerInstance::createDiagnostics(new clang::DiagnosticOptions, &errors, false);
    return clang::createInvocation(arguments, options);
}

/// Sets up all that comes before the parser. A FrontendAction would, but it also makes Clang move deep
/// recursion to a small stack of its own.
bool prepare(clang::CompilerInstance& compiler, const Input& input) {
    compiler.getPreprocessorOpts().addRemappedFile(
        input.file.path, llvm::MemoryBuffer::getMemBuffer(input.text, input.file.path).release());
    for (const ir::SourceFile& header : input.edited)
        if (header.path != input.file.path)
            compiler.getPreprocessorOpts().addRemappedFile(
                header.path, llvm::MemoryBuffer::getMemBuffer(header.text, header.path).release());
    compiler.getDiagnosticOpts().ShowCarets = false;
    if (!compiler.createTarget() || compiler.getTarget().getMaxPointerWidth() != 64 ||
        compiler.createFileManager() == nullptr)
        return false;
    compiler.createSourceManager(compiler.getFileManager());
    compiler.createPreprocessor(clang::TU_Complete);
    if (!compiler.InitializeSourceManager(compiler.getFrontendOpts().Inputs.front()))
        return false;
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    preprocessor.setPredefines(preprocessor.getPredefines() + "# 1 \"<prelude>\" 3\n" + input.prelude);
    preprocessor.getBuiltinInfo().initializeBuiltins(preprocessor.getIdentifierTable(),
                                                     compiler.getLangOpts());
    compiler.createASTContext();
    return true;
}

} // namespace

ir::Diagnostic nested_too_deeply(const ir::Location& location) {
    return {.id = "limit", .location = location, .message = "the code is nested too deeply"};
}

void parse(const Input& input, ir::SourceFiles& files, ir::Diagnostics& diagnostics,
           const std::function<void(const Parsed&)>& use) {
    ErrorCollector errors(diagnostics);
    clang::CompilerInstance compiler;
    if (auto invocation = make_invocation(input, errors); invocation && errors.getNumErrors() == 0) {
        compiler.setInvocation(std::move(invocation));
        compiler.createDiagnostics(&errors, false);
    }
    if (!compiler.hasDiagnostics() || !prepare(compiler, input)) {
        if (errors.getNumErrors() == 0)
            diagnostics.push_back(
                {.id = "usage",
                 .message = "these flags do not describe the compilation of one C file for a 64-bit target"});
        return;
    }

    SourceMap sources(compiler.getSourceManager(), compiler.getLangOpts(), input.file, files);
    errors.locate_with(&sources);
    Annotations annotations(sources);
    clang::Preprocessor& preprocessor = compiler.getPreprocessor();
    CommentReader comments(sources, input.dialect, annotations, diagnostics);
    preprocessor.addCommentHandler(&comments);
    preprocessor.addPPCallbacks(comments.watch_macro_arguments(preprocessor));
    preprocessor.addPPCallbacks(expose_character_calls(preprocessor));

    NestingGuard guard;
    bool is_refused = false;
    preprocessor.setTokenWatcher([&](const clang::Token& token) {
        if (token.isAnnotation())
            return;
        if (!is_refused && !guard.admits(token)) {
            diagnostics.push_back(nested_too_deeply(sources.locate(token.getLocation())));
            is_refused = errors.is_muted = true;
        }
        if (is_refused) // The only way to stop the parser from here.
            const_cast<clang::Token&>(token).setKind(clang::tok::eof);
        else
            annotations.add_token(token.getLocation(), token.getKind());
    });

    clang::ASTConsumer consumer;
    clang::ParseAST(preprocessor, &consumer, compiler.getASTContext());
    preprocessor.removeCommentHandler(&comments);
    if (input.inclusions != nullptr)
        *input.inclusions = sources.inclusions();
    if (!is_refused && errors.getNumErrors() == 0)
        use({compiler.getASTContext(), sources, annotations});
}

} // namespace gradus::frontend
