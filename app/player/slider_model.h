#pragma once

#include <memory>
#include <vector>

#include <QtQml/qqmlregistration.h>
#include <QAbstractListModel>

#include "core/present/sliders.h"

namespace covey {

class PlaybackController;

/// The properties that the playing scene exposes, as they are in the running world.
class SliderModel : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The player owns it.")

public:
    explicit SliderModel(PlaybackController& playback);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(rows_.size()); }
    QVariant data(const QModelIndex& index, int role) const override;
    QHash<int, QByteArray> roleNames() const override;

    /// `share` is from 0, the slider's low end, to 1.
    Q_INVOKABLE void slide(int row, double share);

private:
    void refresh();

    PlaybackController* playback_;

    std::vector<Slider> rows_;
};

}  // namespace covey
