#pragma once

#include "core/assets/mesh.h"
#include "core/playback/frame.h"

namespace covey {

/// The shapes that have a mesh are the first this many.
inline constexpr std::size_t shapeCount = std::size_t(Shape::None);

const Mesh& meshOf(Shape shape);

/// How a built-in shape flaps, swims or strides on each member of a flock.
class ShapeBeats {
public:
    struct Swing {
        float phase = 0;   ///< From 0 to 1.
        float effort = 1;  ///< The share of the whole swing.
        float width = 1;   ///< What multiplies its size along X.
    };

    ShapeBeats(const Frame& frame, EntityIndex entity, Shape shape, std::size_t flock);

    Swing of(std::size_t slot) const;

private:
    const Frame* frame_;
    const FlockPlan* plan_;
    const Flock* flock_;
    Shape shape_;
    Random random_;
    double time_;
    bool lands_;
};

}  // namespace covey
