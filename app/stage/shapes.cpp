#include "app/stage/shapes.h"

#include <array>

#include "core/assets/built_in_shapes.h"

namespace covey {

const Mesh& meshOf(Shape shape) {
    static const std::array<Mesh, shapeCount> meshes{dartMesh(),   birdMesh(), fishMesh(),    walkerMesh(),
                                                     sphereMesh(), boxMesh(),  cylinderMesh()};
    return meshes.at(std::size_t(shape));
}

}  // namespace covey
