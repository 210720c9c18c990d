#pragma once

#include <string>
#include "core/base/problem.h"
#include "core/scene/components/animation.h"
#include "core/scene/scene.h"

namespace covey {

// Edits of keyframes. Paths are whole field paths, and times are the scene's, in seconds.

/// The entity's animation, with what its template gives; an empty one if it has none.
Animation animationOf(const Scene& scene, const std::string& id);
/// The position of the key that is at this time, within a millisecond.
std::optional<std::size_t> keyAt(const Animation& animation, const Track& track, double time);

/// To three decimals, as the editor shows and stores it.
Value valueOfTrack(const Animation& animation, const Track& track, double time);
/// What the field's keys give at this time or, if it has none, its own value.
Result<Value> valueAtTime(const Scene& scene, const std::string& path, double time);
/// Sets the field or, if it has keys, a key at this time.
Result<Scene> withValueAtTime(Scene scene, const std::string& path, const Value& value, double time);
/// Adds a key that holds the field's present value, or takes away the one that is there.
Result<Scene> withKeyToggled(Scene scene, const std::string& path, double time);

/// Replaces the keys of a field. With none, its track goes.
Result<Scene> withKeys(Scene scene, const std::string& path, Keyframes keys);

}  // namespace covey
