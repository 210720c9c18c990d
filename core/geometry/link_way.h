#pragma once

#include <algorithm>

#include "core/scene/components/link.h"

namespace covey {

/// Where the feet are of one who has crossed this share of a link.
inline Vec3 pointOnLink(LinkKind kind, Vec3 from, Vec3 to, float share) {
    const Vec3 way = to - from;
    const Vec3 level = across(way, worldUp);
    switch (kind) {
        case LinkKind::Jump: {
            const float arc = 0.2F * glm::length(level) + 0.5F * std::abs(way.y);
            return from + way * share + worldUp * (4 * arc * share * (1 - share));
        }
        case LinkKind::Drop: {
            const float falling = std::max(share - 0.4F, 0.F) / 0.6F;
            return from + level * share + worldUp * (way.y * falling * falling);
        }
        case LinkKind::Ladder: break;
    }
    // It climbs at the lower end, and walks over at the top.
    const float height = std::abs(way.y);
    const float up = (way.y > 0 ? share : 1 - share) * (height + glm::length(level));
    const Vec3 over = unitOr(way.y > 0 ? level : -level, Vec3(0));
    return (way.y > 0 ? from : to) + worldUp * std::min(up, height) + over * std::max(up - height, 0.F);
}

}  // namespace covey
