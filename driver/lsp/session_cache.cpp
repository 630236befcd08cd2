#include "driver/lsp/session_cache.h"

#include <sys/mman.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <atomic>

namespace gradus::driver::lsp {

/// Records go round a ring. A key may have any slot of one bucket, and takes that of the oldest.
struct SessionCache::Shared {
    struct Slot {
        XXH128_hash_t name;
        uint64_t position, size, checksum;
    };
    using Bucket = std::array<Slot, 8>;
    static constexpr size_t ring_size = size_t{16} << 20;
    static constexpr size_t longest_record = size_t{1} << 20;

    std::atomic<uint64_t> written;
    std::array<Bucket, 4096> buckets;
    std::array<char, ring_size + longest_record> ring;
};

SessionCache::SessionCache(std::unique_ptr<verifier::Cache> behind)
    : behind_(std::move(behind)),
      shared_(static_cast<Shared*>(
          mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0))) {
    if (shared_ == MAP_FAILED)
        throw std::bad_alloc();
}

SessionCache::~SessionCache() {
    munmap(shared_, sizeof(Shared));
}

std::optional<std::string> SessionCache::find(std::string_view key) {
    const XXH128_hash_t name = XXH3_128bits(key.data(), key.size());
    for (const Shared::Slot slot : shared_->buckets[name.low64 % shared_->buckets.size()]) {
        if (XXH128_isEqual(slot.name, name) == 0)
            continue;
        std::string record(&shared_->ring[slot.position % Shared::ring_size], slot.size);
        if (XXH3_64bits_withSeed(record.data(), record.size(), name.high64) == slot.checksum)
            return record;
    }
    std::optional<std::string> record = behind_ != nullptr ? behind_->find(key) : std::nullopt;
    if (record)
        remember(key, *record);
    return record;
}

void SessionCache::keep(std::string_view key, std::string_view record) {
    remember(key, record);
    if (behind_ != nullptr)
        behind_->keep(key, record);
}

void SessionCache::remember(std::string_view key, std::string_view record) {
    if (record.size() > Shared::longest_record)
        return;
    const XXH128_hash_t name = XXH3_128bits(key.data(), key.size());
    const uint64_t position = shared_->written += record.size();
    const uint64_t start = position - record.size();
    record.copy(&shared_->ring[start % Shared::ring_size], record.size());
    Shared::Bucket& bucket = shared_->buckets[name.low64 % shared_->buckets.size()];
    *std::ranges::min_element(bucket, {}, [](const Shared::Slot& slot) {
        return slot.position + slot.size;
    }) = {name, start, record.size(), XXH3_64bits_withSeed(record.data(), record.size(), name.high64)};
}

} // namespace gradus::driver::lsp
