#pragma once

#include "core/io/export/bake/omissions.h"
#include "core/io/export/usd/usd_surfaces.h"

namespace covey {

/// Fills a PointInstancer that is open. It has a prototype for each pose in each color in which that is seen, and at
/// each moment its arrays hold the instances that are seen then.
void addUsdInstances(const Bake::BakedInstanceSet& instanceSet, UsdText& text, UsdSurfaces& surfaces,
                     Omissions& omissions);

}  // namespace covey
