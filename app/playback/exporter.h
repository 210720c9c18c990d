#pragma once

#include <atomic>
#include <functional>

#include <QThread>

#include "app/export/export_job.h"
#include "app/files/used_files.h"
#include "app/playback/offline_renderer.h"
#include "app/shell/prompt.h"
#include "core/scene/resolve/resolve.h"

namespace covey {

/// Carries out one export at a time, on a thread of its own.
class Exporter : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The backend owns it.")
    Q_PROPERTY(bool running READ isRunning NOTIFY runningChanged)
    Q_PROPERTY(QString fileName READ fileName NOTIFY runningChanged)
    /// Whether frames are being drawn.
    Q_PROPERTY(bool filming READ isFilming NOTIFY runningChanged)
    Q_PROPERTY(QVariant lastFrame MEMBER lastFrame_ NOTIFY lastFrameChanged)
    Q_PROPERTY(double share MEMBER share_ NOTIFY shareChanged)

public:
    struct Order {
        LoadedScene scene;
        QString source;     ///< The absolute path of the scene's file, or its name if it has none.
        Settings settings;  ///< Its export fields count.
        QString path;
        CommandLog log;                    ///< The input to replay.
        QString player;                    ///< The program that a pack may include.
        QString input;                     ///< The file that the log came from, if any.
        std::optional<BakeRange> range;    ///< In place of the settings'.
        std::optional<EntityFilter> only;  ///< Likewise.

        UsedFiles usedFiles() const;
        /// Those that are there now. A pack has none, because it replaces only what it wrote itself.
        QStringList replacedFiles() const;
    };

    /// What the user has agreed may be replaced.
    enum class Consent : std::uint8_t {
        None,
        NamedFile,  ///< The one at the order's path, as in a file dialog. That covers no frame of a sequence.
        AllFiles,
    };

    explicit Exporter(Prompt& prompt) : prompt_(&prompt) {}
    ~Exporter() override;

    static bool isFilmed(ExportKind kind);

    /// The order's path or, if the scene uses that file, one like it. For a file dialog to offer.
    static QString pathToPropose(const Order& order);
    /// Calls `then` once it is safe to carry out the order. It is refused if it would replace a file that the scene
    /// uses, and the user is asked if it would replace one without their consent.
    void ifSafe(const Order& order, Consent consent, const std::function<void()>& then) const;

    void start(const Order& order);
    /// The same, with the input that the playback controller's run has had.
    void startAsPlayed(Order order, PlaybackController& playback);
    /// Tells the user how it went. Returns a line for a status bar, which is empty unless it was written.
    QString report(const Result<ExportReport>& result) const;
    /// Calls `then` with the kind or, if that is video and there is no ffmpeg, offers to call it with pictures.
    void ifPossible(ExportKind kind, const std::function<void(ExportKind)>& then) const;
    Q_INVOKABLE void cancel();

    bool isRunning() const { return thread_ != nullptr; }
    QString fileName() const;
    bool isFilming() const { return offlineRenderer_ != nullptr; }

signals:
    void runningChanged();
    void shareChanged();
    void lastFrameChanged();
    void finished(const covey::Result<covey::ExportReport>& result);

private:
    // On the export's thread.
    Result<ExportReport> carryOut(const Order& order);
    MovieFrame draw(double seconds);

    Prompt* prompt_;
    QString path_;
    bool isSequence_ = false;  ///< Whether the path stands for numbered frames.
    double share_ = 0;
    std::atomic<bool> isCancelled_ = false;
    QVariant lastFrame_;  ///< A QImage, which is no type of QML's.
    std::unique_ptr<PlaybackController> filmedRun_;
    std::unique_ptr<OfflineRenderer> offlineRenderer_;
    std::unique_ptr<QThread> thread_;
};

}  // namespace covey
