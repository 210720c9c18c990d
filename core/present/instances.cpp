#include "core/present/instances.h"

#include "core/base/random.h"
#include "core/present/appearance.h"

namespace covey {

namespace {

/// Where members of a built-in shape are in their wingbeat or stride.
class ShapeClips {
public:
    ShapeClips(const Frame& frame, const ResolvedEntity& entity, Shape shape)
        : shape_(shape),
          beatsPerSecond_(shape == Shape::None ? 0 : meshOf(shape).beatsPerSecond),
          random_(0, entity.id, "beat"),
          time_(frame.time()) {}

    void apply(const MemberView& members, std::size_t slot, Instance& instance) const {
        if (beatsPerSecond_ == 0) return;
        // Each has its own pace, so no flock beats as one.
        Random own = random_.of(instance.index);
        const float pace = own.between(0.85F, 1.15F);
        const double beats = time_ * beatsPerSecond_ * pace + own.unit();
        // A walker that stands keeps its legs still; wings and tails rest only on a perch, and wings then fold.
        float effort = shape_ == Shape::Walker ? std::min(glm::length(instance.velocity), 1.F) : 1;
        if (members.perch(slot)) {
            effort = 0;
            instance.width = shape_ == Shape::Bird ? 0.3F : 1;
        }
        instance.clips[0] = {effort > 0 ? std::optional(0U) : std::nullopt, float(beats - std::floor(beats)), effort};
    }

private:
    Shape shape_;
    float beatsPerSecond_;
    Random random_;
    double time_;
};

/// Which clips a model plays: its appearance's, its state's or its perch's.
class ModelClips {
public:
    ModelClips(const Frame& frame, const ResolvedEntity& entity, const PosedMesh& model)
        : entity_(&entity), model_(&model), random_(0, entity.id, "beat"), time_(frame.time()) {
        if (model.clips.empty()) return;
        const std::optional<Appearance>& look = entity->appearance;
        usual_ = model.clipNamed(look ? look->clip : "");
        if (const std::optional<StateMachine>& machine = entity->stateMachine)
            for (const State& state : machine->states)
                byState_.push_back(state.clip.empty() ? usual_.value_or(0) : model.clipNamed(state.clip));
    }

    /// For one that rides on no members. It plays from time 0.
    ClipSample alone() const { return sampleOf(usual_, time_, 0); }

    void apply(const MemberView& members, std::size_t slot, Instance& instance) const {
        constexpr float fadeSeconds = 0.2F;
        Random own = random_.of(instance.index);
        const float offset = own.unit();
        const bool isOwn = (*entity_)->hasMembers();
        const std::optional<float> stride = isOwn ? members.clipSeconds(slot) : std::nullopt;
        const double seconds = stride ? *stride : time_ * own.between(0.92F, 1.08F);
        instance.clips[0] = sampleOf(usual_, seconds, offset);
        if (!isOwn || !usual_) return;

        if (const Item<GoalBase>* perch = members.perch(slot)) {
            const std::string clip = perch->textOf(TextKind::Clip);
            instance.clips[0] =
                sampleOf(clip.empty() ? std::nullopt : std::optional(model_->clipNamed(clip)), seconds, offset);
            return;
        }
        const std::optional<MemberView::StateEntry> entry = members.state(slot);
        const std::optional<StateMachine>& machine = (*entity_)->stateMachine;
        if (!entry || !machine) return;
        instance.clips[0] = sampleOf(byState_[entry->state], seconds, offset);
        const std::optional<std::size_t> last = entry->transition && entry->seconds < fadeSeconds
                                                    ? machine->find(machine->transitions[*entry->transition].from)
                                                    : std::nullopt;
        if (!last) return;
        instance.clips[1] = sampleOf(byState_[*last], seconds, offset);
        instance.clips[0].weight = entry->seconds / fadeSeconds;
        instance.clips[1].weight = 1 - instance.clips[0].weight;
    }

private:
    ClipSample sampleOf(std::optional<std::size_t> clip, double seconds, float offset) const {
        const float length = clip ? model_->clips[*clip].seconds : 0;
        const double turns = length > 0 ? seconds / length + offset : 0;
        return {clip ? std::optional(std::uint32_t(*clip)) : std::nullopt, float(turns - std::floor(turns)), 1};
    }

