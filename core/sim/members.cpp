#include "core/sim/members.h"

#include <algorithm>
#include "core/base/workers.h"

namespace covey {

void Members::reshape(std::size_t count, std::size_t columns) {
    if (count > stride_ || columns != columns_) {
        // A flock that grows gets room to spare, so that a birth seldom costs a copy.
        const std::size_t room = columns == columns_ ? std::max(count, stride_ + stride_ / 2) : count;
        const std::size_t stride = (room + maxLanes - 1) / maxLanes * maxLanes;
        std::vector<float> values(stride * columns + maxLanes);
        for (std::size_t which = 0; columns == columns_ && which < columns; ++which)
            std::ranges::copy(column(which), &values[which * stride]);
        values_ = std::move(values);
        stride_ = stride;
        columns_ = columns;
    }
    count_ = count;
}

void Members::gather(const Members& from, std::span<const std::uint32_t> sources, Workers& workers) {
    reshape(sources.size(), from.columns());
    workers.inRanges(count_, [&](std::size_t first, std::size_t size) {
        for (std::size_t which = 0; which < columns_; ++which) {
            const float* values = from.column(which).data();
            std::ranges::transform(sources.subspan(first, size), &column(which)[first],
                                   [values](std::uint32_t source) { return values[source]; });
        }
    });
}

}  // namespace covey
