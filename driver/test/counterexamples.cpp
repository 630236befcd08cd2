#include "driver/test/counterexamples.h"

#include "driver/failure.h"
#include "driver/test/replay.h"
#include "ir/blame.h"
#include "static/entry_state.h"
#include "static/verify.h"

#include <fmt/core.h>

#include <algorithm>

namespace gradus::driver {
namespace test {
namespace {

using pbt::inputs::Position;
using pbt::inputs::Slot;

constexpr size_t most_modelled_cells = 4'096;

/// What a model says of the memory that the parameters and the globals lead to.
class Guess {
public:
    Guess(const ir::Module& module, const ir::Function& function, verifier::EntryState& state)
        : state_(state) {
        for (const ir::Variable* parameter : function.contract.parameters)
            add_block(parameter, *parameter->type, 0);
        for (const ir::Variable& variable : module.variables)
            if (variable.storage == ir::Storage::Global)
                add_block(&variable, *variable.type, state.address_of(variable));
        for (size_t block = 0; block < input.blocks.size(); ++block)
            read_block(block);
    }

    Input input;

private:
    void add_block(const ir::Variable* variable, const ir::Type& type, const Integer& address) {
        input.blocks.push_back({variable, &type, nullptr, static_cast<int64_t>(type.size)});
        addresses_.push_back(address);
    }

    /// An array goes on for as long as the model has its elements.
    void read_block(size_t index) {
        const ir::Variable* variable = input.blocks[index].variable;
        const ir::Type& type = *input.blocks[index].type;
        for (Position start = 0; type.size > 0; start += static_cast<Position>(type.size * 8)) {
            const size_t before = cells_;
            pbt::inputs::for_each_slot(type, start, [&](Position position, const Slot& slot) {
                const std::optional<Integer> value =
                    slot.bit_field != nullptr ? std::nullopt
                    : variable != nullptr && !variable->is_memory()
                        ? state_.argument(*variable, position / 8, *slot.type)
                        : state_.read(addresses_[index] + position / 8, *slot.type);
                if (value) {
                    const pbt::inputs::Cell cell = {slot, value_for(*value, *slot.type), true};
                    input.blocks[index].cells[position] = cell;
                    ++cells_;
                }
                return cells_ < most_modelled_cells;
            });
            if (variable != nullptr || cells_ == before || cells_ >= most_modelled_cells)
                return;
            input.blocks[index].size = start / 8 + static_cast<int64_t>(type.size);
        }
    }

    pbt::inputs::Value value_for(const Integer& value, const ir::Type& type) {
        if (!type.is_pointer() || value == 0)
            return pbt::inputs::to_number(value);
        const size_t block = std::ranges::find(addresses_, value) - addresses_.begin();
        if (block == addresses_.size())
            add_block(nullptr, *type.element, value);
        return pbt::inputs::Address{block};
    }

    verifier::EntryState& state_;
    std::vector<Integer> addresses_; ///< Of each block.
    size_t cells_ = 0;
};

struct Error {
    ir::Diagnostic* diagnostic;
    ir::ObligationId obligation;
    std::optional<Input> guess;
    std::filesystem::path path;
};

/// The files have been read anew, so places are compared by name.
void add_note(const Error& error, std::string message) {
    error.diagnostic->notes.push_back({ir::Note::Kind::Note, std::move(message)});
}

class Exporter {
public:
    Exporter(const Options& options, ir::Diagnostics& diagnostics)
        : workbench_(options, reported_already_), folder_(*options.test.counterexamples) {
        std::set<const ir::Diagnostic*> taken;
        for (size_t file = 0; file < workbench_.files.size(); ++file) {
            const ir::Module& module = *workbench_.files[file].module;
            for (const ir::Function& function : module.functions) {
                if (!workbench_.is_chosen[file] || !function.body || function.is_lemma)
                    continue;
                const size_t first = errors_.size();
                for (ir::ObligationId id = 0; id < module.obligations.size(); ++id) {
                    const ir::Obligation& obligation = module.obligations[id];
                    if (obligation.function != function.source_name || !may_have_check(obligation.kind))
                        continue;
                    for (ir::Diagnostic& each : diagnostics) {
                        if (each.severity != ir::Severity::Error || !accuses(each, obligation) ||
                            !taken.insert(&each).second)
                            continue;
                        errors_.push_back(
                            {&each,
                             id,
                             {},
                             folder_.name_for(module, function, fmt::format("_{}", each.location.line))});
                        targets_.push_back(workbench_.target(file, function));
                        break;
                    }
                }
                add_guesses(module, function, std::span(errors_).subspan(first));
            }
        }
        for (ir::Diagnostic& each : diagnostics)
            if (each.severity == ir::Severity::Error && !taken.contains(&each))
                add_note({&each}, "not replayed: it is no check that a call of a function makes");
    }

