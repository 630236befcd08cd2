// Follows each page of the manual as a reader would. docs/testing.md says what the kinds of block mean.
#include "tests/cli/command_line_test.h"

#include <boost/algorithm/string/replace.hpp>
#include <fnmatch.h>

#include <regex>
#include <span>
#include <sstream>

namespace gradus::tests {
namespace {

using Lines = std::vector<std::string>;

Lines lines_in(const std::string& text) {
    std::istringstream stream(text);
    Lines lines;
    for (std::string line; std::getline(stream, line);)
        lines.push_back(line);
    return lines;
}

std::string joined(std::span<const std::string> lines) {
    std::string text;
    for (const std::string& line : lines)
        text += line + "\n";
    return text;
}

/// The lines from each one that starts with `mark` up to the next.
std::vector<Lines> sections_of(const Lines& lines, const std::string& mark) {
    std::vector<Lines> sections;
    for (const std::string& line : lines) {
        if (line.starts_with(mark))
            sections.push_back({line.substr(mark.size())});
        else if (!sections.empty())
            sections.back().push_back(line);
    }
    return sections;
}

bool line_fits(std::string pattern, const std::string& line) {
    pattern = std::regex_replace(pattern, std::regex(R"([\\*?[])"), R"(\$&)");
    return fnmatch(boost::replace_all_copy(pattern, "...", "*").c_str(), line.c_str(), 0) == 0;
}

bool lines_fit(std::span<const std::string> shown, std::span<const std::string> printed) {
    if (shown.empty())
        return printed.empty();
    if (shown.front() == "...") {
        for (size_t skipped = 0; skipped <= printed.size(); ++skipped)
            if (lines_fit(shown.subspan(1), printed.subspan(skipped)))
                return true;
        return false;
    }
    return !printed.empty() && line_fits(shown.front(), printed.front()) &&
           lines_fit(shown.subspan(1), printed.subspan(1));
}

Lines manual_pages() {
    Lines pages = {"README.md", "corpus/README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(GRADUS_SOURCE_DIR "/docs"))
        pages.push_back("docs/" + entry.path().filename().string());
    std::ranges::sort(pages);
    return pages;
}

class Manual : public CommandLineTest, public testing::WithParamInterface<std::string> {
protected:
    static std::filesystem::path page() { return std::filesystem::path(GRADUS_SOURCE_DIR) / GetParam(); }

    void follow(const Lines& block) {
        const std::string& kind = block.front();
        const auto body = std::span(block).subspan(1);
        if (const size_t mark = kind.find(" file="); mark != std::string::npos)
            add_file(kind.substr(mark + std::strlen(" file=")), body);
        else if (kind == "console")
            std::ranges::for_each(sections_of(block, "$ "), [&](const Lines& each) { run_command(each); });
        else if (kind == "diff")
            std::ranges::for_each(sections_of(block, "--- "), [&](const Lines& each) { apply_change(each); });
        else if (kind == "sh")
            EXPECT_THAT(Lines(body.begin(), body.end()),
                        testing::Each(ContainsRegex("^(scripts/|sudo apt |export PATH=|cmake --install )")))
                << "only Gradus's own set-up may go unrun";
        else
            EXPECT_EQ(kind, "text") << "no test runs this example:\n" << joined(body);
    }

    /// A program that no command names must still verify.
    void verify_the_rest() const {
        for (const std::string& name : programs_)
            if (commands_.find(name) == std::string::npos)
                EXPECT_THAT(gradus({"verify", name}), Ends(0, testing::_, testing::_)) << name;
    }

private:
    void add_file(const std::string& name, std::span<const std::string> lines) {
        write(folder_ + name, joined(lines));
        if (name.ends_with(".c") || name.ends_with(".heyvl"))
            programs_.push_back(folder_ + name);
        if (name.ends_with(".yml"))
            run_workflow(lines);
    }

    /// Its steps, less the installation of Gradus, in the first shard and with few cases.
    void run_workflow(std::span<const std::string> lines) {
        const std::regex step(R"( *(?:- )?run: (?!.*apt)(.*))");
        std::smatch match;
        for (const std::string& line : lines)
            if (std::regex_match(line, match, step))
                run_command({"SHARD=1 CASES=24 GITHUB_RUN_NUMBER=1; " + match.str(1)});
    }

    /// The folder, the exported variables and the status carry over to the next one.
    void run_command(const Lines& section) {
        const std::string script = R"(exec 2>&1; PATH=$1:$PATH; source "$0"; )" + section[0] + R"(
            status=$?; { export -p; printf 'cd %q; (exit %d)' "$PWD" $status; } >"$0"; pwd >"$0.folder"; exit $status)";
        const std::string state = path("tmp/shell");
        if (commands_.empty())
            write(state, "");
        commands_ += section[0] + "\n";
        const Outcome outcome =
            run({"bash", "-c", script, state, std::filesystem::path(GRADUS_PROGRAM).parent_path()});
        const std::string folder =
            relative(std::filesystem::path(lines_in(read(state + ".folder")).at(0)), path(""));
        folder_ = folder == "." ? "" : folder + "/";

        const auto shown = std::span(section).subspan(1);
        if (shown.empty() || joined(shown) == "...\n")
            EXPECT_EQ(outcome.status, 0) << "$ " << section[0] << "\n" << outcome.out;
        else
            EXPECT_TRUE(lines_fit(shown, lines_in(outcome.out))) << "$ " << joined(section) << "It prints:\n"
                                                                 << outcome.out;
    }

    void apply_change(const Lines& section) const {
        std::string before;
        std::string after;
        for (const std::string& line : std::span(section).subspan(1)) {
            const std::string text = (line.empty() ? "" : line.substr(1)) + "\n";
            before += line.starts_with('+') ? "" : text;
            after += line.starts_with('-') ? "" : text;
        }
        std::string file = read(folder_ + section[0]);
        const size_t start = file.find(before);
        ASSERT_NE(start, std::string::npos) << section[0] << " does not have:\n" << before;
        write(folder_ + section[0], file.replace(start, before.size(), after));
    }

    std::string folder_, commands_;
    Lines programs_;
};

TEST_P(Manual, ExamplesDoWhatTheySay) {
    copy(std::filesystem::path(GRADUS_SOURCE_DIR "/corpus"), path("corpus"),
         std::filesystem::copy_options::recursive);
    const std::vector<Lines> stretches = sections_of(lines_in(read_file(page())), "```");
    ASSERT_EQ(stretches.size() % 2, 0) << "a block is not closed";
    for (size_t block = 0; block < stretches.size(); block += 2)
        follow(stretches[block]);
    verify_the_rest();
}

TEST_P(Manual, LinksLeadSomewhere) {
    const std::string text = std::regex_replace(read_file(page()), std::regex("`[^`\n]+`"), "code");
    const std::regex link(R"(\]\(([a-zA-Z./_-]*)(?:#([a-z0-9_-]+))?\))");
    for (auto match = std::sregex_iterator(text.begin(), text.end(), link); match != std::sregex_iterator();
         ++match) {
        const std::filesystem::path target =
            match->length(1) == 0 ? page() : page().parent_path() / match->str(1);
        ASSERT_TRUE(exists(target)) << match->str();
        if (match->length(2) == 0)
            continue;
        Lines anchors;
        for (std::string line : lines_in(read_file(target))) {
            if (!line.starts_with('#'))
                continue;
            std::ranges::transform(line, line.begin(), [](unsigned char each) { return std::tolower(each); });
            anchors.push_back(boost::replace_all_copy(
                std::regex_replace(line, std::regex("^#+ |[^a-z0-9_ -]"), ""), " ", "-"));
        }
        EXPECT_THAT(anchors, testing::Contains(match->str(2))) << match->str();
    }
}

INSTANTIATE_TEST_SUITE_P(, Manual, testing::ValuesIn(manual_pages()), [](const auto& info) {
    return std::regex_replace(info.param, std::regex("[^A-Za-z0-9]"), "_");
});

} // namespace
} // namespace gradus::tests
