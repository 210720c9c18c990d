#include "core/scene/resolve/instantiate.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include <fmt/format.h>

#include "core/base/hash.h"
#include "core/base/sort.h"
#include "core/scene/resolve/resolve.h"
#include "core/schema/problem_limit.h"

namespace covey {
namespace {

/// Whether positions in this space stay finite in the world.
bool isSound(const AffineTransform& placement) {
    const auto isModest = [](Vec3 v) { return lengthSquared(v) < 1e20F; };
    return isModest(placement.x) && isModest(placement.y) && isModest(placement.z) && isModest(placement.origin);
}

class Instantiator {
public:
    Instantiator(const std::vector<EntityLinks>& links, const std::vector<TypedEntity>& typed, Problems& problems)
        : links_(&links), typed_(&typed), problems_(&problems) {}

    void run(ResolvedScene& scene) {
        entities_.reserve(links_->size());
        for (std::size_t position = 0; position < links_->size(); ++position)
            if (!(*links_)[position].parent || (*typed_)[position].isSpawned) add(position, std::nullopt, {}, 0);
        if (!hasFailed_) sortInto(scene);
    }

private:
    /// Empty, or the ids of the entity that has some from its template, each with a slash.
    struct Scope {
        std::string id;
        std::string seedId;
    };

    void add(std::size_t position, std::optional<EntityIndex> parent, const Scope& scope, std::size_t depth) {
        const EntityLinks& links = (*links_)[position];
        const TypedEntity& typed = (*typed_)[position];
        if ((links.header.isTemplate && (parent || !typed.isSpawned)) || hasFailed_) return;
        if (!scope.id.empty() && typed.components->hasMembers()) {
            addIfRoom(*problems_,
                      {links.path + ".parent",
                       "a template passes on only children without an agent, so this does not run", Severity::Warning});
            return;
        }
        if (depth > maxLinkDepth) {
            fail(links.path + ".basedOn", "this makes a cycle: a template holds a child that is based on it");
            return;
        }
        if (entities_.size() == maxEntities) {
            fail(links.path, fmt::format("more than {} entities would run", maxEntities));
            return;
        }

        const EntityIndex self = entities_.size();
        entities_.push_back(placed({scope.id + links.header.id, typed.components, parent,
                                    links.header.name.empty() ? links.header.id : links.header.name},
                                   typed.startKey));
        sources_.push_back(position);
        entities_.back().seedId = scope.seedId + (links.header.seedId.empty() ? links.header.id : links.header.seedId);
        if (parent) entities_.back().mind = entities_[*parent].mind;
        if (typed.components->hasMembers() || typed.components->hasMind()) entities_.back().mind = self;
        entities_.back().isSpawned = typed.isSpawned;
        entities_.back().written = typed.written;
        entities_.back().propertyUses = typed.propertyUses;
        entities_.back().startKey =
            Hash().add(entities_.back().startKey).add(typed.isSpawned).addText(entities_.back().seedId).value();
        if (!isSound(entities_.back().start)) {
            fail(links.path + ".transform", "with its parents' transforms this is too large; reduce the scales");
            return;
        }
        const Scope own{entities_[self].id + "/", entities_[self].seedId + "/"};
        for (const std::size_t child : links.children) add(child, self, typed.isSpawned ? own : scope, depth + 1);
        for (auto base = links.base; base; base = (*links_)[*base].base)
            for (const std::size_t child : (*links_)[*base].children) add(child, self, own, depth + 1);
    }

    /// The entity that is about to be appended, with its place worked out from its parent's.
    ResolvedEntity placed(ResolvedEntity entity, std::uint64_t ownStartKey) const {
        entity.transform = entity->transform.value_or(Transform{});
        entity.placeUnder(entity.parent ? &entities_[*entity.parent] : nullptr, entities_.size());
        entity.startKey = Hash().add(ownStartKey).add(entity.start).value();
        return entity;
    }

    void fail(std::string where, std::string message) {
        addIfRoom(*problems_, {std::move(where), std::move(message)});
        hasFailed_ = true;
    }

    void sortInto(ResolvedScene& scene) {
        std::vector<EntityIndex> order(entities_.size());
        std::iota(order.begin(), order.end(), 0);
        sortRange(order, {}, [&](EntityIndex at) { return std::tie(entities_[at].seedId, entities_[at].id); });
        std::vector<EntityIndex> sorted(order.size());
        for (EntityIndex at = 0; at < order.size(); ++at) sorted[order[at]] = at;

        scene.entities.reserve(order.size());
        Hash motion;
        motion.add(scene.startKey);
        for (const EntityIndex old : order) {
            ResolvedEntity& entity = scene.entities.emplace_back(std::move(entities_[old]));
            if (entity.parent) entity.parent = sorted[*entity.parent];
            if (entity.attachment.carrier) entity.attachment.carrier = sorted[*entity.attachment.carrier];
            if (entity.mind) entity.mind = sorted[*entity.mind];
            motion.addText(entity.id)
                .addText(entity.seedId)
                .add(entity.parent.value_or(sorted[old]))
                .add(entity.isSpawned)
                .add((*typed_)[sources_[old]].motionKey);
            // What a camera follows changes nothing else, but its lag is a state of the run.
            if (const std::optional<Camera>& camera = entity->camera)
                motion.addText(camera->follow).addText(camera->lookAt).add(camera->lag);
            if (entity->camera && (!scene.camera || sources_[old] < sources_[order[*scene.camera]]))
                scene.camera = sorted[old];
            for (std::optional<std::size_t> from = sources_[old]; from; from = (*links_)[*from].base) {
                for (const std::string& tag : (*links_)[*from].header.tags) {
                    std::vector<EntityIndex>& tagged = scene.tagged[tag];
                    if (tagged.empty() || tagged.back() != sorted[old]) tagged.push_back(sorted[old]);
                    motion.addText(tag);
                }
            }
        }
        scene.motionKey = motion.value();
        indexEntities(scene);
    }

    /// Fills in the order by id, and each entity's children.
    static void indexEntities(ResolvedScene& scene) {
        scene.byId.resize(scene.entities.size());
        std::iota(scene.byId.begin(), scene.byId.end(), 0);
        std::ranges::stable_sort(scene.byId, {},
                                 [&](EntityIndex at) { return std::string_view(scene.entities[at].id); });
        for (EntityIndex index = 0; index < scene.entities.size(); ++index)
            if (const std::optional<EntityIndex> parent = scene.entities[index].parent)
                scene.entities[*parent].children.push_back(index);
    }

    const std::vector<EntityLinks>* links_;
    const std::vector<TypedEntity>* typed_;
    Problems* problems_;
    std::vector<ResolvedEntity> entities_;

    std::vector<std::size_t> sources_;  ///< For each entity, its position in the Scene.
    bool hasFailed_ = false;
};

}  // namespace

void instantiate(const std::vector<EntityLinks>& links, const std::vector<TypedEntity>& entities, ResolvedScene& scene,
                 Problems& problems) {
    Instantiator(links, entities, problems).run(scene);
}

}  // namespace covey
