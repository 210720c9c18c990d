// Vertex animation textures: a bake as one picture of floats, which a vertex shader plays. docs/vertex-animation.md
// gives its layout, and resources/vat has the shaders.

#pragma once

#include "core/io/export/bake/bake.h"

namespace covey {

/// The most texels along each side. Current graphics cards and engines all take it.
inline constexpr std::size_t mostVatSide = 8192;

/// What a description has as its `format`.
inline constexpr std::string_view vatFormat = "covey-vat";

struct VatBake {
    std::size_t width = 0;
    std::vector<glm::vec4> texels;  ///< Whole rows, from the top.
    std::string mesh;               ///< A .glb with a node for each part.
    Value description;              ///< All but the names of the files.
    BakeNotes notes;
};

/// Bakes members, what they carry, and cloth. One that is too large is refused as soon as that is known.
Result<VatBake> bakeVat(Runner& runner, BakeRange range, const EntityFilter& only, Settings::ExportAxes axes,
                        ExportSink& sink);

}  // namespace covey
