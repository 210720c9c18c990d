#pragma once

#include <QAbstractListModel>
#include <map>

#include "app/editor/inspector/inspector_row.h"

namespace covey {

class Document;
class SelectionModel;

/// The rows for the selection. A row lives for as long as it is shown, so a drag or typing outlasts each edit.
class InspectorModel : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")

public:
    InspectorModel(Document& document, const SelectionModel& selection);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(rows_.size()); }
    QVariant data(const QModelIndex& index, int /*role*/) const override {
        return QVariant::fromValue(rows_.at(index.row()));
    }
    QHash<int, QByteArray> roleNames() const override { return {{Qt::UserRole, "inspectorRow"}}; }

    const std::vector<InspectorRow*>& rows() const { return rows_; }
    const Scene& scene() const;

    // What rows ask for. A refusal shows on the row.

    /// Without a value, the field is reset.
    void set(const RowSpec& row, const std::optional<Value>& value);
    void preview(const RowSpec& row, const Value& value);
    void endDrag();
    void add(const RowSpec& row, const std::string& key);
    void remove(const RowSpec& row);
    void moveUp(const RowSpec& row);
    void refuse(const RowSpec& row, Problem problem);
    void setOpen(const std::string& foldKey, bool isOpen);

signals:
    /// This row should be scrolled into view.
    void revealed(int row);

private:
    void conclude(const RowSpec& row, std::optional<Problem> refusal);
    void reveal(const std::string& path);
    std::vector<RowSpec> layOut() const;
    void rebuild();

    Document* document_;
    const SelectionModel* selection_;
    std::vector<InspectorRow*> rows_;
    std::map<std::string, bool> isOpen_;
    std::optional<Problem> refusal_;
    bool isDragging_ = false;
    bool isDragCanceled_ = false;  ///< Then the rest of the drag does nothing.
};

}  // namespace covey
