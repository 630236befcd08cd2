#include "prob/extract/memory.h"

#include <algorithm>
#include <cstring>

namespace gradus::prob {
namespace {

using Page = Memory::Page;

constexpr uint64_t largest_object = 1 << 27;

template <class Shared>
Shared& unshared(std::shared_ptr<Shared>& pointer) {
    if (pointer.use_count() != 1) [[unlikely]]
        pointer = std::make_shared<Shared>(*pointer);
    return *pointer;
}

std::shared_ptr<Page> blank_page(uint8_t tag) {
    auto page = std::make_shared<Page>();
    page->tags.fill(tag);
    return page;
}

[[noreturn]] void refuse_access() {
    throw Unmodelled{"an access here may be invalid"};
}

/// A copy of a size that is a constant is one instruction.
template <class Use>
[[gnu::always_inline]] inline void with_size(Kind kind, Use use) {
    const unsigned size = size_of(kind);
    size == 8 ? use(8) : size == 4 ? use(4) : size == 1 ? use(1) : use(2);
}

NodeId node_at(const Page& page, size_t offset) {
    return page.nodes.empty() || (page.tags[offset] & Page::unknown) == 0 ? undefined.node
                                                                          : page.nodes[offset];
}

std::optional<Kind> kind_at(const Page& page, size_t offset) {
    const int tag = page.tags[offset] & ~Page::unknown;
    return tag != 0 ? std::optional(static_cast<Kind>(tag - 1)) : std::nullopt;
}

Value read_node(const Page& page, size_t offset, Kind kind, Builder& builder) {
    const Value value = {0, node_at(page, offset)};
    const std::optional<Kind> stored = kind_at(page, offset);
    if (!stored || size_of(*stored) != size_of(kind) || is_float(*stored) != is_float(kind))
        return undefined;
    for (unsigned i = 0; i < size_of(kind); ++i)
        if (node_at(page, offset + i) != value.node || page.bytes[offset + i] != i)
            return undefined;
    if (stored == kind)
        return value;
    return kind == Kind::Bool ? undefined : builder.apply(Op::Wrap, kind, value);
}

[[gnu::always_inline]] inline Value read_cell(const Page& page, size_t offset, Kind kind, Builder& builder) {
    if (offset + size_of(kind) > Page::size) [[unlikely]]
        return undefined;
    Word word = 0;
    Word tags = 0;
    with_size(kind, [&](size_t size) {
        std::memcpy(&word, &page.bytes[offset], size);
        std::memcpy(&tags, &page.tags[offset], size);
    });
    if ((tags & 0x0101'0101'0101'0101 * Word{Page::unknown}) != 0) [[unlikely]]
        return read_node(page, offset, kind, builder);
    if (kind == Kind::F32)
        return known(std::bit_cast<float>(static_cast<uint32_t>(word)));
    return {kind == Kind::Bool ? word != 0 : wrap(word, kind)};
}

[[gnu::always_inline]] inline void write_cell(Page& page, size_t offset, Kind kind, Value value) {
    Word tags = static_cast<Word>(kind) + 1;
    Word word =
        kind == Kind::F32 ? std::bit_cast<uint32_t>(static_cast<float>(as_float(value.word))) : value.word;
    if (!value.is_known()) [[unlikely]] {
        tags |= 0x0101'0101'0101'0101 * Word{Page::unknown};
        word = 0x0706'0504'0302'0100;
        page.nodes.resize(Page::size, undefined.node);
        std::fill_n(&page.nodes[offset], size_of(kind), value.node);
    }
    with_size(kind, [&](size_t size) {
        std::memcpy(&page.bytes[offset], &word, size);
        std::memcpy(&page.tags[offset], &tags, size);
    });
}

/// Whether reading the byte as a Bool loses nothing. In a union it may belong to a larger value.
bool fits_bool(const Page& page, size_t offset) {
    if ((page.tags[offset] & Page::unknown) == 0)
        return page.bytes[offset] <= 1;
    return kind_at(page, offset) == Kind::Bool || node_at(page, offset) == undefined.node;
}

void merge_pages(Page& page, const Page& other, Value condition, Builder& builder) {
    for (size_t offset = 0; offset < Page::size;) {
        const std::optional<Kind> ours = kind_at(page, offset);
        const std::optional<Kind> theirs = kind_at(other, offset);
        const bool is_alike = page.tags[offset] == other.tags[offset] &&
                              page.bytes[offset] == other.bytes[offset] &&
                              node_at(page, offset) == node_at(other, offset);
        Kind kind = ours.value_or(theirs.value_or(Kind::U8));
        if (offset + size_of(kind) > Page::size ||
            (kind == Kind::Bool && !(fits_bool(page, offset) && fits_bool(other, offset))))
            kind = Kind::U8;
        if (ours || !is_alike) {
            const Value a = read_cell(other, offset, kind, builder);
            const Value b = read_cell(page, offset, kind, builder);
            if (a != b || a == undefined)
                write_cell(page, offset, kind, builder.select(kind, condition, a, b));
        }
        offset += size_of(kind);
    }
}

} // namespace

Word Addresses::take() {
    if (spare_.empty()) {
        if (++used_ == slots)
            throw Unmodelled{"the program has too many objects"};
        return used_ << 32 | Word{1} << 31;
    }
    const Word base = spare_.back();
    spare_.pop_back();
    return base;
}

void Memory::create(Word base, uint64_t size, Life life, bool is_zeroed) {
    static const std::shared_ptr<Page> zeros = blank_page(0);
    static const std::shared_ptr<Page> uninitialised = blank_page(Page::unknown);
    if (size > largest_object)
        throw Unmodelled{"an object here is too large"};
    Objects& objects = unshared(objects_);
    const size_t slot = Addresses::slot_of(base);
    objects.resize(std::max(objects.size(), slot + 1));
    objects[slot] = std::make_shared<Object>(Object{base, size, life});
    objects[slot]->pages.assign((size + Page::size - 1) / Page::size, is_zeroed ? zeros : uninitialised);
}

void Memory::remove(Word base) {
    if (object_near(base) != nullptr)
        unshared(objects_)[Addresses::slot_of(base)] = nullptr;
}

const Page& Memory::page_at(Word address, uint64_t size) const {
    const Object* object = object_near(address);
    if (!holds(object, address, size)) [[unlikely]]
        refuse_access();
    return *object->pages[(address - object->base) / Page::size];
}

Memory::Object& Memory::own_object(Word address) {
    return unshared(unshared(objects_)[Addresses::slot_of(address)]);
}

Page& Memory::own_page(Word address, uint64_t size) {
    const Object* object = object_near(address);
    if (!holds(object, address, size) || object->life == Life::Constant) [[unlikely]]
        refuse_access();
    Object& own = own_object(address);
    return unshared(own.pages[(address - own.base) / Page::size]);
}

Value Memory::load(Word address, Kind kind, Builder& builder) const {
    return read_cell(page_at(address, size_of(kind)), address % Page::size, kind, builder);
}

void Memory::store(Word address, Kind kind, Value value) {
    if (address % Page::size + size_of(kind) > Page::size) [[unlikely]]
        throw Unmodelled{"an access here is not aligned"};
    write_cell(own_page(address, size_of(kind)), address % Page::size, kind, value);
}

void Memory::copy(Word to, Word from, uint64_t size) {
    const Memory before = overlap(to, from, size) ? *this : Memory();
    const Memory& source = before.has(from, size) ? before : *this;
    for (uint64_t count = 0; size > 0; to += count, from += count, size -= count) {
        const size_t here = to % Page::size;
        const size_t there = from % Page::size;
        count = std::min({size, Page::size - here, Page::size - there});
        Page& page = own_page(to, size);
        const Page& other = source.page_at(from, size);
        std::copy_n(&other.bytes[there], count, &page.bytes[here]);
        std::copy_n(&other.tags[there], count, &page.tags[here]);
        if (page.nodes.empty() && other.nodes.empty())
            continue;
        page.nodes.resize(Page::size, undefined.node);
        for (size_t i = 0; i < count; ++i)
            page.nodes[here + i] = node_at(other, there + i);
    }
}

void Memory::fill(Word address, uint8_t byte, uint64_t size) {
    for (uint64_t count = 0; size > 0; address += count, size -= count) {
        const size_t offset = address % Page::size;
        count = std::min(size, Page::size - offset);
        Page& page = own_page(address, size);
        std::fill_n(&page.bytes[offset], count, byte);
        std::fill_n(&page.tags[offset], count, 0);
    }
}

uint64_t Memory::merge(const Memory& other, Value condition, Builder& builder) {
    if (objects_ == other.objects_)
        return 0;
    Objects& objects = unshared(objects_);
    objects.resize(std::max(objects.size(), other.objects_->size()));
    uint64_t work = 4 * objects.size();
    for (size_t slot = 0; slot < other.objects_->size(); ++slot) {
        std::shared_ptr<Object>& ours = objects[slot];
        const std::shared_ptr<Object>& theirs = (*other.objects_)[slot];
        if (theirs == nullptr || ours == theirs)
            continue;
        // Only the path that allocated a block can point to it. One that either path has freed is lost.
        if (ours == nullptr || theirs->life == Life::Freed)
            ours = theirs;
        if (ours == theirs || ours->life == Life::Freed)
            continue;
        if (ours->base != theirs->base || ours->size != theirs->size)
            throw Unmodelled{"the paths that meet here have different objects"};
        work += 4 * ours->pages.size();
        for (size_t i = 0; i < ours->pages.size(); ++i) {
            if (ours->pages[i] != theirs->pages[i]) {
                merge_pages(unshared(unshared(ours).pages[i]), *theirs->pages[i], condition, builder);
                work += 2 * Page::size;
            }
        }
    }
    return work;
}

} // namespace gradus::prob
