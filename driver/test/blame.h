// Which failures count against a function. Under a precise `requires` all do. A `?` stands for whatever the
// code needs, so there only a broken promise does.
#pragma once

#include "driver/test/runner.h"

namespace gradus::driver::test {

/// Whether the failure is the function's own, and not just a sign of an input that was guessed wrong.
bool is_to_blame(const ir::Module& module, const ir::Function& function, const Input& input,
                 const Ending& ending, bool guesses_globals);

/// Finds the simple conditions that a written `?` may well stand for: those without which nearly every call
/// fails, such as `amount <= a->balance`.
class Excuses {
public:
    void note(const Input& input, bool has_passed);
    /// Once all calls have been noted.
    void settle();
    /// A condition that the input breaks; empty if there is none.
    [[nodiscard]] std::string excuse_for(const Input& input) const;

private:
    using Facts = std::map<std::string, pbt::inputs::Number>;

    /// `left + margin <= right`, or without a margin `left != right`. An empty name stands for 0.
    struct Condition {
        std::string left, right;
        std::optional<pbt::inputs::Number> margin;

        [[nodiscard]] bool is_broken_by(const Facts& facts) const;
        [[nodiscard]] std::string text() const;
    };

    static Facts facts_of(const Input& input);
    void consider(const Condition& condition);

    std::vector<std::pair<Facts, bool>> calls_;
    std::vector<std::pair<size_t, Condition>> conditions_; ///< With the failures that each explains.
};

} // namespace gradus::driver::test