    void write() {
        try {
            workbench_.build(targets_);
        } catch (const BadInput& failure) {
            for (Target& target : targets_)
                target.hindrance = failure.what();
        }
        verifier::Jobs(workbench_.options.jobs).for_each(errors_.size(), [&](size_t i) {
            try {
                add_note(errors_[i], outcome_of(errors_[i], targets_[i]));
            } catch (const CannotRun& failure) {
                add_note(errors_[i], fmt::format("not replayed: {}", failure.what()));
            }
        });
    }

private:
    static void add_guesses(const ir::Module& module, const ir::Function& function, std::span<Error> errors) {
        if (errors.empty())
            return;
        std::set<ir::ObligationId> wanted;
        for (const Error& error : errors)
            wanted.insert(error.obligation);
        const verifier::Result result = verifier::verify(module, {.function = function.source_name});
        for_each_entry_state(*result.facts, function, wanted,
                             [&](ir::ObligationId id, verifier::EntryState& state) {
                                 std::ranges::find(errors, id, &Error::obligation)->guess =
                                     Guess(module, function, state).input;
                             });
    }

    [[nodiscard]] std::string outcome_of(const Error& error, const Target& target) const {
        if (!target.hindrance.empty())
            return "not replayed: " + target.hindrance;
        const ir::Module& module = *workbench_.files[target.file].module;
        const ir::Obligation& obligation = module.obligations[error.obligation];
        const auto is_sought = [&](const Ending& ending) {
            return ending.is_at(obligation) &&
                   (obligation.kind == ir::ObligationKind::Ownership || obligation.related.file == nullptr ||
                    ending.says(to_string(obligation.related) + ":"));
        };
        Runner runner(target.executable, workbench_.harness, *target.function, workbench_.time_limit(target));
        const Findings findings = run_campaign(
            module, *target.premises, runner,
            {workbench_.options.seed, workbench_.options.test.cases, true, {}, is_sought, error.guess},
            workbench_.texts);
        if (findings.failure)
            if (const auto reproducer = write_reproducer(workbench_, target, *findings.failure, error.path))
                return reproducer->obstacle.empty()
                           ? "to replay it: " + reproducer->command
                           : "a call fails here, but its reproducer does not build: " + reproducer->obstacle;
        if (!findings.undefined.empty())
            return fmt::format("not replayed: it calls '{}', which is not defined", findings.undefined);
        if (!findings.obstacle.empty())
            return "not replayed: " + findings.obstacle;
        return "not replayed: no call was found that fails here; an earlier check may stop it, or a loop's "
               "invariant or a callee's contract may allow more than any run does";
    }

    ir::Diagnostics reported_already_;
    Workbench workbench_;
    ReproducerFolder folder_;
    std::vector<Error> errors_;
    std::vector<Target> targets_; ///< One for each error.
};

} // namespace
} // namespace test

void write_counterexamples(const Options& options, ir::Diagnostics& diagnostics) {
    test::Exporter(options, diagnostics).write();
}

} // namespace gradus::driver
