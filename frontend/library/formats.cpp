#include "frontend/library/formats.h"

#include "runtime/library/conversion.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace gradus::frontend::library {
namespace {

using TypeKind = ir::Type::Kind;

std::string as_characters(const Argument& pointer) {
    const ir::Type& element = *pointer.type->element;
    return element.kind == TypeKind::Integer && element.size == 1 ? pointer.name
                                                                  : "((char *)" + pointer.name + ")";
}

/// The clauses for the objects that `%n` and scanf store to. One object may be named twice.
class Stores {
public:
    std::string add(const Argument& pointer, uint64_t size) {
        std::string guard;
        for (const auto& [earlier, earlier_size] : earlier_)
            if (earlier_size == size)
                guard += fmt::format("(void *){} != {} ==> ", pointer.name, earlier);
        const ir::Type& object = *pointer.type->element;
        const bool is_whole = object.is_scalar() && object.size == size;
        are_all_whole_ &= is_whole;
        earlier_.emplace_back(pointer.name, size);
        return is_whole ? fmt::format(" preserves {}acc(*{});\n", guard, pointer.name)
                        : fmt::format(" preserves {}acc({}[0..{}]);\n", guard, as_characters(pointer), size);
    }

    /// Whether two that overlap must be one object. Otherwise a correct call may not meet the clauses.
    [[nodiscard]] bool are_exact() const {
        const auto is_like_first = [&](const auto& each) { return each.second == earlier_.front().second; };
        return earlier_.size() < 2 || (are_all_whole_ && std::ranges::all_of(earlier_, is_like_first));
    }

private:
    std::vector<std::pair<std::string, uint64_t>> earlier_;
    bool are_all_whole_ = true;
};

/// A number of characters: a constant, or an expression.
struct Length {
    int64_t constant = 0;
    std::string expression; ///< It is added to the constant.

    [[nodiscard]] std::string text() const {
        return expression.empty() ? std::to_string(constant)
               : constant == 0    ? "(" + expression + ")"
                                  : fmt::format("({} + {})", constant, expression);
    }
    friend Length operator+(const Length& a, const Length& b) {
        const bool has_two = !a.expression.empty() && !b.expression.empty();
        return {a.constant + b.constant, a.expression + (has_two ? " + " : "") + b.expression};
    }
};

Length longer(const Length& a, const Length& b) {
    if (a.expression.empty() && b.expression.empty())
        return {std::max(a.constant, b.constant)};
    if (b.text() == "0")
        return a;
    return {0, fmt::format("({0} < {1} ? {1} : {0})", a.text(), b.text())};
}

struct Lengths {
    Length least, most;
};

class PrintFormat {
public:
    explicit PrintFormat(std::span<const Argument> arguments) : arguments_(arguments) {}

    std::optional<Format> read(const std::string& text) {
        format_reader reader{text.c_str()};
        Lengths total;
        bool is_bounded = true;
        auto plain = static_cast<int64_t>(text.size());
        while (read_print_conversion(&reader, &at_)) {
            if (!fits_arguments())
                return std::nullopt;
            add_clause();
            plain -= reader.next - at_.start;
            const std::optional<Lengths> more = padded_lengths();
            is_bounded &= more.has_value();
            if (more)
                total = {total.least + more->least, total.most + more->most};
        }
        // The library could only guess how an argument that is skipped was passed.
        if (!used_.empty() && *used_.rbegin() >= std::ssize(used_))
            return std::nullopt;
        if (is_bounded) {
            format_.least = (total.least + Length{plain}).text();
            format_.most = (total.most + Length{plain}).text();
        }
        format_.is_exact = stores_.are_exact();
        return format_;
    }

private:
    bool has_argument(int index, bool (*is_fit)(const ir::Type&)) {
        if (index == NO_ARGUMENT)
            return true;
        used_.insert(index);
        return index < std::ssize(arguments_) && is_fit(*arguments_[index].type);
    }

