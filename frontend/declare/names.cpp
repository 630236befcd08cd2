#include "frontend/declare/names.h"

namespace gradus::frontend {
namespace {

std::string next_name(const std::string& stem, unsigned& counter) {
    return ++counter == 1 ? stem : stem + "_" + std::to_string(counter);
}

} // namespace

std::string FileNames::invent(const std::string& stem) {
    for (;;) {
        std::string name = next_name(stem, counters_[stem]);
        if (!is_written_(name) && !invented_locals_.contains(name) && reserved_.insert(name).second)
            return name;
    }
}

std::string LocalNames::claim(const std::string& name) {
    if (name.starts_with("gradus_") || name.starts_with("GRADUS_"))
        return invent("my_" + name);
    return !file_.reserved_.contains(name) && taken_.insert(name).second ? name : invent(name);
}

std::string LocalNames::invent(const std::string& stem) {
    for (;;) {
        std::string name = next_name(stem, counters_[stem]);
        if (!file_.is_written_(name) && !file_.reserved_.contains(name) && taken_.insert(name).second) {
            file_.invented_locals_.insert(name);
            return name;
        }
    }
}

} // namespace gradus::frontend
