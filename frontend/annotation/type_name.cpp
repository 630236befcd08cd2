// Type names and parameter declarations, and `offsetof`.
#include "frontend/annotation/parser.h"
#include "frontend/annotation/spelling.h"

#include <fmt/core.h>

#include <set>

namespace gradus::frontend::annotation {
namespace {

using Kind = ir::Type::Kind;
using Words = std::multiset<std::string>;

bool is_qualifier(std::string_view word) {
    return is_one_of(word, {"const", "volatile", "restrict", "__restrict", "__restrict__", "_Atomic"});
}

bool is_basic_word(std::string_view word) {
    return is_one_of(word, {"void", "_Bool", "char", "short", "int", "long", "__int128", "signed", "unsigned",
                            "float", "double"});
}

bool is_tag_word(std::string_view word) {
    return is_one_of(word, {"struct", "union", "enum"});
}

bool is_typeof(std::string_view word) {
    return is_one_of(word, {"typeof", "__typeof", "__typeof__"});
}

/// The type that words such as `unsigned long int` name; null if they name none.
const ir::Type* basic_type(Words words, Typing& typing) {
    ir::Types& types = typing.types();
    const std::map<Words, const ir::Type*> without_sign = {
        {{"void"}, types.void_type()},    {{"_Bool"}, types.boolean()},
        {{"char"}, typing.plain_char()},  {{"float"}, typing.floating(4)},
        {{"double"}, typing.floating(8)}, {{"long", "double"}, typing.floating(16)}};
    if (const auto found = without_sign.find(words); found != without_sign.end())
        return found->second;

    static const std::map<Words, unsigned> widths = {{{"char"}, 8},
                                                     {{"short"}, 16},
                                                     {{"short", "int"}, 16},
                                                     {{}, 32},
                                                     {{"int"}, 32},
                                                     {{"long"}, 64},
                                                     {{"long", "int"}, 64},
                                                     {{"long", "long"}, 64},
                                                     {{"long", "long", "int"}, 64},
                                                     {{"__int128"}, 128}};
    const size_t unsigned_words = words.erase("unsigned");
    const size_t sign_words = unsigned_words + words.erase("signed");
    const auto width = widths.find(words);
    return width != widths.end() && sign_words <= 1 ? types.integer(width->second, unsigned_words == 0)
                                                    : nullptr;
}

} // namespace

bool is_type_keyword(std::string_view word) {
    return is_qualifier(word) || is_basic_word(word) || is_tag_word(word) || is_typeof(word);
}

bool Parser::at_type(size_t ahead) {
    if (!cursor_.at_identifier(ahead))
        return false;
    const std::string& word = cursor_.peek(ahead).text;
    if (cursor_.at("(", ahead + 1) && (context_.definitions.contains(word) || word == "string"))
        return false;
    const Scope::Meaning meaning = find(word);
    if (std::holds_alternative<std::monostate>(meaning))
        return is_type_keyword(word) || word == "bool";
    return std::holds_alternative<const ir::Type*>(meaning);
}

const ir::Type* Parser::result_type() {
    return pointers(specifiers());
}

Parser::Declarator Parser::declaration() {
    return declarator(specifiers());
}

const ir::Type* Parser::type_name() {
    const Declarator declared = declaration();
    if (declared.name != nullptr)
        fail(declared.name->location, fmt::format("expected ')' before '{}'", declared.name->text));
    return declared.type;
}

// The operand of `sizeof` and its like, which is not evaluated.
const ir::Type* Parser::type_or_type_of_operand() {
    if (cursor_.at("(") && at_type(1)) {
        cursor_.next();
        const ir::Type* type = type_name();
        cursor_.expect(")");
        return type;
    }
    const Term operand = unary();
    const auto* lvalue = std::get_if<ir::PlacePtr>(&operand.node);
    if (lvalue != nullptr && (*lvalue)->bit_field() != nullptr)
        fail(where(operand), "a bit-field has no size or type of its own");
    return lvalue != nullptr ? (*lvalue)->type : value(operand)->type;
}

/// Skips qualifiers, and says whether they make the type volatile.
bool Parser::qualifiers() {
    bool is_volatile = false;
    while (is_qualifier(cursor_.peek().text))
        is_volatile |= is_one_of(cursor_.next().text, {"volatile", "_Atomic"});
    return is_volatile;
}

const ir::Type* Parser::qualified(const ir::Type* type, bool is_volatile) {
    if (!is_volatile || type->is_volatile)
        return type;
    ir::Type copy = *type;
    copy.is_volatile = true;
    copy.prefix += "volatile ";
    return typing_.types().add(std::move(copy));
}

// specifiers = basic_word {basic_word} | tagged_type | typedef_name | "typeof" operand, among qualifiers
const ir::Type* Parser::specifiers() {
    const Cursor::Level level(cursor_);
    bool is_volatile = qualifiers();
    const Token& first = cursor_.peek();
    const ir::Type* type = nullptr;
    if (is_basic_word(first.text)) {
        Words words;
        for (; is_basic_word(cursor_.peek().text); is_volatile |= qualifiers())
            words.insert(cursor_.next().text);
        type = basic_type(std::move(words), typing_);
        if (type == nullptr)
            fail(first.location, "these words do not make a type");
    } else if (is_tag_word(first.text)) {
        type = tagged_type();
    } else if (is_typeof(cursor_.expect_identifier("a type").text)) {
        type = type_or_type_of_operand();
    } else if (const Scope::Meaning meaning = find(first.text);
               std::holds_alternative<const ir::Type*>(meaning)) {
        type = std::get<const ir::Type*>(meaning);
    } else if (first.text == "bool") {
        type = typing_.types().boolean();
    } else {
        const bool is_tag = setting_.scope->find_tag(first.text) != nullptr;
        fail(first.location, fmt::format("unknown type name '{}'", first.text),
             is_tag ? "it is a tag: write 'struct', 'union' or 'enum' before it" : "");
    }
    is_volatile |= qualifiers();
    return qualified(type, is_volatile);
}

// tagged_type = ("struct" | "union" | "enum") name
const ir::Type* Parser::tagged_type() {
    const std::string& keyword = cursor_.next().text;
    const Token& tag = cursor_.expect_identifier("a tag");
    const ir::Type* type = setting_.scope->find_tag(tag.text);
    if (type == nullptr) {
        std::vector<std::string> known = respellings(tag.text);
        std::erase_if(known,
                      [&](const std::string& word) { return setting_.scope->find_tag(word) == nullptr; });
        fail_suggesting(tag.location, fmt::format("'{} {}' is not declared here", keyword, tag.text),
                        closest(tag.text, known));
    }
    const char* actual = type->kind != Kind::Record ? "enum" : type->is_union ? "union" : "struct";
    if (keyword != actual)
        fail(tag.location, fmt::format("'{}' is declared with '{}', not '{}'", tag.text, actual, keyword));
    return type;
}

// pointers = {"*" qualifiers}
const ir::Type* Parser::pointers(const ir::Type* type) {
    if (!cursor_.accept("*"))
        return type;
    const Cursor::Level level(cursor_);
    return pointers(qualified(typing_.types().pointer_to(type), qualifiers()));
}

// declarator = pointers ["(" declarator ")" | name] suffixes
Parser::Declarator Parser::declarator(const ir::Type* type) {
    type = pointers(type);
    if (!cursor_.at("(") || !cursor_.at("*", 1)) {
        const Token* name = cursor_.at_identifier() ? &cursor_.next() : nullptr;
        return {suffixes(type), name};
    }
    // What follows the parentheses applies first, so they are skipped and read afterwards.
    const Cursor::Level level(cursor_);
    cursor_.next();
    const size_t inside = cursor_.position();
    cursor_.skip_past_closing_parenthesis();
    type = suffixes(type);
    const size_t end = cursor_.position();
    cursor_.move_to(inside);
    const Declarator declared = declarator(type);
    cursor_.expect(")");
    cursor_.move_to(end);
    return declared;
}

// suffixes = {"[" [constant] "]"} | "(" parameters ")"
const ir::Type* Parser::suffixes(const ir::Type* type) {
    if (!cursor_.at("[") && !cursor_.at("("))
        return type;
    const Cursor::Level level(cursor_);
    const Token& opening = cursor_.next();
    if (opening.text == "(") {
        std::string list;
        for (bool more = !cursor_.at(")"); more; more = cursor_.accept(","))
            list +=
                (list.empty() ? "" : ", ") + (cursor_.accept("...") ? "..." : declaration().type->declare());
        cursor_.expect(")");
        return typing_.types().add(
            {.kind = Kind::Function, .prefix = type->prefix, .suffix = "(" + list + ")" + type->suffix});
    }
    const std::optional<uint64_t> count = cursor_.at("]") ? std::nullopt : std::optional(constant_count());
    cursor_.expect("]");
    const ir::Type* element = suffixes(type);
    if (element->size == 0)
        fail(opening.location, fmt::format("array of {}, whose size is not known", quoted(*element)));
    if (count.value_or(0) > ir::address_limit / element->size)
        fail(opening.location, "array is too large");
    return typing_.types().array_of(element, count);
}

uint64_t Parser::constant_count() {
    const Term term = conditional();
    const ir::Expr count = value(term);
    const Integer* known = constant_value(count);
    if (known == nullptr || *known < 0 || *known > ir::address_limit)
        fail(where(term), "expected an integer constant that can count the elements of an array");
    return known->convert_to<uint64_t>();
}

// offset_query = "__builtin_offsetof" "(" type_name "," name {"." name | "[" expression "]"} ")"
Term Parser::offset_query() {
    const Cursor::Level level(cursor_);
    const size_t start = cursor_.position();
    cursor_.next();
    cursor_.expect("(");
    const ir::Type* type = type_name();
    cursor_.expect(",");
    Integer offset = 0;
    do {
        const Token& name = cursor_.expect_identifier("the name of a member");
        for (const ir::Field* field : field_path(*type, name.text, name.location)) {
            if (field->bit_width != 0)
                fail(name.location, fmt::format("the bit-field '{}' has no offset", name.text));
            offset += field->offset;
            type = field->type;
        }
        for (; type->kind == Kind::Array && cursor_.accept("["); type = type->element) {
            offset += Integer(constant_count()) * type->stride();
            cursor_.expect("]");
        }
    } while (cursor_.accept("."));
    cursor_.expect(")");
    return finish(Typing::cast(typing_.types().integer(64, false), typing_.exact(offset), {}), start);
}

} // namespace gradus::frontend::annotation
