#include "core/present/driving.h"

#include <algorithm>
#include <cmath>

#include "core/schema/fields/key_names.h"

namespace covey {
namespace {

/// A stick at rest is seldom quite in the middle. What is left is rounded, so that a still hand sends nothing new.
float pastDeadZone(float tilt) {
    constexpr float deadZone = 0.2F;
    return std::round(std::clamp((tilt - deadZone) / (1 - deadZone), 0.F, 1.F) * 64) / 64;
}

/// Adds what a gamepad means to a controller. `right` and `forward` are the screen's, within its plane.
void addGamepad(const ResolvedEntity& entity, const Gamepad& pad, Vec3 right, Vec3 forward, Control& control) {
    const Controller controller = entity->controller.value_or(Controller{});
    const Agent agent = entity->agent.value_or(Agent{});
    const Vec3 way =
        unitOr(right * pad.stick.x + forward * pad.stick.y, Vec3(0)) * pastDeadZone(glm::length(pad.stick));
    const float rise = agent.plane == Plane::None ? std::copysign(pastDeadZone(std::abs(pad.rise)), pad.rise) : 0;
    if (controller.mode != ControlMode::Slingshot)
        control.move = cutTo(control.move + way + worldUp * rise, 1);
    else if ((pad.buttons & 1U) != 0)
        control.pointer = entity.start.origin + way * controller.reach;
    // The stick takes over from the mouse.
    if (controller.mode == ControlMode::Pointer && control.move != Vec3(0)) control.pointer.reset();
    for (std::size_t at = 0; at < std::min(controller.buttons.size(), gamepadButtonNames.size()); ++at)
        if ((pad.buttons >> at & 1U) != 0 && std::ranges::count(control.buttons, controller.buttons[at].id) == 0)
            control.buttons.push_back(controller.buttons[at].id);
}

}  // namespace

std::vector<ResolvedEntity> drivenEntitiesOf(const ResolvedScene& scene) {
    std::vector<ResolvedEntity> driven;
    for (const ResolvedEntity& entity : scene.entities)
        if (entity->controller && entity->hasMembers()) driven.push_back(entity);
    return driven;
}

std::vector<LegendLine> legendOf(std::span<const ResolvedEntity> driven, bool hasGamepad) {
    std::vector<LegendLine> legend;
    for (const ResolvedEntity& entity : driven) {
        const Controller controller = entity->controller.value_or(Controller{});
        const bool isSlingshot = controller.mode == ControlMode::Slingshot;
        legend.push_back({entity.label});
        if (controller.mode == ControlMode::Pointer) legend.push_back({"Move", {"Pointer"}});
        if (isSlingshot) legend.push_back({"Pull, and let go", {"Drag"}});
        for (auto& [action, isButton, keys] : bindingsOf(entity)) {
            if (action[0] >= 'a' && action[0] <= 'z') action[0] = char(action[0] - 'a' + 'A');
            legend.push_back({std::move(action), std::move(keys)});
        }
        if (!hasGamepad) continue;
        legend.push_back(isSlingshot ? LegendLine{"Gamepad: pull", {"Stick", "A"}}
                                     : LegendLine{"Gamepad: move", {"Stick"}});
        for (std::size_t at = 0; at < std::min(controller.buttons.size(), gamepadButtonNames.size()); ++at)
            legend.push_back({"Gamepad: " + controller.buttons[at].id, {std::string(gamepadButtonNames.at(at))}});
    }
    return legend;
}

std::vector<KeyBinding> bindingsOf(const ResolvedEntity& entity) {
    const Controller controller = entity->controller.value_or(Controller{});
    std::vector<KeyBinding> bindings;
    if (controller.mode == ControlMode::Keys) {
        bindings = {{"forward", false, controller.forward},
                    {"left", false, controller.left},
                    {"back", false, controller.back},
                    {"right", false, controller.right}};
        if (entity->agent.value_or(Agent{}).plane == Plane::None)
            bindings.insert(bindings.end(), {{"rise", false, controller.rise}, {"sink", false, controller.sink}});
    }
    for (const Button& button : controller.buttons) bindings.push_back({button.id, true, button.keys});
    for (KeyBinding& binding : bindings)
        for (std::string& key : binding.keys) key = keyNamed(key).value_or(key);
    std::erase_if(bindings, [](const KeyBinding& binding) { return binding.keys.empty(); });
    return bindings;
}

bool takesHold(const ResolvedEntity& entity, Vec2 pixel, const View& view) {
    const std::optional<Controller>& controller = entity->controller;
    const std::optional<Vec2> anchor = view.project(entity.start.origin);
    return controller && controller->mode == ControlMode::Slingshot && anchor &&
           glm::distance(*anchor, pixel) < std::max(controller->reach / view.metersPerPixel(entity.start.origin), 40.F);
}

Control controlOf(const ResolvedEntity& entity, const InputState& inputState, const View& view, std::size_t position) {
    const Agent agent = entity->agent.value_or(Agent{});
    const Vec3 level = agent.plane == Plane::Xy ? agent.freeAxes() : Vec3(1, 0, 1);
    // Up the screen, whether the camera looks along the plane or down on it.
    const Vec3 forward = unitOr((view.eye.y - view.eye.z) * level, Vec3(0));
    const Vec3 right = unitOr(view.eye.x * level, Vec3(0));
    const std::map<std::string_view, Vec3> directions{{"forward", forward}, {"back", -forward}, {"right", right},
                                                      {"left", -right},     {"rise", worldUp},  {"sink", -worldUp}};

    Control control;
    for (const KeyBinding& binding : bindingsOf(entity)) {
        if (std::ranges::none_of(binding.keys, [&](const std::string& key) { return inputState.keys.contains(key); }))
            continue;
        if (binding.isButton)
            control.buttons.push_back(binding.action);
        else
            control.move += directions.at(binding.action);
    }
    control.move = glm::clamp(unitOr(control.move, Vec3(0)), -1.F, 1.F) + 0.F;
    if (inputState.pixel &&
        (inputState.pulled == entity.id || entity->controller.value_or(Controller{}).mode == ControlMode::Pointer)) {
        // It keeps to its own plane or, if it has none, to the one through its start that faces the user.
        const Vec3 normal = agent.plane == Plane::None ? view.eye.z : 1.F - agent.freeAxes();
        control.pointer = view.rayAt(*inputState.pixel).meet(entity.start.origin, normal);
        if (control.pointer) control.pointer = glm::clamp(*control.pointer, -1e8F, 1e8F) + 0.F;
    }
    const std::vector<Gamepad>& pads = inputState.gamepads;
    if (pads.empty() || (pads.size() > 1 && position >= pads.size())) return control;
    // A slingshot without a plane is pulled across the screen, as the mouse pulls it.
    const bool isOnScreen =
        agent.plane == Plane::None && entity->controller.value_or(Controller{}).mode == ControlMode::Slingshot;
    addGamepad(entity, pads[pads.size() > 1 ? position : 0], isOnScreen ? view.eye.x : right,
               isOnScreen ? view.eye.y : forward, control);
    control.move = glm::clamp(control.move, -1.F, 1.F) + 0.F;
    return control;
}

}  // namespace covey
