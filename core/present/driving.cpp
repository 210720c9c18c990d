#include "core/present/driving.h"

#include <algorithm>

#include "core/schema/fields/key_names.h"

namespace covey {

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

Control controlOf(const ResolvedEntity& entity, const InputState& inputState, const View& view) {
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
    return control;
}

}  // namespace covey
