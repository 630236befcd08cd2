#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <sstream>

namespace gradus::tests {

/// Tries the property on so many cases of one seed. RC_PARAMS, as in "seed=7 max_success=5000", takes the
/// place of both.
template <class Property>
void expect_property(const Property& property, int cases) {
    rc::detail::TestParams parameters = rc::detail::configuration().testParams;
    if (std::getenv("RC_PARAMS") == nullptr) {
        parameters.seed = 1;
        parameters.maxSuccess = cases;
    }
    const rc::detail::TestResult result =
        rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

} // namespace gradus::tests
