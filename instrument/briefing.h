// In a closed program a body records the way that control has taken, as far as a proof depends on it, and
// tells each start whether its guesses are proved; see ir/closed.h.
#pragma once

#include "instrument/c_text.h"
#include "instrument/code.h"
#include "ir/closed.h"

namespace gradus::instrument {

/// True where control has taken one of the ways.
Term has_taken(const ir::Ways& ways);

/// It writes nothing for a body that has no such proofs.
class BriefingWriter {
public:
    BriefingWriter(const ir::ClosedProofs& proofs, const ir::Function& function, Code& out);

    void write_declarations(Code& out) const;
    void begin(const ir::Block& block);
    /// Before its terminator.
    void end(const ir::Block& block);
    void precede(const ir::Call& call);

private:
    [[nodiscard]] const ir::ClosedBody& proofs_of(const ir::Function* function) const;
    [[nodiscard]] ir::BlockId id_of(const ir::Block& block) const { return &block - body_.blocks.data(); }

    const ir::ClosedProofs& proofs_;
    const ir::Body& body_;
    const ir::ClosedBody& own_;
    Code& out_;
};

} // namespace gradus::instrument
