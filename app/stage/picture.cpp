#include "app/stage/picture.h"

#include <algorithm>
#include <numbers>

#include "app/stage/instance_row.h"
#include "core/playback/looks.h"

namespace covey {
namespace {

/// The shader's data: the phase, and how much of the swing to show.
void packShapes(const Frame& frame, EntityIndex index, const Appearance& look, QByteArray& rows, Specks& specks) {
    const ResolvedEntity& entity = frame.scene().entities[index];
    const Placement local = frame.local(entity.mount) * Placement::from({}, {}, Vec3(shapeRadius(entity)));
    const std::optional<std::size_t> carriers = frame.plan().flockUnder(entity.mount);
    if (!carriers) {
        InstanceRow(local, look.color, {}).appendTo(rows);
        return;
    }
    const Flock* flock = &frame.world().flocks[*carriers];
    const MemberLooks looks(frame, index, *carriers);
    const ShapeBeats beats(frame, index, look.shape, *carriers);
    Aabb bounds;
    for (const Mesh::Vertex& vertex : meshOf(look.shape).vertices)
        bounds = bounds.joined({vertex.position, vertex.position});
    const Specks::Rule rule = specks.ruleFor(bounds, local, flock->count());
    for (std::size_t slot = 0; slot < flock->count(); ++slot) {
        if (!looks.isShown(slot)) continue;
        if (specks.isFar(rule, flock->now[Members::Position][slot])) {
            specks.add(rule, looks.placement(slot), looks.color(slot, look.color));
            continue;
        }
        const auto [phase, effort, width] = beats.of(slot);
        Placement placement = looks.placement(slot) * local;
        placement.x *= width;
        InstanceRow(placement, looks.color(slot, look.color), {2 * std::numbers::pi_v<float> * phase, effort, 0, 0})
            .appendTo(rows);
    }
}

/// A slingshot's two bands, from either side of its start to the member or, once that has flown, to each other.
void packBands(const Frame& frame, const FlockPlan& plan, QByteArray& rows) {
    const Flock* flock = frame.flockOf(plan.entity);
    if (!plan.sling || frame.hides(plan.entity) || flock->count() == 0) return;
    const Placement& start = frame.plan().entity(plan.entity).start;
    const bool hasFlown = flock->now.column(plan.sling->flightColumn)[flock->leaderSlot] > 0;
    const Vec3 pouch = hasFlown ? start.origin : frame.member(*flock, flock->leaderSlot).origin;
    const float thickness = plan.agent.radius / 7;
    for (const float side : {-2.F, 2.F}) {
        const Vec3 half = (start.origin + unitOr(start.z, modelFront) * (side * plan.agent.radius) - pouch) / 2.F;
        const Vec3 along = unitOr(half, worldUp);
        const Vec3 x = anyPerpendicular(along) * thickness;
        InstanceRow({x, half, glm::cross(x, along), pouch + half}, Color::rgb(0x7a3b2e), {}).appendTo(rows);
    }
}

}  // namespace

Picture::Picture(std::shared_ptr<const World> snapshot, float tickBlend, std::shared_ptr<const SpriteAtlas> sprites,
                 const View& view, const std::vector<std::string>& hiddenIds)
    : world(std::move(snapshot)),
      blend(tickBlend),
      hidden(subtreesOf(*world->plan->scene, hiddenIds)),
      specks(view),
      atlas(std::move(sprites)),
      particles(packParticles(frame(), *atlas, view.eye.z)),
      cloths(ClothPicture::allIn(frame())),
      models(ModelPicture::allIn(frame(), specks)) {
    const Frame seen = frame();
    for (const FlockPlan& flock : seen.plan().flocks) packBands(seen, flock, shapes.at(std::size_t(Shape::Cylinder)));
    for (EntityIndex index = 0; index < seen.scene().entities.size(); ++index) {
        const ResolvedEntity& entity = seen.scene().entities[index];
        if (seen.hides(index)) continue;
        if (const std::optional<Appearance> look = appearanceOf(entity);
            look && look->shape != Shape::None && !ModelLook::ofAppearance(entity))
            packShapes(seen, index, *look, shapes.at(std::size_t(look->shape)), specks);
        if (const std::optional<Placement> place = visibleObstacle(seen, index)) {
            const Obstacle obstacle = entity->obstacle.value_or(Obstacle{});
            if (obstacle.shape == SolidShape::Mesh) continue;
            constexpr std::array shapeOf{Shape::Box, Shape::Sphere, Shape::Cylinder};
            // A sheet with no thickness at all could not be lit.
            InstanceRow(*place * Placement::from({}, {}, glm::max(obstacle.size / 2.F, 1e-4F)), obstacle.color, {})
                .appendTo(shapes.at(std::size_t(shapeOf.at(std::size_t(obstacle.shape)))));
        }
    }
}

}  // namespace covey
