#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace term {

struct Distance : TermBase {
    Distance() : TermBase{10, 2} {}
    std::string target;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Term> compile(Linker& linker) const;
};

struct Speed : TermBase {
    Speed() : TermBase{0, 5} {}
    std::string target;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Term> compile(Linker& linker) const;
};

struct NeighborCount : TermBase {
    NeighborCount() : TermBase{0, 10} {}
    float radius = 3;
    std::vector<std::string> among;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Term> compile(Linker& linker) const;
};

struct Visibility : TermBase {
    std::string target;
    float distance = 10;
    float viewAngle = 120;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Term> compile(Linker& linker) const;
};

struct NamedNumber : TermBase {
    std::string name;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Term> compile(Linker& linker) const;
};

}  // namespace term

inline const TypeDescriptor& term::Distance::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Distance>::kind(
            "distance", "Distance",
            "Measures from the member's center to the target's. A missing target is infinitely far.");
        fields
            .add(&Distance::target, "target", "Target",
                 "An entity, a #tag or a @memory. If it has many members, the nearest is used.")
            .names(TextKind::Target)
            .takesMemory()
            .headsItem();
        return withRamp(fields, "m", 20);
    }();
    return descriptor;
}

inline const TypeDescriptor& term::Speed::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            DescriptorBuilder<Speed>::kind("speed", "Speed", "Measures the speed of this member or of a target.");
        fields
            .add(&Speed::target, "target", "Speed of",
                 "An entity, a #tag or a @memory; the nearest member is used. A missing target has speed 0.")
            .names(TextKind::Target)
            .takesMemory()
            .noneMeans("This member");
        return withRamp(fields, "m/s", 10);
    }();
    return descriptor;
}

inline const TypeDescriptor& term::NeighborCount::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            DescriptorBuilder<NeighborCount>::kind("neighbors", "Neighbors", "Counts the agents near this member.");
        fields.add(&NeighborCount::radius, "radius", "Radius", "Agents closer than this count.")
            .unit("m")
            .limits(0)
            .slider(0, 15)
            .perMember(false)
            .headsItem();
        fields
            .add(&NeighborCount::among, "among", "Neighbors from",
                 "The ids and #tags of the entities whose members can be neighbors.")
            .names(TextKind::Target)
            .noneMeans("This flock");
        return withRamp(fields, "", 20);
    }();
    return descriptor;
}

inline const TypeDescriptor& term::Visibility::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Visibility>::kind(
            "visibility", "Visibility", "The share of the target's body that is in view, from 0 to 1.");
        fields
            .add(&Visibility::target, "target", "Target",
                 "An entity, a #tag or a @memory. If it has many members, the most visible is used.")
            .names(TextKind::Target)
            .takesMemory()
            .headsItem();
        fields
            .add(&Visibility::distance, "distance", "View distance",
                 "How far the member sees, from its center to the target's.")
            .unit("m")
            .limits(0)
            .slider(0, 20);
        addViewAngle(fields, &Visibility::viewAngle);
        return withRamp(fields, "", 1);
    }();
    return descriptor;
}

inline const TypeDescriptor& term::NamedNumber::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<NamedNumber>::kind(
            "value", "Value", "A counter, a property, or a fact as the earlier rules have left it.");
        fields.add(&NamedNumber::name, "name", "Variable", "The counter, fact or property to read.")
            .names(TextKind::Value)
            .headsItem();
        return withRamp(fields, "", 1);
    }();
    return descriptor;
}

}  // namespace covey
