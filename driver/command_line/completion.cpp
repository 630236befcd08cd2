#include "driver/command_line/reference.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace gradus::driver {
namespace {

enum class Operand { None, File, Folder, Choice, Other };

Operand operand_of(const OptionDescription& option) {
    return option.value.empty()                                ? Operand::None
           : option.value.find('|') != std::string::npos       ? Operand::Choice
           : option.value.find("FILE") != std::string::npos    ? Operand::File
           : option.value == "DIR" || option.value == "FOLDER" ? Operand::Folder
                                                               : Operand::Other;
}

std::string choices_of(const OptionDescription& option) {
    return boost::replace_all_copy(option.value, "|", " ");
}

/// All three shells read it so.
std::string in_quotes(const std::string& text) {
    return "'" + boost::replace_all_copy(text, "'", R"('\'')") + "'";
}

std::string bash_completion(const std::vector<Syntax>& commands) {
    std::string cases;
    std::string first_words;
    for (const Syntax& command : commands) {
        first_words += command.name + " ";
        Arguments spellings;
        for (const OptionDescription& option : options_of(command)) {
            append(spellings, option.spellings);
            const Operand operand = operand_of(option);
            if (operand == Operand::None)
                continue;
            const std::string action = operand == Operand::Choice   ? "words=" + in_quotes(choices_of(option))
                                       : operand == Operand::Folder ? "compopt -o dirnames"
                                       : operand == Operand::File   ? "compopt -o default"
                                                                    : ":";
            for (const std::string& spelling : option.spellings)
                cases += fmt::format("    '{} {}') {} ;;\n", command.name, spelling, action);
        }
        cases +=
            fmt::format("    '{} '*) if [[ $2 == -* ]]; then words='{}'; else compopt -o default; fi ;;\n",
                        command.name, fmt::join(spellings, " "));
    }
    return fmt::format(R"(_gradus() {{
    local words='' previous=$3
    [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    ((COMP_CWORD > 1)) || previous=
    case ${{previous:+${{COMP_WORDS[1]}} $previous}} in
    '') words='{}--help --version' ;;
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -F _gradus gradus
)",
                       first_words, cases);
}

std::string zsh_completion(const std::vector<Syntax>& commands) {
    std::string names;
    std::string cases;
    for (const Syntax& command : commands) {
        names += "\n        " + in_quotes(command.name + ":" + command.summary);
        cases += fmt::format("{}) _arguments", command.name);
        for (const OptionDescription& option : options_of(command)) {
            const Operand operand = operand_of(option);
            const std::string action = operand == Operand::Choice   ? "(" + choices_of(option) + ")"
                                       : operand == Operand::Folder ? "_files -/"
                                       : operand == Operand::File   ? "_files"
                                                                    : " ";
            const std::string effect = boost::replace_all_copy(option.effect, "]", "\\]");
            for (const std::string& spelling : option.spellings)
                cases +=
                    " \\\n    " + in_quotes(fmt::format("{}[{}]{}", spelling, effect,
                                                        operand == Operand::None ? "" : ":value:" + action));
        }
        cases += " \\\n    '*:file:_files' ;;\n";
    }
    return fmt::format(R"(#compdef gradus
if ((CURRENT == 2)); then
    local -a names=({})
    _describe command names
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

std::string fish_completion(const std::vector<Syntax>& commands) {
    std::string text;
    for (const Syntax& command : commands) {
        text += fmt::format("complete -c gradus -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                            in_quotes(command.summary));
        for (const OptionDescription& option : options_of(command)) {
            text += fmt::format("complete -c gradus -n '__fish_seen_subcommand_from {}'", command.name);
            for (const std::string& spelling : option.spellings)
                text +=
                    spelling.starts_with("--") ? " -l " + spelling.substr(2) : " -s " + spelling.substr(1);
            const Operand operand = operand_of(option);
            text += operand == Operand::None     ? ""
                    : operand == Operand::Choice ? " -x -a " + in_quotes(choices_of(option))
                    : operand == Operand::Folder ? " -x -a '(__fish_complete_directories)'"
                    : operand == Operand::File   ? " -r"
                                                 : " -x";
            text += " -d " + in_quotes(option.effect) + "\n";
        }
    }
    return text;
}

} // namespace

std::string completion(const std::string& shell, const std::vector<Syntax>& commands) {
    return shell == "bash"  ? bash_completion(commands)
           : shell == "zsh" ? zsh_completion(commands)
                            : fish_completion(commands);
}

} // namespace gradus::driver
