#include "core/assets/model.h"

#include <algorithm>
#include <set>

#include <glm/gtc/quaternion.hpp>

namespace covey {
namespace {

glm::quat quaternionOf(std::span<const float> xyzw) {
    return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

AffineTransform placementOf(const Model::Properties& properties) {
    const glm::mat3 turn = glm::mat3_cast(quaternionOf(properties[Model::Rotation]));
    const std::vector<float>& scale = properties[Model::Scale];
    const std::vector<float>& origin = properties[Model::Translation];
    return {turn[0] * scale[0], turn[1] * scale[1], turn[2] * scale[2], {origin[0], origin[1], origin[2]}};
}

}  // namespace

std::vector<float> Model::Channel::at(float time) const {
    // A cubic key is the slope in, the value, and the slope out.
    const std::size_t perKey = curve == Curve::Cubic ? 3 : 1;
    const std::size_t width = values.size() / times.size() / perKey;
    const auto partOf = [&](std::size_t key, std::size_t part) {
        return std::span(values).subspan((key * perKey + part) * width, width);
    };
    const auto next = std::size_t(std::ranges::upper_bound(times, time) - times.begin());
    const std::span<const float> from = partOf(std::max<std::size_t>(next, 1) - 1, perKey / 2);
    std::vector<float> value(from.begin(), from.end());
    if (next == 0 || next == times.size() || curve == Curve::Step) return value;

    const std::span<const float> to = partOf(next, perKey / 2);
    const float seconds = times[next] - times[next - 1];
    const float t = (time - times[next - 1]) / seconds;
    if (property == Rotation && curve == Curve::Linear) {
        const glm::quat turn = glm::slerp(quaternionOf(from), quaternionOf(to), t);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    for (std::size_t i = 0; i < width; ++i)
        value[i] = curve == Curve::Linear
                       ? glm::mix(from[i], to[i], t)
                       : glm::mix(from[i], to[i], t * t * (3 - 2 * t)) +
                             seconds * t * (1 - t) * ((1 - t) * partOf(next - 1, 2)[i] - t * partOf(next, 0)[i]);
    return value;
}

std::vector<float> Model::Clip::steps() const {
    std::set<float> found;
    for (const std::shared_ptr<const Channel>& channel : channels) {
        if (channel->curve == Channel::Curve::Cubic) continue;
        const std::vector<float>& times = channel->times;
        const std::size_t width = channel->values.size() / times.size();
        const auto valueOf = [&](std::size_t key) { return std::span(channel->values).subspan(key * width, width); };
        for (std::size_t key = 1; key < times.size(); ++key)
            if ((channel->curve == Channel::Curve::Step || times[key] - times[key - 1] < Channel::briefestRamp) &&
                times[key] > 0 && !std::ranges::equal(valueOf(key), valueOf(key - 1)))
                found.insert(times[key]);
    }
    return {found.begin(), found.end()};
}

Model::Pose Model::pose(const Clip* clip, float time, std::span<const std::size_t> some) const {
    std::vector<Properties> properties(nodes.size());
    for (const std::size_t at : some) properties[at] = nodes[at].rest;
    if (clip)
        for (const std::shared_ptr<const Channel>& channel : clip->channels)
            properties[channel->node].at(channel->property) = channel->at(time);
    Pose result{std::vector<AffineTransform>(nodes.size()), std::vector<std::vector<float>>(nodes.size())};
    for (const std::size_t at : some) {
        const Node& node = nodes[at];
        const AffineTransform local = node.matrix.value_or(placementOf(properties[at]));
        result.placements[at] = node.parent ? result.placements[*node.parent] * local : local;
        result.weights[at] = std::move(properties[at][Weights]);
    }
    return result;
}

}  // namespace covey
