// The instructions that read, write, make and unmake memory.
#pragma once

#include "static/judge.h"

namespace gradus::verifier {

class Memory {
public:
    Memory(Context& context, Judge& judge) : context_(context), judge_(judge), state_(context.state) {}

    Value load(const ir::Load& load, Evaluator& evaluator);
    /// `new_bytes` is given the bytes as they are, and gives what they become.
    void store(const ir::Place& target, std::optional<ir::ObligationId> ownership, Evaluator& evaluator,
               const std::function<Contents(Contents)>& new_bytes);
    void check(const ir::CheckAccess& access, Evaluator& evaluator);

    /// The address of new bytes on the stack.
    Term allocate_stack(Term size);
    void end_lifetime(const Bytes& bytes, ir::Location location);

    Term allocate(const ir::Allocate& allocate, Evaluator& evaluator);
    void free(const ir::Free& free, Evaluator& evaluator, ir::Location location);
    Term reallocate(const ir::Reallocate& reallocate, Evaluator& evaluator, ir::Location location);

    void record_departure(const Bytes& bytes, Term guard, Departure::Reason reason, ir::Location location);
    /// Memory that has gone may come back into use from here on.
    void reopen_departures();

private:
    Pieces demand(const Request& request, std::optional<ir::ObligationId> obligation,
                  const Evaluator& evaluator, const std::function<std::string()>& subject);
    Bytes release(const ir::Free& free, Evaluator& evaluator, Term is_released, ir::Location location);
    void add_block(Term block, Term size, Contents contents, bool is_freeable);

    Context& context_;
    Judge& judge_;
    State& state_;
};

} // namespace gradus::verifier
