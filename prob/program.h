// The files of one program, linked by name, and the claims in them.
#pragma once

#include "ir/program.h"

#include <span>

namespace gradus::prob {

struct Unit {
    ir::Module* module;
    const ir::Verdicts* verdicts;
};

/// A `passert` of the source. One in a header is one claim, however many files include it.
struct Claim {
    ir::Obligation obligation;
    double probability, confidence;
};

/// Whether they are one place, though perhaps in two readings of its file.
bool is_same_place(const ir::Location& a, const ir::Location& b);

/// The reads of whole variables and their members that a sample shows for the claim, each once.
std::vector<ir::Expr> shown_variables(const ir::Passert& passert);

void for_each_instruction(const ir::Function& function,
                          const std::function<void(const ir::Instruction&)>& visit);

class Program {
public:
    explicit Program(std::vector<Unit> units);

    /// What an extraction keeps of each claim, beside its truth.
    std::vector<ir::Expr> (*shown_of)(const ir::Passert&) = shown_variables;

    [[nodiscard]] std::span<const Unit> units() const { return units_; }
    [[nodiscard]] std::span<const Claim> claims() const { return claims_; }
    [[nodiscard]] size_t number_of(const ir::Passert& passert) const { return claim_numbers_.at(&passert); }
    /// The definitions of `main`.
    [[nodiscard]] std::span<const ir::Function* const> entries() const { return entries_; }

    /// The function itself, unless another file defines it.
    [[nodiscard]] const ir::Function& definition_of(const ir::Function& function) const;
    [[nodiscard]] const ir::Variable& definition_of(const ir::Variable& variable) const;
    [[nodiscard]] const ir::Verdicts& verdicts_on(const ir::Function& function) const {
        return *verdicts_.at(&function);
    }
    /// Whether any file marks it as a source of draws.
    [[nodiscard]] bool is_source(const ir::Function& function) const;

private:
    void add_function(const ir::Function& function, const Unit& unit);

    std::vector<Unit> units_;
    std::vector<Claim> claims_;
    std::map<const ir::Passert*, size_t> claim_numbers_;
    std::vector<const ir::Function*> entries_;
    std::map<std::string, const ir::Function*> functions_;
    std::map<std::string, const ir::Variable*> variables_;
    std::map<const ir::Function*, const ir::Verdicts*> verdicts_;
    std::set<std::string> sources_;
};

} // namespace gradus::prob
