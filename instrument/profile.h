// How a profile describes the checks that it counts. docs/report.md has the format.
#pragma once

#include "ir/obligation.h"

#include <map>
#include <stdexcept>

namespace gradus::instrument {

/// What tells a check from the others of its file, in any build of the same text.
struct CheckName {
    enum class Role {
        Obligation,
        Entry,  ///< A conjunct of `requires`, for a caller that has not dealt with it.
        Return, ///< A conjunct of `ensures`, after a body that was not built with it.
    };
    Role role = Role::Obligation;
    unsigned line = 0, column = 0;
    std::string kind, function, related, text;
    unsigned copy = 0; ///< How many earlier checks have the same name, as those of a macro may.

    auto operator<=>(const CheckName&) const = default;
};

/// Names obligations, which it must be given in the order of their making wherever they are alike.
class CheckNamer {
public:
    CheckName name(const ir::Obligation& obligation, CheckName::Role role = CheckName::Role::Obligation);

private:
    std::map<std::pair<const ir::SourceFile*, CheckName>, unsigned> copies_;
};

/// It does not depend on how the lines end.
uint64_t digest_of(const ir::SourceFile& file);

/// The checks of one translation unit.
struct CountedUnit {
    struct File {
        std::string path;
        uint64_t digest = 0;
    };
    struct Check {
        size_t file = 0;
        CheckName name;
        uint64_t runs = 0;
    };
    std::vector<File> files; ///< The first is the unit's own.
    std::vector<Check> checks;
};

std::string description_of(const CountedUnit& unit);
/// By which a profile knows the description.
uint64_t key_of(std::string_view description);

struct BadProfile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The units of a whole profile, each once. Throws BadProfile, with the reason.
std::vector<CountedUnit> parse_profile(std::string_view bytes);

} // namespace gradus::instrument