    bool fits_arguments() {
        const auto is_word = [](const ir::Type& type) {
            return (type.is_integral() || type.is_pointer()) && type.size <= 8;
        };
        const auto is_pointer = [](const ir::Type& type) { return type.is_pointer(); };
        const auto is_float = [](const ir::Type& type) { return type.kind == TypeKind::Float; };
        if (!has_argument(at_.width_argument, is_word) || !has_argument(at_.precision_argument, is_word))
            return false;
        switch (at_.kind) {
        case CONVERTS_UNKNOWN:
            return false;
        case CONVERTS_STRING:
            return at_.size == 1 && has_argument(at_.argument, is_pointer);
        case CONVERTS_COUNT:
            return has_argument(at_.argument, is_pointer);
        case CONVERTS_FLOAT:
            return has_argument(at_.argument, is_float) && subject().type->size == (at_.size == 16 ? 16 : 8);
        default:
            return has_argument(at_.argument, is_word);
        }
    }

    [[nodiscard]] const Argument& subject() const { return arguments_[at_.argument]; }

    /// The value of a `*`.
    [[nodiscard]] std::string star(int index) const {
        const Argument& amount = arguments_[index];
        return amount.type->size == 4 && amount.type->is_signed ? amount.name : "(int)" + amount.name;
    }

    void add_clause() {
        if (at_.kind == CONVERTS_COUNT)
            format_.clauses += stores_.add(subject(), at_.size);
        format_.is_text &= at_.kind != CONVERTS_CHARACTER;
        if (at_.kind != CONVERTS_STRING || subject().text || at_.precision == 0)
            return;
        const std::string string = as_characters(subject());
        const std::string whole = fmt::format("cstring({})", string);
        const auto bounded = [&](const std::string& last) {
            return fmt::format(R"(readable({0}[0..\strnlen({0}, {1}) + 1]))", string, last);
        };
        std::string formula = at_.precision > 0 ? bounded(std::to_string(at_.precision - 1)) : whole;
        if (at_.precision_argument != NO_ARGUMENT)
            formula = fmt::format("{0} != 0 ==> ({0} < 0 ? {1} : {2})", star(at_.precision_argument), whole,
                                  bounded(star(at_.precision_argument) + " - 1"));
        format_.clauses += " requires " + formula + ";\n";
    }

    /// The precision, or `usual` if there is none.
    [[nodiscard]] Length precision(int usual) const {
        if (at_.precision_argument == NO_ARGUMENT)
            return {at_.precision < 0 ? usual : at_.precision};
        return {0, fmt::format("({0} < 0 ? {1} : {0})", star(at_.precision_argument), usual)};
    }

    [[nodiscard]] std::optional<Lengths> padded_lengths() const {
        if (at_.is_localised || at_.letter == 'm' || (at_.kind == CONVERTS_CHARACTER && at_.size != 1))
            return std::nullopt;
        if (at_.kind == CONVERTS_NOTHING)
            return Lengths{{1}, {1}};
        if (at_.kind == CONVERTS_COUNT)
            return Lengths();
        const Lengths bare = at_.kind == CONVERTS_STRING      ? string_lengths()
                             : at_.kind == CONVERTS_CHARACTER ? Lengths{{1}, {1}}
                             : at_.kind == CONVERTS_FLOAT     ? Lengths{{1}, float_length()}
                                                              : integer_lengths();
        const Length width = at_.width_argument == NO_ARGUMENT
                                 ? Length{std::max(at_.width, 0)}
                                 : Length{0, fmt::format("({0} < 0 ? -{0} : {0})", star(at_.width_argument))};
        // The width of a float counts its decimal point as one character.
        const Length slack{at_.kind == CONVERTS_FLOAT ? longest_point - 1 : 0};
        return Lengths{longer(bare.least, width), longer(bare.most, width) + slack};
    }

    [[nodiscard]] Lengths string_lengths() const {
        const std::string string = as_characters(subject());
        Length length{0, fmt::format(R"(\strlen({}))", string)};
        if (at_.precision_argument != NO_ARGUMENT)
            length.expression = fmt::format(R"(({0} < 0 ? \strlen({1}) : \strnlen({1}, {0})))",
                                            star(at_.precision_argument), string);
        else if (subject().text)
            length = {std::min<int64_t>(std::ssize(*subject().text), precision(INT_MAX).constant)};
        else if (at_.precision >= 0)
            length.expression = fmt::format(R"(\strnlen({}, {}))", string, at_.precision);
        return {length, length};
    }

