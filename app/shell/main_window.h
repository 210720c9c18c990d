#pragma once

#include <QString>
#include <memory>
#include <optional>

#include "core/base/problem.h"

class QObject;
class QQmlApplicationEngine;
class QQuickWindow;

namespace covey {

struct Launch;

/// A program's QML window, shown as its launch asks.
class MainWindow {
public:
    /// `qmlFile` is under /qt/qml. Its root's `backend` is set to the object, which must outlive the window.
    MainWindow(const QString& qmlFile, QObject& backend, const Launch& launch);
    ~MainWindow();
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;

    /// Null if it did not load, as when a QML module is not installed; Qt has then said why.
    QQuickWindow* window() const { return window_; }

    std::optional<Problem> saveScreenshot(const QString& path) const;

private:
    std::unique_ptr<QQmlApplicationEngine> engine_;
    QQuickWindow* window_ = nullptr;
};

}  // namespace covey
