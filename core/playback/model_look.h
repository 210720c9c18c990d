#pragma once

#include <memory>
#include <optional>
#include <vector>
#include "core/assets/figure.h"
#include "core/playback/frame.h"

namespace covey {

/// The model that an entity is drawn as.
struct ModelLook {
    /// Nothing if it has none, or its file cannot be read.
    static std::optional<ModelLook> ofAppearance(const ResolvedEntity& entity);
    /// Of a mesh obstacle, visible or not.
    static std::optional<ModelLook> ofObstacle(const Plan& plan, EntityIndex entity);

    std::shared_ptr<const Figure> figure;
    Placement fix;  ///< From the model's space to the entity's.
    Color tint = Color::rgb(0xffffff);
};

/// Where a model is in a clip.
struct Beat {
    std::optional<std::size_t> clip;  ///< Nothing if it is at rest.
    float phase = 0;                  ///< From 0 to 1.
};

/// Which clips the members under an entity play.
class Beats {
public:
    Beats(const Frame& frame, EntityIndex entity, const Figure& figure);

    /// For an entity that rides on no members. It plays from time 0.
    Beat alone() const { return beatOf(usual_, frame_->time(), 0); }

    struct Blend {
        Beat now;
        Beat before;      ///< That of its last state.
        float share = 1;  ///< Of `now`.
    };
    Blend of(std::size_t slot) const;

private:
    Beat beatOf(std::optional<std::size_t> clip, double seconds, float offset) const;

    const Frame* frame_;
    const Figure* figure_;
    const FlockPlan* plan_ = nullptr;
    const Flock* flock_ = nullptr;
    bool isOwn_ = false;  ///< Whether the members are the entity's own.
    std::optional<std::size_t> usual_;
    std::vector<std::optional<std::size_t>> byState_;
    Random random_;
};

/// Where a member of a built-in shape is in its wingbeat, from 0 to 1. Each has its own pace, so no flock beats as one.
float beatPhase(float beatsPerSecond, double time, Random random);

}  // namespace covey
