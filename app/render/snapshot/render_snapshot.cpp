#include "app/render/snapshot/render_snapshot.h"

#include <numbers>

#include "app/render/snapshot/instance_row.h"

namespace covey {

namespace {

/// `meanColor` is that of the mesh, and `shaderData` gives an instance's four numbers for its shader.
template <class ShaderData>
void packSet(const InstanceSet& set, const Aabb& bounds, Vec3 meanColor, const ShaderData& shaderData, QByteArray& rows,
             FarLod& farLod) {
    const AffineTransform local = set.local * set.fit;
    const FarLod::Rule rule = farLod.ruleFor(bounds, local, set.instances.size());
    for (const Instance& instance : set.instances) {
        if (!instance.isVisible) continue;
        const Color& tint = instance.color;
        if (farLod.isFar(rule, instance.pose.origin)) {
            farLod.add(rule, instance.scaledPose(),
                       {tint.r * meanColor.x, tint.g * meanColor.y, tint.b * meanColor.z, tint.a});
            continue;
        }
        AffineTransform placement = instance.scaledPose() * local;
        placement.x *= instance.width;
        InstanceRow(placement, tint, shaderData(instance)).appendTo(rows);
    }
}

void packShapes(const InstanceSet& set, QByteArray& rows, FarLod& farLod) {
    Aabb bounds;
    if (set.instances.size() > 1)
        for (const Mesh::Vertex& vertex : meshOf(set.shape).vertices)
            bounds = bounds.joined({vertex.position, vertex.position});
    // The phase in radians, and how much of the swing to show.
    const auto shaderData = [](const Instance& instance) {
        return glm::vec4(2 * std::numbers::pi_v<float> * instance.clips[0].phase, instance.clips[0].weight, 0, 0);
    };
    packSet(set, bounds, Vec3(1), shaderData, rows, farLod);
}

void packModels(const InstanceSet& set, AssetStore& assets, std::vector<ModelSnapshot>& snapshots, FarLod& farLod) {
    const std::shared_ptr<const GpuMesh> baked = GpuMesh::of(assets, set.model);
    const auto known = std::ranges::find(snapshots, baked, &ModelSnapshot::gpuMesh);
    QByteArray& rows = known == snapshots.end() ? snapshots.emplace_back(ModelSnapshot{baked}).rows : known->rows;
    // A frame, the frame of the clip that is fading out, and the share of the first.
    const auto shaderData = [&](const Instance& instance) {
        const auto& [now, before] = instance.clips;
        return glm::vec4(baked->frameOf(now), baked->frameOf(before), now.weight, 0);
    };
    packSet(set, baked->bounds, baked->meanColor, shaderData, rows, farLod);
}

std::shared_ptr<const SpriteAtlas> atlasFor(const DrawList& list, const RenderSnapshot* earlier) {
    if (earlier && &earlier->list->scene() == &list.scene()) return earlier->atlas;
    return SpriteAtlas::of(list.scene(), *list.assets, earlier ? earlier->atlas : nullptr);
}

}  // namespace

RenderSnapshot::RenderSnapshot(std::shared_ptr<const DrawList> drawList, View seenIn,
                               const std::vector<std::string>& hiddenIds, const RenderSnapshot* earlier)
    : list(std::move(drawList)),
      view(std::move(seenIn)),
      hidden(subtreesOf(list->scene(), hiddenIds)),
      farLod(view),
      atlas(atlasFor(*list, earlier)),
      particles(packParticles(*list, hidden, *atlas, view.eye.z)),
      cloths(ClothSnapshot::allIn(*list, hidden)) {
    for (const InstanceSet& set : list->sets) {
        if (hidden[set.entity]) continue;
        if (set.model && (set.carrier || set.instances.front().isVisible))
            packModels(set, *list->assets, models, farLod);
        else if (set.shape != Shape::None)
            packShapes(set, shapes.at(std::size_t(set.shape)), farLod);
    }
}

bool RenderSnapshot::isOutdatedFor(const View& other) const {
    return (particles.dependsOnEye && other.eye.z != view.eye.z) || (farLod.dependsOnView && !other.isSameAs(view));
}

}  // namespace covey
