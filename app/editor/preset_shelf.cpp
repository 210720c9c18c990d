#include "app/editor/preset_shelf.h"

#include <QDir>
#include "app/editor/viewport.h"
#include "app/files/scene_file.h"

namespace covey {

PresetShelf::PresetShelf(Viewport& viewport) : viewport_(&viewport) {
    for (const QFileInfo& file : QDir(":/covey/presets").entryInfoList())
        presets_ << QVariantMap{{"path", file.filePath()},
                                {"label", titleOfBuiltIn(file.filePath())},
                                {"picture", pictureOfBuiltIn(file.filePath())}};
}

void PresetShelf::pickUp(const QString& path) {
    Result<LoadedScene> preset = loadSceneFile(path);
    if (!preset) return;
    // Its camera, and whatever has the tag "picture", are there only for its picture.
    std::erase_if(preset->scene.entities, [](const Entity& entity) {
        return entity.components().find("camera") || entity.json()["tags"] == Value::Array{"picture"};
    });
    viewport_->stamp(preset->scene);
}

}  // namespace covey
