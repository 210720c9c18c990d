// The values of a scene at one moment of a run.
//
// Keys, sliders and a game's calls write typed slots here, and nothing is read from JSON or compiled again. An entity
// that has never changed is shared with the ResolvedScene, so a copy costs only what has changed. Every entity that
// keys can reach gets its own storage at once, so that applying keys never allocates.

#pragma once

#include "core/base/copy_on_write.h"
#include "core/scene/resolve/resolved_scene.h"

namespace covey {

struct ParameterLinks;
struct ParameterSlot;

class Parameters {
public:
    /// With the values that keys give at time 0.
    explicit Parameters(std::shared_ptr<const ResolvedScene> scene);

    /// As it was written. Use it for ids, tags and other structure, and `entity` for values.
    const ResolvedScene& scene() const { return *scene_; }
    const std::shared_ptr<const ResolvedScene>& sharedScene() const { return scene_; }

    const Settings& settings() const { return *settings_; }
    std::size_t entityCount() const { return scene_->entities.size(); }
    /// It lasts until the next change.
    const ResolvedEntity& entity(EntityIndex index) const {
        const Changed* own = changed(index);
        return own ? own->entity : scene_->entities[index];
    }
    /// Its components, in a form that no later change touches.
    std::shared_ptr<const Components> frozenComponents(EntityIndex index) const;

    /// An entity's camera, with the field of view that its focal length gives.
    Camera lensOf(EntityIndex index) const {
        return entity(index)->camera.value_or(Camera{}).withFieldOfView(settings().aspect());
    }
    double valueOf(const PropertyLink& link) const;
    /// Whether keys move it, or one of its ancestors.
    bool isMovedByKeys(EntityIndex index) const;

    /// From here on, what moves remembers its present place as `Attachment::localBefore`.
    void beginTick();
    void applyKeys(double seconds);
    /// Overrides the transform of an entity without members, until `releaseMove`.
    void move(EntityIndex index, Vec3 position, Vec3 rotation);
    void releaseMove(EntityIndex index);
    bool isMoved(EntityIndex index) const { return changed(index) && changed(index)->isMoved; }
    /// Shifts and turns an entity without members from where it is written, along its own axes. Keys and `move` win.
    void offset(EntityIndex index, Vec3 position, Vec3 rotation);
    /// Makes the moves of an earlier version of the scene, by id.
    void takeMovesOf(const Parameters& earlier);
    /// Sets a field to what an edit of the scene would. False, and nothing changes, if it takes more than a slot to do
    /// that: the value is refused, the field is structural or restarts its entity, or keys reach the entity.
    bool trySet(EntityIndex index, PathSteps steps, const Value& value);

    struct Change {
        EntityIndex entity = 0;
        bool hasNewValues = false;  ///< Of a field that is not `Effect::Visual`.
        bool hasNewPlace = false;
    };
    /// Calls `visit` with each change since the last call. Straight after construction that is all that keys can reach.
    template <class Visit>
    void takeChanges(const Visit& visit) {
        for (Changed& own : changed_) {
            const Change change = std::exchange(own.change, {own.change.entity});
            if (change.hasNewValues || change.hasNewPlace) visit(change);
        }
    }

    /// Calls `visit` with each entity that keys or commands have reached. The rest are as they were written.
    template <class Visit>
    void forEachChanged(const Visit& visit) const {
        for (const Changed& own : changed_) visit(own.change.entity);
    }

    /// About how much memory a copy takes.
    std::size_t bytes() const;

private:
    /// An entity's own storage.
    struct Changed {
        Changed(ResolvedEntity written, EntityIndex index) : entity(std::move(written)), change{index} {}
        Changed(const Changed& other);
        Changed& operator=(const Changed& other);
        Changed(Changed&&) = default;
        Changed& operator=(Changed&&) = default;
        ~Changed() = default;

        Components& editComponents();

        ResolvedEntity entity;
        std::shared_ptr<Components> components;  ///< Those of `entity`, once they have been edited. Never shared.
        Change change;
        bool hasNewTransform = false;  ///< Until its place has been worked out.
        bool isMoved = false;          ///< By `move`.
    };

    const Changed* changed(EntityIndex index) const {
        const std::optional<std::uint32_t> position = positions_.empty() ? std::nullopt : positions_[index];
        return position ? &changed_[*position] : nullptr;
    }
    Changed& own(EntityIndex index);
    void write(const ParameterSlot& target, const Numbers& numbers);
    void placeMoved();
    void placeSubtree(EntityIndex root);
    void markJump(EntityIndex root);

    std::shared_ptr<const ResolvedScene> scene_;
    std::shared_ptr<const ParameterLinks> links_;
    CopyOnWrite<Settings> settings_;
    double keyedAt_ = 0;  ///< The seconds of the last `applyKeys`.
    std::vector<Changed> changed_;
    std::vector<std::optional<std::uint32_t>> positions_;  ///< In `changed_`, by entity; empty until one changes.
};

}  // namespace covey
