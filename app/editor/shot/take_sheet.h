#pragma once

#include <QtQml/qqmlregistration.h>
#include <QImage>
#include <QVariantList>

#include "app/editor/shot/background_work.h"
#include "core/geometry/view.h"
#include "core/run/check_run.h"

namespace covey {

class Document;
class OffscreenView;
class PlaybackController;
class SelectionModel;
struct Field;

/// Variations of the scene, each with another seed or another value of one field. They are run in the background,
/// filmed small, and ranked by the scene's checks.
class TakeSheet : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor owns it.")
    Q_PROPERTY(bool shown MEMBER isShown_ NOTIFY changed)
    /// What can be varied, as maps of a field path as `key`, a `label`, and its value as `keys`, for a menu's right
    /// column.
    Q_PROPERTY(QVariantList fields READ fields NOTIFY changed)
    Q_PROPERTY(QString field READ field WRITE setField NOTIFY changed)
    /// Seeds count on from `from`, and have no `to`.
    Q_PROPERTY(bool variesSeed READ variesSeed NOTIFY changed)
    Q_PROPERTY(double from MEMBER from_ NOTIFY changed)
    Q_PROPERTY(double to MEMBER to_ NOTIFY changed)
    Q_PROPERTY(int count READ count WRITE setCount NOTIFY changed)
    /// Maps of a `label`, a `note`, a `verdict` as in ShotLanes, and the `share` that has been filmed. Once all are
    /// judged, the best is first.
    Q_PROPERTY(QVariantList takes READ takes NOTIFY takesChanged)
    Q_PROPERTY(bool running MEMBER isRunning_ NOTIFY takesChanged)
    /// How many pictures a whole take has, and their width over their height.
    Q_PROPERTY(int pictureCount MEMBER pictureCount_ NOTIFY takesChanged)
    Q_PROPERTY(double aspect MEMBER aspect_ NOTIFY takesChanged)

public:
    TakeSheet(Document& document, const SelectionModel& selection, PlaybackController& playback);
    ~TakeSheet() override;

    QVariantList fields() const;
    QString field() const { return QString::fromStdString(varied().path); }
    void setField(const QString& path);
    bool variesSeed() const;
    int count() const { return count_; }
    void setCount(int count);
    QVariantList takes() const;

    /// It begins with the seeds from the scene's own on.
    Q_INVOKABLE void open();
    Q_INVOKABLE void close();
    /// `end` is "from" or "to".
    Q_INVOKABLE void type(const QString& end, const QString& text);
    Q_INVOKABLE void tryNextSeeds();
    /// A QImage: that picture of the take, or the last that it has so far.
    Q_INVOKABLE QVariant pictureOf(int take, int picture) const;
    /// Gives the scene that take's value, and closes.
    Q_INVOKABLE void keep(int take);

signals:
    void changed();
    void takesChanged();
    void refused(const covey::Problem& problem);

private:
    struct Variable {
        std::string path;
        QString label;
        const Field* field = nullptr;
        double value = 0;
    };
    struct Variation {
        double value = 0;
        std::optional<LoadedScene> scene;  ///< Nothing if the value is refused.
        std::vector<QImage> pictures;
        std::optional<CheckReport> report;
    };

    const Variable& varied() const { return variables_.at(varied_); }
    void listVariables();
    std::vector<double> values() const;
    void start();
    // These two are on the job's thread.
    /// Runs the checks, and sorts the takes by them. False if it is stopped.
    bool judge(const BackgroundWork::Job& job, std::vector<Variation>& takes);
    /// `view` is for a scene with no camera.
    void film(const BackgroundWork::Job& job, std::size_t take, const LoadedScene& scene, const View& view,
              int pictures);
    void conclude(bool isWhole);

    Document* document_;
    const SelectionModel* selection_;
    PlaybackController* playback_;
    bool isShown_ = false;
    bool isRunning_ = false;
    std::vector<Variable> variables_{1};
    std::size_t varied_ = 0;
    double from_ = 0;
    double to_ = 0;
    int count_ = 8;
    int pictureCount_ = 1;
    double aspect_ = 1;
    std::vector<Variation> takes_;
    std::unique_ptr<OffscreenView> view_;
    BackgroundWork work_;
};

}  // namespace covey
