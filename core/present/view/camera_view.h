#pragma once

#include <glm/trigonometric.hpp>

#include "core/present/draw_list.h"

namespace covey {

/// A view that goes wherever one of the scene's cameras does.
struct CameraView {
    std::string camera;  ///< Its id; empty for the one that the scene has at each moment.
    float widening = 1;  ///< How many times as high as the camera's own frame the view is.

    std::optional<EntityIndex> cameraIn(const DrawList& list) const {
        return camera.empty() ? list.scene().camera : list.scene().find(camera);
    }
    /// For the camera's own view.
    View widened(View view) const {
        if (widening == 1) return view;
        const float height = view.heightAt(1) * widening;
        view.lens.height = height;
        view.lens.fieldOfView = glm::degrees(2 * std::atan(height / 2));
        return view;
    }
    /// `otherwise` if the camera is gone. The size is that of `otherwise` either way.
    View in(const DrawList& list, const View& otherwise) const {
        const std::optional<EntityIndex> index = cameraIn(list);
        return index ? widened(list.viewThrough(*index, otherwise.size)) : otherwise;
    }
};

}  // namespace covey
