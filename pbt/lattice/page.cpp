#include "pbt/lattice/page.h"

#include "pbt/lattice/summary.h"
#include "plot/plot.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::lattice {
namespace {

using plot::escape, plot::Line, plot::Plot;

constexpr std::string_view style_sheet = R"(
:root { --text: #1c2430; --muted: #525d6b; --rule: #e2e6eb; --failed: #c4261d; }
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 1120px;
       margin: 28px auto; padding: 0 20px; }
h1 { font-size: 23px; margin: 0 0 14px; overflow-wrap: anywhere; }
h2 { font-size: 17px; margin: 28px 0 4px; }
p, figcaption span { color: #525d6b; margin: 4px 0 10px; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 3px 18px; margin: 0; }
dt { color: #525d6b; }
dd { margin: 0; overflow-wrap: anywhere; }
.finding, .caveat { color: inherit; padding: 6px 12px; margin: 10px 0; overflow-wrap: anywhere; }
.finding { background: #fdeceb; border-left: 4px solid #c4261d; }
.caveat { background: #fff6e0; border-left: 4px solid #c98a00; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)); gap: 22px 30px; }
figure { margin: 0; break-inside: avoid; }
figcaption b, figcaption span { display: block; }
figcaption span { font-size: 13px; margin: 0 0 4px; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 14px; text-align: right; border-bottom: 1px solid #e2e6eb; }
th { border-color: #1c2430; }
.elements :is(th, td):nth-child(-n+2) { text-align: left; }
.elements td:nth-child(-n+2) { font: 13px ui-monospace, monospace; }
.first { color: #1763b5; }
.second { color: #c25e00; }
i { font-style: normal; font-weight: 600; }
.path { opacity: .28; }
.path:hover { opacity: 1; stroke-width: 2; }
.median { stroke-width: 2.6; }
)";

/// Above this, dots would hide the line.
constexpr size_t most_dots = 30;

struct Series {
    Quantity quantity;
    const char* colour = "first";
};

template <class ValueAt>
Line line(const Study& study, std::string style, std::string label, const ValueAt& value_at) {
    Line result{std::move(style), std::move(label)};
    for (size_t step = 0; step <= study.last_step(); ++step)
        if (const std::optional<double> value = value_at(step))
            result.points.push_back({percent_present(study, step), *value});
    result.has_dots = result.points.size() <= most_dots;
    return result;
}

Plot plot_of(const Study& study, std::string y_label, std::initializer_list<Series> all) {
    Plot result{fmt::format("Elements present (% of {})", study.last_step()), std::move(y_label)};
    for (const Series& series : all)
        for (unsigned path = 1; path <= study.paths.size(); ++path)
            result.lines.push_back(
                line(study, fmt::format("path {}", series.colour), fmt::format("Path {}", path),
                     [&](size_t step) { return series.quantity(study.at({path, step})); }));
    for (const Series& series : all)
        result.lines.push_back(line(study, fmt::format("median {}", series.colour), "Median",
                                    [&](size_t step) { return median(study, step, series.quantity); }));
    for (size_t index = 0; index < study.variants.size(); ++index)
        if (const auto value = all.begin()->quantity(study.variants[index]);
            value && study.variants[index].is_breach())
            result.crosses.push_back({percent_present(study, study.first_step_of[index].step), *value});
    return result;
}

/// `explanation` is HTML.
std::string figure(std::string_view title, std::string_view explanation, const Plot& plot) {
    return fmt::format("<figure><figcaption><b>{}</b><span>{}</span></figcaption>\n{}</figure>\n", title,
                       explanation, to_svg(plot));
}

std::string figures(const Study& study) {
    std::string html =
        figure("Obligations",
               R"(<i class="first">Checked</i> at run time, and <i class="second">proved</i>.)",
               plot_of(study, "Obligations", {{checked}, {proved, "second"}})) +
        figure("Share proved", "Each new conjunct also brings obligations of its own.",
               plot_of(study, "Proved (% of obligations)", {{percent_proved}}));
    if (std::ranges::any_of(study.variants, &Evaluation::is_timed)) {
        html += figure(
            "Run time",
            R"(The <i class="first">gradual</i> and the <i class="second">dynamic</i> build of the same variant.)",
            plot_of(study, "Processor time (ms)", {{gradual_time}, {dynamic_time, "second"}}));
        Plot ratio = plot_of(study, "Gradual time / dynamic time", {{time_ratio}});
        ratio.reference = 1;
        html += figure("Gradual against dynamic", "Below the dashed line, proofs save time.", ratio);
    }
    return html + figure("Verification time", "The static pass alone, on one core.",
                         plot_of(study, "Processor time (ms)", {{verify_time}}));
}

std::string table(const Table& rows, std::string_view style) {
    std::string html = fmt::format("<div class=\"table {}\"><table>\n", style);
    for (const std::vector<std::string>& row : rows) {
        html += "<tr>";
        for (const std::string& cell : row)
            html += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", escape(cell));
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

std::string heading(const Study& study, const std::string& workload) {
    auto lines = headlines(study);
    if (!workload.empty())
        lines.emplace(lines.begin(), "Workload", workload);
    std::string html = fmt::format("<h1>Specification lattice of {}</h1>\n<dl>\n", escape(study.file));
    for (const auto& [label, text] : lines)
        html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", label, escape(text));
    html += "</dl>\n";
    for (const Finding& finding : study.findings())
        html += fmt::format("<p class=\"finding\"><b>Error:</b> {}</p>\n", escape(describe(finding)));
    for (const std::string& caveat : study.caveats)
        html += fmt::format("<p class=\"caveat\">{}</p>\n", escape(caveat));
    return html;
}

} // namespace

std::string to_html(const Study& study, const std::string& workload) {
    std::string html =
        fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Specification lattice of {}</title>
<style>{}{}</style>
</head>
<body>
{}<h2>From all-? to full precision</h2>
<p>Each thin line is one path, which adds one element a step. The thick line is the median of the paths.{}</p>
<div class="plots">
{}</div>
<h2>Summary</h2>
<p>Medians of the paths.</p>
{})",
                    escape(study.file), style_sheet, plot::style_sheet, heading(study, workload),
                    study.findings().empty() ? "" : " A red cross is a breach.", figures(study),
                    table(overview(study), "overview"));
    if (const Table strongest = strongest_elements(study); strongest.size() > 1)
        html += "<h2>Elements that remove the most checks</h2>\n"
                "<p>The change at the step that adds the element, as a mean of the paths.</p>\n" +
                table(strongest, "elements");
    return html + "</body>\n</html>\n";
}

} // namespace gradus::lattice
