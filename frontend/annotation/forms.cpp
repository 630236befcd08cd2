// What the annotation language adds to C: ownership, predicates, functions and the backslash forms.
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

// backslash_form = "\result" | old | quantifier | "\strlen" "(" expression ")"
//                | "\strnlen" "(" expression "," expression ")"
Term Parser::backslash_form() {
    const size_t start = cursor_.position();
    const Token& word = cursor_.peek();
    if (word.text == "\\old")
        return old();
    if (word.text == "\\forall" || word.text == "\\exists")
        return quantifier();
    cursor_.next();
    if (is_one_of(word.text, {"\\strlen", "\\strnlen"})) {
        const Cursor::Level level(cursor_);
        cursor_.expect("(");
        const Term string = expression();
        E::StringLength length{string_pointer(string)};
        unsigned height = string.height;
        if (word.text == "\\strnlen") {
            cursor_.expect(",");
            const Term limit = expression();
            length.limit = integer(limit, "the limit of a length");
            height = std::max(height, limit.height);
        }
        cursor_.expect(")");
        return finish(make_expr(typing_.types().exact(), std::move(length)), start, height);
    }
    if (is_one_of(word.text, {"\\expected", "\\probability"}))
        fail(word.location, fmt::format("'{}' may stand only at the start of an 'ensures'", word.text),
             fmt::format("the form is 'ensures {}(e) <= bound;', or with '>=' or '=='", word.text));
    if (word.text == "\\ticks") {
        if (!setting_.may_count_ticks || is_inside_old_)
            fail(word.location,
                 "'\\ticks' may stand only in '\\expected', '\\probability' and 'loop_expectation'");
        const ir::Variable*& ticks = context_.expectations.ticks;
        if (ticks == nullptr)
            ticks = new_variable("ticks", word.location, typing_.types().exact());
        return finish(value_of(ticks), start);
    }
    if (word.text != "\\result")
        fail_suggesting(word.location, fmt::format("unknown name '{}'", word.text),
                        closest(word.text, {"\\result", "\\old", "\\forall", "\\exists", "\\strlen",
                                            "\\strnlen", "true", "false", "NULL"}));
    if (!setting_.is_postcondition)
        fail(word.location, "'\\result' may stand only in 'ensures'");
    if (setting_.result == nullptr)
        fail(word.location, "'\\result' in a function that returns 'void'");
    if (is_inside_old_)
        fail(word.location, "'\\old' cannot use '\\result', which has no value on entry");
    return finish(place_of(setting_.result), start);
}

// old = "\old" "(" expression ")"
Term Parser::old() {
    const Cursor::Level level(cursor_);
    const size_t start = cursor_.position();
    const Token& word = cursor_.next();
    if (setting_.entry_scope == nullptr)
        fail(word.location, "'\\old' may stand only in 'ensures' and inside a function's body");
    cursor_.expect("(");
    const bool is_nested = std::exchange(is_inside_old_, true);
    const Term operand = expression();
    is_inside_old_ = is_nested;
    cursor_.expect(")");

    if (const auto* whole = std::get_if<ir::PlacePtr>(&operand.node); whole && !(*whole)->type->is_scalar())
        fail(where(operand), fmt::format("'\\old' needs a scalar, not {}", quoted(*(*whole)->type)),
             "put the member or the element inside: '\\old(s.f)', '\\old(a[i])'");
    const Expr inner = value(operand);
    return finish(is_nested ? inner : make_expr(inner->type, E::Old{inner}), start, operand.height);
}

// quantifier = ("\forall" | "\exists") name "in" conditional ".." conditional ":" expression
Term Parser::quantifier() {
    const Cursor::Level level(cursor_);
    const size_t start = cursor_.position();
    const Token& word = cursor_.next();
    const Token& name = cursor_.expect_identifier("the name of a variable");
    if (!cursor_.accept("in"))
        fail(cursor_.peek().location, fmt::format("expected 'in' before '{}'", cursor_.peek().text),
             fmt::format("a quantifier has a range and no type: '{} i in 0..n: ...'", word.text));
    const Term from = conditional();
    Expr low = integer(from, "the start of a range");
    cursor_.expect("..");
    const Term to = conditional();
    Expr high = integer(to, "the end of a range");
    cursor_.expect(":");

    const ir::Variable* bound = new_variable(name.text, name.location, typing_.types().exact());
    bind(bound);
    std::vector<Term> body;
    body.push_back(expression());
    bound_.pop_back();

    const bool is_universal = word.text == "\\forall";
    const unsigned height = std::max({from.height, to.height, body[0].height});
    if (is_universal && body[0].owns)
        return finish(Term::Each{bound, std::move(low), std::move(high), std::move(body)}, start, height);
    return finish(make_expr(typing_.types().boolean(),
                            E::Quantifier{is_universal, bound, low, high, condition(body[0])}),
                  start, height);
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
