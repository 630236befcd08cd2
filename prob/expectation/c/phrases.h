// C's expressions as HeyVL text. Integers are Int and floats Real, whatever they are in C.
#pragma once

#include "ir/program.h"

#include <map>

namespace gradus::bounds {

/// HeyVL has nothing for it.
struct Untranslatable {
    std::string what;
};

/// What the phrases rely on: `int` and `real` widen, so that subtraction does not stop at zero.
inline constexpr std::string_view phrase_functions = R"(func int(x: Int): Int = x
func real(x: Real): Real = x
func quotient(a: Int, b: Int): Int = ite(a >= 0, div(a, b), 0 - div(0 - a, b))
func remainder(a: Int, b: Int): Int = a - b * quotient(a, b)
)";

std::string numeral(const Integer& value);
/// That the integer lies within the type, and the nearest one that does.
std::string within(const std::string& integer, const ir::Type& type);
std::string clamped(const std::string& integer, const ir::Type& type);
/// 1 or 0.
std::string flag(const std::string& condition);

/// An element of a local array is a variable of its own.
std::string element_name(const std::string& array, uint64_t index);

/// The parts of a formula that have a translation.
struct Condition {
    std::string text = "true";
    bool is_complete = true; ///< The formula holds wherever the text does.
};

/// Everything here throws Untranslatable.
class Phrases {
public:
    /// The name of a number or of a local array, or of the function that stands for the array behind a
    /// pointer.
    using Names = std::function<std::string(const ir::Variable&)>;

    /// How the floats that a condition compares are read: by `real` or by `rounded`.
    enum class Floats { Exact, Rounded };

    Phrases(Names names, Floats floats) : names_(std::move(names)), floats_(floats) {}

    std::string integer(const ir::Expression& expression);
    std::string condition(const ir::Expression& expression);
    /// With exact arithmetic. A constant is the simplest fraction that rounds to it.
    std::string real(const ir::Expression& expression);
    /// A float as a run has it, so only a variable or a constant. These keep their order.
    std::string rounded(const ir::Expression& expression);
    std::string read(const ir::Place& place);
    /// Of a pointer that is just a variable.
    std::string array_behind(const ir::Expression& pointer);
    /// The name of the local array that the place is an element of.
    std::string array_of(const ir::Place::Element& element);

    Condition formula(const ir::Formula& formula);
    /// As `condition`, but floats are not compared, since code rounds them.
    std::string test_in_code(const ir::Expression& expression);
    std::string integer_in_code(const ir::Expression& expression);

    [[nodiscard]] bool has_compared_floats() const { return has_compared_floats_; }

private:
    std::string arithmetic(const ir::Expression::Binary& binary);
    std::string quantified(const ir::Expression::Quantifier& quantifier);

    Names names_;
    Floats floats_;
    bool has_compared_floats_ = false;
    std::map<const ir::Variable*, std::string> bound_;
};

/// The operation on unbounded integers.
std::string exactly(ir::BinaryOp op, const std::string& left, const std::string& right);

} // namespace gradus::bounds
