#pragma once

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace gradus::smt {

/// A map from numbers that copies in constant time, and joins with a relative in time proportional to what
/// has changed since they parted. It is a binary trie on the low bits of the key.
template <class Mapped>
class SharedMap {
public:
    [[nodiscard]] const Mapped* find(uint32_t key) const {
        const Node* node = root_.get();
        for (uint32_t rest = key; node != nullptr && !node->value; rest >>= 1)
            node = node->children[rest & 1].get();
        return node != nullptr && node->key == key ? &*node->value : nullptr;
    }

    void set(uint32_t key, Mapped value) { root_ = insert(root_, leaf(key, std::move(value)), 0); }

    /// Keeps the keys that both have. `combine(mine, theirs)` is called where they may differ.
    template <class Combine>
    void intersect(const SharedMap& other, const Combine& combine) {
        root_ = intersect(root_, other.root_, 0, combine);
    }

private:
    struct Node;
    using Link = boost::intrusive_ptr<const Node>;
    /// A leaf has a value; a fork has children.
    struct Node : boost::intrusive_ref_counter<Node, boost::thread_unsafe_counter> {
        Node(uint32_t leaf_key, Mapped leaf_value) : key(leaf_key), value(std::move(leaf_value)) {}
        explicit Node(std::array<Link, 2> links) : children(std::move(links)) {}

        std::array<Link, 2> children;
        uint32_t key = 0;
        std::optional<Mapped> value;
    };

    static Link leaf(uint32_t key, Mapped value) { return new Node(key, std::move(value)); }

    static Link fork(std::array<Link, 2> children) {
        return children[0] || children[1] ? new Node(std::move(children)) : nullptr;
    }

    /// A leaf counts as a fork with itself as the only child.
    static std::array<Link, 2> children_of(const Link& node, unsigned depth) {
        std::array<Link, 2> children = node->children;
        if (node->value)
            children[(node->key >> depth) & 1] = node;
        return children;
    }

    static Link insert(const Link& node, const Link& entry, unsigned depth) {
        if (!node || (node->value && node->key == entry->key))
            return entry;
        std::array<Link, 2> children = children_of(node, depth);
        Link& child = children[(entry->key >> depth) & 1];
        child = insert(child, entry, depth + 1);
        return fork(std::move(children));
    }

    template <class Combine>
    static Link intersect(const Link& a, const Link& b, unsigned depth, const Combine& combine) {
        if (a == b || !a || !b)
            return a && b ? a : nullptr;
        if (a->value && b->value)
            return a->key == b->key ? leaf(a->key, combine(*a->value, *b->value)) : nullptr;
        const std::array<Link, 2> mine = children_of(a, depth);
        const std::array<Link, 2> theirs = children_of(b, depth);
        return fork({intersect(mine[0], theirs[0], depth + 1, combine),
                     intersect(mine[1], theirs[1], depth + 1, combine)});
    }

    Link root_;
};

} // namespace gradus::smt
