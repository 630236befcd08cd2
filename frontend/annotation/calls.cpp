// What is written like a call: ownership, predicates, functions and `unfolding`.
#include "frontend/annotation/parser.h"
#include "frontend/annotation/spelling.h"
#include "ir/overloaded.h"

#include <fmt/core.h>

namespace gradus::frontend::annotation {
namespace {

using ir::Expr;
using ir::Part;
using E = ir::Expression;

const std::vector<std::string>& built_in_names() {
    static const std::vector<std::string> names = {"acc", "string", "readable", "cstring", "freeable"};
    return names;
}

} // namespace

void require_arguments(const Token& name, size_t given, size_t least, size_t most) {
    if (given < least || given > most)
        fail(name.location,
             fmt::format("too {} arguments to '{}': expected {}, have {}", given < least ? "few" : "many",
                         name.text, given < least ? least : most, given));
}

const ir::Instance& instance_in(const Term& term, std::string_view user) {
    const auto* part = std::get_if<Part>(&term.node);
    const auto* holds = part != nullptr ? std::get_if<Part::Holds>(&part->node) : nullptr;
    if (holds == nullptr || holds->is_loan)
        fail(term.span.front().location, fmt::format("'{}' takes one predicate with its arguments", user));
    return holds->instance;
}

// unfolding = "unfolding" call "in" "(" expression ")"
Term Parser::unfolding() {
    const Cursor::Level level(cursor_);
    const size_t start = cursor_.position();
    cursor_.next();
    const Term opened = call();
    const ir::Instance& instance = instance_in(opened, "unfolding");
    cursor_.expect("in");
    cursor_.expect("(");
    const Term body = expression();
    cursor_.expect(")");
    const Expr inner = value(body);
    return finish(make_expr(inner->type, E::Unfolding{instance, inner}), start,
                  std::max(opened.height, body.height));
}

// arguments = "(" [expression {"," expression}] ")"
std::vector<Term> Parser::arguments() {
    cursor_.expect("(");
    std::vector<Term> terms;
    for (bool more = !cursor_.at(")"); more; more = cursor_.accept(","))
        terms.push_back(expression());
    cursor_.expect(")");
    return terms;
}

// call = name arguments
Term Parser::call() {
    const Cursor::Level level(cursor_);
    const size_t start = cursor_.position();
    const Token& name = cursor_.next();
    const auto found = context_.definitions.find(name.text);
    const bool is_defined = found != context_.definitions.end();
    const bool is_math = !is_defined && is_math_function(name);
    if (!is_defined && !is_math && std::ranges::count(built_in_names(), name.text) == 0)
        fail_unknown_callee(name);

    const std::vector<Term> arguments = this->arguments();
    const unsigned height =
        arguments.empty() ? 0 : std::ranges::max_element(arguments, {}, &Term::height)->height;
    if (is_math)
        return finish(math_call(name, arguments), start, height);
    if (!is_defined)
        return finish(built_in(name, arguments), start, height);

    const Context::Definition& definition = found->second;
    Term::Node node = match(
        definition.entity, [](std::monostate) -> Term::Node { throw UsesBrokenDefinition(); },
        [&](const ir::Predicate* predicate) -> Term::Node {
            if (!definition.has_body)
                fail_with_note(name.location,
                               fmt::format("predicate '{}' is used but never defined", name.text),
                               definition.location, "it is declared here");
            return Part{Part::Holds{{predicate, pass(name, arguments, predicate->parameters)}}};
        },
        [&](const ir::Function*) -> Term::Node {
            fail(name.location, fmt::format("the lemma '{}' cannot stand in a formula", name.text),
                 fmt::format("use it as a statement: 'ghost {}(...);'", name.text));
        },
        [&](const ir::SpecFunction* function) -> Term::Node {
            return make_expr(function->result,
                             E::Apply{function, pass(name, arguments, function->parameters)});
        });
    return finish(std::move(node), start, height);
}

void Parser::fail_unknown_callee(const Token& name) {
    if (is_one_of(name.text, {"strlen", "strnlen", "old"}))
        fail_suggesting(name.location, fmt::format("an annotation cannot call '{}'", name.text),
                        "\\" + name.text);
    const Scope::Meaning meaning = find(name.text);
    if (std::holds_alternative<const ir::Function*>(meaning))
        fail(name.location,
             fmt::format("an annotation cannot call the C function '{}', which may have side effects",
                         name.text),
             "define a 'function' or a 'predicate' in an annotation");
    std::vector<std::string> known = built_in_names();
    for (const auto& [other, definition] : context_.definitions)
        known.push_back(other);
    fail_suggesting(name.location, fmt::format("no predicate or function named '{}'", name.text),
                    closest(name.text, known));
}

std::vector<Expr> Parser::pass(const Token& name, const std::vector<Term>& arguments,
                               const std::vector<const ir::Variable*>& parameters) {
    require_arguments(name, arguments.size(), parameters.size(), parameters.size());
    std::vector<Expr> passed;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Expr argument = value(arguments[i]);
        const ir::Variable& parameter = *parameters[i];
        if (passed.emplace_back(Typing::passed_as(parameter.type, argument)) == nullptr)
            fail_with_note(where(arguments[i]),
                           fmt::format("argument {} of '{}' has type {}, but must be {}", i + 1, name.text,
                                       quoted(*argument->type), quoted(*parameter.type)),
                           parameter.location, "the parameter is declared here");
    }
    return passed;
}

