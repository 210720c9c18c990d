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
    /// Whether all who have a mind show their view cones and their states.
    Q_PROPERTY(bool showsAllSights MEMBER showsAllSights_ NOTIFY optionsChanged)
    /// The key of one of `colorings`, and the name of the counter or fact that is plotted. Either may be empty.
    Q_PROPERTY(QString coloring MEMBER coloring_ NOTIFY optionsChanged)
    Q_PROPERTY(QString plotted MEMBER plotted_ NOTIFY optionsChanged)
    /// What members can be colored by: maps of a `key` and a `label`.
    Q_PROPERTY(QVariantList colorings MEMBER colorings_ NOTIFY coloringsChanged)
    /// Maps of a `label` and a `color`.
    Q_PROPERTY(QVariantList legend MEMBER legend_ NOTIFY legendChanged)
    /// Over members' heads: maps of a `text`, an `x` and a `y`.
    Q_PROPERTY(QVariantList labels MEMBER labels_ NOTIFY labelsChanged)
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
    void optionsChanged();
    void coloringsChanged();
    void legendChanged();
    void labelsChanged();
    void changed();
    void pushesChanged();

private:
    void watch();
    /// The selection or, for a template, the first entity that runs it.
    Subject subject() const;
    void listColorings();
    void showLabelsAndLegend();
    QStringList describe(const ResolvedEntity& entity, const Inspection::Member& member) const;
    QVariantList drawPushes(const ResolvedEntity& entity, Vec3 at, const Probe& probe, DebugLines& debugLines) const;

    const Document* document_;
    const SelectionModel* selection_;
    PlaybackController* playback_;
    bool showsTrails_ = true;
    bool showsAllSights_ = false;
    QString coloring_;
    QString plotted_;
    QVariantList colorings_;
    QVariantList legend_;
    QVariantList labels_;
    QString title_;
    QString facts_;
    QVariantList pushes_;
};

}  // namespace covey
