#include "instrument/code.h"

#include "ir/c_syntax.h"

#include <utility>

namespace gradus::instrument {

void Code::add(std::string text) {
    lines_.push_back({depth_, std::move(text), std::exchange(location_, {})});
}

void Code::open(std::string_view head) {
    line("{}{}{{", head, head.empty() ? "" : " ");
    ++depth_;
}

void Code::reopen(std::string_view middle) {
    --depth_;
    open(fmt::format("}} {}", middle));
}

void Code::close(std::string_view tail) {
    lines_.push_back({--depth_, fmt::format("}}{}", tail)});
}

void Code::locate(const ir::Location& location) {
    location_ = location;
}

void Code::leave_source() {
    location_ = {};
    lines_.push_back({.is_omitted = true, .leaves_source = true});
}

size_t Code::reserve_label() {
    lines_.push_back({.depth = depth_, .is_omitted = true});
    return lines_.size() - 1;
}

void Code::set_label(size_t place, std::string_view label) {
    lines_[place].text = fmt::format("{}:;", label);
    lines_[place].is_omitted = false;
}

void Code::append(const Code& other) {
    for (Line line : other.lines_) {
        line.depth += depth_;
        lines_.push_back(std::move(line));
    }
}

std::string Code::text(bool is_exact) const {
    std::string text;
    ir::Location last;
    for (const Line& line : lines_) {
        if (line.leaves_source)
            last.line = 0;
        if (line.is_omitted)
            continue;
        const ir::Location here =
            line.location.file != nullptr && line.location.line != 0 ? line.location : last;
        if (is_exact || here.file != last.file || here.line != last.line)
            text += fmt::format("#line {}{}\n", here.line,
                                here.file == last.file ? "" : " " + ir::quote(here.file->path));
        last = here;
        text.append(size_t{4} * line.depth, ' ').append(line.text) += '\n';
    }
    return text;
}

} // namespace gradus::instrument
