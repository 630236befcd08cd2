#include "static/counterexample.h"

#include "ir/print.h"

#include <fmt/format.h>

#include <algorithm>

namespace gradus::verifier {
namespace {

constexpr size_t shown_value_limit = 10;
constexpr int small_magnitude = 10;

} // namespace

void Counterexample::simplify(Context& context, const Bindings& parameters) {
    std::vector<Term> values;
    const auto add = [&](Term value, const ir::Type& type) {
        if (type.is_integral() && !value.constant() && values.size() < shown_value_limit)
            values.push_back(value);
    };
    for (const Sighting& sighting : failure_.sightings)
        add(sighting.value, *sighting.expression->type);
    if (failure_.inner)
        for (const Sighting& sighting : failure_.inner->sightings)
            add(sighting.value, *sighting.expression->type);
    for (const auto& [parameter, value] : parameters)
        add(value.term, *parameter->type);

    Term wanted = failure_.violation;
    for (const Term value : values) {
        const Term is_small = within(value, {-small_magnitude, small_magnitude});
        if (!model_->holds(is_small)) {
            const Finding smaller = context.prover.find(failure_.path, wanted && is_small, Stakes::Check);
            if (!smaller.is_possible())
                continue;
            model_ = smaller.model;
        }
        wanted = wanted && is_small;
    }
}

std::string Counterexample::show(Term value, const ir::Type& type) {
    const Integer& number = model_->value(value);
    if (type.kind == ir::Type::Kind::Bool)
        return number != 0 ? "true" : "false";
    if (!type.is_pointer())
        return number.str();
    if (number == 0)
        return "NULL";
    if (std::ranges::find(addresses_, number) == addresses_.end())
        addresses_.push_back(number);
    return fmt::format("<address {}>", std::ranges::find(addresses_, number) - addresses_.begin() + 1);
}

std::string Counterexample::describe(const std::vector<Sighting>& sightings, const Bindings& parameters) {
    std::vector<std::pair<std::string, Term>> shown;
    std::vector<std::string> parts;
    const auto add = [&](const std::string& name, Term value, const ir::Type& type) {
        if (parts.size() == shown_value_limit ||
            std::ranges::find(shown, std::pair(name, value)) != shown.end())
            return;
        shown.emplace_back(name, value);
        parts.push_back(name + " = " + show(value, type));
    };
    for (const Sighting& sighting : sightings) {
        const std::string name = to_string(*sighting.expression);
        add(sighting.is_old ? "\\old(" + name + ")" : name, sighting.value, *sighting.expression->type);
    }
    const size_t seen_here = parts.size();
    for (const auto& [parameter, value] : parameters) {
        const std::string& name = parameter->source_name;
        const bool is_shown = std::ranges::find(shown, std::pair(name, value.term)) != shown.end();
        if (!value.term.is_null() && !name.empty() && !is_shown && parts.size() < shown_value_limit)
            parts.push_back(name + " = " + show(value.term, *parameter->type));
    }
    const auto middle = parts.begin() + static_cast<long>(seen_here);
    std::string text = fmt::format("{}", fmt::join(parts.begin(), middle, ", "));
    if (middle != parts.end())
        text += fmt::format("{}on entry, {}", text.empty() ? "" : "; ", fmt::join(middle, parts.end(), ", "));
    return text;
}

} // namespace gradus::verifier
