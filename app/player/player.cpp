#include "app/player/player.h"

#include <QDir>

#include "app/files/input_file.h"
#include "app/files/scene_file.h"
#include "app/files/set_option.h"
#include "app/shell/file_chooser.h"

namespace covey {

Player::Player(bool isKiosk) : isKiosk_(isKiosk) {
    if (isKiosk) playback_.setUnattended();
    assetTimer_.callOnTimeout(this, [this] {
        if (assets_.hasChanged(scene_.scene, *scene_.assets)) playback_.reloadAssets();
    });
    assetTimer_.start(1000);
    connect(&exporter_, &Exporter::finished, &exporter_, &Exporter::report);
    connect(&playback_, &PlaybackController::ranOutOfMemory, this,
            [this] { prompt_.tell(tr("The scene stopped"), tr("There is not enough memory for it.")); });
    connect(playback_.inputRouter(), &InputRouter::inputNotSaved, this,
            [this](const Problem& failure) { prompt_.report(tr("The input was not saved"), {failure}); });
}

Problems Player::open(const QString& path) {
    const Result<LoadedScene> loaded = loadSceneFile(path, scene_.assets);
    if (loaded) {
        path_ = QFileInfo(path).absoluteFilePath();
        inputPath_.clear();
        settings_.clear();
        scene_ = *loaded;
        assets_.follow(scene_.scene, *scene_.assets);
        playback_.open(scene_);
        playback_.play();
        emit opened();
    } else {
        prompt_.reportUnopened(path, loaded.problems());
    }
    return loaded.problems();
}

Problems Player::set(const std::vector<std::string>& settings) {
    const Result<LoadedScene> changed = withSettings(scene_, settings);
    if (changed) {
        scene_ = *changed;
        settings_ = settings;
        assets_.follow(scene_.scene, *scene_.assets);
        playback_.open(scene_);
        playback_.play();
    }
    return changed.problems();
}

Problems Player::replay(const QString& inputPath) {
    const Result<CommandLog> log = loadInputFile(inputPath, scene_, path_);
    Problems problems = log.problems();
    if (log) {
        inputPath_ = inputPath;
        playback_.open(scene_, *log);
        playback_.play();
        std::ranges::copy(overriddenSettings(settings_, *log), std::back_inserter(problems));
    }
    return problems;
}

void Player::saveInput() {
    playback_.pause();
    playback_.inputRouter()->saveInput(scene_, scene_.scene, path_);
}

void Player::chooseVideo() {
    playback_.pause();
    exporter_.ifPossible(ExportKind::Video, [this](ExportKind kind) {
        const QString extension = extensionOf(kind);
        Exporter::Order proposed = movieOrder(QFileInfo(path_).dir().filePath(sceneName() + extension));
        proposed.settings.exportFormat = kind;
        chooseWhereToExport(
            *this, Exporter::pathToPropose(proposed), extension, [this, extension](const QString& path) {
                const bool isWhole = path.endsWith(extension, Qt::CaseInsensitive);
                const Exporter::Order order = movieOrder(isWhole ? path : path + extension);
                exporter_.ifSafe(order, isWhole ? Exporter::Consent::NamedFile : Exporter::Consent::None,
                                 [this, order] { exporter_.startAsPlayed(order, playback_); });
            });
    });
}

Exporter::Order Player::movieOrder(const QString& path) const {
    Exporter::Order order{scene_, path_, scene_.resolved->settings, path, {}, {}, inputPath_};
    order.settings.exportFormat = ExportKind::Video;
    return order;
}

void Player::record(const QString& path, QSize size, std::optional<double> fps, bool isTransparent) {
    Exporter::Order order = movieOrder(path);
    Settings& settings = order.settings;
    settings.exportFps = fps.value_or(settings.exportFps);
    settings.exportTransparent = settings.exportTransparent || isTransparent;
    if (size.isValid()) std::tie(settings.exportWidth, settings.exportHeight) = std::pair(size.width(), size.height());
    exporter_.startAsPlayed(order, playback_);
}

void Player::chooseScene() {
    chooseSceneToOpen(*this, path_, [this](const QString& path) { open(path); });
}

void Player::restart() {
    playback_.stop();
    playback_.play();
}

QString Player::sceneName() const { return sceneNameOf(path_); }

}  // namespace covey
