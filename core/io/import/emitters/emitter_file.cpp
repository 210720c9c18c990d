#include "core/io/import/emitters/emitter_file.h"

#include <fmt/format.h>
#include "core/io/import/emitters/emitter_draft.h"
#include "core/io/import/emitters/property_list.h"

namespace covey {

Result<Value> importEmitter(std::string_view bytes, const TextureSource& textures) {
    if (bytes.size() > maxEmitterFileBytes)
        return Problem{
            "", fmt::format("an emitter file can be at most {} MiB, and this is larger", maxEmitterFileBytes >> 20U)};
    const Result<PropertyList> list = readPropertyList(bytes);
    if (!list) return list.problems();
    if (list->root.find("$objects")) return readSpriteKit(list->root, textures);
    return readParticleDesigner(list->root, list->isPex, textures);
}

}  // namespace covey
