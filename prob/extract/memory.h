// The memory of one path. Copies share their pages until they write them.
#pragma once

#include "prob/network/builder.h"

#include <memory>

namespace gradus::prob {

/// Ends a path at something that the network cannot describe.
struct Unmodelled {
    std::string reason;
};

/// Whether two ranges of that size share a byte.
inline bool overlap(Word a, Word b, uint64_t size) {
    return a - b < size || b - a < size;
}

/// Gives each object a stretch of addresses, with the object in the middle. A stretch that is used again
/// moves, so that a dangling pointer stays wrong.
class Addresses {
public:
    static constexpr Word slots = 1 << 20;

    static size_t slot_of(Word address) { return address >> 32 & (slots - 1); }

    Word take();
    void release(Word base) { spare_.push_back((base + (slots << 32)) & INT64_MAX); }

private:
    Word used_ = 0;
    std::vector<Word> spare_;
};

class Memory {
public:
    enum class Life : uint8_t { Variable, Constant, Heap, Freed };

    struct Page {
        static constexpr size_t size = 256;
        /// A tag that marks a byte of a node. Its own value is then its position in that node.
        static constexpr uint8_t unknown = 0x80;

        std::array<uint8_t, size> bytes;
        /// The rest of a tag is 0, or where a value begins, 1 more than its kind. Merging needs that.
        std::array<uint8_t, size> tags;
        std::vector<NodeId> nodes; ///< For each byte. Empty while all that are unknown are undefined.
    };

    struct Object {
        Word base;
        uint64_t size;
        Life life;
        std::vector<std::shared_ptr<Page>> pages;
    };

    void create(Word base, uint64_t size, Life life, bool is_zeroed);
    void make_constant(Word base) { own_object(base).life = Life::Constant; }
    void remove(Word base);

    /// The object whose stretch the address is in, if any.
    [[nodiscard]] const Object* object_near(Word address) const {
        const size_t slot = Addresses::slot_of(address);
        return slot < objects_->size() ? (*objects_)[slot].get() : nullptr;
    }
    [[nodiscard]] bool has(Word address, uint64_t size) const {
        return holds(object_near(address), address, size);
    }

    // These throw Unmodelled for an address that is not valid. What was not stored whole is undefined.
    [[nodiscard]] Value load(Word address, Kind kind, Builder& builder) const;
    void store(Word address, Kind kind, Value value);
    void copy(Word to, Word from, uint64_t size);
    void fill(Word address, uint8_t byte, uint64_t size);

    /// This memory stays where `condition` is false. Gives the work that it took.
    uint64_t merge(const Memory& other, Value condition, Builder& builder);

private:
    using Objects = std::vector<std::shared_ptr<Object>>;

    static bool holds(const Object* object, Word address, uint64_t size) {
        return object != nullptr && address - object->base < object->size &&
               size <= object->size - (address - object->base);
    }
    [[nodiscard]] const Page& page_at(Word address, uint64_t size) const;
    Page& own_page(Word address, uint64_t size);
    Object& own_object(Word address);

    std::shared_ptr<Objects> objects_ = std::make_shared<Objects>();
};

} // namespace gradus::prob
