#include "core/drawing/mesh_batches.h"

#include <map>

#include "core/base/color_space.h"
#include "core/present/meshes/shape_meshes.h"

namespace covey {
namespace {

/// A small flock costs little to draw whole.
constexpr std::size_t fewestFarMembers = 200;

/// What stands in for a distant model: four corners of its box.
const std::shared_ptr<const PosedMesh>& tetrahedron() {
    static const auto mesh = std::make_shared<const PosedMesh>(
        PosedMesh{.rest = {{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}, std::vector(4, Vec3(0))},
                  .uvs = std::vector(4, Vec2(0)),
                  .colors = std::vector(4, glm::vec4(1)),
                  .sections = {{.vertices = 4, .triangles = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}}},
                  .bounds = {Vec3(-1), Vec3(1)}});
    return mesh;
}

Image withStraightAlpha(AssetStore& assets, const Image& premultiplied) {
    using Texels = std::vector<glm::u8vec4>;
    const auto texels = assets.derived<Texels>(premultiplied.identity(), 8, [&] {
        const std::span given = premultiplied.texels<glm::u8vec4>();
        Texels straight(given.begin(), given.end());
        for (glm::u8vec4& texel : straight)
            if (texel.a > 0) texel = {glm::min((glm::ivec3(texel) * 255 + texel.a / 2) / int(texel.a), 255), texel.a};
        return std::make_shared<const Texels>(std::move(straight));
    });
    return {premultiplied.size(), Image::Format::Bytes, {texels, texels->data()}};
}

/// One level of detail of a set.
struct DetailLevel {
    float fewestPixels = 0;  ///< Across, for an instance to have it.
    std::size_t batch = 0;
    AffineTransform local;  ///< From its mesh's space to that of an instance's pose.
    Color tint;
};

class BatchPacker {
public:
    BatchPacker(const DrawList& list, const View& view, float detail, const ImageDecoder& images, MeshBatches& made)
        : list_(&list), view_(&view), detail_(detail), images_(&images), made_(&made) {}

    void add(const InstanceSet& set) {
        if (!set.model && set.shape == Shape::None) return;
        if (!set.carrier && std::ranges::none_of(set.instances, &Instance::isVisible)) return;
        const std::vector<DetailLevel> levels = levelsOf(set);
        made_->dependsOnView = made_->dependsOnView || levels.size() > 1;
        const Aabb box = made_->batches[levels[0].batch].mesh->bounds;
        const Aabb rest = (set.model ? set.model : shapeMesh(set.shape))->bounds.placed(levels[0].local);
        const Vec3 size = rest.high - rest.low;
        const float pixelsAtOneMeter = std::max({size.x, size.y, size.z}) * view_->size.y / view_->heightAt(1);
        const Aabb posed = box.placed(levels[0].local);
        const float radius = glm::length(glm::max(-posed.low, posed.high));
        const bool isFlat = view_->lens.projection == Projection::Orthographic;
        const std::size_t noted = set.instances.size() / 256 + 1;

        for (std::size_t at = 0; at < set.instances.size(); ++at) {
            const Instance& instance = set.instances[at];
            if (!instance.isVisible) continue;
            const AffineTransform pose = instance.scaledPose();
            // The poses of members are rigid, and their box need not be tight.
            const Aabb around = set.carrier ? Aabb{pose.origin, pose.origin}.grown(radius * instance.size)
                                            : box.placed(pose * levels[0].local);
            const float pixels = pixelsAtOneMeter * (set.carrier ? instance.size : pose.meanScale()) /
                                 (isFlat ? 1 : glm::distance(around.center(), view_->eye.origin));
            const DetailLevel* level = levels.data();
            while (pixels < level->fewestPixels) ++level;
            addRow(instance, pose * level->local, *level);
            include(around);
            if (at % noted == 0) noteDepth(around, set.carrier ? memberDepths_ : otherDepths_, noted);
            clearLamps(set, around);
        }
    }

