#include "tests/support/trial.h"

#include <fmt/ranges.h>
#include <stdexcept>

namespace covey::test {
namespace {

Replay replayOf(const LoadedScene& scene, std::string_view controls) {
    const Result<Recording> recording = readRecording(
        filled(R"({"format": "covey-input", "version": 1, "controls": [%1]})", controls), scene.scene, *scene.resolved);
    if (!recording) throw std::runtime_error(describe(recording.problems()));
    return Replay(scene.scene, *recording);
}

}  // namespace

LoadedScene sceneOf(const std::vector<EntityText>& entities, std::string_view settings) {
    std::string text;
    for (const auto& [id, components, header] : entities)
        text += fmt::format(R"({}{{"id": "{}", {}{}"components": {{{}}}}})", text.empty() ? "" : ", ", id, header,
                            header.empty() ? "" : ", ", components);
    return load(sceneText(text, settings));
}

Trial::Trial(const LoadedScene& scene, std::string_view controls)
    : world_(compile(scene.resolved)), replay_(replayOf(scene, controls)) {}

Trial& Trial::runTo(std::int64_t tick, const std::function<void()>& afterEach) {
    while (world_.tick < tick) {
        replay_.applyDue(world_);
        stepper_.tick(world_);
        for (const auto& [member, position, name, detail, impulse, strength, note] : world_.events)
            events_.push_back({world_.tick,
                               fmt::format("{}.{} {}{}{}", world_.plan->entity(member.entity).id, member.index, name,
                                           detail.empty() ? "" : " ", detail),
                               impulse.value_or(0)});
        if (afterEach) afterEach();
    }
    return *this;
}

std::string Trial::states(std::string_view id) const {
    const std::size_t at = world_.plan->flockOf.at(world_.plan->scene->find(id).value_or(-1)).value_or(-1);
    const Flock& flock = world_.flocks.at(at);
    std::vector<std::string_view> names;
    for (const std::uint32_t slot : SlotFinder(flock).inOrder())
        names.push_back(world_.plan->flocks[at].stateIdOf(flock.now, slot));
    return fmt::to_string(fmt::join(names, " "));
}

std::vector<std::int64_t> Trial::ticksOf(std::string_view text) const {
    std::vector<std::int64_t> ticks;
    for (const Logged& event : events_)
        if (event.text.find(text) != std::string::npos) ticks.push_back(event.tick);
    return ticks;
}

}  // namespace covey::test
