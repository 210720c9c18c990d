#pragma once

#include "core/scene/components/module_fields.h"

namespace covey {

namespace act {

struct Remember : ActionBase {
    enum class What : std::uint8_t { Place, Member, Here };
    std::string memory;
    What what = What::Place;
    std::string target;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

struct Forget : ActionBase {
    std::string memory;

    static const TypeDescriptor& descriptor();
    std::unique_ptr<Action> compile(Linker& linker) const;
};

}  // namespace act

inline const TypeDescriptor& act::Remember::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Remember>::kind(
            "remember", "Remember",
            "Stores a place or another member in a memory. With no target, the memory is unchanged.");
        fields.add(&Remember::memory, "memory", "Memory", "The memory to write to.")
            .names(TextKind::Memory)
            .headsItem();
        fields.choice(&Remember::what, "what", "Store",
                      "Stores where the target is now (or its event's place), the target itself as it moves, or where "
                      "this member is.",
                      {{"place", "Target's position"}, {"member", "The target itself"}, {"here", "Own position"}});
        fields
            .add(&Remember::target, "target", "Target",
                 "If empty, this is the member that triggered the transition or sent its event.")
            .names(TextKind::Target)
            .takesMemory()
            .noneMeans("Triggering member")
            .shownWhen("what", {"place", "member"});
        return fields.finish();
    }();
    return descriptor;
}

inline const TypeDescriptor& act::Forget::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Forget>::kind("forget", "Forget", "Empties a memory.");
        fields.add(&Forget::memory, "memory", "Memory", "The memory to empty.").names(TextKind::Memory).headsItem();
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
