// A file's annotations as a set of elements. Each subset gives a variant of the file, and a smaller subset
// gives a weakening of a larger one, in the sense of the gradual guarantee.
#pragma once

#include "ir/program.h"

namespace gradus::lattice {

struct Element {
    enum class Kind {
        /// Of a contract, an invariant, an assertion or a predicate's body; also in an arm of a conditional.
        /// Conjuncts that come from one macro are one element.
        Conjunct,
        Precision, ///< That a clause has no `?`.
        Fold,      ///< A `fold` or an `unfold`. Both are assertions, so a missing one is `assert ?`.
    };

    Kind kind = Kind::Conjunct;
    std::string owner;   ///< The function or the predicate.
    std::string keyword; ///< `requires`, `predicate`, `unfold`, ...
    unsigned line = 0;
    std::string text; ///< On one line. Empty for Precision.
    /// Of Precision: the conjuncts of its clause, without all of which it has no effect.
    std::vector<size_t> prerequisites;
};

std::string_view to_string(Element::Kind kind);

/// Whether each element is kept.
using Subset = std::vector<bool>;

class Specification {
public:
    /// The elements of the module's own file that may be weakened (see sites.h). It keeps no pointer to the
    /// module.
    explicit Specification(const ir::Module& module);

    [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }

    /// The file with only those elements. All that remains is on its old line, and with every element kept
    /// the text is unchanged.
    [[nodiscard]] std::string render(const Subset& kept) const;

private:
    class Reader;
    class Renderer;

    /// Bytes of the text.
    struct Extent {
        size_t begin = 0, end = 0;
    };
    struct Node {
        ir::Outline::Kind kind;
        Extent extent;
        std::optional<size_t> element; ///< None of a leaf that always stays, such as `true`.
        std::vector<Node> parts;
    };
    struct Clause {
        std::vector<Node> formulas;
        std::optional<size_t> precision;
        /// Other statements of its contract. They could not agree with a weakened one, so they go.
        std::vector<Extent> restatements;
    };
    struct Fold {
        Extent extent;
        size_t element;
    };

    std::string text_;
    std::vector<Element> elements_;
    std::vector<Clause> clauses_;
    std::vector<Fold> folds_;
};

} // namespace gradus::lattice
