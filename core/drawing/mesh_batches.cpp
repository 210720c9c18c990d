#include "core/drawing/mesh_batches.h"

#include <map>

#include "core/base/color_space.h"
#include "core/base/sort.h"
#include "core/drawing/simplified_mesh.h"
#include "core/drawing/visibility.h"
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
    const GpuMesh* mesh = nullptr;
    AffineTransform local;  ///< From its mesh's space to that of an instance's pose.
    Color tint;
};

/// Each is a depth, and how many instances it stands for.
using Depths = std::vector<std::pair<float, std::size_t>>;

/// In triangles. A lighter scene is not worth a gap at the picture's edge when the camera turns fast.
constexpr std::size_t fewestToCull = 500'000;
/// In triangles, times the detail. A lighter scene draws its models whole.
constexpr float fewestToSimplify = 200'000;

/// About how many the scene has at full detail.
std::size_t trianglesIn(const DrawList& list) {
    constexpr std::size_t inUsualShape = 200;
    std::size_t triangles = 0;
    for (const InstanceSet& set : list.sets) {
        if (!set.model) triangles += set.instances.size() * inUsualShape;
        for (const PosedMesh::Section& section :
             set.model ? set.model->sections : std::span<const PosedMesh::Section>())
            triangles += set.instances.size() * section.triangles.size() / 3;
    }
    return triangles;
}

/// What some instances of one set add to the batches.
struct PackedRange {
    std::vector<std::vector<InstanceRow>> rows;  ///< By level.
    std::optional<Aabb> bounds;
    Depths depths;
    std::vector<float> clearances;
};

Aabb joined(const std::optional<Aabb>& some, const Aabb& more) { return some ? some->joined(more) : more; }

void noteDepth(const View& view, const Aabb& box, std::size_t count, Depths& depths) {
    const std::optional<Vec2> pixel = view.project(box.center());
    if (pixel && glm::clamp(*pixel, Vec2(0), view.size) == *pixel)
        depths.emplace_back(view.depthOf(box.center()), count);
}

/// Chooses a level for each instance of one set, and makes its row.
class SetPacker {
public:
    SetPacker(const DrawList& list, const InstanceSet& set, std::span<const DetailLevel> levels, const View& view,
              const Visibility& visibility, const PackingOptions& options)
        : list_(&list),
          set_(&set),
          levels_(levels),
          view_(&view),
          visibility_(&visibility),
          box_(levels[0].mesh->bounds) {
        // With more far members than this, times the detail, a live view thins them.
        constexpr float mostFarMembers = 150'000;
        const Aabb rest = (set.model ? set.model : shapeMesh(set.shape))->bounds.placed(levels[0].local);
        pixelsAtOneMeter_ = largestPart(rest.high - rest.low) * view.size.y / view.heightAt(1);
        const Aabb posed = box_.placed(levels[0].local);
        radius_ = glm::length(glm::max(-posed.low, posed.high));
        if (options.thins) leastKept_ = mostFarMembers * options.detail / float(set.instances.size());
    }

