// Makes the premises true. Each conjunct is a task, which adds to the sketch what it needs, or waits for a
// question to be answered. Only when all are waiting is one answered, by chance or as the guide has it, and a
// contradiction takes the latest answer back.
#pragma once

#include "pbt/inputs/draws.h"
#include "pbt/inputs/evaluator.h"
#include "pbt/inputs/premises.h"

namespace gradus::pbt::inputs {

class Search {
public:
    Search(const Premises& premises, const Guide& guide, Draws& draws);

    /// A sketch in which every number that the premises speak of has its value in `store`.
    std::optional<Sketch> run();

    Store store;
    const ir::Conjunct* obstacle = nullptr; ///< The last that could not be met.

private:
    struct Task {
        std::variant<const ir::Part*, const ir::Expression*> goal;
        Scope scope;
        const ir::Clause* clause = nullptr;
        const ir::Conjunct* conjunct = nullptr;
        int group = Claim::owned;
        bool is_afterwards = false;
        std::optional<Question> question;

        /// Null unless the goal is a part of that kind.
        template <class Node>
        [[nodiscard]] const Node* part() const {
            const auto* const* whole = std::get_if<const ir::Part*>(&goal);
            return whole != nullptr ? std::get_if<Node>(&(*whole)->node) : nullptr;
        }
    };
    using Tasks = std::vector<Task>;

    Tasks first_tasks(Sketch& sketch);
    void add_tasks(const ir::Formula& formula, const Task& like, Tasks& tasks) const;

    bool solve(Sketch sketch, Tasks tasks);
    bool advance(Sketch& sketch, Tasks& tasks);
    [[nodiscard]] bool is_answered(const Sketch& sketch, const Question& question) const;
    void perform(const ir::Part& part, const Task& task, Evaluator& evaluator, Sketch& sketch, Tasks& tasks);
    void assume(const ir::Expression& condition, const Task& task, Evaluator& evaluator, Sketch& sketch,
                Tasks& tasks);
    void share_loan(const ir::Region& region, Evaluator& evaluator, Sketch& sketch);
    void claim(const ir::Region& region, int group, Evaluator& evaluator, Sketch& sketch);

    const Task& most_urgent(const Tasks& tasks);
    bool prefers_true(const Sketch& sketch, const Task& task);
    bool prefers_alias(const Sketch& sketch, const Task& task);
    Number wish_of(size_t unknown, bool is_length);
    bool try_values(Term unknown, Number wish, unsigned tries, const std::function<bool()>& go_on);
    bool answer_value(const Sketch& sketch, const Tasks& tasks, Term term);
    void wish_for_texts(const Sketch& sketch);
    bool give_values();
    [[nodiscard]] bool is_tired() const;

    const Premises& premises_;
    const Guide& guide_;
    Draws& draws_;
    size_t wanted_objects_;
    int evenness_; ///< How often the oldest question is the next, in percent.
    /// A function is false only once a structure is whole, and the latest answer is then seldom to blame. It
    /// is for `length(l) == 20`, so some searches go on.
    int cost_of_late_setback_;
    int loans_ = 0;
    bool has_text_ = false; ///< A string or a range of bytes has been named.
    unsigned setbacks_ = 0, depth_ = 0;
    std::optional<Sketch> found_;
};

} // namespace gradus::pbt::inputs
