#include "app/player/player.h"

#include "app/files/scene_file.h"
#include "app/shell/file_chooser.h"

namespace covey {

Player::Player() {
    connect(&stage_, &Stage::ranOutOfMemory, this,
            [this] { prompt_.tell(tr("The scene stopped"), tr("There is not enough memory for it.")); });
}

Problems Player::open(const QString& path) {
    const Result<LoadedScene> loaded = loadSceneFile(path);
    if (loaded) {
        path_ = path;
        stage_.open(loaded->resolved);
        stage_.play();
        emit opened();
    } else {
        prompt_.reportUnopened(path, loaded.problems());
    }
    return loaded.problems();
}

void Player::chooseScene() {
    chooseSceneToOpen(*this, path_, [this](const QString& path) { open(path); });
}

void Player::restart() {
    stage_.stop();
    stage_.play();
}

QString Player::sceneName() const { return sceneNameOf(path_); }

}  // namespace covey
