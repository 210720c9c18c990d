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
        fields.add(&Agent::mass, "mass", "Mass", "1 is ordinary; more is sluggish.").limits(0.001, 1e6).slider(0.1, 10);
        fields.add(&Agent::radius, "radius", "Radius", "The size of its body, for bounds, obstacles and drawing.")
            .unit("m")
            .limits(0)
            .slider(0.05, 2);
        fields.takeNames(Names::PerMember);
        fields
            .add(&Agent::minSpeed, "minSpeed", "Min speed", "It never goes slower. Birds need some; walkers can stop.")
            .unit("m/s")
            .limits(0)
            .slider(0, 30);
        fields.add(&Agent::maxSpeed, "maxSpeed", "Max speed", "It never goes faster.")
            .unit("m/s")
            .limits(0)
            .slider(0, 30);
        fields
            .add(&Agent::maxAcceleration, "maxAcceleration", "Acceleration",
                 "The most that all its goals together can push it.")
            .unit("m/s²")
            .limits(0)
            .slider(0, 60);
        fields
            .add(&Agent::maxTurnRate, "maxTurnRate", "Turn rate",
                 "The fastest that its heading can turn. Without one there is no limit.")
            .unit("°/s")
            .limits(0)
            .slider(0, 720)
            .noneMeans("No limit");
        fields.takeNames(Names::Properties);
        fields.add(&Agent::velocity, "velocity", "Start velocity", "Its velocity at the start, in world space.")
            .unit("m/s")
            .effect(Effect::Restart);
        fields
            .choice(&Agent::plane, "plane", "Plane", "Keeps it in a plane: XZ for the ground, XY for a side view.",
                    {{"none", "Free"}, {"xz", "XZ"}, {"xy", "XY"}})
            .effect(Effect::Restart);
        fields
            .add(&Agent::banking, "banking", "Banking",
                 "How far it leans into turns. 1 is as a bird does; 0 stays level. With Flight it banks as its wings "
                 "need.")
            .limits(0, 10)
            .slider(0, 2)
            .shownWhen("plane", {"none"});
        fields
            .add(&Agent::walks, "walks", "Walks",
                 "Keeps it on the ground and on obstacles, up and down their slopes and steps.")
            .shownWhen("plane", {"xz"});
        fields
            .add(&Agent::height, "height", "Height",
                 "How tall it is. Without one, as tall as the walker shape is drawn, or else as its diameter.")
            .unit("m")
            .limits(0, 1e6)
            .slider(0.1, 3)
            .noneMeans("By its shape")
            .shownWhen("walks", {true});
        fields.add(&Agent::stepHeight, "stepHeight", "Step height", "The highest step that it can take.")
            .unit("m")
            .limits(0, 1e4)
            .slider(0, 1)
            .shownWhen("walks", {true});
        fields.add(&Agent::maxSlope, "maxSlope", "Max slope", "The steepest that it can walk up.")
            .unit("°")
            .limits(0, 70)
            .slider(0, 70)
            .shownWhen("walks", {true});
        fields.add(&Agent::solid, "solid", "Solid",
                   "It does not overlap other solid agents. The heavier gives way less.");
        fields
            .add(&Agent::collides, "collides", "Meets obstacles",
                 "If not, it passes through them, as a sliding door does.")
            .shownWhen("walks", {false});
        fields.foldedGroup("In a crowd");
        fields
            .add(&Agent::timeGap, "timeGap", "Time gap",
                 "How far a solid walker keeps behind the one ahead. At 0 it walks up until they touch.")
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
            .noneMeans("It does not slow")
            .shownWhen("walks", {true});
        fields
            .add(&Agent::company, "company", "Company",
                 "The share of its members that walk in twos and threes, and keep together.")
            .limits(0, 1)
            .slider(0, 1)
            .effect(Effect::Restart)
            .shownWhen("walks", {true});
        fields.foldedGroup("Physics");
        fields
            .add(&Agent::gravity, "gravity", "Gravity",
                 "A steady pull downward, beside its goals. On Earth it is 9.81.")
            .unit("m/s²")
            .slider(0, 20);
        fields
            .add(&Agent::drag, "drag", "Drag",
                 "How quickly it loses speed by itself. At 1, about two thirds go in a second.")
            .unit("/s")
            .limits(0)
            .slider(0, 5);
        fields
            .add(&Agent::bounce, "bounce", "Bounce",
                 "How much of its speed into an obstacle comes back. At 0 it slides along.")
            .limits(0, 1)
            .slider(0, 1);
        fields
            .add(&Agent::wind, "wind", "Wind", "The share of a wind's velocity that carries it along, beside its own.")
            .limits(0, 10)
            .slider(0, 1);
        fields.foldedGroup("Variation");
        fields
            .add(&Agent::speedVariation, "speedVariation", "Speed",
                 "Each member's top speed is lower by a share of its own, up to this.")
            .limits(0, 1)
            .slider(0, 1);
        fields
            .add(&Agent::sizeVariation, "sizeVariation", "Size",
                 "Each member's radius is larger or smaller by a share of its own, up to this.")
            .limits(0, 0.9)
            .slider(0, 0.9);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
