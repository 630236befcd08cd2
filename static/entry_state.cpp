#include "static/entry_state.h"

#include "static/counterexample.h"
#include "static/observer.h"
#include "static/runs.h"
#include "static/unfold.h"

#include <algorithm>

namespace gradus::verifier {
namespace {

/// Deeper parts of a structure are left to whoever builds it.
constexpr unsigned levels_on_entry = 3;

class ModelledEntry : public EntryState {
public:
    ModelledEntry(const Vantage& vantage, const Heap& heap, const smt::Model& model)
        : context_(vantage.context), parameters_(vantage.parameters), heap_(heap), model_(model) {}

    std::optional<Integer> argument(const ir::Variable& parameter, uint64_t offset,
                                    const ir::Type& type) override {
        const auto found = std::ranges::find(parameters_, &parameter, &Bindings::value_type::first);
        if (found == parameters_.end())
            return std::nullopt;
        const Value& value = found->second;
        return value.term.is_null() ? inside(value.contents, offset, type) : model_.value(value.term);
    }

    std::optional<Integer> read(const Integer& address, const ir::Type& type) override {
        for (const Chunk& chunk : heap_) {
            const auto* bytes = std::get_if<Bytes>(&chunk.resource);
            if (bytes == nullptr || !model_.holds(chunk.guard))
                continue;
            if (const Integer offset = address - model_.value(bytes->start);
                offset >= 0 && offset + type.size <= model_.value(bytes->size))
                return inside(bytes->contents, offset, type);
        }
        return std::nullopt;
    }

    Integer address_of(const ir::Variable& global) override {
        return model_.value(context_.address_of(global));
    }

private:
    std::optional<Integer> inside(Contents contents, const Integer& offset, const ir::Type& type) {
        if (contents == nullptr || !is_modelled(type))
            return std::nullopt;
        const Shape shape = {type.size, type.is_signed, type.is_pointer()};
        return model_.value(
            context_.contents.read(contents, context_.terms.number(offset), shape, context_.state.path));
    }

    Context& context_;
    const Bindings& parameters_;
    const Heap& heap_;
    const smt::Model& model_;
};

class EntryWatcher : public Observer {
public:
    EntryWatcher(const std::set<ir::ObligationId>& wanted,
                 const std::function<void(ir::ObligationId, EntryState&)>& visit)
        : wanted_(wanted), visit_(visit) {}

    void enter_function(const Vantage& vantage) override { vantage_.emplace(vantage); }
    void reach_head(ir::BlockId) override {}
    void pass_head(ir::BlockId) override {}
    void before(const ir::Instruction&, ir::BlockId) override {}
    void after(const ir::Instruction&) override {}

    void leave_unproved(ir::ObligationId obligation, const Failure& failure, Term) override {
        if (!vantage_ || !failure.model || !wanted_.contains(obligation))
            return;
        Context& context = vantage_->context;
        const Path present = std::exchange(context.state.path, failure.path);
        const Heap heap = unfolded(context, vantage_->entry_heap, levels_on_entry);
        Failure deeper = failure;
        if (const Finding found = context.prover.find(context.state.path, failure.violation, Stakes::Error);
            found.is_possible()) {
            deeper.path = context.state.path;
            deeper.model = found.model;
        }
        Counterexample example(deeper);
        example.simplify(context, vantage_->parameters);
        ModelledEntry state(*vantage_, heap, example.model());
        visit_(obligation, state);
        context.state.path = present;
    }

private:
    const std::set<ir::ObligationId>& wanted_;
    const std::function<void(ir::ObligationId, EntryState&)>& visit_;
    std::optional<Vantage> vantage_;
};

} // namespace

void for_each_entry_state(const ModuleFacts& facts, const ir::Function& function,
                          const std::set<ir::ObligationId>& wanted,
                          const std::function<void(ir::ObligationId, EntryState&)>& visit) {
    EntryWatcher watcher(wanted, visit);
    verify_body(facts, function, *function.body, false, &watcher);
}

} // namespace gradus::verifier