    void add(const ClothSurface& surface, const Cloth& cloth) {
        const Image image = cloth.image.empty() ? Image() : images_->anySprite(*list_->assets, cloth.image);
        const auto mesh = GpuMesh::ofCloth(surface, image.isNull() ? image : withStraightAlpha(*list_->assets, image));
        MeshBatch& batch = made_->batches.emplace_back(MeshBatch{mesh, {mesh->sections[0].material}, {true}});
        batch.rows.emplace_back(AffineTransform{}, image.isNull() ? cloth.color : Color(), glm::vec4(-1, -1, 1, 0));
        include(mesh->bounds);
        noteDepth(mesh->bounds, otherDepths_, 1);
    }

    void finish() {
        for (MeshBatch& batch : made_->batches)
            if (batch.blends() && !batch.rows.empty()) sortBackToFront(batch);
        auto& depths = memberDepths_.empty() ? otherDepths_ : memberDepths_;
        std::ranges::sort(depths);
        std::int64_t rest = 0;
        for (const auto& [depth, count] : depths) rest += std::int64_t(count);
        for (auto at = depths.begin(); rest > 0; rest -= 2 * std::int64_t((at++)->second))
            made_->subjectDepth = at->first;
    }

private:
    /// Each is a depth, and how many instances it stands for.
    using Depths = std::vector<std::pair<float, std::size_t>>;

    /// From the finest. The last takes all that are left.
    std::vector<DetailLevel> levelsOf(const InstanceSet& set) {
        const AffineTransform local = set.local * set.fit;
        const float farPixels = 5 / std::max(detail_, 1.F);
        const bool hasFar = set.instances.size() >= fewestFarMembers;
        const auto levelOf = [&](const std::shared_ptr<const PosedMesh>& mesh, float fewestPixels) {
            return DetailLevel{fewestPixels, batchFor(set, mesh), local};
        };
        if (!set.model) {
            std::vector levels{levelOf(shapeMesh(set.shape), 120 / detail_),
                               levelOf(shapeMesh(set.shape, Detail::Medium), 24 / detail_),
                               levelOf(shapeMesh(set.shape, Detail::Low), hasFar ? farPixels : 0)};
            if (hasFar) levels.push_back(levelOf(shapeMesh(set.shape, Detail::Far), 0));
            return levels;
        }
        const DetailLevel whole = levelOf(set.model, hasFar ? farPixels : 0);
        if (!hasFar) return {whole};
        // A creature fills less of its box than a tetrahedron does.
        constexpr float fullness = 0.7F;
        const Aabb& box = set.model->bounds;
        DetailLevel far = levelOf(tetrahedron(), 0);
        far.local =
            local * AffineTransform::from(box.center(), {}, glm::max((box.high - box.low) * (fullness / 2), 1e-4F));
        far.tint = colorOfLinear(made_->batches[whole.batch].mesh->meanColor);
        return {whole, far};
    }

    std::size_t batchFor(const InstanceSet& set, const std::shared_ptr<const PosedMesh>& posed) {
        const AffineTransform first =
            (set.instances.empty() ? AffineTransform{} : set.instances[0].pose) * set.local * set.fit;
        const bool isMirrored = glm::dot(first.x, glm::cross(first.y, first.z)) < 0;
        const Finish& finish = set.finish;
        const auto [known, isNew] =
            batchOfKey_.try_emplace({posed.get(), set.clips, set.tintedMaterial, isMirrored, finish.roughness,
                                     finish.metalness, finish.opacity, finish.emission},
                                    made_->batches.size());
        if (!isNew) return known->second;
        MeshBatch& batch = made_->batches.emplace_back(
            MeshBatch{.mesh = GpuMesh::of(*list_->assets, *images_, posed, set.clips), .isMirrored = isMirrored});
        for (const GpuMesh::Section& section : batch.mesh->sections) {
            batch.materials.push_back(set.finished(section.material));
            batch.isTinted.push_back(set.tints(section.material));
        }
        return known->second;
    }

