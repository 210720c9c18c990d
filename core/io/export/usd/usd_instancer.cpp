#include "core/io/export/usd/usd_instancer.h"

#include "core/io/export/bake/surface.h"

namespace covey {
namespace {

/// The colors that have prototypes. Where too many come up, those that differ only in their low bits share one.
class UsdPalette {
public:
    static constexpr std::size_t mostColors = 256;

    void add(std::uint32_t color) {
        colors_.try_emplace(color & mask_, color);
        while (colors_.size() > mostColors) {
            mask_ = (mask_ << 1U) & mask_ & 0xfefefeU;
            for (const auto& [cell, kept] : std::exchange(colors_, {})) colors_.try_emplace(cell & mask_, kept);
        }
    }
    std::uint32_t standInFor(std::uint32_t color) const { return colors_.at(color & mask_); }
    bool isExact() const { return mask_ == 0xffffffU; }
    bool hasSeveral() const { return colors_.size() > 1; }

private:
    std::uint32_t mask_ = 0xffffffU;
    std::map<std::uint32_t, std::uint32_t> colors_;  ///< By their masked bits.
};

class UsdInstancer {
public:
    UsdInstancer(const Bake::BakedInstanceSet& instanceSet, UsdText& text) : instanceSet_(&instanceSet), text_(&text) {
        forEachSample([&](const InstanceSample& sample) { palette_.add(sample.color); });
        forEachSample([&](const InstanceSample& sample) { prototypes_[prototypeOf(sample)]; });
    }

    void addPrototypes(UsdSurfaces& surfaces) {
        std::vector<std::string> paths;
        text_->open("Scope", "prototypes");
        for (auto& [prototype, index] : prototypes_) {
            const auto& [color, clip, pose] = prototype;
            text_->open("Xform", clip ? fmt::format("clip{}_pose{}_{:06x}", *clip, pose, color)
                                      : fmt::format("rest_{:06x}", color));
            index = paths.size();
            paths.push_back(fmt::format("<{}>", text_->path()));
            const float phase = clip ? float(pose) / float(instanceSet_->prototype.posesIn(*clip)) : 0;
            reach_ = std::max(reach_, surfaces.addPosedMesh(*instanceSet_, {clip, phase}, color, !palette_.isExact()));
            text_->close();
            text_->onSample(0);
        }
        text_->close();
        text_->list("rel prototypes", paths);
    }

    void addArrays() {
        add("int64[] ids", &InstanceSample::index);
        add("int[] protoIndices", [&](const InstanceSample& sample) { return prototypes_.at(prototypeOf(sample)); });
        addSampled("point3f[] positions", false, [](const InstanceSample& sample) { return sample.trs.position; });
        // Between samples USD follows these, so motion blur does not streak across a wrap, a birth or a death.
        if (instanceSet_->prototype.isOnMembers())
            addSampled("vector3f[] velocities", false, &InstanceSample::velocity);
        addSampled("quath[] orientations", false, [](const InstanceSample& sample) {
            // A half has no use for more digits.
            const auto cut = [](float part) { return std::round(part * 1e4F) / 1e4F + 0.F; };
            const glm::quat& turn = sample.trs.rotation;
            return glm::quat(cut(turn.w), cut(turn.x), cut(turn.y), cut(turn.z));
        });
        add("float3[] scales", [](const InstanceSample& sample) { return sample.trs.scale; });
        text_->samples("float3[] extent", instanceSet_->instanceSamples, false,
                       [&](InstanceSamples samples) { text_->put(extentOf(samples)); });
    }

