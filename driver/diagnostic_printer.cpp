#include "driver/diagnostic_printer.h"

#include "driver/printable.h"
#include "driver/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <iostream>

namespace gradus::driver {
namespace {

constexpr size_t max_excerpt_bytes = 160;
constexpr size_t bytes_before_caret = 60; ///< In a line that is clipped.

/// The start of the UTF-8 character that holds the byte, or the end of the line.
size_t character_start(std::string_view line, size_t offset) {
    if (offset >= line.size())
        return line.size();
    const auto is_continuation = [](char byte) { return (byte & 0xC0) == 0x80; };
    for (int steps = 0; steps < 3 && offset > 0 && is_continuation(line[offset]); ++steps)
        --offset;
    return offset;
}

struct MarkedLine {
    std::string text;
    size_t mark_begin, mark_end; ///< Terminal columns, from 0.
};

MarkedLine mark(std::string_view line, const ir::Location& location) {
    const size_t caret = character_start(line, std::max(location.column, 1U) - 1);
    const bool clips_start = line.size() > max_excerpt_bytes && caret > bytes_before_caret;
    const size_t begin = clips_start ? character_start(line, caret - bytes_before_caret) : 0;
    const size_t end = character_start(line, begin + max_excerpt_bytes);
    const size_t marked_end = std::clamp(character_start(line, caret + location.width), caret, end);

    Printable shown(begin > 0 ? "..." : "");
    shown.append(line.substr(begin, caret - begin));
    const size_t mark_begin = shown.width;
    shown.append(line.substr(caret, marked_end - caret));
    const size_t mark_end = std::max(shown.width, mark_begin + 1);
    shown.append(line.substr(marked_end, end - marked_end));
    shown.append(end < line.size() ? "..." : "");
    return {std::move(shown.text), mark_begin, mark_end};
}

std::string place_of(const ir::Location& location) {
    if (location.file == nullptr)
        return "gradus";
    return Printable(location.line == 0 ? location.file->path : ir::to_string(location)).text;
}

} // namespace

std::string_view to_string(ir::Severity severity) {
    static constexpr std::array names = {"error", "warning", "remark"};
    return names.at(static_cast<size_t>(severity));
}

std::string_view to_string(ir::Note::Kind kind) {
    static constexpr std::array names = {"note", "counterexample", "hint"};
    return names.at(static_cast<size_t>(kind));
}

DiagnosticPrinter DiagnosticPrinter::for_standard_output() {
    return {std::cout, wants_colour(STDOUT_FILENO)};
}

DiagnosticPrinter DiagnosticPrinter::for_standard_error() {
    return {std::cerr, wants_colour(STDERR_FILENO)};
}

void DiagnosticPrinter::print(const ir::Diagnostic& diagnostic) {
    static constexpr std::array styles = {Style::Error, Style::Warning, Style::Note};
    const Style style = styles.at(static_cast<size_t>(diagnostic.severity));
    print(Message{diagnostic.location, to_string(diagnostic.severity), style, diagnostic.message,
                  diagnostic.id});
    for (const ir::Note& note : diagnostic.notes)
        print(note);
}

void DiagnosticPrinter::print(const ir::Diagnostics& diagnostics) {
    for (const ir::Diagnostic& diagnostic : diagnostics)
        print(diagnostic);
}

void DiagnosticPrinter::print_remaining_check(const ir::Obligation& obligation) {
    print(Message{obligation.location, ir::to_string(ir::Status::Checked), Style::Warning, obligation.text,
                  ir::to_string(obligation.kind)});
    if (obligation.related.file != nullptr)
        print(ir::Note{.message = obligation.related_text, .location = obligation.related});
}

void DiagnosticPrinter::print(const ir::Note& note) {
    print(Message{note.location, to_string(note.kind), Style::Note, note.message});
}

void DiagnosticPrinter::print(const Message& message) {
    const bool is_note = message.style == Style::Note;
    std::string text = Printable(message.text).text;
    if (!message.id.empty())
        text += fmt::format(" [{}]", message.id);
    const bool has_place = !is_note || message.location.file != nullptr;
    out << fmt::format("{} {} {}\n{}",
                       has_place ? styled(Style::Bold, place_of(message.location) + ":") : " ",
                       styled(message.style, std::string(message.label) + ":"),
                       is_note ? text : styled(Style::Bold, text), excerpt(message.location));
}

std::string DiagnosticPrinter::excerpt(const ir::Location& location) {
    if (location.file == nullptr || location.line == 0)
        return "";
    auto& lines = lines_of_file[location.file];
    if (lines.empty())
        lines = location.file->lines();
    if (location.line > lines.size() || lines[location.line - 1].empty())
        return "";

    const MarkedLine line = mark(lines[location.line - 1], location);
    const std::string number = fmt::format("{:>5}", location.line);
    const std::string underline = "^" + std::string(line.mark_end - line.mark_begin - 1, '~');
    return fmt::format("{} | {}\n{} | {}{}\n", number, line.text, std::string(number.size(), ' '),
                       std::string(line.mark_begin, ' '), styled(Style::Caret, underline));
}

std::string DiagnosticPrinter::styled(Style style, std::string_view text) const {
    static constexpr std::array codes = {"1", "1;31", "1;35", "1;36", "1;32"};
    if (!uses_colour)
        return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<size_t>(style)), text);
}

} // namespace gradus::driver
