#include "instrument/plan.h"

#include "instrument/call_graph.h"
#include "instrument/selection.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::instrument {
namespace {

using Linkage = ir::Function::Linkage;
using Vertex = CallGraph::Vertex;

std::string direct_entry(const ir::Function& function, const Entries& entries, const Linking& linking) {
    if (function.body && function.linkage == Linkage::InlineOnly)
        return "gradus_inline_" + function.name;
    if (is_stand_in(function) && !has_one_entry(function) && entries.is_called_unseen)
        return "gradus_own_" + function.name;
    const std::string& hash = linking.hashes.at(&function);
    const bool tests = entries.tests_on_entry && !select(at_entry(function.contract), {}, false).is_empty();
    const bool is_named_elsewhere =
        !entries.has_body || (!linking.is_whole_program && function.linkage == Linkage::External);
    const bool needs_two = is_named_elsewhere || tests || (entries.is_called_unseen && entries.has_frame);
    return hash.empty() || has_one_entry(function) || !needs_two
               ? function.name
               : fmt::format("gradus_{}_{}", function.name, hash);
}

bool may_leak(const ir::Function& function, const std::set<const ir::Function*>& leak_free,
              const Linking& linking) {
    return function.contract.frames_postcondition() && !leak_free.contains(linking.definitions.at(&function));
}

/// From where a test of ownership can be reached, as far as these units show.
class Reach {
public:
    explicit Reach(const CallGraph& calls)
        : calls_(calls), reaches_test_(calls.leading_to(CallGraph::test)),
          reaches_other_file_(calls.leading_to(CallGraph::other_file)) {}

    [[nodiscard]] bool is_certain(Vertex vertex) const { return reaches_test_[vertex]; }
    /// Only other files can tell.
    [[nodiscard]] bool is_open(Vertex vertex) const {
        return reaches_other_file_[vertex] && !is_certain(vertex);
    }

    void share(Vertex vertex, const std::string& direct_entry) { shared_[vertex] = direct_entry + "_flag"; }

    [[nodiscard]] std::string name_of_flag(Vertex vertex) const {
        return shared_.contains(vertex) ? shared_.at(vertex) : fmt::format("gradus_flag_{}", vertex);
    }

    [[nodiscard]] FrameFlag flag(Vertex vertex) const {
        FrameFlag flag{.name = name_of_flag(vertex), .reaches_test = is_certain(vertex)};
        const std::vector<Vertex>& callees = calls_.callees(vertex);
        for (const Vertex callee : std::set(callees.begin(), callees.end()))
            if (is_open(vertex) && is_open(callee) && callee != CallGraph::other_file)
                flag.callees.push_back(name_of_flag(callee));
        return flag;
    }

private:
    const CallGraph& calls_;
    std::vector<bool> reaches_test_, reaches_other_file_;
    std::map<Vertex, std::string> shared_;
};

std::vector<FrameFlag> flags_of(const Unit& unit, const CallGraph& calls, const Linking& linking,
                                const Reach& reach) {
    std::vector<FrameFlag> flags;
    for (const ir::Function& function : unit.module->functions) {
        const Vertex vertex = calls.functions.at(&function);
        if (!reach.is_open(vertex) && !linking.shares_flag(function))
            continue;
        FrameFlag& flag = flags.emplace_back(reach.flag(vertex));
        if (linking.shares_flag(function))
            flag.home = function.body ? FrameFlag::Home::Offered : FrameFlag::Home::Borrowed;
        flag.reaches_test |= !function.body;
        flag.may_leak = may_leak(function, unit.verdicts->leak_free, linking);
    }
    for (const ir::Loop& loop : unit.module->loops)
        if (const auto found = calls.loops.find(&loop);
            found != calls.loops.end() && reach.is_open(found->second))
            flags.push_back(reach.flag(found->second));
    return flags;
}

} // namespace

Plan::Plan(std::span<const Unit> units, bool is_whole_program) : is_whole_program_(is_whole_program) {
    const Linking linking(units, is_whole_program);
    for (const Unit& unit : units)
        idle_lemmas_.merge(instrument::idle_lemmas(unit));
    const CallGraph calls(units, linking, idle_lemmas_);
    Reach reach(calls);
    tracks_ownership_ = reach.is_certain(CallGraph::unseen_code);

    for (const auto& [loop, vertex] : calls.loops)
        if (tracks_ownership_ && (reach.is_certain(vertex) || reach.is_open(vertex)))
            framed_loops_[loop] = reach.is_open(vertex) ? reach.name_of_flag(vertex) : "";

    std::set<const ir::Function*> leak_free;
    for (const Unit& unit : units)
        leak_free.insert(unit.verdicts->leak_free.begin(), unit.verdicts->leak_free.end());
    for (const auto& [function, definition] : linking.definitions) {
        Entries& entries = entries_[function];
        entries.has_body = definition != nullptr;
        entries.is_called_unseen = !entries.has_body || linking.called_unseen.contains(definition);
        entries.tests_on_entry = linking.tests_on_entry(definition);
        entries.is_self_contained = entries.has_body && has_one_entry(*function);

        const Vertex vertex = calls.functions.at(function);
        const bool is_told = !function->body && linking.shares_flag(*function);
        const bool always_moves =
            !is_told && (!entries.has_body || is_replaceable(*function) ||
                         may_leak(*function, leak_free, linking) || reach.is_certain(vertex));
        entries.has_frame = tracks_ownership_ && has_contract(*function) &&
                            !idle_lemmas_.contains(function) && function->contract.precondition.is_precise &&
                            (always_moves || reach.is_open(vertex));
        entries.direct = direct_entry(*function, entries, linking);
        if (linking.shares_flag(*function))
            reach.share(vertex, entries.direct);
        if (entries.has_frame && !always_moves)
            entries.frame_flag = reach.name_of_flag(vertex);
    }
    for (const Unit& unit : units)
        frame_flags_[unit.module] = flags_of(unit, calls, linking, reach);
}

std::string Plan::frame_flag(const ir::Loop& loop) const {
    return has_frame(loop) ? framed_loops_.at(&loop) : "";
}

bool Plan::moves_anything() const {
    return !is_whole_program_ || !framed_loops_.empty() ||
           std::ranges::any_of(entries_, [](const auto& each) { return each.second.has_frame; });
}

} // namespace gradus::instrument
