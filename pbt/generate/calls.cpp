// Functions, their contracts, and calls of them.
#include "pbt/generate/writer.h"

namespace gradus::pbt::generator {
namespace {

/// In every scope, the global is the first object.
constexpr size_t global = 0;
constexpr std::array cell_names = {"g", "p", "q"};

void conjoin(std::string& formula, const std::string& conjunct) {
    if (conjunct != "true")
        formula = formula == "true" ? conjunct : formula + " && " + conjunct;
}

} // namespace

struct Writer::Contract {
    Signature signature;
    std::string precondition = "true", postcondition = "true";
    Scope entry;
    std::array<Parts, 3> returned = {}; ///< What `ensures` surely owns.
    std::string epilogue;               ///< Comes before each `return`, to establish `ensures`.
    bool has_doubtful_postcondition = false;
};

/// Covers each row of the table of transfers.
Writer::Contract Writer::contract_for(const std::array<Object, 3>& offered, bool is_aliased) {
    Contract contract{.signature = {.name = fresh("f"), .allows_aliases = is_aliased}};
    Signature& signature = contract.signature;
    signature.is_imprecise = dice_.percent(30);
    if (signature.is_imprecise)
        contract.precondition = "?";
    if (dice_.percent(25))
        contract.postcondition = "?";

    std::array<Share, 3> shares;
    Rights unclaimed = Rights::owning(Everything);
    for (const size_t i : {1, 2, 0}) {
        const bool is_left_out = dice_.percent(i == global ? 70 : signature.is_imprecise ? 50 : 0);
        Share& share = shares[i];
        share = pick_share(cell_names[i], is_left_out ? Rights() : offered[i].rights & unclaimed, true);
        if (is_aliased)
            unclaimed = unclaimed.beside(share.claims);
        if (i == 2 && is_aliased && share.claims.read == 0 && includes(shares[1].grants.write, A) &&
            includes(offered[i].rights.write, A))
            share = {"(p != q ==> acc(q->a))", Rights::owning(A), Rights::owning(A)};
        conjoin(contract.precondition, share.formula);
        signature.is_imprecise |= share.is_imprecise;
        signature.has_doubtful_precondition |= share.is_doubtful();

        if (!is_aliased && (offered[i].pinned & share.claims.write) == 0 && dice_.percent(30)) {
            signature.keeps[i] = share.claims.write;
        } else if (share.claims.write != 0 && (contract.postcondition != "?" || dice_.percent(50))) {
            conjoin(contract.postcondition, share.formula);
            contract.returned[i] = share.grants.write;
            contract.has_doubtful_postcondition |= share.is_doubtful();
        }
    }

    contract.entry = {.fixed = {"k", "x"}, .depth = 1, .is_imprecise = signature.is_imprecise};
    for (size_t i = 0; i < shares.size(); ++i) {
        signature.needs[i] = signature.is_imprecise ? offered[i].rights : shares[i].claims;
        contract.entry.objects.push_back({cell_names[i],
                                          signature.is_imprecise ? offered[i].rights : shares[i].grants,
                                          Everything & ~signature.keeps[i], is_aliased, offered[i].is_cell});
    }
    return contract;
}

/// Adds claims about values: some that the body will keep, and some for one run that it may break.
void Writer::add_value_claims(Contract& contract) {
    for (size_t i = 0; i < cell_names.size(); ++i) {
        const char* cell = cell_names[i];
        if (!includes(contract.returned[i], A) || contract.signature.allows_aliases || dice_.percent(45))
            continue;
        const std::string stored = dice_.pick<std::string>({"x", "k", std::to_string(dice_.between(0, 8))});
        if (dice_.percent(50)) {
            conjoin(contract.postcondition, fmt::format("{}->a == {}", cell, stored));
            contract.epilogue += fmt::format("{}->a = {}; ", cell, stored);
        } else if (dice_.percent(50)) {
            conjoin(contract.postcondition, fmt::format(R"({0}->a == \old({0}->a))", cell));
            contract.entry.objects[i].rights.write &= ~(A | Right);
        } else {
            conjoin(contract.postcondition,
                    fmt::format(R"(({0} ==> {1}->a {2} \old({1}->a)))", one_run(), cell, comparison()));
            contract.has_doubtful_postcondition = true;
        }
    }
    if (dice_.percent(20)) {
        conjoin(contract.postcondition, fmt::format(R"(({} ==> \result {} {}))", one_run(), comparison(),
                                                    dice_.pick({"0", "x", "k"})));
        contract.has_doubtful_postcondition = true;
    }
    if (dice_.percent(20)) {
        const bool may_read = includes(contract.entry.objects[1].rights.read, A);
        conjoin(contract.precondition,
                fmt::format("({} ==> {})", one_run(),
                            dice_.pick({"x > 0", "p != q", may_read ? "p->a > 0" : "x < 0"})));
        contract.signature.has_doubtful_precondition = true;
    }
}

/// Breaks off the present function to write another, but for its last brace.
void Writer::write_function(const Action& definition) {
    std::string outer_text = std::exchange(text_, "");
    Scope outer_scope = std::exchange(scope_, {});
    definition();
    functions_ += std::exchange(text_, std::move(outer_text)) + "}\n";
    scope_ = std::move(outer_scope);
}

Signature Writer::function_for(const std::array<Object, 3>& offered, bool is_aliased) {
    Contract contract = contract_for(offered, is_aliased);
    add_value_claims(contract);
    write_function([&] { write_definition(contract); });
    return signatures_.emplace_back(contract.signature);
}

void Writer::write_definition(const Contract& contract) {
    const Signature& signature = contract.signature;
    line("//@ requires {};", contract.precondition);
    line("//@ ensures {};", contract.postcondition);
    line("{}int {}(struct cell* p, struct cell* q, int k, int x) {{",
         !is_c0_ && dice_.percent(50) ? "static " : "", signature.name);
    scope_ = contract.entry;
    if (contract.has_doubtful_postcondition)
        excuse();
    scope_.jumps.push_back(fmt::format("{{ {}return {}; }}", contract.epilogue, dice_.pick({"0", "x", "k"})));
    const bool may_recurse =
        signature.keeps == std::array<Parts, 3>{} && !signature.has_doubtful_precondition;
    statements(4);
    if (may_recurse && dice_.percent(18))
        recurse(signature.name);
    look_at_memory();
    if (!contract.epilogue.empty())
        line("{}", contract.epilogue);
    if (dice_.percent(15))
        line("if ({}) return {}; else return {};", condition(), name(), constant());
    else
        line("return {};", name());
}

/// The inner call may change a static local behind the back of the outer one.
void Writer::recurse(const std::string& function) {
    const std::string depth = fresh("n");
    const bool has_static = !is_c0_ && dice_.percent(60);
    excuse();
    if (has_static)
        line("static int {0}; {0} = k;", depth);
    line("if (k > 2) {}(p, q, k - 3, x);", function);
    if (has_static)
        line("//@ assert {} ==> {} == k;", one_run(), depth);
}

void Writer::write_call(const Signature& callee, const std::array<size_t, 3>& cells) {
    if (callee.has_doubtful_precondition)
        excuse();
    if (dice_.percent(50))
        store();
    std::string function = callee.name;
    if (!is_c0_ && dice_.percent(10)) {
        function = fresh("h");
        line("int (*{})(struct cell*, struct cell*, int, int) = {};", function, callee.name);
    }
    declare("int", fmt::format("{}({}, {}, k, {})", function, scope_.objects[cells[1]].name,
                               scope_.objects[cells[2]].name, dice_.percent(75) ? "x" : atom()));
    for (size_t i = 0; i < cells.size(); ++i)
        lose(cells[i], callee.keeps[i]);
    if (dice_.percent(50))
        load();
    for (size_t i = 0; i < cells.size(); ++i)
        if (includes(callee.keeps[i], A))
            maybe_use_lost(cells[i]);
}

bool Writer::call_new() {
    const auto first = pick_cell({A});
    if (functions_left_ == 0 || !first)
        return false;
    --functions_left_;
    const std::array cells = {global, *first, *pick_cell({dice_.percent(85) ? A : 0U})};
    std::array<Object, 3> offered;
    bool is_aliased = cells[1] == cells[2];
    for (size_t i = 0; i < cells.size(); ++i) {
        offered[i] = scope_.objects[cells[i]];
        is_aliased |= i != global && (offered[i].is_alias || cells[i] == global);
        if (scope_.is_reckless && offered[i].is_cell)
            offered[i].rights = Rights::owning(i == global ? Whole : Everything);
    }
    write_call(function_for(offered, is_aliased && !scope_.is_reckless), cells);
    return true;
}

bool Writer::call_again() {
    const auto first = pick_cell({});
    if (signatures_.empty() || !first)
        return false;
    const Signature callee = dice_.pick(signatures_);
    const std::array cells = {global, *first, *pick_cell({})};
    bool fits = callee.allows_aliases || cells[1] != cells[2];
    for (size_t i = 0; i < cells.size(); ++i) {
        const Object& cell = scope_.objects[cells[i]];
        fits &= cell.rights.covers(callee.needs[i]) && (cell.pinned & callee.keeps[i]) == 0 &&
                (callee.allows_aliases || i == global || (!cell.is_alias && cells[i] != global));
    }
    if (fits || scope_.is_reckless)
        write_call(callee, cells);
    else
        recklessly([&] { write_call(callee, cells); });
    return true;
}

/// Calls a function that allocates a cell, puts it before a list, and hands back more or less of it.
bool Writer::call_maker() {
    struct Maker {
        const char* contract;
        Parts gives;
    };
    const auto head = pick_cell(Rights::owning(Next | Tail));
    const Maker maker = dice_.pick<Maker>({
        {R"(requires list(rest); ensures list(\result) && \result != NULL;)", Everything},
        {R"(requires list(rest); ensures ? && \result != NULL;)", Everything},
        {"requires ?; ensures ?;", Everything},
        {R"(requires true; ensures pair(\result) && \result->a == x;)", A | B},
        {R"(requires true; ensures acc(\result->b);)", B},
    });
    const std::string function = fresh("make");
    write_function([&] {
        line("//@ {}", maker.contract);
        line("struct cell* {}(int x, struct cell* rest) {{", function);
        scope_ = {.fixed = {"x"}, .depth = 1};
        allocate("c");
        line("c->a = x;");
        line("c->next = rest;");
        line("return c;");
    });

    if (head && maker.gives == Everything && dice_.percent(60)) {
        line("{0}->next = {1}(x, {0}->next);", scope_.objects[*head].name, function);
        return true;
    }
    const std::string call = fmt::format("{}({}, {})", function, name(), null());
    if (scope_.is_reckless || (includes(maker.gives, A) && dice_.percent(20))) {
        declare("int", call + "->a");
        return true;
    }
    const std::string cell = fresh("c");
    line("struct cell* {} = {};", cell, call);
    add_cell(cell, maker.gives);
    return true;
}

} // namespace gradus::pbt::generator
