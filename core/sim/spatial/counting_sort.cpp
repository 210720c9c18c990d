// Threads share the sort by first dealing the keys into buckets, by their highest bits. Each bucket is then sorted by
// itself, into its own part of the result.

#include "core/sim/spatial/counting_sort.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/base/workers.h"

namespace covey {
namespace {

constexpr std::uint32_t bucketBits = 7;
constexpr std::size_t buckets = std::size_t{1} << bucketBits;

/// Sorts some positions into `order`, from `first` on. Their keys are the `keyCount` from `leastKey` on.
template <class Positions>
void sortBucket(std::span<const std::uint32_t> keys, const Positions& positions, std::uint32_t first,
                std::size_t leastKey, std::size_t keyCount, std::uint32_t* starts, std::span<std::uint32_t> order) {
    std::fill_n(starts + leastKey, keyCount, 0);
    for (const std::uint32_t at : positions) ++starts[keys[at]];
    // Each entry becomes its key's end, and filling backward from there leaves it at the start.
    std::inclusive_scan(starts + leastKey, starts + leastKey + keyCount, starts + leastKey, std::plus(), first);
    for (std::size_t left = positions.size(); left > 0; --left)
        order[--starts[keys[positions[left - 1]]]] = positions[left - 1];
}

}  // namespace

void CountingSort::sort(std::span<const std::uint32_t> keys, std::uint32_t bits, Workers& workers) {
    const std::size_t keyCount = std::size_t{1} << bits;
    order_.resize(keys.size());
    starts_.resize(keyCount + 1);
    starts_.back() = std::uint32_t(keys.size());
    const std::size_t chunks = std::min(keys.size() / Workers::rangeSize, std::size_t(workers.threads()));
    if (chunks < 2 || bits < bucketBits) {
        sortBucket(keys, std::views::iota(0U, std::uint32_t(keys.size())), 0, 0, keyCount, starts_.data(), order_);
        return;
    }
    partition(keys, bits - bucketBits, chunks, workers);
    const std::span<const std::uint32_t> ends = std::span(counts_).last(buckets);
    workers.forEach(buckets, [&](std::size_t bucket, std::size_t /*thread*/) {
        const std::uint32_t first = bucket == 0 ? 0 : ends[bucket - 1];
        sortBucket(keys, std::span(partitioned_).subspan(first, ends[bucket] - first), first,
                   bucket * (keyCount / buckets), keyCount / buckets, starts_.data(), order_);
    });
}

/// Leaves the last chunk's counts at the ends of the buckets.
void CountingSort::partition(std::span<const std::uint32_t> keys, std::uint32_t shift, std::size_t chunks,
                             Workers& workers) {
    partitioned_.resize(keys.size());
    counts_.assign(chunks * buckets, 0);
    const auto forEachKey = [&](const auto& work) {
        workers.forEach(chunks, [&, shift](std::size_t chunk, std::size_t /*thread*/) {
            std::uint32_t* counts = &counts_[chunk * buckets];
            const std::size_t end =
                keys.size() / chunks * (chunk + 1) + (chunk + 1 == chunks ? keys.size() % chunks : 0);
            for (std::size_t at = keys.size() / chunks * chunk; at < end; ++at) work(counts[keys[at] >> shift], at);
        });
    };
    forEachKey([](std::uint32_t& count, std::size_t /*at*/) { ++count; });
    std::uint32_t start = 0;
    for (std::size_t bucket = 0; bucket < buckets; ++bucket)
        for (std::size_t chunk = 0; chunk < chunks; ++chunk)
            start += std::exchange(counts_[chunk * buckets + bucket], start);
    forEachKey([to = partitioned_.data()](std::uint32_t& next, std::size_t at) { to[next++] = std::uint32_t(at); });
}

}  // namespace covey
