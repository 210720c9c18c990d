#include "core/playback/shape_look.h"

#include <array>
#include "core/assets/built_in_shapes.h"
#include "core/playback/looks.h"
#include "core/playback/model_look.h"

namespace covey {

const Mesh& meshOf(Shape shape) {
    static const std::array<Mesh, shapeCount> meshes{dartMesh(),   birdMesh(), fishMesh(),    walkerMesh(),
                                                     sphereMesh(), boxMesh(),  cylinderMesh()};
    return meshes.at(std::size_t(shape));
}

ShapeBeats::ShapeBeats(const Frame& frame, EntityIndex entity, Shape shape, std::size_t flock)
    : frame_(&frame),
      plan_(&frame.plan().flocks[flock]),
      flock_(&frame.world().flocks[flock]),
      shape_(shape),
      random_(0, frame.plan().entity(entity).id, "beat"),
      time_(frame.time()),
      lands_(std::ranges::any_of(plan_->goals,
                                 [](const GoalPlan& goal) { return std::holds_alternative<LandPlan>(goal.kind); })) {}

ShapeBeats::Swing ShapeBeats::of(std::size_t slot) const {
    const float phase = beatPhase(meshOf(shape_).beatsPerSecond, time_, random_.of(flock_->index[slot]));
    // A walker that stands keeps its legs still; wings and tails rest only on a perch, and wings then fold.
    if (lands_ && perchOf(*plan_, *flock_, slot)) return {phase, 0, shape_ == Shape::Bird ? 0.3F : 1};
    return {phase, shape_ == Shape::Walker ? std::min(glm::length(frame_->velocity(*flock_, slot)), 1.F) : 1};
}

}  // namespace covey
