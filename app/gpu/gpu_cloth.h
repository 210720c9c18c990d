#pragma once

#include <memory>
#include <string>

#include "core/base/problem.h"
#include "core/sim/cloth_grid.h"

class QOffscreenSurface;

namespace covey {

/// Cloth as compute shaders. Its results are close to the exact solver's, and differ from one device to another.
class GpuCloth : public ClothSolver {
public:
    /// Only on the GUI thread, where it must also end, after every solver that uses it.
    static std::shared_ptr<QOffscreenSurface> newSurface();
    /// On any thread, which is then the one that uses and ends it. The problem says why there is none.
    static Result<std::shared_ptr<GpuCloth>> open(QOffscreenSurface& surface);

    virtual std::string device() const = 0;
};

}  // namespace covey
