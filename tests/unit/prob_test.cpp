// The statistics of `passert`, and its networks against direct runs of generated programs.
#include "frontend/frontend.h"
#include "ir/interpreter/interpreter.h"
#include "prob/exact/collapse.h"
#include "prob/exact/reduce.h"
#include "prob/extract/extraction.h"
#include "prob/network/batch.h"
#include "prob/settle.h"
#include "tests/support/seeded_property.h"

#include <fmt/format.h>

namespace gradus::prob {
namespace {

struct ReadProgram {
    explicit ReadProgram(const std::string& text)
        : module(frontend::read_module({"generated.c", text}, {}, files, diagnostics)) {
        if (module == nullptr)
            throw std::invalid_argument(diagnostics.front().message + " in\n" + text);
        verdicts = ir::nothing_proved(*module);
    }

    [[nodiscard]] Program linked() const { return Program({{module.get(), &verdicts}}); }

    ir::SourceFiles files;
    ir::Diagnostics diagnostics;
    std::unique_ptr<ir::Module> module;
    ir::Verdicts verdicts;
};

std::string with_main(const std::string& body) {
    return "#include <gradus/random.h>\nint main(void) {\n" + body + "\n}\n";
}

/// Of the seeds from 1 to 1,000.
std::map<ir::Status, int> verdicts_on(const std::string& claim) {
    // The square keeps it from being reduced. It is below 1/4 with probability 1/2, and below 0.81 with 0.9.
    const ReadProgram source(with_main("double u = gr_uniform(0, 1);\n//@ passert " + claim + ";"));
    std::map<ir::Status, int> counts;
    for (uint64_t seed = 1; seed <= 1000; ++seed)
        ++counts[settle(source.linked(), {.seed = seed, .most_runs = 20'000}).findings.at(0).status];
    testing::Test::RecordProperty(claim, fmt::format("{} accepted", counts[ir::Status::Tested]));
    return counts;
}

TEST(Passert, AcceptsAClaimJustOnTheWrongSideNoMoreOftenThanItsConfidenceAllows) {
    EXPECT_LE(verdicts_on("u * u < 0.81, 0.9001, 0.95")[ir::Status::Tested], 50);
    const int at_low_confidence = verdicts_on("u * u < 0.25, 0.5001, 0.8")[ir::Status::Tested];
    EXPECT_LE(at_low_confidence, 200);
    EXPECT_GT(at_low_confidence, 0) << "the seeds do not change the samples";
}

TEST(Passert, AcceptsAClaimWithRoomToSpare) {
    EXPECT_GE(verdicts_on("u * u < 0.81, 0.85, 0.95")[ir::Status::Tested], 950);
}

TEST(SequentialTest, NeedsTheSuccessesThatTheMixtureDemands) {
    // After n successes the ratio is (2n choose n) / 4^n / 0.9^n, which first reaches 100 at n = 70.
    SequentialTest test(0.9, 0.01);
    while (test.decision() == Decision::Open)
        test.observe(true);
    EXPECT_EQ(test.decision(), Decision::AtLeast);
    EXPECT_EQ(test.observations(), 70U);
    EXPECT_NEAR(test.interval().low, 0.901, 0.001);
    EXPECT_EQ(test.interval().high, 1);
}

/// Each law of <gradus/random.h> is sampled, and held against its distribution function.
TEST(Passert, DrawsFollowTheirLaws) {
    constexpr size_t runs = 100'000;
    for (const char* condition : {"g < -4", "g < 1", "g < 2.5", "g < 7", "e < 0.1", "e < 2", "l < -4",
                                  "l < 1.5", "u < 0", "k < 0", "k == 3", "b", "g + h < 3"}) {
        const ReadProgram source(with_main(fmt::format(
            "double g = gr_gaussian(1, 2), h = gr_gaussian(0, 3), e = gr_exponential(3), l = gr_laplace(1, "
            "2);\n"
            "double u = gr_uniform(-1, 3); int k = gr_uniform_int(-2, 3); bool b = gr_bernoulli(0.3);\n"
            "//@ passert {}, 0.5, 0.9;",
            condition)));
        const Network network = extract(source.linked(), {"program"}).network_of(0);
        const double exact = reduce(network, 1e-6, 10'000).value().probability.low;
        std::vector<Outcome> outcomes(runs);
        NetworkSampler(network, 1, 1).run(0, outcomes);
        EXPECT_NEAR(static_cast<double>(std::ranges::count(outcomes, Outcome::Holds)) / runs, exact,
                    4.5 * std::sqrt(exact * (1 - exact) / runs))
            << condition;
    }
}

using Text = rc::Gen<std::string>;

/// `pattern`, with each of `$i`, `$d`, `$c` and `$s` replaced by an int, a double, a condition or a
/// statement. No statement has two draws whose order C leaves open, and none fails a check.
Text filled(const std::string& pattern, int depth) {
    using Patterns = std::vector<std::string>;
    static const std::map<char, std::pair<Patterns, Patterns>> leaves_and_branches = {
        {'i',
         {{"j", "k", "2", "-1", "byte", "a[k & 3]", "s.count"},
          {"($i + $i) % 50", "$i * $i % 7", "($i ^ $i)", "($c ? $i : $i)", "(int)($c)", "($i >> 1)"}}},
        {'d',
         {{"x", "y", "x", "0.5", "*p", "s.level", "k"},
          {"($d + $d)", "($d - $d)", "-3 * $d", "$d / 4", "fabs($d)", "(float)$d", "($c ? $d : $d)",
           "$d * $d"}}},
        {'c',
         {{"x < 0.5", "y >= x", "j == k", "k < 2"},
          {"$d < $d", "$d >= $d", "$i <= $i", "($c && $c)", "($c || !($c))"}}},
        {'s',
         {{"x = gr_gaussian(1, 2);", "y += gr_gaussian(0, 0.5);", "y = gr_uniform(-1, 2);",
           "x -= gr_exponential(2);", "s.level = gr_laplace(0, 1);", "k = gr_uniform_int(-1, 3);",
           "j += gr_bernoulli(0.3);", "a[gr_uniform_int(0, 3)]++;", "byte += 100 * gr_uniform_int(0, 2);",
           "p = gr_bernoulli(0.5) ? &y : &s.level;"},
          {"x = $d;", "*p = $d;", "k = $i;", "a[j & 3] = $i;", "s = stepped(s, $d);",
           "if ($c) { $s } else { $s }", "if ($c) { $s $s }", "if ($c && gr_bernoulli(0.5)) return 0;",
           "while (gr_bernoulli(0.3)) { $s }",
           "for (int n = 0; n < 3; n++) { int t[1] = {n}; if ($c) continue; $s if (t[0] == k) break; }",
           "switch (k) { case 0: $s case 1: $s break; default: $s }"}}},
    };
    return rc::gen::exec([=] {
        std::string text;
        for (size_t i = 0; i < pattern.size(); ++i) {
            if (pattern[i] != '$') {
                text += pattern[i];
                continue;
            }
            const auto& [leaves, branches] = leaves_and_branches.at(pattern[++i]);
            const bool is_leaf = depth == 0 || !*rc::gen::arbitrary<bool>();
            text += *filled(*rc::gen::elementOf(is_leaf ? leaves : branches), depth - 1);
        }
        return text;
    });
}

/// `trial` gives 0 if it does not reach the claim, 1 if it breaks it, and 2 if it meets it.
std::string trial_program(const std::string& statements, const std::string& condition) {
    return fmt::format(R"(double fabs(double);
        int putchar(int);
        struct state {{ int count; double level; }};
        static struct state stepped(struct state s, double by) {{
            if (by < 0) return s;
            s.count++;
            s.level += by;
            return s;
        }}
        static int trial(void) {{
            double x = gr_gaussian(0, 1), y = 1, *p = &y;
            int j = 0, k = gr_uniform_int(0, 2), a[4] = {{0}};
            unsigned char byte = 99;
            struct state s = {{0, 0.25}};
            {}
            bool holds = {};
            //@ passert holds, 0.5, 0.9;
            return 1 + holds;
        }}
        )",
                       statements, condition);
}

std::string run_directly(const std::string& prelude, const std::string& trial, size_t runs) {
    const ReadProgram source(fmt::format("#include <gradus/random.h>\n{}\n{}int main(void) {{ for (int i = "
                                         "0; i < {}; i++) putchar('0' + trial()); }}",
                                         prelude, trial, runs));
    const interpreter::Run run = interpreter::run(*source.module, {});
    RC_ASSERT(run.reason.empty());
    return run.output;
}

std::string run_network(const Network& network, size_t runs) {
    std::vector<Outcome> outcomes(runs);
    NetworkSampler(network, 1, 1).run(0, outcomes);
    std::string text;
    for (const Outcome outcome : outcomes)
        text += outcome == Outcome::Holds        ? '2'
                : outcome == Outcome::Breaks     ? '1'
                : outcome == Outcome::NotReached ? '0'
                                                 : '?';
    return text;
}

/// Macros by which the program gets the values that the network's first runs drew.
std::string replayed_draws(const Extraction& extraction, size_t runs) {
    std::string text = "static int next; static const double drawn[] = {";
    for (size_t run = 0; run < runs; ++run)
        for (const Sample::Draw& draw : extraction.sample(0, seed_of_run(1, run)).draws)
            text += fmt::format("{:a}, ", draw.value);
    text += "};\n#define gr_bernoulli(...) (drawn[next++] != 0)\n#define gr_uniform_int(...) "
            "(int)drawn[next++]\n";
    for (const char* law : {"uniform", "gaussian", "exponential", "laplace"})
        text += fmt::format("#define gr_{}(...) drawn[next++]\n", law);
    return text;
}

/// At a risk of one in a million.
Interval interval_of(const std::string& runs) {
    SequentialTest test(0.5, 1e-6);
    for (const char run : runs)
        if (run == '1' || run == '2')
            test.observe(run == '2');
    return test.interval();
}

bool overlap(Interval a, Interval b) {
    return a.low <= b.high && b.low <= a.high;
}

TEST(Passert, NetworksAgreeWithDirectRunsOfGeneratedPrograms) {
    int reduced = 0;
    int collapsed = 0;
    const auto property = [&] {
        const std::string statements = *filled("$s\n$s\n$s\n$s", 3);
        const std::string trial =
            trial_program(statements, *filled(*rc::gen::element<std::string>("$c", "$d < $d"), 2));
        RC_LOG() << trial;
        const ReadProgram source("#include <gradus/random.h>\n" + trial + "int main(void) { trial(); }");
        Extraction extraction = extract(source.linked(), {"program"});
        const Network network = extraction.network_of(0);

        // On the same draws, each run must end alike.
        constexpr size_t replayed = 40;
        RC_ASSERT(run_network(network, replayed) ==
                  run_directly(replayed_draws(extraction, replayed), trial, replayed));

        // The simplified forms have other draws, so only their frequencies can be compared.
        const Interval direct = interval_of(run_directly("", trial, 300));
        const Interval extracted = interval_of(run_network(network, 20'000));
        const Network smaller = collapse(network);
        collapsed += smaller.nodes.size() < network.nodes.size() ? 1 : 0;
        const Interval simplified = interval_of(run_network(smaller, 20'000));
        RC_ASSERT(overlap(simplified, direct) && overlap(simplified, extracted));
        if (const std::optional<Reduction> reduction = reduce(network, 1e-3, 1'000'000)) {
            ++reduced;
            RC_ASSERT(overlap(reduction->probability, direct) && overlap(reduction->probability, extracted));
        }
    };
    tests::expect_property(property, 60);
    EXPECT_GE(reduced, 10);
    EXPECT_GE(collapsed, 3);
}

} // namespace
} // namespace gradus::prob
