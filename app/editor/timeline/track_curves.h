#pragma once

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QPolygonF>
#include <QVariantList>

#include "core/base/problem.h"
#include "core/scene/components/animation.h"

namespace covey {

class Document;
class Timeline;

/// The keys of one of the timeline's tracks, as a curve for each part of their value. Heights are from 0, at the bottom
/// of the lane, to 1.
class TrackCurves : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    /// The track's position, or -1 while none is open.
    Q_PROPERTY(int track MEMBER track_ NOTIFY changed)
    /// How many numbers a key has.
    Q_PROPERTY(int parts MEMBER parts_ NOTIFY changed)
    /// Maps of a `key`'s position, a `part`, its `time`, its `height`, and its `value`.
    Q_PROPERTY(QVariantList points MEMBER points_ NOTIFY changed)
    // The values at the heights 0 and 1.
    Q_PROPERTY(double least MEMBER least_ NOTIFY changed)
    Q_PROPERTY(double most MEMBER most_ NOTIFY changed)

public:
    TrackCurves(Document& document, Timeline& timeline);

    /// Opens the track of this field path, or closes it.
    Q_INVOKABLE void toggle(const QString& path);
    /// In the pixels of a lane that shows `span` seconds from `start`.
    Q_INVOKABLE QPolygonF curve(int part, double start, double span, QSizeF size) const;
    /// A key stays between its neighbors, and within its field's limits. It is a preview until `endDrag`.
    Q_INVOKABLE void drag(int key, int part, double seconds, double height);
    Q_INVOKABLE void endDrag();
    /// On the curve.
    Q_INVOKABLE void addKey(double seconds);

signals:
    void changed();

private:
    void list();
    void fitRange();
    const Track& opened() const { return animation_.tracks.at(std::size_t(track_)); }

    Document* document_;
    Timeline* timeline_;
    std::string path_;
    Animation animation_;
    int track_ = -1;
    int parts_ = 0;
    QVariantList points_;
    double least_ = 0;
    double most_ = 1;
    bool isDragging_ = false;  ///< Then the range stays as it is, so that the point stays under the pointer.
    bool isDragCanceled_ = false;
};

}  // namespace covey
