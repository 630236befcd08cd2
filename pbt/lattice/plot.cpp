#include "pbt/lattice/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gradus::lattice {
namespace {

constexpr double width = 540, height = 330;
constexpr double left = 66, right = width - 16, top = 12, bottom = height - 50;
constexpr int percent_between_ticks = 20;
constexpr int most_intervals = 6;

/// From 0 to a multiple of a round step.
struct Axis {
    double step;
    int intervals;

    explicit Axis(double highest) {
        highest = highest > 0 ? highest : 1;
        const double power = std::pow(10, std::floor(std::log10(highest / most_intervals)));
        step = 10 * power;
        for (const double factor : {5, 2, 1})
            if (factor * power * most_intervals >= highest)
                step = factor * power;
        intervals = static_cast<int>(std::ceil(highest / step));
    }

    [[nodiscard]] double y(double value) const {
        return bottom - (bottom - top) * value / (step * intervals);
    }
};

double x(double percent) {
    return left + (right - left) * percent / 100;
}

double highest_value(const Plot& plot) {
    double highest = plot.reference.value_or(0);
    for (const Line& line : plot.lines)
        for (const Point& point : line.points)
            highest = std::max(highest, point.value);
    return highest;
}

std::string level(std::string_view style, double y) {
    return fmt::format(R"(<path class="{}" d="M{} {:.1f}H{}"/>)", style, left, y, right);
}

std::string text(std::string_view style, double x, double y, std::string_view words) {
    return fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", style, x, y, escape(words));
}

std::string axes(const Plot& plot, const Axis& axis) {
    std::string svg;
    for (int tick = 0; tick <= axis.intervals; ++tick) {
        const double value = tick * axis.step;
        svg += level(tick == 0 ? "axis" : "grid", axis.y(value));
        svg += text("end", left - 8, axis.y(value) + 4, fmt::format("{:g}", value));
    }
    for (int percent = 0; percent <= 100; percent += percent_between_ticks) {
        svg += fmt::format(R"(<path class="axis" d="M{:.1f} {}v5"/>)", x(percent), bottom);
        svg += text("middle", x(percent), bottom + 19, std::to_string(percent));
    }
    return svg + text("middle label", x(50), height - 8, plot.x_label) +
           R"svg(<g transform="rotate(-90)">)svg" +
           text("middle label", -(top + bottom) / 2, 16, plot.y_label) + "</g>\n";
}

std::string draw(const Line& line, const Axis& axis) {
    std::string points;
    std::string dots;
    for (const Point& point : line.points) {
        points += fmt::format("{:.1f},{:.1f} ", x(point.percent), axis.y(point.value));
        if (line.has_dots)
            dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.5"/>)", x(point.percent),
                                axis.y(point.value));
    }
    return fmt::format("<g class=\"{}\"><title>{}</title><polyline points=\"{}\"/>{}</g>\n", line.style,
                       escape(line.label), points, dots);
}

} // namespace

std::string to_svg(const Plot& plot) {
    const Axis axis(highest_value(plot));
    std::string svg = fmt::format("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">\n", width,
                                  height, escape(plot.y_label));
    svg += axes(plot, axis);
    if (plot.reference)
        svg += level("reference", axis.y(*plot.reference));
    for (const Line& line : plot.lines)
        svg += draw(line, axis);
    for (const Point& cross : plot.crosses)
        svg += fmt::format(R"(<path class="cross" d="M{:.1f} {:.1f}m-4-4l8 8m0-8l-8 8"/>)", x(cross.percent),
                           axis.y(cross.value));
    return svg + "</svg>\n";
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

} // namespace gradus::lattice
