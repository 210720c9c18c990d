#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace when {

struct AboutSpeed : ConditionBase {
    float speed = 1;
};

struct FasterThan : AboutSpeed {
    static const Table& table();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

struct SlowerThan : AboutSpeed {
    static const Table& table();
    std::unique_ptr<Condition> compile(Linker& linker) const;
};

}  // namespace when

template <class Kind>
TableBuilder<Kind> speedFields(std::string_view type, std::string_view label, std::string_view help) {
    auto fields = TableBuilder<Kind>::kind(type, label, help);
    fields.add(&when::AboutSpeed::speed, "speed", "Speed", "The speed that its own is compared with.")
        .unit("m/s")
        .limits(0)
        .slider(0, 30)
        .headsItem();
    return fields;
}

inline const Table& when::FasterThan::table() {
    static const Table table =
        negatable(speedFields<FasterThan>("fasterThan", "Faster than", "It goes faster than a speed."));
    return table;
}

inline const Table& when::SlowerThan::table() {
    static const Table table =
        negatable(speedFields<SlowerThan>("slowerThan", "Slower than", "It goes slower than a speed."));
    return table;
}

}  // namespace covey
