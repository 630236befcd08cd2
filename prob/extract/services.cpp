#include "prob/extract/services.h"

#include "prob/extract/world.h"

#include <algorithm>
#include <cfloat>

namespace gradus::prob::services {
namespace {

/// `gr_fault`, on nodes.
Value are_valid(Builder& builder, ir::Law law, Value a, Value b) {
    const auto within = [&](double low, Value x, double high) {
        return builder.both(builder.apply(Op::FloatLessEqual, Kind::F64, known(low), x),
                            builder.apply(Op::FloatLessEqual, Kind::F64, x, known(high)));
    };
    switch (law) {
    case ir::Law::Choice:
        return yes;
    case ir::Law::Bernoulli:
        return within(0, a, 1);
    case ir::Law::UniformInt:
        return builder.apply(Op::LessEqual, Kind::I32, a, b);
    case ir::Law::Uniform:
        return within(0, builder.apply(Op::FloatSubtract, Kind::F64, b, a), DBL_MAX);
    case ir::Law::Exponential:
        return within(DBL_TRUE_MIN, a, DBL_MAX);
    default:
        return builder.both(within(-DBL_MAX, a, DBL_MAX), within(0, b, DBL_MAX));
    }
}

/// `gr_value`, on nodes.
Value drawn(Builder& builder, ir::Law law, uint64_t number, Value a, Value b) {
    if (law < ir::Law::Uniform)
        return builder.draw(law, number, a, b);
    const Value standard = builder.draw(law, number);
    if (law == ir::Law::Exponential)
        return builder.apply(Op::FloatDivide, Kind::F64, standard, a);
    const Value scale = law == ir::Law::Uniform ? builder.apply(Op::FloatSubtract, Kind::F64, b, a) : b;
    const Value offset = builder.apply(Op::FloatMultiply, Kind::F64, scale, standard);
    // Adding 0 could only change the sign of a 0.
    const bool is_whole = a == known(0) && builder.range(scale, Kind::F64).low > 0;
    return is_whole ? offset : scale == known(0) ? a : builder.apply(Op::FloatAdd, Kind::F64, a, offset);
}

} // namespace

Value refuse(World&, const Site& site, Arguments) {
    throw Unmodelled{site.reason};
}

Value end_run(World&, const Site&, Arguments) {
    throw PathEnds();
}

Value begin_lifetime(World& world, const Site&, Arguments arguments) {
    world.path.memory.create(arguments[0].word, arguments[1].word, Memory::Life::Variable, false);
    return undefined;
}

Value end_lifetime(World& world, const Site&, Arguments arguments) {
    world.path.memory.remove(arguments[0].word);
    return undefined;
}

Value has_visited(World& world, const Site& site, Arguments) {
    return world.path.has_visited[site.number];
}

Value visit(World& world, const Site& site, Arguments arguments) {
    Builder& builder = world.builder;
    const Value here = world.path.guard.holds;
    auto& [roots, variables] = world.record.claims[site.number];
    const bool is_first = roots[Reached] == no;
    roots[Reached] = builder.either(roots[Reached], here);
    roots[Holds] = builder.either(roots[Holds], builder.both(here, world.truth_of(arguments[0])));
    variables.resize(site.shown.size());
    for (size_t i = 0; i < variables.size(); ++i) {
        const auto& [name, kind] = site.shown[i];
        variables[i] = {name, kind,
                        builder.select(kind, is_first ? yes : here, arguments[i + 1], variables[i].value)};
    }
    world.path.has_visited[site.number] = yes;
    if (std::ranges::all_of(world.path.has_visited, [](Value each) { return each == yes; }))
        throw PathEnds();
    return undefined;
}

Value draw(World& world, const Site& site, Arguments arguments) {
    const auto law = static_cast<ir::Law>(site.number);
    const Value a = arguments.empty() ? no : arguments[0];
    const Value b = arguments.size() < 2 ? no : arguments[1];
    world.require(are_valid(world.builder, law, a, b), site.location, site.reason);
    std::vector<Extraction::Draw>& draws = world.record.draws;
    draws.push_back(
        {world.path.guard.holds, drawn(world.builder, law, draws.size() + 1, a, b), law, site.location});
    return draws.back().value;
}

} // namespace gradus::prob::services
