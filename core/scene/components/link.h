#pragma once

#include <cstdint>
#include <optional>

#include "core/base/math/vec.h"

namespace covey {

struct TypeDescriptor;

enum class LinkKind : std::uint8_t { Jump, Drop, Ladder };

/// An off-mesh link: a way for walkers from its entity's origin to its end.
struct Link {
    LinkKind kind = LinkKind::Jump;
    Vec3 end{0, 0, 2};
    bool oneWay = false;
    std::optional<float> speed;

    bool isTwoWay() const { return kind != LinkKind::Drop && !oneWay; }

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
