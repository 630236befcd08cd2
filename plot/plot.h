// Plots as SVG, for the pages of `gradus lattice` and `gradus report`.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gradus::plot {

struct Point {
    double x, y;
};

struct Line {
    std::string style; ///< CSS classes.
    std::string label; ///< Shown under the pointer.
    std::vector<Point> points;
    bool has_dots = false;
};

struct Bar {
    std::string style, label;
    Point from, to; ///< Its lower left and upper right corners.
};

/// A dashed line from top to bottom.
struct Threshold {
    double x;
    std::string label;
};

struct Plot {
    std::string x_label;
    std::string y_label; ///< Without one, the plot is a strip whose height is 1.
    double least_x = 0, greatest_x = 100;
    bool is_x_whole = false; ///< No tick is between two integers.
    std::vector<Bar> bars;
    std::vector<Line> lines; ///< Later ones are drawn on top.
    std::vector<Point> crosses;
    std::vector<Threshold> thresholds;
    std::optional<double> reference; ///< A level to mark.
};

/// The vertical axis starts at 0.
std::string to_svg(const Plot& plot);

/// A page that has plots needs it, and sets the variables --text, --muted, --rule and --failed. Lines and
/// bars take the `color` of their classes.
extern const std::string_view style_sheet;

/// As HTML text, or as the value of an attribute.
std::string escape(std::string_view text);

} // namespace gradus::plot
