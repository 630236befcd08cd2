// How one function stands, in terms that let two readings of its file be compared.
#pragma once

#include "static/inspect/inspect.h"

namespace gradus::inspect {

class Standing {
public:
    /// Tells an obligation from the others of its function: its kind, its text, and which of those it is.
    using Identity = std::tuple<ir::ObligationKind, std::string, size_t>;

    struct Entry {
        ir::ObligationId id;
        ir::Status status;
        bool is_accused; ///< A diagnostic says that it fails, or may.
    };

    Standing(const Verified& verified, const std::string& function);

    [[nodiscard]] const Identity& identity_of(ir::ObligationId id) const;
    /// Null if there is no such obligation.
    [[nodiscard]] const Entry* find(const Identity& identity) const;
    [[nodiscard]] size_t count(ir::Status status) const;
    [[nodiscard]] size_t unproved() const { return entries_.size() - count(ir::Status::Proved); }
    /// Of the diagnostics with this id.
    [[nodiscard]] size_t reports(const std::string& id) const { return reported_.count(id); }

    /// Whether it has an error, or a check that must fail, which `before` lacks.
    [[nodiscard]] bool has_new_fault(const Standing& before) const;
    /// Whether all the obligations that `before` lacks are proved.
    [[nodiscard]] bool proves_additions(const Standing& before) const;

private:
    std::map<Identity, Entry> entries_;
    std::multiset<std::string> reported_;
};

} // namespace gradus::inspect
