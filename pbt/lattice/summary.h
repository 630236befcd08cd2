// The figures of a study, for the terminal and for the page alike.
#pragma once

#include "pbt/lattice/study.h"

namespace gradus::lattice {

/// A number that some variants have.
using Quantity = std::optional<double> (*)(const Evaluation&);

std::optional<double> proved(const Evaluation& variant);
std::optional<double> checked(const Evaluation& variant);
std::optional<double> percent_proved(const Evaluation& variant);
std::optional<double> verify_time(const Evaluation& variant);
std::optional<double> gradual_time(const Evaluation& variant);
std::optional<double> dynamic_time(const Evaluation& variant);
/// Gradual over dynamic.
std::optional<double> time_ratio(const Evaluation& variant);

double percent_present(const Study& study, size_t step);
/// Over the paths.
std::optional<double> median(const Study& study, size_t step, Quantity quantity);

/// The first row is the heading.
using Table = std::vector<std::vector<std::string>>;

/// Medians at a few steps from all-`?` to full precision.
Table overview(const Study& study);
/// The elements whose addition lowers the number of checks most, on average.
Table strongest_elements(const Study& study);

/// Labelled lines: the sample, both guarantees, and the extremes of the times.
std::vector<std::pair<std::string, std::string>> headlines(const Study& study);

std::string describe(const Element& element);
std::string describe(const Finding& finding);

} // namespace gradus::lattice
