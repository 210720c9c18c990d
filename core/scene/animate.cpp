#include "core/scene/animate.h"

#include <fmt/format.h>
#include <algorithm>
#include "core/schema/problem_limit.h"
#include "core/schema/record_access.h"
#include "core/schema/record_reader.h"
#include "core/schema/spelling.h"
#include "core/schema/value_check.h"

namespace covey {
namespace {

/// An entity has a transform whether or not its file says so.
const Field* keyedField(const Value& written, const FieldPath& steps) {
    if (steps.size() == 2 && steps[0] == Transform::table().key) return Transform::table().find(steps[1]);
    return fieldAt(Components::table(), written, steps);
}

/// Whether the path goes astray at a misspelled key, and not at a component or an item that the entity lacks.
bool isMisspelled(const Table& table, const Value& record, PathSteps steps) {
    if (steps.empty()) return false;
    const Field* field = table.find(steps[0]);
    if (!field) return isNearMiss(steps[0], table.keys());
    if (field->type == FieldType::Record)
        return isMisspelled(*field->tables.front(), record[steps[0]], steps.subspan(1));
    const bool namesAnItem = field->type == FieldType::List && steps.size() > 1;
    const Value* item = namesAnItem ? itemAt(*field, record[steps[0]], steps[1]) : nullptr;
    const Table* kind = item ? field->tableOf(*item) : nullptr;
    return kind && isMisspelled(*kind, *item, steps.subspan(2));
}

Value withKeysApplied(Value written, const Animation& animation, double seconds) {
    for (const Track& track : animation.tracks) {
        const FieldPath steps = splitPath(track.field);
        const Field* field = keyedField(written, steps);
        if (!field || track.keys.empty()) continue;
        const Value value = interpolated(track.keys, animation.timeAt(seconds));
        setAt(Components::table(), written, {}, steps,
              field->type == FieldType::Integer ? Value(std::round(value.number())) : value);
    }
    return written;
}

void readAgain(ResolvedScene& scene, ResolvedEntity& entity, double seconds) {
    const std::optional<Animation>& animation = entity->animation;
    Value written = *entity.written;
    written.erase(Animation::table().key);
    entity.written = std::make_shared<const Value>(animation ? withKeysApplied(std::move(written), *animation, seconds)
                                                             : std::move(written));
    Problems ignored;
    RecordReader reader({}, ignored, [&](std::string_view name) -> std::optional<double> {
        for (const ResolvedEntity* at = &entity; at; at = at->parent ? &scene.entities[*at->parent] : nullptr)
            if (const Value* found = findItem((*at->written)["properties"]["values"], name))
                return (*found)["value"].number();
        return std::nullopt;
    });
    auto components = reader.read<Components>(*entity.written);
    components.animation = animation;
    entity.components = std::make_shared<const Components>(std::move(components));
}

}  // namespace

bool takesKeys(const Field& field, PathSteps steps) {
    constexpr std::array types{FieldType::Number, FieldType::Integer, FieldType::Range, FieldType::Vector,
                               FieldType::Color};
    return std::ranges::count(types, field.type) > 0 &&
           (field.effect != Effect::Restart || steps.front() == Transform::table().key);
}

void checkAnimation(const Animation& animation, const Value& written, const std::string& entityPath,
                    Problems& problems) {
    for (std::size_t at = 0; at < animation.tracks.size(); ++at) {
        const Track& track = animation.tracks[at];
        const std::string path = fmt::format("{}.animation.tracks.{}.", entityPath, at);
        const FieldPath steps = splitPath(track.field);
        const Field* field = keyedField(written, steps);
        if (!field)
            addIfRoom(
                problems,
                {path + "field",
                 fmt::format(
                     R"(this entity has no field "{}", so the track does nothing; expected one such as transform.position)",
                     track.field),
                 isMisspelled(Components::table(), written, steps) ? Severity::Mistake : Severity::Warning});
        else if (!takesKeys(*field, steps))
            addIfRoom(problems,
                      {path + "field", "only a number, a vector or a color that can change during a run takes keys"});
        else if (&*std::ranges::find(animation.tracks, track.field, &Track::field) != &track)
            addIfRoom(problems, {path + "field", "another track has this field; keep one of them"});
        for (std::size_t key = 0; field && key < track.keys.size(); ++key)
            if (const std::optional<Problem> fault = checkValue(*field, track.keys[key].value))
                addIfRoom(problems, {fmt::format("{}keys.{}", path, key), fault->message});
    }
}

bool isAnimatedAfter(const ResolvedScene& scene, double seconds) {
    return std::ranges::any_of(scene.animated, [&](EntityIndex index) {
        const std::optional<Animation>& animation = scene.entities[index]->animation;
        return animation && (animation->loop || animation->length() >= seconds);
    });
}

std::shared_ptr<const ResolvedScene> animatedAt(const std::shared_ptr<const ResolvedScene>& scene, double seconds,
                                                bool followsOn) {
    const std::shared_ptr<const ResolvedScene>& base = scene->unanimated ? scene->unanimated : scene;
    auto moment = std::make_shared<ResolvedScene>(*base);
    moment->unanimated = base;
    for (const EntityIndex index : base->animated) {
        ResolvedEntity& entity = moment->entities[index];
        readAgain(*moment, entity, seconds);
        entity.placeUnder(entity.parent ? &moment->entities[*entity.parent] : nullptr, index);
        if (const Placement& was = scene->entities[index].mount.local; followsOn && was != entity.mount.local)
            entity.mount.localBefore = was;
    }
    return moment;
}

}  // namespace covey
