// Two contracts agree if they have the same structure, with numbers for bound names.
#include "frontend/annotation/annotation.h"
#include "ir/walker.h"

namespace gradus::frontend::annotation {
namespace {

/// Only a cast shows its type, so `0` agrees with `0u`.
class Wording : public ir::Encoder<Wording> {
public:
    explicit Wording(const ir::Contract& contract) {
        add(contract.parameters, contract.result, contract.precondition, contract.postcondition,
            contract.possibility, contract.measure);
    }

    using Walker::walk;

    void walk(const ir::Clause& clause) { add(clause.has_unknown, clause.formula); }
    void walk(const ir::Place& place) { add(place.node); }

    void walk(const ir::Expression& expression) {
        add(expression.node);
        if (std::holds_alternative<ir::Expression::Convert>(expression.node))
            for (const ir::Type* type = expression.type; type != nullptr; type = type->element)
                add(type->kind, type->size, type->is_signed);
    }

    void walk(const ir::Variable* variable) {
        const bool is_bound = variable == nullptr || variable->storage == ir::Storage::Register;
        add(is_bound);
        if (is_bound)
            add(numbers_.emplace(variable, numbers_.size()).first->second);
        else
            add(variable->name);
    }

    void walk(const ir::Field* field) { add(field->name, field->offset); }
    void walk(const ir::Function* function) { add(function->name); }
    void walk(const ir::Predicate* predicate) { add(predicate->name); }
    void walk(const ir::SpecFunction* function) { add(function->name); }

private:
    std::map<const ir::Variable*, size_t> numbers_;
};

} // namespace

bool agree(const ir::Contract& first, const ir::Contract& second) {
    return Wording(first).bytes == Wording(second).bytes;
}

} // namespace gradus::frontend::annotation
