// Pieces of C as text.
#pragma once

#include "ir/c_syntax.h"
#include "ir/obligation.h"

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

namespace gradus::instrument {

using ir::quote;
using Level = ir::Precedence;
/// A C expression.
using Term = ir::Phrase;

Term prefix(std::string_view op, const Term& operand);
Term infix(const Term& left, ir::BinaryOp op, const Term& right);
Term cast(std::string_view type, const Term& operand);
Term choose(const Term& condition, const Term& if_true, const Term& if_false);
Term call(std::string_view function, const std::vector<std::string>& arguments);
/// A constant of at most 128 bits. Its type is signed unless it is too large for `long`.
Term literal(const Integer& value);

std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// A line of a report that points to a second place.
std::string note(const ir::Location& location, std::string_view text);
/// The literal that describes a check to the run time.
std::string site(const ir::Obligation& obligation, std::string_view extra_note = {});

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
