// The pictures of a `passert`.
#pragma once

#include "prob/evidence.h"

#include <string>
#include <vector>

namespace gradus::driver::page {

struct Figure {
    std::string title, caption; ///< Plain text.
    std::string svg;            ///< Empty if there is nothing to draw, and the caption then says why.
};

/// The probability against the claimed one, and then a histogram for each quantity. It needs a survey.
std::vector<Figure> figures_of(const prob::Evidence& evidence);

} // namespace gradus::driver::page
