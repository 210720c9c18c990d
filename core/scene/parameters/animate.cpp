#include "core/scene/parameters/animate.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/scene/components.h"
#include "core/schema/fields/value_check.h"
#include "core/schema/problem_limit.h"
#include "core/schema/records/record_access.h"
#include "core/schema/records/record_reader.h"
#include "core/schema/spelling.h"

namespace covey {
namespace {

/// An entity has a transform whether or not its file says so.
const Field* keyedField(const TypeDescriptor& descriptor, const Value& written, const FieldPath& steps) {
    if (&descriptor == &Components::descriptor() && steps.size() == 2 && steps[0] == Transform::descriptor().key)
        return Transform::descriptor().find(steps[1]);
    return fieldAt(descriptor, written, steps);
}

/// Whether the path goes astray at a misspelled key, and not at a component or an item that the entity lacks.
bool isMisspelled(const TypeDescriptor& descriptor, const Value& record, PathSteps steps) {
    if (steps.empty()) return false;
    const Field* field = descriptor.find(steps[0]);
    if (!field) return isNearMiss(steps[0], descriptor.keys());
    if (field->type == FieldType::Record)
        return isMisspelled(*field->descriptors.front(), record[steps[0]], steps.subspan(1));
    const bool namesAnItem = field->type == FieldType::List && steps.size() > 1;
    const Value* item = namesAnItem ? itemAt(*field, record[steps[0]], steps[1]) : nullptr;
    const TypeDescriptor* kind = item ? field->descriptorOf(*item) : nullptr;
    return kind && isMisspelled(*kind, *item, steps.subspan(2));
}

}  // namespace

bool takesKeys(const Field& field, PathSteps steps) {
    constexpr std::array types{FieldType::Number, FieldType::Integer, FieldType::Range, FieldType::Vector,
                               FieldType::Color};
    return std::ranges::count(types, field.type) > 0 && !field.isConstant &&
           (field.effect != Effect::Restart || steps.front() == Transform::descriptor().key);
}

void checkAnimation(const Animation& animation, const TypeDescriptor& descriptor, const Value& written,
                    const std::string& ownerPath, Problems& problems) {
    const bool isEntity = &descriptor == &Components::descriptor();
    for (std::size_t at = 0; at < animation.tracks.size(); ++at) {
        const Track& track = animation.tracks[at];
        const std::string path = fmt::format("{}.animation.tracks.{}.", ownerPath, at);
        const FieldPath steps = splitPath(track.field);
        const Field* field = keyedField(descriptor, written, steps);
        if (!field)
            addIfRoom(problems, {path + "field",
                                 fmt::format(R"({} no field "{}", so the track does nothing; expected one such as {})",
                                             isEntity ? "this entity has" : "the settings have", track.field,
                                             isEntity ? "transform.position" : "skyColor"),
                                 isMisspelled(descriptor, written, steps) ? Severity::Mistake : Severity::Warning});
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

}  // namespace covey
