// The verifier against exact enumeration, on generated programs with finitely many states.
#include "frontend/heyvl/reader.h"
#include "prob/expectation/verify.h"
#include "tests/support/seeded_property.h"

#include <fmt/core.h>

#include <set>

namespace gradus::heyvl {
namespace {

/// A number in [0, ∞]. Nothing is ∞.
using Extended = std::optional<Rational>;
using State = std::array<unsigned, 2>;
using Meaning = std::function<Extended(State)>;

bool at_most(const Extended& a, const Extended& b) {
    return !b || (a && *a <= *b);
}

Extended zero() {
    return Rational(0);
}

struct Operator {
    const char *symbol, *statement;
    Extended (*apply)(const Extended&, const Extended&);
};

constexpr auto operators = std::to_array<Operator>({
    {"⊓", "assert", [](const Extended& a, const Extended& b) { return at_most(a, b) ? a : b; }},
    {"⊔", "coassert", [](const Extended& a, const Extended& b) { return at_most(a, b) ? b : a; }},
    {"+", "tick",
     [](const Extended& a, const Extended& b) { return a && b ? Extended(*a + *b) : std::nullopt; }},
    {"*", "weigh",
     [](const Extended& a, const Extended& b) {
         return a && b ? Extended(*a * *b) : a == zero() || b == zero() ? zero() : std::nullopt;
     }},
    {"→", "assume", [](const Extended& a, const Extended& b) { return at_most(a, b) ? std::nullopt : b; }},
    {"←", "coassume", [](const Extended& a, const Extended& b) { return at_most(b, a) ? zero() : b; }},
    {"↘", "compare",
     [](const Extended& a, const Extended& b) { return at_most(a, b) ? std::nullopt : zero(); }},
    {"↖", "cocompare",
     [](const Extended& a, const Extended& b) { return at_most(b, a) ? zero() : std::nullopt; }},
});
const Operator &least = operators[0], &greatest = operators[1], &plus = operators[2], &times = operators[3];

/// A variable takes this value when it is havocked or bound and would be larger.
constexpr unsigned cap = 2;

unsigned pick(size_t count) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0U, static_cast<unsigned>(count)));
}

State with(State state, unsigned variable, unsigned value) {
    state.at(variable) = value;
    return state;
}

Meaning over_all(const Operator& extreme, unsigned variable, const Meaning& body) {
    return [=, &extreme](State state) {
        Extended result = body(with(state, variable, 0));
        for (unsigned value = 1; value <= cap; ++value)
            result = extreme.apply(result, body(with(state, variable, value)));
        return result;
    };
}

template <class Semantics>
struct Generated {
    std::string text;
    Semantics meaning;
};

Generated<std::function<bool(State)>> any_condition() {
    const unsigned left = pick(2), bound = pick(3);
    if (pick(2) == 0)
        return {fmt::format("x{} <= {}", left, bound), [=](State state) { return state.at(left) <= bound; }};
    return {fmt::format("x{} == x{} - {}", left, 1 - left, bound),
            [=](State state) { return state.at(left) == std::max(state.at(1 - left), bound) - bound; }};
}

Generated<Meaning> any_expectation(unsigned depth) {
    const unsigned variable = pick(2), shape = pick(depth == 0 ? 5 : 11);
    if (shape < 3) {
        const unsigned halves = pick(4);
        return {fmt::format("([true] * (x{} + {}) * 0.5)", variable, halves),
                [=](State state) { return Extended(Rational(state.at(variable) + halves) / 2); }};
    }
    if (shape < 5) {
        const auto test = any_condition();
        const Extended if_true = shape == 3 ? Extended(1) : std::nullopt;
        return {fmt::format(fmt::runtime(shape == 3 ? "[{}]" : "?({})"), test.text),
                [=](State state) { return test.meaning(state) ? if_true : zero(); }};
    }
    const auto a = any_expectation(depth - 1);
    if (shape < 7)
        return {fmt::format("({} k: UInt. let(x{}, k ⊓ {}, {}))", shape == 5 ? "inf" : "sup", variable, cap,
                            a.text),
                over_all(shape == 5 ? least : greatest, variable, a.meaning)};
    if (shape == 7) {
        const bool is_co = pick(2) == 0;
        return {(is_co ? "~" : "!") + a.text, [=](State state) {
                    return (is_co ? a.meaning(state).has_value() : a.meaning(state) == zero()) ? std::nullopt
                                                                                               : zero();
                }};
    }
    const Operator& op = operators.at(pick(operators.size()));
    const auto b = any_expectation(depth - 1);
    return {fmt::format("({} {} {})", a.text, op.symbol, b.text),
            [=, &op](State state) { return op.apply(a.meaning(state), b.meaning(state)); }};
}

using Code = Generated<std::function<Meaning(Meaning)>>;

