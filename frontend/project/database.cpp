#include "frontend/project/database.h"

#include "frontend/cc/words.h"
#include "frontend/input_file.h"

#include <clang/Driver/Options.h>
#include <clang/Driver/ToolChain.h>
#include <clang/Driver/Types.h>
#include <clang/Tooling/JSONCompilationDatabase.h>
#include <fmt/core.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/JSON.h>

namespace gradus::frontend {
namespace {

namespace fs = std::filesystem;
using namespace clang::driver::options;

constexpr std::array options_with_paths = {OPT_I,       OPT_iquote,  OPT_isystem,  OPT_idirafter,
                                           OPT_include, OPT_imacros, OPT_isysroot, OPT__sysroot_EQ};

/// Any other option serves the build alone, or is one that only GCC knows.
constexpr std::array options_of_meaning = {
    // The preprocessor
    OPT_D, OPT_U, OPT_undef, OPT_nostdinc, OPT_nostdlibinc, OPT_nobuiltininc, OPT_O_Group, OPT_pthread,
    OPT_ffast_math, OPT_fno_fast_math, OPT_fgnuc_version_EQ, OPT_ftrigraphs,
    // The language
    OPT_std_EQ, OPT_ansi, OPT_fwrapv, OPT_fno_wrapv, OPT_fstrict_overflow, OPT_fno_strict_overflow, OPT_fasm,
    OPT_fno_asm, OPT_fblocks, OPT_fbracket_depth_EQ, OPT_fbuiltin, OPT_fno_builtin, OPT_fno_builtin_,
    OPT_fcommon, OPT_fno_common, OPT_ffreestanding, OPT_fhosted, OPT_fgnu89_inline, OPT_fno_gnu89_inline,
    OPT_flax_vector_conversions_EQ, OPT_fms_extensions, OPT_fno_ms_extensions, OPT_fstrict_flex_arrays_EQ,
    // Types and layouts
    OPT_fsigned_char, OPT_fno_signed_char, OPT_funsigned_char, OPT_fshort_enums, OPT_fno_short_enums,
    OPT_fshort_wchar, OPT_fno_short_wchar, OPT_fpack_struct, OPT_fpack_struct_EQ, OPT_fno_pack_struct,
    OPT_mms_bitfields, OPT_mno_ms_bitfields, OPT_LongDouble_Group,
    // The target
    OPT_target, OPT_march_EQ, OPT_m16, OPT_m32, OPT_m64, OPT_mx32, OPT_m_x86_Features_Group};

/// Relative if it lies under the current folder.
fs::path shortened_folder(const fs::path& folder) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(folder, error);
    if (error)
        return folder;
    const fs::path relative = resolved.lexically_relative(fs::current_path());
    return relative.empty() || *relative.begin() == ".." ? resolved : relative;
}

/// A link keeps its own name, since `#include` looks beside it.
fs::path shortened_file(const fs::path& file) {
    return (shortened_folder(file.parent_path()) / file.filename()).lexically_normal();
}

/// A file to include that is not in `directory` is left to the include path.
std::string anchored(const llvm::opt::Arg& option, const fs::path& directory) {
    const llvm::StringRef path = option.getValue();
    const bool is_file = option.getOption().matches(OPT_include) || option.getOption().matches(OPT_imacros);
    std::error_code missing;
    const bool is_in_sysroot = path.starts_with("=");
    if (is_in_sysroot || (is_file && !fs::exists(directory / path.str(), missing)))
        return path.str();
    return is_file ? shortened_file(directory / path.str()) : shortened_folder(directory / path.str());
}

void add_flags(const llvm::opt::ArgList& options, const fs::path& directory,
               std::vector<std::string>& flags) {
    for (const llvm::opt::Arg* option : options) {
        const auto matches = [&](ID id) { return option->getOption().matches(id); };
        if (std::ranges::any_of(options_with_paths, matches)) {
            flags.push_back(option->getOption().getPrefixedName().str() + anchored(*option, directory));
        } else if (std::ranges::any_of(options_of_meaning, matches) ||
                   (matches(OPT_W_Joined) && llvm::StringRef(option->getValue()).starts_with("no-"))) {
            llvm::opt::ArgStringList words;
            option->render(options, words);
            flags.insert(flags.end(), words.begin(), words.end());
        }
    }
}

/// What `-Wp,` and its like hand on.
Words forwarded_words(const llvm::opt::ArgList& options) {
    Words words;
    for (const llvm::opt::Arg* option : options.filtered(OPT_Wp_COMMA, OPT_Xpreprocessor, OPT_Xclang))
        llvm::append_range(words, option->getValues());
    return words;
}

/// What the compiler's name implies, as in `g++` or `aarch64-linux-gnu-gcc`. Launchers may precede it.
clang::driver::ParsedClangName compiler_name(const llvm::opt::ArgList& options) {
    for (const llvm::opt::Arg* word : options) {
        if (!word->getOption().matches(OPT_INPUT))
            break;
        const llvm::StringRef program = word->getValue();
        if (auto name = clang::driver::ToolChain::getTargetAndModeFromProgramName(program);
            !name.isEmpty() && !program.contains('='))
            return name;
    }
    return {};
}

bool is_compiled_as_c(const fs::path& file, const llvm::opt::ArgList& options) {
    namespace types = clang::driver::types;
    types::ID language =
        types::lookupTypeForTypeSpecifier(options.getLastArgValue(OPT_x, "none").str().c_str());
    if (language == types::TY_Nothing) {
        if (const char* mode = compiler_name(options).DriverMode;
            mode != nullptr && llvm::StringRef(mode) == "--driver-mode=g++")
            return false;
        language = types::lookupTypeForExtension(llvm::StringRef(file.extension().string()).ltrim('.'));
    }
    // A recorder such as Bear may also list the step that Clang starts for itself.
    const bool is_inner_step =
        options.getNumInputArgStrings() > 1 && llvm::StringRef(options.getArgString(1)) == "-cc1";
    return (language == types::TY_C || language == types::TY_PP_C) && !is_inner_step;
}

CompileCommand interpret(const clang::tooling::CompileCommand& entry, const fs::path& database_folder) {
    const fs::path directory = database_folder / entry.Directory;
    CompileCommand command{.file = shortened_file(directory / entry.Filename),
                           .flags = {leniencies.begin(), leniencies.end()}};

    Words words = as_words(entry.CommandLine);
    llvm::BumpPtrAllocator strings;
    llvm::cl::ExpansionContext expansion(strings, llvm::cl::TokenizeGNUCommandLine);
    if (llvm::Error error = expansion.setCurrentDir(directory.native()).expandResponseFiles(words))
        command.problem = llvm::toString(std::move(error));

    const llvm::opt::InputArgList options = parse_words(words);
    for (const llvm::opt::Arg* input : options.filtered(OPT_INPUT))
        if (input->getValue()[0] == '@' && command.problem.empty())
            command.problem = fmt::format("the response file '{}' is missing", input->getValue() + 1);
    command.is_c = is_compiled_as_c(command.file, options);
    if (const std::string target = compiler_name(options).TargetPrefix;
        llvm::Triple(target).getArch() != llvm::Triple::UnknownArch)
        command.flags.push_back("--target=" + llvm::Triple::normalize(target));
    add_flags(options, directory, command.flags);
    add_flags(parse_words(forwarded_words(options)), directory, command.flags);
    return command;
}

} // namespace

std::optional<std::vector<CompileCommand>> read_compile_commands(const fs::path& database,
                                                                 ir::Diagnostics& diagnostics) {
    const std::optional<std::string> text = read_input(database, diagnostics);
    if (!text)
        return std::nullopt;
    // Clang reads it as YAML, and takes a file that is cut short for a shorter list.
    if (auto parsed = llvm::json::parse(llvm::json::isUTF8(*text) ? *text : llvm::json::fixUTF8(*text));
        !parsed)
        return refuse_input(database, "it is not JSON: " + llvm::toString(parsed.takeError()), diagnostics);

    std::string reason;
    const auto entries = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
        *text, reason, clang::tooling::JSONCommandLineSyntax::Gnu);
    if (entries == nullptr)
        return refuse_input(database, "it is not a compilation database: " + reason, diagnostics);
    const fs::path folder = fs::absolute(database).parent_path();
    std::vector<CompileCommand> commands;
    for (const clang::tooling::CompileCommand& entry : entries->getAllCompileCommands())
        commands.push_back(interpret(entry, folder));
    return commands;
}

} // namespace gradus::frontend
