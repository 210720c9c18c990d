#include "core/scene/components.h"
#include "core/scene/scene_json.h"
#include "core/scene/settings.h"
#include "tests/fuzz/field_mutator.h"
#include "tests/fuzz/trials.h"

namespace covey::fuzz {
namespace {

void collectIds(const Value& value, std::vector<std::string>& ids) {
    if (value["id"].isText()) ids.push_back(value["id"].text());
    for (const Value& item : value.items()) collectIds(item, ids);
    for (const Value::Member& member : value.members()) collectIds(member.value, ids);
}

void changeScene(FieldMutator& mutator, Value& root) {
    if (mutator.below(16) == 0) {
        mutator.mutate(Settings::descriptor(), root.edit(settingsId));
        return;
    }
    Value::Array& entities = root.edit("entities").editItems();
    if (entities.empty() || mutator.below(20) == 0) {
        Value entity = entities.empty() ? Value() : entities[mutator.below(entities.size())];
        entity.edit("id") = "e" + std::to_string(entities.size());
        entities.push_back(std::move(entity));
    }
    mutator.entityIds.clear();
    for (const Value& entity : entities) mutator.entityIds.push_back(entity["id"].text());
    const auto entity = entities.begin() + std::ptrdiff_t(mutator.below(entities.size()));
    collectIds((*entity)["components"], mutator.itemIds);
    const std::size_t draw = mutator.below(16);
    if (draw == 0)
        entities.erase(entity);
    else if (draw == 1)
        mutator.mutate(EntityHeader::descriptor(), *entity);
    else
        for (std::size_t left = 1 + draw % 3; left > 0; --left)
            mutator.mutate(Components::descriptor(), entity->edit("components"));
}

void tryScene(std::string_view text) {
    const Result<LoadedScene> loaded = loadAmongSamples(text);
    if (!loaded) {
        require(firstError(loaded.problems()), "a refusal has an error");
        return;
    }
    const std::string saved = writeScene(loaded->scene);
    const Result<LoadedScene> again = loadScene(saved);
    requireNoErrors(again.problems(), "what is saved can be opened");
    require(writeScene(again->scene) == saved, "saving twice changes nothing");
    tryRunning(*loaded);
}

}  // namespace
}  // namespace covey::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    return covey::fuzz::mutateJson(data, size, room, seed, covey::fuzz::changeScene);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    covey::fuzz::tryScene(covey::fuzz::textOf(data, size));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
