#pragma once

#include <optional>
#include <set>
#include <string>

#include "core/geometry/view.h"
#include "core/scene/resolve/resolved_scene.h"
#include "core/sim/events.h"

namespace covey {

/// The keyboard and the pointer.
struct InputState {
    std::set<std::string, std::less<>> keys;  ///< Those that are down, as `keyNamed` spells them.
    std::optional<Vec2> pixel;
    std::string pulled;  ///< The id of the slingshot that the mouse holds.
};

/// One line of a scene's list of controls.
struct KeyBinding {
    std::string action;  ///< The key of a direction in the controller's descriptor, or a button's id.
    bool isButton = false;
    KeyNames keys;
};

/// The keys that do something for this agent, which has a controller.
std::vector<KeyBinding> bindingsOf(const ResolvedEntity& entity);
/// Whether it is a slingshot, and a press at this pixel takes hold of it.
bool takesHold(const ResolvedEntity& entity, Vec2 pixel, const View& view);
/// What the input means to it, for a user who sees it in this view.
Control controlOf(const ResolvedEntity& entity, const InputState& inputState, const View& view);

}  // namespace covey
