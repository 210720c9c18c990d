#pragma once

#include <QtQml/qqmlregistration.h>

#include <QDir>
#include <QImage>
#include <QVariantList>

namespace covey {

class Document;
class Prompt;
class SelectionModel;
class Viewport;

/// Ready-made things to put in a scene: the user's own, and then Covey's. Each is a scene file.
class PresetShelf : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// Maps of a `path`, a `label`, the URL of a `picture`, and whether it `isOwn`.
    Q_PROPERTY(QVariantList presets MEMBER presets_ NOTIFY changed)

public:
    PresetShelf(const Document& document, const SelectionModel& selection, Viewport& viewport, Prompt& prompt);

    /// The next click in the viewport places it.
    Q_INVOKABLE void pickUp(const QString& path);
    /// Under the name of the selection's first entity.
    Q_INVOKABLE void saveSelection(const QVariant& picture);
    /// One of the user's own, after asking.
    Q_INVOKABLE void remove(const QString& path);

signals:
    void changed();

private:
    void list();

    const Document* document_;
    const SelectionModel* selection_;
    Viewport* viewport_;
    Prompt* prompt_;
    QDir folder_;
    QVariantList presets_;
};

}  // namespace covey
