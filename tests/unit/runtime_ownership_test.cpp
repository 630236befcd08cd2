// Random transfers of ownership, in the run time and in a naive model that must agree with it on every byte.
extern "C" {
#include "runtime/access.h"
#include "runtime/frames.h"
#include "runtime/shadow.h"

#include <gradus/runtime.h>
}

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <utility>
#include <vector>

namespace {

/// A byte, or with the flag the right to free the block that starts there.
using Thing = std::pair<gradus_address, bool>;
using Things = std::set<Thing>;

/// Each running owner has the sets of what it owns and what it has on loan.
class Model {
public:
    enum class Kind { Outermost, Call, Loop };

    [[nodiscard]] Kind kind() const { return owners_.back().kind; }
    [[nodiscard]] bool may_write(Thing thing) const { return owners_.back().owned.contains(thing); }
    [[nodiscard]] bool may_read(Thing thing) const {
        return may_write(thing) || owners_.back().lent.contains(thing);
    }

    void add(Thing thing) { owners_.back().owned.insert(thing); }
    void remove(Thing thing) { owners_.back().owned.erase(thing); }

    void enter(Kind kind, const Things& given, Things lent) {
        Owner& outer = owners_.back();
        std::erase_if(outer.owned, [&](Thing thing) { return given.contains(thing); });
        if (kind == Kind::Loop) {
            lent = outer.lent;
            lent.insert(outer.owned.begin(), outer.owned.end());
        }
        owners_.push_back({kind, given, lent});
    }

    void repeat(const Things& given) {
        leave();
        enter(Kind::Loop, given, {});
    }

    void leave() { leave_with(owners_.back().owned); }

    void leave_with(Things returned) {
        owners_.pop_back();
        owners_.back().owned.merge(returned);
    }

private:
    struct Owner {
        Kind kind;
        Things owned, lent;
    };
    std::vector<Owner> owners_ = {{Kind::Outermost}};
};

class Trial {
public:
    explicit Trial(unsigned seed) : random_(seed), unit_(seed % 4 == 1 ? 8 : 1) {}

    /// Goes down until the owners no longer fit in a tag, if `is_deep`.
    void run(bool is_deep) {
        allocate();
        for (int depth = 0; is_deep && depth < 45; ++depth)
            enter(Model::Kind::Loop);
        for (int i = 0; i < 120 && !testing::Test::HasFailure(); ++i) {
            step();
            compare();
        }
        while (model_.kind() != Model::Kind::Outermost)
            leave();
        compare();
    }

private:
    /// Bytes, or the right to free the block that they are, or both.
    struct Request {
        gradus_address start;
        gradus_size size;
        bool has_bytes, has_right, is_loan;
    };

    struct Clause {
        gradus_walk* walk = gradus_begin_walk(GRADUS_CODE, GRADUS_OWNING);
        Things given, lent;
        std::vector<Request> met, unmet;
    };

    size_t below(size_t limit) { return random_() % limit; }
    auto any_block() { return *std::next(blocks_.begin(), static_cast<long>(below(blocks_.size()))); }

    static Things bytes(gradus_address start, gradus_size size) {
        Things things;
        for (gradus_size i = 0; i < size; ++i)
            things.emplace(start + i, false);
        return things;
    }

    void allocate() {
        const gradus_size size = unit_ == 1 && below(2) == 0 ? 1 + below(40) : 8 + 8 * below(5);
        const auto start = reinterpret_cast<gradus_address>(gradus_allocate(1, size, 0));
        blocks_[start] = size;
        model_.add({start, true});
        for (const Thing byte : bytes(start, size))
            model_.add(byte);
    }

    void release() {
        const auto [start, size] = any_block();
        Things all = bytes(start, size);
        all.emplace(start, true);
        if (!std::ranges::all_of(all, [&](Thing thing) { return model_.may_write(thing); }))
            return;
        gradus_release(reinterpret_cast<void*>(start));
        for (const Thing thing : all)
            model_.remove(thing);
    }

    /// Enough blocks to make the run time tidy its lists.
    static void churn() {
        for (int i = 0; i < 9000; ++i)
            gradus_release(gradus_allocate(1, 100, 0));
    }

    Request any_request(bool is_loan) {
        const auto [block, size] = any_block();
        if (!is_loan && below(3) == 0)
            return {block, size, below(3) != 0, true, false};
        const gradus_size offset = below(2) * below(size);
        const gradus_size count = below(2) == 0 ? size - offset : below(size - offset + 2);
        return {block + offset / unit_ * unit_, count / unit_ * unit_, true, false, is_loan};
    }

