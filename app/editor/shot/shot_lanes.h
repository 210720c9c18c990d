#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QVariantList>

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace covey {

class Document;
class PlaybackController;
class Review;
class SelectionModel;
struct Check;
struct Layer;
struct ResolvedEntity;

/// The timeline's lanes for the scene's checks, its layers and the seams of its loop.
class ShotLanes : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// Maps of a `kind`, a `label`, a `text`, whether it is `muted`, and `from` and `to`, in seconds. A layer has
    /// `easeIn` and `easeOut`. A check has a `verdict` of "passed", "failed" or none yet, and `failedAt`.
    Q_PROPERTY(QVariantList lanes MEMBER shown_ NOTIFY changed)

public:
    ShotLanes(Document& document, SelectionModel& selection, PlaybackController& playback, const Review& review);

    /// Shows its fields, and selects a layer's members or, at the moment of a check's failure, those who failed it.
    Q_INVOKABLE void choose(int lane);
    /// `end` is "from" or "to". It is a preview until `endDrag`.
    Q_INVOKABLE void dragEnd(int lane, const QString& end, double seconds);
    Q_INVOKABLE void endDrag();
    /// What can be done to it now, as maps of a `key` and a `label`.
    Q_INVOKABLE QVariantList changesOf(int lane) const;
    Q_INVOKABLE void change(int lane, const QString& key);

signals:
    void changed();
    void refused(const covey::Problem& problem);

private:
    struct Lane {
        std::string entity;
        std::string path;
        std::vector<std::uint32_t> members;
        std::optional<double> moment;
        QVariantMap shown;
    };

    void list();
    Lane laneOf(const ResolvedEntity& entity, const Check& check) const;
    Lane laneOf(const ResolvedEntity& entity, const Layer& layer) const;
    void apply(const QString& name, Result<Scene> edited);

    Document* document_;
    SelectionModel* selection_;
    PlaybackController* playback_;
    const Review* review_;
    std::vector<Lane> lanes_;
    QVariantList shown_;
    bool isDragging_ = false;
    bool isDragCanceled_ = false;
};

}  // namespace covey
