#include "pbt/inputs/completion.h"

#include <algorithm>

namespace gradus::pbt::inputs {
namespace {

/// The rest of a larger block stays zero.
constexpr size_t most_cells_of_block = 1'024;
constexpr Number longest_guessed_array = 64;

const ir::Type& byte_type() {
    static const ir::Type type = {
        .kind = ir::Type::Kind::Integer, .size = 1, .bits = 8, .prefix = "unsigned char "};
    return type;
}

bool is_vacant(const Block& block, Position position, const Slot& slot) {
    const auto next = block.cells.lower_bound(position);
    return (next == block.cells.end() || next->first >= position + slot.width()) &&
           (next == block.cells.begin() ||
            std::prev(next)->first + std::prev(next)->second.slot.width() <= position);
}

std::map<Position, Slot> first_slots(const Block& block) {
    std::map<Position, Slot> slots;
    const auto visit = [&](Position position, const Slot& slot) {
        if (position + slot.width() > block.size * 8)
            return false;
        slots[position] = slot;
        return slots.size() < most_cells_of_block;
    };
    const ir::Type* element = block.type;
    Position position = 0;
    if (const ir::Field* tail = flexible_member(*block.type)) {
        for_each_slot(*block.type, 0, visit);
        element = tail->type->element;
        position = bits_of(tail->offset);
    }
    while (element != nullptr && element->size > 0 && position < block.size * 8 &&
           for_each_slot(*element, position, visit))
        position += bits_of(element->size);
    return slots;
}

class Completion {
public:
    Completion(const Sketch& sketch, const Store& store, const Premises& premises, const Guide& guide,
               Draws& draws)
        : sketch_(sketch), store_(store), premises_(premises), guide_(guide), draws_(draws) {}

    Input run() && {
        for (size_t index = 1; index < sketch_.objects.size(); ++index)
            if (const ir::Variable* variable = sketch_.objects[index].variable;
                variable != nullptr && (variable->storage == ir::Storage::Global || !variable->is_memory()))
                block_of(static_cast<int>(index));
        for (size_t block = 0; block < input_.blocks.size(); ++block)
            copy_cells(block);
        // The parameters come last, so that a key is often one that the structure holds.
        for (size_t block = input_.blocks.size(); block-- > 0;)
            fill(block);
        for (size_t next = 0; next < gaps_.size(); ++next) {
            const Gap gap = gaps_[next];
            const Value value = gap.object != Symbolic::no_object ? shared_pointer(gap) : pointer_for(gap);
            input_.blocks[gap.block].cells[gap.position].value = value;
        }
        return std::move(input_);
    }

private:
    struct Origin {
        const Object* object;      ///< Null for a guess.
        int64_t start;             ///< Of the block, in the object.
        std::optional<Value> hint; ///< For the start of the block.
    };

    /// A pointer that is still to be chosen.
    struct Gap {
        size_t block;
        Position position;
        const ir::Type* type;
        std::optional<Value> hint;
        int object = Symbolic::no_object; ///< If a formula has spoken of it.
        bool may_be_null = true;
    };

    size_t add_block(Block block, Origin origin) {
        if (const Address* hint = address_in(origin.hint))
            successors_.try_emplace(hint->block, Address{input_.blocks.size(), -hint->offset});
        input_.blocks.push_back(std::move(block));
        origins_.push_back(origin);
        return input_.blocks.size() - 1;
    }

    size_t block_of(int index) {
        if (const auto found = blocks_.find(index); found != blocks_.end())
            return found->second;
        const Object& object = sketch_.objects[index];
        Block block{object.variable,
                    object.type->size > 0 || object.variable != nullptr ? object.type : &byte_type(),
                    object.pointer_type,
                    object.end,
                    object.size_to_free.has_value(),
                    object.is_string};
        int64_t start = 0;
        if (object.variable == nullptr) {
            const auto stride = static_cast<int64_t>(block.type->size);
            const int64_t before = std::max<int64_t>(object.origin - object.begin, 0);
            start = object.origin - (before + stride - 1) / stride * stride;
            const bool has_tail = flexible_member(*block.type) != nullptr;
            const int64_t used = std::max(object.end - start, stride);
            block.size =
                object.size_to_free.value_or(has_tail ? used : (used + stride - 1) / stride * stride);
        }
        std::optional<Value> hint = object.hint;
        if (Address* address = hint ? std::get_if<Address>(&*hint) : nullptr)
            address->offset += start;
        return blocks_[index] = add_block(std::move(block), {&object, start, hint});
    }

