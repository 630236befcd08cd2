#include "driver/test/replay.h"

#include "driver/files.h"
#include "driver/test/protocol.h"
#include "driver/test/rerun.h"
#include "frontend/project/database.h"
#include "pbt/inputs/reproducer.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::driver::test {
namespace {

namespace fs = std::filesystem;
using pbt::inputs::Style;

constexpr const char* renamed_main = "original_main";

bool may_replace(const fs::path& path, std::string_view signature) {
    return !fs::exists(fs::symlink_status(path)) || (fs::is_regular_file(fs::symlink_status(path)) &&
                                                     read_file(path).find(signature) != std::string::npos);
}

std::string for_shell(const std::string& word) {
    const auto is_plain = [](unsigned char each) {
        return std::isalnum(each) != 0 || std::strchr("_-+=./,:@", each) != nullptr;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain))
        return word;
    std::string quoted = "'";
    for (const char each : word)
        quoted += each == '\'' ? "'\\''" : std::string(1, each);
    return quoted + "'";
}

/// Text that cannot end a comment or start an annotation.
std::string as_comment(std::string text) {
    std::ranges::replace_if(text, [](char each) { return each == '\n' || each == '\r'; }, ' ');
    for (size_t at = 0; (at = text.find("*/", at)) != std::string::npos;)
        text.insert(++at, " ");
    return text;
}

std::string path_from(const fs::path& folder, const fs::path& source) {
    return (fs::relative(fs::absolute(source).parent_path(), fs::absolute(folder)) / source.filename())
        .lexically_normal();
}

/// A file is replaced only if it has these words, so never by the reproducer of a namesake.
std::string signature_of(const ir::Module& module, const ir::Function& function, const fs::path& folder) {
    return fmt::format("Written by Gradus for '{}' of {}. It may be replaced while this line is here.",
                       function.source_name, as_comment(path_from(folder, module.file->path)));
}

/// The flags of a project that `gradus run` takes too.
Arguments accepted_flags(const Arguments& flags, bool is_lenient) {
    Arguments accepted;
    for (size_t i = 0; i < flags.size(); ++i) {
        const size_t count = i + 1 < flags.size() && !flags[i + 1].starts_with('-') ? 2 : 1;
        try {
            append(accepted, given_source_flags(classify_inputs(std::span(flags).subspan(i, count))));
        } catch (const BadInput&) { // NOLINT(bugprone-empty-catch): the run tells whether it was needed.
        }
        i += count - 1;
    }
    if (!is_lenient)
        for (const char* leniency : frontend::leniencies)
            std::erase(accepted, leniency);
    return accepted;
}

bool uses_mathematics(const ir::Module& module) {
    return std::ranges::any_of(module.functions, [](const ir::Function& each) {
        return !each.body && each.location.file != nullptr &&
               each.location.file->path.find("math") != std::string::npos;
    });
}

class Replay {
public:
    Replay(const Workbench& workbench, const Target& target, const Sample& sample, fs::path path,
           bool is_lenient)
        : workbench_(workbench), target_(target), sample_(sample), path_(std::move(path)),
          is_lenient_(is_lenient), module_(*workbench.files[target.file].module),
          needed_(workbench.linkage->closure(target.file)) {}

