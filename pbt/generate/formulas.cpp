// Formulas, and the annotations that are statements.
#include "pbt/generate/writer.h"

namespace gradus::pbt::generator {
namespace {

enum Trait : unsigned { OnlyC = 1, Imprecise = 2, Loan = 4, Uncertain = 8 };

struct Pattern {
    unsigned weight;
    const char* formula; ///< `{0}` is the cell.
    Parts parts;
    unsigned traits = 0;
};

const std::vector<Pattern> patterns = {
    {3, "true", 0},
    {8, "acc({0}->a)", A},
    {2, "acc({0}->b)", B},
    {5, "acc({0}->a) && acc({0}->b)", A | B},
    {5, "pair({0})", A | B},
    {5, "list({0}) && {0} != NULL", Everything},
    {2, "(x > 0 ? acc({0}->a) && acc({0}->b) : pair({0}))", A | B},
    {2, "(x > 0 ? acc({0}->a) : acc({0}->b))", A | B, Uncertain},
    {1, "either({0}, x)", A | B, Uncertain},
    {1, "(k % 2 == 0 ==> acc({0}->a))", A, Uncertain},
    {2, "vague({0})", A, Imprecise},
    {2, "wrapped({0})", A | B, Imprecise},
    {1, "hazy({0})", A | B, Imprecise | Uncertain},
    {4, "acc(*{0})", Whole, OnlyC},
    {4, "acc(*{0}) && freeable({0})", Whole | Right, OnlyC},
    {1, "acc({0}->a) && acc({0}->row[0..3])", A | Row, OnlyC},
    {1, "(\\forall j in 0..3: acc({0}->row[j]))", Row, OnlyC},
    {1, "acc(((char*){0})[0..8])", A | B, OnlyC},
    {1, "acc(((char*){0})[1..6])", A | B, OnlyC | Uncertain},
    {4, "readable({0}->a)", A, Loan},
    {2, "readable(pair({0}))", A | B, Loan},
    {2, "readable(*{0})", Whole, Loan | OnlyC},
    {2, "readable(list({0})) && {0} != NULL", Everything, Loan},
};

} // namespace

Share Writer::pick_share(const std::string& cell, Rights available, bool may_borrow) {
    const unsigned barred = (is_c0_ ? OnlyC : 0) | (may_borrow ? 0 : Loan);
    for (;;) {
        const Pattern pattern = dice_.weighted(patterns);
        const Rights claims = {pattern.parts, (pattern.traits & Loan) != 0 ? 0 : pattern.parts};
        if ((pattern.traits & barred) == 0 && available.covers(claims))
            return {fmt::format(fmt::runtime(pattern.formula), cell), claims,
                    (pattern.traits & Uncertain) != 0 ? Rights() : claims, (pattern.traits & Imprecise) != 0};
    }
}

/// Plausible, and sometimes false.
std::string Writer::claim() {
    if (!scope_.facts.empty() && dice_.percent(65)) {
        const Fact fact = dice_.pick(scope_.facts);
        if (!fact.reads || scope_.may_read(*fact.reads) || dice_.percent(30))
            return fact.formula;
    }
    const auto first = pick_cell({A | B});
    const auto second = pick_cell({A});
    if (!first || dice_.percent(45))
        return fmt::format("{} {} {}", value(1), comparison(), atom());
    const std::string& cell = scope_.objects[*first].name;
    const std::string& other = scope_.objects[*second].name;
    switch (dice_.below(is_c0_ ? 4 : 6)) {
    case 0:
        return fmt::format("{} != {}", cell, first == second ? "NULL" : other);
    case 1:
        return fmt::format("(unfolding pair({0}) in ({0}->a)) {1} {2}", cell, comparison(), atom());
    case 2:
        return fmt::format("sum({}) {} {}", cell, comparison(), atom());
    case 3:
        return fmt::format("({} ? {}->a == {} : {}->b == {})", condition(), cell, atom(), cell, atom());
    default:
        return fmt::format("(\\{} j in 0..{}: {}->row[j] {} {})", dice_.pick({"forall", "exists"}),
                           dice_.between(0, 3), cell, comparison(), constant());
    }
}

bool Writer::assert_claim() {
    excuse();
    line("//@ assert {} ==> {};", one_run(), claim());
    return true;
}

/// Reckless code may name one cell twice, or what it does not hold.
bool Writer::assert_shares() {
    const auto first = pick_cell({A});
    const auto second = dice_.percent(40) ? first : pick_cell({A});
    if (!first)
        return false;
    const Object& cell = scope_.objects[*first];
    const Object& other = scope_.objects[*second];
    const auto held = [&](const Object& object) {
        return Rights::owning(scope_.is_reckless ? Everything : object.rights.read);
    };
    const Share share = pick_share(cell.name, held(cell), false);
    const bool may_overlap = !scope_.is_reckless && (first == second || cell.is_alias || other.is_alias);
    const Share more =
        pick_share(other.name, may_overlap ? held(other).beside(share.claims) : held(other), false);
    if (share.is_doubtful() || more.is_doubtful())
        excuse();
    line("//@ assert {} && {};", share.formula, more.formula);
    return true;
}

bool Writer::fold() {
    const auto first = pick_cell({A | B});
    if (!first)
        return false;
    const Object& cell = scope_.objects[*first];
    const Object& other = scope_.objects[*pick_cell({A})];
    std::vector<std::string> instances = {
        fmt::format("{}({})", dice_.pick({"pair", "pair", "vague", "wrapped"}), cell.name),
        fmt::format("holds({0}, {1})", cell.name, scope_.is_reckless ? atom() : cell.name + "->a"),
        fmt::format("either({}, {})", cell.name, name())};
    if (scope_.is_reckless || includes(cell.rights.read, Everything))
        instances.push_back(fmt::format("list({}{})", cell.name, dice_.pick({"", "->next"})));
    if (scope_.is_reckless || (&cell != &other && !cell.is_alias && !other.is_alias))
        instances.push_back(fmt::format("both({}, {})", cell.name, other.name));
    const std::string instance = dice_.pick(instances);
    line("//@ {} {};", dice_.pick({"fold", "fold", "unfold"}), instance);
    scope_.facts.push_back({instance, Place{.object = first}});
    return true;
}

} // namespace gradus::pbt::generator
