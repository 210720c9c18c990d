#include "core/scene/components/wind.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

void addVortex(DescriptorBuilder<Wind>& fields) {
    fields.add(&Wind::radius, "radius", "Core radius", "The distance from the axis at which the vortex turns fastest.")
        .unit("m")
        .limits(0.01, 1e6)
        .slider(0.2, 30)
        .shownWhen("flow", {"vortex"});
    fields
        .add(&Wind::widening, "widening", "Widening",
             "How much the radius grows with each meter up its axis, which makes a funnel.")
        .limits(0, 10)
        .slider(0, 1)
        .shownWhen("flow", {"vortex"});
    fields.add(&Wind::updraft, "updraft", "Updraft", "The air's speed up the axis, in the core. Below 0 it sinks.")
        .unit("m/s")
        .limits(-200, 200)
        .slider(-15, 15)
        .shownWhen("flow", {"vortex"});
    fields
        .add(&Wind::inflow, "inflow", "Inflow",
             "The air's speed toward the axis, at the core radius. Below 0 it spreads.")
        .unit("m/s")
        .limits(-200, 200)
        .slider(-10, 10)
        .shownWhen("flow", {"vortex"});
}

void addTurbulence(DescriptorBuilder<Wind>& fields) {
    fields.add(&Wind::eddySize, "eddySize", "Eddy size", "About how wide an eddy is.")
        .unit("m")
        .limits(0.01, 1e6)
        .slider(0.5, 30)
        .shownWhen("flow", {"turbulence"});
    fields.add(&Wind::eddySeconds, "eddySeconds", "Eddy lifetime", "About how long an eddy lasts.")
        .unit("s")
        .limits(0.05, 1e4)
        .slider(0.2, 10)
        .shownWhen("flow", {"turbulence"});
}

void addGusts(DescriptorBuilder<Wind>& fields) {
    const Value::Array gusty{"steady", "vortex", "path"};
    fields
        .add(&Wind::gusts, "gusts", "Gusts",
             "The strength of gusts, as a share of the speed. They also make a steady flow veer.")
        .limits(0, 1)
        .slider(0, 1)
        .shownWhen("flow", gusty);
    fields.add(&Wind::gustSeconds, "gustSeconds", "Gust interval", "The typical time between gusts.")
        .unit("s")
        .limits(0.05, 1e4)
        .slider(0.5, 10)
        .shownWhen("flow", gusty);
    fields.add(&Wind::gustSize, "gustSize", "Gust size", "The typical distance between gusts.")
        .unit("m")
        .limits(0.05, 1e6)
        .slider(1, 60)
        .shownWhen("flow", gusty);
}

}  // namespace

const TypeDescriptor& Wind::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Wind> fields("wind", "Wind", "Blows on cloth, particles and agents. Several winds add up.");
        fields.choice(
            &Wind::flow, "flow", "Flow",
            "The air moves one way, round the entity's up axis, in eddies, or along a path.",
            {{"steady", "Steady"}, {"vortex", "Vortex"}, {"turbulence", "Turbulence"}, {"path", "Along a path"}});
        fields.add(&Wind::direction, "direction", "Direction", "The way the wind blows, in the entity's own axes.")
            .slider(-1, 1)
            .shownWhen("flow", {"steady"});
        fields.add(&Wind::path, "path", "Path", "The path that the wind blows along.")
            .names(TextKind::Path)
            .noneMeans("None")
            .shownWhen("flow", {"path"});
        fields
            .add(&Wind::speed, "speed", "Speed",
                 "The wind's mean speed. A vortex turns at this speed at its core radius.")
            .unit("m/s")
            .limits(0, 200)
            .slider(0, 25);
        addVortex(fields);
        addTurbulence(fields);
        addGusts(fields);
        fields.add(&Wind::volume, "volume", "Limit to volume", "The wind blows only inside this volume.")
            .names(TextKind::Volume)
            .noneMeans("Everywhere");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
