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
            "distance", "Distance", "From its center to the target's. One that is gone is infinitely far.");
        fields
            .add(&Distance::target, "target", "Target",
                 "An entity, a #tag or a @memory. Of many members, the nearest is taken.")
            .names(TextKind::Target)
            .takesMemory()
            .headsItem();
        return withRamp(fields, "m", 20);
    }();
    return descriptor;
}

inline const TypeDescriptor& term::Speed::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Speed>::kind("speed", "Speed", "How fast it goes, or a target does.");
        fields
            .add(
                &Speed::target, "target", "Whose",
                "An entity, a #tag or a @memory. Of many members, the nearest is taken. One that is gone stands still.")
            .names(TextKind::Target)
            .takesMemory()
            .noneMeans("The member itself");
        return withRamp(fields, "m/s", 10);
    }();
    return descriptor;
}

inline const TypeDescriptor& term::NeighborCount::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<NeighborCount>::kind("neighbors", "Neighbors", "How many others are near it.");
        fields.add(&NeighborCount::radius, "radius", "Radius", "Agents closer than this count.")
            .unit("m")
            .limits(0)
            .slider(0, 15)
            .perMember(false)
            .headsItem();
        fields
            .add(&NeighborCount::among, "among", "Among",
                 "The ids and #tags of those that count. With none, its own entity's members.")
            .names(TextKind::Target)
            .noneMeans("Its own members");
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
                 "An entity, a #tag or a @memory. Of many members, the one that it sees most of is taken.")
            .names(TextKind::Target)
            .takesMemory()
            .headsItem();
        fields.add(&Visibility::distance, "distance", "Distance", "How far it sees, from its center to the target's.")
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
        fields.add(&NamedNumber::name, "name", "Name", "The counter, the property or the fact.")
            .names(TextKind::Value)
            .headsItem();
        return withRamp(fields, "", 1);
    }();
    return descriptor;
}

}  // namespace covey
