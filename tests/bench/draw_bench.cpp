// These time one picture of a sample at each quality, off screen, until its pixels are back from the driver.
#include <benchmark/benchmark.h>
#include <QGuiApplication>

#include "app/player/player.h"
#include "app/render/offscreen_view.h"
#include "tests/support/programs.h"

namespace covey::test {
namespace {

void drawSample(benchmark::State& state, const QString& name, RenderQuality quality) {
    int noArguments = 0;
    const QGuiApplication application(noArguments, nullptr);
    Player player;
    player.open(samplePath(name));
    PlaybackController& playback = *player.playback();
    const QSize size(960, 540);
    playback.pause();
    playback.setRenderQuality(quality);
    playback.camera()->setSize(size);
    while (!playback.snapshot() || !playback.isSettled())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);

    OffscreenView view(size);
    Viewpoint viewpoint = playback.viewpoint();
    viewpoint.isMoving = true;
    const auto draw = [&] {
        // Nothing is drawn again unless it has changed.
        viewpoint.view.eye.origin.x += 0.001F;
        if (!view.draw(playback.sharedSnapshot(), viewpoint, OffscreenView::Output::Picture) || view.read().isNull())
            state.SkipWithError("it cannot be drawn");
    };
    // The first compiles the shaders.
    draw();
    while (state.KeepRunning()) draw();
}

BENCHMARK_CAPTURE(drawSample, GuardsLow, "guards", RenderQuality::Low)->Iterations(5)->UseRealTime();
BENCHMARK_CAPTURE(drawSample, GuardsHigh, "guards", RenderQuality::High)->Iterations(3)->UseRealTime();
BENCHMARK_CAPTURE(drawSample, PlazaLow, "plaza", RenderQuality::Low)->Iterations(5)->UseRealTime();
BENCHMARK_CAPTURE(drawSample, PlazaHigh, "plaza", RenderQuality::High)->Iterations(3)->UseRealTime();
BENCHMARK_CAPTURE(drawSample, PlazaBest, "plaza", RenderQuality::Best)->Iterations(3)->UseRealTime();

}  // namespace
}  // namespace covey::test
