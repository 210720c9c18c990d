#include "app/shell/main_window.h"

#include <QApplication>
#include <QFont>
#include <QMouseEvent>
#include <QPalette>
#include <QQmlApplicationEngine>
#include <QQuickItem>
#include <QQuickWindow>

#include "app/files/images/image_codec.h"
#include "app/shell/launch.h"

namespace covey {
namespace {

/// File dialogs are widgets, where the desktop has none of its own.
void styleWidgets(const QObject& theme) {
    const auto color = [&](const char* name) { return theme.property(name).value<QColor>(); };
    QPalette palette(color("raised"), color("panel"));
    palette.setColor(QPalette::Base, color("sunken"));
    palette.setColor(QPalette::Highlight, color("accent"));
    palette.setColor(QPalette::Link, color("accent"));
    palette.setColor(QPalette::PlaceholderText, color("faintText"));
    palette.setColor(QPalette::HighlightedText, color("sunken"));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, color("text"));
        palette.setColor(QPalette::Disabled, role, color("faintText"));
    }
    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QApplication::setFont(theme.property("body").value<QFont>());
}

/// Enters what has been typed into a TextBox before a press elsewhere acts, even on something that takes no focus.
class TypingFinisher : public QObject {
public:
    explicit TypingFinisher(QQuickWindow& window) : QObject(&window), window_(&window) {
        window.installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::MouseButtonPress) return false;
        QQuickItem* box = window_->activeFocusItem();
        const auto* press = dynamic_cast<const QMouseEvent*>(event);
        if (press && box && box->property("edited").toBool() && !box->contains(box->mapFromScene(press->position())))
            QMetaObject::invokeMethod(box, "commit");
        return false;
    }

private:
    QQuickWindow* window_;
};

}  // namespace

MainWindow::MainWindow(const QString& qmlFile, QObject& backend, const Launch& launch)
    : engine_(std::make_unique<QQmlApplicationEngine>()) {
    engine_->addImportPath("qrc:/qt/qml");
    engine_->setInitialProperties({{"backend", QVariant::fromValue(&backend)}});
    engine_->load(QUrl("qrc:/qt/qml/" + qmlFile));
    window_ = qobject_cast<QQuickWindow*>(engine_->rootObjects().value(0));
    if (!window_) return;
    styleWidgets(*window_->property("theme").value<QObject*>());
    new TypingFinisher(*window_);
    if (launch.size.isValid()) {
        window_->setMinimumSize(window_->minimumSize().boundedTo(launch.size));
        window_->resize(launch.size);
    }
    window_->setVisibility(launch.isFullScreen ? QWindow::FullScreen : QWindow::Windowed);
}

MainWindow::~MainWindow() = default;

std::optional<Problem> MainWindow::saveScreenshot(const QString& path) const {
    const QImage picture = window_->grabWindow();
    if (picture.isNull())
        return Problem{"", "the window could not be drawn; it needs OpenGL, Vulkan, Metal or Direct3D"};
    return savePng(picture, path);
}

}  // namespace covey
