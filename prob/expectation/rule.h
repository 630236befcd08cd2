// A loop rule turns a loop into core statements, and conditions to prove beside them. Each is a file in
// rules/, and is listed in rules/list.def.
#pragma once

#include "prob/expectation/loop_site.h"

namespace gradus::heyvl {

enum class FixedPoint { Least, Greatest };

struct Encoding {
    Block statements;
    /// The statements bound this fixed point from that side.
    FixedPoint fixed_point = FixedPoint::Least;
    Side side = Side::Lower;
    std::string objection; ///< If it is not empty, they bound nothing, and this says why.
    std::vector<Goal> conditions;
};

struct Rule {
    RuleSyntax syntax;
    Encoding (*encode)(const LoopSite& loop);
};

#define RULE(name) extern const Rule name##_rule;
#include "prob/expectation/rules/list.def"
#undef RULE

const Rule& rule_of(const RuleSyntax& syntax);

/// For RuleSyntax::objection, where the first argument counts copies of the body.
std::string_view object_to_many_copies(const std::vector<Expr>& arguments);

} // namespace gradus::heyvl
