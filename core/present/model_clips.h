#pragma once

#include "core/assets/posed_mesh.h"
#include "core/base/random.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// Which clips a model plays: its perch's, its state's or its appearance's, or else the one that suits its motion.
class ModelClips {
public:
    ModelClips(const Frame& frame, const ResolvedEntity& entity, const PosedMesh& model);

    /// For one that rides on no members. It plays from time 0.
    ClipSample alone() const;
    /// For `InstanceSet::clips`.
    std::vector<std::uint32_t> inUse() const;
    void apply(const MemberView& members, std::size_t slot, Instance& instance) const;

private:
    using Clip = std::optional<std::size_t>;  ///< Nothing is the pose at rest.

    void chooseGaits(const Frame& frame, const ResolvedEntity& carrier);
    /// Notes that a member may be cued with this name. Returns false if the model has no such clip.
    bool addName(const std::string& name);
    Clip clipFor(const ClipCue& cue) const;
    ClipSample sampleOf(Clip clip, double seconds, float offset) const;

    const PosedMesh* model_;
    Random random_;
    double time_;
    bool isAgent_;
    std::vector<std::pair<std::uint32_t, Clip>> named_;  ///< By `ClipCue::name`.
    Clip still_;
    Clip walking_;
    Clip running_;
    Clip steady_;  ///< Of one that is no agent.
    bool goesByMotion_ = false;
    bool perchesUnnamed_ = false;
};

}  // namespace covey
