#include "driver/command_line/reference.h"

#include <fmt/format.h>

#include <thread>

namespace gradus::driver {
namespace {

constexpr const char* overview_footer = R"(Example:
  gradus verify list.c          show what is proved and what stays checked
  gradus run list.c -- 10       run it with those checks, and the argument 10
  gradus build list.c -o list   keep the executable

Exit status: 0 accepted, 1 a claim is false or unproved, 2 bad input or usage, 3 a fault in Gradus.
A program that fails a check exits with 70. `gradus COMMAND --help` lists a command's options.)";

/// Ends the parse, as `--help` does.
struct Request {
    std::string answer;
};

struct HelpFormatter : CLI::Formatter {
    explicit HelpFormatter(std::vector<std::string> usages) : usages(std::move(usages)) {}

    std::string make_usage(const CLI::App*, std::string) const override {
        return fmt::format("Usage: {}\n", fmt::join(usages, "\n       "));
    }

    std::string make_option_name(const CLI::Option* option, bool is_positional) const override {
        return (option->check_lname("project") ? "-p," : "") +
               Formatter::make_option_name(option, is_positional);
    }

    std::vector<std::string> usages;
};

void add_command(CLI::App& app, const Syntax& syntax, Options& options) {
    CLI::App& command = *app.add_subcommand(syntax.name, syntax.summary)->group("Commands");
    std::vector<std::string> usages;
    usages.reserve(syntax.operands.size());
    for (const std::string& operands : syntax.operands)
        usages.push_back(fmt::format("gradus {} [OPTIONS] {}", syntax.name, operands));
    command.formatter(std::make_shared<HelpFormatter>(usages));
    command.footer(fmt::format("{}\n\nExample:\n  {}", syntax.notes, syntax.example));
    syntax.add_options(command, options);
}

void describe(CLI::App& app, const std::vector<Syntax>& commands, Options& options) {
    app.formatter(std::make_shared<HelpFormatter>(Arguments{"gradus COMMAND [OPTIONS] FILE..."}));
    app.allow_extras();
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", "gradus " GRADUS_VERSION, "Print the version");
    app.footer(overview_footer);
    app.add_flag_callback(
        "--manual", [&commands] { throw Request{manual_page(commands)}; },
        "Print the manual page, for `man -l -`");
    app.add_option_function<std::string>(
           "--completion",
           [&commands](const std::string& shell) { throw Request{completion(shell, commands)}; },
           "Print the completion for a shell")
        ->check(CLI::IsMember({"bash", "zsh", "fish"}).description(""))
        ->type_name("bash|zsh|fish");
    for (const Syntax& syntax : commands)
        add_command(app, syntax, options);
}

/// As a short option of CLI11, `-p` would also take -pthread and -pedantic.
void spell_out_project_option(const CLI::App& app, Arguments& arguments) {
    const CLI::App* command = nullptr;
    for (std::string& argument : arguments) {
        if (command == nullptr) {
            for (const CLI::App* each : app.get_subcommands({}))
                if (each->get_name() == argument)
                    command = each;
        } else if ((argument == "-p" || argument.starts_with("-p=")) &&
                   command->get_option_no_throw("--project") != nullptr) {
            argument.replace(0, 2, "--project");
        }
    }
}

BadInput no_command(const Arguments& arguments, const std::vector<Syntax>& commands) {
    Arguments names;
    for (const Syntax& syntax : commands)
        names.push_back(syntax.name);
    return BadInput(
        fmt::format("{}; the commands are {} and {} (see `gradus --help`)",
                    arguments.empty() ? "no command" : "unknown command '" + arguments.front() + "'",
                    fmt::join(names.begin(), names.end() - 1, ", "), names.back()));
}

} // namespace

std::optional<Options> parse_options(Arguments arguments, std::ostream& out) {
    Options options{.jobs = std::max(1U, std::thread::hardware_concurrency())};
    if (const auto dashes = std::ranges::find(arguments, "--"); dashes != arguments.end()) {
        options.program_arguments.assign(dashes + 1, arguments.end());
        arguments.erase(dashes, arguments.end());
    }

    if (!arguments.empty() && arguments.front() == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }

    const std::vector<Syntax> commands = all_commands();
    CLI::App app(overview, "gradus");
    describe(app, commands, options);
    spell_out_project_option(app, arguments);
    try {
        app.parse(Arguments(arguments.rbegin(), arguments.rend())); // CLI11 takes them last first.
    } catch (const CLI::Success& request) {
        app.exit(request, out);
        return std::nullopt;
    } catch (const Request& request) {
        out << request.answer;
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw BadInput(error.what());
    }
    if (app.get_subcommands().empty())
        throw no_command(arguments, commands);

    const Syntax& syntax =
        *std::ranges::find(commands, app.get_subcommands().front()->get_name(), &Syntax::name);
    options.command = syntax.command;
    options.inputs = classify_inputs(app.remaining(/*recurse=*/true));
    syntax.check(options);
    if (options.print_ir)
        options.jobs = 1; // The files come out in their order.
    const bool is_study = options.command == Command::Lattice || options.command == Command::Fuzz;
    options.uses_cache &= !is_study;
    options.shows_progress = !is_study && !options.print_ir;
    return options;
}

} // namespace gradus::driver
