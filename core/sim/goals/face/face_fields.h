#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

struct Face : TargetGoal {
    float turnRate = 180;
    static const Table& table();
    std::unique_ptr<Goal> compile(Linker& linker) const;
};

inline const Table& Face::table() {
    static const Table table = [] {
        auto fields = targetGoalFields<Face>("face", "Face", "Turns toward a target, without moving.");
        fields.add(&Face::turnRate, "turnRate", "Turn rate", "How fast it turns.").unit("°/s").limits(0).slider(0, 720);
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
