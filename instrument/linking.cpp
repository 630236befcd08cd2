#include "instrument/linking.h"

#include "instrument/fingerprint.h"
#include "ir/constant.h"

#include <algorithm>

namespace gradus::instrument {
namespace {

/// The global that the region is, or is a constant range of; otherwise null.
const ir::Variable* global_around(const ir::Region& region) {
    const ir::Place* place = nullptr;
    if (const auto* object = std::get_if<ir::Region::Object>(&region.node))
        place = object->place.get();
    if (const auto* range = std::get_if<ir::Region::Range>(&region.node)) {
        const auto* array = std::get_if<ir::Expression::Address>(&range->pointer->node);
        const Integer* low = constant_value(range->low);
        const Integer* high = constant_value(range->high);
        if (array != nullptr && low != nullptr && high != nullptr && *low >= 0 &&
            *high * range->pointer->type->stride() <= array->place->size())
            place = array->place.get();
    }
    const bool is_global = place != nullptr && std::holds_alternative<ir::Place::Named>(place->node) &&
                           place->root()->storage == ir::Storage::Global && place->root()->is_defined_here;
    return is_global ? place->root() : nullptr;
}

/// Whether the clause only names distinct globals, all of which the caller of `main` owns at the start.
bool holds_at_start(const ir::Clause& clause) {
    std::set<const ir::Variable*> named = {nullptr};
    return std::ranges::all_of(clause.formula, [&](const ir::Part& part) {
        const auto* access = std::get_if<ir::Part::Access>(&part.node);
        return access != nullptr && named.insert(global_around(access->region)).second;
    });
}

} // namespace

bool has_contract(const ir::Function& function) {
    const ir::Contract& contract = function.contract;
    return !function.is_library &&
           (contract.precondition.is_precise || !contract.precondition.conjuncts.empty() ||
            !contract.postcondition.conjuncts.empty());
}

bool is_replaceable(const ir::Function& function) {
    return function.body && function.is_weak;
}

bool has_one_entry(const ir::Function& function) {
    return function.is_variadic || is_replaceable(function);
}

bool is_stand_in(const ir::Function& function) {
    return function.replaces_library && !has_contract(function);
}

Linking::Linking(std::span<const Unit> units, bool is_whole) : is_whole_program(is_whole) {
    std::map<std::string, const ir::Function*> external;
    for (const Unit& unit : units) {
        for (const ir::Function& function : unit.module->functions) {
            hashes[&function] = has_contract(function) ? contract_hash(function.contract, *unit.module) : "";
            if (function.body && function.linkage == ir::Function::Linkage::External && !function.is_weak)
                external[function.name] = &function;
        }
    }
    for (const auto& [function, hash] : hashes) {
        const auto found = external.find(function->name);
        const bool is_linked =
            function->linkage != ir::Function::Linkage::Internal && found != external.end();
        const ir::Function* symbol = is_linked ? found->second : nullptr;
        const bool agrees = symbol != nullptr && hashes.at(symbol) == hash;
        definitions[function] = function->body ? function : agrees ? symbol : nullptr;
        const bool is_taken_for_library = symbol != nullptr && symbol != function && is_stand_in(*symbol);
        if (symbol != nullptr && (function->escapes || !agrees || is_replaceable(*function) ||
                                  is_taken_for_library || !is_whole_program || symbol->name == "main"))
            called_unseen.insert(symbol);
        if ((function->linkage == ir::Function::Linkage::Internal && function->escapes) ||
            is_replaceable(*function))
            called_unseen.insert(function);
    }
}

bool Linking::shares_flag(const ir::Function& function) const {
    return !is_whole_program && has_contract(function) &&
           function.linkage == ir::Function::Linkage::External && !has_one_entry(function);
}

bool Linking::tests_on_entry(const ir::Function* function) const {
    const bool is_first_to_run = called_unseen.size() == 1 && is_whole_program && function != nullptr &&
                                 function->name == "main" && !function->escapes;
    return called_unseen.contains(function) &&
           !(is_first_to_run && holds_at_start(function->contract.precondition));
}

} // namespace gradus::instrument
