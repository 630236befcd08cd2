// One document as the front end reads it, with the editor's text for each header that it has open.
#pragma once

#include "driver/lsp/workspace.h"
#include "frontend/inclusion.h"
#include "static/infer/infer.h"

namespace gradus::driver::lsp {

class Reading {
public:
    /// A HeyVL file is only loaded.
    Reading(const Workspace& workspace, const Document& document, Flags flags);
    /// With the flags that the document has now.
    Reading(const Workspace& workspace, const Document& document)
        : Reading(workspace, document, flags_for(document.path, workspace.settings.options, document.flags)) {
    }

    /// Reads it again, with other texts for some files.
    [[nodiscard]] infer::Reader reader() const;
    [[nodiscard]] verifier::Options options(std::optional<std::string> function = std::nullopt) const;

    [[nodiscard]] bool is_here(const ir::Location& location) const { return location.file == &files.front(); }
    /// Where the document shows an obligation, which may stand in a header. Null if nowhere.
    [[nodiscard]] const ir::Location* place_of(const ir::Obligation& obligation) const;
    /// Those that stand on these lines of the document, or that are due at a `return` or a loop there.
    [[nodiscard]] std::vector<ir::ObligationId> obligations_on(unsigned first, unsigned last) const;
    /// The function or the predicate that a place in the document lies in.
    [[nodiscard]] std::optional<std::string> owner_of(const ir::Location& place) const;

    const Workspace& workspace;
    const Document& document;
    Flags flags;
    ir::SourceFiles files; ///< The document comes first.
    ir::Diagnostics diagnostics;
    std::vector<frontend::Inclusion> inclusions;
    std::unique_ptr<ir::Module> module; ///< Null if there is an error.

private:
    void read();

    std::vector<ir::SourceFile> unsaved_;
};

/// How far a place is from a location's text on its line, and then how wide that is.
std::pair<unsigned, unsigned> remoteness(const ir::Location& location, const ir::Location& place);

} // namespace gradus::driver::lsp
