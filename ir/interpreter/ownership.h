// Who may read and write each byte. Every byte names its owner, and every owner lists its loans.
#pragma once

#include "ir/interpreter/span_set.h"

namespace gradus::interpreter {

class Ownership {
public:
    /// The owner of what all may use.
    static constexpr OwnerId ambient = 0;

    Ownership(Memory& memory, Monitor& monitor);

    /// The function or loop that is running.
    [[nodiscard]] OwnerId current() const { return holders_[acting].id; }
    [[nodiscard]] const SpanSet& loans() const { return holders_[acting].loans; }
    bool may_read(const Span& span);
    bool may_write(const Span& span);

    /// A call with a precise `requires` begins.
    void enter_call(Footprint footprint);
    /// A loop with a precise invariant begins, and borrows all that it does not own.
    void enter_loop(Footprint footprint);
    /// The last call or loop ends, and hands back all that it holds.
    void leave();
    /// The last call ends, and all but `returned` is lost.
    void leave(const SpanSet& returned);

    /// Whose rights the queries are about: an index among the running owners, and usually the last.
    size_t acting = 0;

private:
    struct Holder {
        OwnerId id;
        bool is_loop = false;
        SpanSet loans;
        std::vector<Span> taken_ambient; ///< It is ambient again when the holder ends.
        size_t ambient_loans_before = 0;
    };

    void enter(Footprint footprint, bool is_loop);
    void pop();
    OwnerId resolve(OwnerId owner);
    uint64_t readable_until(const Span& span, OwnerId owner);

    Memory& memory_;
    Monitor& monitor_;
    std::vector<Holder> holders_;
    /// For each owner there has been, the one that it handed everything to; otherwise itself.
    std::vector<OwnerId> heirs_;
    std::vector<Span> ambient_loans_; ///< Nobody may write these until the borrower returns.
};

} // namespace gradus::interpreter
