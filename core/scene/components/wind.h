#pragma once

#include <cstdint>
#include <string>
#include "core/base/math/vec.h"

namespace covey {

struct TypeDescriptor;

enum class WindFlow : std::uint8_t { Steady, Vortex, Turbulence, Path };

struct Wind {
    WindFlow flow = WindFlow::Steady;
    Vec3 direction{1, 0, 0};
    float speed = 6;
    float radius = 3;
    float widening = 0;
    float updraft = 0;
    float inflow = 0;
    float eddySize = 4;
    float eddySeconds = 3;
    float gusts = 0.4F;
    float gustSeconds = 3;
    float gustSize = 20;
    std::string volume;
    std::string path;

    /// In the entity's own axes: where a steady flow goes, or what a vortex turns about.
    Vec3 axis() const { return flow == WindFlow::Vortex ? worldUp : direction; }

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