    /// See pose.glsl.
    void addRow(const Instance& instance, const AffineTransform& placement, const DetailLevel& level) {
        MeshBatch& batch = made_->batches[level.batch];
        const std::optional<BakedClips>& clips = batch.mesh->clips;
        const auto frameOf = [&](const ClipSample& sample) {
            return clips && sample.clip ? clips->frameOf(*sample.clip, sample.phase) : -1;
        };
        const auto& [now, before] = instance.clips;
        batch.rows.emplace_back(placement, instance.color * level.tint,
                                glm::vec4(frameOf(now), frameOf(before), now.weight, 0));
    }

    void include(const Aabb& box) { made_->bounds = made_->bounds ? made_->bounds->joined(box) : box; }

    void noteDepth(const Aabb& box, Depths& depths, std::size_t count) const {
        const std::optional<Vec2> pixel = view_->project(box.center());
        if (pixel && glm::clamp(*pixel, Vec2(0), view_->size) == *pixel)
            depths.emplace_back(view_->depthOf(box.center()), count);
    }

    /// A model that stands by itself may be a room, so it keeps a lamp's light in, unless the lamp is its own.
    void clearLamps(const InstanceSet& set, const Aabb& around) {
        for (std::size_t at = 0; at < list_->lights.size(); ++at) {
            const LightSample& lamp = list_->lights[at];
            if (lamp.light.type == LightType::Directional || around.squaredTo(lamp.eye.origin) > 0) continue;
            const bool isOwn = lamp.entity == set.entity ||
                               (set.carrier && list_->entity(lamp.entity).attachment.carrier == set.carrier);
            if (!isOwn && (set.model || set.carrier)) continue;
            const Vec3 farthest = glm::max(lamp.eye.origin - around.low, around.high - lamp.eye.origin);
            made_->clearances[at] = std::max({made_->clearances[at], farthest.x, farthest.y, farthest.z});
        }
    }

    void sortBackToFront(MeshBatch& batch) const {
        std::vector<InstanceRow>& rows = batch.rows;
        const glm::vec4 middle(batch.mesh->bounds.center(), 1);
        const auto depthOf = [&](const InstanceRow& row) {
            return view_->depthOf(
                {glm::dot(row.matrix[0], middle), glm::dot(row.matrix[1], middle), glm::dot(row.matrix[2], middle)});
        };
        std::ranges::sort(rows, std::greater(), depthOf);
        batch.depth = depthOf(rows.front());
        made_->dependsOnView = true;
    }

    const DrawList* list_;
    const View* view_;
    float detail_;
    const ImageDecoder* images_;
    MeshBatches* made_;
    std::map<std::tuple<const PosedMesh*, std::vector<std::uint32_t>, std::string, bool, std::optional<float>,
                        std::optional<float>, float, float>,
             std::size_t>
        batchOfKey_;
    Depths memberDepths_;
    Depths otherDepths_;
};

}  // namespace

bool MeshBatch::blends() const { return std::ranges::count(materials, Material::Alpha::Blend, &Material::alpha) > 0; }

MeshBatches::MeshBatches(const DrawList& list, const std::vector<bool>& hidden, const View& view, float detail,
                         const ImageDecoder& images)
    : clearances(list.lights.size()) {
    BatchPacker packer(list, view, detail, images, *this);
    for (const InstanceSet& set : list.sets)
        if (!hidden[set.entity]) packer.add(set);
    for (const ClothSurface& surface : list.cloths)
        if (const std::optional<Cloth>& cloth = list.entity(surface.entity)->cloth;
            cloth && !surface.positions.empty() && !hidden[surface.entity])
            packer.add(surface, *cloth);
    packer.finish();
}

}  // namespace covey
