#pragma once

#include <QObject>
#include <QPoint>
#include <QString>
#include <cstdint>
#include <map>
#include <random>
#include <vector>

#include "tests/ui/driver.h"

class QWindow;

namespace covey::test {

/// Works a window at random. It dismisses every other window, so it never chooses a file.
class Monkey : public QObject {
public:
    Monkey(Driver& driver, std::uint32_t seed);

    /// One click, drag, scroll, key or typed text.
    void act();
    /// How many clicks and drags it has aimed at each part of the window.
    const std::map<QString, int>& aimed() const { return aimed_; }
    /// From 0 to `count` - 1.
    int below(std::int64_t count) { return int(random_() % std::uint64_t(count)); }

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    template <typename List>
    auto oneOf(const List& list) {
        return *std::next(std::begin(list), below(std::ssize(list)));
    }
    bool chance(int percent) { return below(100) < percent; }

    QPoint pointIn(const QRect& area);
    QPoint aim();
    Qt::MouseButton button();
    Qt::KeyboardModifiers modifiers();

    void click();
    void drag();
    void scroll();
    void pressKey();
    void typeText();
    void tidyUp();

    Driver* driver_;
    QWindow* window_;
    std::mt19937 random_;
    std::map<QString, int> aimed_;
};

}  // namespace covey::test
