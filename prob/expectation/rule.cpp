#include "prob/expectation/rule.h"

#include "prob/expectation/verify.h"

#include <algorithm>
#include <array>

namespace gradus::heyvl {
namespace {

constexpr int max_copies = 10'000;

#define RULE(name) &name##_rule,
constexpr std::array all_rules = {
#include "prob/expectation/rules/list.def"
};
#undef RULE

} // namespace

std::vector<const RuleSyntax*> rule_syntaxes() {
    std::vector<const RuleSyntax*> syntaxes;
    std::ranges::transform(all_rules, std::back_inserter(syntaxes),
                           [](const Rule* rule) { return &rule->syntax; });
    return syntaxes;
}

const Rule& rule_of(const RuleSyntax& syntax) {
    return **std::ranges::find(all_rules, &syntax, [](const Rule* rule) { return &rule->syntax; });
}

std::string_view object_to_many_copies(const std::vector<Expr>& arguments) {
    return *arguments[0]->literal() > max_copies ? "k can be at most 10000" : "";
}

} // namespace gradus::heyvl
