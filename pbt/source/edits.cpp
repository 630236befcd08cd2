#include "pbt/source/edits.h"

#include <algorithm>

namespace gradus::pbt {

std::string edited(std::string_view text, Edits edits) {
    std::ranges::stable_sort(edits, {},
                             [](const Edit& edit) { return std::pair(edit.span.begin, edit.span.end); });
    std::string result;
    size_t copied = 0;
    for (const Edit& edit : edits) {
        result.append(text.substr(copied, edit.span.begin - copied)).append(edit.replacement);
        copied = edit.span.end;
    }
    return result.append(text.substr(copied));
}

} // namespace gradus::pbt
