#include "ir/initial_value.h"

#include "ir/variable.h"

#include <algorithm>

namespace gradus::ir {
namespace {

constexpr uint64_t largest_known_object = 1024;
/// A shorter stretch of zeros takes less room inside a run than a new run would.
constexpr uint64_t shortest_gap = sizeof(InitialValue::Bytes);

struct ScalarCollector {
    void collect(const Type& type, uint64_t offset) {
        if (type.is_volatile || type.is_union || type.size == 0)
            return;
        if (type.is_integral()) {
            add(type, offset);
        } else if (type.kind == Type::Kind::Array) {
            for (uint64_t i = 0; i < *type.count; ++i)
                collect(*type.element, offset + i * type.stride());
        } else {
            for (const Field& field : type.fields)
                if (field.bit_width == 0)
                    collect(*field.type, offset + field.offset);
        }
    }

    void add(const Type& type, uint64_t offset) {
        if (std::ranges::count(initial.addresses, offset, &InitialValue::Address::offset) != 0)
            return;
        Integer value;
        for (uint64_t i = type.size; i-- > 0;)
            value = value << 8 | static_cast<uint8_t>(image[offset + i]);
        value &= (Integer(1) << type.bits) - 1;
        found.push_back({offset, &type, value > type.max() ? value - (Integer(1) << type.bits) : value});
    }

    const InitialValue& initial;
    std::string image;
    std::vector<KnownScalar> found;
};

} // namespace

void InitialValue::set_bits(uint64_t offset, std::string_view values) {
    if (runs.empty() || offset >= runs.back().offset + runs.back().values.size() + shortest_gap)
        runs.push_back({offset, {}});
    std::string& run = runs.back().values;
    const uint64_t start = offset - runs.back().offset;
    run.resize(std::max(run.size(), start + values.size()));
    for (size_t i = 0; i < values.size(); ++i)
        run[start + i] = static_cast<char>(run[start + i] | values[i]);
}

std::vector<KnownScalar> known_scalars(const Variable& variable) {
    if (variable.storage != Storage::Constant || !variable.initial_value ||
        variable.type->size > largest_known_object)
        return {};
    ScalarCollector collector{*variable.initial_value, std::string(variable.type->size, '\0')};
    for (const InitialValue::Bytes& run : variable.initial_value->runs)
        if (run.offset < variable.type->size)
            collector.image.replace(run.offset, run.values.size(), run.values);
    collector.collect(*variable.type, 0);
    return std::move(collector.found);
}

} // namespace gradus::ir
