#pragma once

#include <QtQml/qqmlregistration.h>

#include <QObject>
#include <QVariantMap>

#include "core/edit/selection.h"

namespace covey {

class Document;

/// What is selected. It never names an entity that the document lacks.
class SelectionModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    Q_PROPERTY(QString entity READ entity NOTIFY changed)
    /// Rises with each change, so that a binding that calls `has` can depend on it.
    Q_PROPERTY(int revision MEMBER revision_ NOTIFY changed)
    /// Each has a key for the id of every entity that is so.
    Q_PROPERTY(QVariantMap hidden MEMBER hidden_ NOTIFY masksChanged)
    Q_PROPERTY(QVariantMap locked MEMBER locked_ NOTIFY masksChanged)

public:
    explicit SelectionModel(const Document& document);

    const Selection& get() const { return selection_; }
    void set(Selection selection);

    QString entity() const { return QString::fromStdString(selection_.entity); }
    /// Takes an entity's id, or a field path to point at. If it names no entity, the settings come into view.
    Q_INVOKABLE void select(const QString& path);

    Q_INVOKABLE bool has(const QString& id) const { return selection_.has(id.toStdString()); }

    // Hiding and locking are the editor's own, and pass on to children. Neither changes the scene or its motion.
    Q_INVOKABLE void toggleHidden(const QString& id) { toggle(hidden_, id); }
    /// What is locked cannot be picked in the viewport.
    Q_INVOKABLE void toggleLocked(const QString& id) { toggle(locked_, id); }
    QStringList hidden() const { return hidden_.keys(); }
    QStringList locked() const { return locked_.keys(); }
    void setMasks(const QStringList& hidden, const QStringList& locked);
    std::vector<std::string> hiddenIds() const;
    std::vector<std::string> unpickableIds() const;

signals:
    void changed();
    void masksChanged();
    void pointedAt(const std::string& fieldPath);

private:
    void toggle(QVariantMap& ids, const QString& id);

    const Document* document_;
    int revision_ = 1;
    QVariantMap hidden_;
    QVariantMap locked_;
    Selection selection_;
};

}  // namespace covey
