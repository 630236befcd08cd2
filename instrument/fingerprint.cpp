#include "instrument/fingerprint.h"

#include "ir/queries.h"
#include "ir/walker.h"

#include <boost/crc.hpp>
#include <fmt/core.h>

#include <set>

namespace gradus::instrument {
namespace {

/// They say how or where something is written, or serve only the static pass.
using Meaningless = Members<&ir::Field::name, &ir::Part::conjunct, &ir::Clause::conjuncts, &ir::Clause::text,
                            &ir::Clause::has_unknown, &ir::Clause::written, &ir::Predicate::framing,
                            &ir::Contract::precondition_framing, &ir::Contract::postcondition_framing,
                            &ir::Contract::measure_text, &ir::Contract::measure, &ir::Contract::restatements>;

/// Such as a header's `static const int`, of which each file has a copy.
bool is_private_number(const ir::Variable& variable) {
    return variable.is_internal && variable.type->is_integral() && !known_scalars(variable).empty();
}

class Fingerprint : public ir::Encoder<Fingerprint> {
public:
    /// With the path of its `unit`, it follows definitions. Otherwise the result holds only within one
    /// module.
    Fingerprint(const Substitution& substitution, const std::string* unit)
        : substitution_(substitution), unit_(unit), follows_definitions_(unit != nullptr) {}

    using Walker::walk;

    template <class Whole, class Field>
    void walk_field(const Whole& whole, const Field& field) {
        if (!Meaningless::contain(whole, field))
            add(field);
    }

    void walk(const ir::Location&) {}

    void walk(const ir::Expression& expression) {
        const ir::Variable* named = variable_in(expression);
        if (named != nullptr && substitution_.contains(named))
            bytes += substitution_.at(named);
        else if (named != nullptr && follows_definitions_ && is_private_number(*named))
            add(known_scalars(*named).front().value);
        else
            walk_fields(expression);
    }

    void walk(const ir::Expression::Quantifier& quantifier) {
        bind(quantifier.bound);
        walk_fields(quantifier);
    }

    template <class Part>
    void walk(const Part* const& part) {
        add(part != nullptr);
        if (part != nullptr)
            refer_to(*part);
    }

private:
    void refer_to(const ir::Type& type) {
        add(type.kind, type.size, type.is_signed, type.is_pointer() ? type.stride() : 0);
    }

    void refer_to(const ir::Variable& variable) {
        if (follows_definitions_ && variable.storage == ir::Storage::Register)
            bind(&variable);
        const auto bound = bound_.find(&variable);
        add(bound != bound_.end());
        if (bound != bound_.end())
            add(bound->second, variable.type);
        else if (follows_definitions_)
            add(variable.name, owner_if(variable.is_internal));
        else
            add(reinterpret_cast<uintptr_t>(&variable));
    }

    void refer_to(const ir::Field& field) { add(field); }
    void refer_to(const ir::Function& function) {
        add(function.name, owner_if(function.linkage == ir::Function::Linkage::Internal));
    }
    void refer_to(const ir::Predicate& predicate) { walk_definition(predicate); }
    void refer_to(const ir::SpecFunction& function) { walk_definition(function); }

    /// What has internal linkage is another thing in each file, so no other file has this contract.
    [[nodiscard]] std::string owner_if(bool is_internal) const {
        return is_internal && unit_ != nullptr ? *unit_ : "";
    }

    void bind(const ir::Variable* variable) { bound_.emplace(variable, bound_.size()); }

    template <class Definition>
    void walk_definition(const Definition& definition) {
        add(definition.name);
        if (follows_definitions_ && seen_.insert(&definition).second)
            add(definition);
    }

    const Substitution& substitution_;
    const std::string* unit_;
    bool follows_definitions_;
    std::map<const ir::Variable*, size_t> bound_;
    std::set<const void*> seen_;
};

template <class Whole>
std::string bytes_of(const Whole& whole, const Substitution& substitution,
                     const std::string* unit = nullptr) {
    Fingerprint print(substitution, unit);
    print.add(whole);
    return std::move(print.bytes);
}

} // namespace

std::string fingerprint(const ir::Place& place, const Substitution& substitution) {
    return bytes_of(place, substitution);
}

std::string fingerprint(const ir::Expression& expression, const Substitution& substitution) {
    return bytes_of(expression, substitution);
}

std::string fingerprint(const ir::Instance& instance, const Substitution& substitution) {
    return bytes_of(instance, substitution);
}

std::string contract_hash(const ir::Contract& contract, const ir::Module& module) {
    const std::string bytes = bytes_of(contract, {}, &module.file->path);
    boost::crc_optimal<64, 0x42F0E1EBA9EA3693> crc; // ECMA-182
    crc.process_bytes(bytes.data(), bytes.size());
    return fmt::format("{:016x}", crc.checksum());
}

} // namespace gradus::instrument
