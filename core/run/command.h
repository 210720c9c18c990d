// All that comes into a run from outside. Entities are named by id, so a command outlasts an edit of the scene.

#pragma once

#include <variant>

#include "core/base/math/affine_transform.h"
#include "core/scene/scene_patch.h"
#include "core/sim/events.h"

namespace covey {

namespace command {

/// All that the user is doing with one controller, from now on.
struct SetControl {
    std::string entity;
    Control control;
};

/// A move of one of the player's sliders.
struct SetProperty {
    std::string entity;
    std::string property;
    double value = 0;
};

struct SetField {
    std::string path;
    Value value;
    std::string folder;  ///< What the path of an asset in the value is relative to.
};

/// One edit in the editor. The paths of its assets are absolute.
struct EditScene {
    ScenePatch patch;
};

// Each of the rest calls the matching function of World.

struct MoveEntity {
    std::string entity;
    Vec3 position{0};
    std::optional<Vec3> rotation;
};

struct MoveMember {
    std::string entity;
    std::uint32_t index = 0;
    Vec3 position{0};
    std::optional<Vec3> velocity;
};

/// A template that is not running starts to.
struct Spawn {
    std::string entity;
    AffineTransform place;
};

struct Despawn {
    std::string entity;
    std::uint32_t index = 0;
};

/// Of a counter or a fact.
struct SetValue {
    std::string entity;
    std::uint32_t index = 0;
    std::string name;
    std::optional<double> value;  ///< With none, a fact goes by its rules again.
};

struct SetState {
    std::string entity;
    std::uint32_t index = 0;
    std::string state;
};

struct Send {
    std::string event;
    std::string entity;
    std::uint32_t index = 0;
    std::optional<Vec3> origin;  ///< With none, the member's own place.
    double value = 1;
};

struct Broadcast {
    std::string event;
    Vec3 origin{0};
    float radius = 0;
    double value = 1;
};

}  // namespace command

using Command = std::variant<command::SetControl, command::SetProperty, command::SetField, command::EditScene,
                             command::MoveEntity, command::MoveMember, command::Spawn, command::Despawn,
                             command::SetValue, command::SetState, command::Send, command::Broadcast>;

/// Whether it changes the scene's values, and not only the state of its run.
inline bool changesScene(const Command& command) {
    return std::holds_alternative<command::SetProperty>(command) ||
           std::holds_alternative<command::SetField>(command) || std::holds_alternative<command::EditScene>(command);
}

/// It takes effect when the run is at its tick, so the next tick is the first that it moves.
struct LoggedCommand {
    std::int64_t tick = 0;
    Command command;
};

/// In the order in which they take effect. Within a tick, those that change the scene come before controls.
using CommandLog = std::vector<LoggedCommand>;

/// Why a command was not carried out.
struct Refusal {
    enum class Kind : std::uint8_t {
        Argument,  ///< It names an entity of the wrong kind, or has a value that is out of range.
        NotFound,
        Scene,  ///< The scene would not be valid.
        Limit,
    };

    Kind kind = Kind::Argument;
    std::string message;  ///< A line for each problem.
};

}  // namespace covey
