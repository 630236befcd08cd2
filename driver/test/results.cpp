#include "driver/test/results.h"

#include "driver/diagnostic_printer.h"
#include "driver/printable.h"
#include "driver/report_json.h"
#include "ir/counted.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace gradus::driver::test {
namespace {

using Status = Result::Status;

constexpr size_t most_statements_shown = 24, widest_statement = 400, most_reasons_shown = 3, widest_name = 40;

std::string_view to_string(Status status) {
    static constexpr std::array names = {"passed", "failed", "untested"};
    return names.at(static_cast<size_t>(status));
}

/// The most frequent first.
std::vector<std::pair<std::string, unsigned>> discards_of(const Result& result) {
    std::vector<std::pair<std::string, unsigned>> discards(result.findings.discards.begin(),
                                                           result.findings.discards.end());
    std::ranges::stable_sort(discards, std::greater(), &std::pair<std::string, unsigned>::second);
    return discards;
}

unsigned discarded(const Result& result) {
    unsigned count = 0;
    for (const auto& [reason, each] : result.findings.discards)
        count += each;
    return count;
}

void print_diagnostic(const Result& result) {
    auto printer = DiagnosticPrinter::for_standard_error();
    printer.print(*result.diagnostic);
    if (!result.reproducer)
        return;
    const std::vector<std::string>& statements = result.reproducer->statements;
    if (statements.size() <= most_statements_shown &&
        std::ranges::max(statements, {}, &std::string::size).size() <= widest_statement) {
        std::cerr << "  input:\n";
        for (const std::string& statement : statements)
            std::cerr << "    " << Printable(statement).text << '\n';
    }
    if (result.reproducer->obstacle.empty())
        std::cerr << "  replay: " << Printable(result.reproducer->command).text << '\n';
}

std::vector<std::string> remarks_on(const Result& result) {
    std::vector<std::string> remarks;
    if (result.status() == Status::Failed)
        return remarks;
    if (!result.reason.empty())
        remarks.push_back(result.reason);
    if (result.findings.stopped > 0)
        remarks.push_back(fmt::format("{} ended in exit or abort", result.findings.stopped));
    const auto discards = discards_of(result);
    for (size_t i = 0; i < std::min(discards.size(), most_reasons_shown); ++i)
        remarks.push_back(fmt::format("{} discarded: {}", discards[i].second, discards[i].first));
    return remarks;
}

void print_table(const std::vector<Result>& results) {
    const bool names_files = results.front().unit_file != results.back().unit_file;
    const auto name_of = [&](const Result& result) {
        return Printable((names_files ? "  " : "") + result.function->source_name);
    };
    size_t width = Printable("function").width;
    for (const Result& result : results)
        width = std::max(width, std::min(name_of(result).width, widest_name));
    const auto print_row = [&](const Printable& name, const auto& passed, const auto& discards,
                               const auto& lines, const auto& status) {
        std::cout << fmt::format("{}{:{}}  {:>6}  {:>9}  {:>7}  {}\n", name.text, "",
                                 width - std::min(width, name.width), passed, discards, lines, status);
    };
    print_row(Printable("function"), "passed", "discarded", "lines", "result");
    const ir::SourceFile* file = nullptr;
    for (const Result& result : results) {
        if (names_files && std::exchange(file, result.unit_file) != result.unit_file)
            std::cout << Printable(file->path).text << ":\n";
        const auto& [lines, unreached] = result.findings.coverage;
        print_row(name_of(result), result.findings.passed + result.findings.stopped, discarded(result),
                  lines == 0 ? "-" : fmt::format("{}/{}", lines - unreached.size(), lines),
                  to_string(result.status()));
        for (const std::string& remark : remarks_on(result))
            std::cout << (names_files ? "    " : "  ") << Printable(remark).text << '\n';
    }
}

Json json_of(const Result& result) {
    const ir::Location& location = result.function->location;
    Json object = {{"file", location.file->path},
                   {"line", location.line},
                   {"column", location.column},
                   {"name", result.function->source_name},
                   {"status", to_string(result.status())},
                   {"passed", result.findings.passed + result.findings.stopped},
                   {"stopped", result.findings.stopped},
                   {"discarded", Json::array()},
                   {"lines", result.findings.coverage.lines},
                   {"unreached", result.findings.coverage.unreached}};
    for (const auto& [reason, count] : discards_of(result))
        object["discarded"].push_back({{"count", count}, {"reason", reason}});
    if (result.status() == Status::Untested)
        object["reason"] = result.reason;
    if (result.reproducer) {
        const Sample& sample = result.findings.failure ? *result.findings.failure : *result.findings.endless;
        object["reproducer"] = {{"file", result.reproducer->path},
                                {"command", result.reproducer->command},
                                {"input", result.reproducer->statements},
                                {"nodes", sample.input.nodes()},
                                {"allocations", sample.ending.allocations}};
    }
    return object;
}

} // namespace

Status Result::status() const {
    return findings.failure && reproducer ? Status::Failed
           : reason.empty()               ? Status::Passed
                                          : Status::Untested;
}

void print_text(const std::vector<Result>& results, size_t unspecified) {
    for (const Result& result : results)
        if (result.diagnostic)
            print_diagnostic(result);
    if (!results.empty())
        print_table(results);
    if (unspecified > 0)
        std::cout << fmt::format("not called: {} with no annotation; --function NAME calls one\n",
                                 counted(unspecified, "function"));
    else if (results.empty())
        std::cout << "no function is defined\n";
}

void print_json(const std::vector<Result>& results, size_t unspecified, ir::Diagnostics diagnostics) {
    Json summary;
    for (const Status status : {Status::Passed, Status::Failed, Status::Untested})
        summary[std::string(to_string(status))] = std::ranges::count(results, status, &Result::status);
    summary["unspecified"] = unspecified;
    for (const Result& result : results)
        if (result.diagnostic)
            diagnostics.push_back(*result.diagnostic);
    std::cout << "{\"summary\": " << on_one_line(summary);
    print_list(std::cout, "functions", results, [](const Result& each) { return json_of(each); });
    print_list(std::cout, "diagnostics", diagnostics, [](const auto& each) { return driver::json_of(each); });
    std::cout << "}\n";
}

} // namespace gradus::driver::test
