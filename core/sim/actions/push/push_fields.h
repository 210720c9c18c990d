#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct Push : ActionBase {
    std::string target;
    float distance = 1;
    float seconds = 0.3F;
    float spin = 0;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

inline const TypeDescriptor& act::Push::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Push>::kind(
            "push", "Push away", "Throws it away from a target. Until it lands, its goals and limits do not act.");
        fields
            .add(&Push::target, "target", "From",
                 "With none, the member that met the transition's condition or, failing that, what is ahead.")
            .names(TextKind::Target)
            .noneMeans("The other");
        fields.add(&Push::distance, "distance", "Distance", "How far it is thrown.")
            .unit("m")
            .limits(0, 1e6)
            .slider(0, 10)
            .headsItem();
        fields.add(&Push::seconds, "seconds", "Time", "How long that takes.").unit("s").limits(0, 1000).slider(0, 2);
        fields.add(&Push::spin, "spin", "Spin", "How fast it turns as it flies.").unit("°/s").slider(0, 1800);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
