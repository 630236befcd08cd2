#include "pbt/inputs/search.h"

#include "ir/overloaded.h"

#include <algorithm>
#include <numeric>

namespace gradus::pbt::inputs {
namespace {

using ir::Part;
using Asks = Question::Kind;

// Starting afresh finds more than going on does.
constexpr unsigned most_setbacks = 100, most_open_choices = 2'500;
constexpr uint64_t most_effort = 3'000'000;
constexpr Number largest_block = Number{1} << 24;

/// How many further instances a formula may need.
size_t growth(const ir::Formula& formula) {
    size_t count = 0;
    for_each_part(formula,
                  [&](const Part& part) { count += std::holds_alternative<Part::Holds>(part.node); });
    return count;
}

} // namespace

Search::Search(const Premises& premises, const Guide& guide, Draws& draws)
    : premises_(premises), guide_(guide), draws_(draws), wanted_objects_(draws.dice.below(draws.size + 1)),
      evenness_(guide.is_strict ? 100 : draws.dice.pick({0, 0, 70, 100})),
      cost_of_late_setback_(guide.is_strict ? 10 : draws.dice.pick({0, 10, 30, 30, 50, 50})) {}

std::optional<Sketch> Search::run() {
    Sketch sketch(store, guide_, premises_.function);
    Tasks tasks = first_tasks(sketch);
    solve(std::move(sketch), std::move(tasks));
    return std::move(found_);
}

void Search::add_tasks(const ir::Formula& formula, const Task& like, Tasks& tasks) const {
    for (const Part& part : formula) {
        Task& task = tasks.emplace_back(like);
        task.goal = &part;
        task.question.reset();
        if (part.conjunct && task.clause != nullptr)
            task.conjunct = &task.clause->conjuncts[*part.conjunct];
    }
}

Search::Tasks Search::first_tasks(Sketch& sketch) {
    const ir::Contract& contract = premises_.function.contract;
    Tasks tasks;
    add_tasks(contract.precondition.formula, {.clause = &contract.precondition}, tasks);
    const auto any_value = [&](const ir::Variable* variable) {
        return Symbolic{store.unknown({{variable->type}}, Slot{variable->type}.range())};
    };
    for (const std::vector<Description>& choices : premises_.descriptions) {
        const Description& chosen = choices[draws_.dice.below(choices.size())];
        Task task{.goal = chosen.part, .group = Claim::owned - 1};
        if (chosen.subject != nullptr) {
            Evaluator evaluator(store, sketch, nullptr);
            task.scope = bind(nullptr, chosen.subject, evaluator.value(*value_of(chosen.parameter)));
        }
        for (const ir::Variable* variable : chosen.free)
            task.scope = bind(task.scope, variable, any_value(variable));
        if (chosen.predicate != nullptr)
            add_tasks(chosen.predicate->body.formula, task, tasks);
        else
            tasks.push_back(std::move(task));
    }
    Scope outcome;
    if (contract.result != nullptr && contract.result->type->is_integral() && !premises_.promises.empty())
        outcome = bind(nullptr, contract.result, any_value(contract.result));
    for (const Part* promise : premises_.promises)
        tasks.push_back({.goal = promise, .scope = outcome, .is_afterwards = true});
    return tasks;
}

/// Loans may overlap, so now and then one is of what another has borrowed.
void Search::share_loan(const ir::Region& region, Evaluator& evaluator, Sketch& sketch) {
    const Symbolic start = match(
        region.node, [&](const ir::Region::Object& object) { return evaluator.address(*object.place); },
        [&](const auto& other) { return evaluator.value(*other.pointer); });
    if (evaluator.has_stopped() || !sketch.is_open(start))
        return;
    const Symbolic loan = {.object = sketch.resolve(start).object};
    const std::optional<Value> hint = sketch.hint_of(loan);
    for (size_t index = 1; index < sketch.objects.size(); ++index) {
        const Object& other = sketch.objects[index];
        const auto is_loan = [](const Claim& each) { return each.group > Claim::owned; };
        if (!other.claims.empty() && std::ranges::all_of(other.claims, is_loan) &&
            is_same_type(*other.type, *sketch.objects[loan.object].type) &&
            (hint ? hint == other.hint : draws_.dice.percent(5)))
            return evaluator.require(sketch.unite(loan, {.object = static_cast<int>(index)}));
    }
}

void Search::claim(const ir::Region& region, int group, Evaluator& evaluator, Sketch& sketch) {
    Number size = 0;
    const Symbolic start = match(
        region.node,
        [&](const ir::Region::Object& object) {
            size = object.place->is_memory() ? object.place->extent() : 0;
            return evaluator.address(*object.place);
        },
        [&](const ir::Region::Range& range) {
            const Symbolic pointer = evaluator.value(*range.pointer);
            has_text_ |= range.pointer->type->stride() == 1;
            const Number low = evaluator.known(evaluator.value(*range.low).term);
            const Number count = evaluator.known(evaluator.value(*range.high).term) - low;
            size = std::clamp<Number>(count, 0, largest_block + 1) * range.pointer->type->stride();
            if (!evaluator.has_stopped())
                sketch.view(pointer, *range.pointer->type->element);
            return evaluator.advance(pointer, low, range.pointer->type->stride());
        },
        [&](const ir::Region::String& string) {
            const Symbolic pointer = evaluator.value(*string.pointer);
            size = evaluator.known(evaluator.string_length(pointer)) + 1;
            return pointer;
        });
    evaluator.require(size <= largest_block);
    if (size == 0)
        return;
    const Symbolic place = evaluator.anchor(start);
    const auto begin = static_cast<int64_t>(place.term.offset);
    if (!evaluator.has_stopped())
        evaluator.require(sketch.claim(place.object, {begin, begin + static_cast<int64_t>(size), group}));
}

void Search::assume(const ir::Expression& condition, const Task& task, Evaluator& evaluator, Sketch& sketch,
                    Tasks& tasks) {
    using E = ir::Expression;
    const auto add = [&](const E& goal, Scope scope) {
        Task& next = tasks.emplace_back(task);
        next.goal = &goal;
        next.scope = std::move(scope);
    };
    const auto* binary = std::get_if<E::Binary>(&condition.node);
    const auto* each = std::get_if<E::Quantifier>(&condition.node);
    if (binary != nullptr && binary->op == ir::BinaryOp::And) {
        add(*binary->left, task.scope);
        add(*binary->right, task.scope);
    } else if (each != nullptr && each->is_universal) {
        const auto [first, last] = evaluator.positions(*each->low, *each->high);
        for (Number i = first; i <= last; ++i)
            add(*each->body, bind(task.scope, each->bound, {i}));
    } else if (binary != nullptr && binary->left->type->is_pointer() &&
               (binary->op == ir::BinaryOp::Equal || binary->op == ir::BinaryOp::NotEqual)) {
        const Symbolic left = evaluator.value(*binary->left), right = evaluator.value(*binary->right);
        if (!evaluator.has_stopped())
            evaluator.require(binary->op == ir::BinaryOp::Equal ? sketch.unite(left, right)
                                                                : sketch.separate(left, right));
    } else if (const Term truth = evaluator.truth(condition); !evaluator.has_stopped()) {
        evaluator.require(store.fix(truth, 1));
    }
}

void Search::perform(const Part& part, const Task& task, Evaluator& evaluator, Sketch& sketch, Tasks& tasks) {
    const auto group = [&](bool is_loan) {
        return is_loan && task.group >= Claim::owned ? ++loans_ : task.group;
    };
    match(
        part.node, [&](const Part::Pure& pure) { assume(*pure.condition, task, evaluator, sketch, tasks); },
        [&](const Part::Access& access) {
            if (access.is_loan && premises_.is_precise())
                share_loan(access.region, evaluator, sketch);
            claim(access.region, group(access.is_loan), evaluator, sketch);
        },
        [&](const Part::Freeable& freeable) {
            const Symbolic block = evaluator.anchor(evaluator.value(*freeable.pointer));
            const Number count = evaluator.known(evaluator.value(*freeable.count).term);
            evaluator.require(count >= 0 &&
                              count <= largest_block / std::max<Number>(freeable.pointer->type->stride(), 1));
            if (evaluator.has_stopped())
                return;
            sketch.view(block, *freeable.pointer->type->element);
            sketch.objects[block.object].size_to_free = count * freeable.pointer->type->stride();
            evaluator.require(sketch.objects[block.object].variable == nullptr);
        },
        [&](const Part::Holds& holds) {
            const ir::Predicate& predicate = *holds.instance.predicate;
            Task inner = task;
            inner.scope = evaluator.arguments(predicate.parameters, holds.instance.arguments);
            inner.clause = task.clause != nullptr ? &predicate.body : nullptr;
            inner.group = group(holds.is_loan);
            if (!evaluator.has_stopped())
                add_tasks(predicate.body.formula, inner, tasks);
        },
        [&](const Part::Choice& choice) {
            const bool is_true = evaluator.decided(evaluator.truth(*choice.condition));
            if (!evaluator.has_stopped())
                add_tasks(is_true ? choice.if_true : choice.if_false, task, tasks);
        },
        [&](const Part::Each& each) {
            const auto [first, last] = evaluator.positions(*each.low, *each.high);
            Task inner = task;
            for (Number i = first; i <= last; ++i) {
                inner.scope = bind(task.scope, each.bound, {i});
                add_tasks(each.body, inner, tasks);
            }
        });
}

bool Search::is_answered(const Sketch& sketch, const Question& question) const {
    return question.kind == Asks::Alias ? sketch.equality(question.first, question.second).has_value()
                                        : store.value(question.first.term).has_value();
}

bool Search::is_tired() const {
    return setbacks_ > most_setbacks || store.effort > most_effort || depth_ > most_open_choices;
}

/// Performs tasks until all that are left wait.
bool Search::advance(Sketch& sketch, Tasks& tasks) {
    for (bool has_moved = true; std::exchange(has_moved, false);) {
        Tasks waiting;
        for (size_t next = 0; next < tasks.size(); ++next) {
            Task task = std::move(tasks[next]);
            ++store.effort;
            if (task.question && !is_answered(sketch, *task.question)) {
                waiting.push_back(std::move(task));
                continue;
            }
            task.question.reset();
            Evaluator evaluator(store, sketch, task.scope, task.is_afterwards);
            match(
                task.goal, [&](const Part* part) { perform(*part, task, evaluator, sketch, tasks); },
                [&](const ir::Expression* goal) { assume(*goal, task, evaluator, sketch, tasks); });
            if (evaluator.has_failed || is_tired()) {
                setbacks_ += evaluator.has_applied_function() ? cost_of_late_setback_ : 0;
                obstacle = task.conjunct != nullptr ? task.conjunct : obstacle;
                return false;
            }
            has_moved = true;
            task.question = evaluator.question;
            if (task.question)
                waiting.push_back(std::move(task));
        }
        tasks = std::move(waiting);
        has_text_ |= !sketch.texts.empty();
        for (size_t text = 0; text < sketch.texts.size(); ++text) {
            if (sketch.texts[text].is_spelled || !store.value(sketch.texts[text].length))
                continue;
            has_moved = true;
            if (!sketch.spell(text))
                return false;
        }
    }
    return true;
}

/// Lengths come first, then the shapes that own memory, then what only looks at it. Among equals chance
/// decides, so that a tree grows anywhere along its edge; or age does, so that it grows level by level.
const Search::Task& Search::most_urgent(const Tasks& tasks) {
    const auto rank = [](const Task& task) {
        if (!std::holds_alternative<const Part*>(task.goal) || task.part<Part::Pure>() != nullptr ||
            task.is_afterwards)
            return 2;
        return task.question->kind == Asks::Value ? 0 : 1;
    };
    const int best = rank(*std::ranges::min_element(tasks, {}, rank));
    std::vector<const Task*> urgent;
    for (const Task& task : tasks)
        if (rank(task) == best)
            urgent.push_back(&task);
    return *(draws_.dice.percent(evenness_) ? urgent.front() : draws_.dice.pick(urgent));
}

Number Search::wish_of(size_t unknown, bool is_length) {
    Unknown& each = store.unknowns[unknown];
    const Interval range = store.range({0, each.node});
    if (!each.wish)
        each.wish = guide_.is_strict ? 0
                    : is_length      ? draws_.length(range, has_text_)
                                     : draws_.number(each.slot, range);
    // A float that is pushed to a strict bound would be next to it, and might be rounded onto it.
    for (const Number step : {float_unit, float_unit / 8}) {
        const Number round =
            *each.wish < range.low ? ceiling_quotient(range.low, step) : floor_quotient(range.high, step);
        if (each.slot.is_float() && !range.contains(*each.wish) && range.contains(round * step))
            return round * step;
    }
    return range.nearest(*each.wish);
}

bool Search::prefers_true(const Sketch& sketch, const Task& task) {
    bool is_guided = true;
    const auto* choice = task.part<Part::Choice>();
    const Number estimate = store.estimate(task.question->first.term, [&](size_t unknown) {
        const Slot& slot = store.unknowns[unknown].slot;
        is_guided &= guide_.input != nullptr && store.unknowns[unknown].wish;
        return wish_of(unknown, !slot.is_float() && slot.type->size != 1 && slot.type->enumerators.empty());
    });
    if (is_guided || guide_.is_strict)
        return estimate != 0;
    if (choice != nullptr && sketch.made > wanted_objects_ &&
        growth(choice->if_true) != growth(choice->if_false))
        return growth(choice->if_true) < growth(choice->if_false);
    // Otherwise `x == 42` would hardly ever hold.
    return (estimate != 0) != draws_.dice.percent(12);
}

bool Search::prefers_alias(const Sketch& sketch, const Task& task) {
    const auto& [kind, first, second] = *task.question;
    if (const auto left = sketch.hint_of(first), right = sketch.hint_of(second); left && right)
        return *left == *right;
    const auto* choice = task.part<Part::Choice>();
    const bool is_about_growth = sketch.resolve(first).object == Symbolic::null ||
                                 sketch.resolve(second).object == Symbolic::null ||
                                 (choice != nullptr && growth(choice->if_true) != growth(choice->if_false));
    return draws_.dice.percent(!is_about_growth ? 35 : sketch.made < wanted_objects_ ? 8 : 97);
}

/// Tries the possible values from `wish` upwards, and then downwards.
bool Search::try_values(Term unknown, Number wish, unsigned tries, const std::function<bool()>& go_on) {
    for (const bool is_upwards : {true, false}) {
        const Store::Mark before = store.mark();
        Number next = is_upwards ? wish : wish - 1;
        for (unsigned count = 0; count < tries && !is_tired(); ++count) {
            if (!store.narrow(unknown, is_upwards ? Interval{.low = next} : Interval{.high = next}))
                break;
            next = is_upwards ? store.range(unknown).low : store.range(unknown).high;
            const Store::Mark open = store.mark();
            if (store.fix(unknown, next) && go_on())
                return true;
            store.undo(open);
            next += is_upwards ? 1 : -1;
        }
        store.undo(before);
    }
    return false;
}

bool Search::answer_value(const Sketch& sketch, const Tasks& tasks, Term term) {
    const std::optional<size_t> unknown = store.first_open(term);
    return unknown && try_values({0, store.unknowns[*unknown].node}, wish_of(*unknown, true), 6,
                                 [&] { return solve(sketch, tasks); });
}

/// Bytes that are drawn one by one would spell nothing.
void Search::wish_for_texts(const Sketch& sketch) {
    for (const Object& object : sketch.objects) {
        std::map<Position, Slot> slots;
        std::map<Position, size_t> unknowns;
        for (const auto& [position, entry] : object.cells) {
            if (const auto unknown = store.open_unknown(entry.value.term); unknown && entry.slot.is_byte()) {
                slots[position] = entry.slot;
                unknowns[position] = *unknown;
            }
        }
        for (const auto& [position, value] : draws_.texts(slots))
            if (Unknown& each = store.unknowns[unknowns[position]];
                !each.wish && store.range({0, each.node}).contains(value))
                each.wish = value;
    }
}

/// In a random order: from left to right, a sorted array would crowd at the top of its range.
bool Search::give_values() {
    std::vector<size_t> order(store.unknowns.size());
    std::iota(order.begin(), order.end(), 0);
    for (size_t i = 1; i < order.size() && !guide_.is_strict; ++i)
        std::swap(order[i], order[draws_.dice.below(i + 1)]);
    std::ranges::stable_sort(order, {}, [&](size_t index) {
        return std::pair(!store.unknowns[index].is_pinned, !store.unknowns[index].wish);
    });
    return std::ranges::all_of(order, [&](size_t index) {
        const Unknown unknown = store.unknowns[index];
        const Term term = {0, unknown.node};
        const auto is_settled_near = [&](Number wish) {
            return try_values(term, wish, 24, [] { return true; });
        };
        const bool is_settled = store.value(term) || is_settled_near(wish_of(index, false)) ||
                                is_settled_near(store.range(term).nearest(0));
        store.unknowns[index].wish = unknown.wish;
        if (is_settled)
            draws_.remember(draws_.value_of(unknown.slot, *store.value(term)));
        return is_settled;
    });
}

bool Search::solve(Sketch sketch, Tasks tasks) {
    ++depth_;
    store.effort += 4 * sketch.objects.size();
    const auto attempt = [&](const std::function<bool()>& work) {
        const Store::Mark before = store.mark();
        const bool has_worked = !is_tired() && work();
        if (!has_worked)
            store.undo(before);
        return has_worked;
    };
    const auto is_solved = [&] {
        if (!advance(sketch, tasks))
            return false;
        if (const auto text = std::ranges::find(sketch.texts, false, &Text::is_spelled);
            text != sketch.texts.end())
            return answer_value(sketch, tasks, text->length);
        if (tasks.empty()) {
            if (!guide_.is_strict)
                wish_for_texts(sketch);
            for (unsigned tries = guide_.is_strict ? 1 : 3; tries > 0 && !found_; --tries)
                if (attempt([&] { return give_values(); }))
                    found_ = sketch;
            setbacks_ += found_ ? 0 : most_setbacks / 8;
            return found_.has_value();
        }
        const Task& task = most_urgent(tasks);
        const Question& question = *task.question;
        if (question.kind == Asks::Value)
            return answer_value(sketch, tasks, question.first.term);
        const auto answer = [&](bool is_true) {
            Sketch next = sketch;
            const bool is_possible = question.kind == Asks::Truth ? store.fix(question.first.term, is_true)
                                     : is_true ? next.unite(question.first, question.second)
                                               : next.separate(question.first, question.second);
            return is_possible && solve(std::move(next), tasks);
        };
        const bool first =
            question.kind == Asks::Truth ? prefers_true(sketch, task) : prefers_alias(sketch, task);
        return attempt([&] { return answer(first); }) || attempt([&] { return answer(!first); });
    }();
    --depth_;
    setbacks_ += is_solved ? 0 : 1;
    return is_solved;
}

} // namespace gradus::pbt::inputs
