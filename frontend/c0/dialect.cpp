#include "frontend/c0/dialect.h"
#include "ir/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace gradus::frontend::c0 {
namespace {

constexpr std::string_view language_prelude = R"(#undef linux
#undef unix
typedef _Bool bool;
typedef const char *string;
enum { false, true };
#define NULL ((void *)0)
#define alloc(T) ((T *)__alloc(sizeof(T)))
#define assert(e) ((e) ? (void)0 : __assert_failed(__FILE__, __LINE__))
#define error(s) __error(s)
)";

bool is_reserved_only_in_c(std::string_view word) {
    static const std::set<std::string_view> words = {
        "asm",    "auto",   "case",   "const",  "default", "do",       "double",   "enum",
        "extern", "float",  "goto",   "inline", "long",    "register", "restrict", "short",
        "signed", "static", "switch", "typeof", "union",   "unsigned", "volatile"};
    return words.contains(word);
}

bool is_word_character(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

class Translator {
public:
    Translator(const ir::SourceFile& file, ir::Diagnostics& diagnostics)
        : file_(file), source_(file.text), diagnostics_(diagnostics), result_{.text = file.text} {}

    Translation run() {
        use("");
        while (at_ < source_.size())
            step();
        result_.prelude += language_prelude;
        result_.prelude += fmt::format("{}{}", fmt::join(macros_, ""), fmt::join(tags_, ""));
        return std::move(result_);
    }

private:
    [[nodiscard]] bool sees(std::string_view text) const { return source_.substr(at_).starts_with(text); }
    [[nodiscard]] size_t line_end() const {
        return std::min(source_.find_first_of("\r\n", at_), source_.size());
    }

    void step() {
        const char character = source_[at_];
        if (sees("//")) {
            blank(at_ + 2, line_end());
            at_ = line_end();
        } else if (sees("/*")) {
            block_comment();
        } else if (sees("#use")) {
            directive();
        } else if (character == '"' || character == '\'') {
            literal(character);
        } else if (is_word_character(character)) {
            word();
        } else {
            if (std::isspace(static_cast<unsigned char>(character)) == 0)
                result_.tokens.push_back(source_.substr(at_, 1));
            ++at_;
        }
    }

    void blank(size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i)
            if (source_[i] != '\n' && source_[i] != '\r')
                result_.text[i] = ' ';
    }

    void block_comment() {
        const size_t start = at_;
        const bool is_annotation = sees("/*@");
        int depth = 0;
        do {
            if (at_ >= source_.size()) {
                report(start, 2, "unterminated comment");
                return;
            }
            if (is_annotation && depth == 1 && sees("//")) {
                // A line comment hides delimiters, but not the end of the annotation.
                at_ += source_.substr(at_, line_end() - at_).find("@*/") != std::string_view::npos
                           ? source_.substr(at_).find("@*/")
                           : line_end() - at_;
                continue;
            }
            const int change = static_cast<int>(sees("/*")) - static_cast<int>(sees("*/"));
            depth += change;
            at_ += change != 0 ? 2 : 1;
        } while (depth > 0);
        blank(start + 2, at_ - 2);
    }

    void literal(char delimiter) {
        for (++at_; at_ < source_.size() && source_[at_] != delimiter && source_[at_] != '\n'; ++at_)
            if (source_[at_] == '\\')
                ++at_;
        ++at_;
    }

    void word() {
        const size_t start = at_;
        while (at_ < source_.size() && is_word_character(source_[at_]))
            ++at_;
        const std::string_view text = source_.substr(start, at_ - start);
        // In C, a struct that a parameter list names first would be local to that list.
        if (!result_.tokens.empty() && result_.tokens.back() == "struct" && std::isdigit(text.front()) == 0)
            tags_.insert(fmt::format("struct {};\n", text));
        result_.tokens.push_back(text);
        if (is_reserved_only_in_c(text))
            macros_.insert(rename(text));
        // 0xFFFFFFFF is an int in C0, so it becomes the macro _xFFFFFFFF.
        if (text.size() == 10 && (text.starts_with("0x") || text.starts_with("0X")) && text[2] >= '8') {
            result_.text[start] = '_';
            macros_.insert(fmt::format("#define _{} ((int){})\n", text.substr(1), text));
        }
    }

    void directive() {
        const std::string_view line = source_.substr(at_, line_end() - at_);
        const size_t open = line.find_first_not_of(" \t", std::string_view("#use").size());
        const size_t close = line.find('>');
        const bool names_library = close != std::string_view::npos && line[open] == '<' && close > open + 1;
        if (names_library && use(line.substr(open + 1, close - open - 1))) {
            blank(at_, at_ + close + 1);
            at_ += close + 1;
            return;
        }
        report(at_, line.size(), "unknown C0 library; '#use' takes <conio>, <stress> or <util>");
        at_ += line.size();
    }

    /// Whether there is such a library.
    bool use(std::string_view library) {
        bool exists = false;
        for (const LibraryFunction& function : library_functions()) {
            if (function.library != library)
                continue;
            exists = true;
            if (result_.library.insert(&function).second)
                result_.prelude += function.prototype();
        }
        return exists;
    }

    void report(size_t offset, size_t width, std::string message) {
        ir::Scanner scanner(file_);
        scanner.take(offset);
        diagnostics_.push_back(
            {.id = "syntax", .location = scanner.here(width), .message = std::move(message)});
    }

    const ir::SourceFile& file_;
    std::string_view source_;
    ir::Diagnostics& diagnostics_;
    Translation result_;
    std::set<std::string> macros_, tags_;
    size_t at_ = 0;
};

} // namespace

Translation translate(const ir::SourceFile& file, ir::Diagnostics& diagnostics) {
    return Translator(file, diagnostics).run();
}

std::string rename(std::string_view name) {
    return fmt::format("#define {1} {0}{1}\n", name_prefix, name);
}

std::string source_name(std::string_view identifier) {
    if (identifier.starts_with(name_prefix) && is_reserved_only_in_c(identifier.substr(name_prefix.size())))
        identifier.remove_prefix(name_prefix.size());
    return std::string(identifier);
}

} // namespace gradus::frontend::c0
