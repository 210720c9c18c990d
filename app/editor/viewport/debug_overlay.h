#pragma once

#include <optional>

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QVariantList>

#include "core/geometry/debug_lines.h"
#include "core/present/inspection.h"

namespace covey {

class Document;
class SelectionModel;
class PlaybackController;

/// What the selection is about to do, and why the selected agent does what it does.
class DebugOverlay : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The viewport owns it.")
    Q_PROPERTY(bool showsTrails MEMBER showsTrails_ NOTIFY showsTrailsChanged)
    /// Empty unless one agent is selected.
    Q_PROPERTY(QString title MEMBER title_ NOTIFY changed)
    /// Its speed, its neighbors, and how it came to be in its state.
    Q_PROPERTY(QString facts MEMBER facts_ NOTIFY changed)
    /// While it is paused, a map for each goal: its `label`, `lineStyle`, `amount`, `share` of the strongest, and the
    /// `x` and `y` of its arrow's label, if that `isSeen`.
    Q_PROPERTY(QVariantList pushes MEMBER pushes_ NOTIFY pushesChanged)

public:
    DebugOverlay(const Document& document, const SelectionModel& selection, PlaybackController& playback);

    /// Also brings the properties up to date.
    void draw(DebugLines& debugLines);

    const QString& title() const { return title_; }
    const QString& facts() const { return facts_; }
    const QVariantList& pushes() const { return pushes_; }

signals:
    void showsTrailsChanged();
    void changed();
    void pushesChanged();

private:
    void watch();
    QStringList describe(const ResolvedEntity& entity, const Inspection::Member& member) const;
    QVariantList drawPushes(const ResolvedEntity& entity, Vec3 at, const Probe& probe, DebugLines& debugLines) const;

    const Document* document_;
    const SelectionModel* selection_;
    PlaybackController* playback_;
    bool showsTrails_ = true;
    QString title_;
    QString facts_;
    QVariantList pushes_;
};

}  // namespace covey
