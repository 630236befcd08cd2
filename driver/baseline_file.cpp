#include "driver/baseline.h"
#include "driver/files.h"
#include "driver/json.h"

#include <fmt/core.h>

#include <sstream>

namespace gradus::driver {
namespace {

constexpr const char* baseline_format = "gradus-baseline";
constexpr int baseline_version = 1;

} // namespace

Baseline read_baseline(const std::filesystem::path& path) {
    const auto refusal = [&](std::string_view reason) {
        return BadInput(fmt::format("cannot read the baseline '{}': {}", path.string(), reason));
    };
    Baseline baseline{.folder = absolute(path).parent_path()};
    try {
        const Json file = Json::parse(read_file(path));
        if (!file.is_object() || file.value("format", "") != baseline_format)
            throw refusal("it is some other file");
        if (const Json& version = file.at("version"); version != baseline_version)
            throw refusal(version > baseline_version ? "it is from a later Gradus"
                                                     : "its version is unknown");
        for (const Json& item : file.at("obligations").get_ref<const Json::array_t&>())
            baseline.obligations[{item.at("file"), item.at("function"), item.value("predicate", false)}]
                .push_back({item.at("kind"), item.at("text"), item.at("proved")});
    } catch (const Json::exception& error) {
        const std::string_view reason = error.what();
        throw refusal(reason.substr(reason.find(' ') + 1)); // Without the library's own code for it.
    }
    return baseline;
}

std::string to_text(const Baseline& baseline) {
    std::vector<std::pair<const Baseline::Owner*, const Baseline::Obligation*>> items;
    for (const auto& [owner, obligations] : baseline.obligations)
        for (const Baseline::Obligation& obligation : obligations)
            items.emplace_back(&owner, &obligation);

    std::ostringstream out;
    out << fmt::format(R"({{"format": "{}", "version": {})", baseline_format, baseline_version);
    print_list(out, "obligations", items, [](const auto& item) {
        const auto [owner, obligation] = item;
        Json object = {{"file", owner->file},
                       {"function", owner->name},
                       {"kind", obligation->kind},
                       {"text", obligation->text},
                       {"proved", obligation->is_proved}};
        if (owner->is_predicate)
            object["predicate"] = true;
        return object;
    });
    out << "}\n";
    return std::move(out).str();
}

} // namespace gradus::driver
