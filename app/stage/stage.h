#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <array>

#include "app/stage/image_texture.h"
#include "app/stage/instance_table.h"
#include "app/stage/picture.h"
#include "app/stage/pilot.h"
#include "app/stage/profiler.h"
#include "app/stage/scenery.h"
#include "app/stage/simulation_thread.h"
#include "app/stage/speaker.h"
#include "app/stage/stage_camera.h"
#include "app/stage/statistics.h"

namespace covey {

/// A scene as it plays: the transport, and all that a StageView draws. Its functions return at once.
class Stage : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The backend owns it.")
    Q_PROPERTY(covey::StageCamera* camera READ camera CONSTANT)
    Q_PROPERTY(covey::Scenery* scenery READ scenery CONSTANT)
    Q_PROPERTY(covey::Statistics* statistics READ statistics CONSTANT)
    Q_PROPERTY(covey::Profiler* profiler READ profiler CONSTANT)
    Q_PROPERTY(covey::Pilot* pilot READ pilot CONSTANT)
    Q_PROPERTY(QQuick3DTextureData* sprites READ sprites CONSTANT)
    Q_PROPERTY(covey::ClothMeshes* cloths READ cloths CONSTANT)
    Q_PROPERTY(covey::ModelMeshes* models READ models CONSTANT)
    Q_PROPERTY(covey::Speaker* speaker READ speaker CONSTANT)
    /// Whether the scene has a sound or music.
    Q_PROPERTY(bool audible READ isAudible NOTIFY pictureChanged)
    Q_PROPERTY(bool clothOnGpu MEMBER isClothOnGpu_ WRITE setClothOnGpu NOTIFY clothChanged)
    /// For a few seconds after cloth has gone to the GPU, or could not.
    Q_PROPERTY(QString clothNote MEMBER clothNote_ NOTIFY clothChanged)
    Q_PROPERTY(int shapeCount READ shapeTableCount CONSTANT)
    Q_PROPERTY(bool playing READ isPlaying NOTIFY playingChanged)
    Q_PROPERTY(bool previewing MEMBER isPreviewing_ NOTIFY previewingChanged)
    Q_PROPERTY(double time READ time NOTIFY pictureChanged)
    Q_PROPERTY(double duration READ duration NOTIFY pictureChanged)
    Q_PROPERTY(double tick READ tick NOTIFY pictureChanged)
    Q_PROPERTY(double playhead READ playhead NOTIFY playheadChanged)
    /// The time that a seek is on its way to, or -1.
    Q_PROPERTY(double seekTime READ seekTime NOTIFY pictureChanged)
    /// How much of a long pre-roll is done, from 0 to 1, or -1.
    Q_PROPERTY(double preRolled READ preRolled NOTIFY preRolledChanged)
    Q_PROPERTY(double speed MEMBER speed_ NOTIFY paceChanged)
    Q_PROPERTY(bool looping MEMBER isLooping_ NOTIFY paceChanged)
    Q_PROPERTY(double loopStart MEMBER loopStart_ NOTIFY paceChanged)
    Q_PROPERTY(double loopEnd MEMBER loopEnd_ NOTIFY paceChanged)

public:
    enum class Role : std::uint8_t {
        Editing,  ///< Plays without end, and keeps to the scene's camera only if that has a target.
        Showing,  ///< Stops at the scene's duration unless it is interactive, and keeps to its camera.
    };

    explicit Stage(Role role);

    /// Another scene, stopped at its start.
    void open(std::shared_ptr<const ResolvedScene> scene, Replay replay = Replay());
    /// An edit of the present one, which carries on.
    void adopt(std::shared_ptr<const ResolvedScene> scene);
    /// Takes up what has changed on disk, and carries on.
    void reloadAssets();
    /// While the scene is stopped, the emitters of these entities run in a loop.
    void preview(std::vector<std::string> ids);
    /// These entities and their descendants are not drawn.
    void hide(std::vector<std::string> ids);
    /// Whose future is worked out while it is not playing.
    void watch(Watch watch);
    /// Null unless there is one for the picture's tick.
    const Future* future() const {
        return future_ && !isPlaying_ && double(future_->tick) == tick() ? future_.get() : nullptr;
    }
    const EventLog& events() const { return *events_; }
    double seekTime() const { return seekTarget_ ? double(*seekTarget_) / scene_->settings.tickRate : -1; }
    /// In seconds: the tick that the user has asked for, which the picture may not have reached. Keys are set there.
    double playhead() const { return scene_ ? double(playheadTick()) / scene_->settings.tickRate : 0; }
    double preRolled() const { return preRolled_; }

    void setClothOnGpu(bool isOnGpu);

