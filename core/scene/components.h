#pragma once

#include <optional>

#include "core/scene/components/agent.h"
#include "core/scene/components/animation.h"
#include "core/scene/components/appearance.h"
#include "core/scene/components/behavior.h"
#include "core/scene/components/bounds.h"
#include "core/scene/components/camera.h"
#include "core/scene/components/cloth.h"
#include "core/scene/components/controller.h"
#include "core/scene/components/emitter.h"
#include "core/scene/components/light.h"
#include "core/scene/components/link.h"
#include "core/scene/components/locomotion.h"
#include "core/scene/components/path.h"
#include "core/scene/components/properties.h"
#include "core/scene/components/rules.h"
#include "core/scene/components/solids.h"
#include "core/scene/components/sound.h"
#include "core/scene/components/spawner.h"
#include "core/scene/components/state_machine.h"
#include "core/scene/components/transform.h"
#include "core/scene/components/wind.h"
#include "core/scene/directing/directing.h"
#include "core/scene/directing/text.h"

namespace covey {

/// What one entity is made of, with its template, its defaults and its "$name" values filled in.
struct Components {
    std::optional<Properties> properties;
    std::optional<Transform> transform;
    std::optional<Cache> cache;
    std::optional<Layers> layers;
    std::optional<Checks> checks;
    std::optional<Spawner> spawner;
    std::optional<Agent> agent;
    std::optional<Flight> flight;
    std::optional<Swimming> swimming;
    std::optional<Behavior> behavior;
    std::optional<Rules> rules;
    std::optional<StateMachine> stateMachine;
    std::optional<Controller> controller;
    std::optional<Bounds> bounds;
    std::optional<Path> path;
    std::optional<Text> text;
    std::optional<Obstacle> obstacle;
    std::optional<Volume> volume;
    std::optional<Link> link;
    std::optional<Emitter> emitter;
    std::optional<Cloth> cloth;
    std::optional<Wind> wind;
    std::optional<Sound> sound;
    std::optional<Music> music;
    std::optional<Appearance> appearance;
    std::optional<Light> light;
    std::optional<Camera> camera;
    std::optional<Animation> animation;

    /// Whether it has members of its own. A spawner without `agent` makes default agents.
    bool hasMembers() const { return agent || spawner; }
    /// Whether it keeps counters, facts or a state. Without members it does so as one that stays in its place.
    bool hasMind() const { return stateMachine || rules; }
    std::size_t members() const { return spawner ? spawner->members() : std::size_t(agent.has_value()); }
    /// Whether it has what the goal `form` can spread members over.
    bool hasShapeToForm() const {
        return text || path || volume || obstacle || (appearance && !appearance->model.empty());
    }
    /// In meters from the ground, for a walker of the agent's own radius, unless it `isAsTallAsModel`.
    float walkerHeight() const;
    /// Whether it is a walker with a model and no height of its own. Its motion then depends on that file.
    bool isAsTallAsModel() const;

    static const TypeDescriptor& descriptor();
};

}  // namespace covey
