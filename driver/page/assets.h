// The files of assets/, as the build has embedded them.
#pragma once

namespace gradus::driver::page {

extern const char style_sheet[];
extern const char script[];

} // namespace gradus::driver::page