    [[nodiscard]] std::optional<Reproducer> write() const {
        fs::create_directories(path_.parent_path()); // The source is included by way of it.
        std::optional<Reproducer> unbuilt;
        bool has_run = false;
        for (const Style style : module_.dialect == ir::Dialect::C0
                                     ? std::vector{Style::C0}
                                     : std::vector{Style::Natural, Style::Plain, Style::Cautious}) {
            const ir::Function& function = *target_.function;
            const pbt::inputs::Statements statements =
                statements_for(sample_.input, function,
                               target_.premises->is_main() ? renamed_main : function.source_name, style);
            std::optional<Rerun> rerun;
            try {
                rerun.emplace(text_of(statements, style, ""), arguments_, workbench_.options.test);
            } catch (const BadInput& failure) {
                if (!unbuilt)
                    unbuilt = {.statements = statements.lines, .obstacle = failure.what()};
                continue;
            }
            has_run = true;
            if (std::optional<Reproducer> reproducer = confirm(*rerun)) {
                reproducer->statements = statements.lines;
                OutputFile(path_, {}).commit(text_of(statements, style, reproducer->command));
                return reproducer;
            }
        }
        return has_run ? std::nullopt : unbuilt;
    }

private:
    /// With the plainest command under which it ends as the sample did.
    [[nodiscard]] std::optional<Reproducer> confirm(const Rerun& rerun) const {
        for (const bool needs_garbage : {false, true}) {
            Arguments words;
            if (needs_garbage)
                words.emplace_back(GRADUS_TEST_DIRTY_HEAP);
            if (target_.premises->landmarks.draws_randomly)
                words.push_back(fmt::format("GRADUS_SEED={}", sample_.input.seed));
            if (!rerun.ends_like(sample_.ending, words, workbench_.time_limit(target_)))
                continue;
            append(words, {"gradus", "run", "--mode", "dynamic"});
            std::ranges::transform(arguments_, std::back_inserter(words), for_shell);
            return Reproducer{.path = path_,
                              .command = fmt::format("{}", fmt::join(words, " ")),
                              .needs_garbage = needs_garbage};
        }
        return std::nullopt;
    }

    /// The command, which stands in a comment, moves no line.
    [[nodiscard]] std::string text_of(const pbt::inputs::Statements& statements, Style style,
                                      const std::string& command) const {
        return style == Style::C0
                   ? c0_copy() + "\n" + heading(command) + main_with(statements, "")
                   : heading(command) + includes(statements, style) + "\n" + main_with(statements, "void");
    }

    /// Only a flag can rename that.
    [[nodiscard]] bool needs_another_main() const {
        return std::ranges::any_of(needed_, [&](size_t file) {
            return file != target_.file && defines_main(*workbench_.files[file].module);
        });
    }

    [[nodiscard]] Arguments arguments_of_run() const {
        const Inputs& given = workbench_.options.inputs;
        Arguments arguments = {path_.string().starts_with('-') ? "./" + path_.string() : path_.string()};
        Arguments flags = given_source_flags(given);
        bool needs_libm = false;
        for (const size_t file : needed_) {
            if (file != target_.file)
                arguments.push_back(workbench_.files[file].source.path);
            if (workbench_.options.project)
                for (const std::string& flag :
                     accepted_flags(workbench_.files[file].source.flags, is_lenient_))
                    if (std::ranges::count(flags, flag) == 0 &&
                        (file == target_.file || flag.starts_with("-I") || flag.starts_with("-D")))
                        flags.push_back(flag);
            needs_libm |= uses_mathematics(*workbench_.files[file].module);
        }
        append(arguments, flags);
        if (needs_another_main())
            arguments.push_back(fmt::format("-Dmain={}", renamed_main));
        std::copy_if(given.link_arguments.begin() + 1, given.link_arguments.end(),
                     std::back_inserter(arguments),
                     [&](const std::string& each) { return std::ranges::count(flags, each) == 0; });
        if (needs_libm && std::ranges::count(arguments, "-lm") == 0)
            arguments.emplace_back("-lm");
        return arguments;
    }

    [[nodiscard]] std::string heading(const std::string& command) const {
        const Ending& ending = sample_.ending;
        const std::string outcome = ending.kind == Ending::Kind::TooLong ? "does not return"
                                    : ending.kind == Ending::Kind::Crashed
                                        ? "crashes"
                                        : fmt::format("fails '{}'", ending.text);
        return fmt::format("/* An input on which '{}' {}. To replay it:\n *   {}\n * {} */\n",
                           target_.function->source_name, as_comment(outcome), as_comment(command),
                           signature_of(module_, *target_.function, path_.parent_path()));
    }

