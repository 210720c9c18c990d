#include "core/assets/gait_cycle.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <tuple>

#include "core/base/math/trig.h"
#include "core/base/sort.h"

namespace covey {
namespace {

/// The lowest of some vertices between two poses.
struct Sole {
    float height = std::numeric_limits<float>::max();
    float travel = 0;  ///< Backward.

    void offer(const Sole& other) {
        if (other.height < height) *this = other;
    }
};

/// What the feet do from each of some evenly timed poses to the next.
struct FootTrace {
    std::vector<Sole> backward;  ///< Of the vertices that move backward.
    std::vector<Sole> forward;
    std::vector<float> marker;  ///< How far ahead a point of one foot is.
};

/// A vertex of one foot: of those that are the lowest at some time, the one that is farthest to one side at rest.
std::size_t markerVertexOf(const PosedMesh& mesh, std::size_t clip, Vec3 front, Vec3 up) {
    std::array<std::size_t, 11> lowest{};
    for (std::size_t pose = 0; pose < lowest.size(); ++pose) {
        const float time = mesh.clips[clip].seconds * float(pose) / float(lowest.size());
        const std::vector<Vec3> points = mesh.shapeAt(clip, time).positions;
        const auto heightOf = [&](Vec3 point) { return glm::dot(point, up); };
        lowest.at(pose) = std::size_t(std::ranges::min_element(points, {}, heightOf) - points.begin());
    }
    const Vec3 side = glm::cross(up, front);
    return std::ranges::max(lowest, {},
                            [&](std::size_t vertex) { return glm::dot(mesh.rest.positions[vertex], side); });
}

FootTrace traceFeet(const PosedMesh& mesh, std::size_t clip, Vec3 front, Vec3 up, std::size_t marker) {
    const float seconds = mesh.clips[clip].seconds;
    const auto poses = std::size_t(std::clamp(60 * seconds, 48.F, 120.F));
    FootTrace trace{std::vector<Sole>(poses), std::vector<Sole>(poses), std::vector<float>(poses)};
    std::vector<Vec3> before = mesh.shapeAt(clip, 0).positions;
    for (std::size_t pose = 0; pose < poses; ++pose) {
        std::vector<Vec3> now = mesh.shapeAt(clip, seconds * float(pose + 1) / float(poses)).positions;
        for (std::size_t vertex = 0; vertex < now.size(); ++vertex) {
            const float travel = glm::dot(before[vertex] - now[vertex], front);
            (travel > 0 ? trace.backward : trace.forward)[pose].offer(
                {glm::dot(before[vertex] + now[vertex], up) / 2, travel});
        }
        trace.marker[pose] = glm::dot(before[marker] + now[marker], front) / 2;
        before = std::move(now);
    }
    return trace;
}

/// The height below which a sole bears weight. In a run the feet are off the ground for most of the time.
float contactHeightOf(std::vector<Sole> soles, float height) {
    sortRange(soles, {}, &Sole::height);
    return soles[soles.size() / 5].height + 0.02F * height;
}

/// 1 if the feet that touch the ground carry the model forward, -1 if backward, and 0 if they do neither, as when they
/// stamp, or when the one that swings drags.
float directionOfGait(const FootTrace& trace, float height) {
    std::vector<Sole> lowest = trace.backward;
    for (std::size_t pose = 0; pose < lowest.size(); ++pose) lowest[pose].offer(trace.forward[pose]);
    const float contact = contactHeightOf(lowest, height);
    float net = 0;
    float whole = 0;
    for (const Sole& sole : lowest) {
        if (sole.height > contact) continue;
        net += sole.travel;
        whole += std::abs(sole.travel);
    }
    return std::abs(net) > std::max(0.08F * height, 0.6F * whole) ? std::copysign(1.F, net) : 0;
}

/// How far the ground moves from each pose to the next. It goes on through a flight, and never stops or leaps, which
/// would make the clip leap or stop.
std::vector<float> groundTravelOf(const std::vector<Sole>& soles, float height) {
    const float contact = contactHeightOf(soles, height);
    std::vector<float> planted;
    planted.reserve(soles.size());
    for (const Sole& sole : soles)
        if (sole.height <= contact) planted.push_back(std::abs(sole.travel));
    sortRange(planted);
    const float usual = planted[planted.size() / 2];
    std::vector<float> travel(soles.size());
    std::ranges::transform(soles, travel.begin(), [&](const Sole& sole) {
        return sole.height <= contact ? std::clamp(std::abs(sole.travel), usual / 3, 3 * usual) : usual;
    });
    return travel;
}

/// `gone` is the share of the ground at each pose, and at the end.
std::vector<float> phasesByGround(std::span<const float> gone) {
    const std::size_t poses = gone.size() - 1;
    std::vector<float> phases(2 * poses + 1);
    for (std::size_t at = 0; at < phases.size(); ++at) {
        const float share = float(at) / float(2 * poses);
        const auto next = std::upper_bound(gone.begin() + 1, gone.end() - 1, share);
        phases[at] = (float(next - gone.begin() - 1) + (share - next[-1]) / (next[0] - next[-1])) / float(poses);
    }
    return phases;
}

/// Fits a sine to the marked foot's swing. That tells how many strides the clip has, and where the foot passes under
/// the body.
void findStrides(std::span<const float> marker, std::span<const float> gone, float direction, GaitCycle& cycle) {
    constexpr int mostStrides = 6;
    constexpr int starts = 100;
    float best = 0;
    for (int strides = 1; strides <= mostStrides; ++strides) {
        Vec2 wave(0);
        for (std::size_t pose = 0; pose < marker.size(); ++pose) {
            const SinCos angle = sinCosDegrees(180.0 * strides * (gone[pose] + gone[pose + 1]));
            wave += Vec2(angle.sin, angle.cos) * ((marker[pose] - marker[0]) * (gone[pose + 1] - gone[pose]));
        }
        for (int start = 0; start < starts; ++start) {
            const SinCos angle = sinCosDegrees(360.0 * start / starts);
            const float match = direction * (wave.y * angle.sin - wave.x * angle.cos);
            if (match <= best) continue;
            best = match;
            cycle.stridesInClip = strides;
            cycle.start = float(start) / float(starts * strides);
        }
    }
}

GaitCycle measureGait(const PosedMesh& mesh, std::size_t clip, Vec3 front, Vec3 up) {
    const float height = std::abs(glm::dot(mesh.bounds.high - mesh.bounds.low, up));
    if (mesh.rest.positions.empty() || mesh.clips[clip].seconds <= 0 || height <= 0) return {};
    const ClipRoles roles = ClipRoles::of({&mesh.clips[clip].name, 1});
    if (!roles.walk && !roles.run && !roles.other) return {};
    const FootTrace trace = traceFeet(mesh, clip, front, up, markerVertexOf(mesh, clip, front, up));
    // A gait swings the foot out and brings it back. A fall or a lunge does not.
    const auto [least, most] = std::ranges::minmax(trace.marker);
    if (most - least < 0.05F * height || std::abs(trace.marker.back() - trace.marker.front()) > (most - least) / 2)
        return {};
    float direction = directionOfGait(trace, height);
    if (direction == 0 && roles.other) return {};
    // Where the feet leave it open, the name tells.
    if (direction == 0)
        direction = hasAnyWord(wordsOf(mesh.clips[clip].name), {"back", "backward", "backwards"}) ? -1 : 1;

    const std::vector<float> travel = groundTravelOf(direction > 0 ? trace.backward : trace.forward, height);
    std::vector<float> gone(travel.size() + 1);
    std::partial_sum(travel.begin(), travel.end(), gone.begin() + 1);
    const float ground = gone.back();
    if (ground < 0.1F * height) return {};
    for (float& share : gone) share /= ground;
    GaitCycle cycle{.speed = direction * ground / mesh.clips[clip].seconds, .phases = phasesByGround(gone)};
    findStrides(trace.marker, gone, direction, cycle);
    cycle.stride = direction * ground / float(cycle.stridesInClip);
    return cycle;
}

}  // namespace

float GaitCycle::phaseAt(double strides) const {
    const double turns = strides / stridesInClip + start;
    const float place = float(turns - std::floor(turns)) * float(phases.size() - 1);
    const std::size_t before = std::min(std::size_t(place), phases.size() - 2);
    return std::min(std::lerp(phases[before], phases[before + 1], place - float(before)), 0.999999F);
}

std::shared_ptr<const GaitCycle> gaitCycleOf(AssetStore& assets, const std::shared_ptr<const PosedMesh>& mesh,
                                             std::size_t clip, Vec3 front, Vec3 up) {
    return assets.derived<GaitCycle>(std::tuple(mesh, clip, front.x, front.y, front.z, up.x, up.y, up.z), 256, [&] {
        return std::make_shared<const GaitCycle>(measureGait(*mesh, clip, front, up));
    });
}

}  // namespace covey