    const ResolvedEntity* entity_;
    const PosedMesh* model_;
    std::optional<std::size_t> usual_;
    std::vector<std::size_t> byState_;
    Random random_;
    double time_;
};

template <class Clips>
void addMembers(const Frame& frame, const MemberView& members, const Color& usual, const Clips& clips,
                InstanceSet& set) {
    const MemberAppearance memberAppearance(frame, set.entity, members);
    const bool hasStates = frame.entity(members.entity())->stateMachine.has_value();
    set.carrier = members.entity();
    set.instances.reserve(members.count());
    for (std::size_t slot = 0; slot < members.count(); ++slot) {
        Instance& instance = set.instances.emplace_back(Instance{.index = members.indexes()[slot],
                                                                 .pose = members.pose(slot),
                                                                 .size = members.size(slot),
                                                                 .velocity = members.velocity(slot),
                                                                 .color = memberAppearance.color(slot, usual),
                                                                 .isVisible = memberAppearance.isShown(slot),
                                                                 .isHidden = memberAppearance.isHidden(slot)});
        if (const std::optional<MemberView::StateEntry> entry = hasStates ? members.state(slot) : std::nullopt)
            instance.state = std::uint32_t(entry->state);
        clips.apply(members, slot, instance);
    }
}

}  // namespace

std::optional<InstanceSet> appearanceSet(const Frame& frame, EntityIndex entity,
                                         const std::shared_ptr<const PosedMesh>& model) {
    static const Appearance usual;
    const ResolvedEntity& drawn = frame.entity(entity);
    const std::optional<Appearance>& written = drawn->appearance;
    const Appearance& look = written ? *written : usual;
    if (!drawn->hasMembers() && !model && (!written || look.shape == Shape::None)) return std::nullopt;

    InstanceSet set{.entity = entity,
                    .model = model,
                    .shape = model ? Shape::None : look.shape,
                    .local = frame.local(drawn.attachment),
                    .fit = model ? fitOfModel(drawn, *model) : AffineTransform::from({}, {}, Vec3(shapeRadius(drawn)))};
    // A color tints a model only once it has been set.
    const Color color = model && look.color == usual.color ? Color() : look.color;
    const std::optional<MemberView> members = frame.membersUnder(drawn.attachment);
    if (members && model)
        addMembers(frame, *members, color, ModelClips(frame, drawn, *model), set);
    else if (members)
        addMembers(frame, *members, color, ShapeClips(frame, drawn, set.shape), set);
    else
        set.instances.push_back(
            {.color = color, .clips = {model ? ModelClips(frame, drawn, *model).alone() : ClipSample()}});
    return set;
}

std::optional<InstanceSet> obstacleSet(const Frame& frame, EntityIndex entity,
                                       const std::shared_ptr<const PosedMesh>& model) {
    const ResolvedEntity& drawn = frame.entity(entity);
    const std::optional<Obstacle>& obstacle = drawn->obstacle;
    if (!obstacle || (obstacle->shape == SolidShape::Mesh && !model)) return std::nullopt;
    constexpr std::array shapeOfSolid{Shape::Box, Shape::Sphere, Shape::Cylinder, Shape::None};
    InstanceSet set{.entity = entity,
                    .source = InstanceSet::Source::Obstacle,
                    .model = model,
                    .shape = shapeOfSolid.at(std::size_t(obstacle->shape)),
                    .local = frame.local(drawn.attachment)};
    // A sheet with no thickness at all could not be lit.
    if (!model) set.fit = AffineTransform::from({}, {}, glm::max(obstacle->size / 2.F, 1e-4F));
    set.instances.push_back({.pose = frame.place({drawn.attachment.carrier}),
                             .color = model ? Color() : obstacle->color,
                             .clips = {model ? ModelClips(frame, drawn, *model).alone() : ClipSample()},
                             .isVisible = obstacle->visible && frame.isOn(entity, Switchable::Obstacle)});
    return set;
}

std::optional<InstanceSet> slingBandSet(const Frame& frame, EntityIndex entity) {
    const ResolvedEntity& drawn = frame.entity(entity);
    const std::optional<Controller>& controller = drawn->controller;
    const std::optional<MemberView> members =
        controller && controller->mode == ControlMode::Slingshot ? frame.membersOf(entity) : std::nullopt;
    if (!members) return std::nullopt;
    InstanceSet set{.entity = entity, .source = InstanceSet::Source::SlingBands, .shape = Shape::Cylinder};
    if (members->count() == 0) return set;
    const float radius = drawn->agent.value_or(Agent{}).radius;
    const Vec3 pouch =
        members->isInSling(members->leaderSlot()) ? members->pose(members->leaderSlot()).origin : drawn.start.origin;
    for (const float side : {-2.F, 2.F}) {
        const Vec3 half = (drawn.start.origin + unitOr(drawn.start.z, modelFront) * (side * radius) - pouch) / 2.F;
        const Vec3 along = unitOr(half, worldUp);
        const Vec3 x = anyPerpendicular(along) * (radius / 7);
        set.instances.push_back({.index = std::uint32_t(set.instances.size()),
                                 .pose = {x, half, glm::cross(x, along), pouch + half},
                                 .color = Color::rgb(0x7a3b2e)});
    }
    return set;
}

}  // namespace covey
