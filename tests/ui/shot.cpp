#include "tests/ui/shot.h"

#include "app/playback/offline_renderer.h"
#include "app/player/player.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"
#include "tests/ui/driver.h"

namespace covey::test {

Shot::Shot(std::string_view scene, double seconds, int samples) {
    const Folder folder;
    Player player;
    if (const Problems problems = player.open(folder.write("a.json", scene)); !problems.empty())
        throw std::runtime_error(describe(problems));
    PlaybackController& playback = *player.playback();
    playback.pause();
    Settings settings = playback.scene()->settings;
    settings.exportWidth = settings.exportHeight = 200;
    settings.exportSamples = samples;
    OfflineRenderer renderer(playback, settings, true);
    renderer.shoot(seconds, [&](MovieFrame frame) { frame_ = std::move(frame); });
    waitUntil([&] { return !frame_.image.isNull(); }, "the frame");
    frame_.image.convertTo(QImage::Format_RGBA32FPx4);
    view_ = playback.camera()->view();
}

QPoint Shot::pixelOf(Vec3 point) const {
    const Vec2 pixel = view_.project(point).value_or(Vec2(-1));
    if (!frame_.image.valid(int(pixel.x), int(pixel.y))) throw std::runtime_error("the point is out of view");
    return {int(pixel.x), int(pixel.y)};
}

glm::vec4 Shot::at(Vec3 point) const {
    const QPoint pixel = pixelOf(point);
    return reinterpret_cast<const glm::vec4*>(frame_.image.constScanLine(pixel.y()))[pixel.x()];
}

float Shot::depthAt(Vec3 point) const {
    const QPoint pixel = pixelOf(point);
    return frame_.depths.at(std::size_t(pixel.y()) * std::size_t(frame_.image.width()) + std::size_t(pixel.x()));
}

std::pair<float, float> Shot::redAcross(Vec3 point) const {
    const float pixelWidth = view_.heightAt(view_.depthOf(point)) / view_.size.y;
    std::pair<float, float> found;
    for (const glm::vec4& pixel :
         std::span(reinterpret_cast<const glm::vec4*>(frame_.image.constScanLine(pixelOf(point).y())),
                   std::size_t(frame_.image.width()))) {
        found.first += pixel.r * pixelWidth;
        found.second += pixel.r > 0.004F ? pixelWidth : 0;
    }
    return found;
}

std::string frontCamera(float height, std::string_view moreFields) {
    return filled(R"({"id": "eye", "components": {"transform": {"position": [0, 0, 10]},
        "camera": {"projection": "orthographic", "height": %1 %2}}})",
                  height, moreFields);
}

}  // namespace covey::test
