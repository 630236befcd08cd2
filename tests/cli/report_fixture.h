#pragma once

#include "tests/cli/cc_fixture.h"

#include <nlohmann/json.hpp>

#include <map>

namespace gradus::tests {

/// Reads the data of `page.html`.
class ReportTest : public CcTest {
protected:
    Outcome report(Arguments arguments) {
        arguments.insert(arguments.begin(), {"report", "-o", "page.html"});
        return gradus(arguments);
    }

    [[nodiscard]] nlohmann::json block(const std::string& id) const {
        const std::string html = read("page.html");
        const size_t start = html.find('>', html.find("id=\"" + id + "\"")) + 1;
        return nlohmann::json::parse(html.substr(start, html.find("</script", start) - start));
    }

    /// Each as `FILE:LINE STATUS KIND`, with the sum of its runs; -1 if it has no count.
    [[nodiscard]] std::map<std::string, long> items() const {
        const nlohmann::json index = block("index");
        const auto word = [&](size_t number) { return index["words"][number].get<std::string>(); };
        std::map<std::string, long> all;
        for (const nlohmann::json& row : block("items")) {
            if (row[0].is_null())
                continue;
            const std::string name = index["files"][row[0][0].get<size_t>()]["path"].get<std::string>() +
                                     ":" + row[0][1].dump() + " " + word(row[2]) + " " + word(row[3]);
            long& runs = all.try_emplace(name, -1).first->second;
            if (!row[6].is_null())
                runs = std::max(runs, 0L) + row[6].get<long>();
        }
        return all;
    }

    /// Those items that have run, in a report on these arguments and `gradus.profile`.
    std::map<std::string, long> counts(Arguments arguments) {
        arguments.emplace_back("--profile");
        EXPECT_THAT(report(arguments), Ends(0, testing::_, ""));
        std::map<std::string, long> all = items();
        std::erase_if(all, [](const auto& each) { return each.second <= 0; });
        return all;
    }
};

} // namespace gradus::tests