    bool claim(Clause& clause, const Request& request, bool is_right) {
        const Things named = is_right ? Things{{request.start, true}} : bytes(request.start, request.size);
        const bool holds = std::ranges::all_of(named, [&](Thing thing) {
            return !clause.given.contains(thing) &&
                   (request.is_loan ? model_.may_read(thing)
                                    : model_.may_write(thing) && !clause.lent.contains(thing));
        });

        if (request.is_loan)
            gradus_begin_loan(clause.walk);
        const int held = is_right ? gradus_freeable(clause.walk, request.start, 1, request.size)
                                  : gradus_acc(clause.walk, {request.start, request.size});
        if (request.is_loan)
            gradus_end_loan(clause.walk);
        EXPECT_EQ(held != 0, holds);
        if (holds)
            (request.is_loan ? clause.lent : clause.given).insert(named.begin(), named.end());
        return holds;
    }

    void claim(Clause& clause, const Request& request) {
        Request met = request;
        met.has_bytes = request.has_bytes && claim(clause, request, false);
        met.has_right = request.has_right && claim(clause, request, true);
        if (met.has_bytes || met.has_right)
            clause.met.push_back(met);
        if (met.has_bytes != request.has_bytes || met.has_right != request.has_right)
            clause.unmet.push_back(request);
    }

    static bool mark(gradus_step*& gradus_top, const Request& request) {
        const gradus_size offset = request.start % 16;
        if (request.is_loan)
            return GRADUS_BORROW(GRADUS_MARK_FIELDS(request.start - offset, offset, request.size));
        if (!request.has_bytes)
            return GRADUS_ADVANCE(gradus_mark_right(gradus_top, request.start, request.size, 1));
        return request.has_right ? GRADUS_MARK_BLOCK(request.start, request.size)
                                 : GRADUS_MARK_FIELDS(request.start - offset, offset, request.size);
    }

    static bool mark_all(const std::vector<Request>& requests, gradus_direction direction) {
        static gradus_habit habit;
        habit = {};
        gradus_step* top = gradus_begin_marks(&habit, GRADUS_OWNING, direction);
        const bool are_marked =
            std::ranges::all_of(requests, [&](const Request& each) { return mark(top, each); });
        if (are_marked)
            gradus_marking.top = top;
        else
            gradus_abandon_marks(top);
        return are_marked;
    }

    /// Marks refuse all that a walk does, and besides only loans that overlap.
    static void mark_instead(Clause& clause, gradus_direction direction) {
        for (const Request& unmet : clause.unmet) {
            std::vector<Request> requests = clause.met;
            requests.insert(requests.begin(), unmet);
            EXPECT_FALSE(mark_all(requests, direction));
        }
        if (mark_all(clause.met, direction))
            clause.walk = nullptr;
        else
            EXPECT_GT(std::ranges::count_if(clause.met, &Request::is_loan), 1);
    }

    /// It is often the last one again, as an invariant or an `ensures` is.
    Clause any_clause(bool may_lend, gradus_direction direction) {
        if (below(3) != 0 || (!may_lend && std::ranges::any_of(requests_, &Request::is_loan))) {
            requests_.resize(below(2) == 0 ? below(24) : below(4));
            std::ranges::generate(requests_, [&] { return any_request(may_lend && below(3) == 0); });
        }
        Clause clause;
        for (const Request& request : requests_)
            claim(clause, request);
        if (below(3) != 0)
            mark_instead(clause, below(4) == 0 ? GRADUS_STAYING : direction);
        return clause;
    }

    void enter(Model::Kind kind) {
        const Clause clause = any_clause(kind == Model::Kind::Call, GRADUS_INWARD);
        (kind == Model::Kind::Call ? gradus_enter_call : gradus_enter_loop)(clause.walk);
        model_.enter(kind, clause.given, clause.lent);
    }

    void leave() {
        gradus_leave();
        model_.leave();
    }

    /// A later test of the invariant, or a precise `ensures`.
    void test_clause() {
        const Clause clause =
            any_clause(false, model_.kind() == Model::Kind::Call ? GRADUS_OUTWARD : GRADUS_STAYING);
        if (model_.kind() == Model::Kind::Loop) {
            gradus_repeat_loop(clause.walk);
            model_.repeat(clause.given);
        } else if (model_.kind() == Model::Kind::Call) {
            gradus_leave_with(clause.walk);
            model_.leave_with(clause.given);
        }
    }

    void step() {
        const size_t choice = below(100);
        if (choice < 10)
            allocate();
        else if (choice < 20)
            release();
        else if (choice < 21)
            churn();
        else if (choice < 50)
            enter(choice % 2 == 0 ? Model::Kind::Call : Model::Kind::Loop);
        else if (choice < 75)
            test_clause();
        else if (model_.kind() != Model::Kind::Outermost)
            leave();
    }

