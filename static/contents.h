// What a stretch of bytes holds: a chunk of memory, or a struct value. Offsets count from its own start,
// so contents move between addresses, and in and out of predicates, unchanged.
#pragma once

#include "static/prover.h"

#include <map>
#include <variant>

namespace gradus::verifier {

/// How bytes are read as an integer.
struct Shape {
    uint64_t size = 0;
    bool is_signed = false;
    bool is_address = false;

    [[nodiscard]] Interval range() const {
        return Interval::of_width(static_cast<unsigned>(size * 8), is_signed);
    }
};

/// Two paths that have been joined, and the condition that tells the first from the second.
struct Fork {
    Term condition;
    Path if_true, if_false;
};

struct ContentsNode;
using Contents = const ContentsNode*;

struct ContentsNode {
    struct Unknown {
        smt::SymbolTraits traits;
    };
    struct Zero {};
    struct Scalar {
        Term value; ///< Within the range of the shape, on the path that stored it.
        Shape shape;
    };
    struct Slice {
        Contents source;
        Term start;
    };
    /// `over` has been written on `size` bytes of `under`, at `offset`.
    struct Overlay {
        Contents under, over;
        Term offset, size;
    };
    struct Choice {
        Term condition;
        Contents if_true, if_false;
        const Fork* fork; ///< If it comes from a join.
    };
    struct Reading {
        Term value;
        Interval bounds; ///< They hold on every path that has these contents.
        Term offset;
        bool is_signed = false;
    };

    std::variant<Unknown, Zero, Scalar, Slice, Overlay, Choice> node;
    /// Earlier reads, by the offset's term id and the size.
    mutable std::map<std::pair<uint32_t, uint64_t>, Reading> readings;
};

/// The contents of a folded predicate, by the number of the conjunct that owns them. They are made when
/// first asked for, so unfolding one instance twice gives the same values.
struct Snapshot {
    std::map<unsigned, Contents> bytes;
    std::map<unsigned, Snapshot*> instances;
    /// If there is a condition, this stands for one of two others.
    Term condition;
    Snapshot *if_true = nullptr, *if_false = nullptr;
};

/// Makes, owns and reads contents and snapshots.
class ContentsStore {
public:
    ContentsStore(smt::Terms& terms, Prover& prover) : terms_(terms), prover_(prover) {}

    Contents unknown(smt::SymbolTraits traits = {}) { return make(ContentsNode::Unknown{traits}); }
    Contents zero() { return make(ContentsNode::Zero{}); }
    Contents scalar(Term value, Shape shape) { return make(ContentsNode::Scalar{value, shape}); }
    Contents slice(Contents source, Term start);
    Contents overlay(Contents under, Term offset, Term size, Contents over);
    Contents choice(Term condition, Contents if_true, Contents if_false);
    Contents choice(const Fork& fork, Contents if_true, Contents if_false);
    /// Keeps the fork for as long as contents may refer to it.
    const Fork& keep(Fork fork) { return forks_.emplace_back(std::move(fork)); }

    /// Little-endian. The result matters only where the bytes lie within what `contents` describes.
    /// `path`, which has the contents, learns what the joins behind them say of the result.
    Term read(Contents contents, Term offset, Shape shape, Path& path);

    Snapshot* snapshot() { return &snapshots_.emplace_back(); }
    Snapshot* choice(Term condition, Snapshot* if_true, Snapshot* if_false);
    Contents bytes_in(Snapshot& snapshot, unsigned conjunct);
    Snapshot* instance_in(Snapshot& snapshot, unsigned conjunct);

private:
    template <class Node>
    Contents make(Node node) {
        return &nodes_.emplace_back(ContentsNode{node});
    }

    Term read_unknown(Contents contents, smt::SymbolTraits traits, Term offset, Shape shape);
    using Reading = ContentsNode::Reading;
    Reading read(Contents contents, Term offset, Shape shape);
    Reading read_anew(Contents contents, Term offset, Shape shape);
    Reading read_choice(const ContentsNode::Choice& choice, Term offset, Shape shape);
    Reading read_overlay(Contents contents, const ContentsNode::Overlay& overlay, Term offset, Shape shape);
    Term approximate(Shape shape);

    smt::Terms& terms_;
    Prover& prover_;
    std::deque<ContentsNode> nodes_;
    std::deque<Snapshot> snapshots_;
    std::deque<Fork> forks_;
    unsigned open_overlays_ = 0; ///< Writes that may or may not be to the bytes being read.
};

} // namespace gradus::verifier
