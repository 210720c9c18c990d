#pragma once

#include <map>

#include "core/present/presenter.h"
#include "core/sim/queries.h"

namespace covey {

/// What the calls that read a world work out once, and share until it changes.
class Readings {
public:
    /// Call before the world changes.
    void forget();

    /// Without particles, and with only the sets that have a mesh, each with only its visible instances.
    const DrawList& drawList(const Frame& frame);
    Queries& queries(const World& world);

    /// From 1. No two meshes ever have the same.
    std::uint32_t numberOf(const std::shared_ptr<const PosedMesh>& mesh);
    /// It refuses a number whose mesh is gone.
    std::shared_ptr<const PosedMesh> mesh(std::uint32_t number) const;

private:
    Presenter presenter_;
    std::optional<DrawList> list_;
    float blend_ = 1;  ///< Of that list.
    std::unique_ptr<Queries> queries_;
    std::map<std::weak_ptr<const PosedMesh>, std::uint32_t, std::owner_less<>> numbers_;
    std::vector<std::weak_ptr<const PosedMesh>> meshes_;  ///< By number, less 1.
};

}  // namespace covey
