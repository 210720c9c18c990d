#include "core/present/hand_over.h"

#include "core/base/math/rotation.h"

namespace covey {

void handOver(const Frame& frame, const InstanceSet& next, InstanceSet& set) {
    if (next.instances.size() != set.instances.size()) return;
    const Settings& settings = frame.scene().settings;
    const double tick = double(frame.world().roundTick()) - 1 + frame.blend();
    const float share = settings.handOverAt(tick);
    // A phase gains or loses up to half a cycle, which shows least if that takes long.
    const auto phaseShare = float(
        glm::smoothstep(double(settings.round.period - settings.round.overlap), double(settings.round.period), tick));
    for (std::size_t at = 0; at < set.instances.size(); ++at) {
        Instance& own = set.instances[at];
        const Instance& coming = next.instances[at];
        if (own.index != coming.index) continue;
        own.size = glm::mix(own.size, coming.size, share);
        for (float Color::* const channel : {&Color::r, &Color::g, &Color::b, &Color::a})
            own.color.*channel = glm::mix(own.color.*channel, coming.color.*channel, share);
        // Either may lead a blend.
        const bool isSwapped = own.clips[0].clip != coming.clips[0].clip;
        const std::array goals{coming.clips.at(isSwapped ? 1 : 0), coming.clips.at(isSwapped ? 0 : 1)};
        const bool areSameClips = own.clips[0].clip == goals[0].clip && own.clips[1].clip == goals[1].clip;
        for (std::size_t which = 0; which < goals.size(); ++which) {
            ClipSample& sample = own.clips.at(which);
            if (sample.clip == goals.at(which).clip)
                sample.phase = mixPhases(sample.phase, goals.at(which).phase, phaseShare);
            if (areSameClips) sample.weight = glm::mix(sample.weight, goals.at(which).weight, share);
        }
        if (!areSameClips && share > 0.5F) own.clips = coming.clips;
    }
}

}  // namespace covey