    void pack(std::size_t first, std::size_t count, PackedRange& range) const {
        range.rows.resize(std::max(range.rows.size(), levels_.size()));
        range.clearances.assign(list_->lights.size(), 0);
        const bool isFlat = view_->lens.projection == Projection::Orthographic;
        const std::size_t noted = set_->instances.size() / 256 + 1;
        Aabb bounds{Vec3(everywhere), Vec3(-everywhere)};
        for (std::size_t at = first; at < first + count; ++at) {
            const Instance& instance = set_->instances[at];
            if (!instance.isVisible) continue;
            // The poses of members are rigid, and their box need not be tight.
            const Aabb around = set_->carrier
                                    ? Aabb{instance.pose.origin, instance.pose.origin}.grown(radius_ * instance.size)
                                    : box_.placed(instance.scaledPose() * levels_[0].local);
            bounds = bounds.joined(around);
            if (at % noted == 0) noteDepth(*view_, around, noted, range.depths);
            clearLamps(around, range.clearances);
            const float pixels = pixelsAtOneMeter_ *
                                 (set_->carrier ? instance.size : instance.scaledPose().meanScale()) /
                                 (isFlat ? 1 : glm::distance(around.center(), view_->eye.origin));
            const float growth = growthOf(instance, pixels);
            const float radius = set_->carrier ? radius_ * instance.size : glm::distance(around.low, around.high) / 2;
            if (growth > 0 && visibility_->mayShow(around.center(), radius * growth))
                addRow(instance, pixels, growth, range);
        }
        range.bounds = bounds.low.x <= bounds.high.x ? std::optional(bounds) : std::nullopt;
    }

private:
    /// What multiplies its size; 0 if it is thinned out. Those that stay cover as much of the picture as all would
    /// (Cook and others, 2007), and they are the same ones from frame to frame.
    float growthOf(const Instance& instance, float pixels) const {
        constexpr float largestSpeck = 3;
        const float kept = std::max(leastKept_, pixels * pixels / (largestSpeck * largestSpeck));
        if (kept >= 1) return 1;
        return float(instance.index * 0x9e3779b9U) * 0x1p-32F < kept ? 1 / std::sqrt(kept) : 0;
    }

    /// See pose.glsl.
    void addRow(Instance instance, float pixels, float growth, PackedRange& range) const {
        std::size_t at = 0;
        while (pixels < levels_[at].fewestPixels) ++at;
        const DetailLevel& level = levels_[at];
        const std::optional<BakedClips>& clips = level.mesh->clips;
        const auto frameOf = [&](const ClipSample& sample) {
            return clips && sample.clip ? clips->frameOf(*sample.clip, sample.phase) : -1;
        };
        const auto& [now, before] = instance.clips;
        instance.size *= growth;
        range.rows[at].emplace_back(instance.scaledPose() * level.local, instance.color * level.tint,
                                    glm::vec4(frameOf(now), frameOf(before), now.weight, 0));
    }

    /// A model that stands by itself may be a room, so it keeps a lamp's light in, unless the lamp is its own.
    void clearLamps(const Aabb& around, std::vector<float>& clearances) const {
        for (std::size_t at = 0; at < list_->lights.size(); ++at) {
            const LightSample& lamp = list_->lights[at];
            if (lamp.light.type == LightType::Directional || around.squaredTo(lamp.eye.origin) > 0) continue;
            const bool isOwn = lamp.entity == set_->entity ||
                               (set_->carrier && list_->entity(lamp.entity).attachment.carrier == set_->carrier);
            if (!isOwn && (set_->model || set_->carrier)) continue;
            const Vec3 farthest = glm::max(lamp.eye.origin - around.low, around.high - lamp.eye.origin);
            clearances[at] = std::max(clearances[at], largestPart(farthest));
        }
    }

    const DrawList* list_;
    const InstanceSet* set_;
    std::span<const DetailLevel> levels_;
    const View* view_;
    const Visibility* visibility_;
    Aabb box_;  ///< Of the mesh, in any pose.
    float pixelsAtOneMeter_ = 0;
    float radius_ = 0;     ///< Of a member, about its own place.
    float leastKept_ = 1;  ///< The share of the members that thinning leaves at least.
};

class BatchPacker {
public:
    BatchPacker(const DrawList& list, const View& view, const Visibility& visibility, const PackingOptions& options,
                const ImageDecoder& images, MeshBatches& made)
        : list_(&list), view_(&view), visibility_(&visibility), options_(options), images_(&images), made_(&made) {}