/// A distribution, and equally likely runs of the experiment that it describes.
std::pair<std::string, std::vector<unsigned>> any_distribution() {
    std::vector<unsigned> runs;
    const unsigned a = pick(3), b = 1 + pick(2), kind = pick(3);
    if (kind == 0) {
        for (unsigned value = a; value <= a + b; ++value)
            runs.push_back(value);
        return {fmt::format("unif({}, {})", a, a + b), runs};
    }
    // Two balls from an urn with `a` good ones, with and without putting the first back.
    const unsigned balls = a + b + 1;
    for (unsigned first = 0; first < balls; ++first)
        for (unsigned second = 0; second < balls; ++second)
            if (kind == 1 || first != second)
                runs.push_back((first < a ? 1 : 0) + (second < a ? 1 : 0));
    return {kind == 1 ? fmt::format("binom(2, {}, {})", a, balls - a)
                      : fmt::format("hyper({}, {}, 2)", balls, a),
            runs};
}

Code any_simple_statement() {
    const unsigned target = pick(2), shape = pick(6);
    if (shape == 0)
        return {fmt::format("x{} = x0 + x1 - 1", target), [=](const Meaning& after) -> Meaning {
                    return [=](State state) {
                        return after(with(state, target, std::max(state[0] + state[1], 1U) - 1));
                    };
                }};
    if (shape == 1) {
        const bool is_co = pick(2) == 0;
        return {fmt::format("{0}havoc x{1}; x{1} = x{1} ⊓ {2}", is_co ? "co" : "", target, cap),
                [=](const Meaning& after) { return over_all(is_co ? greatest : least, target, after); }};
    }
    if (shape < 4) {
        const auto distribution = any_distribution();
        return {fmt::format("x{} = {}", target, distribution.first), [=](const Meaning& after) -> Meaning {
                    return [=, runs = distribution.second](State state) {
                        Extended sum = zero();
                        for (const unsigned value : std::set(runs.begin(), runs.end()))
                            sum = plus.apply(
                                sum, times.apply(Rational(std::ranges::count(runs, value)) / runs.size(),
                                                 after(with(state, target, value))));
                        return sum;
                    };
                }};
    }
    const Operator& op = operators.at(pick(operators.size()));
    const auto operand = any_expectation(1);
    return {fmt::format("{} {}", op.statement, operand.text), [=, &op](const Meaning& after) -> Meaning {
                return [=, &op](State state) { return op.apply(operand.meaning(state), after(state)); };
            }};
}

Code any_code(unsigned depth) {
    if (depth == 0)
        return any_simple_statement();
    const Code a = any_code(depth - 1), b = any_code(pick(depth));
    const unsigned shape = pick(8);
    if (shape > 4)
        return {a.text + "; " + b.text, [=](const Meaning& after) { return a.meaning(b.meaning(after)); }};
    const auto test = any_condition();
    const std::string head = shape < 3    ? std::string("if ") + operators.at(shape).symbol
                             : shape == 3 ? "if " + test.text
                                          : "coin = flip(0.25); if coin";
    return {fmt::format("{} {{ {} }} else {{ {} }}", head, a.text, b.text),
            [=](const Meaning& after) -> Meaning {
                return [=, first = a.meaning(after), second = b.meaning(after)](State state) {
                    if (shape == 3)
                        return test.meaning(state) ? first(state) : second(state);
                    return shape < 3 ? operators.at(shape).apply(first(state), second(state))
                                     : plus.apply(times.apply(Rational(1, 4), first(state)),
                                                  times.apply(Rational(3, 4), second(state)));
                };
            }};
}

Finding finding_of(const std::string& text) {
    const ir::SourceFile file{"generated.heyvl", text};
    ir::Diagnostics diagnostics;
    const auto program = read_program(file, rule_syntaxes(), diagnostics);
    if (program == nullptr)
        RC_FAIL(diagnostics.at(0).message);
    return Verifier(*program).verify(program->procedures[0], Effort::Quick).judgements[0].finding;
}

TEST(Heyvl, AgreesWithEnumeration) {
    size_t claims = 0, undecided = 0;
    const auto property = [&] {
        const Code code = any_code(2);
        const auto post = any_expectation(2);
        const bool is_upper = pick(2) == 0;
        // Over all inputs, the tightest constant bound.
        const Operator& extreme = is_upper ? greatest : least;
        const Extended exact = over_all(extreme, 0, over_all(extreme, 1, code.meaning(post.meaning)))({});
        const Extended too_tight =
            !exact ? Rational(1000000) : Rational(*exact + Rational(is_upper ? -1 : 1, 1000000));
        for (const Extended& bound : {exact, too_tight}) {
            if (bound && *bound < 0)
                continue;
            const std::string text =
                fmt::format("{0}proc f(a: UInt, b: UInt) -> (x0: UInt, x1: UInt, coin: Bool)\n"
                            "pre {1} post {2} {{ x0 = a ⊓ {3}; x1 = b ⊓ {3}; {4} }}",
                            is_upper ? "co" : "", bound ? bound->get_str() : "∞", post.text, cap, code.text);
            RC_LOG() << text << '\n';
            const Finding finding = finding_of(text);
            const bool is_true = is_upper ? at_most(exact, bound) : at_most(bound, exact);
            ++claims;
            undecided += finding == Finding::Undecided ? 1 : 0;
            RC_ASSERT(
                (finding == Finding::Undecided || finding == (is_true ? Finding::Proved : Finding::Refuted)));
        }
    };
    tests::expect_property(property, 100);
    EXPECT_LE(undecided * 20, claims);
}

} // namespace
} // namespace gradus::heyvl
