#include "tests/ui/driver.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QQuickItem>
#include <QQuickWindow>
#include <QSet>
#include <QTest>
#include <stdexcept>

#include "app/playback/playback_controller.h"
#include "app/shell/launch.h"

namespace covey::test {
namespace {

QQuickItem* findIn(QQuickItem* item, const QString& name) {
    if (!item->isVisible()) return nullptr;
    if (item->objectName() == name) return item;
    for (QQuickItem* child : item->childItems())
        if (QQuickItem* found = findIn(child, name)) return found;
    return nullptr;
}

QRect areaOf(const QQuickItem& item) { return item.mapRectToScene(item.boundingRect()).toRect(); }

QFileDialog* openDialog() { return qobject_cast<QFileDialog*>(QApplication::activeModalWidget()); }

}  // namespace

void waitUntil(const std::function<bool()>& holds, const char* what) {
    if (!QTest::qWaitFor(holds, 30'000)) throw std::runtime_error(std::string("gave up waiting for ") + what);
}

double flameShare(const QImage& picture) {
    int flame = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const QRgb pixel = picture.pixel(x, y);
            flame += qRed(pixel) > 200 && qRed(pixel) > qBlue(pixel) + 80 ? 1 : 0;
        }
    }
    return double(flame) / picture.width() / picture.height();
}

int colorCount(const QImage& picture) {
    QSet<QRgb> colors;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) colors.insert(picture.pixel(x, y));
    return int(colors.size());
}

int differingPixels(const QImage& first, const QImage& second) {
    int count = 0;
    for (int y = 0; y < first.height(); ++y)
        for (int x = 0; x < first.width(); ++x) count += first.pixel(x, y) != second.pixel(x, y) ? 1 : 0;
    return count;
}

Driver::Driver(const QString& qmlFile, QObject& backend, PlaybackController& playback)
    : main_(qmlFile, backend, {.size = {1280, 720}}), playback_(&playback) {
    if (!main_.window()) throw std::runtime_error("the window did not load");
    waitUntil([&] { return window().isExposed(); }, "the window");
    activate();
}

void Driver::activate() {
    window().requestActivate();
    waitUntil([&] { return window().isActive(); }, "the focus");
    settle();
}

QQuickItem* Driver::find(const QString& name) const { return findIn(window().contentItem(), name); }

void Driver::scrollShelfTo(const QString& name) const {
    QQuickItem* shelf = find("presets");
    // Only the presets in view have items. A saved one arrives later, with its picture.
    const auto isBroughtIntoView = [&] {
        for (int index = 0; index < shelf->property("count").toInt(); ++index) {
            constexpr int contain = 4;  // GridView.Contain
            QMetaObject::invokeMethod(shelf, "positionViewAtIndex", Q_ARG(int, index), Q_ARG(int, contain));
            if (const QQuickItem* item = find(name); item && areaOf(*shelf).contains(areaOf(*item).center()))
                return true;
        }
        return false;
    };
    waitUntil(isBroughtIntoView, qPrintable(name));
}

QPoint Driver::reach(const QString& name, double across) const {
    if (name.startsWith("preset ")) scrollShelfTo(name);
    if (!find(name)) {
        waitUntil([&] { return find(name) != nullptr; }, qPrintable(name));
        waitForFrame();
    }
    const QQuickItem* item = find(name);
    QQuickItem* inspector = find("inspector");
    if (inspector && inspector->isAncestorOf(item)) {
        waitUntil([&] { return !inspector->property("revealing").toBool(); }, "the inspector's own scrolling");
        waitForFrame();
        item = find(name);
        const QRect area = areaOf(*inspector);
        for (int tries = 0; tries < 50 && !area.contains(areaOf(*item)); ++tries)
            scroll({area.left() + 4, area.center().y()}, areaOf(*item).top() < area.top() ? 1 : -1);
    }
    return item->mapToScene({item->width() * across, item->height() / 2}).toPoint();
}

QPoint Driver::pixelOf(Vec3 point) const {
    const Vec2 pixel = playback_->camera()->view().project(point).value_or(Vec2(-1));
    return find("playback")->mapToScene({pixel.x, pixel.y}).toPoint();
}

