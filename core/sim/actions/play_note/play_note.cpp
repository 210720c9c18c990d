#include "core/sim/actions/play_note/play_note_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {

namespace {

class PlayNoteAction : public Action {
public:
    explicit PlayNoteAction(std::string_view sound) : sound_(sound) {}

    void apply(const Batch& batch, Decision& decision) const override {
        const auto& fields = batch.fields<act::PlayNote>(decision.member);
        batch.report(decision.member, "note", sound_).note = {fields.note, fields.velocity, fields.seconds};
    }

private:
    std::string_view sound_;  ///< The id of its entity.
};

}  // namespace

std::unique_ptr<Action> act::PlayNote::compile(Linker& linker) const {
    const std::optional<EntityIndex> owner = linker.namedOrOwn(sound);
    return owner ? std::make_unique<PlayNoteAction>(linker.plan().idOf(*owner)) : nullptr;
}

}  // namespace covey
