#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QVariantList>

#include "core/base/problem.h"
#include "core/scene/components/animation.h"

namespace covey {

class Document;
class SelectionModel;
class PlaybackController;

/// The keys of the selected entity or, with none, of the settings, and how time is read.
class Timeline : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// Maps of a `label`, the field's `path`, and the `times` of its keys.
    Q_PROPERTY(QVariantList tracks MEMBER tracks_ NOTIFY tracksChanged)
    /// The scene's frames in a second or, with 0, time reads in seconds. Setting another rate changes the scene's.
    Q_PROPERTY(double frameRate READ frameRate WRITE setFrameRate NOTIFY frameRateChanged)
    Q_PROPERTY(double sceneRate READ sceneRate NOTIFY frameRateChanged)
    /// Maps of a `key` and a `label`.
    Q_PROPERTY(QVariantList easings READ easings CONSTANT)

public:
    Timeline(Document& document, const SelectionModel& selection, PlaybackController& playback);

    static QVariantList easings();
    double sceneRate() const;
    double frameRate() const { return showsFrames_ ? sceneRate() : 0; }
    void setFrameRate(double rate);
    /// The id of the selected entity, or that of the settings.
    std::string owner() const;
    const Animation& animation() const { return animation_; }
    /// To the snapped time, unless that is at or past a neighbor.
    void moveKey(Keyframes& keys, std::size_t key, double seconds) const;
    Q_INVOKABLE void seekToTyped(const QString& text);
    /// To the nearest frame or, if time reads in seconds, to a twentieth of one; and then to a tick.
    Q_INVOKABLE double snapped(double seconds) const;
    /// To the nearest key before the playhead, with -1, or after it, with 1.
    Q_INVOKABLE void seekToKey(int direction);

    /// A key stays between its neighbors. It is a preview until `endDrag`.
    Q_INVOKABLE void dragKey(int track, int key, double seconds);
    Q_INVOKABLE void endDrag();
    Q_INVOKABLE void removeKey(int track, int key);
    Q_INVOKABLE QString easingOf(int track, int key) const;
    Q_INVOKABLE void setEasing(int track, int key, const QString& easing);

signals:
    void tracksChanged();
    /// The animation has been read again.
    void listed();
    void frameRateChanged();
    void refused(const covey::Problem& problem);

private:
    void list();
    bool has(int track, int key) const;
    void preview(const QString& name, int track, const Keyframes& keys);

    Document* document_;
    const SelectionModel* selection_;
    PlaybackController* playback_;
    Animation animation_;
    QVariantList tracks_;
    bool showsFrames_ = false;
    bool isDragging_ = false;
    bool isDragCanceled_ = false;
};

}  // namespace covey
