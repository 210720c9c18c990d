#include "core/sim/members.h"

namespace covey {

void Members::reshape(std::size_t count, std::size_t columns) {
    if (count == count_ && columns == columns_) return;
    count_ = count;
    columns_ = columns;
    stride_ = (count + maxLanes - 1) / maxLanes * maxLanes;
    values_.assign(stride_ * columns + maxLanes, 0);
}

}  // namespace covey
