#include "tests/ui/monkey.h"

#include <QApplication>
#include <QQuickItem>
#include <QQuickWindow>
#include <QTest>
#include <QWidget>
#include <array>

namespace covey::test {
namespace {

/// Where the things that take a click show, by the part of the window that they are in.
using ClickAreas = std::map<QString, std::vector<QRect>>;

QString partOf(const QQuickItem& item, const QString& outer) {
    if (item.inherits("QQuickPopupItem")) return "popup";
    if (item.inherits("QQuickMenuBar")) return "menus";
    const QString name = item.objectName();
    if (name.startsWith("tool ")) return "tools";
    const bool isPart = QStringList{"inspector", "outliner", "presets", "dock", "viewport"}.contains(name);
    return isPart && outer != "popup" ? name : outer;
}

void gatherAreas(const QQuickItem& item, QRect shown, const QString& outer, ClickAreas& areas) {
    if (!item.isVisible() || !item.isEnabled()) return;
    const QString part = partOf(item, outer);
    const QRect area = item.mapRectToScene(item.boundingRect()).toRect() & shown;
    if (item.clip()) shown = area;
    const bool takesClicks =
        item.inherits("QQuickMouseArea") || item.inherits("QQuickAbstractButton") || item.inherits("QQuickTextInput");
    if (takesClicks && !area.isEmpty()) areas[part].push_back(area);
    for (const QQuickItem* child : item.childItems()) gatherAreas(*child, shown, part, areas);
}

ClickAreas clickAreasIn(const QQuickWindow& window) {
    ClickAreas areas;
    gatherAreas(*window.contentItem(), {{}, window.size()}, "other", areas);
    return areas;
}

/// What is being typed, if a field has the focus.
std::optional<QString> textInHand() {
    const QObject* focused = QGuiApplication::focusObject();
    if (!focused || !focused->inherits("QQuickTextInput")) return std::nullopt;
    return focused->property("text").toString();
}

}  // namespace

Monkey::Monkey(Driver& driver, std::uint32_t seed) : driver_(&driver), window_(&driver.window()), random_(seed) {
    window_->installEventFilter(this);
}

bool Monkey::eventFilter(QObject* /*watched*/, QEvent* event) {
    // Quit would end the run.
    if (event->type() != QEvent::Close) return false;
    event->ignore();
    return true;
}

void Monkey::act() {
    if (textInHand() && chance(60))
        typeText();
    else if (chance(clickAreasIn(driver_->window()).contains("popup") ? 80 : 50))
        click();
    else if (chance(40))
        drag();
    else if (chance(20))
        scroll();
    else
        pressKey();
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    tidyUp();
}

QPoint Monkey::pointIn(const QRect& area) {
    const int x = below(area.width());
    return area.topLeft() + QPoint(x, below(area.height()));
}

QPoint Monkey::aim() {
    const QRect whole({}, window_->size());
    if (chance(10)) return pointIn(whole);
    const ClickAreas areas = clickAreasIn(driver_->window());
    // The inspector has by far the most to try, and the viewport is where tools work.
    QString part = oneOf(std::array{"inspector", "inspector", "inspector", "inspector", "viewport", "viewport", "menus",
                                    "tools", "outliner", "presets", "dock", "other"});
    if (areas.contains("popup") && chance(85)) part = "popup";
    if (!areas.contains(part)) return pointIn(whole);
    ++aimed_[part];
    return pointIn(oneOf(areas.at(part)));
}

Qt::MouseButton Monkey::button() {
    return chance(85) ? Qt::LeftButton : oneOf(std::array{Qt::RightButton, Qt::RightButton, Qt::MiddleButton});
}

Qt::KeyboardModifiers Monkey::modifiers() {
    return chance(85) ? Qt::NoModifier : oneOf(std::array{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier});
}

void Monkey::click() {
    const QPoint at = aim();
    const Qt::MouseButton pressed = button();
    const Qt::KeyboardModifiers held = modifiers();
    QTest::mouseMove(window_, at);
    QTest::mouseEvent(chance(5) ? QTest::MouseDClick : QTest::MouseClick, window_, pressed, held, at);
}

void Monkey::drag() {
    const QPoint from = aim();
    const QPoint to =
        chance(50) ? aim() : pointIn(QRect(from - QPoint(90, 90), QSize(180, 180)) & QRect({}, window_->size()));
    const Qt::MouseButton pressed = button();
    const Qt::KeyboardModifiers held = modifiers();
    QTest::mouseMove(window_, from);
    QTest::mousePress(window_, pressed, held, from);
    for (int step = 1; step <= 3; ++step) {
        QTest::mouseEvent(QTest::MouseMove, window_, Qt::NoButton, held, from + (to - from) * step / 3);
        // Such as Undo or Delete, which take away what is being dragged.
        if (step == 2 && chance(20)) pressKey();
    }
    QTest::mouseRelease(window_, pressed, held, to);
}

void Monkey::scroll() {
    const QPoint at = aim();
    driver_->scroll(at, below(13) - 8);
}

void Monkey::pressKey() {
    static const QStringList keys =
        QString(
            "Q W E R 1 2 3 4 5 6 7 8 A S D H L F C K T , . [ ] Return Return Backspace Esc Esc Del F2 F5 Home Menu "
            "Space Space Shift+Space Shift+F Tab Tab Tab Shift+Tab Up Down Down Left Right Ctrl+Z Ctrl+Z Ctrl+Z "
            "Ctrl+Y Ctrl+Shift+Z Ctrl+A Ctrl+C Ctrl+X Ctrl+V Ctrl+D Ctrl+F Ctrl+L Ctrl+1 Ctrl+2 Ctrl+3 Ctrl+4 Ctrl+S "
            "Ctrl+Shift+S Ctrl+O Ctrl+I Ctrl+E Ctrl+N Alt+E Alt+N")
            .split(' ');
    QTest::keySequence(window_, QKeySequence(oneOf(keys)));
    tidyUp();
}

void Monkey::typeText() {
    driver_->type(oneOf(std::array{"0", "1", "-1", "2,5", "0.01", "7", "40", "300", "1e9", "-1e30", "1e-30", "nan", " ",
                                   "a b", "$speed", "<b>", "#ff8000", "C4"}));
    if (chance(85)) QTest::keyClick(window_, chance(80) ? Qt::Key_Return : Qt::Key_Tab);
}

void Monkey::tidyUp() {
    for (QWidget* widget : QApplication::topLevelWidgets())
        if (widget->isVisible()) widget->close();
    for (QWindow* other : QGuiApplication::topLevelWindows())
        if (other != window_ && other->isVisible()) other->close();
    waitUntil(
        [this] {
            if (!window_->isActive()) window_->requestActivate();
            return window_->isActive();
        },
        "the focus");
    // A pasted path could send an export to another folder.
    if (textInHand().value_or("").contains('/')) QTest::keyClick(window_, Qt::Key_Escape);
}

}  // namespace covey::test
