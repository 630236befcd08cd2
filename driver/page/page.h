// The page is its data, as JSON, and the script of assets/ that shows it. assets/data.js reads the data.
#pragma once

#include "driver/inputs.h"
#include "driver/page/inventory.h"

namespace gradus::driver::page {

struct Contents {
    std::string title;
    const Report& report;
    const Inventory& inventory;
    const ir::Diagnostics& diagnostics;
    Arguments profiles;
};

/// One HTML document that loads nothing.
std::string to_html(const Contents& contents);

} // namespace gradus::driver::page