    void add(const InstanceSet& set) {
        if (!set.model && set.shape == Shape::None) return;
        if (!set.carrier && std::ranges::none_of(set.instances, &Instance::isVisible)) return;
        const std::vector<DetailLevel> levels = levelsOf(set);
        made_->dependsOnView = made_->dependsOnView || levels.size() > 1;
        const SetPacker packer(*list_, set, levels, *view_, *visibility_, options_);
        const std::size_t count = (set.instances.size() + Workers::rangeSize - 1) / Workers::rangeSize;
        ranges_.resize(std::max(ranges_.size(), count));
        options_.workers->inRanges(set.instances.size(), [&](std::size_t first, std::size_t size) {
            packer.pack(first, size, ranges_[first / Workers::rangeSize]);
        });

        const std::span ranges = std::span(ranges_).first(count);
        for (std::size_t level = 0; level < levels.size(); ++level) {
            std::vector<InstanceRow>& rows = made_->batches[levels[level].batch].rows;
            std::size_t added = 0;
            for (const PackedRange& range : ranges) added += range.rows[level].size();
            if (added > rows.size()) rows.reserve(rows.size() + added);
            for (PackedRange& range : ranges) moveAll(range.rows[level], rows);
        }
        for (PackedRange& range : ranges) {
            if (range.bounds) made_->bounds = joined(made_->bounds, *range.bounds);
            moveAll(range.depths, set.carrier ? memberDepths_ : otherDepths_);
            for (std::size_t light = 0; light < range.clearances.size(); ++light)
                made_->clearances[light] = std::max(made_->clearances[light], range.clearances[light]);
        }
    }

    void add(const ClothSurface& surface, const Cloth& cloth) {
        const Image image = cloth.image.empty() ? Image() : images_->anySprite(*list_->assets, cloth.image);
        const auto mesh = GpuMesh::ofCloth(surface, image.isNull() ? image : withStraightAlpha(*list_->assets, image));
        MeshBatch& batch = made_->batches.emplace_back(MeshBatch{mesh, {mesh->sections[0].material}, {true}});
        batch.rows.emplace_back(AffineTransform{}, image.isNull() ? cloth.color : Color(), glm::vec4(-1, -1, 1, 0));
        made_->bounds = joined(made_->bounds, mesh->bounds);
        noteDepth(*view_, mesh->bounds, 1, otherDepths_);
    }

    void finish() {
        for (MeshBatch& batch : made_->batches)
            if (batch.blends() && !batch.rows.empty()) sortBackToFront(batch);
        auto& depths = memberDepths_.empty() ? otherDepths_ : memberDepths_;
        sortRange(depths);
        std::int64_t rest = 0;
        for (const auto& [depth, count] : depths) rest += std::int64_t(count);
        for (auto at = depths.begin(); rest > 0; rest -= 2 * std::int64_t((at++)->second))
            made_->subjectDepth = at->first;
    }

    bool simplifies = false;  ///< Whether models get simpler meshes.

private:
    template <class T>
    static void moveAll(std::vector<T>& from, std::vector<T>& to) {
        to.insert(to.end(), from.begin(), from.end());
        from.clear();
    }

    /// From the finest. The last takes all that are left.
    std::vector<DetailLevel> levelsOf(const InstanceSet& set) {
        const AffineTransform local = set.local * set.fit;
        const float detail = options_.detail;
        std::vector<DetailLevel> levels;
        // Each takes the instances that are too small for the one before.
        const auto add = [&](const std::shared_ptr<const GpuMesh>& mesh, float mostPixels) {
            if (!levels.empty()) levels.back().fewestPixels = mostPixels;
            levels.push_back({0, batchFor(set, mesh), mesh.get(), local});
        };
        const auto meshOf = [&](const std::shared_ptr<const PosedMesh>& posed) {
            return GpuMesh::of(*list_->assets, *images_, posed, set.clips);
        };
        const std::shared_ptr<const GpuMesh> whole = meshOf(set.model ? set.model : shapeMesh(set.shape));
        add(whole, 0);
        if (set.model && simplifies) {
            const auto simplified = simplifiedMeshesOf(*list_->assets, whole);
            if (made_->simplifications.empty() || made_->simplifications.back() != simplified)
                made_->simplifications.push_back(simplified);
            for (const SimplifiedMesh& level : *simplified) add(level.mesh, level.mostPixels / std::max(detail, 0.6F));
        } else if (!set.model) {
            add(meshOf(shapeMesh(set.shape, Detail::Medium)), 120 / detail);
            add(meshOf(shapeMesh(set.shape, Detail::Low)), 24 / detail);
        }
        if (set.instances.size() < fewestFarMembers) return levels;

        add(meshOf(set.model ? tetrahedron() : shapeMesh(set.shape, Detail::Far)), 5 / std::max(detail, 1.F));
        if (!set.model) return levels;
        // A creature fills less of its box than a tetrahedron does.
        constexpr float fullness = 0.7F;
        const Aabb& box = set.model->bounds;
        levels.back().local =
            local * AffineTransform::from(box.center(), {}, glm::max((box.high - box.low) * (fullness / 2), 1e-4F));
        levels.back().tint = colorOfLinear(whole->meanColor);
        return levels;
    }

