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
    struct Entry {
        std::string name;
        Term value;
        const ir::Type* type;
        bool is_on_entry;
    };
    std::vector<Entry> entries;
    const auto add = [&](Entry entry) {
        const auto is_same = [&](const Entry& other) {
            return other.name == entry.name && other.value == entry.value;
        };
        if (entries.size() < shown_value_limit && !entry.name.empty() &&
            std::ranges::none_of(entries, is_same))
            entries.push_back(std::move(entry));
    };
    for (const Sighting& sighting : sightings) {
        const std::string name = to_string(*sighting.expression);
        add({sighting.is_old ? "\\old(" + name + ")" : name, sighting.value, sighting.expression->type,
             false});
    }
    for (const auto& [parameter, value] : parameters)
        if (!value.term.is_null())
            add({parameter->source_name, value.term, parameter->type, true});

    // An address tells something only by being null, or equal to another.
    const auto is_telling = [&](const Entry& entry) {
        const Integer& number = model_->value(entry.value);
        return !entry.type->is_pointer() || number == 0 ||
               std::ranges::count(entries, number,
                                  [&](const Entry& other) { return model_->value(other.value); }) > 1;
    };
    const bool shows_all = std::ranges::none_of(entries, is_telling);
    std::string text;
    bool is_on_entry = false;
    for (const Entry& entry : entries) {
        if (!shows_all && !is_telling(entry))
            continue;
        const bool starts_entry = entry.is_on_entry && !std::exchange(is_on_entry, true);
        text += fmt::format("{}{}{} = {}",
                            text.empty()   ? ""
                            : starts_entry ? "; "
                                           : ", ",
                            starts_entry ? "on entry, " : "", entry.name, show(entry.value, *entry.type));
    }
    return text;
}

} // namespace gradus::verifier
