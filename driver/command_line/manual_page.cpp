#include "driver/command_line/reference.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace gradus::driver {
namespace {

constexpr const char* page_outline = R"(.TH GRADUS 1 "" "Gradus {version}" "User Commands"
.nh
.ad l
.SH NAME
gradus, gradus\-cc \- gradual verifier for C
.SH SYNOPSIS
.nf
{synopsis}\fBgradus\-cc\fR [CLANG OPTIONS] FILE...
.fi
.SH DESCRIPTION
{overview}
Contracts are comments that begin with \fB//@\fR or \fB/*@\fR.
A missing one is \fB?\fR, which stands for whatever else is needed, so any C file is a starting point.
.PP
\fBgradus\-cc\fR stands in for \fBcc\fR(1).
It verifies each C file, and compiles it with the checks that remain.
.SH COMMANDS
{commands}.SH "EXIT STATUS"
.IP 0
Accepted.
.IP 1
A claim is false or unproved.
.IP 2
Bad input or usage.
.IP 3
A fault in Gradus.
.IP 70
A checked program has failed a check.
.SH ENVIRONMENT
.TP
.B GRADUS_MODE
What \fBgradus\-cc\fR checks: gradual (the default), dynamic or plain.
.TP
.B GRADUS_CACHE_DIR
The folder of the cache. The default is $XDG_CACHE_HOME/gradus, or else \(ti/.cache/gradus.
.TP
.B GRADUS_NO_CACHE
If it is 1, results are neither reused nor kept.
.TP
.B GRADUS_SEED
Seeds the draws of a program that uses <gradus/random.h>.
.TP
.B NO_COLOR
Turns off colour, which is only ever used on a terminal.
.SH FILES
These lie under the prefix that holds bin/gradus, such as /usr.
.TP
.I share/doc/gradus/README.md
The start of the full manual, which describes the annotations.
.TP
.I share/gradus/corpus
Example programs.
.TP
.I lib/gradus
The run time of checked programs.
.SH "SEE ALSO"
.BR clang\-19 (1)
)";

/// Text that roff prints as it is.
std::string roff(std::string text) {
    for (const auto& [plain, escaped] :
         {std::pair{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}, {"\n", "\n\\&"}})
        boost::replace_all(text, plain, escaped);
    return "\\&" + text;
}

std::string section_of(const Syntax& command) {
    std::string text =
        fmt::format(".SS gradus {}\n{}.\n{}\n", command.name, roff(command.summary), roff(command.notes));
    for (const OptionDescription& option : options_of(command))
        if (option.spellings.back() != "--help")
            text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n",
                                roff(fmt::to_string(fmt::join(option.spellings, ", "))), roff(option.value),
                                roff(option.effect));
    return text + fmt::format(".TP\nExample:\n{}\n", roff(command.example));
}

} // namespace

std::string manual_page(const std::vector<Syntax>& commands) {
    std::string synopsis;
    std::string sections;
    for (const Syntax& command : commands) {
        for (const std::string& operands : command.operands)
            synopsis += fmt::format("\\fBgradus {}\\fR [OPTIONS] {}\n", command.name, roff(operands));
        sections += section_of(command);
    }
    return fmt::format(fmt::runtime(page_outline), fmt::arg("version", GRADUS_VERSION),
                       fmt::arg("synopsis", synopsis), fmt::arg("overview", roff(overview)),
                       fmt::arg("commands", sections));
}

} // namespace gradus::driver
