#include "core/edit/layer_edits.h"

#include "core/edit/new_entities.h"
#include "core/edit/scene_edits.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_index.h"
#include "core/schema/fields/codec.h"
#include "core/schema/records/record_reader.h"

namespace covey {
namespace {

std::vector<Layer> layersOf(const Scene& scene, const std::string& id) {
    const Entity* entity = scene.find(id);
    const Value written = entity ? SceneIndex(scene).components(*entity)["layers"] : Value();
    Problems ignored;
    return written.isObject() ? RecordReader(id, ignored).read<Layers>(written).layers : std::vector<Layer>();
}

std::string pathOfLayer(const std::string& id, const std::string& layer) { return id + ".layers.layers." + layer; }

}  // namespace

std::vector<std::uint32_t> membersOfLayer(const Layer& layer) {
    const std::set<std::uint32_t> members(layer.members.begin(), layer.members.end());
    return {members.begin(), members.end()};
}

std::optional<std::string> layerPathOf(const Scene& scene, const std::string& id,
                                       std::span<const std::uint32_t> members, double time) {
    std::optional<std::string> path;
    for (const Layer& layer : layersOf(scene, id))
        if (!layer.muted && !layer.hide && layer.weightAt(time).share > 0 &&
            std::ranges::equal(membersOfLayer(layer), members))
            path = pathOfLayer(id, layer.id);
    return path;
}

AddedLayer withLayer(const Scene& scene, const std::string& id, std::span<const std::uint32_t> members,
                     const std::string& name) {
    const std::vector<Layer> layers = layersOf(scene, id);
    std::string free = name;
    for (int number = 2; std::ranges::count(layers, free, &Layer::id) > 0; ++number)
        free = name + std::to_string(number);
    const std::string path = pathOfLayer(id, free);
    const Result<Scene> added = withField(scene, path, Value::Object{{"id", free}});
    return {added ? withLayerMembers(*added, path, members) : added, path};
}

Result<Scene> withLayerMembers(Scene scene, const std::string& layerPath, std::span<const std::uint32_t> members) {
    return withField(std::move(scene), layerPath + ".members", Value::Array(members.begin(), members.end()));
}

Result<Scene> withMembersChanged(const Scene& scene, const std::string& id, std::span<const std::uint32_t> members,
                                 const TransformChange& change, double time) {
    const std::optional<std::string> present = layerPathOf(scene, id, members, time);
    const auto [layered, path] = present ? AddedLayer{scene, *present} : withLayer(scene, id, members, "layer");
    if (!layered) return layered;
    const Result<Value> offset = fieldValue(*layered, path + ".offset");
    const Result<Value> scale = fieldValue(*layered, path + ".scale");
    if (change.factors == Vec3(1))
        return withField(*layered, path + ".offset", rounded(decoded<Vec3>(*offset) + change.offset));
    // A member keeps its proportions, so any axis scales all of it.
    const float factor = std::ranges::max({change.factors.x, change.factors.y, change.factors.z}, {},
                                          [](float one) { return std::abs(one - 1); });
    return withField(*layered, path + ".scale", Value(std::round(scale->number() * factor * 100) / 100));
}

Result<Scene> withoutRetouching(const Scene& scene, const std::vector<std::string>& ids) {
    return withEach(scene, ids, [](const Scene& own, const std::string& id) {
        const Result<Scene> plain = withoutComponent(own, id, Layers::descriptor().key);
        const Result<Value> hidden = fieldValue(own, id + ".spawner.hidden");
        return plain && hidden && !hidden->items().empty() ? withField(*plain, id + ".spawner.hidden", Value::Array())
                                                           : plain;
    });
}

}  // namespace covey
