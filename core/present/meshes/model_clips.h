#pragma once

#include "core/assets/gait_cycle.h"
#include "core/assets/posed_mesh.h"
#include "core/base/random.h"
#include "core/present/draw_list.h"
#include "core/sim/frame.h"

namespace covey {

/// Which clips a model plays: its perch's, its state's or its appearance's, or else the one that suits its motion.
class ModelClips {
public:
    ModelClips(const Frame& frame, EntityIndex index, const std::shared_ptr<const PosedMesh>& model);

    /// For one that rides on no members. It plays from time 0.
    ClipSample alone() const;
    /// For `InstanceSet::clips`.
    std::vector<std::uint32_t> inUse() const;
    void apply(const MemberView& members, std::size_t slot, Instance& instance) const;

private:
    using Clip = std::optional<std::size_t>;  ///< Nothing is the pose at rest.
    using Samples = std::array<ClipSample, 2>;

    /// What sets one member apart from the others.
    struct Rhythm {
        double seconds = 0;  ///< By its own clock.
        float offset = 0;    ///< In turns of a clip.
        float size = 1;
        float pace = 1;  ///< Of its clock.
    };

    void chooseGaits(const Frame& frame, const ResolvedEntity& carrier);
    /// Notes that a member may be cued with this name. Returns false if the model has no such clip.
    bool addName(const std::string& name);
    /// Of the clips in use.
    void measureGaits(const Frame& frame, EntityIndex index, const std::shared_ptr<const PosedMesh>& model);
    /// Null unless the clip covers ground.
    const GaitCycle* gaitOf(Clip clip) const;
    Clip clipFor(const ClipCue& cue) const;
    /// By the time, or by the clip speed, for which `clipSeconds` has counted.
    ClipSample timed(const ClipCue& cue, std::optional<float> clipSeconds, const Rhythm& rhythm) const;
    /// By the ground that it has covered. Nothing if the cue has a clip speed, or is for no gait.
    std::optional<Samples> paced(const ClipCue& cue, const Footwork& feet, const Rhythm& rhythm) const;
    /// Blends its usual clip with a glide or a bend. Any other is left as it is.
    Samples exerted(ClipSample sample, const Exertion& exertion, const Rhythm& rhythm) const;
    ClipSample sampleOf(Clip clip, double seconds, float offset) const;

    const PosedMesh* model_;
    Random random_;
    double time_;
    bool isAgent_;
    std::vector<std::pair<std::uint32_t, Clip>> named_;  ///< By `ClipCue::name`.
    Clip still_;
    Clip walking_;
    Clip running_;
    Clip gliding_;   ///< What the wingbeat of one with a Flight gives way to.
    Clip standing_;  ///< What a gait's short steps are blended with.
    Clip steady_;    ///< Of one that is no agent.
    std::vector<std::pair<std::size_t, std::shared_ptr<const GaitCycle>>> gaits_;  ///< By clip.
    float metersPerUnit_ = 1;
    float bending_ = 0;  ///< Of one with a Swimming.
    bool goesByMotion_ = false;
    bool perchesUnnamed_ = false;
};

}  // namespace covey
