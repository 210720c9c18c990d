#include "core/io/export/usd/usd_instancer.h"

namespace covey {
namespace {

class UsdInstancer {
public:
    UsdInstancer(const Bake::BakedInstanceSet& instanceSet, UsdText& text) : instanceSet_(&instanceSet), text_(&text) {
        // A spawner's own members are all there, born or not, so that the pieces of a split bake have the same.
        const std::size_t own = instanceSet.ownMembers;
        for (std::uint32_t index = 0; index < std::max(own, instanceSet.isSeen.size()); ++index)
            if (index < own || instanceSet.isSeen[index]) ids_.push_back(index);
        for (const std::size_t clip : instanceSet.clips) {
            firstPoses_[clip] = poses_;
            poses_ += instanceSet.prototype.posesIn(clip);
        }
    }

    void addPrototypes(UsdSurfaces& surfaces) {
        // Each color has every pose, and the later ones refer to the first one's meshes.
        const MeshPrototype prototype =
            instanceSet_->colors.size() > 4 ? instanceSet_->prototype.lightened() : instanceSet_->prototype;
        std::vector<std::string> paths;
        text_->open("Scope", "prototypes");
        for (const std::uint32_t color : instanceSet_->colors) {
            const auto add = [&](const std::string& pose, std::optional<std::size_t> clip, float phase) {
                const bool isFirst = paths.size() < poses_;
                std::vector<std::string> metadata;
                if (!isFirst) metadata.push_back("prepend references = " + paths[paths.size() % poses_]);
                text_->open("Xform", fmt::format("{}_{:06x}", pose, color), metadata);
                paths.push_back(fmt::format("<{}>", text_->path()));
                if (isFirst) {
                    const PosedMesh::Shape shape = prototype.shapeAt(clip, phase);
                    surfaces.addPosedMesh(prototype.posedMesh(), shape, instanceSet_->look, color);
                    for (const Vec3 position : shape.positions) reach_ = std::max(reach_, glm::length(position));
                } else {
                    surfaces.recolorPosedMesh(prototype.posedMesh(), instanceSet_->look, color);
                }
                text_->close();
                text_->onSample(0);
            };
            add("rest", std::nullopt, 0);
            for (const std::size_t clip : instanceSet_->clips)
                for (std::size_t pose = 0; pose < prototype.posesIn(clip); ++pose)
                    add(fmt::format("clip{}_pose{}", clip, pose), clip, float(pose) / float(prototype.posesIn(clip)));
        }
        text_->close();
        text_->list("rel prototypes", paths);
    }

    void addArrays() {
        const SampleTrack<InstanceSample>& sampleTrack = instanceSet_->instanceSamples;
        const auto scaleOf = [](const InstanceSample& instanceSample) { return instanceSample.trs.scale; };
        const auto prototype = [&](const InstanceSample& instanceSample) { return prototypeOf(instanceSample); };
        bool keepsSamples = true;
        bool keepsScales = true;
        const std::vector<InstanceSample> last = sampleTrack.latest();
        sampleTrack.play([&](std::size_t /*moment*/, InstanceSamples instanceSamples) {
            keepsSamples = keepsSamples && std::ranges::equal(instanceSamples, last, {}, &InstanceSample::index,
                                                              &InstanceSample::index);
            keepsScales =
                keepsScales && keepsSamples && std::ranges::equal(instanceSamples, last, {}, scaleOf, scaleOf);
            text_->onSample(0);
        });
        text_->list("int64[] ids", ids_);
        text_->samples("int64[] invisibleIds", sampleTrack, keepsSamples,
                       [&](InstanceSamples instanceSamples) { putInvisible(instanceSamples); });
        add("int[] protoIndices", poses_ == 1 && instanceSet_->colors.size() == 1, prototype);
        add("point3f[] positions", false,
            [](const InstanceSample& instanceSample) { return instanceSample.trs.position; });
        // Between samples USD follows these, so motion blur does not streak across a wrap.
        if (instanceSet_->prototype.isOnMembers()) add("vector3f[] velocities", false, &InstanceSample::velocity);
        add("quath[] orientations", false, [](const InstanceSample& instanceSample) {
            // A half has no use for more digits.
            const auto cut = [](float part) { return std::round(part * 1e4F) / 1e4F + 0.F; };
            const glm::quat& turn = instanceSample.trs.rotation;
            return glm::quat(cut(turn.w), cut(turn.x), cut(turn.y), cut(turn.z));
        });
        add("float3[] scales", keepsScales, scaleOf);
        text_->samples("float3[] extent", sampleTrack, false,
                       [&](InstanceSamples instanceSamples) { text_->put(extentOf(instanceSamples)); });
    }

private:
    using InstanceSamples = std::span<const InstanceSample>;

