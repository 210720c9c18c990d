#include "core/edit/handles/link_guides.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/link_way.h"

namespace covey {
namespace {

constexpr int wayPieces = 16;

/// A ladder stands halfway between its ends, where the edge of the upper floor is likely to be.
std::vector<Vec3> ladderWay(Vec3 start, Vec3 end) {
    const Vec3 middle = (start + end) / 2.F;
    return {start, {middle.x, start.y, middle.z}, {middle.x, end.y, middle.z}, end};
}

// A person's ladder is 0.5 m wide with a rung every 0.3 m. A very short or long one keeps those proportions.
int ladderRungs(Vec3 climb) { return int(std::clamp(glm::length(climb) / 0.3F, 4.F, 40.F)); }
float ladderHalfWidth(Vec3 climb) { return 0.8F * glm::length(climb) / float(ladderRungs(climb)); }

/// All of the guide but its arrowheads.
void drawLinkBody(const Link& link, const std::vector<Vec3>& way, DebugLines& debugLines) {
    if (link.kind != LinkKind::Ladder) {
        debugLines.polyline(way);
        return;
    }
    const Vec3 climb = way[2] - way[1];
    const int rungs = ladderRungs(climb);
    const Vec3 side = unitOr(glm::cross(worldUp, way[3] - way[0]), {1, 0, 0}) * ladderHalfWidth(climb);
    debugLines.line(way[0], way[1]);
    debugLines.line(way[2], way[3]);
    for (const Vec3 rail : {side, -side}) debugLines.line(way[1] + rail, way[2] + rail);
    for (int rung = 0; rung <= rungs; ++rung) {
        const Vec3 at = way[1] + climb * (float(rung) / float(rungs));
        debugLines.line(at - side, at + side);
    }
}

/// At the first point of the way from `tip` to `last`, pointing out of it.
template <class Iterator>
void drawLinkHead(const Iterator& tip, const Iterator& last, const View& view, DebugLines& debugLines) {
    const float pixel = view.metersPerPixel(*tip);
    const auto behind = std::find_if(tip, last, [&](Vec3 at) { return glm::distance(at, *tip) > 20 * pixel; });
    if (behind == last || view.depthOf(*tip) <= 0) return;
    const Vec3 back = glm::normalize(*behind - *tip);
    // It stops short of the ring or the handle that is there.
    const float seen = std::max(glm::length(across(back, view.eye.z)), 0.3F);
    debugLines.arrow(*tip + back * (20 * pixel / seen), *tip + back * (7 * pixel / seen), view);
}

/// They stand beside it, because among the rungs they would not be seen.
void drawLadderArrows(const Link& link, Vec3 from, Vec3 to, const View& view, DebugLines& debugLines) {
    const Vec3 middle = (from + to) / 2.F;
    if (view.depthOf(middle) <= 0) return;
    const Vec3 beside = middle + view.eye.x * (ladderHalfWidth(to - from) + 10 * view.metersPerPixel(middle));
    const Vec3 reach = (to - from) * 0.4F;
    debugLines.arrow(link.isTwoWay() ? beside : beside - reach, beside + reach, view);
    if (link.isTwoWay()) debugLines.arrow(beside, beside - reach, view);
}

}  // namespace

std::vector<Vec3> wayOver(const Link& link, const AffineTransform& placement) {
    const Vec3 start = placement.origin;
    const Vec3 end = placement.point(link.end);
    if (link.kind == LinkKind::Ladder) return ladderWay(start, end);
    std::vector<Vec3> way(wayPieces + 1);
    for (int point = 0; point <= wayPieces; ++point)
        way[point] = pointOnLink(link.kind, start, end, float(point) / wayPieces);
    return way;
}

void drawLink(const Link& link, const AffineTransform& placement, const View& view, DebugLines& debugLines) {
    const std::vector<Vec3> way = wayOver(link, placement);
    drawLinkBody(link, way, debugLines);
    if (link.kind == LinkKind::Ladder) {
        drawLadderArrows(link, way[1], way[2], view, debugLines);
        return;
    }
    drawLinkHead(way.rbegin(), way.rend(), view, debugLines);
    if (link.isTwoWay()) drawLinkHead(way.begin(), way.end(), view, debugLines);
}

std::optional<Pick> pickLink(const DrawList& list, const std::vector<bool>& ignored, const View& view, Vec2 pixel) {
    const Ray ray = view.rayAt(pixel);
    std::optional<Pick> best;
    // Guides are drawn over all else and so win a click, which must therefore come closer than to other things.
    float least = 0.6F * pickPixels;
    for (EntityIndex index = 0; index < list.poses.size(); ++index) {
        const std::optional<Link>& link = list.entity(index)->link;
        if (!link || (index < ignored.size() && ignored[index])) continue;
        DebugLines body;
        drawLinkBody(*link, wayOver(*link, list.poses[index].place), body);
        for (const Stroke& stroke : body.strokes()) {
            const Vec3 seen = across(stroke.to - stroke.from, ray.direction);
            const float share =
                glm::dot(ray.origin - stroke.from, seen) / std::max(lengthSquared(seen), negligibleSquared);
            const Vec3 nearest = glm::mix(stroke.from, stroke.to, std::clamp(share, 0.F, 1.F));
            const std::optional<Vec2> at = view.project(nearest);
            if (!at || glm::distance(*at, pixel) >= least) continue;
            least = glm::distance(*at, pixel);
            best = {index, std::nullopt, nearest};
        }
    }
    return best;
}

}  // namespace covey
