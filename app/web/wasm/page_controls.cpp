#include "app/web/wasm/page_controls.h"

#include <set>

#include "core/present/sliders.h"

namespace covey {

void PageControls::take(const Value& input) {
    const auto numberAt = [](const Value& list, std::size_t at) { return float(list.items().at(at).number()); };
    state_.keys.clear();
    for (const Value& key : input["keys"].items()) state_.keys.insert(key.text());
    const Value& pixel = input["pixel"];
    state_.pixel = pixel.isArray() ? std::optional(Vec2(numberAt(pixel, 0), numberAt(pixel, 1))) : std::nullopt;
    if (!input["isPulling"].flag()) state_.pulled.clear();
    state_.gamepads.clear();
    for (const Value& pad : input["gamepads"].items())
        state_.gamepads.push_back(
            {{numberAt(pad, 0), numberAt(pad, 1)}, numberAt(pad, 2), std::uint32_t(numberAt(pad, 3))});
}

bool PageControls::grab(const ResolvedScene& scene, Vec2 pixel, const View& view) {
    state_.pulled.clear();
    for (const ResolvedEntity& entity : drivenEntitiesOf(scene))
        if (state_.pulled.empty() && takesHold(entity, pixel, view)) state_.pulled = entity.id;
    return !state_.pulled.empty();
}

void PageControls::send(HostedRun& run, const View& view) {
    if (run.world().scene().settings.loops()) return;
    for (std::size_t position = 0; const ResolvedEntity& entity : drivenEntitiesOf(run.world().scene())) {
        const Control control = controlOf(entity, state_, view, position++);
        const auto [sent, isFirst] = sent_.try_emplace(entity.id);
        // A saved game may have keys down, so after one even no input is news.
        const bool isNews = std::exchange(sent->second, control) != control || (isFirst && run.world().tick() > 0);
        if (isNews) run.apply(command::SetControl{entity.id, control});
    }
}

Value PageControls::describe(const World& world) const {
    const ResolvedScene& scene = world.scene();
    const std::vector<ResolvedEntity> driven = drivenEntitiesOf(scene);
    Value::Array legend;
    for (const auto& [action, keys] : legendOf(driven, !state_.gamepads.empty()))
        legend.emplace_back(Value::Object{{"action", action}, {"keys", Value::Array(keys.begin(), keys.end())}});
    std::set<std::string> keys;
    Value::Array buttons;
    for (const ResolvedEntity& entity : driven)
        for (const KeyBinding& binding : bindingsOf(entity)) {
            keys.insert(binding.keys.begin(), binding.keys.end());
            if (binding.isButton)
                buttons.emplace_back(Value::Object{{"id", binding.action}, {"key", binding.keys.front()}});
        }
    const auto hasMode = [&](ControlMode mode) {
        return std::ranges::any_of(
            driven, [&](const ResolvedEntity& one) { return one->controller.value_or(Controller{}).mode == mode; });
    };
    Value::Array sliders;
    for (const Slider& slider : slidersOf(world.parameters()))
        sliders.emplace_back(Value::Object{{"owner", slider.owner},
                                           {"title", slider.title()},
                                           {"help", slider.help},
                                           {"value", slider.value},
                                           {"share", slider.share()}});
    return Value::Object{{"interactive", scene.isInteractive()},
                         {"loops", scene.settings.loops()},
                         {"audible", scene.isAudible()},
                         {"steersByKeys", hasMode(ControlMode::Keys)},
                         {"followsPointer", hasMode(ControlMode::Pointer)},
                         {"keys", Value::Array(keys.begin(), keys.end())},
                         {"buttons", std::move(buttons)},
                         {"legend", std::move(legend)},
                         {"sliders", std::move(sliders)}};
}

}  // namespace covey
