// Line plots over the share of elements that is present, as SVG for the page's style sheet.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gradus::lattice {

struct Point {
    double percent, value;
};

struct Line {
    std::string style; ///< CSS classes.
    std::string label; ///< Shown under the pointer.
    std::vector<Point> points;
    bool has_dots = false;
};

struct Plot {
    std::string x_label, y_label;
    std::vector<Line> lines; ///< Later ones are drawn on top.
    std::vector<Point> crosses;
    std::optional<double> reference; ///< A level to mark.
};

/// The vertical axis starts at 0.
std::string to_svg(const Plot& plot);

/// As HTML text, or as the value of an attribute.
std::string escape(std::string_view text);

} // namespace gradus::lattice
