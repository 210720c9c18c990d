#pragma once

#include "core/formats/usd/usd_surfaces.h"

namespace covey {

/// Fills a PointInstancer that is open. It has a prototype for each pose in each color, and every actor keeps its place
/// in the arrays throughout.
void addUsdInstances(const Take::Troupe& troupe, UsdText& text, UsdSurfaces& surfaces);

}  // namespace covey
