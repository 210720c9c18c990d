#include "core/present/instances.h"

#include "core/base/random.h"
#include "core/present/appearance.h"
#include "core/present/meshes/model_clips.h"
#include "core/present/meshes/recorded_clips.h"
#include "core/present/meshes/shape_clips.h"

namespace covey {

namespace {

/// The colors that the members of one entity take: a few, so that an export needs few materials.
class ColorVariation {
public:
    ColorVariation(const ResolvedEntity& entity, float amount) : amount_(amount), random_(0, entity.seedId, "color") {}

    Color of(std::uint32_t index, const Color& usual) const {
        if (amount_ == 0) return usual;
        constexpr std::uint32_t shades = 16;
        const std::uint32_t shade = random_.of(index).bits() % shades;
        // Evenly spread from -1 to 1, in orders that do not go together.
        const auto spread = [&](std::uint32_t stride) {
            return (float(shade * stride % shades) + 0.5F) * 2 / shades - 1;
        };
        // Hue comes in with the square, so that a small amount looks like one species.
        const float hueAmount = amount_ * amount_;
        Vec3 hsv = hsvOf(usual);
        hsv.x += 0.5F * hueAmount * spread(1);
        hsv.y =
            std::clamp(glm::mix(hsv.y, std::max(hsv.y, 0.55F), hueAmount) * (1 + 0.4F * amount_ * spread(5)), 0.F, 1.F);
        const float reach = 0.45F * std::sqrt(amount_);
        hsv.z = std::min(hsv.z, 1 / (1 + reach)) * (1 + reach * spread(7));
        return colorOfHsv(hsv, usual.a);
    }

private:
    /// The hue is in turns.
    static Vec3 hsvOf(const Color& color) {
        const float most = std::max({color.r, color.g, color.b});
        const float chroma = most - std::min({color.r, color.g, color.b});
        if (chroma == 0) return {0, 0, most};
        float sixths = (color.r - color.g) / chroma + 4;
        if (most == color.g) sixths = (color.b - color.r) / chroma + 2;
        if (most == color.r) sixths = (color.g - color.b) / chroma;
        return {sixths / 6, chroma / most, most};
    }

    static Color colorOfHsv(Vec3 hsv, float alpha) {
        const Vec3 pure = glm::clamp(glm::abs(glm::fract(hsv.x + Vec3(3, 2, 1) / 3.F) * 6.F - 3.F) - 1.F, 0.F, 1.F);
        const Vec3 rgb = hsv.z * glm::mix(Vec3(1), pure, hsv.y);
        return {rgb.r, rgb.g, rgb.b, alpha};
    }

    float amount_;
    Random random_;
};

/// What an appearance takes from each member's counters and facts.
class OwnLooks {
public:
    OwnLooks(const Frame& frame, EntityIndex entity) : look_(&frame.entity(entity)->appearance) {
        const ResolvedEntity& drawn = frame.entity(entity);
        if (*look_ && !known().colorBy.empty()) colors_.emplace(frame, entity, known().colorBy);
        for (const PropertyUse& use : drawn.propertyUses ? *drawn.propertyUses : std::span<const PropertyUse>()) {
            if (!use.named.isPerMember || use.field != FieldPath{"appearance", "scale"} ||
                drawn.hasKeysFor("appearance.scale"))
                continue;
            scale_ = &use;
            scales_.emplace(frame, entity, use.name);
        }
    }

    Color color(std::size_t slot, const Color& usual) const {
        if (!colors_) return usual;
        const auto [least, most] = known().colorRange;
        return known().colorRamp.at(float(TermBase{least, most}.truthOf(colors_->at(slot))));
    }

    /// What multiplies its size.
    float scale(std::size_t slot) const {
        return scales_ ? float(std::clamp(scale_->numberFor(scales_->at(slot)), 0.0, 1e6)) / known().scale : 1;
    }

private:
    const Appearance& known() const { return **look_; }  // NOLINT(bugprone-unchecked-optional-access)

