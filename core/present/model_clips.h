#pragma once

#include <numeric>

#include "core/assets/posed_mesh.h"
#include "core/base/random.h"
#include "core/present/appearance.h"
#include "core/present/draw_list.h"

namespace covey {

/// Which clips a model plays: its appearance's, its state's or its perch's.
class ModelClips {
public:
    ModelClips(const Frame& frame, const ResolvedEntity& entity, const PosedMesh& model)
        : entity_(&entity), model_(&model), random_(0, entity.id, "beat"), time_(frame.time()) {
        if (model.clips.empty()) return;
        const std::optional<Appearance>& look = entity->appearance;
        usual_ = model.clipNamed(look ? look->clip : "");
        if (const std::optional<StateMachine>& machine = entity->stateMachine)
            for (const State& state : machine->states)
                byState_.push_back(state.clip.empty() ? usual_.value_or(0) : model.clipNamed(state.clip));
    }

    /// For one that rides on no members. It plays from time 0.
    ClipSample alone() const { return sampleOf(usual_, time_, 0); }

    /// For `InstanceSet::clips`.
    std::vector<std::uint32_t> inUse() const {
        std::vector<std::uint32_t> all(model_->clips.size());
        std::iota(all.begin(), all.end(), 0);
        return all;
    }

    void apply(const MemberView& members, std::size_t slot, Instance& instance) const {
        constexpr float fadeSeconds = 0.2F;
        Random own = random_.of(instance.index);
        const float offset = own.unit();
        const bool isOwn = (*entity_)->hasMembers();
        const std::optional<float> stride = isOwn ? members.clipSeconds(slot) : std::nullopt;
        const double seconds = stride ? *stride : time_ * own.between(0.92F, 1.08F);
        instance.clips[0] = sampleOf(usual_, seconds, offset);
        if (!isOwn || !usual_) return;

        if (const Item<GoalBase>* perch = members.perch(slot)) {
            const std::string clip = perch->textOf(TextKind::Clip);
            instance.clips[0] =
                sampleOf(clip.empty() ? std::nullopt : std::optional(model_->clipNamed(clip)), seconds, offset);
            return;
        }
        const std::optional<MemberView::StateEntry> entry = members.state(slot);
        const std::optional<StateMachine>& machine = (*entity_)->stateMachine;
        if (!entry || !machine) return;
        instance.clips[0] = sampleOf(byState_[entry->state], seconds, offset);
        const std::optional<std::size_t> last = entry->transition && entry->seconds < fadeSeconds
                                                    ? machine->find(machine->transitions[*entry->transition].from)
                                                    : std::nullopt;
        if (!last) return;
        instance.clips[1] = sampleOf(byState_[*last], seconds, offset);
        instance.clips[0].weight = entry->seconds / fadeSeconds;
        instance.clips[1].weight = 1 - instance.clips[0].weight;
    }

private:
    ClipSample sampleOf(std::optional<std::size_t> clip, double seconds, float offset) const {
        const float length = clip ? model_->clips[*clip].seconds : 0;
        const double turns = length > 0 ? seconds / length + offset : 0;
        return {clip ? std::optional(std::uint32_t(*clip)) : std::nullopt, float(turns - std::floor(turns)), 1};
    }

    const ResolvedEntity* entity_;
    const PosedMesh* model_;
    std::optional<std::size_t> usual_;
    std::vector<std::size_t> byState_;
    Random random_;
    double time_;
};

}  // namespace covey
