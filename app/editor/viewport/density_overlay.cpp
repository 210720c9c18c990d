#include "app/editor/viewport/density_overlay.h"

#include <QElapsedTimer>

#include "app/playback/playback_controller.h"
#include "app/render/qt_types.h"
#include "core/edit/walkers/density_map.h"

namespace covey {

DensityOverlay::DensityOverlay(const PlaybackController& playback) : playback_(&playback) {
    connect(this, &DensityOverlay::shownChanged, this, &DensityOverlay::update);
    connect(&playback, &PlaybackController::snapshotChanged, this, [this] {
        isStale_ = isShown_;
        if (isStale_ && !rest_.isActive()) update();
    });
    rest_.setSingleShot(true);
    rest_.callOnTimeout(this, [this] {
        if (isStale_) update();
    });
}

void DensityOverlay::update() {
    QElapsedTimer clock;
    clock.start();
    const RenderSnapshot* snapshot = isShown_ ? playback_->snapshot() : nullptr;
    const DensityMap map = snapshot ? DensityMap::of(*snapshot->list, snapshot->hidden) : DensityMap();
    QByteArray rows;
    rows.reserve(std::ssize(map.cells) * qsizetype{sizeof(InstanceRow)});
    // heat.vert says what the columns hold.
    for (const auto& [corner, heights, densities] : map.cells)
        appendRow(rows, InstanceRow({{heights[0], heights[1], 0},
                                     {heights[2], heights[3], 0},
                                     {map.cellSize, 0, 0},
                                     {corner.x, 0, corner.y}},
                                    {}, densities));
    cells_.setRows(rows);
    highest_ = map.highest;
    isStale_ = false;
    // However large the crowd, the map takes at most a tenth of the window's time.
    rest_.start(int(9 * clock.elapsed()));
    emit updated();
}

}  // namespace covey