    const std::optional<Appearance>* look_;
    std::optional<NamedValueView> colors_;
    std::optional<NamedValueView> scales_;
    const NameUse* scale_ = nullptr;
};

template <class Clips>
void addMembers(const Frame& frame, const MemberView& members, const Color& usual, const Clips& clips, Workers& workers,
                InstanceSet& set) {
    const MemberAppearance memberAppearance(set.entity, members);
    const bool hasStates = frame.entity(members.entity())->stateMachine.has_value();
    const std::optional<Appearance>& look = frame.entity(set.entity)->appearance;
    const OwnLooks own(frame, set.entity);
    const ColorVariation variation(frame.entity(set.entity), look ? look->colorVariation : 0);
    set.carrier = members.entity();
    set.clips = clips.inUse();
    set.instances.resize(members.count());
    const auto fill = [&](std::size_t slot) {
        Instance& instance = set.instances[slot];
        instance.index = members.indexes()[slot];
        instance.pose = members.pose(slot);
        instance.size = members.size(slot);
        instance.velocity = members.velocity(slot) + members.drift(slot);
        instance.color = variation.of(instance.index, memberAppearance.color(slot, own.color(slot, usual)));
        instance.clips = {};
        instance.state = hasStates ? std::uint32_t(members.state(slot).value_or(MemberView::StateEntry{}).state) : 0;
        instance.isHidden = memberAppearance.isHidden(slot);
        instance.isVisible = memberAppearance.isShown(slot);
        clips.apply(members, slot, instance);
    };
    workers.inRanges(members.count(), [&](std::size_t first, std::size_t size) {
        for (std::size_t slot = first; slot < first + size; ++slot) fill(slot);
    });
    if (set.entity == members.entity()) applyRecordedClips(members, frame.blend(), set);
}

/// For a set that rides on no members.
void addAlone(const Frame& frame, Instance instance, InstanceSet& set) {
    // Actions color and blink an appearance or, where there is none, an obstacle.
    const std::optional<MemberView> mind =
        frame.entity(set.entity)->hasMembers() ? std::nullopt : frame.mindOf(set.entity);
    if (mind && mind->count() > 0 &&
        (set.source == InstanceSet::Source::Appearance || !isDrawn(frame.entity(set.entity)))) {
        instance.color = mind->color(0).value_or(instance.color);
        instance.isVisible = instance.isVisible && !isBlinkedOut(*mind, 0);
    }
    if (set.model) instance.clips[0] = ModelClips(frame, set.entity, set.model).alone();
    if (const std::optional<std::uint32_t> clip = instance.clips[0].clip) set.clips = {*clip};
    set.instances.push_back(instance);
}

/// Puts a copy of the set's one instance on each member. A solid keeps its size, however the members vary.
void repeatOnMembers(const MemberView& members, InstanceSet& set) {
    const std::span<const bool> isOn = members.switches(set.entity, Switchable::Obstacle);
    set.carrier = members.entity();
    set.instances.resize(members.count(), Instance(set.instances.front()));
    for (std::size_t slot = 0; slot < members.count(); ++slot) {
        Instance& instance = set.instances[slot];
        instance.index = members.indexes()[slot];
        instance.pose = members.pose(slot);
        instance.velocity = members.velocity(slot) + members.drift(slot);
        instance.isHidden = members.isHidden(slot);
        instance.isVisible = instance.isVisible && !instance.isHidden && (isOn.empty() || isOn[slot]);
    }
}

}  // namespace

std::optional<InstanceSet> appearanceSet(const Frame& frame, EntityIndex entity,
                                         const std::shared_ptr<const PosedMesh>& model, Workers& workers,
                                         std::vector<Instance> storage) {
    static const Appearance usual;
    const ResolvedEntity& drawn = frame.entity(entity);
    const std::optional<Appearance>& written = drawn->appearance;
    const Appearance& look = written ? *written : usual;
    if (!drawn->hasMembers() && !model && (!written || look.shape == Shape::None)) return std::nullopt;

    InstanceSet set{.entity = entity,
                    .model = model,
                    .shape = model ? Shape::None : look.shape,
                    .local = frame.local(drawn.attachment),
                    .fit = model ? fitOfModel(drawn, *model) : fitOfShape(drawn),
                    .finish = look,
                    .tintedMaterial = look.tintedMaterial};
    // A color tints a model only once it has been set.
    const Color color = model && look.color == usual.color ? Color() : look.color;
    const std::optional<MemberView> members = frame.membersUnder(drawn.attachment);
    if (members) set.instances = std::move(storage);
    if (members && model)
        addMembers(frame, *members, color, ModelClips(frame, entity, model), workers, set);
    else if (members)
        addMembers(frame, *members, color, ShapeClips(frame, entity, set.shape), workers, set);
    else
        addAlone(
            frame,
            {.color = OwnLooks(frame, entity).color(0, color), .isVisible = frame.isOn(entity, Switchable::Appearance)},
            set);
    return set;
}

void applyOwnScales(const Frame& frame, InstanceSet& set) {
    const ResolvedEntity& drawn = frame.entity(set.entity);
    const std::optional<MemberView> members = set.carrier ? frame.membersOf(*set.carrier) : std::nullopt;
    if (!drawn.propertyUses && !(members && members->hasLayers())) return;
    // One that keeps to the level keeps its feet on the ground.
    const auto feetOf = [](const ResolvedEntity& entity) {
        const Agent agent = entity->agent.value_or(Agent{});
        return worldUp * (agent.plane == Plane::Xz ? -agent.radius : 0);
    };
    const auto resize = [](float factor, Vec3 pivot, Instance& instance) {
        if (factor == 1) return;
        instance.pose.origin += instance.pose.vector(pivot) * (instance.size * (1 - factor));
        instance.size *= factor;
    };
    const Vec3 ownPivot = set.local.point(feetOf(drawn));
    const Vec3 carrierPivot = members ? feetOf(frame.entity(members->entity())) : Vec3(0);
    const OwnLooks own(frame, set.entity);
    for (std::size_t slot = 0; slot < set.instances.size(); ++slot) {
        if (members) resize(members->layerScale(slot), carrierPivot, set.instances[slot]);
        resize(own.scale(slot), ownPivot, set.instances[slot]);
    }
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
                    .local = frame.local(drawn.attachment),
                    .finish = *obstacle};
    // A sheet with no thickness at all could not be lit.
    if (!model) set.fit = AffineTransform::from({}, {}, glm::max(obstacle->size / 2.F, 1e-4F));
    const std::optional<MemberView> members = frame.membersUnder(drawn.attachment);
    const bool isOnMany = members && frame.entity(members->entity()).isMany();
    addAlone(frame,
             {.pose = frame.place({drawn.attachment.carrier}),
              .color = model ? Color() : obstacle->color,
              .isVisible = obstacle->visible && (isOnMany || frame.isOn(entity, Switchable::Obstacle))},
             set);
    if (isOnMany) repeatOnMembers(*members, set);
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
