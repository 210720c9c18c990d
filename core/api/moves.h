#pragma once

#include <map>
#include <memory>
#include <string>
#include "core/scene/resolved_scene.h"

namespace covey {

/// By id, the transforms that a program has given to entities without members.
using Moves = std::map<std::string, Transform, std::less<>>;

/// The scene with those transforms. Unlike an edit of them, this starts no members again.
/// `before`, if there is one, has the same entities as they were a tick ago; what has moved remembers where it was.
std::shared_ptr<const ResolvedScene> withMoves(const std::shared_ptr<const ResolvedScene>& scene, const Moves& moves,
                                               const ResolvedScene* before = nullptr);

}  // namespace covey
