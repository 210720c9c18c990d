#pragma once

#include <map>
#include <set>
#include <vector>

#include <QtQml/qqmlregistration.h>
#include <QObject>
#include <QPointF>
#include <QTimer>
#include <QVariantList>

#include "app/playback/gamepads.h"
#include "core/base/problem.h"
#include "core/present/driving.h"
#include "core/scene/resolve/resolve.h"

namespace covey {

class PlaybackController;

/// Gives the keyboard, the pointer and gamepads to the scene's controllers while it plays, and saves what they did.
class InputRouter : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The playback controller owns it.")
    /// Whether the scene has a controller.
    Q_PROPERTY(bool interactive READ isInteractive NOTIFY sceneChanged)
    /// Whether the controllers have the keys now.
    Q_PROPERTY(bool driving READ isDriving NOTIFY drivingChanged)
    /// Maps of an `action` and the `keys` that do it. One without keys heads an entity's.
    Q_PROPERTY(QVariantList legend MEMBER legend_ NOTIFY sceneChanged)

public:
    explicit InputRouter(PlaybackController& playback);

    bool isInteractive() const { return !driven_.empty(); }
    bool isDriving() const { return isDriving_; }

    /// Whether a controller has a use for this Qt key now.
    Q_INVOKABLE bool takes(int key, int modifiers) const;
    // These two return whether the key was taken.
    Q_INVOKABLE bool press(int key, int modifiers);
    Q_INVOKABLE bool release(int key);
    Q_INVOKABLE void point(QPointF pixel);
    /// The left button. False unless there is a slingshot there to take hold of.
    Q_INVOKABLE bool grab(QPointF pixel);
    Q_INVOKABLE void drop();
    /// Playing takes the keys; these two give them up and take them again, while it plays on.
    Q_INVOKABLE void letGo() { setDriving(false); }
    Q_INVOKABLE void takeOver() { setDriving(true); }

    /// Asks where, and saves the input there. `scenePath` is the scene's file or, if it has none, its name.
    /// `saved` is what that file holds.
    void saveInput(const LoadedScene& scene, const Scene& saved, const QString& scenePath);

signals:
    void sceneChanged();
    void drivingChanged();
    void inputSaved(const QString& notice);
    void inputNotSaved(const covey::Problem& problem);

private:
    void setDriving(bool isDriving);
    void listControls();
    void pollGamepads();
    /// Tells the run of whatever the keys and the pointer now mean that it does not know yet.
    void send();

    PlaybackController* playback_;
    /// Copies, because the playback controller may have another scene before it says so.
    std::vector<ResolvedEntity> driven_;
    std::set<std::string, std::less<>> usedKeys_;
    QVariantList legend_;
    bool isDriving_ = false;
    InputState inputState_;
    std::unique_ptr<Gamepads> gamepads_;  ///< Null until it first drives.
    QTimer gamepadTimer_;
    bool hasGamepad_ = false;  ///< Whether there was one when it last looked.
    std::map<std::string, Control> sent_;
};

}  // namespace covey
