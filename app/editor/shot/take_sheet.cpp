#include "app/editor/shot/take_sheet.h"

#include "app/editor/document/document.h"
#include "app/editor/inspector/item_titles.h"
#include "app/editor/inspector/row_layout.h"
#include "app/editor/inspector/typed_text.h"
#include "app/editor/outliner/selection_model.h"
#include "app/playback/playback_controller.h"
#include "app/render/offscreen_view.h"
#include "core/edit/key_edits.h"
#include "core/present/presenter.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_index.h"

namespace covey {
namespace {

// With these, a sheet's pictures take 300 MB at most.
constexpr int mostTakes = 16;
constexpr int mostPictures = 96;
constexpr int pictureSide = 256;

QString noteOnTake(const CheckReport& report) {
    if (const Problem* error = firstError(report.problems)) return QString::fromStdString(error->text());
    QStringList failed;
    for (const CheckResult& check : report.checks)
        if (!check.passed)
            failed << TakeSheet::tr("%1 (%2%)").arg(QString::fromStdString(check.id)).arg(qRound(100 * check.share));
    if (!failed.isEmpty()) return TakeSheet::tr("Fails %1").arg(failed.join(", "));
    return report.checks.empty() ? QString() : TakeSheet::tr("Passes");
}

}  // namespace

TakeSheet::TakeSheet(Document& document, const SelectionModel& selection, PlaybackController& playback)
    : document_(&document), selection_(&selection), playback_(&playback) {
    // Its takes would be of a scene that is gone.
    connect(&document, &Document::sceneChanged, this, &TakeSheet::close);
}

TakeSheet::~TakeSheet() = default;

void TakeSheet::listVariables() {
    const Scene& scene = document_->scene();
    variables_ = {{"settings.seed", tr("Scene seed"), Settings::descriptor().find("seed"),
                   fieldValue(scene, "settings.seed")->number()}};
    const Entity* entity = scene.find(selection_->get().entity);
    if (!entity) return;
    const Value components = SceneIndex(scene).components(*entity);
    const Animation animation = animationOf(scene, entity->id());
    for (const RowSpec& row : layOutRows(scene, entity->id(), {}, [](const std::string&, bool) { return true; })) {
        if (!row.field || !row.value.isNumber() || row.field->effect == Effect::Visual || !row.field->slider) continue;
        const std::string within = row.fieldPath.substr(entity->id().size() + 1);
        // Keys would override the value, and a check judges the takes.
        if (!animation.find(within) && !within.starts_with("checks."))
            variables_.push_back({row.fieldPath, titleOfField(components, within), row.field, row.value.number()});
    }
}

QVariantList TakeSheet::fields() const {
    QVariantList options;
    for (const Variable& variable : variables_)
        options << QVariantMap{{"key", QString::fromStdString(variable.path)},
                               {"label", variable.label},
                               {"keys", textOf(variable.value)}};
    return options;
}

bool TakeSheet::variesSeed() const { return !varied().field || varied().field->key == "seed"; }

void TakeSheet::open() {
    playback_->pause();
    listVariables();
    isShown_ = true;
    setField("settings.seed");
}

void TakeSheet::close() {
    if (!std::exchange(isShown_, false)) return;
    work_.stop();
    takes_.clear();
    view_.reset();
    isRunning_ = false;
    emit changed();
    emit takesChanged();
}

void TakeSheet::setField(const QString& path) {
    varied_ = std::size_t(std::ranges::find(variables_, path.toStdString(), &Variable::path) - variables_.begin());
    const double value = varied().value;
    const Interval usual = varied().field->slider.value_or(Interval{value, value});
    // From half to one and a half times the value, as far as its slider goes.
    const double reach = value == 0 ? usual.most - usual.least : std::abs(value) / 2;
    from_ = variesSeed() ? value : std::max(value - reach, std::min(usual.least, value));
    to_ = std::min(value + reach, std::max(usual.most, value));
    start();
}

void TakeSheet::setCount(int count) {
    count_ = std::clamp(count, 2, mostTakes);
    start();
}

void TakeSheet::type(const QString& end, const QString& text) {
    const Result<double> number = numberFromText(text, QString::fromUtf8(varied().field->unit));
    if (!number) {
        emit refused(number.problems().front());
        return;
    }
    (end == "from" ? from_ : to_) = *number;
    start();
}

void TakeSheet::tryNextSeeds() {
    from_ += count_;
    start();
}

std::vector<double> TakeSheet::values() const {
    const double step = variesSeed() ? 1 : (to_ - from_) / (count_ - 1);
    std::vector<double> values;
    for (int at = 0; at < count_; ++at) {
        const double exact = from_ + at * step;
        const double tidy = step == 0 ? exact : steppedNumber(exact, 0, std::abs(step) / 10);
        const double value = varied().field->type == FieldType::Integer ? std::round(exact) : tidy;
        if (values.empty() || values.back() != value) values.push_back(value);
    }
    return values;
}

void TakeSheet::start() {
    work_.stop();
    const Settings& settings = document_->resolved()->settings;
    const QSize size = QSize(settings.exportWidth, settings.exportHeight)
                           .scaled(pictureSide, pictureSide, Qt::KeepAspectRatio)
                           .expandedTo({1, 1});
    if (!view_) view_ = std::make_unique<OffscreenView>(size);
    aspect_ = double(size.width()) / size.height();
    pictureCount_ = int(std::clamp<std::int64_t>(
        std::min(std::llround(12 * settings.duration), qint64{settings.lastTick()}), 1, mostPictures));
    View view = playback_->camera()->view();
    view.size = {size.width(), size.height()};

    takes_.clear();
    for (const double value : values()) {
        const Result<Scene> scene = withField(document_->scene(), varied().path, Value(value));
        const auto resolved = scene ? resolve(*scene) : scene.problems();
        Variation& take = takes_.emplace_back(Variation{value});
        if (resolved)
            take.scene = {*scene, *resolved, false, document_->loaded().assets};
        else
            take.report = CheckReport{{}, resolved.problems()};
    }
    isRunning_ = true;
    work_.start(
        [this, takes = takes_, view, pictures = pictureCount_](const BackgroundWork::Job& job) mutable {
            // Verdicts take far less time than pictures, so they come first, and the best take is filmed first.
            if (!judge(job, takes)) return;
            for (std::size_t take = 0; take < takes.size() && !job.isStopped; ++take)
                if (const std::optional<LoadedScene>& scene = takes[take].scene)
                    film(job, take, *scene, view, pictures);
        },
        std::bind_front(&TakeSheet::conclude, this));
    emit changed();
    emit takesChanged();
}

bool TakeSheet::judge(const BackgroundWork::Job& job, std::vector<Variation>& takes) {
    const auto show = [&] {
        job.post([this, takes] {
            takes_ = takes;
            emit takesChanged();
        });
    };
    const auto hasChecks = [](const ResolvedEntity& entity) { return entity->checks.has_value(); };
    for (Variation& take : takes) {
        if (!take.scene || std::ranges::none_of(take.scene->resolved->entities, hasChecks)) continue;
        Runner runner(*take.scene);
        runner.stepper().abandonWhen(job.isStopped);
        take.report = runChecks(runner, [&] { return !job.isStopped; });
        if (!take.report) return false;
        show();
    }
    std::ranges::stable_sort(takes, &CheckReport::isBetterThan,
                             [](const Variation& take) { return take.report.value_or(CheckReport{}); });
    show();
    return true;
}

void TakeSheet::film(const BackgroundWork::Job& job, std::size_t take, const LoadedScene& scene, const View& view,
                     int pictures) {
    Runner runner(scene);
    runner.stepper().abandonWhen(job.isStopped);
    Presenter presenter;
    std::shared_ptr<const RenderSnapshot> snapshot;
    std::int64_t taken = 0;
    const auto shoot = [&](const World& world) {
        if (taken == pictures || world.tick() * pictures < taken * world.scene().settings.lastTick()) return;
        ++taken;
        const auto list = std::make_shared<const DrawList>(presenter.present(Frame(world)));
        const std::optional<EntityIndex> camera = list->scene().camera;
        const View seen = camera ? list->viewThrough(*camera, view.size) : view;
        snapshot = std::make_shared<const RenderSnapshot>(list, seen, PackingOptions(), std::vector<std::string>(),
                                                          snapshot.get());
        job.call([this, take, snapshot, seen] {
            if (view_->draw(snapshot, {.view = seen}, OffscreenView::Output::Picture))
                takes_[take].pictures.push_back(view_->read().convertToFormat(QImage::Format_RGB888));
            emit takesChanged();
        });
    };
    job.post([this, take,
              report = runChecks(
                  runner, [&] { return !job.isStopped; }, shoot)] {
        takes_[take].report = report;
        emit takesChanged();
    });
}

void TakeSheet::conclude(bool isWhole) {
    for (Variation& take : takes_)
        if (!isWhole && !take.report) take.report = CheckReport{{}, {{"", "there is not enough memory to run it"}}};
    isRunning_ = false;
    emit takesChanged();
}

QVariantList TakeSheet::takes() const {
    QVariantList takes;
    for (const auto& [value, scene, pictures, report] : takes_) {
        const QString label = variesSeed() ? tr("Seed %1").arg(textOf(value))
                                           : (textOf(value) + ' ' + QString::fromUtf8(varied().field->unit)).trimmed();
        const QString note = report ? noteOnTake(*report) : QString();
        const char* verdict = report && report->passed() ? "passed" : "failed";
        takes << QVariantMap{{"label", value == varied().value ? tr("%1 (now)").arg(label) : label},
                             {"note", note},
                             {"verdict", note.isEmpty() ? "" : verdict},
                             {"share", double(pictures.size()) / pictureCount_}};
    }
    return takes;
}

QVariant TakeSheet::pictureOf(int take, int picture) const {
    if (take >= std::ssize(takes_) || takes_[take].pictures.empty()) return QImage();
    return takes_[take].pictures[std::min(std::size_t(picture), takes_[take].pictures.size() - 1)];
}

void TakeSheet::keep(int take) {
    const Result<Scene> kept = withField(document_->scene(), varied().path, Value(takes_.at(take).value));
    if (const std::optional<Problem> refusal = document_->apply(tr("Keep Take"), kept))
        emit refused(*refusal);
    else
        close();
}

}  // namespace covey
