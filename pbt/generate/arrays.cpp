// Statements on arrays whose size depends on the input, and on strings.
#include "pbt/generate/writer.h"

namespace gradus::pbt::generator {

/// Makes an array of `k + 1` integers, and fills it in a loop.
bool Writer::fill_array() {
    const std::string array = fresh("u");
    const std::string counter = fresh("i");
    const std::string filler = dice_.pick<std::string>({"x", "k", "3"});
    excuse();
    if (dice_.percent(30)) {
        line("int {}[k + 1];", array);
    } else {
        line("int* {0} = calloc(k + 1, sizeof *{0});", array);
        line("if (!{}) abort();", array);
    }
    // The second range leaves out the last element on one run, and the third shrinks as the loop goes.
    const std::string owned = dice_.pick<std::string>(
        {"0..k + 1", fmt::format("0..({} ? k : k + 1)", one_run()), counter + "..k + 1"});
    std::string invariant =
        fmt::format("{}0 <= {} && acc({}[{}])", dice_.pick({"", "", "? && "}), counter, array, owned);
    if (dice_.percent(50))
        invariant += fmt::format(R"( && \forall j in 0..{}: {}[j] == {})", counter, array, filler);
    const std::string overrun = dice_.percent(20) ? fmt::format(" + ({})", one_run()) : "";
    line("for (int {0} = 0; {0} <= k{1}; {0}++) /*@ loop_invariant {2}; @*/", counter, overrun, invariant);
    line("    {}[{}] = {};", array, counter, filler);

    const size_t object = add_integers("*" + array);
    for (const char* index : {"0", "k", "k / 2"})
        scope_.places.push_back({fmt::format("{}[{}]", array, index), object});
    return true;
}

/// A literal may be read up to its terminator, and never written.
bool Writer::use_string() {
    const std::string text = fresh("z");
    if (dice_.percent(50))
        line(R"(char* {} = "a%\"\\b";)", text);
    else
        line(R"(char {}[4] = "abc{}";)", text, scope_.is_reckless ? "d" : "");
    if (scope_.is_reckless && dice_.percent(40))
        line("{}[1] = 0;", text);
    if (dice_.percent(50))
        declare("long", fmt::format("strlen({})", text));
    else
        declare("int", fmt::format("{}[{}]", text, scope_.is_reckless ? name() : "k & 3"));
    return true;
}

} // namespace gradus::pbt::generator
