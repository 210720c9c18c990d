#include "core/edit/walkers/walker_scale.h"

#include <algorithm>
#include <cmath>

#include "core/assets/posed_mesh.h"
#include "core/present/draw_list.h"

namespace covey {
namespace {

float toTwoDigits(float number) {
    const double step = std::pow(10.0, std::floor(std::log10(double(number))) - 1);
    return float(std::round(number / step) * step);
}

/// A model is as tall as it is drawn, unless its agent says otherwise.
float standingHeight(const Components& has, const InstanceSet* members) {
    if (!members || !members->model || has.agent.value_or(Agent{}).height) return has.walkerHeight();
    const Aabb box = members->model->bounds.placed(members->fit);
    return box.high.y - box.low.y;
}

}  // namespace

bool isOnFoot(const Components& has) {
    const bool isPerson = has.appearance && has.appearance->shape == Shape::Walker;
    return has.agent && (has.agent->isWalker() || (isPerson && has.agent->plane == Plane::Xz));
}

std::optional<WalkerScale> WalkerScale::of(const DrawList& list) {
    std::optional<WalkerScale> scale;
    std::size_t most = 0;
    for (EntityIndex index = 0; index < list.poses.size(); ++index) {
        const Components& has = *list.entity(index).components;
        if (!isOnFoot(has) || (scale && has.members() <= most)) continue;
        // The editor writes centimeters, so what is built for a smaller walker would round to nothing.
        constexpr float leastHeight = 0.1F;
        most = has.members();
        scale = {std::max(standingHeight(has, list.membersOf(index)), leastHeight), has.agent.value_or(Agent{}).radius};
    }
    return scale;
}

float WalkerScale::scaled(float meters) const { return toTwoDigits(meters * height / personHeight); }

// A navigation mesh keeps a radius clear of each jamb, and needs a few cells between.
float WalkerScale::doorWidth() const { return toTwoDigits(std::max(height / personHeight, 3 * radius)); }

}  // namespace covey
