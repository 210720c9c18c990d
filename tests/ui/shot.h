#pragma once

#include <glm/vec4.hpp>

#include "app/export/movie.h"
#include "core/geometry/view.h"

namespace covey::test {

/// A frame as an EXR export has it, which tests measure in linear light.
class Shot {
public:
    /// Of a scene's text, which names files by their full paths.
    explicit Shot(std::string_view scene, double seconds = 0, int samples = 4);

    /// Premultiplied, with alpha, where a point of the scene is seen.
    glm::vec4 at(Vec3 point) const { return pixels_.at(indexOf(point)); }
    float depthAt(Vec3 point) const { return frame_.depths.at(indexOf(point)); }
    /// The sum of red along the row of pixels through a point, and the width in meters of those that have any.
    std::pair<float, float> redAcross(Vec3 point) const;

private:
    static constexpr std::size_t side = 200;

    std::size_t indexOf(Vec3 point) const;

    View view_;
    MovieFrame frame_;
    std::vector<glm::vec4> pixels_;
};

/// An orthographic camera that looks down -Z at the origin, and sees `height` meters.
std::string frontCamera(float height, std::string_view moreFields = "");
/// Settings, with no braces round them, under which only a scene's own lights shine.
inline constexpr const char* darkness =
    R"("ground": false, "skyStrength": 0, "skyColor": "#000000", "horizonColor": "#000000")";

}  // namespace covey::test
