// What Clang's `cc` makes of a command line. Clang's own messages go to standard error.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gradus::frontend::cc {

using Arguments = std::vector<std::string>;

/// The path of the compiler.
std::string clang_program();

struct CommandLine {
    Arguments arguments;    ///< With response files read, and without the options that split a compilation.
    Arguments source_flags; ///< Those that bear on reading a C file, less those that write or print.
    Arguments code_flags;   ///< Those that bear on compiling C that is preprocessed already.

    bool makes_code = false; ///< It does more than preprocess, diagnose, or answer a question.
    bool is_verbose = false;
    bool inhibits_warnings = false;
    bool asks_for_debug_info = false;

    /// What it links, if it does. A `Part` is for a later link; a `Bare` one leaves out the C library.
    enum class Link { None, Part, Bare, SharedLibrary, Executable, StaticExecutable } link = Link::None;
    /// The linker cannot be asked to export more symbols.
    bool restricts_exports = false;
    /// A sanitizer that replaces the allocator.
    std::optional<std::string> memory_sanitizer;
};

/// `arguments` come without the program's name. Whatever is wrong with them is left for Clang to report.
CommandLine classify(const Arguments& arguments);

struct Adapted {
    Arguments arguments;
    Arguments unknown; ///< The options that were left out.
};

/// Makes one that compiles from another compiler's command line. Clang's warnings are not that compiler's, so
/// none is an error, and nor are its names for processors, so there is no tuning.
Adapted adapt_to_clang(const Arguments& arguments);

/// One run of one tool.
struct Job {
    Arguments command;
    Arguments inputs; ///< Files. `-` is standard input.
    std::string output;
    /// If it makes code from C, that is its one input.
    enum class Source { Other, C, PreprocessedC } source = Source::Other;
    bool makes_text = false; ///< Assembly, and not an object.
};

/// In the order in which they run. Temporary files are made in TMPDIR, and left there. Nothing on an error.
std::optional<std::vector<Job>> plan_jobs(const Arguments& arguments);

/// Does all that a job on C would, short of making code: its warnings, errors and dependency file. `text`
/// is that of its input. False on an error.
[[nodiscard]] bool diagnose(const Job& job, const std::string& text);

/// A command as `-v` shows it, which is also how a response file holds it.
std::string quoted(const Arguments& command);

} // namespace gradus::frontend::cc