    /// The size is a constant, as the inline test needs.
    template <gradus_size size>
    void compare_access(gradus_address start) const {
        bool is_readable = true;
        bool is_writable = true;
        for (gradus_address at = start; at < start + size; ++at) {
            is_readable &= model_.may_read({at, false});
            is_writable &= model_.may_write({at, false});
        }
        ASSERT_EQ(GRADUS_MAY_READ(start, size), is_readable);
        ASSERT_EQ(gradus_may_write(start, size) != 0, is_writable);
    }

    void compare() {
        for (const auto [start, size] : blocks_) {
            for (gradus_address at = start - 1; at <= start + size; ++at)
                compare_access<1>(at);
            compare_access<4>(start + below(size));
            compare_access<11>(start + below(size));
            compare_access<16>(start + below(size));
            const block* header = gradus_live_block(start);
            ASSERT_EQ(header != nullptr && gradus_may_use_right(header, WRITING),
                      model_.may_write({start, true}));
        }
    }

    std::mt19937 random_;
    gradus_size unit_; ///< Whole words move as they are met, and need no marks.
    Model model_;
    std::vector<Request> requests_;
    std::map<gradus_address, gradus_size> blocks_; ///< Freed ones too.
};

class RuntimeOwnership : public testing::Test {
protected:
    void SetUp() override {
        gradus_map_shadow();
        gradus_become_outermost();
    }
};

TEST_F(RuntimeOwnership, AgreesWithTheModel) {
    for (unsigned seed = 1; seed <= 24 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Trial(seed).run(seed % 3 == 0);
    }
}

TEST_F(RuntimeOwnership, OwnersDoNotRunOut) {
    constexpr int depth = 300000;
    const auto cell = reinterpret_cast<gradus_address>(gradus_allocate(2, 4, 0));
    for (int i = 0; i < depth; ++i) {
        gradus_walk* walk = gradus_begin_walk(GRADUS_CODE, GRADUS_OWNING);
        ASSERT_TRUE(gradus_acc(walk, {cell, 4}));
        gradus_enter_call(walk);
    }
    EXPECT_TRUE(gradus_may_write(cell, 4));
    EXPECT_FALSE(gradus_may_read(cell + 4, 1));
    for (int i = 0; i < depth; ++i)
        gradus_leave();
    EXPECT_TRUE(gradus_may_write(cell, 8));
}

TEST_F(RuntimeOwnership, BlocksHaveExactSizesAndGaps) {
    for (gradus_size size = 0; size < 1 << 24; size += 1 + size / 7) {
        const auto start = reinterpret_cast<gradus_address>(gradus_allocate(1, size, 0));
        const auto next = reinterpret_cast<gradus_address>(gradus_allocate(1, size, 0));
        EXPECT_EQ(start % 16, 0U);
        EXPECT_TRUE(gradus_may_write(start, size)) << size;
        EXPECT_FALSE(gradus_may_read(next - 1, 1)) << size;
        for (gradus_size past = 0; past < std::clamp<gradus_size>(size, 16, 64); ++past)
            EXPECT_FALSE(gradus_may_read(start + size + past, 1)) << size << " + " << past;
        gradus_release(reinterpret_cast<void*>(start));
        EXPECT_FALSE(gradus_may_read(start, 1)) << size;
        EXPECT_NE(reinterpret_cast<gradus_address>(gradus_allocate(1, size, 0)), start);
    }
}

TEST_F(RuntimeOwnership, AHugeBlockIsZeroedWithoutTouchingItsPages) {
    constexpr size_t page = 4096, pages = 4096;
    std::set<char*> seen;
    for (bool is_reused = false; !is_reused;) {
        ASSERT_LT(seen.size(), 10);
        auto* block = static_cast<char*>(gradus_allocate(pages, page, 1));
        is_reused = !seen.insert(block).second;
        std::vector<unsigned char> resident(pages);
        ASSERT_EQ(
            mincore(block - reinterpret_cast<gradus_address>(block) % page, pages * page, resident.data()),
            0);
        EXPECT_LT(std::ranges::count(resident, 1), pages / 4);
        for (const size_t offset : {size_t{0}, page - 1, page, pages * page - 1})
            EXPECT_EQ(std::exchange(block[offset], 1), 0) << offset;
        gradus_release(block);
    }
}

TEST_F(RuntimeOwnership, NothingIsOwnedOutsideTheAddressesThatProofsAssume) {
    for (const gradus_address address :
         {0UL, LOWEST_ADDRESS - 1, GRADUS_SHADOW, GRADUS_MARKS, GRADUS_ADDRESS_LIMIT, -1UL})
        EXPECT_FALSE(gradus_may_read(address, 1)) << address;
    const auto start = reinterpret_cast<gradus_address>(gradus_allocate(1, 8, 0));
    EXPECT_FALSE(gradus_may_read(start, -start));
    EXPECT_EQ(gradus_allocate(1UL << 40, 1UL << 40, 1), nullptr);
}

} // namespace