    Q_INVOKABLE void play();
    Q_INVOKABLE void pause();
    Q_INVOKABLE void togglePlay();
    /// Pauses, and moves by whole ticks, forward or back.
    Q_INVOKABLE void step(qint64 ticks = 1);
    Q_INVOKABLE void stop();
    /// Shows this time of a fresh run of the scene. If it is playing, it plays on from there.
    Q_INVOKABLE void seek(double seconds);
    /// Runs on to a moment that is not before the present one, and may lie between two ticks.
    void showMoment(double seconds);
    /// It stays as far as it has got. False if it was not seeking.
    Q_INVOKABLE bool cancelSeek();
    /// The view calls this for each frame that it shows while playing or previewing.
    Q_INVOKABLE void advance();
    Q_INVOKABLE void resetCamera();

    // Live input; see Replay.
    void control(const ControlChange& change);
    void tune(const PropertyChange& change);
    /// `recorded` follows.
    void askForRecording();

    /// Null until one is open.
    const ResolvedScene* scene() const { return scene_.get(); }
    /// Null until the first is ready.
    const Picture* picture() const { return picture_.get(); }
    /// Whether the picture shows all that has been asked for, but for the passing of time.
    bool isSettled() const { return shownSerial_ >= postedSerial_; }

    StageCamera* camera() { return &camera_; }
    Scenery* scenery() { return &scenery_; }
    Statistics* statistics() { return &statistics_; }
    Profiler* profiler() { return &profiler_; }
    Pilot* pilot() { return &pilot_; }
    ClothMeshes* cloths() { return &cloths_; }
    ModelMeshes* models() { return &models_; }
    Speaker* speaker() { return &speaker_; }
    bool isAudible() const { return picture_ && !picture_->world->plan->audible.empty(); }
    ImageTexture* sprites() { return &sprites_; }
    Q_INVOKABLE covey::InstanceTable* particleTable(int pass) { return &particles_.at(pass); }
    Q_INVOKABLE covey::InstanceTable* shapeTable(int shape) { return &shapes_.at(shape); }
    /// The last holds the specks.
    static int shapeTableCount() { return shapeCount + 1; }
    bool isPlaying() const { return isPlaying_; }
    double time() const { return picture_ ? picture_->frame().time() : 0; }
    double duration() const { return scene_ ? scene_->settings.duration : 0; }
    double tick() const { return picture_ ? double(picture_->world->tick) : 0; }

signals:
    void playingChanged();
    void previewingChanged();
    void paceChanged();
    void preRolledChanged();
    void clothChanged();
    void clothNoted(const QString& note);
    void futureChanged();
    void eventsChanged();
    void pictureChanged();
    void playheadChanged();
    void ranOutOfMemory();
    void sceneChanged();
    /// The run is back at its start, and knows nothing of what the user holds down.
    void restarted();
    void recorded(const covey::Recording& recording);

private:
    void post(const std::function<void(SimulationThread::Request&)>& change);
    void receive(const SimulationThread::Report& report);
    void noteGpu(const Result<std::string>& gpu);
    void setPlaying(bool isPlaying);
    void setPreRolled(double share);
    /// Starts or ends the preview, as the scene, the transport and `previewed_` say.
    void reviewPreview();
    std::int64_t playheadTick() const { return seekTarget_.value_or(stepTarget_.value_or(std::int64_t(tick()))); }
    std::int64_t lastTick() const;
    std::int64_t tickAt(double seconds) const;
    void seekTick(std::int64_t tick);
    /// What has to follow a picture that shows all that was asked for.
    void carryOn();

    Role role_;
    std::shared_ptr<const ResolvedScene> scene_;
    std::shared_ptr<const Picture> picture_;
    StageCamera camera_;
    Scenery scenery_;
    Statistics statistics_;
    Profiler profiler_;
    Pilot pilot_{*this};
    ImageTexture sprites_;
    ClothMeshes cloths_;
    ModelMeshes models_;
    Speaker speaker_;
    bool isClothOnGpu_ = false;
    QString clothNote_;
    std::shared_ptr<QOffscreenSurface> gpuSurface_;
    std::array<InstanceTable, particlePasses> particles_;
    std::array<InstanceTable, shapeCount + 1> shapes_;
    bool isPlaying_ = false;
    std::vector<std::string> previewed_;
    bool isPreviewing_ = false;
    std::vector<std::string> hidden_;
    Watch watch_;
    std::shared_ptr<const Future> future_;
    std::shared_ptr<const EventLog> events_ = std::make_shared<const EventLog>();
    std::optional<std::int64_t> seekTarget_;
    std::optional<std::int64_t> stepTarget_;  ///< Where steps or a restart lead, until the picture shows it.
    double preRolled_ = -1;
    double speed_ = 1;
    bool isLooping_ = false;
    double loopStart_ = 0;
    double loopEnd_ = 5;
    QElapsedTimer sinceAdvance_;
    View packedFor_;
    std::uint64_t postedSerial_ = 0;
    std::uint64_t shownSerial_ = 0;
    std::uint64_t restartedSerial_ = 0;
    bool isNewlyOpened_ = false;  ///< Until the scene's first picture has come.

    SimulationThread thread_;  ///< Last, so that it ends first.
};

}  // namespace covey
