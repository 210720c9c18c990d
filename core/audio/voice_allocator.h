#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/audio/active_voices.h"
#include "core/base/random.h"
#include "core/present/flock_measures.h"
#include "core/scene/resolve/entity_filter.h"
#include "core/sim/world.h"

namespace covey {

/// Turns what happens in a run into notes. Where there are more than `voiceLimit`, it keeps the loudest.
class VoiceAllocator {
public:
    /// It hears only the entities that pass the filter.
    explicit VoiceAllocator(EntityFilter only = {}) : only_(std::move(only)) {}

    /// Call after each tick, in order. `ear` is the camera's placement.
    ActiveVoices listen(const World& world, const AffineTransform& ear);
    /// For when ticks have gone unheard.
    void restart();

private:
    struct Voice {
        Note note;
        std::string entity;                   ///< Whose sound it is.
        std::optional<std::uint32_t> member;  ///< Whom it moves with.
        std::optional<std::size_t> heldBy;    ///< The position of its cue.
        Vec3 position{0};
        double start = 0;
        double end = 0;  ///< When its key comes up.
    };
    /// A note that would begin, if it is loud enough.
    struct Candidate {
        EntityIndex entity = 0;
        std::optional<std::uint32_t> member;
        std::optional<std::size_t> heldBy;
        Vec3 position{0};
        int key = 60;
        int velocity = 100;
        float seconds = 0;
        float loudness = 0;
    };

    /// The entity's sound, in a form that the mixer's thread can keep; null if it has none.
    std::shared_ptr<const Sound> frozenSound(EntityIndex entity);
    void follow(Voice& voice);
    void modulate(Voice& voice, EntityIndex entity, std::size_t slot, float speed, float stretch);
    const FlockMeasures& measuresOf(const ResolvedEntity& owner, const std::string& flock);
    float loudnessOf(const Voice& voice) const;
    void offer(Candidate candidate);
    void offerHeld(EntityIndex entity, const Sound& sound);
    void offerStruck(EntityIndex entity, const Sound& sound, const Event& event);
    void strike(Candidate candidate, const cue::Struck& cue, std::size_t position, Random random);
    void startLoudest();
    std::vector<MusicPart> music() const;

    EntityFilter only_;
    const World* world_ = nullptr;
    std::shared_ptr<const ResolvedScene> scene_;
    std::vector<EntityIndex> audible_;                            ///< Those of that scene with a sound or music.
    std::map<EntityIndex, std::shared_ptr<const Sound>> sounds_;  ///< Of this tick.
    std::map<std::vector<EntityIndex>, FlockMeasures> measures_;  ///< Likewise.
    AffineTransform ear_;
    std::uint64_t run_ = 0;
    std::uint64_t serial_ = 0;
    std::vector<Voice> voices_;
    std::vector<Candidate> candidates_;
    // These two go by hashes, which outlast an edit.
    std::unordered_map<std::uint64_t, double> restsUntil_;
    std::unordered_map<std::uint64_t, int> lastKeys_;
};

/// One note of a sound, as it is from close by: that of the cue at this position, or else middle C.
ActiveVoices audition(const std::shared_ptr<const Sound>& sound, std::size_t cue, std::uint64_t serial);

}  // namespace covey
