#include "tests/ui/shot.h"

#include <QFloat16>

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
    settings.exportWidth = settings.exportHeight = int(side);
    settings.exportSamples = samples;
    OfflineRenderer renderer(playback, settings, true);
    renderer.shoot(seconds, [&](MovieFrame frame) { frame_ = std::move(frame); });
    waitUntil([&] { return !frame_.image.isNull(); }, "the frame");
    // QImage's own conversion loses light that has no alpha.
    pixels_.resize(frame_.depths.size());
    qFloatFromFloat16(&pixels_[0].r, reinterpret_cast<const qfloat16*>(frame_.image.constBits()),
                      4 * std::ssize(pixels_));
    view_ = playback.camera()->view();
}

std::size_t Shot::indexOf(Vec3 point) const {
    const Vec2 pixel = glm::floor(view_.project(point).value_or(Vec2(-1)));
    if (!frame_.image.valid(int(pixel.x), int(pixel.y))) throw std::runtime_error("the point is out of view");
    return std::size_t(pixel.y) * side + std::size_t(pixel.x);
}

std::pair<float, float> Shot::redAcross(Vec3 point) const {
    const float pixelWidth = view_.heightAt(view_.depthOf(point)) / view_.size.y;
    std::pair<float, float> found;
    for (const glm::vec4& pixel : std::span(pixels_).subspan(indexOf(point) / side * side, side)) {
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
