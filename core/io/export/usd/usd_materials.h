#pragma once

#include "core/assets/material.h"
#include "core/io/export/usd/usd_text.h"

namespace covey {

/// What a Material prim is made from.
struct UsdMaterial {
    Material material;
    std::array<std::string, 5> files;  ///< Of its textures, relative to the layer's folder.
    std::string primvar;               ///< What gives the base color, if no texture does.
    Vec3 plainColor{1};                ///< The mean of that, for a program that follows no connection.

    /// Writes a UsdPreviewSurface and what feeds it, into the Material that is open.
    void writeTo(UsdText& text) const;
    /// What a UsdPreviewSurface cannot hold of a material.
    static std::vector<std::string> lossesOf(const Material& material);

    bool operator==(const UsdMaterial&) const = default;
};

}  // namespace covey
