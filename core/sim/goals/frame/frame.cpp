// Keeps members in or out of a part of the camera's frame. The part's four sides are planes in the world. As a member
// nears one, or the camera swings one toward it, turning away takes over from its other goals.

#include <ranges>

#include "core/sim/compile/linker.h"
#include "core/sim/context/camera_frame.h"
#include "core/sim/goals/frame/frame_fields.h"
#include "core/sim/steering/agent_limits.h"
#include "core/sim/steering/blend.h"
#include "core/sim/steering/guide.h"
#include "core/sim/steering/response.h"

namespace covey {
namespace {

/// How hard one member has to turn from the part's sides.
class FrameKeeper {
public:
    FrameKeeper(const Batch& batch, std::size_t member, const CameraFrame& now, const CameraFrame& ahead)
        : now_(&now),
          ahead_(&ahead),
          position_(batch.position(member)),
          velocity_(batch.velocity(member)),
          dt_(batch.dt),
          radius_(batch.limits->radius[member]),
          speed_(std::max(batch.usualSpeed(member), glm::length(velocity_))) {
        const float turning = std::max(speed_ / std::max(batch.limits->maxAcceleration[member], 1e-3F),
                                       1 / std::max(batch.limits->turnRate[member], 1e-3F));
        lead_ = std::max(batch.fields<Framing>(member).lookAhead, turning + batch.parameters->lag);
    }

    /// Toward where it should go. Its length is how urgent that is, and 1 is as urgent as can be.
    Vec3 turnInward() const {
        Vec3 sum(0);
        for (std::size_t side = 0; side < 4; ++side) {
            const float width = gapTo(side) + gapTo(side ^ 1U);
            sum += now_->sides().at(side).inward * urgency(side, 1, std::max(0.35F * width, radius_));
        }
        return sum;
    }

    /// The same. One that is in the part leaves it for the rest of the picture, if there is a rest.
    Vec3 turnOutward() const {
        const bool isInside = now_->contains(position_);
        const auto cost = [&](std::size_t side) {
            return std::pair(isInside && now_->sides().at(side).isEdgeOfPicture, gapTo(side));
        };
        const std::size_t side = std::ranges::min(std::views::iota(std::size_t{0}, std::size_t{4}), {}, cost);
        return now_->depthOf(position_) + speed_ * lead_ < 0
                   ? Vec3(0)
                   : -now_->sides().at(side).inward * urgency(side, -1, everywhere);
    }

private:
    float gapTo(std::size_t side) const { return now_->sides().at(side).gapTo(position_); }

    /// From 0 to 1. `sign` is 1 if it is to stay inside. It begins to turn within `room` of the side at most.
    float urgency(std::size_t side, float sign, float room) const {
        const float closing = sign * (gapTo(side) - ahead_->sides().at(side).gapTo(position_ + velocity_ * dt_)) / dt_;
        // Going away counts for less, so that one that is across the side is brought all the way back.
        const float slack = sign * gapTo(side) - radius_ - closing * lead_ * (closing > 0 ? 0.7F : 0.2F);
        return std::clamp(1 - slack / std::max(std::min(0.5F * speed_ * lead_, room), 1e-3F), 0.F, 1.F);
    }

    const CameraFrame* now_;
    const CameraFrame* ahead_;
    Vec3 position_;
    Vec3 velocity_;
    float dt_;
    float radius_;
    float speed_;
    float lead_ = 0;  ///< Seconds.
};

/// Its heading or, as it nears a wall of its bounds, the way from that. Else it would be led into a corner, where the
/// wall would turn it across the side.
Vec3 wayAlong(const Batch& batch, std::size_t member) {
    const std::optional<Bounds>& bounds = batch.parameters->bounds;
    if (!bounds || bounds->mode != BoundsMode::Turn) return batch.heading(member);
    const Vec3 ahead =
        batch.position(member) + batch.velocity(member) * (1.5F * batch.fields<Framing>(member).lookAhead);
    const Vec3 room = glm::max(bounds->size / 2.F - bounds->margin, bounds->size / 4.F + 1e-6F);
    const Vec3 inward =
        (batch.context->centerOfBounds(*batch.flock) - ahead) * batch.parameters->agent.freeAxes() / room;
    return glm::mix(batch.heading(member), unitOr(inward, Vec3(0)), std::clamp(4 * glm::length(inward) - 3, 0.F, 1.F));
}

class FramingGoal : public Goal {
public:
    explicit FramingGoal(EntityIndex camera) : camera_(camera) {}

    void push(const Batch& batch, BatchVectors& push) const override {
        // Its work is done once the others are blended, but a walker has to know now whether it is led.
        forEachTurn(batch, batch.weights, [&](std::size_t member, Vec3 turn) {
            push.view().set(member, Vec3(0));
            if (turn == Vec3(0)) batch.wantNothing(member);
        });
    }

    bool afterBlend(const Batch& batch, Steering& steering) const override {
        BatchColumn<float> weights;
        if (!weigh(batch, batch.goal, weights)) return false;
        for (float& weight : std::span(weights).first(batch.count)) weight = std::clamp(weight, 0.F, 1.F);
        Batch own = batch;
        own.weights = weights.data();
        forEachTurn(own, own.weights, [&](std::size_t member, Vec3 turn) {
            const float share = std::min(glm::length(turn), 1.F) * weights[member];
            if (share == 0) return;
            const Vec3 away = glm::normalize(turn);
            const float speed = std::max(own.usualSpeed(member), glm::length(own.velocity(member)));
            // It keeps the part of its way that runs along the side, and so sweeps round and does not brake.
            const Vec3 direction = unitOr(across(wayAlong(own, member), away) + away * share, away);
            overrule(own, member, pushToward(own, member, wayRound(own, member, direction, speed), speed), share,
                     steering);
        });
        return true;
    }

    void drawGuide(const Guide& guide) const override {
        guide.debugLines->pen(LineStyle::Volume);
        guide.frameRegion(camera_, guide.fields<Framing>());
    }

private:
    template <class Use>
    void forEachTurn(const Batch& batch, const float* weights, const Use& use) const {
        const auto& goal = batch.fields<Framing>();
        const CameraFrame now(batch.context->world(), camera_, goal);
        const CameraFrame ahead(batch.context->world(), camera_, goal, true);
        for (std::size_t member = 0; member < batch.count; ++member) {
            const FrameKeeper keeper(batch, member, now, ahead);
            const Vec3 turn = goal.keep == Framing::Keep::In ? keeper.turnInward() : keeper.turnOutward();
            const Vec3 free = unitOr(turn * batch.parameters->agent.freeAxes(), Vec3(0)) * glm::length(turn);
            use(member, weights[member] == 0 ? Vec3(0) : free);
        }
    }

    EntityIndex camera_;
};

}  // namespace

std::unique_ptr<Goal> Framing::compile(Linker& linker) const {
    const std::optional<EntityIndex> found = linker.camera(camera);
    return found ? std::make_unique<FramingGoal>(*found) : nullptr;
}

}  // namespace covey