    std::size_t batchFor(const InstanceSet& set, const std::shared_ptr<const GpuMesh>& mesh) {
        const AffineTransform first =
            (set.instances.empty() ? AffineTransform{} : set.instances[0].pose) * set.local * set.fit;
        const bool isMirrored = glm::dot(first.x, glm::cross(first.y, first.z)) < 0;
        const Finish& finish = set.finish;
        const auto [known, isNew] =
            batchOfKey_.try_emplace({mesh.get(), set.tintedMaterial, isMirrored, finish.roughness, finish.metalness,
                                     finish.opacity, finish.emission},
                                    made_->batches.size());
        if (!isNew) return known->second;
        MeshBatch& batch = made_->batches.emplace_back(MeshBatch{.mesh = mesh, .isMirrored = isMirrored});
        for (const GpuMesh::Section& section : mesh->sections) {
            batch.materials.push_back(set.finished(section.material));
            batch.isTinted.push_back(set.tints(section.material));
        }
        return known->second;
    }

    void sortBackToFront(MeshBatch& batch) const {
        std::vector<InstanceRow>& rows = batch.rows;
        const glm::vec4 middle(batch.mesh->bounds.center(), 1);
        const auto depthOf = [&](const InstanceRow& row) {
            return view_->depthOf(
                {glm::dot(row.matrix[0], middle), glm::dot(row.matrix[1], middle), glm::dot(row.matrix[2], middle)});
        };
        sortRange(rows, std::greater(), depthOf);
        batch.depth = depthOf(rows.front());
        made_->dependsOnView = true;
    }

    const DrawList* list_;
    const View* view_;
    const Visibility* visibility_;
    PackingOptions options_;
    const ImageDecoder* images_;
    MeshBatches* made_;
    std::map<std::tuple<const GpuMesh*, std::string, bool, std::optional<float>, std::optional<float>, float, float>,
             std::size_t>
        batchOfKey_;
    std::vector<PackedRange> ranges_;
    Depths memberDepths_;
    Depths otherDepths_;
};

}  // namespace

bool MeshBatch::blends() const { return std::ranges::count(materials, Material::Alpha::Blend, &Material::alpha) > 0; }

MeshBatches::MeshBatches(const DrawList& list, const std::vector<bool>& hidden, const View& view,
                         std::span<const ShownLight> lights, const PackingOptions& options, const ImageDecoder& images)
    : clearances(list.lights.size()) {
    const std::size_t triangles = trianglesIn(list);
    const Visibility visibility =
        triangles > fewestToCull ? Visibility(view, lights, list.parameters.settings()) : Visibility();
    dependsOnView = visibility.culls();
    BatchPacker packer(list, view, visibility, options, images, *this);
    packer.simplifies = float(triangles) > fewestToSimplify * options.detail;
    for (const InstanceSet& set : list.sets)
        if (!hidden[set.entity]) packer.add(set);
    for (const ClothSurface& surface : list.cloths)
        if (const std::optional<Cloth>& cloth = list.entity(surface.entity)->cloth;
            cloth && !surface.positions.empty() && !hidden[surface.entity])
            packer.add(surface, *cloth);
    packer.finish();
}

}  // namespace covey
