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
    Material materialOf(const Material& own, std::uint32_t color) const;
    bool tints(const Material& own) const { return look_.tints(own); }
    /// What that leaves out, as phrases.
    std::vector<std::string> lossesOf(const Material& own) const;

    /// Notes whether a later moment has another finish.
    void compare(const InstanceSet& set) { hasChanged_ = hasChanged_ || set.finish != look_.finish; }

private:
    using Image = std::shared_ptr<const std::string>;

    InstanceSet look_;             ///< Only its finish and its tinted material.
    std::map<Image, Image> pngs_;  ///< For each image of another type. Null if it cannot be read.
    bool hasChanged_ = false;
};

}  // namespace covey
