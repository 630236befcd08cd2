#include "driver/command_line/reference.h"

namespace gradus::driver {

std::vector<OptionDescription> options_of(const Syntax& command) {
    CLI::App parser;
    Options unused;
    command.add_options(parser, unused);
    std::vector<OptionDescription> options;
    for (const CLI::Option* option : parser.get_options(&CLI::Option::nonpositional)) {
        OptionDescription& described = options.emplace_back(
            OptionDescription{.value = option->get_items_expected_max() > 0 ? option->get_type_name() : "",
                              .effect = option->get_description()});
        for (const std::string& letter : option->get_snames())
            described.spellings.push_back("-" + letter);
        if (option->check_lname("project")) // CLI11 never sees its short form.
            described.spellings.emplace_back("-p");
        for (const std::string& word : option->get_lnames())
            described.spellings.push_back("--" + word);
    }
    return options;
}

} // namespace gradus::driver
