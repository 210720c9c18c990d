#pragma once

#include "core/assets/mesh.h"

namespace covey {

// Each has a body that fills the unit sphere, front +Z and back +Y. They are light, because flocks are large.

Mesh dartMesh();
Mesh birdMesh();
Mesh fishMesh();
Mesh walkerMesh();
Mesh sphereMesh();
Mesh boxMesh();
Mesh cylinderMesh();
/// Four corners of the box.
Mesh farLodMesh();

}  // namespace covey
