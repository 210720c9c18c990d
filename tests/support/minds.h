#pragma once

#include <gmock/gmock.h>

#include "core/scene/resolve/resolve.h"
#include "core/sim/frame.h"
#include "core/sim/slot_finder.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {

inline constexpr std::string_view person =
    R"("agent": {"radius": 0.25, "height": 1.8, "maxSpeed": 2, "plane": "xz", "walks": true, "solid": true})";

inline std::string at(Vec3 place) {
    return filled(R"("transform": {"position": [%1, %2, %3]})", place.x, place.y, place.z);
}

inline EntityText box(const std::string& id, Vec3 middle, Vec3 size) {
    return {id, at(middle) + filled(R"(, "obstacle": {"size": [%1, %2, %3]})", size.x, size.y, size.z)};
}

inline MemberView mindOf(const World& world, std::string_view id = "a") {
    return Frame(world).mindOf(world.scene().find(id).value()).value();  // NOLINT(bugprone-unchecked-optional-access)
}

/// Of the living, in the order of their indexes.
inline std::vector<double> valuesOf(const World& world, std::string_view name, std::string_view id = "a") {
    const MemberView members = mindOf(world, id);
    std::vector<double> values;
    for (const std::uint32_t slot : SlotFinder(members.indexes()).inOrder())
        values.push_back(MemberView::roundedValue(members.values(name)[slot]));
    return values;
}

inline double valueOf(const Trial& trial, std::string_view name, std::string_view id = "a") {
    return valuesOf(trial.world(), name, id).at(0);
}

/// What is said of a scene with one entity.
inline std::string problemsOf(std::string_view components) {
    return describe(loadScene(soloText(components)).problems());
}

}  // namespace covey::test
