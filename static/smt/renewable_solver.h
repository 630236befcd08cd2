// When Z3 4.8 is cut short, it may keep facts of a scope past its pop, and then call anything unsatisfiable.
// Only this folder may include this.
#pragma once

#include "static/smt/z3_setup.h"

#include <vector>

namespace gradus::smt {

/// A solver of Z3's that is replaced once it has been cut short. That waits until the next check, when there
/// may be less to tell the new one.
class RenewableSolver {
public:
    explicit RenewableSolver(const z3::params& parameters)
        : parameters_(parameters), solver_(plain_solver(parameters)) {}

    void push();
    /// It does not throw, since destructors pop.
    void pop(unsigned scopes);
    void add(const z3::expr& formula);
    [[nodiscard]] Answer check();

    [[nodiscard]] z3::model model() const { return solver_.get_model(); }
    [[nodiscard]] z3::stats statistics() const { return solver_.statistics(); }

private:
    void renew();

    z3::params parameters_;
    z3::solver solver_;
    std::vector<std::vector<z3::expr>> told_ = {{}}; ///< Before the first push, and then in each scope.
    bool was_cut_short_ = false;
};

} // namespace gradus::smt
