#include "driver/printable.h"
#include "driver/trust.h"

#include <utility>

namespace gradus::driver {
namespace {

constexpr size_t trust_line_width = 100;

const std::string& listed_name(const Trusted& item) {
    return !item.is_operation()    ? item.name
           : item.function.empty() ? item.location.file->path
                                   : item.function;
}

} // namespace

std::string heading_of(const Trusted& item) {
    switch (item.kind) {
    case Trusted::Kind::Contract:
        return "body not seen, with a contract";
    case Trusted::Kind::NoContract:
        return "body not seen, with no contract";
    case Trusted::Kind::OtherContract:
        return "defined with a different contract";
    case Trusted::Kind::Library:
        return "built-in contracts";
    case Trusted::Kind::Unchecked:
        return "marked no_sanitize(\"address\")";
    case Trusted::Kind::Procedure:
        return "procedures that are not verified";
    case Trusted::Kind::Axiom:
        return "axioms";
    case Trusted::Kind::Definition:
        return "recursive definitions";
    default:
        return item.name + " in";
    }
}

std::string to_text(const std::vector<Trusted>& items) {
    if (items.empty())
        return "";
    std::string text = "\ntrusted:";
    std::string heading;
    std::string_view last_name;
    size_t column = 0;
    for (const Trusted& item : items) {
        const std::string& name = listed_name(item);
        const Printable shown(name);
        if (std::exchange(heading, heading_of(item)) != heading) {
            text += "\n  " + heading + ":";
            column = heading.size() + 3;
        } else if (name == last_name) {
            continue;
        } else if (column + shown.width + 3 > trust_line_width) {
            text += ",\n   ";
            column = 3;
        } else {
            text += ",";
            ++column;
        }
        text += " " + shown.text;
        column += shown.width + 1;
        last_name = name;
    }
    return text + "\n";
}

} // namespace gradus::driver
