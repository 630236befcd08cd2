#pragma once

#include "driver/page/inventory.h"

namespace gradus::driver::page {

/// For the terminal: the functions and the checks that ran most often.
std::string top_of_ranking(const Inventory& inventory);

/// As in 12,345.
std::string with_commas(uint64_t number);

} // namespace gradus::driver::page
