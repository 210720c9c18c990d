#include "app/player/slider_model.h"

#include <algorithm>
#include <cmath>

#include <QLocale>
#include <QRegularExpression>

#include "app/playback/playback_controller.h"

namespace covey {
namespace {

enum SliderRole : int { OwnerRole = Qt::UserRole, TitleRole, HelpRole, NumberRole, ShareRole };

/// "fleeDistance" becomes "Flee distance".
QString titleOf(const std::string& id) {
    QString words = QString::fromStdString(id)
                        .replace(QRegularExpression("([a-z0-9])([A-Z])"), R"(\1 \2)")
                        .replace(QRegularExpression("[_-]"), " ")
                        .toLower();
    words.front() = words.front().toUpper();
    return words;
}

}  // namespace

SliderModel::SliderModel(PlaybackController& playback) : playback_(&playback) {
    connect(&playback, &PlaybackController::snapshotChanged, this, &SliderModel::refresh);
}

QVariant SliderModel::data(const QModelIndex& index, int role) const {
    const auto& [entity, owner, property] = rows_.at(index.row());
    switch (role) {
        case OwnerRole: return owner;
        case TitleRole: return titleOf(property.id);
        case HelpRole: return QString::fromStdString(property.help);
        case NumberRole: return QLocale().toString(property.value);
        case ShareRole:
            return property.max > property.min
                       ? std::clamp((property.value - property.min) / (property.max - property.min), 0.0, 1.0)
                       : 0;
        default: return {};
    }
}

QHash<int, QByteArray> SliderModel::roleNames() const {
    return {
        {OwnerRole, "owner"}, {TitleRole, "title"}, {HelpRole, "help"}, {NumberRole, "number"}, {ShareRole, "share"}};
}

void SliderModel::slide(int row, double share) {
    const auto& [entity, owner, property] = rows_.at(row);
    const double span = property.max - property.min;
    if (span <= 0) return;
    // With no more digits than a hand can set.
    const int decimals = std::max(0, int(std::ceil(2 - std::log10(span) - 1e-9)));
    const double value = QString::number(property.min + span * share, 'f', decimals).toDouble();
    playback_->post(command::SetProperty{entity, property.id, std::clamp(value, property.min, property.max)});
}

void SliderModel::refresh() {
    const DrawList& list = *playback_->snapshot()->list;
    std::vector<Row> rows;
    for (EntityIndex index = 0; index < list.parameters.entityCount(); ++index) {
        const ResolvedEntity& entity = list.entity(index);
        // The copy of a template's child has no place in the file that a change could go to.
        if (!entity->properties || entity.ownerId() != entity.id) continue;
        QString owner = QString::fromStdString(entity.label).simplified();
        for (const Property& property : entity->properties.value_or(Properties{}).values)
            if (property.exposed) rows.push_back({entity.id, std::exchange(owner, {}), property});
    }
    const auto isShownAlike = [](const Row& a, const Row& b) {
        const auto shown = [](const Row& row) {
            const Property& property = row.property;
            return std::tie(row.entity, row.owner, property.id, property.help, property.value, property.min,
                            property.max);
        };
        return shown(a) == shown(b);
    };
    if (std::ranges::equal(rows, rows_, isShownAlike)) return;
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
