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
            "push", "Push away", "Knocks this member away from a target. Its goals and limits pause until it lands.");
        fields
            .add(&Push::target, "target", "Away from",
                 "If empty, this is the member that triggered the transition. With no such member, the push is "
                 "backward.")
            .names(TextKind::Target)
            .noneMeans("Triggering member");
        fields.add(&Push::distance, "distance", "Distance", "How far the member is thrown.")
            .unit("m")
            .limits(0, 1e6)
            .slider(0, 10)
            .headsItem();
        fields.add(&Push::seconds, "seconds", "Duration", "How long the throw takes.")
            .unit("s")
            .limits(0, 1000)
            .slider(0, 2);
        fields.add(&Push::spin, "spin", "Spin", "How fast the member spins while thrown.").unit("°/s").slider(0, 1800);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
