#include "tests/support/trial.h"

#include <stdexcept>

#include <fmt/ranges.h>

#include "core/run/recording.h"
#include "core/sim/slot_finder.h"

namespace covey::test {
namespace {

CommandLog scriptOf(const LoadedScene& scene, std::string_view controls) {
    const Result<CommandLog> log =
        readRecording(filled(R"({"format": "covey-input", "version": 1, "controls": [%1]})", controls), scene);
    if (!log) throw std::runtime_error(describe(log.problems()));
    return *log;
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
    : runner_(scene, scriptOf(scene, controls), {.stepper = {1}}) {}

Trial& Trial::runTo(std::int64_t tick, const std::function<void()>& afterEach) {
    while (world().tick() < tick) {
        runner_.runTo(world().tick() + 1);
        for (const auto& [member, position, name, detail, impulse, strength, note, value] : world().events())
            events_.push_back({world().tick(),
                               fmt::format("{}.{} {}{}{}", world().scene().entities[member.entity].id, member.index,
                                           name, detail.empty() ? "" : " ", detail),
                               impulse.value_or(0)});
        if (afterEach) afterEach();
    }
    return *this;
}

std::string Trial::states(std::string_view id) const {
    const std::optional<MemberView> members = Frame(world()).membersOf(world().scene().find(id).value_or(0));
    if (!members) throw std::runtime_error(fmt::format("{} has no members", id));
    std::vector<std::string_view> names;
    for (const std::uint32_t slot : SlotFinder(members->indexes()).inOrder())
        names.push_back(members->state(slot).value_or(MemberView::StateEntry{}).id);
    return fmt::to_string(fmt::join(names, " "));
}

std::vector<std::int64_t> Trial::ticksOf(std::string_view text) const {
    std::vector<std::int64_t> ticks;
    for (const Logged& event : events_)
        if (event.text.find(text) != std::string::npos) ticks.push_back(event.tick);
    return ticks;
}

}  // namespace covey::test
