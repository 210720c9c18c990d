#include "core/formats/take/role.h"

#include <glm/trigonometric.hpp>

#include "core/assets/mesh.h"
#include "core/base/trig.h"
#include "core/formats/take/surface.h"
#include "core/present/looks.h"
#include "core/sim/slot_finder.h"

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

Actor::Stroke strokeOf(const ClipSample& sample) {
    return sample.clip && sample.weight > 0 ? Actor::Stroke{*sample.clip, sample.phase, sample.weight}
                                            : Actor::Stroke{};
}

}  // namespace

Role::Role(const InstanceSet& set, EntityIndex entity)
    : entity_(entity), source_(set.source), isOnMembers_(set.carrier.has_value()), model_(set.model) {
    const auto hasTriangles = [](const Figure::Section& section) { return !section.triangles.empty(); };
    if (set.model && std::ranges::any_of(set.model->sections, hasTriangles)) {
        figure_ = set.model;
        if (set.fit.meanScale() > 1e-9F) fix_ = set.fit;
        return;
    }
    shape_ = set.shape;
    figure_ = figureOfShape(set.shape);
}

bool Role::fits(const InstanceSet& set) const {
    return set.source == source_ && set.carrier.has_value() == isOnMembers_ && set.model == model_ &&
           set.shape == shape_.value_or(Shape::None);
}

std::size_t Role::posesIn(std::size_t clip) const {
    if (swings()) return 16;
    constexpr std::size_t posesPerSecond = 12;
    constexpr std::size_t mostVerticesInClip = 2'000'000;
    const std::size_t room = mostVerticesInClip / figure_->rest.positions.size();
    const std::size_t wanted = std::max<std::size_t>(std::size_t(figure_->clips[clip].seconds * posesPerSecond), 12);
    return std::min(wanted, std::clamp<std::size_t>(room, 4, isOnMembers_ ? 24 : 240));
}

Figure::Shape Role::shapeAt(std::optional<std::size_t> clip, float phase) const {
    Figure::Shape shape = clip ? figure_->shapeAt(*clip, phase * figure_->clips[*clip].seconds) : figure_->rest;
    for (Vec3& position : shape.positions) position = fix_.point(position);
    for (Vec3& normal : shape.normals) normal = unitOr(fix_.vector(normal) / fix_.meanScale(), Vec3(0));
    return shape;
}

Placement Role::localIn(const InstanceSet& set) const {
    if (shape_) return set.local * set.fit;
    return set.fit == fix_ ? set.local : set.local * set.fit * fix_.inverse();
}

std::vector<Actor> Role::actorsIn(const InstanceSet& set) const {
    const Stance local = Stance::of(localIn(set));
    std::vector<Actor> actors;
    actors.reserve(set.instances.size());
    for (const Instance* instance : inOrderOfIndexes(set)) {
        if (!instance->isVisible) continue;
        Actor& actor = actors.emplace_back(Actor{instance->index, local.on(instance->pose, instance->size),
                                                 instance->velocity + 0.F, rgbOf(instance->color)});
        actor.stance.scale.x *= instance->width;
        if (!figure_->clips.empty()) actor.strokes = {strokeOf(instance->clips[0]), strokeOf(instance->clips[1])};
    }
    return actors;
}

std::string_view clipLabel(const Figure& figure, std::size_t clip) {
    return figure.clips.at(figure.clips[clip].name.empty() ? 1 : clip).name;
}

}  // namespace covey