    void copy_cells(size_t block) {
        const Origin origin = origins_[block];
        const ir::Variable* variable = origin.object->variable;
        if (variable != nullptr && variable->storage == ir::Storage::Constant)
            return;
        for (const auto& [place, entry] : origin.object->cells) {
            const Position position = place - origin.start * 8;
            if (position < 0 || position + entry.slot.width() > input_.blocks[block].size * 8 ||
                !is_vacant(input_.blocks[block], position, entry.slot))
                continue;
            const Value value =
                entry.slot.type->is_pointer()
                    ? decided_pointer({block, position, entry.slot.type}, entry.value)
                    : decided_number(entry, sketch_.hint_at(origin.hint, position, entry.slot));
            input_.blocks[block].cells[position] = {entry.slot, value};
        }
    }

    [[nodiscard]] Number number_of(Term term) const { return store_.range(term).nearest(0); }

    /// The guide's value has all the digits of a float.
    [[nodiscard]] Value decided_number(const Object::Entry& entry, const Cell* hint) const {
        const Number number = number_of(entry.value.term);
        return hint != nullptr && number_in(hint->value) == number ? hinted(entry.slot, hint->value)
                                                                   : draws_.value_of(entry.slot, number);
    }

    [[nodiscard]] Value hinted(const Slot& slot, const Value& hint) const {
        return std::holds_alternative<double>(hint)
                   ? hint
                   : draws_.value_of(slot, slot.range().nearest(std::get<Number>(hint)));
    }

    Value decided_pointer(Gap gap, const Symbolic& pointer) {
        const Symbolic place = sketch_.resolve(pointer);
        const Object& object = sketch_.objects[place.object];
        if (place.object == Symbolic::null)
            return number_of(place.term);
        if (object.function != nullptr)
            return object.function;
        if (const ir::Variable* variable = object.variable;
            variable != nullptr && (variable->is_literal || variable->storage == ir::Storage::Ambient))
            return Number();
        const bool is_untouched = object.variable == nullptr && object.claims.empty() &&
                                  object.cells.empty() && !object.size_to_free && place.term == Term();
        if (!is_untouched) {
            const size_t block = block_of(place.object);
            return Address{block, static_cast<int64_t>(number_of(place.term)) - origins_[block].start};
        }
        gap.hint = object.hint;
        gap.object = place.object;
        gap.may_be_null = object.state == Object::State::Open;
        gaps_.push_back(gap);
        return Number();
    }

    /// What `requires` does not own cannot matter, unless it has a `?`. A global keeps its first value there.
    [[nodiscard]] bool matters(size_t block, Position position) const {
        const Origin& origin = origins_[block];
        const ir::Variable* variable = input_.blocks[block].variable;
        if (variable != nullptr ? !variable->is_memory() : !premises_.is_precise())
            return true;
        const int64_t offset = position / 8 + origin.start;
        return origin.object != nullptr &&
               (variable == nullptr || variable->storage == ir::Storage::Global) &&
               std::ranges::any_of(origin.object->claims, [&](const Claim& claim) {
                   return claim.begin <= offset && offset < claim.end;
               });
    }

    void fill(size_t index) {
        Block& block = input_.blocks[index];
        const bool is_guessed_string = block.is_string && origins_[index].object == nullptr;
        std::map<Position, Slot> slots = first_slots(block);
        std::erase_if(slots, [&](const auto& each) {
            return !is_vacant(block, each.first, each.second) || !matters(index, each.first);
        });
        for (auto& [position, slot] : slots)
            slot.is_in_string = is_guessed_string;
        const std::map<Position, Number> texts = draws_.texts(slots);
        for (const auto& [position, slot] : slots) {
            const Cell* hint = sketch_.hint_at(origins_[index].hint, position, slot);
            Value& value = (block.cells[position] = {slot}).value;
            if (slot.type->is_pointer())
                gaps_.push_back({index, position, slot.type, value_in(hint)});
            else if (hint != nullptr || guide_.is_strict)
                value = hinted(slot, hint != nullptr ? hint->value : Value());
            else
                value = texts.contains(position) ? texts.at(position) : draws_.value(slot);
            if (slot.is_in_string && is_zero(value))
                value = simplest_character;
        }
    }

    /// Pointers that a formula has made equal get one value. One that it has only compared gets its own.
    Value shared_pointer(const Gap& gap) {
        if (!chosen_.contains(gap.object))
            chosen_[gap.object] = pointer_for(gap);
        return chosen_[gap.object];
    }

    Value callback_for(const Gap& gap) {
        input_.guesses_callbacks = true;
        const std::vector<const ir::Function*> candidates = premises_.callbacks_for(*gap.type);
        if (gap.hint && std::holds_alternative<const ir::Function*>(*gap.hint))
            return *gap.hint;
        return candidates.empty() ? Value(Number()) : Value(draws_.dice.pick(candidates));
    }

