#include "app/player/slider_model.h"

#include <QLocale>

#include "app/playback/playback_controller.h"

namespace covey {
namespace {

enum SliderRole : int { OwnerRole = Qt::UserRole, TitleRole, HelpRole, NumberRole, ShareRole };

}  // namespace

SliderModel::SliderModel(PlaybackController& playback) : playback_(&playback) {
    connect(&playback, &PlaybackController::snapshotChanged, this, &SliderModel::refresh);
}

QVariant SliderModel::data(const QModelIndex& index, int role) const {
    const Slider& slider = rows_.at(index.row());
    switch (role) {
        case OwnerRole: return QString::fromStdString(slider.owner).simplified();
        case TitleRole: return QString::fromStdString(slider.title());
        case HelpRole: return QString::fromStdString(slider.help);
        case NumberRole: return QLocale().toString(slider.value);
        case ShareRole: return slider.share();
        default: return {};
    }
}

QHash<int, QByteArray> SliderModel::roleNames() const {
    return {
        {OwnerRole, "owner"}, {TitleRole, "title"}, {HelpRole, "help"}, {NumberRole, "number"}, {ShareRole, "share"}};
}

void SliderModel::slide(int row, double share) {
    const Slider& slider = rows_.at(row);
    if (slider.max > slider.min) playback_->post(command::SetProperty{slider.entity, slider.id, slider.valueAt(share)});
}

void SliderModel::refresh() {
    std::vector<Slider> rows = slidersOf(playback_->snapshot()->list->parameters);
    if (rows == rows_) return;
    // A reset would take the slider from under the hand that drags it.
    const bool keepsRows = rows.size() == rows_.size();
    if (!keepsRows) beginResetModel();
    rows_ = std::move(rows);
    if (!keepsRows)
        endResetModel();
    else if (!rows_.empty())
        emit dataChanged(index(0), index(rowCount() - 1));
}

}  // namespace covey
