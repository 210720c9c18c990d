#pragma once

#include "core/io/export/usd/usd_surfaces.h"

namespace covey {

/// Fills a PointInstancer that is open. It has a prototype for each pose in each color, and every instance sample keeps
/// its place in the arrays throughout.
void addUsdInstances(const Bake::BakedInstanceSet& instanceSet, UsdText& text, UsdSurfaces& surfaces);

}  // namespace covey
