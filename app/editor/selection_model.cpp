#include "app/editor/selection_model.h"

#include "app/editor/document.h"

namespace covey {

SelectionModel::SelectionModel(const Document& document) : document_(&document) {
    connect(&document, &Document::replaced, this, [this] { set({}); });
    connect(&document, &Document::sceneChanged, this, [this] { set(selection_); });
}

void SelectionModel::set(Selection selection) {
    if (!document_->scene().find(selection.entity)) selection = {};
    if (selection == selection_) return;
    selection_ = std::move(selection);
    emit changed();
}

void SelectionModel::select(const QString& path) {
    set({path.section('.', 0, 0).toStdString()});
    if (path.contains('.')) emit pointedAt(path.toStdString());
}

}  // namespace covey
