#include "driver/page/inventory.h"

#include <array>
#include <set>

namespace gradus::driver::page {
namespace {

Item::Kind kind_of(ir::Status status) {
    switch (status) {
    case ir::Status::Proved:
        return Item::Kind::Proved;
    case ir::Status::Tested:
        return Item::Kind::Tested;
    case ir::Status::Failed:
        return Item::Kind::Failed;
    default:
        return Item::Kind::Checked;
    }
}

auto key_of_place(const ir::Location& location) {
    return std::tuple(location.file, location.line, location.column);
}

} // namespace

std::string_view to_string(Item::Kind kind) {
    static constexpr std::array names = {"proved",  "checked",  "tested", "failed",
                                         "trusted", "built-in", "entry",  "return"};
    return names.at(static_cast<size_t>(kind));
}

Inventory::Inventory(const Report& report, const std::vector<Trusted>& trusted) {
    std::set<const ir::SourceFile*> seen = {nullptr};
    const auto add_file = [&](const ir::SourceFile* file) {
        if (seen.insert(file).second)
            files.push_back(file);
    };
    for (const Entry& entry : report) {
        const size_t function = add_function({entry.name, entry.location, entry.is_predicate});
        add_file(entry.unit_file);
        add_file(entry.location.file);
        for (const Outcome& outcome : entry.outcomes)
            items.push_back({kind_of(outcome.status), outcome.obligation, function});
    }
    for (const Trusted& item : trusted)
        add_trusted(item);
    for (const Item& item : items) {
        add_file(item.obligation.location.file);
        add_file(item.obligation.related.file);
    }
}

void Inventory::add_trusted(const Trusted& item) {
    const auto add = [&](const ir::Location& location, std::optional<size_t> function) {
        items.push_back({item.kind == Trusted::Kind::Library ? Item::Kind::BuiltIn : Item::Kind::Trusted,
                         {.location = location, .text = item.name, .related_text = heading_of(item)},
                         function});
    };
    add(item.location, item.kind == Trusted::Kind::Unchecked
                           ? add_function({item.name, item.location})
                           : find_function(item.function, item.location.file));
    std::set<decltype(key_of_place({}))> called_at; // Each file that includes a header repeats its calls.
    for (const auto& [location, caller] : item.calls)
        if (called_at.insert(key_of_place(location)).second)
            add(location, find_function(caller, location.file));
}

size_t Inventory::add_function(Function function) {
    if (!function.is_predicate) {
        by_name_.try_emplace({function.name, function.location.file}, functions.size());
        by_name_.try_emplace({function.name, nullptr}, functions.size());
    }
    functions.push_back(std::move(function));
    return functions.size() - 1;
}

std::optional<size_t> Inventory::find_function(const std::string& name, const ir::SourceFile* file) const {
    if (const auto found = by_name_.find({name, file}); found != by_name_.end())
        return found->second;
    return file != nullptr ? find_function(name, nullptr) : std::nullopt;
}

void Inventory::join_copies() {
    const auto key_of = [](const Item& item) {
        const ir::Obligation& each = item.obligation;
        return std::tuple(key_of_place(each.location), key_of_place(each.related), item.function, item.kind,
                          each.kind, each.text, each.related_text);
    };
    std::map<decltype(key_of({})), size_t> positions;
    std::vector<Item> joined;
    for (Item& item : items) {
        const auto [position, is_new] = positions.try_emplace(key_of(item), joined.size());
        if (is_new) {
            joined.push_back(std::move(item));
            continue;
        }
        Item& first = joined[position->second];
        // Several units count one boundary.
        first.copies += item.kind < Item::Kind::Entry ? 1 : 0;
        if (item.runs)
            first.runs = first.runs.value_or(0) + *item.runs;
    }
    items = std::move(joined);
}

} // namespace gradus::driver::page
