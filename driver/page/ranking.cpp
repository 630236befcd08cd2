#include "driver/page/ranking.h"

#include "driver/printable.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::driver::page {
namespace {

constexpr size_t most_functions = 5, most_checks = 10;
constexpr size_t longest_check = 60;

struct Ranked {
    uint64_t runs = 0;
    size_t position = 0; ///< Of the function or the item.
};

std::string top_table(std::vector<Ranked> all, size_t most, uint64_t total, std::string_view heading,
                      const auto& describe) {
    std::erase_if(all, [](const Ranked& each) { return each.runs == 0; });
    std::ranges::stable_sort(all, std::greater(), &Ranked::runs);
    all.resize(std::min(all.size(), most));
    const size_t width = std::max<size_t>(with_commas(total).size(), 4);
    std::string table = fmt::format("\n{:>{}}   share  {}\n", "runs", width, heading);
    for (const auto& [runs, position] : all)
        table += fmt::format("{:>{}}  {:5.1f}%  {}\n", with_commas(runs), width,
                             100 * static_cast<double>(runs) / static_cast<double>(total),
                             Printable(describe(position)).text);
    return table;
}

std::string describe_check(const Item& item) {
    const ir::Obligation& check = item.obligation;
    const size_t cut = check.text.find(' ', longest_check);
    return fmt::format("{}: {}{}: {}{}", to_string(check.location), to_string(check.kind),
                       item.kind == Item::Kind::Checked ? "" : fmt::format(", on {}", to_string(item.kind)),
                       check.text.substr(0, cut), cut == std::string::npos ? "" : " ...");
}

} // namespace

std::string with_commas(uint64_t number) {
    return fmt::to_string(fmt::group_digits(number));
}

std::string top_of_ranking(const Inventory& inventory) {
    std::vector<Ranked> checks;
    std::vector<Ranked> functions(inventory.functions.size());
    uint64_t total = 0;
    for (size_t i = 0; i < inventory.items.size(); ++i) {
        if (const Item& item = inventory.items[i]; item.is_check() && item.runs) {
            checks.push_back({*item.runs, i});
            functions[*item.function] = {functions[*item.function].runs + *item.runs, *item.function};
            total += *item.runs;
        }
    }
    if (total == 0)
        return "\nthe profile shows no run of a remaining check\n";
    return top_table(std::move(functions), most_functions, total, "function",
                     [&](size_t i) {
                         const Inventory::Function& function = inventory.functions[i];
                         return function.name + " at " + to_string(function.location);
                     }) +
           top_table(std::move(checks), most_checks, total, "check",
                     [&](size_t i) { return describe_check(inventory.items[i]); });
}

} // namespace gradus::driver::page
