#pragma once

#include <map>

#include "core/assets/posed_mesh.h"
#include "core/io/export/bake/export_sink.h"
#include "core/present/draw_list.h"

namespace covey {

/// Turns the materials of an instance set's mesh into those that the viewport shows, in terms that files have.
class BakedLook {
public:
    BakedLook() = default;
    BakedLook(const InstanceSet& set, ExportSink& sink);

    /// With the set's finish, and an instance's color if that tints it. Its glow has become emission, and its images
    /// are PNGs or JPEGs.
    Material materialOf(const Material& own, std::uint32_t color, const Finish& finish) const;
    /// With the finish that it has at first.
    Material materialOf(const Material& own, std::uint32_t color) const {
        return materialOf(own, color, finishes_.begin()->second);
    }
    bool tints(const Material& own) const { return look_.tints(own); }
    /// What that leaves out, as phrases.
    std::vector<std::string> lossesOf(const Material& own) const;

    /// Notes the finish at a moment. Moments must rise.
    void follow(std::size_t moment, const InstanceSet& set);
    /// By the moment from which each holds. The first is at 0.
    const std::map<std::size_t, Finish>& finishes() const { return finishes_; }

private:
    using Image = std::shared_ptr<const std::string>;
    /// Vertex colors shade a glow in the viewport, and no file's emission.
    struct VertexColors {
        Vec3 mean{1};
        bool vary = false;
    };

    VertexColors vertexColorsOf(const Material& own) const;

    InstanceSet look_;                                  ///< Only its mesh and its tinted material.
    std::map<Image, Image> pngs_;                       ///< For each image of another type. Null if it cannot be read.
    std::map<std::string, VertexColors> vertexColors_;  ///< By the name of their material.
    std::map<std::size_t, Finish> finishes_{{0, {}}};
};

/// That of the entity's cloth, with its image or else its color.
Material bakedClothMaterial(const ResolvedEntity& entity, ExportSink& sink);

}  // namespace covey