    [[nodiscard]] Lengths integer_lengths() const {
        const bool is_pointer = at_.kind == CONVERTS_POINTER;
        const bool is_signed = is_among(at_.letter, "di");
        const unsigned base = is_among(at_.letter, "diu")  ? 10
                              : at_.letter == 'o'          ? 8
                              : is_among(at_.letter, "bB") ? 2
                                                           : 16;
        int digits = 0;
        for (Integer rest = (Integer(1) << (8 * at_.size - (is_signed ? 1 : 0))) - (is_signed ? 0 : 1);
             rest != 0; rest /= base)
            ++digits;
        const int prefix = is_pointer ? 3 : is_signed ? 1 : at_.is_alternative && base != 10 ? 2 : 0;
        const Length least = is_pointer ? Length{1} : precision(1);
        const Length most = longer({digits}, precision(1)) + Length{prefix};

        // `%02x` is meant for small values.
        const int intended = std::max(at_.width, at_.precision);
        const bool is_plain = !is_pointer && !at_.forces_sign && !at_.is_alternative &&
                              at_.precision_argument == NO_ARGUMENT && subject().type->is_integral() &&
                              std::cmp_greater_equal(subject().type->size, at_.size);
        if (!is_plain || intended <= 0 || intended >= digits)
            return {least, most};
        const Integer limit = pow(Integer(base), intended);
        return {least,
                {0, fmt::format("(0 <= {0} && {0} < {1}u ? {2} : {3})", subject().name, limit.str(), intended,
                                most.text())}};
    }

    /// With a sign, a point and the widest exponent.
    [[nodiscard]] Length float_length() const {
        const bool is_long = at_.size == 16;
        if (is_among(at_.letter, "fF"))
            return precision(6) + Length{2 + (is_long ? 4933 : 309)};
        if (is_among(at_.letter, "aA"))
            return precision(16) + Length{12};
        return precision(6) + Length{is_long ? 9 : 8};
    }

    /// In bytes. A locale may choose any character.
    static constexpr int longest_point = 4;

    std::span<const Argument> arguments_;
    conversion at_{};
    std::set<int> used_;
    Stores stores_;
    Format format_;
};

/// The clauses for a string that is the `rank`th thing stored, counted from 1.
std::optional<std::string> scanned_string(const Argument& target, uint64_t most, int rank,
                                          std::string_view input) {
    if (most == 0 && input.empty())
        return std::nullopt;
    const std::string size = most != 0 ? std::to_string(most) : fmt::format(R"(\strlen({}) + 1)", input);
    return fmt::format(R"( preserves acc({0}[0..{1}]); ensures \result >= {2} ==> \strnlen({0}, {1}) < {1};)",
                       as_characters(target), size, rank) +
           "\n";
}

} // namespace

std::optional<Format> read_print_format(const std::string& format, std::span<const Argument> arguments) {
    return PrintFormat(arguments).read(format);
}

std::optional<Format> read_scan_format(const std::string& format, std::span<const Argument> arguments,
                                       std::string_view input) {
    Format result;
    Stores stores;
    int counted = 0;
    conversion at{};
    for (format_reader reader{format.c_str()}; read_scan_conversion(&reader, &at);) {
        if (at.kind == CONVERTS_UNKNOWN || at.allocates || at.argument >= std::ssize(arguments))
            return std::nullopt;
        if (at.argument == NO_ARGUMENT)
            continue;
        const Argument& target = arguments[at.argument];
        if (!target.type->is_pointer() || (at.kind == CONVERTS_STRING && at.size != 1))
            return std::nullopt;
        counted += at.kind != CONVERTS_COUNT ? 1 : 0;
        const std::optional<std::string> clauses =
            at.kind == CONVERTS_STRING ? scanned_string(target, most_scanned(&at), counted, input)
                                       : stores.add(target, most_scanned(&at));
        if (!clauses)
            return std::nullopt;
        result.clauses += *clauses;
        result.is_exact &= at.kind != CONVERTS_STRING;
    }
    result.is_exact &= stores.are_exact();
    result.most = std::to_string(counted);
    return result;
}

} // namespace gradus::frontend::library
