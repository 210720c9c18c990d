// OSC 1.0 messages, and what those under /covey mean to a run. docs/installations.md lists the addresses.

#pragma once

#include "core/run/command.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {

struct OscMessage {
    /// Whole numbers are sent as 32-bit ones, and the rest as floats. All numbers and flags arrive as doubles.
    using Argument = std::variant<double, std::int32_t, std::string>;

    std::string address;
    std::vector<Argument> arguments;

    bool operator==(const OscMessage&) const = default;
};

/// One message, or those of a bundle, whatever its time. What is not OSC is left out.
std::vector<OscMessage> decodeOsc(std::string_view packet);
std::string encodeOsc(const OscMessage& message);

using OscCommand = std::variant<command::SetProperty, command::MoveEntity, command::Broadcast>;

/// An error, in words for whoever sets the sender up, if it means nothing to this scene.
Result<OscCommand> commandOfOsc(const OscMessage& message, const ResolvedScene& scene);

}  // namespace covey
