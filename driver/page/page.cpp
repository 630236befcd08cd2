#include "driver/page/page.h"

#include "driver/diagnostic_printer.h"
#include "driver/page/assets.h"
#include "driver/page/claim_plots.h"
#include "driver/page/listing.h"
#include "driver/printable.h"
#include "plot/plot.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <unordered_map>

namespace gradus::driver::page {
namespace {

using Json = nlohmann::json;

std::string shown(std::string_view text) {
    return Printable(text).text;
}

/// Only `</script` and `<!--` mean anything to HTML inside a script.
std::string in_script(const Json& value) {
    std::string text = value.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
    text = boost::replace_all_copy(text, "</", "\\u003c/");
    return boost::replace_all_copy(text, "<!", "\\u003c!");
}

std::string data_block(std::string_view id, std::string_view json) {
    return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id, json);
}

/// From the working folder, if it lies in that.
std::string short_path(const std::string& path) {
    namespace fs = std::filesystem;
    const fs::path whole = fs::absolute(path).lexically_normal();
    const fs::path within = whole.lexically_proximate(fs::current_path());
    return *within.begin() == ".." ? whole : within;
}

/// A system header that only declares something is not worth its size.
bool is_the_users(const ir::SourceFile& file) {
    const std::string path = short_path(file.path);
    return (!path.starts_with("/usr/") || path.starts_with("/usr/src/")) &&
           std::filesystem::exists(file.path);
}

template <class Each>
Json list_of(const std::vector<Each>& all, const auto& to_json) {
    Json list = Json::array();
    for (const Each& each : all)
        list.push_back(to_json(each));
    return list;
}

class DataWriter {
public:
    explicit DataWriter(const Contents& contents) : contents_(contents) {}

    std::string blocks() && {
        // A whole project's items as one Json would take many times the memory of their text.
        std::string items;
        for (const Item& item : contents_.inventory.items)
            items.append(items.empty() ? "" : ",\n").append(in_script(json_of(item)));
        const auto directly = [&](const auto& each) { return json_of(each); };
        Json index = {{"title", shown(contents_.title)},
                      {"profiles", list_of(contents_.profiles, shown)},
                      {"functions", list_of(contents_.inventory.functions, directly)},
                      {"diagnostics", list_of(contents_.diagnostics, directly)},
                      {"claims", claims()}};
        index["words"] = std::move(words_);
        index["files"] = list_of(files_, [](const File& file) {
            return Json{{"path", shown(short_path(file.source->path))}, {"isListed", file.is_listed}};
        });
        std::string html = data_block("index", in_script(index)) + data_block("items", "[" + items + "]");
        for (size_t i = 0; i < files_.size(); ++i)
            if (files_[i].is_listed)
                html += data_block(fmt::format("text-{}", i), in_script(files_[i].listing.text()));
        return html;
    }

private:
    struct File {
        const ir::SourceFile* source;
        Listing listing;
        bool is_listed;
    };

    /// The diagnostics of claims refer to a reading of their own.
    size_t number_of(const ir::SourceFile& file) {
        if (const auto known = file_numbers_.find(&file); known != file_numbers_.end())
            return known->second;
        const auto [same, is_new] =
            same_files_.try_emplace({short_path(file.path), file.text}, files_.size());
        if (is_new)
            files_.push_back({&file, Listing(file), is_the_users(file)});
        return file_numbers_[&file] = same->second;
    }

    Json place(const ir::Location& location, bool needs_text) {
        if (location.file == nullptr)
            return nullptr;
        const size_t number = number_of(*location.file);
        File& file = files_[number];
        file.is_listed |= needs_text;
        const auto [from, to] = file.listing.span_of(location);
        return {number, location.line, location.column, from, to};
    }

    size_t word(std::string_view text) {
        const auto [number, is_new] = word_numbers_.try_emplace(std::string(text), words_.size());
        if (is_new)
            words_.push_back(shown(text));
        return number->second;
    }

    Json json_of(const Item& item) {
        const ir::Obligation& obligation = item.obligation;
        Json row = {place(obligation.location, !item.is_trusted()),
                    item.function ? Json(*item.function) : Json(),
                    word(to_string(item.kind)),
                    word(item.is_trusted() ? obligation.related_text : to_string(obligation.kind)),
                    word(obligation.text),
                    item.copies,
                    item.runs ? Json(*item.runs) : Json()};
        if (obligation.related.file != nullptr)
            row.insert(row.end(), {place(obligation.related, false), word(obligation.related_text)});
        return row;
    }

    Json json_of(const Inventory::Function& function) {
        return Json::array({shown(function.name), place(function.location, true), function.is_predicate});
    }

    Json json_of(const ir::Diagnostic& diagnostic) {
        const auto of_note = [&](const ir::Note& note) {
            return Json{{"place", place(note.location, false)},
                        {"kind", driver::to_string(note.kind)},
                        {"message", shown(note.message)}};
        };
        return {{"place", place(diagnostic.location, diagnostic.id != "input")},
                {"severity", driver::to_string(diagnostic.severity)},
                {"id", diagnostic.id},
                {"message", shown(diagnostic.message)},
                {"notes", list_of(diagnostic.notes, of_note)}};
    }

    Json claims() {
        const auto of_figure = [](const Figure& figure) {
            return Json{{"title", shown(figure.title)}, {"caption", figure.caption}, {"svg", figure.svg}};
        };
        Json all = Json::array();
        for (const Entry& entry : contents_.report)
            for (const auto& [obligation, status, evidence, is_framing] : entry.outcomes)
                if (is_about_chance(obligation.kind))
                    all.push_back(
                        {{"place", place(obligation.location, true)},
                         {"text", shown(obligation.text)},
                         {"status", to_string(status)},
                         {"figures", evidence ? list_of(figures_of(*evidence), of_figure) : Json::array()}});
        return all;
    }

    const Contents& contents_;
    std::vector<File> files_;
    std::unordered_map<const ir::SourceFile*, size_t> file_numbers_;
    std::map<std::pair<std::string, std::string_view>, size_t> same_files_; ///< By path and text.
    std::vector<std::string> words_;
    std::unordered_map<std::string, size_t> word_numbers_;
};

} // namespace

std::string to_html(const Contents& contents) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{} - Gradus</title>
<style>{}{}</style>
</head>
<body>
<noscript><p>This report needs JavaScript. <code>gradus verify</code> prints the same verdicts as text.</p></noscript>
{}<script>"use strict";
{}</script>
</body>
</html>
)",
                       plot::escape(shown(contents.title)), plot::style_sheet, +style_sheet,
                       DataWriter(contents).blocks(), +script);
}

} // namespace gradus::driver::page
