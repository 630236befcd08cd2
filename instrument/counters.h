// Counts how often each check is reached, in a build that asks for a profile.
#pragma once

#include "instrument/c_text.h"
#include "instrument/code.h"
#include "instrument/profile.h"
#include "instrument/selection.h"

namespace gradus::instrument {

/// Unless it is on, it writes nothing.
class Counters {
public:
    Counters(const ir::Module& module, const ir::Verdicts& verdicts, bool is_on);

    /// It comes before the check, so a check that fails is counted. A proved obligation is not.
    void count(Code& out, std::optional<ir::ObligationId> obligation);
    /// Counts each conjunct that is tested, once for each evaluation of the clause.
    void count(Code& out, const Occasion& occasion, const Selection& selection);

    /// The C that must precede all counts. It is known once they are written.
    void write_declarations(Code& out) const;

private:
    void write_count(Code& out, const void* subject, const ir::Location& location, const CheckName& name);
    size_t number_of(const ir::SourceFile& file);

    const ir::Module& module_;
    const ir::Verdicts& verdicts_;
    bool is_on_;
    CheckNamer namer_;
    std::vector<CheckName> names_; ///< By ObligationId.
    std::map<const ir::Clause*, const ir::Function*> owners_;
    std::map<const void*, size_t> counters_; ///< By obligation or conjunct.
    std::map<const ir::SourceFile*, size_t> files_;
    CountedUnit unit_;
};

} // namespace gradus::instrument