void Driver::click(QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    QTest::mouseMove(&window(), at);
    QTest::mouseClick(&window(), button, modifiers, at);
    settle();
}

void Driver::hover(QPoint at) {
    QTest::mouseMove(&window(), at);
    settle();
}

void Driver::stroke(const std::vector<QPoint>& points) {
    QTest::mouseMove(&window(), points.front());
    QTest::mousePress(&window(), Qt::LeftButton, {}, points.front());
    for (const QPoint point : points) QTest::mouseMove(&window(), point);
    release(points.back());
}

void Driver::pressAndMove(QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    QTest::mouseMove(&window(), from);
    QTest::mousePress(&window(), button, modifiers, from);
    for (int step = 1; step <= 4; ++step)
        QTest::mouseEvent(QTest::MouseMove, &window(), Qt::NoButton, modifiers, from + (to - from) * step / 4);
    settle();
}

void Driver::release(QPoint at, Qt::MouseButton button) {
    QTest::mouseRelease(&window(), button, {}, at);
    settle();
}

void Driver::drag(QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    pressAndMove(from, to, button, modifiers);
    release(to, button);
}

void Driver::drop(const QString& path, QPoint at) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window(), &enter);
    QDropEvent drop(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window(), &drop);
    settle();
}

void Driver::scroll(QPoint at, int notches) const {
    QWheelEvent event(at, window().mapToGlobal(at), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
    // A list goes by the time between two turns of the wheel.
    event.setTimestamp(quint64(QDeadlineTimer::current().deadline()));
    QCoreApplication::sendEvent(&window(), &event);
}

void Driver::press(const QKeySequence& keys) {
    QTest::keySequence(&window(), keys);
    settle();
}

void Driver::choose(const QString& key) {
    for (int step = 0; step < 100; ++step) {
        const QQuickItem* option = find("option " + key);
        if (option && option->property("highlighted").toBool()) {
            settle();
            click(option->mapToScene(option->boundingRect().center()).toPoint());
            return;
        }
        QTest::keyClick(&window(), Qt::Key_Down);
    }
    throw std::runtime_error("there is no option " + key.toStdString());
}

void Driver::hold(Qt::Key key) const { QTest::keyPress(&window(), key); }

void Driver::letGo(Qt::Key key) const { QTest::keyRelease(&window(), key); }

void Driver::type(const QString& text) const {
    for (const QChar character : text) QTest::keyClick(&window(), character.toLatin1());
}

void Driver::chooseFile(const QString& path) {
    waitUntil([] { return openDialog() != nullptr; }, "a file dialog");
    auto* name = openDialog()->findChild<QWidget*>("fileNameEdit");
    if (!path.isEmpty()) {
        QTest::keySequence(name, QKeySequence::SelectAll);
        QTest::sendKeyEvent(QTest::Click, name, Qt::Key_unknown, path, {});
    }
    QTest::keyClick(name, Qt::Key_Return);
    waitUntil([] { return openDialog() == nullptr; }, "the file dialog to close");
    activate();
}

QImage Driver::viewPicture() {
    settle();
    waitUntil(
        [&] {
            return playback_->isPlaying() || playback_->transport().isPreviewing() || !playback_->viewpoint().isMoving;
        },
        "smooth edges");
    // Without the bars and the axes that float at its edges.
    return window().grabWindow().copy(areaOf(*find("playback")).adjusted(0, 90, -110, -70));
}

void Driver::settle() {
    QCoreApplication::processEvents();
    waitUntil([&] { return playback_->isPlaying() || playback_->isSettled(); }, "the simulation");
    waitForFrame();
}

void Driver::waitForFrame() const {
    bool isDrawn = false;
    const auto connection = QObject::connect(&window(), &QQuickWindow::afterAnimating, [&] { isDrawn = true; });
    window().update();
    waitUntil([&] { return isDrawn || !window().isVisible(); }, "a frame");
    QObject::disconnect(connection);
}

}  // namespace covey::test
