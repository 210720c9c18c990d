#pragma once

#include "core/base/random.h"
#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct Despawn : ActionBase {
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Action> compile(Linker& linker);
};

struct Respawn : ActionBase {
    enum class Place : std::uint8_t { Start, Random };
    float delay = 0;
    Place place = Place::Start;
    static const TypeDescriptor& descriptor();
    static std::unique_ptr<Action> compile(Linker& linker);
};

}  // namespace act

inline const TypeDescriptor& act::Despawn::descriptor() {
    static const TypeDescriptor descriptor =
        DescriptorBuilder<Despawn>::kind("despawn", "Despawn", "Takes this member out of the scene for good.").finish();
    return descriptor;
}

inline const TypeDescriptor& act::Respawn::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields =
            DescriptorBuilder<Respawn>::kind("respawn", "Respawn", "Takes this member out, and brings it back as new.");
        fields.add(&Respawn::delay, "delay", "Delay", "How long the member is gone.")
            .unit("s")
            .limits(0, 1e6)
            .slider(0, 20)
            .headsItem();
        fields.choice(&Respawn::place, "place", "Respawn at",
                      "The member returns where it first started, or anywhere in its spawner.",
                      {{"start", "Start position"}, {"random", "Random position"}});
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
