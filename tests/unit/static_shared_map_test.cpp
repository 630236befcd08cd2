#include "static/smt/shared_map.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace gradus::smt {
namespace {

TEST(SharedMap, AgreesWithAnOrdinaryMapThroughForksAndJoins) {
    std::mt19937 random(1);
    for (const uint32_t spread : {1U, 7U, 1U << 24}) {
        constexpr uint32_t key_count = 100;
        std::array<SharedMap<uint32_t>, 4> maps;
        std::array<std::map<uint32_t, uint32_t>, 4> expected;
        for (int step = 0; step < 2000; ++step) {
            const size_t to = random() % maps.size();
            const size_t from = random() % maps.size();
            const auto choice = random() % 20;
            if (choice == 0) {
                maps.at(to) = maps.at(from);
                expected.at(to) = expected.at(from);
            } else if (choice == 1) {
                maps.at(to).intersect(maps.at(from), [](uint32_t a, uint32_t b) { return std::max(a, b); });
                std::erase_if(expected.at(to),
                              [&](auto entry) { return !expected.at(from).contains(entry.first); });
                for (auto& [key, value] : expected.at(to))
                    value = std::max(value, expected.at(from).at(key));
            } else {
                const uint32_t key = random() % key_count * spread;
                maps.at(to).set(key, expected.at(to)[key] = random());
            }

            std::map<uint32_t, uint32_t> found;
            for (uint32_t key = 0; key < key_count * spread; key += spread)
                if (const uint32_t* value = maps.at(to).find(key))
                    found[key] = *value;
            ASSERT_EQ(found, expected.at(to));
        }
    }
}

TEST(SharedMap, IntersectionKeepsCommonKeysAndLeavesCopiesAlone) {
    SharedMap<int> first;
    for (uint32_t key = 0; key < 100; ++key)
        first.set(key * 3, 1);
    SharedMap<int> second = first;
    const SharedMap<int> copy = first;
    first.set(1000, 1);
    second.set(6, 5);
    second.set(1001, 1);
    first.intersect(second, [](int a, int b) { return std::max(a, b); });
    EXPECT_EQ(*first.find(6), 5);
    EXPECT_EQ(*first.find(297), 1);
    EXPECT_EQ(first.find(1000), nullptr);
    EXPECT_EQ(first.find(1001), nullptr);
    EXPECT_EQ(*copy.find(6), 1);
}

} // namespace
} // namespace gradus::smt
