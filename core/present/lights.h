#pragma once

#include "core/present/draw_list.h"

namespace covey {

/// The light of a scene that has neither a light of its own nor an environment.
LightSample keyLight();

/// The first directional light or, if there is none, the key light. An atmosphere takes its colors from it.
LightSample sunOf(const DrawList& list);

/// Under an atmosphere, gives the sun the color that it has after its way through the air.
void tintSunByAtmosphere(DrawList& list);

}  // namespace covey
