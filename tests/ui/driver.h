#pragma once

#include <QImage>
#include <QKeySequence>
#include <QPoint>
#include <QString>
#include <functional>
#include <vector>

#include "app/shell/main_window.h"
#include "core/base/math/vec.h"

class QQuickItem;

namespace covey {
class PlaybackController;
}

namespace covey::test {

/// Runs the event loop until it holds. Throws, which fails the test, if that takes half a minute.
void waitUntil(const std::function<bool()>& holds, const char* what);

/// The share of the picture's pixels, from 0 to 1, that are the color of flame.
double flameShare(const QImage& picture);
int colorCount(const QImage& picture);
/// The two have the same size.
int differingPixels(const QImage& first, const QImage& second);

/// A program's real window, worked with mouse and key events. Items go by their `objectName`.
class Driver {
public:
    Driver(const QString& qmlFile, QObject& backend, PlaybackController& playback);

    QQuickWindow& window() const { return *main_.window(); }
    /// Null if no such item is visible.
    QQuickItem* find(const QString& name) const;
    /// Scrolls the inspector with the wheel, if need be, to bring it into view. `across` is from 0, its left, to 1.
    QPoint reach(const QString& name, double across = 0.5) const;
    /// Where a point of the scene is in the window.
    QPoint pixelOf(Vec3 point) const;

    void click(QPoint at, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void hover(QPoint at);
    /// With the left button, through all the points.
    void stroke(const std::vector<QPoint>& points);
    void click(const QString& name) { click(reach(name)); }
    /// Clicks the option with this key in the list that is open, after scrolling to it.
    void choose(const QString& key);
    void hold(Qt::Key key) const;
    void letGo(Qt::Key key) const;
    void pressAndMove(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
                      Qt::KeyboardModifiers modifiers = {});
    void release(QPoint at, Qt::MouseButton button = Qt::LeftButton);
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void drop(const QString& path, QPoint at);
    void scroll(QPoint at, int notches) const;
    void press(const QKeySequence& keys);
    void type(const QString& text) const;
    /// Types a path into the file dialog that is open, and accepts it. With none, it accepts what is proposed.
    void chooseFile(const QString& path);

    /// What the 3D view shows.
    QImage viewPicture();
    /// Lets layouts and, unless it is playing, the simulation catch up.
    void settle();
    /// Items take their places when a frame is prepared.
    void waitForFrame() const;

private:
    void scrollShelfTo(const QString& name) const;
    void activate();

    MainWindow main_;
    PlaybackController* playback_;
};

}  // namespace covey::test
