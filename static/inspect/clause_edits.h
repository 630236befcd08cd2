// Edits that add to the clauses of a function, in the manner in which they are written.
#pragma once

#include "static/infer/annotate.h"
#include "static/inspect/edits.h"

namespace gradus::inspect {

class ClauseEditor {
public:
    explicit ClauseEditor(const ir::Module& module) : annotator_(module) {}

    /// A clause that is missing keeps its `?`. None if no clause can stand there.
    Edits add(const ir::Function& function, const infer::Site& site, const std::string& conjunct);
    /// Adds `?` to a clause that is written. The title says how, and calls the clause `name`.
    Fix loosen(const ir::Clause& clause, std::string_view keyword, std::string_view name);

private:
    std::string_view text_at(const ir::Location& location);
    ir::Location end_of(const ir::Location& location);
    ir::Replacement append(const ir::WrittenFormula& written, std::string_view keyword,
                           const std::string& conjunct);
    ir::Replacement add_clause_after(const ir::Location& end, const std::string& clause);
    bool is_loose(const ir::Outline& outline);

    infer::Annotator annotator_;
    infer::LineIndex lines_;
};

/// The clause of a site. It is a missing one if the loop has none.
const ir::Clause& clause_at(const ir::Function& function, const infer::Site& site);

} // namespace gradus::inspect
