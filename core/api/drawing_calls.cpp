// The calls that read the draw list, and its meshes and materials.

#include <cmath>

#include <fmt/format.h>

#include "core/api/lists.h"
#include "core/present/meshes/shape_meshes.h"

using namespace covey;

namespace {

std::shared_ptr<const PosedMesh> meshOfSet(const InstanceSet& set) {
    return set.model ? set.model : shapeMesh(set.shape);
}

/// Which draws there are, and their materials, are the same at any blend.
const InstanceSet& drawAt(covey_world& world, float blend, std::uint32_t draw) {
    const std::vector<InstanceSet>& sets = world.readings.drawList(frameAt(world.run, blend)).sets;
    if (draw >= sets.size())
        throw CallError(COVEY_ERROR_NOT_FOUND, fmt::format("draw: there are {}, so there is no {}", sets.size(), draw));
    return sets[draw];
}

covey_draw describeDraw(covey_world& world, const DrawList& list, const InstanceSet& set) {
    const ResolvedEntity& entity = list.entity(set.entity);
    std::string path;
    std::string node;
    if (set.model && set.source == InstanceSet::Source::Obstacle && entity->obstacle)
        std::tie(path, node) = std::tie(entity->obstacle->mesh, entity->obstacle->node);
    else if (set.model && entity->appearance)
        std::tie(path, node) = std::tie(entity->appearance->model, entity->appearance->node);
    Appearance builtIn;
    builtIn.shape = set.shape;
    return {world.keep(entity.id),
            world.keep(path),
            world.keep(node),
            world.keep(set.model ? "" : builtIn.meshName()),
            world.readings.numberOf(meshOfSet(set)),
            std::uint32_t(set.instances.size())};
}

covey_instance describeInstance(const Instance& instance, const AffineTransform& local) {
    const auto [x, y, z, origin] = instance.scaledPose() * local;
    const auto& [now, fading] = instance.clips;
    const auto numberOf = [](const ClipSample& sample) { return sample.clip ? float(*sample.clip) : -1; };
    const Color& color = instance.color;
    return {{x.x, y.x, z.x, origin.x, x.y, y.y, z.y, origin.y, x.z, y.z, z.z, origin.z},
            {color.r, color.g, color.b, color.a},
            numberOf(now),
            now.phase,
            numberOf(fading),
            fading.phase,
            now.weight,
            instance.index};
}

covey_texture describeTexture(const Texture& texture) {
    const glm::mat3x2& uv = texture.transform;
    return {texture ? texture.image->data() : nullptr,
            texture ? texture.image->size() : 0,
            {uv[0].x, uv[0].y, uv[1].x, uv[1].y, uv[2].x, uv[2].y},
            std::uint32_t(texture.uvSet),
            {std::uint32_t(texture.wrap[0]), std::uint32_t(texture.wrap[1])},
            texture.isMagnifiedSmoothly};
}

covey_material describeMaterial(covey_world& world, const InstanceSet& set, const PosedMesh::Section& section) {
    const Material material = set.finished(section.material);
    const glm::vec4& color = material.color;
    covey_material item{world.keep(material.name),
                        0,
                        std::uint32_t(section.triangles.size() / 3),
                        {color.r, color.g, color.b, color.a},
                        {material.emission.r, material.emission.g, material.emission.b},
                        material.glow,
                        material.metalness,
                        material.roughness,
                        material.normalScale,
                        material.occlusionStrength,
                        material.alphaCutoff};
    for (const auto& [holds, flag] : {std::pair{set.tints(section.material), COVEY_MATERIAL_TINTED},
                                      {material.isDoubleSided, COVEY_MATERIAL_DOUBLE_SIDED},
                                      {material.isUnlit, COVEY_MATERIAL_UNLIT},
                                      {material.alpha == Material::Alpha::Mask, COVEY_MATERIAL_MASKED},
                                      {material.alpha == Material::Alpha::Blend, COVEY_MATERIAL_BLENDED}})
        item.flags |= holds ? std::uint32_t(flag) : 0U;
    // The mesh's own, whose bytes last as long as it does.
    std::ranges::transform(section.material.textures, item.textures, describeTexture);
    return item;
}

/// The normals of the triangles round each vertex that has none, by their areas.
void addMissingNormals(const PosedMesh& mesh, PosedMesh::Shape& shape) {
    std::vector<Vec3> sums(shape.positions.size(), Vec3(0));
    for (const PosedMesh::Section& section : mesh.sections)
        for (std::size_t first = 0; first < section.triangles.size(); first += 3) {
            const auto vertex = [&](std::size_t corner) {
                return section.firstVertex + section.triangles[first + corner];
            };
            const Vec3 a = shape.positions[vertex(0)];
            const Vec3 normal = glm::cross(shape.positions[vertex(1)] - a, shape.positions[vertex(2)] - a);
            for (std::size_t corner = 0; corner < 3; ++corner) sums[vertex(corner)] += normal;
        }
    for (std::size_t at = 0; at < sums.size(); ++at)
        if (shape.normals[at] == Vec3(0)) shape.normals[at] = sums[at] == Vec3(0) ? worldUp : glm::normalize(sums[at]);
}

}  // namespace

covey_status covey_read_draws(covey_world* world, float blend, covey_draw* items, size_t size, size_t capacity,
                              size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut out(items, size, capacity, count);
        const DrawList& list = world->readings.drawList(frameAt(run, blend));
        out.fill(list.sets.size(), [&](std::size_t at) { return describeDraw(*world, list, list.sets[at]); });
    });
}

