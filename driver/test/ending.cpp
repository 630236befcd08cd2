#include "driver/test/ending.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstring>

namespace gradus::driver::test {
namespace {

constexpr size_t nowhere = std::string_view::npos;

// How a checked program exits.
constexpr int failed_status = 70, gave_up_status = 71;

/// The line that has `marker` last: what comes before it, what follows it, and the lines after.
std::optional<std::array<std::string_view, 3>> split_at(std::string_view text, std::string_view marker) {
    const size_t at = text.rfind(marker);
    if (at == nowhere)
        return std::nullopt;
    const size_t start = text.rfind('\n', at) + 1, end = std::min(text.find('\n', at), text.size());
    return {{text.substr(start, at - start), text.substr(at + marker.size(), end - at - marker.size()),
             text.substr(std::min(end + 1, text.size()))}};
}

/// The numbers at the end of a place, or for an `assert` of C those before its function.
std::string_view line_and_column(std::string_view place) {
    const size_t end =
        place.find_last_of("0123456789", place.ends_with(')') ? place.rfind(": ") : nowhere) + 1;
    place = place.substr(0, end);
    return place.substr(place.find_last_not_of("0123456789:") + 1);
}

std::string with_addresses_numbered(std::string text, std::vector<std::string>& seen) {
    constexpr size_t shortest = 11;
    for (size_t at = 0; (at = text.find("0x", at)) != nowhere; ++at) {
        const std::string address = text.substr(at, text.find_first_not_of("0123456789abcdef", at + 2) - at);
        if (address.size() < shortest)
            continue;
        if (std::ranges::find(seen, address) == seen.end())
            seen.push_back(address);
        text.replace(at, address.size(),
                     fmt::format("<address {}>", std::ranges::find(seen, address) - seen.begin() + 1));
    }
    return text;
}

} // namespace

bool Ending::is_like(const Ending& other) const {
    return kind == other.kind && check == other.check && text == other.text &&
           line_and_column(place) == line_and_column(other.place);
}

bool Ending::is_at(const ir::Obligation& obligation) const {
    return check == to_string(obligation.kind) && place.ends_with(to_string(obligation.location));
}

Ending ending_of(const process::Exit& exit, std::string_view errors) {
    using Kind = Ending::Kind;
    if (const auto parts = split_at(errors, ": check failed: "); parts && exit.status == failed_status) {
        const auto [place, rest, report] = *parts;
        const size_t colon = std::min(rest.find(": "), rest.size());
        Ending ending{Kind::Failed, std::string(rest.substr(0, colon)),
                      std::string(rest.substr(std::min(colon + 2, rest.size()))), std::string(place),
                      std::string(report)};
        return ending.says("because its recursion") ? Ending{Kind::TooLong} : ending;
    }
    if (exit.signal == SIGABRT) {
        if (const auto parts = split_at(errors, ": Assertion `")) {
            const std::string_view condition = (*parts)[1];
            return {Kind::Failed, "", fmt::format("assert({})", condition.substr(0, condition.rfind('\''))),
                    std::string((*parts)[0])};
        }
        if (const auto parts = split_at(errors, ": assert failed"))
            return {Kind::Failed, "", "assert", std::string((*parts)[0])};
    }
    if (exit.signal == SIGXCPU || exit.signal == SIGXFSZ || exit.signal == SIGKILL ||
        (exit.status == gave_up_status && errors.find("gradus: cannot go on: ") != nowhere))
        return {Kind::TooLong};
    if (exit.signal == SIGSYS)
        return {Kind::Refused};
    const bool is_crash = exit.signal == SIGSEGV || exit.signal == SIGBUS || exit.signal == SIGFPE;
    return is_crash ? Ending{.kind = Kind::Crashed, .text = sigdescr_np(exit.signal)} : Ending{Kind::Stopped};
}

ir::Location locate(std::string_view text, const ir::SourceFiles& files) {
    ir::Location found;
    for (const ir::SourceFile& file : files) {
        const size_t at = text.find(file.path + ":");
        if (at == nowhere || (found.file != nullptr && found.file->path.size() >= file.path.size()))
            continue;
        ir::Location location{.file = &file, .column = 1};
        const char* end = text.data() + text.size();
        const char* rest = std::from_chars(text.data() + at + file.path.size() + 1, end, location.line).ptr;
        if (rest != end && *rest == ':')
            std::from_chars(rest + 1, end, location.column);
        if (location.line > 0)
            found = location;
    }
    return found;
}

std::vector<ir::Note> notes_of(const Ending& ending, const ir::SourceFiles& files) {
    std::vector<ir::Note> notes;
    std::vector<std::string> addresses;
    const ir::SourceFile report{.text = with_addresses_numbered(ending.report, addresses)};
    for (std::string_view line : report.lines()) {
        line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
        if (const auto parts = split_at(line, ": note: "))
            notes.push_back({ir::Note::Kind::Note, std::string((*parts)[1]), locate((*parts)[0], files)});
        else if (line.starts_with("hint: "))
            notes.push_back({ir::Note::Kind::Hint, std::string(line.substr(line.find(' ') + 1))});
        else if (!line.empty())
            notes.push_back({ir::Note::Kind::Note, std::string(line)});
    }
    return notes;
}

} // namespace gradus::driver::test
