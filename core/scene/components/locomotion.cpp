#include "core/scene/components/locomotion.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

template <class Kind>
void addAnimalFields(DescriptorBuilder<Kind>& fields, std::string_view agilityHelp) {
    fields.takeNames(Names::Properties);
    fields
        .add(&AnimalLocomotion::cruiseSpeed, "cruiseSpeed", "Cruise speed",
             "The speed that a member returns to when no goal hurries or slows it.")
        .unit("m/s")
        .limits(0)
        .slider(0, 30)
        .noneMeans("70% of max speed");
    fields.add(&AnimalLocomotion::agility, "agility", "Agility", agilityHelp).limits(0, 1).slider(0, 1);
    fields
        .add(&AnimalLocomotion::reactionTime, "reactionTime", "Reaction time",
             "How long a member takes to react to goals and neighbors. With less, waves cross the group faster.")
        .unit("s")
        .limits(0, 2)
        .slider(0, 0.5);
}

}  // namespace

const TypeDescriptor& Flight::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Flight> fields(
            "flight", "Flight", "Makes its agents fly on wings: they bank to turn, flap to climb and glide down.");
        addAnimalFields(fields, "How quickly a bird rolls and how steeply it banks. A goose has 0.3, and a swift 1.");
        fields
            .add(&Flight::catching, "catching", "Turn propagation",
                 "How far a sudden turn spreads from neighbor to neighbor: 0 is not at all, and 1 is across any flock.")
            .limits(0, 1)
            .slider(0, 1);
        fields
            .add(&Flight::wheeling, "wheeling", "Random turns",
                 "How often a bird at the flock's edge begins a turn of its own accord.")
            .unit("/min")
            .limits(0, 120)
            .slider(0, 30);
        fields
            .add(&Flight::climbRate, "climbRate", "Climb rate", "The fastest that a bird can gain height by flapping.")
            .unit("m/s")
            .limits(0)
            .slider(0, 10);
        fields.group("Wings");
        fields
            .add(&Flight::gliding, "gliding", "Gliding",
                 "The share of level flight in which a bird holds its wings still. It always flaps to climb.")
            .limits(0, 1)
            .slider(0, 1)
            .effect(Effect::Visual);
        fields.add(&Flight::wingbeats, "wingbeats", "Wingbeat rate", "How fast the wings of a built-in shape beat.")
            .unit("/s")
            .limits(0, 1000)
            .slider(0.5, 15)
            .noneMeans("Automatic")
            .constant()
            .effect(Effect::Visual);
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Swimming::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Swimming> fields(
            "swimming", "Swimming", "Makes its agents swim: they kick and coast, bend into turns and stay near level.");
        addAnimalFields(fields, "How quickly a swimmer can turn. A whale has 0, a shark 0.25, and a sardine 0.7.");
        fields
            .add(&Swimming::catching, "catching", "Panic propagation",
                 "How far the panic of one that flees or evades spreads: 0 is not at all, and 1 is across any school.")
            .limits(0, 1)
            .slider(0, 1);
        fields.add(&Swimming::kickRate, "kickRate", "Kick rate", "How often a swimmer kicks at cruise speed.")
            .unit("/s")
            .limits(0.1, 10)
            .slider(0.5, 5);
        fields
            .add(&Swimming::coasting, "coasting", "Coasting",
                 "About what share of its speed a swimmer loses between kicks. At 0 it swims steadily.")
            .limits(0, 1)
            .slider(0, 1);
        fields.add(&Swimming::maxPitch, "maxPitch", "Max pitch", "The steepest angle of a climb or a dive.")
            .unit("°")
            .limits(1, 90)
            .slider(1, 90);
        fields
            .add(&Swimming::bending, "bending", "Body bend",
                 "How much its body curves into a turn. At 0 a model with no clips stays rigid, as a submarine does.")
            .limits(0, 1)
            .slider(0, 1)
            .effect(Effect::Visual);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