    static std::string main_with(const pbt::inputs::Statements& statements, const char* parameters) {
        return fmt::format("int main({}) {{\n    {}\n    return 0;\n}}\n", parameters,
                           fmt::join(statements.lines, "\n    "));
    }

    [[nodiscard]] std::string includes(const pbt::inputs::Statements& statements, Style style) const {
        const fs::path source = fs::absolute(workbench_.files[target_.file].source.path);
        const std::string relative = path_from(path_.parent_path(), source);
        // No escape can put a quote between quotes.
        std::string text = relative.find('"') == std::string::npos
                               ? fmt::format("#include \"{}\"\n", relative)
                               : fmt::format("#include <{}>\n", source.string());
        if (defines_main(module_))
            text = fmt::format("#define main {}\n{}", renamed_main, text);
        if (defines_main(module_) || needs_another_main())
            text += "#undef main\n";
        std::set<std::string> loose_ends;
        for (const size_t file : needed_)
            for (const std::string& name : workbench_.linkage->loose_ends(file))
                loose_ends.insert(name);
        if (style != Style::Cautious)
            text += statements.allocates ? "#include <stdlib.h>\n" : "#include <stddef.h>\n";
        else if (statements.allocates)
            text += "void* calloc(unsigned long, unsigned long);\n";
        if (statements.copies)
            text += "#include <string.h>\n";
        if (!loose_ends.empty())
            text += "\n/* The call does not need these to be defined. */\n";
        for (const std::string& name : loose_ends)
            text += weak_declaration(name);
        return text;
    }

    /// C0 cannot include a file. The lines keep their numbers.
    [[nodiscard]] std::string c0_copy() const {
        std::string text = module_.file->text;
        for (const ir::Function& function : module_.functions) {
            if (function.source_name != "main" || !function.body)
                continue;
            const size_t line =
                module_.file->lines()[function.location.line - 1].data() - module_.file->text.data();
            text.replace(line + function.location.column - 1, function.source_name.size(), renamed_main);
        }
        return text + (text.ends_with('\n') ? "" : "\n");
    }

    const Workbench& workbench_;
    const Target& target_;
    const Sample& sample_;
    fs::path path_;
    bool is_lenient_; ///< The command has the flags that let a project's old C pass.
    const ir::Module& module_;
    std::vector<size_t> needed_;
    Arguments arguments_ = arguments_of_run();
};

} // namespace

ReproducerFolder::ReproducerFolder(fs::path path) : folder_(std::move(path)), is_new_(!fs::exists(folder_)) {}

ReproducerFolder::~ReproducerFolder() {
    std::error_code is_in_use;
    if (is_new_)
        fs::remove(folder_, is_in_use);
}

fs::path ReproducerFolder::name_for(const ir::Module& module, const ir::Function& function,
                                    const std::string& detail) {
    const std::string stem =
        fs::path(module.file->path).stem().string() + "_" + function.source_name + detail;
    const char* extension = module.dialect == ir::Dialect::C0 ? ".c0" : ".c";
    const std::string signature = signature_of(module, function, folder_);
    for (unsigned number = 1;; ++number) {
        fs::path path = folder_ / (stem + (number > 1 ? fmt::format("_{}", number) : "") + extension);
        if (may_replace(path, signature) && taken_.insert(path).second)
            return path;
    }
}

std::optional<Reproducer> write_reproducer(const Workbench& workbench, const Target& target,
                                           const Sample& sample, const fs::path& path) {
    std::optional<Reproducer> plain = Replay(workbench, target, sample, path, /*is_lenient=*/false).write();
    if (plain && !plain->obstacle.empty() && workbench.options.project)
        return Replay(workbench, target, sample, path, /*is_lenient=*/true).write();
    return plain;
}

} // namespace gradus::driver::test
