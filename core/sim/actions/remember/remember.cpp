#include "core/sim/actions/remember/remember_fields.h"
#include "core/sim/compile/linker.h"

namespace covey {
namespace {

class RememberAction : public Action {
public:
    RememberAction(Column<Recollection> column, std::optional<std::size_t> targetIndex)
        : column_(column), targetIndex_(targetIndex) {}

    void apply(const Batch& batch, Decision& decision) const override {
        using enum act::Remember::What;
        const std::size_t member = decision.member;
        const act::Remember::What what = batch.fields<act::Remember>().what;
        Candidate search{.member = member, .found = targetIndex_ ? std::nullopt : decision.other};
        findOther(batch, targetIndex_, search);
        const std::optional<Other> other = what == Here ? Other{noMember, batch.position(member)} : search.found;
        if (!other) return;

        Recollection& content = batch.attribute(column_, member);
        if (what == Member && other->id != noMember)
            content = {Recollection::Kind::Member, Vec3(0), other->id};
        else
            content = {Recollection::Kind::Place, other->message ? other->message->place : other->position};
    }

private:
    Column<Recollection> column_;
    std::optional<std::size_t> targetIndex_;
};

class ForgetAction : public Action {
public:
    explicit ForgetAction(Column<Recollection> column) : column_(column) {}

    void apply(const Batch& batch, Decision& decision) const override {
        batch.attribute(column_, decision.member) = {};
    }

private:
    Column<Recollection> column_;
};

}  // namespace

std::unique_ptr<Action> act::Remember::compile(Linker& linker) const {
    const std::optional<std::size_t> position = linker.memory(memory);
    if (!position) return nullptr;
    return std::make_unique<RememberAction>(linker.flock().mind.memories[*position].column, linker.targetIfAny(target));
}

std::unique_ptr<Action> act::Forget::compile(Linker& linker) const {
    const std::optional<std::size_t> position = linker.memory(memory);
    return position ? std::make_unique<ForgetAction>(linker.flock().mind.memories[*position].column) : nullptr;
}

}  // namespace covey
