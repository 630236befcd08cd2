#include "instrument/hand_over.h"

#include "instrument/linking.h"

#include <boost/algorithm/string/erase.hpp>

namespace gradus::instrument {

std::string library_name(const ir::Function& function) {
    return boost::erase_first_copy(function.name, "__builtin_");
}

Term with_hand_over(const ir::Function& callee, const std::vector<std::string>& arguments,
                    const Term& invocation) {
    // The block, in terms of the result and the first two arguments.
    static const std::map<std::string_view, std::string_view> blocks = {
        {"aligned_alloc", "gradus_handed"},
        {"memalign", "gradus_handed"},
        {"reallocarray", "gradus_handed"},
        {"strdup", "gradus_handed"},
        {"strndup", "gradus_handed"},
        {"wcsdup", "gradus_handed"},
        {"getcwd", "({0}) ? 0 : gradus_handed"},
        {"realpath", "({1}) ? 0 : gradus_handed"},
        {"getdelim", "*({0})"},
        {"getline", "*({0})"},
        {"asprintf", "gradus_handed < 0 ? 0 : *({0})"},
        {"vasprintf", "gradus_handed < 0 ? 0 : *({0})"},
        {"posix_memalign", "gradus_handed ? 0 : *({0})"},
    };
    const auto found = blocks.find(library_name(callee));
    if (found == blocks.end() || callee.body || !(callee.is_library || callee.is_in_system_header))
        return invocation;
    return call("GRADUS_HAND_OVER",
                {invocation.text, fmt::format(fmt::runtime(found->second), arguments.at(0),
                                              arguments.size() > 1 ? arguments[1] : "")});
}

bool uses_all_memory(const ir::Function& function) {
    static const std::set<std::string_view> names = {
        "aligned_alloc", "calloc",         "free",    "malloc",  "malloc_usable_size",
        "memalign",      "posix_memalign", "pvalloc", "realloc", "valloc"};
    return (is_stand_in(function) && has_one_entry(function)) ||
           (function.linkage == ir::Function::Linkage::External && !has_contract(function) &&
            names.contains(function.name));
}

} // namespace gradus::instrument
