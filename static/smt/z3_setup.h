// How Z3 is set up, asked and metered, for every solver. Only this folder may include it.
#pragma once

#include "static/smt/answer.h"

#include <z3++.h>

#include <cstring>
#include <mutex>

namespace gradus::smt {

/// Z3 4.8's non-linear procedures have loops that count no resources. A backstop against them gives a budget
/// about a hundred times as long as it should take.
inline constexpr unsigned units_per_backstop_millisecond = 20;

/// Before the first context is made.
inline void configure_z3() {
    static std::once_flag once;
    std::call_once(once, [] {
        z3::set_param("model.compact", false);
        z3::set_param("warning", false);
    });
}

/// Z3's core solver, with no preprocessing. It leaves Ctrl-C alone.
inline z3::solver plain_solver(z3::params parameters) {
    z3::solver solver(parameters.ctx(), z3::solver::simple());
    parameters.set("ctrl_c", false);
    solver.set(parameters);
    return solver;
}

/// An error, as from a tactic that does not apply, is Unknown.
inline Answer answer_of(const z3::solver& solver) {
    const Z3_lbool answer = Z3_solver_check(solver.ctx(), solver);
    return answer == Z3_L_TRUE    ? Answer::Satisfiable
           : answer == Z3_L_FALSE ? Answer::Unsatisfiable
                                  : Answer::Unknown;
}

/// By the context, since it was made.
inline uint64_t resources_used(const z3::stats& statistics) {
    for (unsigned i = statistics.size(); i-- > 0;)
        if (std::strcmp(Z3_stats_get_key(statistics.ctx(), statistics, i), "rlimit count") == 0)
            return statistics.is_uint(i) ? statistics.uint_value(i)
                                         : static_cast<uint64_t>(statistics.double_value(i));
    return 0;
}

} // namespace gradus::smt
