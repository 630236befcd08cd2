#pragma once

#include <boost/multiprecision/cpp_int.hpp>

namespace gradus {

/// An unbounded integer. `/` and `%` truncate, as in C.
using Integer =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

} // namespace gradus
