#pragma once

#include <QtQml/qqmlregistration.h>
#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include "app/audio/audio_controller.h"
#include "app/playback/frame_timer.h"
#include "app/playback/input_router.h"
#include "app/playback/profiler.h"
#include "app/playback/statistics.h"
#include "app/playback/view_camera.h"
#include "app/render/render_bridge.h"
#include "app/render/render_snapshot.h"
#include "app/transport/messages.h"
#include "app/transport/simulation_thread.h"
#include "app/transport/transport.h"
#include "core/present/inspection.h"
#include "core/run/event_log.h"
#include "core/run/forecast.h"

class QOffscreenSurface;
class QQuickItem;
Q_MOC_INCLUDE(<QQuickItem>)

namespace covey {

/// A scene as it plays in a window. It shows a Transport to QML, and passes each of the simulation's reports on to the
/// renderer, the camera, the sound and the statistics. Its functions return at once.
class PlaybackController : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The backend owns it.")
    Q_PROPERTY(covey::RenderBridge* renderer READ renderer CONSTANT)
    Q_PROPERTY(covey::ViewCamera* camera READ camera CONSTANT)
    Q_PROPERTY(covey::Statistics* statistics READ statistics CONSTANT)
    Q_PROPERTY(covey::Profiler* profiler READ profiler CONSTANT)
    Q_PROPERTY(covey::InputRouter* inputRouter READ inputRouter CONSTANT)
    Q_PROPERTY(covey::AudioController* audio READ audio CONSTANT)
    Q_PROPERTY(Quality quality MEMBER quality_ WRITE setQuality NOTIFY qualityChanged)
    /// Whether the scene has a sound or music.
    Q_PROPERTY(bool audible READ isAudible NOTIFY sceneChanged)
    Q_PROPERTY(bool clothOnGpu MEMBER isClothOnGpu_ WRITE setClothOnGpu NOTIFY clothChanged)
    /// What the simulation is busy with, or where cloth has just gone, in words. It is usually empty.
    Q_PROPERTY(QString note READ note NOTIFY noteChanged)
    Q_PROPERTY(bool playing READ isPlaying NOTIFY playingChanged)
    Q_PROPERTY(bool previewing MEMBER isPreviewing_ NOTIFY previewingChanged)
    Q_PROPERTY(double time READ time NOTIFY snapshotChanged)
    Q_PROPERTY(double duration READ duration NOTIFY sceneChanged)
    Q_PROPERTY(double playhead READ playhead NOTIFY playheadChanged)
    /// The time that a seek is on its way to, or -1.
    Q_PROPERTY(double seekTime READ seekTime NOTIFY playheadChanged)
    Q_PROPERTY(double speed MEMBER speed_ NOTIFY paceChanged)
    Q_PROPERTY(bool looping MEMBER isLooping_ NOTIFY paceChanged)
    Q_PROPERTY(double loopStart MEMBER loopStart_ NOTIFY paceChanged)
    Q_PROPERTY(double loopEnd MEMBER loopEnd_ NOTIFY paceChanged)

public:
    /// Of the picture in a window. Automatic is low on a software renderer, and otherwise high.
    enum Quality : int { Automatic, Low, High };
    Q_ENUM(Quality)

    /// `assets` is where its sounds are loaded.
    PlaybackController(Transport::Mode mode, std::shared_ptr<AssetStore> assets);

    // These are as in Transport.
    void open(LoadedScene scene, CommandLog script = {});
    void edit(LoadedScene scene);
    void reloadAssets() { transport_.reloadAssets(); }
    Q_INVOKABLE void play();
    Q_INVOKABLE void pause() { step(0); }
    Q_INVOKABLE void togglePlay() { isPlaying() ? pause() : play(); }
    Q_INVOKABLE void step(qint64 ticks = 1);
    Q_INVOKABLE void stop();
    Q_INVOKABLE void seek(double seconds);
    Q_INVOKABLE bool cancelSeek();
    void post(Request request) { transport_.post(std::move(request)); }
    /// The view calls this for each frame that it shows while playing or previewing.
    Q_INVOKABLE void advance();

    // These are as in ViewOptions.
    void preview(std::vector<std::string> ids);
    void hide(std::vector<std::string> ids);
    void watch(Watch watch, Subject subject);
    void colorBy(std::string coloring);

    // These three are as in Transport and ViewOptions. The last counts from the next scene on.
    void measureFlocks() { transport_.options.measuresFlocks = true; }
    void setEndless() { transport_.isEndless = true; }
    void setUnattended() { transport_.isUnattended = true; }

