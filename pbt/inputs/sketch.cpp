#include "pbt/inputs/sketch.h"

#include "ir/overloaded.h"

#include <algorithm>

namespace gradus::pbt::inputs {
namespace {

using State = Object::State;

constexpr size_t most_objects = 1'200;
constexpr Number longest_string = 5'000;

bool clashes(const Claim& a, const Claim& b, int64_t shift) {
    const bool excludes =
        a.group == b.group || (std::min(a.group, b.group) == Claim::owned && a.group != b.group);
    return excludes && a.begin < b.end + shift && b.begin + shift < a.end;
}

bool is_named(const Object& object) {
    return object.variable != nullptr || object.function != nullptr;
}

bool is_blank(const Object& object) {
    return !is_named(object) && object.cells.empty() && object.claims.empty();
}

void extend(Object& object, int64_t begin, int64_t end) {
    object.begin = std::min(object.begin, begin);
    object.end = std::max(object.end, end);
}

const ir::Type& plain_char() {
    static const ir::Type type = {
        .kind = ir::Type::Kind::Integer, .size = 1, .bits = 8, .is_signed = true, .prefix = "char "};
    return type;
}

Slot length_slot() {
    static const ir::Type type = {.kind = ir::Type::Kind::Exact};
    return {&type};
}

} // namespace

Sketch::Sketch(Store& store, const Guide& guide, const ir::Function& function)
    : objects{{.state = State::Live, .hint = Number()}}, store_(&store), guide_(&guide) {
    for (const ir::Variable* parameter : function.contract.parameters)
        address_of(*parameter);
}

Symbolic Sketch::add(Object object) {
    objects.push_back(std::move(object));
    return {.object = static_cast<int>(objects.size() - 1)};
}

Symbolic Sketch::address_of(const ir::Variable& variable) {
    if (const auto found = std::ranges::find(objects, &variable, &Object::variable); found != objects.end())
        return {.object = static_cast<int>(found - objects.begin())};
    Object object{.state = State::Live,
                  .variable = &variable,
                  .type = variable.type,
                  .end = static_cast<int64_t>(variable.type->size)};
    for (size_t i = 0; guide_->input != nullptr && i < guide_->input->blocks.size(); ++i)
        if (guide_->input->blocks[i].variable == &variable)
            object.hint = Address{i};
    return add(std::move(object));
}

Symbolic Sketch::address_of(const ir::Function& function) {
    if (const auto found = std::ranges::find(objects, &function, &Object::function); found != objects.end())
        return {.object = static_cast<int>(found - objects.begin())};
    return add({.state = State::Live, .function = &function, .type = &plain_char(), .hint = &function});
}

Symbolic Sketch::resolve(Symbolic pointer) const {
    while (objects[pointer.object].state == State::Merged) {
        const Symbolic& target = objects[pointer.object].target;
        pointer = {store_->apply(Op::Add, pointer.term, target.term), target.object};
    }
    return pointer;
}

bool Sketch::is_open(const Symbolic& pointer) const {
    return objects[resolve(pointer).object].state == State::Open;
}

bool Sketch::give_life(const Symbolic& pointer) {
    const int index = resolve(pointer).object;
    Object& object = objects[index];
    if (object.state == State::Live)
        return index != Symbolic::null;
    object.state = State::Live;
    if (object.hint && std::holds_alternative<Number>(*object.hint))
        object.hint.reset();
    // Two objects that are merged later count twice until then.
    const bool is_allowed = !guide_->is_strict || (object.hint && made <= 2 * guide_->input->blocks.size());
    return ++made <= most_objects && is_allowed;
}

void Sketch::view(const Symbolic& pointer, const ir::Type& type) {
    const Symbolic place = resolve(pointer);
    Object& object = objects[place.object];
    const std::optional<Number> offset = store_->value(place.term);
    if (place.object == Symbolic::null || is_named(object) || !offset || type.size <= object.type->size)
        return;
    if (object.type->size == 0 || type.kind == ir::Type::Kind::Record) {
        object.type = &type;
        object.origin = type.kind == ir::Type::Kind::Record ? static_cast<int64_t>(*offset) : 0;
    }
}

const Cell* Sketch::hint_at(const std::optional<Value>& start, Position position, const Slot& slot) const {
    const Address* address = address_in(start);
    if (address == nullptr)
        return nullptr;
    const std::map<Position, Cell>& cells = guide_->input->blocks[address->block].cells;
    const auto found = cells.find(address->offset * 8 + position);
    return found != cells.end() && found->second.slot.is_like(slot) ? &found->second : nullptr;
}

std::optional<Value> Sketch::hint_of(Symbolic pointer) const {
    pointer = resolve(pointer);
    std::optional<Value> hint = objects[pointer.object].hint;
    if (Address* address = hint ? std::get_if<Address>(&*hint) : nullptr)
        address->offset += static_cast<int64_t>(store_->estimate(
            pointer.term, [&](size_t unknown) { return store_->unknowns[unknown].wish.value_or(0); }));
    return hint || !guide_->is_strict ? hint : Number();
}

Symbolic Sketch::constant_at(const ir::Variable& variable, Position position, const Slot& slot) {
    for (const auto& [offset, target, addend] : variable.initial_value->addresses)
        if (static_cast<Position>(offset * 8) == position && slot.type->is_pointer())
            return {Term(addend), match(target, [&](const auto* each) { return address_of(*each); }).object};
    if (slot.type->is_pointer())
        return {.object = Symbolic::null};
    return {initial_number(*variable.initial_value, position, slot)};
}

Symbolic Sketch::load(int object, Position position, const Slot& slot) {
    const ir::Variable* variable = objects[object].variable;
    if (variable != nullptr && variable->storage == ir::Storage::Constant && variable->initial_value)
        return constant_at(*variable, position, slot);
    const auto found = objects[object].cells.find(position);
    if (found != objects[object].cells.end() && found->second.slot.is_like(slot)) {
        const Symbolic& value = found->second.value;
        return slot.type->is_integral() ? Symbolic{store_->wrapped(value.term, slot)} : value;
    }

    const Cell* hint = hint_at(objects[object].hint, position, slot);
    Symbolic value;
    if (slot.type->is_pointer()) {
        value = add({.pointer_type = slot.type, .type = slot.type->element, .hint = value_in(hint)});
    } else {
        value.term =
            store_->unknown({slot, hint != nullptr ? std::optional(number_in(hint->value)) : std::nullopt,
                             hint != nullptr && hint->is_pinned},
                            slot.range());
    }
    objects[object].cells.try_emplace(position, Object::Entry{slot, value});
    extend(objects[object], position >> 3, (position + slot.width() + 7) >> 3);
    return value;
}

bool Sketch::claim(int object, const Claim& claim) {
    std::vector<Claim>& claims = objects[object].claims;
    if (std::ranges::any_of(claims, [&](const Claim& each) { return clashes(each, claim, 0); }))
        return false;
    if (!claims.empty() && claims.back().group == claim.group && claims.back().end == claim.begin)
        claims.back().end = claim.end;
    else
        claims.push_back(claim);
    extend(objects[object], claim.begin, claim.end);
    const ir::Variable* variable = objects[object].variable;
    return variable == nullptr || variable->type->size == 0 ||
           (claim.begin >= 0 && claim.end <= static_cast<int64_t>(variable->type->size));
}

/// A guide that is not strict may lack some characters. If it lacks the terminator, any length will do.
std::optional<Number> Sketch::hinted_length(const Symbolic& start) const {
    const std::optional<Value>& hint = objects[start.object].hint;
    const Address* address = address_in(hint);
    if (address == nullptr)
        return std::nullopt;
    const auto first = static_cast<int64_t>(start.term.offset);
    const int64_t rest = guide_->input->blocks[address->block].size - address->offset - first;
    for (int64_t count = 0; count < std::min<Number>(rest, longest_string); ++count) {
        const Cell* cell = hint_at(hint, (first + count) * 8, {&plain_char()});
        if (cell != nullptr ? is_zero(cell->value) : guide_->is_strict)
            return count;
    }
    return guide_->is_strict ? std::optional<Number>(rest) : std::nullopt;
}

Term Sketch::length_of(const Symbolic& start, Number limit) {
    for (const Text& text : texts)
        if (resolve(text.start) == start && text.limit == limit)
            return text.length;
    const Unknown length{length_slot(), hinted_length(start)};
    const Term term = store_->unknown(length, {0, std::min(limit, longest_string)});
    texts.push_back({start, term, limit});
    return term;
}

bool Sketch::spell(size_t text) {
    texts[text].is_spelled = true;
    const Symbolic start = resolve(texts[text].start);
    const Number length = *store_->value(texts[text].length);
    const std::optional<Number> offset = store_->value(start.term);
    if (!offset)
        return false;
    Object& object = objects[start.object];
    if (object.type->size == 0)
        object.type = &plain_char();
    object.is_string |= object.type->size == 1;
    const Slot slot = {object.type->size == 1 && object.type->is_integral() ? object.type : &plain_char()};
    for (Number i = 0; i <= length && i < texts[text].limit; ++i) {
        const Position position = static_cast<Position>(*offset + i) * 8;
        const Term character = load(start.object, position, slot).term;
        std::map<Position, Object::Entry>& cells = objects[start.object].cells;
        if (const auto cell = cells.find(position); cell != cells.end())
            cell->second.slot.is_in_string = i < length;
        if (!store_->fix(store_->apply(Op::Equal, character, {}), i == length))
            return false;
    }
    return true;
}

/// Both are resolved, and in different objects.
bool Sketch::can_merge(const Symbolic& a, const Symbolic& b) const {
    const Object &first = objects[a.object], &second = objects[b.object];
    const auto is_this_pair = [&](const auto& pair) {
        const Symbolic left = resolve(pair.first), right = resolve(pair.second);
        return (left == a && right == b) || (left == b && right == a);
    };
    if (std::ranges::any_of(unequal_, is_this_pair))
        return false;
    if (first.state == State::Open || second.state == State::Open)
        return true;
    if (a.object == Symbolic::null || b.object == Symbolic::null || (is_named(first) && is_named(second)))
        return false;
    const std::optional<Number> shift = store_->value(store_->apply(Op::Subtract, a.term, b.term));
    if (!shift)
        return is_blank(first) || is_blank(second);
    // Pointers to different elements of one array are not sought.
    const bool are_both_arrays = *shift != 0 && !is_blank(first) && !is_blank(second);
    return !are_both_arrays && std::ranges::none_of(first.claims, [&](const Claim& one) {
        return std::ranges::any_of(second.claims, [&](const Claim& other) { return clashes(one, other, 0); });
    });
}

std::optional<Term> Sketch::equality(Symbolic a, Symbolic b) const {
    a = resolve(a);
    b = resolve(b);
    if (a.object == b.object)
        return store_->apply(Op::Equal, a.term, b.term);
    return can_merge(a, b) ? std::nullopt : std::optional(Term());
}

bool Sketch::absorb(int kept, const Object& lost, int64_t shift) {
    Object& object = objects[kept];
    if (!object.hint && shift == 0)
        object.hint = lost.hint;
    object.is_string |= lost.is_string;
    if (lost.size_to_free)
        object.size_to_free = lost.size_to_free;
    view({Term(shift + lost.origin), kept}, *lost.type);
    extend(object, lost.begin + shift, lost.end + shift);
    for (const Claim& each : lost.claims)
        if (!claim(kept, {each.begin + shift, each.end + shift, each.group}))
            return false;
    for (const auto& [position, entry] : lost.cells) {
        const Symbolic place = resolve({Term(shift), kept});
        const Position moved = position + static_cast<Position>(place.term.offset) * 8;
        const auto [other, is_new] = objects[place.object].cells.try_emplace(moved, entry);
        if (is_new || !other->second.slot.is_like(entry.slot))
            continue;
        const Symbolic value = other->second.value;
        if (!(entry.slot.type->is_pointer()
                  ? unite(value, entry.value)
                  : store_->fix(store_->apply(Op::Equal, value.term, entry.value.term), 1)))
            return false;
    }
    return true;
}

bool Sketch::unite(Symbolic a, Symbolic b) {
    if (const std::optional<Term> truth = equality(a, b))
        return store_->fix(*truth, 1);
    a = resolve(a);
    b = resolve(b);
    const auto weight = [&](const Symbolic& pointer) {
        const Object& object = objects[pointer.object];
        return std::tuple(pointer.object == Symbolic::null || is_named(object), object.state == State::Live,
                          !is_blank(object), pointer.term != Term());
    };
    if (weight(a) < weight(b))
        std::swap(a, b);
    const Term shift = store_->apply(Op::Subtract, a.term, b.term);
    const Object lost =
        std::exchange(objects[b.object], {.state = State::Merged, .target = {shift, a.object}});
    made -= lost.state == State::Live ? 1 : 0;
    if (a.object != Symbolic::null && shift.node < 0 &&
        !absorb(a.object, lost, static_cast<int64_t>(shift.offset)))
        return false;
    return std::ranges::all_of(unequal_, [&](const auto& pair) {
        const Symbolic left = resolve(pair.first), right = resolve(pair.second);
        return left.object != right.object || store_->fix(store_->apply(Op::Equal, left.term, right.term), 0);
    });
}

bool Sketch::separate(Symbolic a, Symbolic b) {
    if (const std::optional<Term> truth = equality(a, b))
        return store_->fix(*truth, 0);
    if (resolve(a).object == Symbolic::null || resolve(b).object == Symbolic::null)
        return give_life(resolve(a).object == Symbolic::null ? b : a);
    unequal_.emplace_back(a, b);
    return true;
}

bool Sketch::gather(Symbolic base, Symbolic other, int64_t stride) {
    base = resolve(base);
    other = resolve(other);
    if (!is_blank(objects[other.object]) || other.object == Symbolic::null)
        std::swap(base, other);
    if (base.object == other.object || base.object == Symbolic::null || !is_blank(objects[other.object]) ||
        other.object == Symbolic::null)
        return true;
    Unknown distance{length_slot()};
    if (const auto from = hint_of(base), to = hint_of(other);
        from && to && std::holds_alternative<Address>(*from) && std::holds_alternative<Address>(*to))
        distance.wish = (std::get<Address>(*to).offset - std::get<Address>(*from).offset) / stride;
    const Term offset = store_->apply(Op::Multiply, store_->unknown(distance, {-1'000, 1'000}), Term(stride));
    return give_life(base) && unite({store_->apply(Op::Add, base.term, offset), base.object}, other);
}

} // namespace gradus::pbt::inputs
