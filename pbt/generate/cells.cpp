// Statements that make, link, alias and end cells.
#include "pbt/generate/writer.h"

namespace gradus::pbt::generator {

size_t Writer::add_cell(const std::string& name, Parts parts) {
    scope_.objects.push_back({name, Rights::owning(parts)});
    return scope_.objects.size() - 1;
}

void Writer::add_pinned_cell(const std::string& name) {
    scope_.objects.push_back({name, Rights::owning(Whole), Whole});
}

size_t Writer::add_integers(const std::string& name) {
    scope_.objects.push_back({.name = name, .rights = Rights::owning(A), .is_cell = false});
    return scope_.objects.size() - 1;
}

void Writer::allocate(const std::string& name) {
    if (is_c0_) {
        line("struct cell* {} = alloc(struct cell);", name);
    } else {
        const bool is_zeroed = dice_.percent(65);
        line("struct cell* {0} = {1}sizeof *{0});", name, is_zeroed ? "calloc(1, " : "malloc(");
        line("if (!{}) abort();", name);
        if (!is_zeroed)
            line("*{} = (struct cell){{{}, {}}};", name, constant(), this->name());
    }
    add_cell(name, Everything);
}

void Writer::lose(size_t object, Parts parts) {
    for (Object& each : scope_.objects)
        if (each.is_alias || &each == &scope_.objects[object])
            each.rights = each.rights.beside(Rights::owning(parts));
}

void Writer::maybe_use_lost(size_t cell) {
    if (dice_.percent(60))
        recklessly([&] { declare("int", scope_.objects[cell].name + "->a"); });
}

bool Writer::new_cell() {
    allocate(fresh("c"));
    return true;
}

bool Writer::local_cell() {
    const std::string cell = fresh("c");
    if (dice_.percent(35))
        line("static struct cell {}[1];", cell);
    else
        line("struct cell {}[1] = {{{{{}, {}}}}};", cell, atom(), constant());
    add_pinned_cell(cell);
    return true;
}

bool Writer::alias() {
    const auto first = pick_cell({A});
    if (!first)
        return false;
    const Object one = scope_.objects[*first];
    const Object other = scope_.objects[*pick_cell({A})];
    const std::string cell = fresh("r");
    if (dice_.percent(50)) {
        line("struct cell* {} = {} ? {} : {};", cell, condition(), one.name, other.name);
    } else {
        line("struct cell* {} = {};", cell, one.name);
        line("if ({}) {} = {};", condition(), cell, other.name);
    }
    scope_.objects.push_back({cell, one.rights & other.rights, Everything, true});
    return true;
}

bool Writer::free_cell() {
    const auto cell = pick_cell(Rights::owning(Whole | Right), Everything);
    if (!cell)
        return false;
    line("free({}{});", scope_.objects[*cell].name, scope_.is_reckless && dice_.percent(15) ? "->row" : "");
    lose(*cell, Everything);
    maybe_use_lost(*cell);
    return true;
}

bool Writer::reallocate() {
    const auto old = pick_cell(Rights::owning(Whole | Right), Everything);
    if (!old)
        return false;
    const std::string cell = fresh("c");
    const int count = dice_.between(1, 2);
    line("struct cell* {0} = realloc({1}, {2} * sizeof *{0});", cell, scope_.objects[*old].name, count);
    line("if (!{}) abort();", cell);
    const Parts kept = count == 1 ? scope_.objects[*old].rights.write : Whole;
    lose(*old, Everything);
    add_cell(cell, kept);
    maybe_use_lost(*old);
    return true;
}

/// A pointer that outlives its cell, whose block is left in one of several ways.
bool Writer::dangle() {
    const std::string pointer = fresh("d");
    const std::string local = fresh("c");
    const std::string label = fresh("after");
    const std::string leave = dice_.pick<std::string>({";", "break;", "continue;", "goto " + label + ";"});
    line("struct cell* {} = 0;", pointer);
    line("do {{");
    nested([&] {
        line("struct cell {} = {{{}}};", local, constant());
        line("{} = &{};", pointer, local);
        add_pinned_cell(pointer);
        statement();
        line("{}", leave);
    });
    line("}} while (0);");
    if (leave.starts_with("goto"))
        line("{}:;", label);
    maybe_use_lost(add_cell(pointer, 0));
    return true;
}

bool Writer::push() {
    const auto head = pick_cell(Rights::owning(Next | Tail));
    if (!head)
        return false;
    const std::string list = scope_.objects[*head].name;
    const std::string cell = fresh("c");
    allocate(cell);
    line("{}->next = {}->next;", cell, list);
    line("{}->next = {};", list, cell);
    // Whatever is done to the list may now reach this cell.
    Object& added = scope_.objects.back();
    added = {cell, Rights::owning(dice_.percent(30) ? A | B : 0), Everything, true};
    return true;
}

bool Writer::pop() {
    const auto head = pick_cell(Rights::owning(Next | Tail));
    if (!head)
        return false;
    const std::string list = scope_.objects[*head].name;
    if (scope_.is_reckless && dice_.percent(60)) {
        line("{}->next = {};", list, scope_.objects[*pick_cell({})].name);
        return true;
    }
    const std::string cell = fresh("c");
    line("struct cell* {} = {}->next;", cell, list);
    line("if ({0} != {1}) {2}->next = {0}->next;", cell, null(), list);
    if (!is_c0_)
        line("free({});", cell);
    add_cell(cell, 0);
    return true;
}

bool Writer::descend() {
    const auto head = pick_cell({Next | Tail});
    if (!head)
        return false;
    const Object list = scope_.objects[*head];
    const std::string cell = fresh("r");
    line("if ({}->next != {}) {{", list.name, null());
    nested([&] {
        line("struct cell* {} = {}->next;", cell, list.name);
        const Parts written = includes(list.rights.write, Tail) ? Everything : 0;
        scope_.objects.push_back({cell, {Everything, written}, Everything, true});
        statements(2);
    });
    line("}}");
    return true;
}

/// The invariant owns the rest of the list, or nothing, or is `?`.
bool Writer::walk() {
    const auto head = pick_cell({Everything});
    if (!head)
        return false;
    const Object list = scope_.objects[*head];
    const std::string cell = fresh("r");
    const bool may_write = includes(list.rights.write, Everything);
    const std::string owning = fmt::format("list({})", cell);
    const std::string invariant =
        dice_.pick<std::string>({may_write ? owning : "? && " + owning, "? && " + owning, "?", "true"});
    if (!invariant.ends_with(owning))
        excuse();
    const std::string total = declare("int", "0");
    line("for (struct cell* {0} = {1}; {0} != {2}; {0} = {0}->next)", cell, list.name, null());
    line("/*@ loop_invariant {}; @*/ {{", invariant);
    nested([&] {
        line("{} ^= {}->a;", total, cell);
        if (may_write && invariant != "true")
            line("{}->a = {};", cell, constant());
    });
    line("}}");
    return true;
}

} // namespace gradus::pbt::generator
