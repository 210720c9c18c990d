#include "core/formats/take/role.h"

#include <glm/trigonometric.hpp>
#include "core/base/trig.h"
#include "core/formats/take/surface.h"
#include "core/playback/looks.h"
#include "core/playback/model_look.h"
#include "core/playback/shape_look.h"

namespace covey {
namespace {

/// No triangles share a vertex, so it stays flat-shaded in a program that makes its own normals.
std::shared_ptr<const Figure> figureOfShape(Shape shape) {
    auto figure = std::make_shared<Figure>();
    if (shape == Shape::None) return figure;
    const Mesh* mesh = &meshOf(shape);
    Figure::Section section{.vertices = mesh->indices.size()};
    for (const std::uint16_t index : mesh->indices) {
        const Mesh::Vertex& vertex = mesh->vertices[index];
        section.triangles.push_back(std::uint32_t(section.triangles.size()));
        figure->rest.positions.push_back(vertex.position);
        figure->colors.emplace_back(Vec3(vertex.shade * vertex.shade), 1);
    }
    figure->rest.normals.resize(section.vertices, Vec3(0));
    figure->sections.push_back(std::move(section));
    if (mesh->beatsPerSecond == 0) return figure;
    figure->clips.push_back({std::string(shapeClip), 1 / mesh->beatsPerSecond});
    figure->shapeAt = [mesh, rest = figure->rest](std::size_t /*clip*/, float time) {
        Figure::Shape swung = rest;
        for (std::size_t at = 0; at < mesh->indices.size(); ++at) {
            const Mesh::Vertex& vertex = mesh->vertices[mesh->indices[at]];
            swung.positions[at] +=
                vertex.swing * sinCosDegrees(360.0 * time * mesh->beatsPerSecond - glm::degrees(vertex.lag)).sin;
        }
        return swung;
    };
    return figure;
}

Actor::Stroke strokeOf(const Beat& beat, float weight) {
    return beat.clip && weight > 0 ? Actor::Stroke{std::uint32_t(*beat.clip), beat.phase, weight} : Actor::Stroke{};
}

}  // namespace

std::vector<Role> Role::allIn(const Plan& plan) {
    std::vector<Role> roles;
    for (EntityIndex entity = 0; entity < plan.scene->entities.size(); ++entity) {
        for (const bool isObstacle : {false, true}) {
            Role role(plan, entity, isObstacle);
            if (role.figure_) roles.push_back(std::move(role));
        }
    }
    return roles;
}

Role::Role(const Plan& plan, EntityIndex entity, bool isObstacle) : entity_(entity), isObstacle_(isObstacle) {
    const ResolvedEntity& resolved = plan.entity(entity);
    const std::optional<Obstacle>& obstacle = resolved->obstacle;
    if (isObstacle && !(obstacle && obstacle->visible)) return;
    if (!isObstacle) flock_ = plan.flockUnder(resolved.mount);
    const auto model = isObstacle ? ModelLook::ofObstacle(plan, entity) : ModelLook::ofAppearance(resolved);
    const auto hasTriangles = [](const Figure::Section& section) { return !section.triangles.empty(); };
    if (model && std::ranges::any_of(model->figure->sections, hasTriangles)) {
        figure_ = model->figure;
        if (model->fix.meanScale() > 1e-9F) fix_ = model->fix;
        return;
    }
    constexpr std::array shapeOfSolid{Shape::Box, Shape::Sphere, Shape::Cylinder, Shape::None};
    Shape shape = appearanceOf(resolved).value_or(Appearance{.shape = Shape::None}).shape;
    if (isObstacle && obstacle) shape = shapeOfSolid.at(std::size_t(obstacle->shape));
    if (model) shape = Shape::None;
    if (shape == Shape::None && (isObstacle || !resolved->hasMembers())) return;
    shape_ = shape;
    figure_ = figureOfShape(shape);
}

std::size_t Role::posesIn(std::size_t clip) const {
    if (swings()) return 16;
    constexpr std::size_t posesPerSecond = 12;
    constexpr std::size_t mostVerticesInClip = 2'000'000;
    const std::size_t room = mostVerticesInClip / figure_->rest.positions.size();
    const std::size_t wanted = std::max<std::size_t>(std::size_t(figure_->clips[clip].seconds * posesPerSecond), 12);
    return std::min(wanted, std::clamp<std::size_t>(room, 4, flock_ ? 24 : 240));
}

Figure::Shape Role::shapeAt(std::optional<std::size_t> clip, float phase) const {
    Figure::Shape shape = clip ? figure_->shapeAt(*clip, phase * figure_->clips[*clip].seconds) : figure_->rest;
    for (Vec3& position : shape.positions) position = fix_.point(position);
    for (Vec3& normal : shape.normals) normal = unitOr(fix_.vector(normal) / fix_.meanScale(), Vec3(0));
    return shape;
}

Placement Role::localIn(const Frame& frame) const {
    const ResolvedEntity& entity = frame.plan().entity(entity_);
    const Placement local = frame.local(entity.mount);
    if (shape_) {
        const Vec3 half =
            isObstacle_ ? glm::max(entity->obstacle.value_or(Obstacle{}).size / 2.F, 1e-4F) : Vec3(shapeRadius(entity));
        return local * Placement::from({}, {}, half);
    }
    const std::optional<ModelLook> model = isObstacle_ ? std::nullopt : ModelLook::ofAppearance(entity);
    return !model || model->fix == fix_ ? local : local * model->fix * fix_.inverse();
}

Color Role::colorIn(const Frame& frame) const {
    const ResolvedEntity& entity = frame.plan().entity(entity_);
    if (shape_)
        return isObstacle_ ? entity->obstacle.value_or(Obstacle{}).color
                           : entity->appearance.value_or(Appearance{}).color;
    return isObstacle_ ? Color() : ModelLook::ofAppearance(entity).value_or(ModelLook{}).tint;
}

std::vector<Actor> Role::actorsIn(const Frame& frame) const {
    if (flock_) return membersIn(frame, *flock_);
    if (isObstacle_ && !visibleObstacle(frame, entity_)) return {};
    const Placement carrier = frame.place({frame.plan().entity(entity_).mount.carrier});
    Actor actor{.stance = Stance::of(localIn(frame)).on(carrier, 1), .color = rgbOf(colorIn(frame))};
    if (!shape_) actor.strokes[0] = strokeOf(Beats(frame, entity_, *figure_).alone(), 1);
    return {actor};
}

std::vector<Actor> Role::membersIn(const Frame& frame, std::size_t flock) const {
    const Flock& members = frame.world().flocks[flock];
    const MemberLooks looks(frame, entity_, flock);
    const ShapeBeats swings(frame, entity_, shape_.value_or(Shape::Dart), flock);
    const Beats beats(frame, entity_, *figure_);
    const Stance local = Stance::of(localIn(frame));
    const Color usual = colorIn(frame);
    std::vector<Actor> actors;
    actors.reserve(members.count());
    for (const std::uint32_t slot : SlotFinder(members).inOrder()) {
        if (!looks.isShown(slot)) continue;
        Actor actor{members.index[slot], local.on(frame.member(members, slot), looks.size(slot)),
                    frame.velocity(members, slot) + 0.F, rgbOf(looks.color(slot, usual))};
        if (!shape_) {
            const auto [now, before, share] = beats.of(slot);
            actor.strokes = {strokeOf(now, share), strokeOf(before, 1 - share)};
        } else if (!figure_->clips.empty()) {
            const auto [phase, effort, width] = swings.of(slot);
            actor.strokes[0] = strokeOf({0, phase}, effort);
            actor.stance.scale.x *= width;
        }
        actors.push_back(actor);
    }
    return actors;
}

std::string_view clipLabel(const Figure& figure, std::size_t clip) {
    return figure.clips.at(figure.clips[clip].name.empty() ? 1 : clip).name;
}

}  // namespace covey
