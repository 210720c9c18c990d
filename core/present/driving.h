#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>

#include "core/geometry/view.h"
#include "core/scene/resolve/resolved_scene.h"
#include "core/sim/events.h"

namespace covey {

/// One gamepad, by the usual layout of Xbox's.
struct Gamepad {
    Vec2 stick{0};   ///< The left one, or the cross: to the right and up, from -1 to 1.
    float rise = 0;  ///< The right trigger, less the left.
    /// A bit for each of A, B, X, Y, the left and the right shoulder. They are a controller's buttons, in its order.
    std::uint32_t buttons = 0;

    bool operator==(const Gamepad&) const = default;
};

inline constexpr std::array<std::string_view, 6> gamepadButtonNames{"A", "B", "X", "Y", "LB", "RB"};

/// The keyboard, the pointer and the gamepads.
struct InputState {
    std::set<std::string, std::less<>> keys;  ///< Those that are down, as `keyNamed` spells them.
    std::optional<Vec2> pixel;
    std::string pulled;  ///< The id of the slingshot that the mouse holds.
    /// With one, it drives all the controllers, as the keyboard does. With several, each has one of them, in turn.
    std::vector<Gamepad> gamepads;
};

/// One line of a scene's list of controls.
struct KeyBinding {
    std::string action;  ///< The key of a direction in the controller's descriptor, or a button's id.
    bool isButton = false;
    KeyNames keys;
};

/// One line of what a player shows of the controls. One without keys heads an entity's.
struct LegendLine {
    std::string action;
    KeyNames keys;
};

/// The agents that have a controller, in order.
std::vector<ResolvedEntity> drivenEntitiesOf(const ResolvedScene& scene);
/// It names the gamepad's sticks and buttons too if the user `hasGamepad`.
std::vector<LegendLine> legendOf(std::span<const ResolvedEntity> driven, bool hasGamepad);
/// The keys that do something for this agent, which has a controller.
std::vector<KeyBinding> bindingsOf(const ResolvedEntity& entity);
/// Whether it is a slingshot, and a press at this pixel takes hold of it.
bool takesHold(const ResolvedEntity& entity, Vec2 pixel, const View& view);
/// What the input means to it, for a user who sees it in this view. `position` is its place among the driven.
Control controlOf(const ResolvedEntity& entity, const InputState& inputState, const View& view,
                  std::size_t position = 0);

}  // namespace covey