covey_status covey_read_instances(covey_world* world, uint32_t draw, float blend, covey_instance* items, size_t size,
                                  size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& /*run*/) {
        const ListOut out(items, size, capacity, count);
        const InstanceSet& set = drawAt(*world, blend, draw);
        const AffineTransform local = set.local * set.fit;
        const std::vector<const Instance*> ordered =
            capacity > 0 ? inOrderOfIndexes(set) : std::vector<const Instance*>();
        out.fill(set.instances.size(), [&](std::size_t at) { return describeInstance(*ordered[at], local); });
    });
}

covey_status covey_read_materials(covey_world* world, uint32_t draw, float blend, covey_material* items, size_t size,
                                  size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& /*run*/) {
        const ListOut out(items, size, capacity, count);
        const InstanceSet& set = drawAt(*world, blend, draw);
        const std::shared_ptr<const PosedMesh> mesh = meshOfSet(set);
        std::uint32_t triangles = 0;
        out.fill(mesh->sections.size(), [&](std::size_t at) {
            covey_material item = describeMaterial(*world, set, mesh->sections[at]);
            item.first_triangle = std::exchange(triangles, triangles + item.triangles);
            return item;
        });
    });
}

covey_status covey_read_vertices(covey_world* world, uint32_t mesh, int32_t clip, float phase, covey_mesh_vertex* items,
                                 size_t size, size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& /*run*/) {
        const ListOut out(items, size, capacity, count);
        const std::shared_ptr<const PosedMesh> posed = world->readings.mesh(mesh);
        if (clip < -1 || clip >= std::ssize(posed->clips))
            throw CallError(COVEY_ERROR_NOT_FOUND,
                            fmt::format("clip: the mesh has {}, so it has no {}", posed->clips.size(), clip));
        shareArgument(phase, "phase");
        PosedMesh::Shape shape =
            clip < 0 || capacity == 0
                ? posed->rest
                : posed->shapeAt(std::size_t(clip), phase * posed->clips[std::size_t(clip)].seconds);
        if (capacity > 0) addMissingNormals(*posed, shape);
        out.fill(shape.positions.size(), [&](std::size_t at) {
            const Vec3 p = shape.positions[at];
            const Vec3 n = shape.normals[at];
            const Vec2 uv = posed->uvs[at];
            const Vec2 second = posed->secondUvs.empty() ? uv : posed->secondUvs[at];
            const glm::vec4 c = posed->colors[at];
            return covey_mesh_vertex{
                {p.x, p.y, p.z}, {n.x, n.y, n.z}, {uv.x, uv.y}, {second.x, second.y}, {c.r, c.g, c.b, c.a}};
        });
    });
}

covey_status covey_read_triangles(covey_world* world, uint32_t mesh, covey_triangle* items, size_t size,
                                  size_t capacity, size_t* count) {
    return reading(world, [&](const HostedRun& /*run*/) {
        const ListOut out(items, size, capacity, count);
        const std::shared_ptr<const PosedMesh> posed = world->readings.mesh(mesh);
        std::vector<std::uint32_t> corners;
        for (const PosedMesh::Section& section : posed->sections)
            for (const std::uint32_t corner : section.triangles)
                corners.push_back(std::uint32_t(section.firstVertex) + corner);
        out.fill(corners.size() / 3, [&](std::size_t at) {
            return covey_triangle{{corners[3 * at], corners[3 * at + 1], corners[3 * at + 2]}};
        });
    });
}

covey_status covey_read_clips(covey_world* world, uint32_t mesh, covey_clip* items, size_t size, size_t capacity,
                              size_t* count) {
    return reading(world, [&](const HostedRun& /*run*/) {
        const ListOut out(items, size, capacity, count);
        const std::shared_ptr<const PosedMesh> posed = world->readings.mesh(mesh);
        out.fill(posed->clips.size(), [&](std::size_t at) {
            return covey_clip{world->keep(posed->clips[at].name), posed->clips[at].seconds};
        });
    });
}

covey_status covey_read_lights(covey_world* world, float blend, covey_light* items, size_t size, size_t capacity,
                               size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut out(items, size, capacity, count);
        const DrawList& list = world->readings.drawList(frameAt(run, blend));
        out.fill(list.lights.size(), [&](std::size_t at) {
            const auto& [entity, light, eye] = list.lights[at];
            covey_light item{world->keep(list.entity(entity).id),
                             {},
                             {light.color.r, light.color.g, light.color.b},
                             light.intensity,
                             light.range,
                             light.coneAngle,
                             std::uint32_t(light.type),
                             light.shadows};
            copyMatrix(eye, item.transform);
            return item;
        });
    });
}

covey_status covey_read_cameras(covey_world* world, float blend, covey_camera* items, size_t size, size_t capacity,
                                size_t* count) {
    return reading(world, [&](const HostedRun& run) {
        const ListOut out(items, size, capacity, count);
        const Frame frame = frameAt(run, blend);
        std::vector<EntityIndex> cameras;
        for (const EntityIndex entity : frame.scene().byId)
            if (frame.entity(entity)->camera)
                cameras.insert(entity == frame.scene().camera ? cameras.begin() : cameras.end(), entity);
        out.fill(cameras.size(), [&](std::size_t at) {
            const Camera lens = run.world().parameters().lensOf(cameras[at]);
            const bool isFlat = lens.projection == Projection::Orthographic;
            covey_camera item{
                world->keep(frame.entity(cameras[at]).id), {}, isFlat ? 0 : lens.fieldOfView, isFlat ? lens.height : 0};
            copyMatrix(View::through(frame.placeOf(cameras[at]), lens, {}).eye, item.transform);
            return item;
        });
    });
}
