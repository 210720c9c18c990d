#pragma once

#include "core/drawing/light_uniforms.h"
#include "core/drawing/pass_uniforms.h"
#include "core/present/presenter.h"
#include "core/present/view/extent.h"
#include "core/present/view/orbit.h"

namespace covey {

/// A page's camera, and the picture that it sees. As in the player, the camera is the scene's until the user moves it.
class PageView {
public:
    View view() const;
    /// In the pixels that drags and pointers count in.
    void resize(Vec2 size);
    /// From the next picture on.
    void goHome() { isHomeward_ = true; }
    void move(Vec2 turn, Vec2 pan, float zoom);
    /// Until it goes home, it looks through a camera of the page's own.
    void lookThrough(const AffineTransform& eye, const Camera& lens);

    /// Returns the JSON that src/draw/frame.ts describes. What that points to lasts until the next call, and no address
    /// in it means something else in the next.
    std::string draw(const Frame& frame, const ImageDecoder& images, RenderQuality quality, float pixelRatio,
                     bool isTransparent);

private:
    /// All that a picture's JSON points to.
    struct Picture {
        std::unique_ptr<const PackedScene> packed;
        LightUniforms light;
        std::vector<glm::mat4> matrices;
    };

    void follow(const DrawList& list);

    Presenter presenter_;
    Orbit orbit_;
    Vec2 size_{1280, 720};
    bool isHomeward_ = true;
    bool followsScene_ = false;
    std::optional<View> fixed_;     ///< The scene's camera, or the page's.
    std::optional<Extent> framed_;  ///< Until the user moves, this stays in view as the size changes.
    Picture picture_;
};

}  // namespace covey
