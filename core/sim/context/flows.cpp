// The flows that curve: a vortex, turbulence, and a flow along a path. Each is a function of place alone, within a
// tick, and uses only arithmetic that is exactly rounded.

#include "core/sim/context/flows.h"

#include <algorithm>
#include <cmath>

namespace covey {
namespace {

constexpr std::size_t piecesInLeaf = 4;
/// In meters. A corridor of no width still has a flow, and nothing is divided by zero.
constexpr float leastRadius = 0.01F;
/// In radii from the middle of a corridor: where its flow has died away.
constexpr float outerRadius = 2;

float radiusAt(const ArcLengthPath::Piece& piece, float along) {
    return std::max(piece.radius + piece.widening * along, leastRadius);
}

}  // namespace

AirSample VortexFlow::at(Vec3 point) const {
    const float height = glm::dot(point - origin_, axis_);
    const Vec3 out = point - origin_ - axis_ * height;
    const float perRadius = 1 / (wind_->radius + wind_->widening * std::max(height, 0.F));
    // It is 1 in the core, and falls with the square of the distance outside.
    const float share = 1 / std::max(lengthSquared(out) * perRadius * perRadius, 1.F);
    const float spin = wind_->speed * perRadius * share;
    // A funnel's air spreads with it as it rises.
    const float inward = wind_->inflow - (height > 0 ? wind_->updraft * wind_->widening : 0);
    const float briskness = wind_->speed + std::abs(wind_->updraft) + std::abs(wind_->inflow);
    return {glm::cross(axis_, out) * spin + (axis_ * wind_->updraft - out * (inward * perRadius)) * share,
            out * -(spin * spin), 2 * briskness * perRadius * share};
}

TurbulentFlow::TurbulentFlow(const Wind& wind, const AffineTransform& placement, Random random, double time)
    : origin_(placement.origin), coupling_(4 * wind.speed / wind.eddySize) {
    // An eddy is half a wave. Shorter waves are weaker and quicker, by Kolmogorov's powers of 1/3 and 2/3.
    constexpr std::array<float, 4> wavesInEddy{0.33F, 0.45F, 0.62F, 1.05F};
    constexpr std::array<float, 4> strengths{0.691F, 0.623F, 0.56F, 0.47F};
    constexpr std::array<float, 4> turnsInEddyTime{0.19F, 0.233F, 0.289F, 0.41F};
    float meanSquare = 0;
    // That of `waves` is 8/15.
    for (const float strength : strengths) meanSquare += 3 * strength * strength * 8 / 15;

    const Vec3 front = unitOr(placement.z, modelFront);
    const AffineTransform axes =
        AffineTransform::facing({}, front, unitOr(across(placement.y, front), anyPerpendicular(front)));
    for (std::size_t at = 0; at < waves_.size(); ++at) {
        // The three are square to each other, so that no direction is favored.
        const Vec3 first = random.direction();
        const Vec3 second = unitOr(across(random.direction(), first), anyPerpendicular(first));
        const auto [x, y, z, origin] = axes * AffineTransform::facing({}, first, second);
        const Vec3 perMeter = (1.F + 0.15F * random.inCube()) * (wavesInEddy.at(at) / wind.eddySize);
        const Vec3 rates = (1.F + 0.3F * random.inCube()) * turnsInEddyTime.at(at);
        const glm::dvec3 turns = glm::dvec3(random.inCube()) + glm::dvec3(rates) * (time / wind.eddySeconds);
        const float swing = wind.speed * strengths.at(at) / std::sqrt(meanSquare);
        waves_.at(at) = {{Vec3(x.x, y.x, z.x) * perMeter, Vec3(x.y, y.y, z.y) * perMeter,
                          Vec3(x.z, y.z, z.z) * perMeter, turns - glm::floor(turns)},
                         {y * swing, z * swing, x * swing}};
    }
}

AirSample TurbulentFlow::at(Vec3 point) const {
    Vec3 sum(0);
    for (const auto& [phase, swing] : waves_) sum += swing.vector(waves(phase.point(point - origin_)));
    return {.velocity = sum, .coupling = coupling_};
}

void PathFlow::assign(const ArcLengthPath& route, const AffineTransform& space, float speed, float dt) {
    route_ = &route;
    toWorld_ = space;
    toRoute_ = space.inverse();
    speed_ = speed;
    dt_ = dt;
    // Halving down to four pieces takes fewer nodes than there are pieces, even with the lowest level full.
    nodes_.resize(route.pieces().size());
    build(0, 0, route.pieces().size());
}

PathFlow::Node PathFlow::build(std::size_t node, std::size_t first, std::size_t end) {
    if (end - first > piecesInLeaf) {
        const Node left = build(2 * node + 1, first, (first + end) / 2);
        const Node right = build(2 * node + 2, (first + end) / 2, end);
        return nodes_[node] = {left.box.joined(right.box), std::min(left.perSquaredRadius, right.perSquaredRadius)};
    }
    Aabb box{route_->corner(end), route_->corner(end)};
    float widest = 0;
    for (const ArcLengthPath::Piece& piece : route_->pieces().subspan(first, end - first)) {
        box = box.joined({piece.point, piece.point});
        widest = std::max({widest, radiusAt(piece, 0), radiusAt(piece, piece.end - piece.start)});
    }
    return nodes_[node] = {box, 1 / (widest * widest)};
}

void PathFlow::search(std::size_t node, std::size_t first, std::size_t end, Vec3 point, Nearest& best) const {
    if (end - first <= piecesInLeaf) {
        for (std::size_t at = first; at < end; ++at) {
            const ArcLengthPath::Piece& piece = route_->pieces()[at];
            const float along =
                std::clamp(glm::dot(point - piece.point, piece.direction), 0.F, piece.end - piece.start);
            const float radius = radiusAt(piece, along);
            const float squared = lengthSquared(point - piece.point - piece.direction * along) / (radius * radius);
            if (squared < best.squared) best = {squared, at, along};
        }
        return;
    }
    const std::size_t left = 2 * node + 1;
    const std::size_t middle = (first + end) / 2;
    const float toLeft = nodes_[left].box.squaredTo(point) * nodes_[left].perSquaredRadius;
    const float toRight = nodes_[left + 1].box.squaredTo(point) * nodes_[left + 1].perSquaredRadius;
    // The nearer goes first, so that the other can often be skipped.
    if (toLeft <= toRight && toLeft < best.squared) search(left, first, middle, point, best);
    if (toRight < best.squared) search(left + 1, middle, end, point, best);
    if (toLeft > toRight && toLeft < best.squared) search(left, first, middle, point, best);
}

Vec3 PathFlow::pointAt(float distance) const {
    const float length = route_->length();
    if (route_->isClosed()) distance -= length * std::floor(distance / length);
    distance = std::clamp(distance, 0.F, length);
    const auto pieces = route_->pieces();
    auto at = std::size_t(route_->milestones()[std::size_t(distance * route_->milestonesInMeter())]);
    while (at + 1 < pieces.size() && pieces[at].end < distance) ++at;
    return pieces[at].point + pieces[at].direction * (distance - pieces[at].start);
}

AirSample PathFlow::at(Vec3 point) const {
    const Vec3 local = toRoute_.point(point);
    Nearest nearest{outerRadius * outerRadius};
    search(0, 0, route_->pieces().size(), local, nearest);
    if (nearest.squared >= outerRadius * outerRadius) return {};
    const ArcLengthPath::Piece& piece = route_->pieces()[nearest.piece];
    const float radius = radiusAt(piece, nearest.along);
    const Vec3 middle = piece.point + piece.direction * nearest.along;

    // The heading and the bend are measured over the corridor's width, which rounds a corner within it.
    const float span = std::min(radius, route_->length() / 4);
    const Vec3 behind = pointAt(piece.start + nearest.along - span);
    const Vec3 ahead = pointAt(piece.start + nearest.along + span);
    const Vec3 heading = unitOr(ahead - behind, piece.direction);
    const Vec3 curvature = across((ahead - middle) + (behind - middle), heading) / (span * span);

    // At the edge it blows inward as fast as along, unless that would cross the middle within a tick.
    const float radii = std::sqrt(nearest.squared);
    const float inward = std::clamp(2 * radii - 1, 0.F, 1.F) * std::min(speed_, radius / dt_);
    const Vec3 toMiddle = across(middle - local, heading) / (std::max(radii, 0.5F) * radius);
    const float within = std::min(outerRadius - radii, 1.F);
    const float fade = within * within * (3 - 2 * within);
    return {toWorld_.vector(heading * speed_ + toMiddle * inward) * fade,
            toWorld_.vector(curvature) * (speed_ * speed_ * fade * fade), 4 * speed_ / radius * fade};
}

}  // namespace covey
