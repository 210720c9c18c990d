#pragma once

#include <memory>

#include <QImage>

#include "app/render/render_bridge.h"

class QQuickWindow;

namespace covey {

/// Whether the window is drawn by the processor, as with Mesa's llvmpipe. Call it on the thread that renders it.
bool isDrawnInSoftware(QQuickWindow& window);

/// A SceneView that draws to a texture of its own, with no window on any screen. It lives on the GUI thread.
class OffscreenView {
public:
    /// As in SceneView.qml.
    enum class Output : std::uint8_t {
        Picture,  ///< sRGB bytes, with straight alpha.
        Light,    ///< Linear half floats, premultiplied, before bloom and tone mapping.
        Depths,   ///< Bytes, as depth.glsl packs them.
    };

    explicit OffscreenView(QSize size);
    ~OffscreenView();
    OffscreenView(const OffscreenView&) = delete;
    OffscreenView& operator=(const OffscreenView&) = delete;

    /// Unless the output is depths, this adds the viewpoint's sample to the mean of those before it, and the output is
    /// of that mean. Returns false if the graphics driver cannot.
    bool draw(std::shared_ptr<const RenderSnapshot> snapshot, const Viewpoint& viewpoint, Output output);
    /// What the last draw gave, or null.
    QImage read();

private:
    struct Parts;

    bool start();
    bool render();

    QSize size_;
    Output output_ = Output::Picture;
    RenderBridge bridge_;
    std::unique_ptr<Parts> parts_;
};

/// In meters, row by row, from `OffscreenView::Output::Depths`. Where there is nothing it is 1e10, as in Blender.
std::vector<float> unpackedDepths(const QImage& packed);

}  // namespace covey
