#pragma once

#include <QtQml/qqmlregistration.h>

#include <QAbstractListModel>
#include <vector>
#include "core/scene/entity.h"

namespace covey {

class Document;

/// The scene and then its entities, each followed by its children.
class OutlinerModel : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")

public:
    explicit OutlinerModel(const Document& document);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(rows_.size()); }
    QVariant data(const QModelIndex& index, int role) const override;
    QHash<int, QByteArray> roleNames() const override;

    Q_INVOKABLE int rowOf(const QString& entity) const;
    Q_INVOKABLE QString entityAt(int row) const;
    /// Keeps only those whose name, id or a tag holds the text, and their ancestors.
    Q_INVOKABLE void search(const QString& text);
    /// The ids in the rows from one entity to another.
    std::vector<std::string> between(const QString& first, const QString& last) const;

private:
    struct Row {
        QString entity;
        QString label;
        QString iconName;
        int depth = 0;
        QString members;  ///< How many a spawner makes.
        bool operator==(const Row&) const = default;
    };

    void rebuild();
    std::vector<Row> layOut() const;

    const Document* document_;
    std::vector<Row> rows_;
    std::vector<Entity> listed_;  ///< What the rows were made from.
    QString searched_;
};

}  // namespace covey