    void addColors(Omissions& omissions) {
        if (!palette_.hasSeveral()) return;
        addColor("displayColor", Vec3(1));
        const PosedMesh& mesh = instanceSet_->prototype.posedMesh();
        for (std::size_t at = 0; at < mesh.sections.size() && !palette_.isExact(); ++at) {
            const PosedMesh::Section& section = mesh.sections[at];
            const bool takesColor = UsdSurfaces::takesInstanceColor(instanceSet_->look, section);
            if (takesColor)
                addColor(UsdSurfaces::colorPrimvarOf(at), Vec3(section.material.color) * meanColorOf(mesh, section));
            const auto isShaded = [](glm::vec4 color) { return color != glm::vec4(1); };
            if (instanceSet_->look.tints(section.material) &&
                (!takesColor || std::ranges::any_of(partOf(mesh.colors, section), isShaded)))
                omissions.add(fmt::format("{} among more than {} colors",
                                          takesColor ? "the markings of members" : "the exact tint of a texture",
                                          UsdPalette::mostColors),
                              instanceSet_->prototype.entity());
        }
    }

private:
    using InstanceSamples = std::span<const InstanceSample>;
    /// A color, a clip unless it is at rest, and one of the poses of that.
    using Prototype = std::tuple<std::uint32_t, std::optional<std::size_t>, std::size_t>;

    template <class Visit>
    void forEachSample(const Visit& visit) const {
        instanceSet_->instanceSamples.play([&](std::size_t /*moment*/, InstanceSamples samples) {
            std::ranges::for_each(samples, visit);
            text_->onSample(0);
        });
    }

    /// An array with that part of each instance. It has samples only if it changes.
    template <class Part>
    void add(std::string_view declaration, const Part& part) {
        const std::vector<InstanceSample> last = instanceSet_->instanceSamples.latest();
        bool isStill = true;
        instanceSet_->instanceSamples.play([&](std::size_t /*moment*/, InstanceSamples samples) {
            isStill = isStill && std::ranges::equal(samples, last, {}, part, part);
            text_->onSample(0);
        });
        addSampled(declaration, isStill, part);
    }

    template <class Part>
    void addSampled(std::string_view declaration, bool isStill, const Part& part) {
        text_->samples(declaration, instanceSet_->instanceSamples, isStill,
                       [&](InstanceSamples samples) { text_->putList(samples, part); });
    }

    /// A primvar with each instance's color, in linear light, times a factor.
    void addColor(std::string_view name, Vec3 factor) {
        const std::string declaration = fmt::format("color3f[] primvars:{}", name);
        text_->perVertex(declaration);
        add(declaration,
            [&](const InstanceSample& sample) { return glm::round(linearOf(sample.color) * factor * 1e5F) / 1e5F; });
    }

    /// The nearest pose.
    Prototype prototypeOf(const InstanceSample& sample) const {
        const std::uint32_t color = palette_.standInFor(sample.color);
        const auto [clip, phase, weight] = std::ranges::max(sample.clips, {}, &InstanceSample::ClipWeight::weight);
        if (weight < 0.5F) return {color, std::nullopt, 0};
        const std::size_t count = instanceSet_->prototype.posesIn(clip);
        return {color, clip, std::size_t(std::lround(phase * float(count))) % count};
    }

    Aabb extentOf(InstanceSamples samples) const {
        float largest = 0;
        for (const InstanceSample& sample : samples)
            for (int axis = 0; axis < 3; ++axis) largest = std::max(largest, std::abs(sample.trs.scale[axis]));
        return boxAround(samples, [](const InstanceSample& sample) { return sample.trs.position; })
            .grown(largest * reach_);
    }

    const Bake::BakedInstanceSet* instanceSet_;
    UsdText* text_;
    UsdPalette palette_;
    std::map<Prototype, std::size_t> prototypes_;  ///< Those that are seen, each with its position among them.
    float reach_ = 0;                              ///< Of the farthest vertex from its instance sample's origin.
};

}  // namespace

void addUsdInstances(const Bake::BakedInstanceSet& instanceSet, UsdText& text, UsdSurfaces& surfaces,
                     Omissions& omissions) {
    UsdInstancer instancer(instanceSet, text);
    instancer.addPrototypes(surfaces);
    instancer.addArrays();
    instancer.addColors(omissions);
}

}  // namespace covey
