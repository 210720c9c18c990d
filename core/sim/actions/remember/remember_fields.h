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
            "Puts a place or another member in a memory. With nobody to go by, it leaves that as it is.");
        fields.add(&Remember::memory, "memory", "Memory", "Which of its memories.").names(TextKind::Memory).headsItem();
        fields.choice(&Remember::what, "what", "What",
                      "Where the target is now, or the place that its event tells of; the target itself, wherever it "
                      "goes; or where this member is.",
                      {{"place", "The target's place"}, {"member", "The target itself"}, {"here", "Its own place"}});
        fields
            .add(&Remember::target, "target", "Target",
                 "With none, the member that met the transition's condition, or sent its event.")
            .names(TextKind::Target)
            .takesMemory()
            .noneMeans("The other")
            .shownWhen("what", {"place", "member"});
        return fields.finish();
    }();
    return descriptor;
}

inline const TypeDescriptor& act::Forget::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Forget>::kind("forget", "Forget", "Empties a memory.");
        fields.add(&Forget::memory, "memory", "Memory", "Which of its memories.").names(TextKind::Memory).headsItem();
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
