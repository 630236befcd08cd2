#include "frontend/cc/cc.h"
#include "frontend/cc/words.h"

#include <clang/Basic/Sanitizers.h>
#include <clang/Driver/Driver.h>
#include <clang/Driver/Options.h>
#include <clang/Driver/Types.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/Error.h>

namespace gradus::frontend::cc {
namespace {

using namespace clang::driver::options;
using llvm::opt::Arg;
using llvm::opt::InputArgList;

template <class... Ids>
bool is_any(const Arg& argument, Ids... ids) {
    return (argument.getOption().matches(ids) || ...);
}

bool is_operand(const Arg& argument) {
    return is_any(argument, OPT_INPUT, OPT__DASH_DASH) || argument.getOption().hasFlag(LinkerInput);
}

/// Whether any input is more than a header to precompile.
bool has_code_or_objects(const InputArgList& parsed) {
    namespace types = clang::driver::types;
    types::ID stated = types::TY_Nothing;
    for (const Arg* argument : parsed) {
        if (is_any(*argument, OPT_x))
            stated = types::lookupTypeForTypeSpecifier(argument->getValue());
        if (!is_operand(*argument))
            continue;
        if (!is_any(*argument, OPT_INPUT))
            return true;
        const llvm::StringRef extension = llvm::StringRef(argument->getValue()).rsplit('.').second;
        const types::ID type =
            stated != types::TY_Nothing ? stated : types::lookupTypeForExtension(extension);
        if (type == types::TY_INVALID || !types::onlyPrecompileType(type))
            return true;
    }
    return false;
}

/// Preprocessing in a step of its own would drop the annotations.
bool splits_compilation(const Arg& argument) {
    return is_any(argument, OPT_save_temps_EQ, OPT_no_integrated_cpp);
}

bool bears_on_one_file(const Arg& argument) {
    const bool lists_dependencies = is_any(argument, OPT_M_Group, OPT_H) ||
                                    (is_any(argument, OPT_Wp_COMMA) && argument.getNumValues() > 0 &&
                                     llvm::StringRef(argument.getValue()).starts_with("-M"));
    if (is_any(argument, OPT_coverage)) // Clang counts it among the linker's.
        return true;
    return !lists_dependencies && !is_operand(argument) &&
           !is_any(argument, OPT_o, OPT_x, OPT_c, OPT_S, OPT_v, OPT_Link_Group, OPT__serialize_diags);
}

bool bears_on_code(const Arg& argument) {
    return !is_any(argument, OPT_Preprocessor_Group, OPT_W_Group, OPT_pedantic_Group);
}

void sort_flags(const InputArgList& parsed, CommandLine& line) {
    bool names_header = false;
    for (const Arg* argument : parsed) {
        if (splits_compilation(*argument))
            continue;
        llvm::opt::ArgStringList words;
        argument->render(parsed, words);
        const auto add_to = [&](Arguments& list) { list.insert(list.end(), words.begin(), words.end()); };
        add_to(line.arguments);
        if (!bears_on_one_file(*argument))
            continue;
        add_to(line.source_flags);
        // CMake names a precompiled header with `-Xclang -include-pch -Xclang FILE`.
        const bool includes =
            is_any(*argument, OPT_Xclang) && llvm::StringRef(argument->getValue()).starts_with("-include");
        if (!std::exchange(names_header, includes) && !includes && bears_on_code(*argument))
            add_to(line.code_flags);
    }
}

CommandLine::Link link_of(const InputArgList& parsed) {
    using enum CommandLine::Link;
    if (parsed.hasArg(OPT_c, OPT_S))
        return None;
    if (parsed.hasArg(OPT_r, OPT_emit_static_lib))
        return Part;
    if (parsed.hasArg(OPT_shared))
        return SharedLibrary;
    if (parsed.hasArg(OPT_static, OPT_static_pie))
        return StaticExecutable;
    return parsed.hasArg(OPT_nostdlib, OPT_nodefaultlibs, OPT_nolibc) ? Bare : Executable;
}

bool restricts_exports(const InputArgList& parsed) {
    for (const Arg* argument : parsed.filtered(OPT_Wl_COMMA, OPT_Xlinker))
        for (const llvm::StringRef value : argument->getValues())
            if (value.ltrim('-').starts_with("version-script") ||
                value.ltrim('-').starts_with("exclude-libs"))
                return true;
    // It warns of each hidden symbol that a pattern of exports matches.
    return parsed.getLastArgValue(OPT_fuse_ld_EQ) == "gold";
}

std::optional<std::string> memory_sanitizer(const InputArgList& parsed) {
    using clang::SanitizerKind;
    const clang::SanitizerMask replace_allocator = SanitizerKind::Address | SanitizerKind::HWAddress |
                                                   SanitizerKind::KernelAddress | SanitizerKind::Memory |
                                                   SanitizerKind::Thread | SanitizerKind::Leak |
                                                   SanitizerKind::DataFlow | SanitizerKind::Scudo;
    clang::SanitizerSet chosen;
    for (const Arg* argument : parsed.filtered(OPT_fsanitize_EQ, OPT_fno_sanitize_EQ)) {
        for (const char* name : argument->getValues()) {
            const clang::SanitizerMask named =
                clang::expandSanitizerGroups(clang::parseSanitizerValue(name, /*AllowGroups=*/true));
            if (is_any(*argument, OPT_fsanitize_EQ))
                chosen.Mask |= named & replace_allocator;
            else
                chosen.clear(named);
        }
    }
    llvm::SmallVector<llvm::StringRef> names;
    clang::serializeSanitizerSet(chosen, names);
    return names.empty() ? std::nullopt : std::optional(names.front().str());
}

} // namespace

CommandLine classify(const Arguments& arguments) {
    Words words = as_words(arguments);
    llvm::BumpPtrAllocator storage;
    if (llvm::errorToBool(clang::driver::expandResponseFiles(words, /*ClangCLMode=*/false, storage)))
        return {};
    unsigned missing = 0;
    const InputArgList parsed = parse_words(words, &missing);
    const bool stops_early = parsed.hasArg(OPT_E, OPT_M, OPT_MM, OPT_fsyntax_only, OPT__HASH_HASH_HASH,
                                           OPT__analyze, OPT_emit_ast, OPT__precompile);
    if (missing > 0 || stops_early || parsed.hasArg(OPT_UNKNOWN, OPT_cc1) || !has_code_or_objects(parsed))
        return {};

    CommandLine line{.makes_code = true,
                     .is_verbose = parsed.hasArg(OPT_v),
                     .inhibits_warnings = parsed.hasArg(OPT_w),
                     .asks_for_debug_info = parsed.hasArg(OPT_g_Group),
                     .link = link_of(parsed),
                     .restricts_exports = restricts_exports(parsed),
                     .memory_sanitizer = memory_sanitizer(parsed)};
    sort_flags(parsed, line);
    return line;
}

} // namespace gradus::frontend::cc
