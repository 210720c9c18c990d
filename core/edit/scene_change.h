#pragma once

#include <cstddef>
#include <vector>

#include "core/scene/scene.h"

namespace covey {

/// The difference between two scenes. It holds the side that is not in the scene, so undo and redo are one swap.
class SceneChange {
public:
    /// A change that is in effect: `after` is the present scene.
    SceneChange(const Scene& before, const Scene& after);

    /// Turns the one scene into the other.
    void swapWith(Scene& scene);

private:
    Value settings_;
    Value::Object unknownKeys_;
    std::size_t first_ = 0;    ///< The entities before this one are the same on both sides.
    std::size_t present_ = 0;  ///< How many from there belong to the side that is in the scene.
    std::vector<Entity> absent_;
};

}  // namespace covey
