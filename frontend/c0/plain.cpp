#include "frontend/c0/dialect.h"
#include "frontend/frontend.h"
#include "ir/c_syntax.h"

#include <fmt/core.h>

#include <cctype>

namespace gradus::frontend {
namespace {

/// Copies the translation, making each assignment to memory evaluate its lvalue first, as C0 does:
///   p->f = e;  =>  __target = &(p->f), *(__typeof__(p->f) *)__target = e;
/// On the way it finds the names of the functions.
class Sequencer {
public:
    Sequencer(const ir::SourceFile& file, const c0::Translation& translation)
        : source_(file.text), text_(translation.text), tokens_(translation.tokens) {
        for (size_t i = 0; i < tokens_.size(); ++i)
            read(i);
        copy_up_to(text_.size());
    }

    std::string output;
    std::set<std::string_view> functions;

private:
    [[nodiscard]] size_t offset(size_t token) const { return tokens_[token].data() - source_.data(); }

    void copy_up_to(size_t end) {
        output += text_.substr(copied_, end - copied_);
        copied_ = end;
    }

    void read(size_t i) {
        const std::string_view token = tokens_[i];
        const std::string_view previous = i > 0 ? tokens_[i - 1] : ";";
        bool ends_statement = token == ";" || token == "{" || token == "}" || token == "else";
        if (token == "(") {
            if (braces_ == 0 && (std::isalpha(previous.front()) != 0 || previous.front() == '_'))
                functions.insert(previous);
            is_header_.push_back(previous == "if" || previous == "while" || previous == "for");
            ends_statement = previous == "for";
        } else if (token == ")" && !is_header_.empty()) {
            ends_statement = is_header_.back();
            is_header_.pop_back();
        } else if (token == "{" && braces_++ == 0 && previous == ")") {
            copy_up_to(offset(i) + 1);
            output += " void *__target;";
        } else if (token == "}") {
            --braces_;
        } else if (token == "=" && may_assign_) {
            assignment(i);
        }
        if (ends_statement) {
            statement_ = i + 1;
            may_assign_ = braces_ > 0;
        }
    }

    void assignment(size_t equals) {
        may_assign_ = false;
        const std::string_view before = text_.substr(offset(statement_), offset(equals) - offset(statement_));
        const std::string_view lvalue = before.substr(0, before.find_last_not_of("+-*/%&|^<>") + 1);
        const std::string_view symbol = before.substr(lvalue.size());
        const bool compares = symbol == "<" || symbol == ">" || lvalue.ends_with('!') ||
                              text_.substr(offset(equals)).starts_with("==");
        const bool is_memory =
            lvalue.starts_with('*') || lvalue.starts_with('(') || lvalue.find("->") != lvalue.npos;
        if (compares || !is_memory)
            return;
        copy_up_to(offset(statement_));
        output += fmt::format("__target = &({0}), *(__typeof__({0}) *)__target ", lvalue);
        copied_ += lvalue.size();
    }

    std::string_view source_, text_;
    const std::vector<std::string_view>& tokens_;
    size_t copied_ = 0;
    size_t statement_ = 0;        ///< Its first token.
    bool may_assign_ = false;     ///< No `=` has come in the statement so far.
    std::vector<bool> is_header_; ///< For each open parenthesis: whether a statement follows its partner.
    int braces_ = 0;
};

} // namespace

std::string c0_as_plain_c(const ir::SourceFile& file) {
    ir::Diagnostics ignored; // What is at fault stays in the text, for the compiler to report.
    const c0::Translation translation = c0::translate(file, ignored);
    Sequencer sequenced(file, translation);

    std::string text;
    for (const c0::LibraryFunction* function : translation.library) {
        text += function->definition();
        sequenced.functions.insert(function->name);
    }
    if (sequenced.functions.contains("main"))
        text += fmt::format("int {}main();\n{}", c0::name_prefix, c0::entry_point);
    for (const std::string_view function : sequenced.functions)
        text += c0::rename(function);
    return fmt::format("{}{}#line 1 {}\n{}\n", text, translation.prelude, ir::quote(file.path),
                       sequenced.output);
}

} // namespace gradus::frontend
