#pragma once

#include <QtQml/qqmlregistration.h>

#include <QObject>

#include "core/edit/selection.h"

namespace covey {

class Document;

/// What is selected. It never names an entity that the document lacks.
class SelectionModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    Q_PROPERTY(QString entity READ entity NOTIFY changed)

public:
    explicit SelectionModel(const Document& document);

    const Selection& get() const { return selection_; }
    void set(Selection selection);

    QString entity() const { return QString::fromStdString(selection_.entity); }
    /// Takes an entity's id, or a field path to point at. If it names no entity, the settings come into view.
    Q_INVOKABLE void select(const QString& path);

signals:
    void changed();
    void pointedAt(const std::string& fieldPath);

private:
    const Document* document_;
    Selection selection_;
};

}  // namespace covey
