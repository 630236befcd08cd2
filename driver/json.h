// JSON with each item of a long list on a line of its own.
#pragma once

#include <nlohmann/json.hpp>

#include <ostream>

namespace gradus::driver {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD.
inline std::string on_one_line(const Json& value) {
    return value.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

/// Adds a member to an object that has one already. A whole project's report as one Json would take many
/// times the memory of its text.
template <class Item>
void print_list(std::ostream& out, const char* name, const std::vector<Item>& items, const auto& to_json) {
    out << ",\n \"" << name << "\": [";
    for (const Item& item : items)
        out << (&item == items.data() ? "\n  " : ",\n  ") << on_one_line(to_json(item));
    out << "]";
}

} // namespace gradus::driver
