#pragma once

#include "ir/source.h"

#include <fmt/core.h>

namespace gradus::instrument {

/// Lines of C, indented.
class Code {
public:
    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        add(fmt::format(format, std::forward<Arguments>(arguments)...));
    }
    void add(std::string text);
    /// `head {`, and what follows is indented.
    void open(std::string_view head = {});
    /// `} middle {`.
    void reopen(std::string_view middle);
    /// `}tail`.
    void close(std::string_view tail = {});
    /// The next line comes from there.
    void locate(const ir::Location& location);
    /// What follows stands for no line of the source, until the next `locate`.
    void leave_source();

    /// Keeps a place for a label, which may turn out not to be needed.
    size_t reserve_label();
    void set_label(size_t place, std::string_view label);

    /// At the present depth.
    void append(const Code& other);
    /// `is_exact` places every line, as a debugger needs, and not only the first from each place.
    [[nodiscard]] std::string text(bool is_exact) const;

private:
    struct Line {
        unsigned depth = 0;
        std::string text;
        ir::Location location;
        bool is_omitted = false;
        bool leaves_source = false;
    };
    std::vector<Line> lines_;
    unsigned depth_ = 0;
    ir::Location location_;
};

} // namespace gradus::instrument
