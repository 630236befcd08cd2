#include "pbt/inputs/landmarks.h"

#include "ir/chance.h"
#include "ir/floats.h"
#include "ir/overloaded.h"
#include "ir/walker.h"

#include <cmath>

namespace gradus::pbt::inputs {
namespace {

constexpr uint64_t largest_table = 1 << 16, longest_word = 128;
/// The entries of a longer one, as for a checksum, would crowd out all else.
constexpr uint64_t longest_table_of_numbers = 32;

class Collector : public ir::Walker<Collector> {
public:
    Landmarks collect(const ir::Function& function) && {
        walk(&function);
        for (size_t next = 0; next < functions_.size(); ++next) {
            const ir::Function& each = *functions_[next];
            add(each.contract.precondition.formula, each.contract.postcondition.formula);
            if (each.body)
                walk(each.body->blocks);
        }
        found_.integers.assign(integers_.begin(), integers_.end());
        found_.reals.assign(reals_.begin(), reals_.end());
        found_.words.assign(words_.begin(), words_.end());
        return std::move(found_);
    }

    void number(uint64_t) {}
    void text(std::string_view) {}

    using Walker::walk;
    template <class Other>
    void walk(const Other* const&) {}
    void walk(const ir::Function* const& function) {
        if (!is_new(function))
            return;
        found_.draws_randomly |= ir::law_of(*function).has_value();
        if (!function->is_library)
            functions_.push_back(function);
    }
    void walk(const ir::Predicate* const& predicate) {
        if (is_new(predicate))
            walk(predicate->body.formula);
    }
    void walk(const ir::SpecFunction* const& function) {
        if (is_new(function))
            walk(function->body);
    }
    /// What goes to the library for no result is a message, as for `printf` or a failed `assert`.
    void walk(const ir::Call& call) {
        is_in_message_ = call.callee != nullptr && call.callee->is_library && call.result == nullptr;
        walk_fields(call);
        is_in_message_ = false;
    }
    void walk(const ir::Expression& expression) {
        if (expression.type->kind == ir::Type::Kind::Float)
            add_real(ir::float_constant(expression).value_or(NAN));
        walk_fields(expression);
    }
    void walk(const ir::Expression::Constant& constant) { add_integer(to_number(constant.value)); }
    void walk(const ir::Switch::Case& each) {
        add_integer(to_number(each.low));
        integers_.insert(to_number(each.high));
    }
    void walk(const ir::Place::Named& named) { add_variable(*named.variable); }

private:
    bool is_new(const void* thing) { return thing != nullptr && seen_.insert(thing).second; }

    void add_integer(Number value) {
        integers_.insert(value);
        // Those nearer to 0 are mostly indices and results.
        if ((value >= '\t' && value <= UINT8_MAX) || (value >= INT8_MIN && value < -1))
            found_.characters += static_cast<char>(value);
    }

    void add_real(double value) {
        if (std::fabs(value) <= largest_real)
            reals_.insert(value);
    }

    void add_variable(const ir::Variable& variable) {
        if ((variable.is_literal && is_in_message_) || !is_new(&variable))
            return;
        if (variable.type->count)
            integers_.insert(*variable.type->count);
        if (!variable.initial_value || variable.type->size > largest_table)
            return;
        if (!variable.initial_value->runs.empty())
            add_contents(*variable.initial_value, *variable.type, 0);
        for (const ir::InitialValue::Address& address : variable.initial_value->addresses)
            match(
                address.target, [&](const ir::Variable* target) { add_variable(*target); },
                [&](const ir::Function* target) { walk(target); });
    }

    void add_contents(const ir::InitialValue& value, const ir::Type& type, uint64_t offset) {
        if (type.kind == ir::Type::Kind::Float) {
            add_real(initial_real(value, offset, type));
        } else if (type.is_integral()) {
            add_integer(initial_number(value, bits_of(offset), {&type}));
        } else if (type.kind != ir::Type::Kind::Array) {
            for (const ir::Field& field : type.fields)
                if (field.bit_width == 0)
                    add_contents(value, *field.type, offset + field.offset);
        } else if (Slot{type.element}.is_byte()) {
            const std::string word = without_final_zeros(initial_bytes(value, offset, type.size));
            if (!word.empty() && word.size() <= longest_word)
                words_.insert(word);
        } else if (!type.element->is_scalar() || type.count <= longest_table_of_numbers) {
            for (uint64_t inside = 0; inside < type.size; inside += type.element->size)
                add_contents(value, *type.element, offset + inside);
        }
    }

    Landmarks found_;
    std::set<Number> integers_;
    std::set<double> reals_;
    std::set<std::string> words_;
    std::vector<const ir::Function*> functions_;
    std::set<const void*> seen_;
    bool is_in_message_ = false;
};

} // namespace

Landmarks landmarks_of(const ir::Function& function) {
    return Collector().collect(function);
}

} // namespace gradus::pbt::inputs
