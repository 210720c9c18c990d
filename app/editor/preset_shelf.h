#pragma once

#include <QtQml/qqmlregistration.h>

#include <QObject>
#include <QVariantList>

namespace covey {

class Viewport;

/// Ready-made things to put in a scene. Each is a scene file.
class PresetShelf : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// Maps of a `path`, a `label` and the URL of a `picture`.
    Q_PROPERTY(QVariantList presets MEMBER presets_ NOTIFY changed)

public:
    explicit PresetShelf(Viewport& viewport);

    /// The next click in the viewport places it.
    Q_INVOKABLE void pickUp(const QString& path);

signals:
    void changed();

private:
    Viewport* viewport_;
    QVariantList presets_;
};

}  // namespace covey
