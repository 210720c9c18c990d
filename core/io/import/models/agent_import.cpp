#include "core/io/import/models/agent_import.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/import/models/body_plan.h"
#include "core/schema/fields/field.h"

namespace covey {
namespace {

using Kind = BodyPlan::Kind;

// In meters.
constexpr float personMeters = 1.75F;
constexpr float personRadius = 0.3F;

/// With three digits, which keeps the file readable.
double tidy(double number) {
    if (number == 0) return 0;
    const double factor = std::pow(10.0, 2 - std::floor(std::log10(std::abs(number))));
    return factor >= 1 ? std::round(number * factor) / factor : std::round(number);
}

Value tidy(Vec3 vector) { return Value::Array{tidy(vector.x), tidy(vector.y), tidy(vector.z)}; }

Vec3 sizeOfBody(const BodyPlan& plan) { return glm::max(plan.mesh->bounds.high - plan.mesh->bounds.low, 1e-9F); }

/// The model's own size is kept if such a creature could have it. Many are made with no thought of units.
float radiusOfBody(const BodyPlan& plan) {
    if (plan.kind == Kind::Person) return personRadius;
    const Vec3 size = sizeOfBody(plan);
    const float length = std::max({size.x, plan.isOnFoot() ? 0 : size.y, size.z});
    const float longest = plan.kind == Kind::Swimmer ? 5 : 2.5F;
    return float(tidy((length >= 0.1F && length <= longest ? length : 1.6F) / 2));
}

/// The fit sizes a walker by its width, which for a person in a T-pose is the span of the arms.
float fittedScaleOf(const BodyPlan& plan, float radius) {
    return 2 * radius / std::max(sizeOfBody(plan).x, sizeOfBody(plan).z);
}

/// The meters in one of a walking model's units, as it is to be drawn.
float drawnScaleOf(const BodyPlan& plan, float radius) {
    if (plan.kind != Kind::Person) return fittedScaleOf(plan, radius);
    const bool hasPersonsGirth = radius >= 0.15F && radius <= 0.6F;
    return personMeters * (hasPersonsGirth ? 1 : radius / personRadius) / sizeOfBody(plan).y;
}

Value appearanceOfBody(const BodyPlan& plan, const std::string& path, const Agent& agent) {
    const Field& forward = *Appearance::descriptor().find("forward");
    Value look = Value::Object{{"model", path}, {"forward", forward.choices.at(std::size_t(plan.forward)).key}};
    if (!plan.spareParts.empty())
        look.edit("hiddenNodes") = Value::Array(plan.spareParts.begin(), plan.spareParts.end());
    if (agent.plane != Plane::Xz || plan.kind != Kind::Person) return look;

    // One that stands on its origin is left there, so that a weapon or a cape does not put it off center.
    const float height = sizeOfBody(plan).y;
    const Aabb& box = plan.mesh->bounds;
    const bool standsOnOrigin =
        std::abs(box.low.y) < 0.02F * height && glm::length(box.center() * Vec3(1, 0, 1)) < 0.3F * height;
    const float scale = drawnScaleOf(plan, agent.radius) / (standsOnOrigin ? 1 : fittedScaleOf(plan, agent.radius));
    look.edit("fit") = !standsOnOrigin;
    look.edit("scale") = tidy(std::min(scale, 1e6F));
    return look;
}

Value goalOf(const char* id, const char* type, double weight, Value::Object fields = {}) {
    fields.insert(fields.begin(), {{"id", id}, {"type", type}, {"weight", weight}});
    return fields;
}

/// People stroll, each by their own whim. Animals keep together.
Value walkersOf(const BodyPlan& plan, float radius, const Value& look) {
    const bool isPerson = plan.kind == Kind::Person;
    // Near the speed that its clip was made for, and short of where it would break into a run.
    const double usual = isPerson ? 1.3 : 1.4 * std::sqrt(radius);
    const float scale = drawnScaleOf(plan, radius);
    const double pace = std::clamp(plan.walkingSpeed ? *plan.walkingSpeed * scale : usual, 0.7 * usual, 1.15 * usual);
    const float across = radius * (isPerson ? 40.F : 20.F);
    Value::Array goals{goalOf("roam", "wander", isPerson ? 1 : 0.6, {{"speed", tidy(pace)}, {"turnRate", 40}}),
                       goalOf("around", "avoidObstacles", 2)};
    if (isPerson) {
        goals.push_back(goalOf("room", "avoidAgents", 0.6));
    } else {
        goals.push_back(goalOf("apart", "separate", 1, {{"radius", tidy(3.5 * radius)}}));
        goals.push_back(goalOf("along", "align", 0.4, {{"radius", tidy(8 * radius)}}));
        goals.push_back(goalOf("together", "cohere", 0.2, {{"radius", tidy(16 * radius)}}));
    }
    return Value::Object{
        {"transform", Value::Object{{"position", tidy(Vec3(0, radius, 0))}}},
        {"spawner", Value::Object{{"count", isPerson ? 40 : 24},
                                  {"size", tidy(Vec3(across, 0, across))},
                                  {"speed", tidy(pace * (isPerson ? 1 : 0.3))}}},
        {"agent", Value::Object{{"radius", radius},
                                {"maxSpeed", tidy(1.25 * pace)},
                                {"maxAcceleration", tidy(3 * pace)},
                                {"maxTurnRate", isPerson ? 240 : 90},
                                {"velocity", tidy(Vec3(isPerson ? 0 : pace, 0, 0))},
                                {"plane", "xz"},
                                {"walks", true},
                                {"height", tidy(std::min(sizeOfBody(plan).y * scale, 1e6F))},
                                {"solid", true},
                                {"speedVariation", 0.15},
                                {"sizeVariation", isPerson ? 0.025 : 0.1}}},
        {"behavior", Value::Object{{"goals", goals}}},
        {"bounds", Value::Object{{"size", tidy(Vec3(across * (isPerson ? 2.F : 4.F)))}, {"margin", tidy(8 * radius)}}},
        {"appearance", look}};
}

/// A flock or a school. Speeds grow with the root of the size, as those of animals do.
Value roamersOf(const BodyPlan& plan, float radius, const Value& look) {
    const bool swims = plan.kind == Kind::Swimmer;
    const double pace = (swims ? 2.5 : 8) * std::sqrt(radius);
    const Vec3 room = Vec3(100, 30, 100) * radius;
    const Vec3 middle(0, room.y / 2 + 4 * radius, 0);
    const Value::Array goals{goalOf("apart", "separate", 1.5, {{"radius", tidy(5 * radius)}}),
                             goalOf("along", "align", 0.8, {{"radius", tidy(10 * radius)}}),
                             goalOf("together", "cohere", 1, {{"radius", tidy(20 * radius)}}),
                             goalOf("roam", "wander", 0.3, {{"speed", tidy(pace)}, {"turnRate", 60}}),
                             goalOf("around", "avoidObstacles", 2)};
    return Value::Object{
        {"transform", Value::Object{{"position", tidy(middle)}}},
        {"spawner", Value::Object{{"shape", "sphere"},
                                  {"count", 60},
                                  {"size", tidy(Vec3(24, 12, 24) * radius)},
                                  {"speed", tidy(0.2 * pace)}}},
        {"agent", Value::Object{{"radius", radius},
                                {"minSpeed", tidy((swims ? 0.2 : 0.6) * pace)},
                                {"maxSpeed", tidy((swims ? 2 : 1.4) * pace)},
                                {"maxAcceleration", tidy(pace * pace / ((swims ? 1.5 : 5) * radius))},
                                {"velocity", tidy(Vec3(pace, 0, 0))},
                                {"banking", swims ? 0.3 : 1},
                                {"sizeVariation", 0.12}}},
        {swims ? "swimming" : "flight", Value::Object{{"cruiseSpeed", tidy(pace)}}},
        {"behavior", Value::Object{{"goals", goals}}},
        {"bounds",
         Value::Object{
             {"shape", "cylinder"}, {"center", tidy(middle)}, {"size", tidy(room)}, {"margin", tidy(10 * radius)}}},
        {"appearance", look}};
}

Entity cameraOn(const std::string& id, const BodyPlan& plan, const Value& flock) {
    const double across = flock["spawner"]["size"].items()[0].number();
    const double height = flock["transform"]["position"].items()[1].number();
    const Vec3 eye(0, height + across * (plan.isOnFoot() ? 0.3 : 0.15), across * 1.15);
    return Entity(
        Value::Object{{"id", id == "camera" ? "view" : "camera"},
                      {"components", Value::Object{{"transform", Value::Object{{"position", tidy(eye)}}},
                                                   {"camera", Value::Object{{"follow", id}, {"lookAt", id}}}}}});
}

Result<BodyPlan> planOfFile(AssetStore& assets, const std::string& path, const std::string& name) {
    const Loaded<PosedMesh> whole = posedMeshOf(assets, path, "");
    if (!whole) return whole.problems();
    if ((*whole)->sections.empty()) return Problem{"", "it has no mesh to draw an agent with"};
    BodyPlan plan = BodyPlan::of(assets, path, name);
    Problems warnings = whole.problems();
    if (!plan.spareParts.empty())
        warnings.push_back({"",
                            fmt::format("each hand keeps one thing, and appearance.hiddenNodes hides the rest: {}",
                                        fmt::join(plan.spareParts, ", ")),
                            Severity::Warning});
    if (const ClipRoles& roles = plan.mesh->roles; plan.isOnFoot() && !roles.walk && !roles.run && !roles.other)
        warnings.push_back({"", "it has no clip to walk with, so its legs will not move", Severity::Warning});
    return {std::move(plan), std::move(warnings)};
}

}  // namespace

Result<Scene> importAgents(AssetStore& assets, const std::string& path, const std::string& id,
                           const std::string& name) {
    const Result<BodyPlan> plan = planOfFile(assets, path, name);
    if (!plan) return plan.problems();
    const float radius = radiusOfBody(*plan);
    const Value look =
        appearanceOfBody(*plan, path, {.radius = radius, .plane = plan->isOnFoot() ? Plane::Xz : Plane::None});
    const Value flock = plan->isOnFoot() ? walkersOf(*plan, radius, look) : roamersOf(*plan, radius, look);
    Scene scene;
    if (plan->kind == Kind::Swimmer)
        scene.settings = Value::Object{{"groundColor", "#b8a888"},
                                       {"fog", tidy(0.02 / radius)},
                                       {"fogType", "water"},
                                       {"waterLevel", tidy(40 * radius)}};
    else
        scene.settings =
            Value::Object{{"skyColor", "#3f70b8"}, {"horizonColor", "#cdd8e4"}, {"groundColor", "#77746e"}};
    scene.entities.emplace_back(Value::Object{{"id", id}, {"name", name}, {"components", flock}});
    scene.entities.push_back(cameraOn(id, *plan, flock));
    return {std::move(scene), plan.problems()};
}

Result<Value> appearanceOfModel(AssetStore& assets, const std::string& path, const std::string& name,
                                const Agent& agent) {
    const Result<BodyPlan> plan = planOfFile(assets, path, name);
    if (!plan) return plan.problems();
    return {appearanceOfBody(*plan, path, agent), plan.problems()};
}

}  // namespace covey
