#include "pbt/lattice/csv.h"

#include "pbt/lattice/summary.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

namespace gradus::lattice {
namespace {

std::string field(const std::string& text) {
    if (text.find_first_of(",\"\r\n") == std::string::npos)
        return text;
    return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

std::string field(std::optional<double> number, int digits) {
    return number ? fmt::format("{:.{}f}", *number, digits) : "";
}

/// The description starts with a keyword, so a spreadsheet never takes it for a formula.
std::string fields(const Element* element) {
    if (element == nullptr)
        return ",,,";
    return fmt::format("{},{},{},{}", to_string(element->kind), field(element->owner), element->line,
                       field(describe(*element)));
}

std::string fields(const Evaluation& variant) {
    return fmt::format("{},{},{},{},{},{},{},{},{}", to_string(variant.verification), to_string(variant.run),
                       field(proved(variant), 0), field(checked(variant), 0),
                       variant.is_fault() ? "" : std::to_string(variant.failed),
                       field(verify_time(variant), 3), field(gradual_time(variant), 3),
                       field(dynamic_time(variant), 3), field(variant.detail));
}

} // namespace

std::string to_csv(const Study& study) {
    std::string text = "path,step,percent,variant,kind,owner,line,element,"
                       "static,dynamic,proved,checked,failed,verify_ms,gradual_ms,dynamic_ms,detail\n";
    for (unsigned path = 1; path <= study.paths.size(); ++path)
        for (size_t step = 0; step <= study.last_step(); ++step)
            text += fmt::format("{},{},{:.2f},{},{},{}\n", path, step, percent_present(study, step),
                                study.variant_at[path - 1][step], fields(study.added_at({path, step})),
                                fields(study.at({path, step})));
    return text;
}

} // namespace gradus::lattice
