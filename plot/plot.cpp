#include "plot/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gradus::plot {

const std::string_view style_sheet = R"(
.plot { width: 100%; font-size: 12px; overflow: visible; }
.plot text { fill: var(--muted); }
.plot .label { fill: var(--text); font-size: 1.1em; }
.plot .middle { text-anchor: middle; }
.plot .end { text-anchor: end; }
.plot .grid { stroke: var(--rule); }
.plot .axis { stroke: var(--muted); }
.plot .reference { stroke: var(--text); stroke-dasharray: 5 4; }
.plot .cross { stroke: var(--failed); stroke-width: 2; }
.plot polyline { fill: none; stroke: currentColor; stroke-linejoin: round; }
.plot :is(circle, rect) { fill: currentColor; }
)";

namespace {

constexpr double width = 540, full_height = 330, strip_height = 120;
constexpr int most_intervals = 6;

/// A distance between ticks: 1, 2 or 5 times a power of 10.
double round_step(double span) {
    const double power = std::pow(10, std::floor(std::log10(span / most_intervals)));
    for (const double factor : {1, 2, 5})
        if (factor * power * most_intervals >= span)
            return factor * power;
    return 10 * power;
}

struct Axis {
    double least, greatest, step;
    double start, end; ///< In the picture.

    [[nodiscard]] double at(double value) const {
        return start + (end - start) * (value - least) / (greatest - least);
    }

    [[nodiscard]] std::vector<double> ticks() const {
        constexpr double rounding = 1e-9;
        const double first = std::ceil(least / step - rounding);
        std::vector<double> all;
        for (int i = 0; i <= most_intervals && first + i <= greatest / step + rounding; ++i)
            all.push_back((first + i) * step);
        return all;
    }
};

std::string name_of(double tick) {
    return fmt::format("{:.11g}", tick);
}

double highest_value(const Plot& plot) {
    double highest = plot.y_label.empty() ? 1 : plot.reference.value_or(0);
    for (const Line& line : plot.lines)
        for (const Point& point : line.points)
            highest = std::max(highest, point.y);
    for (const Bar& bar : plot.bars)
        highest = std::max(highest, bar.to.y);
    return highest > 0 ? highest : 1;
}

Axis x_axis(const Plot& plot) {
    const double step = std::max(round_step(plot.greatest_x - plot.least_x), plot.is_x_whole ? 1.0 : 0.0);
    return {plot.least_x, plot.greatest_x, step, 66, width - 24};
}

/// It ends at a tick.
Axis y_axis(const Plot& plot, double height) {
    const double highest = highest_value(plot), step = round_step(highest);
    return {0, std::ceil(highest / step) * step, step, height - 50, plot.thresholds.empty() ? 12.0 : 28.0};
}

std::string text(std::string_view style, double x, double y, std::string_view words) {
    return fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", style, x, y, escape(words));
}

class Drawing {
public:
    explicit Drawing(const Plot& plot)
        : plot_(plot), height_(plot.y_label.empty() ? strip_height : full_height), x_(x_axis(plot)),
          y_(y_axis(plot, height_)) {}

    [[nodiscard]] std::string whole() const {
        std::string svg = fmt::format(
            R"(<svg class="plot" viewBox="0 0 {} {}" role="img" aria-label="{}">)", width, height_,
            escape(plot_.y_label.empty() ? plot_.x_label : plot_.y_label + " by " + plot_.x_label));
        svg += vertical_axis() + horizontal_axis();
        if (plot_.reference)
            svg += level("reference", *plot_.reference);
        for (const Bar& bar : plot_.bars)
            svg += draw(bar);
        for (const Threshold& threshold : plot_.thresholds)
            svg += draw(threshold);
        for (const Line& line : plot_.lines)
            svg += draw(line);
        for (const Point& cross : plot_.crosses)
            svg += fmt::format(R"(<path class="cross" d="M{:.1f} {:.1f}m-4-4l8 8m0-8l-8 8"/>)",
                               x_.at(cross.x), y_.at(cross.y));
        return svg + "</svg>\n";
    }

private:
    [[nodiscard]] std::string level(std::string_view style, double y) const {
        return fmt::format(R"(<path class="{}" d="M{} {:.1f}H{}"/>)", style, x_.start, y_.at(y), x_.end);
    }

    [[nodiscard]] std::string vertical_axis() const {
        if (plot_.y_label.empty())
            return "";
        std::string svg;
        for (const double tick : y_.ticks())
            svg += level("grid", tick) + text("end", x_.start - 8, y_.at(tick) + 4, name_of(tick));
        return svg + R"svg(<g transform="rotate(-90)">)svg" +
               text("middle label", -(y_.start + y_.end) / 2, 16, plot_.y_label) + "</g>";
    }

    [[nodiscard]] std::string horizontal_axis() const {
        constexpr size_t most_characters =
            44; // Of all the ticks' names. Past it, every other one is left out.
        const std::vector<double> ticks = x_.ticks();
        size_t characters = 0;
        for (const double tick : ticks)
            characters += name_of(tick).size();
        std::string svg = level("axis", 0);
        for (size_t i = 0; i < ticks.size(); ++i) {
            svg += fmt::format(R"(<path class="axis" d="M{:.1f} {}v5"/>)", x_.at(ticks[i]), y_.start);
            if (characters <= most_characters || i % 2 == 1)
                svg += text("middle", x_.at(ticks[i]), y_.start + 20, name_of(ticks[i]));
        }
        return svg + text("middle label", (x_.start + x_.end) / 2, height_ - 6, plot_.x_label) + "\n";
    }

    [[nodiscard]] std::string draw(const Bar& bar) const {
        const double left = x_.at(bar.from.x), top = y_.at(bar.to.y);
        return fmt::format(
            R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}</title></rect>)",
            bar.style, left, top, std::max(x_.at(bar.to.x) - left - 0.5, 1.0),
            std::max(y_.at(bar.from.y) - top, 1.0), escape(bar.label));
    }

    [[nodiscard]] std::string draw(const Threshold& threshold) const {
        const double x = x_.at(threshold.x);
        const bool is_at_edge = x > x_.end - 40;
        return fmt::format(R"(<path class="reference" d="M{:.1f} {}V{}"/>)", x, y_.end - 4, y_.start) +
               text(is_at_edge ? "end label" : "middle label", is_at_edge ? x + 16 : x, y_.end - 10,
                    threshold.label);
    }

    [[nodiscard]] std::string draw(const Line& line) const {
        std::string points;
        std::string dots;
        for (const auto& [x, y] : line.points) {
            points += fmt::format("{:.1f},{:.1f} ", x_.at(x), y_.at(y));
            if (line.has_dots)
                dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.5"/>)", x_.at(x), y_.at(y));
        }
        return fmt::format("<g class=\"{}\"><title>{}</title><polyline points=\"{}\"/>{}</g>\n", line.style,
                           escape(line.label), points, dots);
    }

    const Plot& plot_;
    double height_;
    Axis x_, y_;
};

} // namespace

std::string to_svg(const Plot& plot) {
    return Drawing(plot).whole();
}

std::string escape(std::string_view text) {
    std::string escaped;
    for (const char character : text) {
        if (std::string_view("&<>\"'").find(character) != std::string_view::npos)
            escaped += fmt::format("&#{};", static_cast<int>(character));
        else
            escaped += character;
    }
    return escaped;
}

} // namespace gradus::plot
