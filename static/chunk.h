// A chunk is something that the running function or loop is known to hold.
#pragma once

#include "ir/instruction.h"
#include "static/contents.h"

namespace gradus::verifier {

/// Empty unless `size` is positive.
struct Bytes {
    Term start, size;
    Contents contents = nullptr;
};

/// The right to free a block.
struct Right {
    Term block, size;
};

struct Family;

/// An instance of a predicate, or else a family, which behaves like one that cannot be unfolded.
struct Folded {
    const ir::Predicate* predicate;
    std::vector<Term> arguments;
    Snapshot* snapshot = nullptr;
    /// How many recursive instances were unfolded to reach this one, within the clause now being shown.
    unsigned generation = 0;
    std::shared_ptr<const Family> family;
};

/// Without contents or a snapshot, it is a request. A request for a Right may leave out the size.
using Resource = std::variant<Bytes, Right, Folded>;

enum class Permission {
    Read, ///< Owned or borrowed; it is not known which.
    Loan,
    Own,
};

/// How a chunk is held, and what that says about its overlap with others.
struct Tenure {
    Permission permission = Permission::Own;
    /// The loop, or the call being prepared, that has it on loan for now.
    const void* borrower = nullptr;
    /// It overlapped no chunk that was held at the time `since`. Otherwise it is known only from a check
    /// that passed then, and may be another view of anything.
    bool is_exclusive = true;
    unsigned since = 0;
    /// Chunks that share a group other than 0 were named by one clause, and so are disjoint.
    unsigned group = 0;
    /// It may be ambient memory, which code that does not hold it may still use.
    bool may_be_ambient = false;

    [[nodiscard]] bool is_writable() const { return permission == Permission::Own && borrower == nullptr; }
    [[nodiscard]] bool is_wholly_owned() const { return is_exclusive && is_writable(); }
    /// No code that runs under the present owner can write it or take it away.
    [[nodiscard]] bool is_frozen() const {
        return permission == Permission::Loan || (borrower != nullptr && !may_be_ambient);
    }
};

struct Chunk {
    Resource resource;
    Term guard; ///< It is held only where this is true.
    Tenure tenure;
};

/// Whether two chunks are disjoint, given only how they are held.
bool are_apart(const Tenure& a, const Tenure& b);

/// What is true both of `a` and of `b`, if they have the same permission and borrower.
std::optional<Tenure> common_tenure(const Tenure& a, const Tenure& b);

/// Whether the two are named by the same terms. Their contents may differ.
bool is_same_resource(const Resource& a, const Resource& b);

/// Whether `address` is spelled as `start` plus something. It is a cheap guess that they share an object.
bool is_offset_from(Term address, Term start);

/// Whether their sizes and the distance between them are constants that leave nothing in common.
bool are_plainly_disjoint(const Bytes& a, const Bytes& b);

/// True wherever the two may have something in common.
Term may_overlap(const Resource& a, const Resource& b, smt::Terms& terms);

/// Whether what is wanted may be an element of an array that is held.
bool may_index(const Resource& held, const Resource& wanted);

/// Where the guard holds and the resource is not empty.
Term where_not_empty(const Resource& resource, Term guard);

/// The bytes lie where memory can be owned.
Term is_addressable(Term start, Term size);

/// An instance that says nothing about memory stays true for ever, however often it is handed on.
bool is_timeless(const Resource& resource);

/// An imprecise instance may rest on memory that it does not own, so any change can falsify it.
bool is_fragile(const Resource& resource);

} // namespace gradus::verifier
