#pragma once

#include "core/assets/posed_mesh.h"
#include "core/base/workers.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// For an entity that has a cloth.
ClothSurface clothSurfaceOf(const Frame& frame, EntityIndex entity);

/// Makes DrawLists of a run. It asks for each model once for each version of the scene, so a picture touches no file.
class Presenter {
public:
    Presenter() = default;
    /// The workers must outlive it.
    explicit Presenter(Workers& workers) : workers_(&workers) {}

    /// For the sets of a list that nothing needs any more. The next list takes their memory, which for a vast flock is
    /// slow to come by.
    void recycle(std::vector<InstanceSet> sets) { spare_ = std::move(sets); }

    /// Without `hasParticles`, the sets of particles are there, and empty.
    DrawList present(const Frame& frame, bool hasParticles = true);
    /// The one set that lists the entity's own members; nothing if it has none.
    std::optional<InstanceSet> membersOf(const Frame& frame, EntityIndex entity);

    /// The two sets of an entity, as a DrawList has them.
    std::optional<InstanceSet> appearanceOf(const Frame& frame, EntityIndex entity);
    std::optional<InstanceSet> obstacleOf(const Frame& frame, EntityIndex entity);

private:
    struct Models {
        std::shared_ptr<const PosedMesh> appearance;
        std::shared_ptr<const PosedMesh> obstacle;
    };

    const Models& modelsOf(const Frame& frame, EntityIndex entity);

    Workers* workers_ = &Workers::none();
    std::vector<InstanceSet> spare_;
    std::shared_ptr<const ResolvedScene> scene_;
    std::vector<std::optional<Models>> models_;  ///< By entity of that scene, once they have been asked for.
};

}  // namespace covey
