// A routine as a HeyVL file.
//
// All its loops become one, whose pass goes from the head of any of them to the next head or to the end. So
// any control flow fits the rules, also those that allow no inner loop.
#pragma once

#include "prob/expectation/c/routine.h"

namespace gradus::bounds {

class Text {
public:
    Text(const Routine& routine, const Claim& claim);

    /// The pieces at which a cycle is cut.
    [[nodiscard]] std::vector<const Piece::Head*> heads() const;

    using PerHead = std::function<std::string(const Piece::Head&)>;

    /// The first procedure of each file states the bound. A second may state that nothing is negative.
    /// `unknowns` are Int constants for the file to declare.
    [[nodiscard]] std::string by_induction(unsigned passes, const PerHead& expectation,
                                           const std::vector<std::string>& unknowns = {}) const;
    [[nodiscard]] std::string by_stopping(const Integer& step) const;
    [[nodiscard]] std::string by_unrolling(unsigned passes, std::string_view terminator) const;

    /// A Real as the value that a head has, given what calls have paid.
    static std::string as_expectation(const std::string& real);

private:
    enum class Mark { Unseen, Open, Done };

    [[nodiscard]] const Piece& piece(size_t number) const { return routine_.pieces[number - FirstPiece]; }
    void visit(size_t number, std::vector<Mark>& marks);
    [[nodiscard]] std::string code_from(const std::vector<size_t>& starts, bool has_ticks) const;
    [[nodiscard]] std::string at_head(size_t head, bool is_assumed) const;
    [[nodiscard]] std::string by_head(const PerHead& value, const std::string& otherwise) const;
    [[nodiscard]] std::string final_value() const;
    [[nodiscard]] std::string procedure(const std::string& header, const std::string& rule, bool is_assumed,
                                        bool has_ticks) const;
    [[nodiscard]] std::string file(const std::string& rule, bool is_assumed,
                                   const std::vector<std::string>& unknowns = {}) const;

    const Routine& routine_;
    const Claim& claim_;
    std::vector<size_t> order_; ///< Every jump leads forwards, or to a head.
    std::set<size_t> heads_;
    std::string required_; ///< Of the inputs.
    std::string validity_; ///< That, and that each variable lies within its type.
};

} // namespace gradus::bounds
