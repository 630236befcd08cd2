#include "driver/inputs.h"

#include "driver/failure.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <ranges>

namespace gradus::driver {
namespace {

enum Stage : unsigned { Read = 1, Generated = 2, Link = 4 };

enum class Form {
    Exact,  ///< `-pthread`
    Prefix, ///< `-O`, `-O2`
    Valued, ///< `-Idir`, `-I dir`
};

struct FlagRule {
    std::string_view name;
    Form form;
    unsigned stages;

    [[nodiscard]] bool matches(std::string_view flag) const {
        return form == Form::Exact ? flag == name : flag.starts_with(name);
    }
};

/// The first rule that matches applies.
constexpr auto flag_rules = std::to_array<FlagRule>({
    {"-I", Form::Valued, Read},
    {"-D", Form::Valued, Read},
    {"-U", Form::Valued, Read},
    {"-include", Form::Valued, Read},
    {"-iquote", Form::Valued, Read},
    {"-isystem", Form::Valued, Read},
    {"-Wp,", Form::Prefix, Read},
    {"-Wl,", Form::Prefix, Link},
    {"-l", Form::Valued, Link},
    {"-L", Form::Valued, Link},
    {"-std=", Form::Prefix, Read | Generated},
    {"-W", Form::Prefix, Read | Generated},
    {"-w", Form::Exact, Read},
    {"-pedantic", Form::Exact, Read},
    {"-g", Form::Prefix, Read | Generated},
    {"-O", Form::Prefix, Read | Generated | Link},
    {"-f", Form::Prefix, Read | Generated | Link},
    {"-m", Form::Prefix, Read | Generated | Link},
    {"-pthread", Form::Exact, Read | Generated | Link},
});

const FlagRule& rule_for(const std::string& flag) {
    const auto* rule = std::ranges::find_if(flag_rules, [&](const auto& each) { return each.matches(flag); });
    if (rule == flag_rules.end())
        throw BadInput(fmt::format("unknown option '{}'; `gradus COMMAND --help` lists the options", flag));
    return *rule;
}

/// `-Wl,` can name any file, or export what the program defines. These common options do neither.
bool only_tunes_linker(std::string_view flag) {
    static constexpr std::array alone = {"-Wl",           "-s",          "-S",          "-O1",
                                         "--gc-sections", "--as-needed", "--strip-all", "--build-id"};
    static constexpr std::array valued = {"-z", "-rpath", "-Map"};
    bool is_value = false;
    for (const auto part : std::views::split(flag, ',')) {
        const std::string_view option(part.begin(), part.end());
        const auto* takes_value = std::ranges::find(valued, option.substr(0, option.find('=')));
        if (!is_value && takes_value == valued.end() && std::ranges::find(alone, option) == alone.end())
            return false;
        is_value = !is_value && takes_value != valued.end() && *takes_value == option;
    }
    return true;
}

bool may_link_foreign_code(std::string_view flag) {
    static constexpr std::array c_library = {"-lc", "-lm", "-lpthread", "-ldl", "-lrt", "-lutil"};
    return (flag.starts_with("-Wl,") && !only_tunes_linker(flag)) ||
           (flag.starts_with("-l") && std::ranges::find(c_library, flag) == c_library.end());
}

bool is_object(std::filesystem::path path) {
    const auto is_version = [](const std::string& extension) {
        return extension.size() > 1 && extension.find_first_not_of("0123456789", 1) == std::string::npos;
    };
    while (is_version(path.extension())) // libz.so.1.2
        path = path.stem();
    const std::string extension = path.extension();
    return extension == ".o" || extension == ".a" || extension == ".so";
}

void add_flag(Inputs& inputs, const std::string& flag, unsigned stages) {
    if ((stages & Read) != 0)
        inputs.source_flags.push_back(flag);
    if ((stages & Generated) != 0)
        inputs.generated_flags.push_back(flag);
    if ((stages & Link) != 0)
        inputs.link_arguments.push_back(flag);
    inputs.links_foreign_code |= may_link_foreign_code(flag);
}

void add_file(Inputs& inputs, const std::string& path) {
    if (!is_object(path)) {
        inputs.sources.push_back(path);
        return;
    }
    inputs.objects.push_back(path);
    inputs.link_arguments.push_back(as_operand(path));
    inputs.links_foreign_code = true;
}

} // namespace

Inputs classify_inputs(std::span<const std::string> arguments) {
    Inputs inputs;
    add_flag(inputs, "-O2", rule_for("-O2").stages); // A later -O overrides it.
    for (auto next = arguments.begin(); next != arguments.end();) {
        std::string argument = *next++;
        if (!argument.starts_with('-')) {
            add_file(inputs, argument);
            continue;
        }
        const FlagRule& rule = rule_for(argument);
        if (rule.form == Form::Valued && argument == rule.name) {
            if (next == arguments.end() || next->empty())
                throw BadInput(fmt::format("option '{}' needs a value", argument));
            argument += *next++;
        }
        add_flag(inputs, argument, rule.stages);
    }
    return inputs;
}

Arguments given_source_flags(const Inputs& inputs) {
    return {inputs.source_flags.begin() + 1, inputs.source_flags.end()};
}

std::string as_operand(const std::string& path) {
    return path.starts_with('@') ? "./" + path : path;
}

} // namespace gradus::driver