Term::Node Parser::built_in(const Token& name, const std::vector<Term>& arguments) {
    require_arguments(name, arguments.size(), 1, name.text == "freeable" ? 2 : 1);
    const Term& subject = arguments[0];
    const bool is_loan = name.text == "readable" || name.text == "cstring";
    if (is_loan && !setting_.may_borrow)
        fail(name.location, fmt::format("'{}' may stand only in 'requires'", name.text),
             "a loan lasts for the whole call, and goes back without being named again");

    // A variable that is not memory is its function's own.
    if (const auto* variable = std::get_if<ir::PlacePtr>(&subject.node);
        variable != nullptr && !(*variable)->is_memory() && is_one_of(name.text, {"acc", "readable"})) {
        if ((*variable)->type->is_pointer())
            context_.diagnostics.push_back(problem(
                where(subject),
                fmt::format("'{}' is not memory, so this says nothing", context_.excerpts.text(subject.span)),
                fmt::format("for what it points to, write '{}(*{})'", name.text,
                            context_.excerpts.text(subject.span)),
                ir::Severity::Warning));
        return typing_.truth(true);
    }
    if (name.text == "acc")
        return Part{Part::Access{region(subject, name.text)}};
    if (name.text == "readable")
        return loan(subject);
    if (name.text != "freeable")
        return Part{Part::Access{{ir::Region::String{string_pointer(subject)}}, is_loan}};

    const Expr pointer = value(subject);
    if (!pointer->type->is_pointer() || pointer->type->stride() == 0)
        fail(where(subject), fmt::format("'freeable' needs a pointer to a type of known size, not {}",
                                         quoted(*pointer->type)));
    return Part{
        Part::Freeable{pointer, arguments.size() == 2 ? integer(arguments[1], "a count") : typing_.exact(1)}};
}

Part Parser::loan(const Term& term) {
    if (const auto* part = std::get_if<Part>(&term.node)) {
        if (const auto* holds = std::get_if<Part::Holds>(&part->node))
            return {Part::Holds{holds->instance, true}};
        if (const auto* access = std::get_if<Part::Access>(&part->node))
            return {Part::Access{access->region, true}};
    }
    return {Part::Access{region(term, "readable"), true}};
}

ir::Region Parser::region(const Term& term, std::string_view user) {
    if (const auto* range = std::get_if<ir::Region::Range>(&term.node))
        return {*range};
    const ir::PlacePtr object = place(term, user);
    if (object->size() == 0)
        fail(where(term), fmt::format("'{}' of {}, whose size is not known", user, quoted(*object->type)),
             fmt::format("name a range: '{}(a[0..n])'", user));
    return {ir::Region::Object{object}};
}

Expr Parser::string_pointer(const Term& term) {
    const Expr pointer = value(term);
    Expr string = Typing::passed_as(typing_.types().pointer_to(typing_.plain_char()), pointer);
    if (string == nullptr)
        fail(where(term),
             fmt::format("a string must be a pointer to 'char', not {}", quoted(*pointer->type)));
    return string;
}

} // namespace gradus::frontend::annotation
