#pragma once

#include <functional>
#include <map>

#include <QAbstractListModel>

#include "app/editor/inspector/inspector_row.h"

namespace covey {

class AssetStore;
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
    Q_INVOKABLE covey::InspectorRow* rowAt(int row) const { return rows_.at(row); }
    const Scene& scene() const;
    AssetStore& assets() const;
    double frameRate() const;
    /// From now on it has no headings, and only the fields that `accepts`.
    void showOnly(std::function<bool(const Field&)> accepts);
    /// It gives `use` the path that a field names for a chosen model, maybe later, unless that cannot be used.
    using ModelConverter = std::function<void(const QString& path, const std::function<void(const QString&)>& use)>;
    void setModelConverter(ModelConverter converter) { convertModel_ = std::move(converter); }
    /// Of the playhead, in seconds: where fields with keys are shown and set.
    void setTime(double time);
    /// While it is true, rows must not ask for anything.
    bool isRebuilding() const { return isRebuilding_; }

    // What rows ask for. A refusal shows on the row.

    /// Without a value, the field is reset.
    /// With several entities selected, only the `part` of a vector is given to the others.
    void set(const RowSpec& row, const std::optional<Value>& value, const QString& part = {});
    void preview(const RowSpec& row, const Value& value, const QString& part = {});
    void toggleKey(const RowSpec& row);
    void toggleMute(const RowSpec& row);
    void applyOverride(const RowSpec& row);
    /// Every use of the file that the row names takes this one instead, if that is missing.
    void chooseFile(const RowSpec& row, const QString& chosen);
    void endDrag();
    void add(const RowSpec& row, const std::string& key);
    void remove(const RowSpec& row);
    void move(const RowSpec& row, std::size_t position);
    void refuse(const RowSpec& row, Problem problem);
    void setOpen(const std::string& foldKey, bool isOpen);

signals:
    /// This row should be scrolled into view.
    void revealed(int row);
    /// The row wants an entity from the eyedropper.
    void pickRequested(covey::InspectorRow* row);
    /// An entity has been given another id.
    void idChanged(const std::string& old, const std::string& id);
    void hearingRequested(const std::string& entity, std::size_t cue);

private:
    void conclude(const RowSpec& row, std::optional<Problem> refusal);
    void changeId(const RowSpec& row, const std::string& id);
    void reveal(const std::string& path);
    /// `edit` gets the path as it is for each selected entity.
    Result<Scene> withEachSelected(const std::string& path,
                                   const std::function<Result<Scene>(Scene, const std::string& path)>& edit) const;
    Result<Scene> withValue(const RowSpec& row, const std::optional<Value>& value, const QString& part) const;
    std::vector<RowSpec> layOut() const;
    void rebuild();
    void setFile(const RowSpec& row, const QString& path);

    Document* document_;
    const SelectionModel* selection_;
    std::vector<InspectorRow*> rows_;
    std::map<std::string, bool> isOpen_;
    std::optional<Problem> refusal_;
    ModelConverter convertModel_;
    double time_ = 0;
    std::function<bool(const Field&)> accepts_;
    bool isRebuilding_ = false;
    bool isDragging_ = false;
    bool isDragCanceled_ = false;  ///< Then the rest of the drag does nothing.
};

}  // namespace covey
