#include "driver/test/blame.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::driver::test {
namespace {

using pbt::inputs::Address;
using pbt::inputs::Block;
using pbt::inputs::Number;

constexpr size_t most_facts = 16, fewest_witnesses = 3;

bool stands_in(const ir::Module& module, const ir::Function& function, const Ending& ending) {
    return std::ranges::any_of(module.obligations, [&](const ir::Obligation& each) {
        return each.function == function.source_name && ending.is_at(each);
    });
}

bool links_to_its_like(const Block& block) {
    return std::ranges::any_of(block.cells, [&](const auto& each) {
        const ir::Type& type = *each.second.slot.type;
        return type.is_pointer() && pbt::inputs::is_same_type(*type.element, *block.type);
    });
}

} // namespace

bool is_to_blame(const ir::Module& module, const ir::Function& function, const Input& input,
                 const Ending& ending, bool guesses_globals) {
    if (function.source_name == "main")
        return true;
    // Only unchecked code crashes, and what that needs of a handle is not written down.
    if (ending.kind == Ending::Kind::Crashed && input.has_loose_pointers)
        return false;
    if (function.contract.precondition.is_precise)
        return !input.guesses_callbacks || stands_in(module, function, ending);
    if (input.guesses_links || input.guesses_callbacks)
        return false;
    // No further memory and no other number would bring an object back.
    if (ending.says("was freed") || ending.says("already freed") || ending.says("out of scope"))
        return true;
    const bool is_promise =
        ending.check == "ensures" || (ending.check == "invariant" && ending.says("after a pass"));
    return is_promise && !guesses_globals && !ending.says("out of bounds") &&
           stands_in(module, function, ending);
}

/// The arguments, and the numbers in the structs that they point to. A pointer is 0 or 1.
Excuses::Facts Excuses::facts_of(const Input& input) {
    Facts facts;
    const auto add = [&](const Block& block, const std::string& name, bool is_behind_pointer) {
        for (const auto& [position, cell] : block.cells) {
            const auto path = designator(*block.type, position, cell.slot);
            if (!path || path->find('[') != std::string::npos || facts.size() >= most_facts)
                continue;
            const std::string place = !is_behind_pointer ? name + *path
                                      : path->empty()    ? "*" + name
                                                         : name + "->" + path->substr(1);
            if (cell.slot.type->is_pointer())
                facts["&" + place] = cell.value != pbt::inputs::Value(Number());
            else
                facts[place] = pbt::inputs::number_in(cell.value);
        }
    };
    for (const Block& block : input.blocks) {
        if (block.variable == nullptr)
            continue;
        add(block, block.variable->source_name, false);
        const Address* target = block.type->is_pointer() && !block.cells.empty()
                                    ? std::get_if<Address>(&block.cells.begin()->second.value)
                                    : nullptr;
        if (target != nullptr && input.blocks[target->block].is_node() &&
            !links_to_its_like(input.blocks[target->block]))
            add(input.blocks[target->block], block.variable->source_name, true);
    }
    return facts;
}

bool Excuses::Condition::is_broken_by(const Facts& facts) const {
    if ((!left.empty() && !facts.contains(left)) || (!right.empty() && !facts.contains(right)))
        return false;
    const Number a = left.empty() ? 0 : facts.at(left), b = right.empty() ? 0 : facts.at(right);
    return margin ? a + *margin > b : a == b;
}

std::string Excuses::Condition::text() const {
    if (left.starts_with('&'))
        return left.substr(1) + " != NULL";
    if (!margin)
        return fmt::format("{} != {}", left, right.empty() ? "0" : right);
    if (left.empty() || right.empty())
        return left.empty() ? fmt::format("{} >= {}", right, *margin)
                            : fmt::format("{} <= {}", left, -*margin);
    return fmt::format("{} {} {}", left, *margin == 0 ? "<=" : "<", right);
}

void Excuses::note(const Input& input, bool has_passed) {
    calls_.emplace_back(facts_of(input), has_passed);
}

void Excuses::consider(const Condition& condition) {
    size_t broken = 0, failed = 0, passed_otherwise = 0;
    for (const auto& [facts, has_passed] : calls_) {
        const bool is_broken = condition.is_broken_by(facts);
        broken += is_broken;
        failed += is_broken && !has_passed;
        passed_otherwise += !is_broken && has_passed;
    }
    if (failed >= fewest_witnesses && 10 * failed >= 9 * broken && passed_otherwise > 0)
        conditions_.emplace_back(failed, condition);
}

void Excuses::settle() {
    std::map<std::string, pbt::inputs::Interval> passing;
    for (const auto& [facts, has_passed] : calls_) {
        for (const auto& [name, value] : has_passed ? facts : Facts()) {
            auto& [low, high] = passing.try_emplace(name, value, value).first->second;
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    for (const auto& [name, range] : passing) {
        if (!name.starts_with('&')) {
            consider({"", name, range.low});
            consider({name, "", -range.high});
        }
        consider({name, "", std::nullopt});
        for (const auto& [other, unused] : passing)
            if (other != name && !name.starts_with('&') && !other.starts_with('&'))
                for (const std::optional<Number> margin :
                     {std::optional<Number>(0), std::optional<Number>(1), std::optional<Number>()})
                    consider({name, other, margin});
    }
    std::ranges::stable_sort(conditions_, std::greater(), &std::pair<size_t, Condition>::first);
}

std::string Excuses::excuse_for(const Input& input) const {
    const Facts facts = facts_of(input);
    for (const auto& [failures, condition] : conditions_)
        if (condition.is_broken_by(facts))
            return condition.text();
    return "";
}

} // namespace gradus::driver::test
