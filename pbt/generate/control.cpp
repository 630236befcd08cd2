// Branches, jumps and loops.
#include "pbt/generate/writer.h"

namespace gradus::pbt::generator {

/// Writes the inside of a block. What it frees stays freed, unless it is there for just one run.
void Writer::nested(const Action& body, bool is_on_every_run) {
    Scope outer = scope_;
    ++scope_.depth;
    body();
    for (size_t index = 0; is_on_every_run && index < outer.objects.size(); ++index)
        outer.objects[index].rights = outer.objects[index].rights & scope_.objects[index].rights;
    scope_ = std::move(outer);
}

void Writer::recklessly(const Action& body) {
    excuse();
    line("if ({}) {{", one_run());
    nested(
        [&] {
            scope_.is_reckless = true;
            body();
        },
        false);
    line("}}");
}

bool Writer::misbehave() {
    if (scope_.is_reckless)
        return false;
    recklessly([&] { statement(); });
    return true;
}

bool Writer::branch() {
    const std::string test = condition();
    line("if ({}) {{", test);
    nested([&] { statements(2); });
    if (dice_.percent(50)) {
        line("}} else {{");
        nested([&] { statements(2); });
    }
    line("}}");
    scope_.facts.push_back({test});
    return true;
}

bool Writer::select() {
    line("switch ({}) {{", dice_.percent(60) ? "k" : name());
    const int first = dice_.between(-1, 2);
    for (const std::string& label :
         {fmt::format("case {}", first), dice_.pick<std::string>({"default", "case 3", "case 3 ... 4"})}) {
        line("{}: {{", label);
        nested([&] {
            scope_.jumps.emplace_back("break;");
            statement();
            if (dice_.percent(50))
                line("break;");
        });
        line("}}");
    }
    line("}}");
    return true;
}

bool Writer::jump() {
    if (scope_.jumps.empty())
        return false;
    const std::string target = dice_.percent(50) ? scope_.jumps.back() : dice_.pick(scope_.jumps);
    line("if ({}) {}", condition(), target);
    return true;
}

bool Writer::skip() {
    const std::string label = fresh("after");
    line("{{");
    nested([&] {
        scope_.jumps.push_back("goto " + label + ";");
        statements(2);
        jump();
        statement();
    });
    line("}}");
    line("{}:;", label);
    return true;
}

bool Writer::deny() {
    recklessly([&] { line("if ({}) __builtin_unreachable();", condition()); });
    return true;
}

/// Also narrows `inside`, the objects as the body sees them, to what the invariant lets it write.
std::string Writer::invariant(const std::string& counter, std::vector<Object>& inside) {
    bool is_imprecise = dice_.percent(30);
    std::string formula = fmt::format("{}0 <= {}", is_imprecise ? "? && " : "", counter);
    std::vector<Parts> owned(inside.size());
    bool has_alias = false;
    bool has_any = false;
    for (size_t index = 0; index < inside.size(); ++index) {
        const Object& object = inside[index];
        if (object.rights.write == 0 || has_alias || (object.is_alias && has_any) || dice_.percent(45))
            continue;
        const Share share = object.is_cell ? pick_share(object.name, object.rights, false)
                                           : Share{"acc(" + object.name + ")", {}, Rights::owning(A)};
        if (share.is_doubtful())
            excuse();
        formula += " && " + share.formula;
        owned[index] = share.grants.write;
        is_imprecise |= share.is_imprecise;
        has_alias |= object.is_alias;
        has_any = true;
    }
    if (dice_.percent(25)) {
        excuse();
        formula += fmt::format(" && ({} ==> {})", one_run(),
                               dice_.percent(50) ? claim() : fmt::format("{} {} 1", counter, comparison()));
    }
    for (size_t index = 0; !is_imprecise && index < inside.size(); ++index)
        inside[index].rights.write = owned[index];
    return formula;
}

bool Writer::loop() {
    enum Form { For, While, Do, Goto };
    const auto form =
        static_cast<Form>(dice_.pick({0, 0, 1, is_c0_ ? 0 : 2, is_c0_ ? 1 : dice_.between(2, 3)}));
    const std::string counter = fresh("i");
    const std::string label = fresh("again");
    const std::string bound = dice_.pick({"2", "2", "3", "k", "1"});
    std::string guard = counter + " < " + bound;
    if (dice_.percent(25))
        guard += fmt::format(" && {} != 77", atom());

    std::vector<Object> inside = scope_.objects;
    std::string clauses;
    if (form != Goto && dice_.percent(80)) {
        clauses = "loop_invariant " + invariant(counter, inside) + ";";
        if (form != Do && dice_.percent(20))
            clauses += fmt::format(" decreases {} - {};", bound, counter);
        clauses = "/*@ " + clauses + " @*/ ";
    }

    line("int {} = 0;", counter);
    scope_.fixed.push_back(counter);
    if (form == For)
        line("for (; {}; {}++) {}{{", guard, counter, clauses);
    else if (form == While)
        line("while ({}) {}{{", guard, clauses);
    else
        line("{} {}{{", form == Do ? "do" : label + ":", clauses);
    nested(
        [&] {
            scope_.objects = inside;
            for (Object& object : scope_.objects)
                object.pinned = Everything;
            if (form != For)
                line("{}++;", counter);
            if (form != Goto)
                scope_.jumps.insert(scope_.jumps.end(), {"break;", "continue;"});
            if (dice_.percent(35))
                jump();
            statements(3);
        },
        false);
    if (form == Do)
        line("}} while ({});", guard);
    else
        line("}}");
    if (form == Goto)
        line("if ({}) goto {};", guard, label);
    if (dice_.percent(50))
        load();
    return true;
}

} // namespace gradus::pbt::generator