    Value pointer_for(const Gap& gap) {
        const ir::Type& pointee = *gap.type->element;
        if (pointee.kind == ir::Type::Kind::Function)
            return callback_for(gap);
        if (is_stream(pointee))
            return Stream();
        input_.has_loose_pointers = true;
        const Block& holder = input_.blocks[gap.block];
        const bool is_argument = holder.variable != nullptr && holder.type->is_pointer();
        input_.guesses_links |= !premises_.is_precise() && !is_argument;

        const Address* hint = address_in(gap.hint);
        if (const auto known = hint != nullptr ? successors_.find(hint->block) : successors_.end();
            known != successors_.end())
            return Address{known->second.block, known->second.offset + hint->offset};
        if (hint == nullptr && gap.may_be_null && is_null_for(gap, is_argument))
            return Number();
        if (hint == nullptr && premises_.is_precise() && !guide_.is_strict && draws_.dice.percent(50))
            if (const std::optional<Address> alias = some_block_of(pointee))
                return *alias;
        return guess(gap, hint);
    }

    /// Under `?` an argument is not null, and links end once there are enough nodes.
    bool is_null_for(const Gap& gap, bool is_argument) {
        const bool is_link =
            gap.type->element->kind == ir::Type::Kind::Record || holds_pointer(*gap.type->element);
        if (!premises_.is_precise() && (is_argument || !is_link))
            return false;
        if (gap.hint || guide_.is_strict)
            return true;
        return premises_.is_precise() ? draws_.dice.percent(is_argument ? 30 : 70)
                                      : input_.blocks.size() > draws_.size || draws_.dice.percent(35);
    }

    std::optional<Address> some_block_of(const ir::Type& type) {
        std::vector<size_t> candidates;
        for (size_t index = 0; index < input_.blocks.size(); ++index)
            if (input_.blocks[index].variable == nullptr && is_same_type(*input_.blocks[index].type, type))
                candidates.push_back(index);
        return candidates.empty() ? std::nullopt : std::optional(Address{draws_.dice.pick(candidates)});
    }

    /// Long enough for any small argument or field to be its length, or an index into it.
    [[nodiscard]] int64_t guessed_length(size_t holder) const {
        Number longest = 0;
        for (size_t index = 0; index < input_.blocks.size(); ++index)
            for (const auto& [position, cell] : input_.blocks[index].cells)
                if (index == holder || input_.blocks[index].variable != nullptr)
                    if (cell.slot.type->kind == ir::Type::Kind::Integer && !cell.slot.is_character())
                        longest = std::max(longest, std::get<Number>(cell.value));
        return static_cast<int64_t>(std::min(longest, longest_guessed_array)) + 1;
    }

    /// Bytes that are no plain `char` may be a string or a buffer.
    bool is_string_for(const Gap& gap, const Address* hint) {
        const Slot slot = {gap.type->element};
        if (premises_.is_precise() || !slot.is_byte() ||
            (!premises_.has_arrays && gap.type->prefix.find('*') != std::string::npos))
            return false;
        return slot.is_character() ||
               (hint != nullptr ? guide_.input->blocks[hint->block].is_string : draws_.dice.percent(50));
    }

    Address guess(const Gap& gap, const Address* hint) {
        const ir::Type& type = gap.type->element->size > 0 ? *gap.type->element : byte_type();
        const bool is_array =
            !premises_.is_precise() && premises_.has_arrays && type.is_scalar() && !type.is_pointer();
        const bool is_string = is_string_for(gap, hint);
        int64_t count = is_array || is_string ? guessed_length(gap.block) : 1;
        if (is_string)
            count = std::max(count, static_cast<int64_t>(draws_.length({.low = 0}, true)) + 1);
        if (hint != nullptr && (is_array || is_string))
            count = std::max<int64_t>(guide_.input->blocks[hint->block].count(), 1);
        const size_t index =
            add_block({nullptr, &type, gap.type, count * static_cast<int64_t>(type.size), false, is_string},
                      {nullptr, 0, hint != nullptr ? gap.hint : std::nullopt});
        if (is_string)
            input_.blocks[index].cells[(count - 1) * 8] = {{&type}};
        fill(index);
        return {index};
    }

    const Sketch& sketch_;
    const Store& store_;
    const Premises& premises_;
    const Guide& guide_;
    Draws& draws_;
    Input input_;
    std::vector<Origin> origins_;          ///< Of each block.
    std::map<int, size_t> blocks_;         ///< By object.
    std::map<int, Value> chosen_;          ///< By object.
    std::map<size_t, Address> successors_; ///< Where the blocks of the guide start now.
    std::vector<Gap> gaps_;
};

} // namespace

Input complete(const Sketch& sketch, const Store& store, const Premises& premises, const Guide& guide,
               Draws& draws) {
    return Completion(sketch, store, premises, guide, draws).run();
}

} // namespace gradus::pbt::inputs
