// Statements that compute, read and write integers.
#include "pbt/generate/writer.h"

namespace gradus::pbt::generator {

std::string Writer::declare(const std::string& type, const std::string& initial) {
    std::string variable = fresh("t");
    line("{} {} = {};", type, variable, initial);
    scope_.places.push_back({variable});
    return variable;
}

bool Writer::compute() {
    const std::string computed = value();
    // Formulas are exact and C is not, so this may be false from the start.
    scope_.facts.push_back({declare(integer_type(), computed) + " == " + computed});
    return true;
}

bool Writer::load() {
    const auto place = pick_place(false, true);
    if (place)
        scope_.facts.push_back({declare(is_c0_ ? "int" : "long", place->text) + " == " + place->text, place});
    return place.has_value();
}

bool Writer::store() {
    const auto place = pick_place(true, dice_.percent(80));
    if (!place)
        return false;
    const std::string stored = dice_.percent(55) ? constant() : value(1);
    line("{} = {};", place->text, stored);
    scope_.facts.push_back({place->text + " == " + stored, place});
    return true;
}

/// What comes back from a narrow field need not be what went in.
bool Writer::narrow() {
    const auto cell = pick_cell(Rights::owning(Narrow));
    if (!cell)
        return false;
    const std::string field =
        scope_.objects[*cell].name + dice_.pick({"->bits", "->bits", "->flag", "->byte"});
    const std::string assignment = field + " = " + atom();
    if (dice_.percent(50))
        line("{};", assignment);
    else
        declare("int", "(" + assignment + ")");
    declare("int", field);
    return true;
}

bool Writer::update() {
    const auto place = pick_place(true);
    if (!place)
        return false;
    const std::string op =
        dice_.pick({"+", "+", "+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"});
    const std::string step = dice_.pick({"++", "--"});
    if (dice_.percent(65))
        line("{} {}= {};", place->text, op, operand_for(op, 0));
    else if (is_c0_)
        line("{}{};", place->text, step);
    else
        declare("long", fmt::format(fmt::runtime(dice_.pick({"({0}){1}", "{1}({0})"})), place->text, step));
    return true;
}

bool Writer::print() {
    if (is_c0_)
        line("printint({});", value(1));
    else
        line(R"(printf("%ld\n", (long){});)", value(1));
    return true;
}

/// Copies memory to variables, where a planted assertion can name it, and prints the variables.
void Writer::look_at_memory() {
    for (int count = dice_.between(1, 3); count > 0; --count)
        load();
    std::string format;
    std::string arguments;
    for (const std::string& variable : names()) {
        format += "%ld ";
        arguments += is_c0_ ? fmt::format("printint({}); ", variable) : ", (long)" + variable;
    }
    if (is_c0_)
        line("{}printchar('\\n');", arguments);
    else
        line(R"(printf("{}\n"{});)", format, arguments);
}

bool Writer::take_address() {
    const std::string pointer = fresh("w");
    if (const auto cell = pick_cell({A | B}); cell && dice_.percent(50)) {
        line("int* {} = &{}->a + ({} & 1);", pointer, scope_.objects[*cell].name, name());
        scope_.places.push_back({"(*" + pointer + ")", cell, A | B});
        return true;
    }
    const std::string variable = fresh("v");
    const bool is_array = dice_.percent(40);
    if (is_array)
        line("int {}[3] = {{{}, {}}};", variable, atom(), constant());
    else
        line("int {} = {};", variable, atom());
    line("int* {} = {}{};", pointer, is_array ? "1 + " : "&", variable);
    const size_t object = add_integers(variable);
    scope_.places.push_back({is_array ? variable + "[k % 3 != 0]" : variable, object});
    scope_.places.push_back({"(*" + pointer + ")", object});
    return true;
}

bool Writer::static_counter() {
    const std::string counter = fresh("n");
    line("static int {} = {};", counter, dice_.between(0, 3));
    if (dice_.percent(50))
        line("{}++;", counter);
    else
        line("{} = x;", counter);
    scope_.places.push_back({counter});
    return true;
}

/// On one run the variable has no value, and a verifier must not choose one for it.
bool Writer::leave_unset() {
    const std::string variable = fresh("t");
    const std::string run = one_run();
    const std::string given = constant();
    excuse();
    line("int {};", variable);
    line("if (!({})) {} = {};", run, variable, given);
    line("//@ assert {} ==> {} == {};", run, variable, given);
    return true;
}

bool Writer::copy_struct() {
    const auto source = pick_cell({Whole});
    const auto target = pick_cell(Rights::owning(Whole));
    if (!source)
        return false;
    const std::string copy = fresh("s");
    line("struct cell {} = *{};", copy, scope_.objects[*source].name);
    if (target) {
        line("{}.next = {}->next;", copy, scope_.objects[*target].name);
        line("*{} = {};", scope_.objects[*target].name, copy);
    }
    scope_.places.push_back({copy + dice_.pick({".a", ".b", ".bits"})});
    return true;
}

bool Writer::call_library() {
    const auto target = pick_cell(Rights::owning(A | B));
    if (!target)
        return false;
    const std::string& cell = scope_.objects[*target].name;
    const std::string& source = scope_.objects[*pick_cell({A})].name;
    if (dice_.percent(50))
        line("memset({}, {}, {});", cell, dice_.between(0, 2), dice_.between(0, scope_.is_reckless ? 48 : 8));
    else
        line("memcpy(&{}->b, &{}->a, {});", cell, source, dice_.between(1, scope_.is_reckless ? 8 : 4));
    return true;
}

} // namespace gradus::pbt::generator
