#include "frontend/library/headers.h"

#include "frontend/library/header_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <deque>

namespace gradus::frontend::library {
namespace {

using llvm::StringRef;

StringRef last_word(StringRef text) {
    return text.substr(text.find_last_of(" *(") + 1);
}

/// Finds the functions and their clauses. A clause is not parsed until a file calls its function.
class Index {
public:
    Index() {
        for (const StringRef text : llvm::split(header_text, "\n\n"))
            read_paragraph(text);
    }

    std::vector<Entry> entries;
    llvm::StringMap<size_t> by_name;

private:
    void read_paragraph(StringRef text) {
        Paragraph& paragraph = paragraphs_.emplace_back();
        llvm::SmallVector<StringRef> suffixes = {""};
        while (!text.empty()) {
            StringRef line;
            const bool is_block = text.consume_front("/*@");
            std::tie(line, text) = text.split(is_block ? "@*/\n" : "\n");
            if (is_block || line.consume_front("//@"))
                paragraph.clauses.append(line).append("\n");
            else if (line.consume_front("#pragma suffixes "))
                llvm::SplitString(line, suffixes);
            else if (line.consume_front("#pragma "))
                read_pragma(line, paragraph);
            else if (!line.starts_with("//"))
                read_declarators(line, paragraph, suffixes);
        }
    }

    static void read_pragma(StringRef line, Paragraph& paragraph) {
        using enum ir::Interceptor::Kind;
        auto [word, rest] = line.split(' ');
        if (word == "format") {
            paragraph.format = rest == "printf" ? Paragraph::Format::Print : Paragraph::Format::Scan;
            return;
        }
        if (word == "writes") {
            using enum ir::Function::Writes;
            paragraph.writes = rest == "copy" ? Copy : rest == "fill" ? Fill : Zeros;
            return;
        }
        const bool is_only_if_inexact = rest.consume_back(" unless exact");
        const ir::Interceptor::Kind kind = word == "shortcut" ? Shortcut
                                           : word == "test"   ? Test
                                                              : Replacement;
        paragraph.interception = {kind, rest, is_only_if_inexact};
    }

    void read_declarators(StringRef line, const Paragraph& paragraph, llvm::ArrayRef<StringRef> suffixes) {
        for (size_t end = line.find(')'); end != StringRef::npos; end = line.find(')')) {
            const StringRef declarator = line.take_front(end + 1);
            for (const StringRef suffix : suffixes)
                by_name[(StringRef(function_in(declarator)) + suffix).str()] = entries.size();
            entries.push_back({&paragraph, declarator});
            line = line.drop_front(end + 1).ltrim(", ");
        }
    }

    std::deque<Paragraph> paragraphs_;
};

const Index& header_index() {
    static const Index index;
    return index;
}

} // namespace

const Entry* find_entry(std::string_view function) {
    const Index& index = header_index();
    const auto found = index.by_name.find(function);
    return found != index.by_name.end() ? &index.entries[found->second] : nullptr;
}

std::span<const Entry> written_entries() {
    return header_index().entries;
}

std::string_view function_in(std::string_view text) {
    return last_word(StringRef(text).split('(').first);
}

std::vector<std::string_view> names_in(std::string_view text) {
    const StringRef list = StringRef(text).split('(').second.split(')').first;
    std::vector<std::string_view> names;
    if (list != "void")
        for (const StringRef item : llvm::split(list, ','))
            names.push_back(last_word(item));
    return names;
}

} // namespace gradus::frontend::library
