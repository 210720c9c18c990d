#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct AvoidAgents : GoalBase {
    float lookAhead = 1.5F;
    std::vector<std::string> among;
    static const TypeDescriptor& descriptor();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const TypeDescriptor& AvoidAgents::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = goalFields<AvoidAgents>("avoidAgents", "Avoid agents",
                                              "Gives way to agents that it would run into, passing on the right.");
        addLookAhead(fields, &AvoidAgents::lookAhead, "How many seconds ahead a member looks for collisions.");
        fields.add(&AvoidAgents::among, "among", "Avoid only", "The ids and #tags of the agents to avoid.")
            .names(TextKind::Target)
            .noneMeans("All agents");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
