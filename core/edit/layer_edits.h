#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/base/problem.h"
#include "core/edit/transform_edits.h"

namespace covey {

// Edits of an entity's layers. `members` are rising indexes.

/// The members that a layer names, in that form.
std::vector<std::uint32_t> membersOfLayer(const Layer& layer);
/// The field path of the entity's last layer that has just these members, applies at that time, and does not hide them.
std::optional<std::string> layerPathOf(const Scene& scene, const std::string& id,
                                       std::span<const std::uint32_t> members, double time);

struct AddedLayer {
    Result<Scene> scene;
    std::string path;
};
/// A layer that changes nothing yet. Its id is `name`, with a number if that is taken.
AddedLayer withLayer(const Scene& scene, const std::string& id, std::span<const std::uint32_t> members,
                     const std::string& name);
Result<Scene> withLayerMembers(Scene scene, const std::string& layerPath, std::span<const std::uint32_t> members);
/// Moves or scales the members by their layer, which is added if they have none.
Result<Scene> withMembersChanged(const Scene& scene, const std::string& id, std::span<const std::uint32_t> members,
                                 const TransformChange& change, double time);

/// The scene that a take of these entities is written from. Their layers and hidden members stay the scene's, so that
/// they can still be changed, and so they must not be in the take too.
Result<Scene> withoutRetouching(const Scene& scene, const std::vector<std::string>& ids);

}  // namespace covey
