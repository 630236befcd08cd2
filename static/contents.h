// What a stretch of bytes holds: a chunk of memory, or a struct value. Offsets count from its own start,
// so contents move between addresses, and in and out of predicates, unchanged.
#pragma once

#include "ir/formula.h"
#include "static/path.h"
#include "static/smt/quantifier.h"
#include "static/smt/residue.h"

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
    /// Reads of each size are an unknown function of the offset.
    struct Unknown {
        struct View {
            Shape shape;
            Term function;
            std::vector<std::pair<Term, smt::Residue>> offsets; ///< At which it has been read.
        };
        smt::SymbolTraits traits;
        std::vector<Term> binders; ///< Those that were open when it was made.
        mutable std::vector<View> views;
    };
    /// Every byte has this value, from 0 to 255.
    struct Filled {
        Term byte;
    };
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
    /// Contents that were made for any value of some binders, at particular values.
    struct Substituted {
        Contents source;
        smt::Replacements replacements;
    };
    /// The same values, of which more may be true than is known.
    struct Blurred {
        Contents source;
    };
    struct Reading {
        Term value;
        Interval bounds; ///< They hold on every path that has these contents.
        bool is_signed = false;
    };

    std::variant<Unknown, Filled, Scalar, Slice, Overlay, Choice, Substituted, Blurred> node;
    bool is_under_binder; ///< Otherwise it depends on none.
    /// Earlier reads, by the offset's term id and the size.
    mutable std::map<std::pair<uint32_t, uint64_t>, Reading> readings;
};

/// The contents of a folded predicate, by the part of its body that owns them. They are made when first asked
/// for, so unfolding one instance twice gives the same values. A `\forall` counts as an instance, which has
/// the snapshot of its body in `element`.
struct Snapshot {
    std::map<const ir::Part*, Contents> bytes;
    std::map<const ir::Part*, Snapshot*> instances;
    Term index; ///< The binder of `element`.
    Snapshot* element = nullptr;
    /// If there is a condition, this stands for one of two others.
    Term condition;
    Snapshot *if_true = nullptr, *if_false = nullptr;
    /// If there is a source, this is that at particular values of its binders.
    Snapshot* source = nullptr;
    smt::Replacements replacements;

    /// Of a part that a fold took: where it did, and how many bytes if it names any.
    struct Extent {
        Term guard, size;
    };
    std::map<const ir::Part*, Extent> extents;
    bool is_folded = false; ///< `extents` has all that the instance owns.

    std::vector<Term> binders; ///< Those that were open when it was made.
    Term identity;
};

/// Makes and owns contents. It reads them in contents_read.cpp, and has snapshots in contents_snapshots.cpp.
class ContentsStore {
public:
    explicit ContentsStore(smt::Terms& terms) : terms_(terms) {}

    Contents unknown(smt::SymbolTraits traits = {}) {
        return make(ContentsNode::Unknown{traits, terms_.open_binders});
    }
    Contents filled(Term byte) { return make(ContentsNode::Filled{byte}); }
    Contents zero() { return filled(terms_.number(0)); }
    Contents scalar(Term value, Shape shape) { return make(ContentsNode::Scalar{value, shape}); }
    Contents slice(Contents source, Term start);
    Contents overlay(Contents under, Term offset, Term size, Contents over);
    Contents choice(Term condition, Contents if_true, Contents if_false);
    Contents choice(const Fork& fork, Contents if_true, Contents if_false);
    Contents substituted(Contents source, const smt::Replacements& replacements);
    Contents blurred(Contents source) { return make(ContentsNode::Blurred{source}); }
    /// Keeps the fork for as long as contents may refer to it.
    const Fork& keep(Fork fork) { return forks_.emplace_back(std::move(fork)); }

    /// Little-endian. The result matters only where the bytes lie within what `contents` describes.
    /// `path`, which has the contents, learns what the joins behind them say of the result.
    Term read(Contents contents, Term offset, Shape shape, Path& path);

    Snapshot* snapshot() { return &snapshots_.emplace_back(Snapshot{.binders = terms_.open_binders}); }
    Snapshot* substituted(Snapshot* source, const smt::Replacements& replacements);
    Snapshot* choice(Term condition, Snapshot* if_true, Snapshot* if_false);
    Contents bytes_in(Snapshot& snapshot, const ir::Part& part);
    Snapshot* instance_in(Snapshot& snapshot, const ir::Part& part);
    Snapshot* element_in(Snapshot& snapshot, Term index);
    /// Of one that is folded, and no choice.
    std::optional<Snapshot::Extent> extent_in(const Snapshot& snapshot, const ir::Part& part);
    /// Of one that is no choice. Snapshots with equal identities have the same contents.
    Term identity(Snapshot& snapshot);

private:
    template <class Node>
    Contents make(Node node) {
        return &nodes_.emplace_back(ContentsNode{std::move(node), !terms_.open_binders.empty()});
    }

    Term read_unknown(const ContentsNode::Unknown& unknown, Term offset, Shape shape);
    Term read_scalar(const ContentsNode::Scalar& scalar, Term offset, Shape shape);
    Term read_substituted(const ContentsNode::Substituted& instance, Term offset, Shape shape);
    using Reading = ContentsNode::Reading;
    Reading read(Contents contents, Term offset, Shape shape);
    Reading read_anew(Contents contents, Term offset, Shape shape);
    Reading read_choice(const ContentsNode::Choice& choice, Term offset, Shape shape);
    Reading read_overlay(Contents contents, const ContentsNode::Overlay& overlay, Term offset, Shape shape);
    Term approximate(Shape shape);

    smt::Terms& terms_;
    std::deque<ContentsNode> nodes_;
    std::deque<Snapshot> snapshots_;
    std::deque<Fork> forks_;
    unsigned open_overlays_ = 0; ///< Writes that may or may not be to the bytes being read.
};

} // namespace gradus::verifier