    void setClothOnGpu(bool isOnGpu);
    Q_INVOKABLE void resetCamera();
    /// Tells it of the view that draws its renderer, which is left empty until then.
    Q_INVOKABLE void showIn(QQuickItem* view);
    void setQuality(Quality quality);
    void setRenderQuality(RenderQuality quality);
    Viewpoint viewpoint() const;

    const Transport& transport() const { return transport_; }
    /// Null until one is open.
    const ResolvedScene* scene() const { return transport_.scene(); }
    /// Null until the first is ready.
    const RenderSnapshot* snapshot() const { return snapshot_.get(); }
    const std::shared_ptr<const RenderSnapshot>& sharedSnapshot() const { return snapshot_; }
    /// The report that the picture came with.
    const Report& report() const { return report_; }
    /// Null unless there is one for the picture's tick.
    const PredictedTrails* prediction() const;
    const EventLog& events() const { return *events_; }

    RenderBridge* renderer() { return &renderer_; }
    ViewCamera* camera() { return &camera_; }
    Statistics* statistics() { return &statistics_; }
    Profiler* profiler() { return &profiler_; }
    InputRouter* inputRouter() { return &inputRouter_; }
    AudioController* audio() { return &audio_; }
    bool isAudible() const { return scene() && scene()->isAudible(); }
    QString note() const;
    bool isPlaying() const { return transport_.isPlaying(); }
    bool isSettled() const { return transport_.isSettled(); }
    /// Of the picture, in seconds. In a loop this and the playhead begin again with each round.
    double time() const { return snapshot_ ? snapshot_->list->timeInLoop() : 0; }
    double duration() const { return scene() ? scene()->settings.duration : 0; }
    /// In seconds: the tick that the user has asked for, which the picture may not have reached. Keys are set there.
    double playhead() const {
        return scene() ? double(scene()->settings.tickInLoop(transport_.playheadTick())) / scene()->settings.tickRate
                       : 0;
    }
    double seekTime() const { return transport_.isSeeking() ? playhead() : -1; }

signals:
    void playingChanged();
    void previewingChanged();
    void paceChanged();
    void qualityChanged();
    void noteChanged();
    void clothChanged();
    void clothNoted(const QString& note);
    void predictionChanged();
    void eventsChanged();
    /// The report's plot has grown while the picture stayed the same.
    void plotChanged();
    void snapshotChanged();
    void playheadChanged();
    void ranOutOfMemory();
    void sceneChanged();
    /// The run has begun again, or jumped while it plays, and knows nothing of what the user holds down.
    void restarted();
    /// It follows a `request::GetRecording`.
    void recorded(const covey::Recording& recording);

private:
    /// Packs snapshots on the simulation's thread, and passes all on to this one.
    SimulationThread::Listener listener();
    void receive(Report report, const std::shared_ptr<const RenderSnapshot>& snapshot);
    void show(const std::shared_ptr<const RenderSnapshot>& snapshot);
    /// Signals whatever the transport's last call has changed.
    void followTransport();
    void followCamera();
    void draw();
    /// Whether a paused picture keeps changing. A single edit or step changes it up to three times.
    bool isBeingDragged() const { return changesInARow_ > 3; }
    void noteCloth(const QString& note);

    RenderBridge renderer_;
    ViewCamera camera_;
    Statistics statistics_;
    Profiler profiler_;
    InputRouter inputRouter_{*this};
    AudioController audio_;
    /// It runs out once the picture has stopped changing. Until then the changes are counted.
    QTimer restTimer_;
    int changesInARow_ = 0;
    FrameTimer frameTimer_;
    bool isInView_ = false;
    bool isDrawnInSoftware_ = true;
    Quality quality_ = Automatic;
    RenderQuality renderQuality_ = RenderQuality::Low;
    bool isClothOnGpu_ = false;
    QString clothNote_;
    std::shared_ptr<QOffscreenSurface> gpuSurface_;

    std::shared_ptr<const RenderSnapshot> snapshot_;
    Report report_;
    std::optional<PredictedTrails> prediction_;
    std::shared_ptr<const EventLog> events_ = std::make_shared<const EventLog>();
    bool isNewlyOpened_ = false;  ///< Until the scene's first picture has come.
    QElapsedTimer sinceAdvance_;

    // The transport's state, as QML knows it.
    bool wasPlaying_ = false;
    bool wasSeeking_ = false;
    bool isPreviewing_ = false;
    double speed_ = 1;
    bool isLooping_ = false;
    double loopStart_ = Transport::Loop().start;
    double loopEnd_ = Transport::Loop().end;

    SimulationThread thread_;  ///< After all that it uses, so that it ends first.
    Transport transport_;
};

}  // namespace covey
