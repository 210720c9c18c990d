#include "app/render/offscreen_view.h"

#include <QFloat16>
#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuickItem>
#include <QQuickRenderControl>
#include <QQuickRenderTarget>
#include <QQuickWindow>

// QRhi is private before Qt 6.6, so it is kept to this file.
#if QT_VERSION >= QT_VERSION_CHECK(6, 6, 0)
#include <rhi/qrhi.h>
#else
#include <private/qrhi_p.h>
#endif

namespace covey {
namespace {

QRhi* rhiOf(QQuickWindow& window) {
    return static_cast<QRhi*>(window.rendererInterface()->getResource(&window, QSGRendererInterface::RhiResource));
}

}  // namespace

bool isDrawnInSoftware(QQuickWindow& window) {
    const QRhi* rhi = rhiOf(window);
    if (!rhi) return true;
    // OpenGL does not tell the type of a device.
    const QRhiDriverInfo driver = rhi->driverInfo();
    return driver.deviceType == QRhiDriverInfo::CpuDevice || driver.deviceName.contains("llvmpipe") ||
           driver.deviceName.contains("softpipe") || driver.deviceName.contains("SwiftShader");
}

/// Each is destroyed before those that it uses.
struct OffscreenView::Parts {
    QQmlEngine engine;
    QQuickRenderControl control;
    QQuickWindow window{&control};
    std::unique_ptr<QRhiTexture> texture;
    std::unique_ptr<QRhiRenderBuffer> depthBuffer;
    std::unique_ptr<QRhiRenderPassDescriptor> pass;
    std::unique_ptr<QRhiTextureRenderTarget> target;
    std::unique_ptr<QObject> view;
};

OffscreenView::OffscreenView(QSize size) : size_(size) {}

OffscreenView::~OffscreenView() = default;

bool OffscreenView::start() {
    parts_ = std::make_unique<Parts>();
    auto& [engine, control, window, texture, depthBuffer, pass, target, view] = *parts_;
    window.resize(size_);
    window.setColor(Qt::transparent);
    QRhi* rhi = control.initialize() ? rhiOf(window) : nullptr;
    if (!rhi || std::max(size_.width(), size_.height()) > rhi->resourceLimit(QRhi::TextureSizeMax)) return false;
    texture.reset(
        rhi->newTexture(QRhiTexture::RGBA16F, size_, 1, QRhiTexture::RenderTarget | QRhiTexture::UsedAsTransferSource));
    depthBuffer.reset(rhi->newRenderBuffer(QRhiRenderBuffer::DepthStencil, size_));
    if (!texture->create() || !depthBuffer->create()) return false;
    target.reset(rhi->newTextureRenderTarget({QRhiColorAttachment(texture.get()), depthBuffer.get()}));
    pass.reset(target->newCompatibleRenderPassDescriptor());
    target->setRenderPassDescriptor(pass.get());
    if (!target->create()) return false;
    window.setRenderTarget(QQuickRenderTarget::fromRhiRenderTarget(target.get()));

    engine.addImportPath("qrc:/qt/qml");
    QQmlComponent component(&engine, QUrl("qrc:/qt/qml/Covey/Render/SceneView.qml"));
    view.reset(component.createWithInitialProperties({{"bridge", QVariant::fromValue(&bridge_)},
                                                      {"width", size_.width()},
                                                      {"height", size_.height()},
                                                      {"pixelRatio", 1}}));
    if (view) view->setProperty("parent", QVariant::fromValue(window.contentItem()));
    return view != nullptr;
}

bool OffscreenView::render() {
    QQuickRenderControl& control = parts_->control;
    control.polishItems();
    control.beginFrame();
    control.sync();
    control.render();
    control.endFrame();
    return !rhiOf(parts_->window)->isDeviceLost();
}

bool OffscreenView::draw(std::shared_ptr<const RenderSnapshot> snapshot, const Viewpoint& viewpoint, Output output) {
    bridge_.show(std::move(snapshot), viewpoint);
    if (!parts_ && !start()) return false;
    output_ = output;
    parts_->view->setProperty("output", int(output));
    return render();
}

QImage OffscreenView::read() {
    QRhi& rhi = *rhiOf(parts_->window);
    QRhiCommandBuffer* commands = nullptr;
    if (rhi.beginOffscreenFrame(&commands) != QRhi::FrameOpSuccess) return {};
    QRhiReadbackResult result;
    QRhiResourceUpdateBatch* download = rhi.nextResourceUpdateBatch();
    download->readBackTexture(parts_->texture.get(), &result);
    commands->resourceUpdate(download);
    if (rhi.endOffscreenFrame() != QRhi::FrameOpSuccess || result.data.isEmpty()) return {};
    const QImage halves(reinterpret_cast<const uchar*>(result.data.constData()), size_.width(), size_.height(),
                        QImage::Format_RGBA16FPx4);
    // Qt's own flips and conversions may go by way of premultiplied colors, which loses faint ones and additive light.
    QImage picture(size_, output_ == Output::Light ? QImage::Format_RGBA16FPx4 : QImage::Format_RGBA8888);
    for (int row = 0; row < picture.height(); ++row) {
        const std::span values(reinterpret_cast<const qfloat16*>(halves.constScanLine(row)),
                               4 * std::size_t(size_.width()));
        uchar* line = picture.scanLine(rhi.isYUpInFramebuffer() ? size_.height() - 1 - row : row);
        if (output_ == Output::Light)
            std::ranges::copy(values, reinterpret_cast<qfloat16*>(line));
        else
            std::ranges::transform(values, line,
                                   [](float value) { return uchar(std::lround(255 * std::clamp(value, 0.F, 1.F))); });
    }
    return picture;
}

std::vector<float> unpackedDepths(const QImage& packed) {
    std::vector<float> depths;
    for (const glm::u8vec4 texel :
         std::span(reinterpret_cast<const glm::u8vec4*>(packed.constBits()), std::size_t(packed.sizeInBytes() / 4)))
        depths.push_back(texel.r == 255 ? 1e10F : std::exp2(glm::dot(Vec3(texel), Vec3(65536, 256, 1)) / 524288 - 10));
    return depths;
}

}  // namespace covey
