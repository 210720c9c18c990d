#include "core/present/presenter.h"

#include "core/assets/swimming_model.h"
#include "core/present/appearance.h"
#include "core/present/hand_over.h"
#include "core/present/instances.h"
#include "core/present/lights.h"
#include "core/present/seen_particles.h"
#include "core/sim/cloth_state.h"

namespace covey {

namespace {

/// What `make(frame)` gives, as a loop's next round has it take over.
template <class Make>
std::optional<InstanceSet> handedOver(const Frame& frame, const Make& make) {
    std::optional<InstanceSet> set = make(frame);
    if (const std::optional<Frame> nextRound = set ? frame.nextRound() : std::nullopt)
        if (const std::optional<InstanceSet> next = make(*nextRound); set && next) handOver(frame, *next, *set);
    return set;
}

}  // namespace

ClothSurface clothSurfaceOf(const Frame& frame, EntityIndex entity) {
    const ClothState* clothState = frame.clothStateOf(entity);
    if (!clothState) return {entity};
    ClothSurface surface{entity, {clothState->columns, clothState->rows}, clothState->position, clothState->normal};
    for (std::size_t at = 0; at < surface.positions.size(); ++at) surface.positions[at] = frame.vertex(*clothState, at);
    return surface;
}

DrawList Presenter::present(const Frame& frame, bool hasParticles) {
    DrawList list{frame.world().tick(), frame.time(), frame.world().parameters(), frame.world().assets()};
    list.poses.reserve(list.parameters.entityCount());
    for (EntityIndex index = 0; index < list.parameters.entityCount(); ++index) {
        const ResolvedEntity& entity = frame.entity(index);
        const AffineTransform place = frame.place(entity.attachment);
        list.poses.push_back(
            {place, entity->camera ? frame.placeOf(index) : place, frame.isPresent(entity.attachment)});

        if (auto set = appearanceOf(frame, index)) list.sets.push_back(std::move(*set));
        if (auto set = obstacleOf(frame, index)) list.sets.push_back(std::move(*set));
        if (auto set = slingBandSet(frame, index)) list.sets.push_back(std::move(*set));
        if (entity->emitter)
            list.particles.push_back({index, hasParticles ? seenParticles(frame, index) : std::vector<SeenParticle>()});
        if (entity->cloth) list.cloths.push_back(clothSurfaceOf(frame, index));
        if (const std::optional<Light>& light = entity->light) {
            LightSample& sample =
                list.lights.emplace_back(LightSample{index, *light, View::through(place, {}, {}).eye});
            if (!frame.isOn(index, Switchable::Light)) sample.light.intensity = 0;
        }
    }
    spare_.clear();
    tintSunByAtmosphere(list);
    return list;
}

std::optional<InstanceSet> Presenter::appearanceOf(const Frame& frame, EntityIndex entity) {
    return handedOver(frame, [&](const Frame& round) {
        const auto spare = std::ranges::lower_bound(spare_, entity, {}, &InstanceSet::entity);
        std::optional<InstanceSet> set = appearanceSet(
            round, entity, modelsOf(frame, entity).appearance, *workers_,
            spare != spare_.end() && spare->entity == entity ? std::move(spare->instances) : std::vector<Instance>());
        if (set) applyOwnScales(round, *set);
        return set;
    });
}

std::optional<InstanceSet> Presenter::obstacleOf(const Frame& frame, EntityIndex entity) {
    return handedOver(frame,
                      [&](const Frame& round) { return obstacleSet(round, entity, modelsOf(frame, entity).obstacle); });
}

std::optional<InstanceSet> Presenter::membersOf(const Frame& frame, EntityIndex entity) {
    if (!frame.entity(entity)->hasMembers()) return std::nullopt;
    return handedOver(
        frame, [&](const Frame& round) { return appearanceSet(round, entity, modelsOf(frame, entity).appearance); });
}

const Presenter::Models& Presenter::modelsOf(const Frame& frame, EntityIndex entity) {
    if (scene_.get() != &frame.scene()) {
        scene_ = frame.world().parameters().sharedScene();
        models_.assign(scene_->entities.size(), std::nullopt);
    }
    std::optional<Models>& known = models_[entity];
    if (known) return *known;
    const auto load = [&](const std::string& path, const std::string& node,
                          const std::vector<std::string>& hidden = {}) -> std::shared_ptr<const PosedMesh> {
        if (path.empty()) return nullptr;
        const Loaded<PosedMesh> model = posedMeshOf(*frame.world().assets(), path, node, hidden);
        return model ? *model : nullptr;
    };
    const Components& has = *scene_->entities[entity].components;
    std::shared_ptr<const PosedMesh> body;
    if (const std::optional<Appearance>& look = has.appearance) {
        body = load(look->model, look->node, look->hiddenNodes);
        const std::optional<MemberView> members = frame.membersUnder(scene_->entities[entity].attachment);
        if (body && has.hasMembers() && members && members->swims())
            body = swimmingModelOf(*frame.world().assets(), body, turnOfModel(look->forward));
    }
    return known.emplace(Models{body, has.obstacle && has.obstacle->shape == SolidShape::Mesh
                                          ? load(has.obstacle->mesh, has.obstacle->node)
                                          : nullptr});
}

}  // namespace covey
