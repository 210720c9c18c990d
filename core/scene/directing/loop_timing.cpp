#include "core/scene/directing/loop_timing.h"

#include <fmt/format.h>

#include "core/base/hash.h"
#include "core/scene/resolve/resolved_scene.h"
#include "core/scene/scene.h"
#include "core/schema/problem_limit.h"

namespace covey {
namespace {

class LoopPlanner {
public:
    LoopPlanner(const ResolvedScene& scene, Problems& problems)
        : scene_(&scene), problems_(&problems), seconds_(double(scene.settings.lastTick()) / scene.settings.tickRate) {}

    Settings::Round plan() {
        constexpr std::int64_t fewestTicks = 8;
        const Settings& settings = scene_->settings;
        if (seconds_ < 1 || settings.lastTick() < fewestTicks)
            refuse("settings.duration", "a loop takes 1 s and 8 ticks at least; lengthen it");
        if (settings.animation) checkKeys(settingsId, *settings.animation);
        for (const ResolvedEntity& entity : scene_->entities) add(entity);
        if (members_ * seconds_ > mostLoopedMemberSeconds)
            refuse("settings.loop",
                   fmt::format("a loop can have {:.0f} members times seconds, and this one has {:.0f}; shorten it, or "
                               "lower a count",
                               mostLoopedMemberSeconds, members_ * seconds_));
        if (!canRun_) return {};
        const std::int64_t period = settings.lastTick();
        const auto ticksOf = [&](double seconds) { return std::int64_t(std::ceil(seconds * settings.tickRate)); };
        const std::int64_t overlap = std::clamp(ticksOf(std::min(longestLife_, seconds_)) + 1, period / 2, period);
        return {period, overlap, overlap + ticksOf(settling_)};
    }

private:
    /// It plays as a loop, with a jump in it.
    void report(std::string where, std::string message) {
        addIfRoom(*problems_, {std::move(where), std::move(message), Severity::Mistake});
    }
    /// It plays as if it were no loop.
    void refuse(std::string where, std::string message) {
        report(std::move(where), std::move(message));
        canRun_ = false;
    }

    void add(const ResolvedEntity& entity) {
        const Components& has = *entity.components;
        const std::string_view id = entity.sourceId();
        if (!entity.isLocked()) members_ += double(has.members());
        if (has.controller && has.hasMembers() && !entity.isLocked())
            refuse(fmt::format("{}.controller", id),
                   "what a player steers cannot loop; remove the controller, or turn settings.loop off");
        if (has.animation) checkKeys(id, *has.animation);
        if (has.emitter) addEmitter(entity, *has.emitter);
        if (has.cloth) settling_ = std::max({settling_, scene_->settings.preRoll, 4.0});
        if (has.camera && has.camera->hasTarget())
            settling_ = std::max(settling_, std::min(5.0 * has.camera->lag, 60.0));
        if (has.layers) addLayers(id, *has.layers);
    }

    void addEmitter(const ResolvedEntity& entity, const Emitter& emitter) {
        const bool mayChange = entity.propertyUses || entity.hasKeysFor("emitter.lifetime");
        longestLife_ = std::max<double>(longestLife_, mayChange ? seconds_ : emitter.lifetime.most);
        if (emitter.lifetime.most > seconds_)
            report(fmt::format("{}.emitter.lifetime", entity.sourceId()),
                   fmt::format("particles that outlive the loop's {:g} s cannot loop; shorten their lifetime, or "
                               "lengthen the duration",
                               seconds_));
    }

    void addLayers(std::string_view id, const Layers& layers) {
        settling_ = std::max<double>(settling_, layers.totalDelay());
        for (const Layer& layer : layers.layers)
            if (!layer.muted && layer.weightAt(0).share != layer.weightAt(seconds_).share)
                report(fmt::format("{}.layers.layers.{}", id, layer.id),
                       "it applies at only one end of the loop, so its members would jump; give it both From and To "
                       "within the duration, or neither");
    }

    void checkKeys(std::string_view id, const Animation& animation) {
        for (const Track& track : animation.tracks) {
            if (track.keys.empty()) continue;
            const KeyCurve curve = animation.curveOf(track);
            const Numbers first = curve.at(0);
            // Keys that repeat are read just short of the end, so that a whole turn counts as one.
            const Numbers last = curve.at(animation.timeAt(seconds_ - 1e-9));
            const auto isSame = [isAngle = track.field == "transform.rotation"](double a, double b) {
                return std::abs(isAngle ? std::remainder(a - b, 360) : a - b) < 1e-3;
            };
            if (!std::ranges::equal(first, last, isSame))
                report(fmt::format("{}.animation.tracks.{}", id, &track - animation.tracks.data()),
                       fmt::format("{} differs at 0 s and at {:g} s, so it cannot loop; give it the same value at both",
                                   track.field, seconds_));
        }
    }

    const ResolvedScene* scene_;
    Problems* problems_;
    double seconds_;
    double members_ = 0;
    double longestLife_ = 0;
    double settling_ = 2;  ///< The seconds that cloth, cameras and gaits take to forget how they began.
    bool canRun_ = true;
};

}  // namespace

void planLoop(ResolvedScene& scene, Problems& problems) {
    const Settings::Round& round = scene.settings.round = LoopPlanner(scene, problems).plan();
    if (round.period == 0) return;
    // All of the motion goes into closing a loop, so any change of it begins the run again.
    scene.simulationKey = Hash().add(scene.simulationKey).add(round.period).value();
    scene.startKey = scene.motionKey = Hash().add(scene.motionKey).add(round).value();
}

}  // namespace covey