    template <class Part>
    void add(std::string_view declaration, bool isStill, const Part& part) {
        // Scaled to nothing as well, for a program that ignores invisibleIds.
        const InstanceSample absent{.trs = {.scale = Vec3(0)}, .color = instanceSet_->colors.front()};
        text_->samples(declaration, instanceSet_->instanceSamples, isStill, [&](InstanceSamples instanceSamples) {
            auto next = instanceSamples.begin();
            text_->putList(ids_, [&](std::uint32_t id) {
                return std::invoke(part, next != instanceSamples.end() && next->index == id ? *next++ : absent);
            });
        });
    }

    void putInvisible(InstanceSamples instanceSamples) {
        std::vector<std::uint32_t> invisible;
        for (const std::uint32_t id : ids_)
            if (!std::ranges::binary_search(instanceSamples, id, {}, &InstanceSample::index)) invisible.push_back(id);
        text_->putList(invisible);
    }

    /// The nearest pose, in the nearest color.
    std::size_t prototypeOf(const InstanceSample& instanceSample) const {
        const auto distanceTo = [&](std::uint32_t rgb) {
            const Color own = Color::rgb(instanceSample.color);
            const Color other = Color::rgb(rgb);
            return lengthSquared({own.r - other.r, own.g - other.g, own.b - other.b});
        };
        const auto color =
            std::size_t(std::ranges::min_element(instanceSet_->colors, {}, distanceTo) - instanceSet_->colors.begin());
        const auto [clip, phase, weight] =
            std::ranges::max(instanceSample.clips, {}, &InstanceSample::ClipWeight::weight);
        if (weight < 0.5F) return color * poses_;
        const std::size_t count = instanceSet_->prototype.posesIn(clip);
        return color * poses_ + firstPoses_.at(clip) + std::size_t(std::lround(phase * float(count))) % count;
    }

    Aabb extentOf(InstanceSamples instanceSamples) const {
        float largest = 0;
        for (const InstanceSample& instanceSample : instanceSamples)
            for (int axis = 0; axis < 3; ++axis) largest = std::max(largest, std::abs(instanceSample.trs.scale[axis]));
        return boxAround(instanceSamples,
                         [](const InstanceSample& instanceSample) { return instanceSample.trs.position; })
            .grown(largest * reach_);
    }

    const Bake::BakedInstanceSet* instanceSet_;
    UsdText* text_;
    std::vector<std::uint32_t> ids_;
    std::size_t poses_ = 1;                          ///< In each color. The first is at rest.
    std::map<std::size_t, std::size_t> firstPoses_;  ///< By clip.
    float reach_ = 0;                                ///< Of the farthest vertex from its instance sample's origin.
};

}  // namespace

void addUsdInstances(const Bake::BakedInstanceSet& instanceSet, UsdText& text, UsdSurfaces& surfaces) {
    UsdInstancer instancer(instanceSet, text);
    instancer.addPrototypes(surfaces);
    instancer.addArrays();
}

}  // namespace covey
