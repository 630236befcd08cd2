#include "driver/lsp/documents.h"

#include "driver/sources.h"

#include <fmt/core.h>

#include <charconv>

namespace gradus::driver::lsp {

std::filesystem::path path_of(std::string_view uri) {
    if (!uri.starts_with("file:"))
        return {};
    uri.remove_prefix(uri.starts_with("file://") ? std::min(uri.size(), uri.find('/', 7)) : 5);
    std::string path;
    for (size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += is_escape ? static_cast<char>(byte) : uri[i];
        i += is_escape ? 2 : 0;
    }
    return path;
}

Document Document::opened(const Json& item) {
    Document document{.uri = item.at("uri"), .text = item.at("text"), .version = lookup(item, "/version")};
    document.path = path_of(document.uri);
    if (document.path.empty()) {
        const Json& language = lookup(item, "/languageId");
        document.path = std::filesystem::absolute(
            fmt::format("untitled-{:x}.{}", std::hash<std::string>()(document.uri),
                        language == "c0" || language == "heyvl" ? language.get<std::string>() : "c"));
    }
    document.identity = resolved(document.path);
    return document;
}

void Document::change(const Json& changes, Encoding encoding) {
    std::string next = text;
    for (const Json& change : changes.get_ref<const Json::array_t&>()) {
        const auto& inserted = change.at("text").get_ref<const std::string&>();
        if (lookup(change, "/range").is_null()) {
            next = inserted;
            continue;
        }
        const Lines lines(next, encoding);
        const Range range = change.at("range");
        const auto [start, end] = std::minmax({lines.offset_of(range.start), lines.offset_of(range.end)});
        next.replace(start, end - start, inserted);
    }
    const auto first = static_cast<size_t>(std::ranges::mismatch(next, text).in1 - next.begin());
    edited_line = Lines(next, encoding).position_of(first).line;
    text = std::move(next);
}

std::string_view Document::source() const {
    constexpr std::string_view mark = "\uFEFF";
    return std::string_view(text).substr(text.starts_with(mark) ? mark.size() : 0);
}

bool Document::is_cpp() const {
    constexpr std::array extensions = {".cc", ".cpp", ".cxx", ".c++", ".C",
                                       ".hh", ".hpp", ".hxx", ".ipp", ".tcc"};
    return std::ranges::count(extensions, path.extension().string()) > 0;
}

} // namespace gradus::driver::lsp
