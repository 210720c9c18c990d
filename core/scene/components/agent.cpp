#include "core/scene/components/agent.h"

#include <fmt/format.h>

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

std::optional<Conflict> findSpeedConflict(const Agent& agent) {
    if (agent.minSpeed <= agent.maxSpeed) return std::nullopt;
    return Conflict{"minSpeed",
                    fmt::format("the least speed, {}, is above the greatest, {}; lower minSpeed or raise maxSpeed",
                                agent.minSpeed, agent.maxSpeed),
                    "maxSpeed"};
}

}  // namespace

const TypeDescriptor& Agent::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Agent> fields("agent", "Agent", "Lets the entity move by itself, within these limits.");
        fields.takeNames(Names::Properties);
        fields.check(findSpeedConflict);
        fields.add(&Agent::mass, "mass", "Mass", "Divides the push of its goals, so a heavier agent is more sluggish.")
            .limits(0.001, 1e6)
            .slider(0.1, 10);
        fields.add(&Agent::radius, "radius", "Radius", "The body's radius, used for bounds, collisions and drawing.")
            .unit("m")
            .limits(0)
            .slider(0.05, 2);
        fields.takeNames(Names::PerMember);
        fields
            .add(&Agent::minSpeed, "minSpeed", "Min speed",
                 "The agent never goes slower than this. Leave it at 0 for one that can stop.")
            .unit("m/s")
            .limits(0)
            .slider(0, 30);
        fields.add(&Agent::maxSpeed, "maxSpeed", "Max speed", "The agent never goes faster than this.")
            .unit("m/s")
            .limits(0)
            .slider(0, 30);
        fields
            .add(&Agent::maxAcceleration, "maxAcceleration", "Max acceleration",
                 "Limits the combined push of all goals.")
            .unit("m/s²")
            .limits(0)
            .slider(0, 60);
        fields
            .add(&Agent::maxTurnRate, "maxTurnRate", "Max turn rate", "Limits how fast the agent can change direction.")
            .unit("°/s")
            .limits(0)
            .slider(0, 720)
            .noneMeans("No limit");
        fields.takeNames(Names::Properties);
        fields.add(&Agent::velocity, "velocity", "Start velocity", "The agent's velocity at the start, in world space.")
            .unit("m/s")
            .effect(Effect::Restart);
        fields
            .choice(&Agent::plane, "plane", "Lock to plane", "Keeps the agent's motion in one plane.",
                    {{"none", "Free"}, {"xz", "XZ (ground)"}, {"xy", "XY (side view)"}})
            .effect(Effect::Restart);
        fields
            .add(
                &Agent::banking, "banking", "Banking",
                "How far the agent leans into turns: 1 is like a bird, and 0 stays level. Flight does its own banking.")
            .limits(0, 10)
            .slider(0, 2)
            .shownWhen("plane", {"none"});
        fields
            .add(&Agent::walks, "walks", "Walks",
                 "Keeps the agent on the ground and on obstacles, up and down their slopes and steps.")
            .shownWhen("plane", {"xz"});
        fields
            .add(&Agent::height, "height", "Height",
                 "How tall the walker is. If empty, it is as tall as its model, person or deer, or else as it is wide.")
            .unit("m")
            .limits(0, 1e6)
            .slider(0.1, 3)
            .noneMeans("Automatic")
            .shownWhen("walks", {true});
        fields.add(&Agent::stepHeight, "stepHeight", "Step height", "The highest step that the walker can climb.")
            .unit("m")
            .limits(0, 1e4)
            .slider(0, 1)
            .shownWhen("walks", {true});
        fields.add(&Agent::maxSlope, "maxSlope", "Max slope", "The steepest slope that the walker can climb.")
            .unit("°")
            .limits(0, 70)
            .slider(0, 70)
            .shownWhen("walks", {true});
        fields.add(&Agent::solid, "solid", "Solid",
                   "Keeps the agent from overlapping other solid agents. The heavier one gives way less.");
        fields.add(&Agent::collides, "collides", "Hits obstacles", "When off, the agent passes through obstacles.")
            .shownWhen("walks", {false});
        fields.foldedGroup("In a crowd");
        fields
            .add(&Agent::timeGap, "timeGap", "Following gap",
                 "How many seconds a solid walker stays behind the one ahead. At 0 they walk up until they touch.")
            .unit("s")
            .limits(0, 10)
            .slider(0, 2)
            .shownWhen("walks", {true});
        fields
            .add(&Agent::jamDensity, "jamDensity", "Jam density",
                 "A solid walker slows as the crowd ahead thickens, and all but stops at this density.")
            .unit("/m²")
            .limits(1e-6)
            .slider(1, 10)
            .noneMeans("No slowing")
            .shownWhen("walks", {true});
        fields
            .add(&Agent::company, "company", "Walk in groups",
                 "The share of its members that walk in twos and threes, and keep together.")
            .limits(0, 1)
            .slider(0, 1)
            .effect(Effect::Restart)
            .shownWhen("walks", {true});
        fields.foldedGroup("Physics");
        fields
            .add(&Agent::gravity, "gravity", "Gravity",
                 "A steady downward pull, added to the goals. On Earth it is 9.81.")
            .unit("m/s²")
            .slider(0, 20);
        fields
            .add(&Agent::drag, "drag", "Drag",
                 "How quickly the agent loses speed. At 1, it loses about two thirds in a second.")
            .unit("/s")
            .limits(0)
            .slider(0, 5);
        fields
            .add(&Agent::bounce, "bounce", "Bounce",
                 "The share of its speed into an obstacle that it rebounds with. At 0 it slides along.")
            .limits(0, 1)
            .slider(0, 1);
        fields
            .add(&Agent::wind, "wind", "Wind influence",
                 "How much wind carries the agent: 0 is not at all, and 1 is at the wind's speed.")
            .limits(0, 10)
            .slider(0, 1);
        fields.foldedGroup("Variation");
        fields
            .add(&Agent::speedVariation, "speedVariation", "Speed variation",
                 "Lowers each member's max speed at random, by up to this share.")
            .limits(0, 1)
            .slider(0, 1);
        fields
            .add(&Agent::sizeVariation, "sizeVariation", "Size variation",
                 "Changes each member's radius at random, by up to this share.")
            .limits(0, 0.9)
            .slider(0, 0.9);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
