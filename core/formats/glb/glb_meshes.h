#pragma once

#include "core/formats/glb/glb_file.h"
#include "core/formats/take/take.h"

namespace covey {

/// A troupe's geometry, with a morph target for each pose of the clips that it plays.
class GlbFigure {
public:
    GlbFigure(const Take::Troupe& troupe, std::string name, GlbFile& file);

    static std::size_t targetsIn(const Role& role, std::size_t clip) { return role.swings() ? 4 : role.posesIn(clip); }

    /// Meshes of different colors share their vertices.
    std::size_t meshIn(std::uint32_t color);
    std::vector<float> weightsOf(const Actor& actor) const;

private:
    void addTarget(const Figure::Shape& rest, const Figure::Shape& posed);

    const Role* role_;
    GlbFile* file_;
    std::string name_;
    std::vector<std::pair<const Figure::Section*, Value>> primitives_;  ///< Without their materials.
    std::map<std::size_t, std::size_t> firstTargets_;                   ///< By clip.
    Value::Array targetNames_;
    std::map<std::uint32_t, std::size_t> meshes_;
};

/// The cloth as it is first seen, and a morph target for each later shape.
struct GlbCloth {
    GlbCloth(const Take::Sheet& sheet, const std::string& name, GlbFile& file);

    std::size_t mesh = 0;
    std::size_t targets = 0;
    /// For each moment at which it is seen, its shape: 0 is the mesh's own, and the targets follow.
    std::map<std::size_t, std::size_t> shapes;
};

}  // namespace covey
