#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>

#include <fluidsynth/types.h>

#include "core/audio/active_voices.h"
#include "core/audio/sound_files.h"

namespace covey {

/// A FluidSynth that gives each MIDI channel its own output, adds no effects, and logs nothing.
class Synth {
public:
    explicit Synth(int channels);

    fluid_synth_t* get() const { return synth_.get(); }
    /// The SoundFont's number, or FLUID_FAILED.
    int load(const std::string& path) const;

private:
    std::shared_ptr<fluid_settings_t> settings_;
    std::shared_ptr<fluid_synth_t> synth_;
};

/// Plays one note on each channel, so that each has its own bend and place.
class Sampler {
public:
    /// Room for every note, and for as many that are fading out.
    static constexpr std::size_t channels = 2 * voiceLimit;
    static constexpr std::size_t blockFrames = 64;
    using Block = std::array<float, blockFrames>;

    explicit Sampler(AssetStore& assets) : assets_(&assets) {}

    /// A note whose instrument cannot be loaded is silent.
    void press(int channel, const Note& note);
    void modulate(int channel, const Note& note);
    void release(int channel);
    void silence(int channel);
    void render();
    /// Of the block that was last rendered, in mono.
    float sampleOf(std::size_t channel, std::size_t frame) const {
        return (blocks_[2 * channel][frame] + blocks_[2 * channel + 1][frame]) * 0.7071F;
    }

private:
    void pressPreset(int channel, const Note& note);
    void pressSample(int channel, const Note& note, const Sample& sample);

    AssetStore* assets_;
    // A voice uses its sample until the synth is gone, so these come first.
    std::map<std::tuple<std::shared_ptr<const Audio>, float, std::optional<float>>, std::shared_ptr<fluid_sample_t>>
        samples_;
    std::map<std::shared_ptr<const Bank>, int> fonts_;
    Synth synth_{channels};
    std::array<Block, 2 * channels> blocks_{};
};

}  // namespace covey
