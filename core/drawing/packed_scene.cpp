#include "core/drawing/packed_scene.h"

namespace covey {

namespace {

std::shared_ptr<const SpriteAtlas> atlasFor(const DrawList& list, const ImageDecoder& images,
                                            const PackedScene* earlier) {
    if (earlier && &earlier->list->scene() == &list.scene()) return earlier->atlas;
    return SpriteAtlas::of(list.scene(), *list.assets, images, earlier ? earlier->atlas : nullptr);
}

/// An environment stays as it was read, even if its file changes in the middle of an export.
std::shared_ptr<const Sky> skyFor(const DrawList& list, const ImageDecoder& images, const PackedScene* earlier) {
    const bool isKept = earlier && &earlier->list->scene() == &list.scene() && !earlier->sky->panorama.isNull();
    return isKept ? earlier->sky : Sky::of(list, images, false);
}

}  // namespace

PackedScene::PackedScene(std::shared_ptr<const DrawList> drawList, View seenIn, const PackingOptions& options,
                         const std::vector<std::string>& hiddenIds, const ImageDecoder& images,
                         const PackedScene* earlier)
    : list(std::move(drawList)),
      view(std::move(seenIn)),
      hidden(subtreesOf(list->scene(), hiddenIds)),
      sky(skyFor(*list, images, earlier)),
      lights(shownLightsOf(*list, *sky)),
      meshes(*list, hidden, view, lights, options, images),
      atlas(atlasFor(*list, images, earlier)),
      particles(packParticles(*list, hidden, *atlas, view.eye.z)) {
    const Settings& settings = list->parameters.settings();
    if (settings.fog > 0 && settings.fogType == FogType::Water) underWater = Sky::of(*list, images, true);
}

bool PackedScene::isOutdatedFor(const View& other) const {
    return (particles.dependsOnEye && other.eye.z != view.eye.z) || (meshes.dependsOnView && !other.isSameAs(view));
}

}  // namespace covey
