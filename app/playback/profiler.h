#pragma once

#include <QtQml/qqmlregistration.h>
#include <QElapsedTimer>
#include <QObject>
#include <QVariantList>
#include "core/sim/profile.h"

namespace covey {

struct ResolvedScene;

/// What a tick's time goes into. While a run plays, it shows the mean of each half second.
class Profiler : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The playback controller owns it.")
    Q_PROPERTY(bool on MEMBER isOn_ NOTIFY onChanged)
    // Slowest first. Each has a `label`, `milliseconds` in a tick, its `share` of the whole, and an `entity` or "".
    Q_PROPERTY(QVariantList systems MEMBER systems_ NOTIFY changed)
    Q_PROPERTY(QVariantList entities MEMBER entities_ NOTIFY changed)

public:
    bool isOn() const { return isOn_; }
    void add(const Profile& profile, const ResolvedScene& scene, bool isPlaying);
    void clear();

signals:
    void onChanged();
    void changed();

private:
    bool isOn_ = false;
    Profile sum_;
    QElapsedTimer sinceShown_;
    QVariantList systems_;
    QVariantList entities_;
};

}  // namespace covey
