#include "app/audio/audio_controller.h"

#include "app/audio/audio_output.h"
#include "core/audio/voice_allocator.h"

namespace covey {
namespace {

constexpr qint64 millisecondsBetweenLooks = 1000;

}  // namespace

AudioController::AudioController(std::shared_ptr<AssetStore> assets) : assets_(std::move(assets)) {
    connect(this, &AudioController::volumesChanged, this, [this] {
        settings_.setValue("master", master_);
        settings_.setValue("effects", effects_);
        settings_.setValue("music", music_);
        settings_.setValue("muted", isMuted_);
        if (output_) output_->setVolumes(volumes());
    });
}

AudioController::~AudioController() = default;

void AudioController::play(const ActiveVoices& voices) {
    voices_ = voices;
    const bool isDue = !sinceLook_.isValid() || sinceLook_.hasExpired(millisecondsBetweenLooks);
    if (isDue && (!voices.notes.empty() || !voices.music.empty())) lookForDevice();
    if (output_) output_->play(voices);
}

void AudioController::lookForDevice() {
    sinceLook_.start();
    if (output_ && output_->isAlive()) return;
    output_.reset();
    output_ = AudioOutput::open(assets_);
    if (output_) output_->setVolumes(volumes());
    if (std::exchange(lacksDevice_, !output_) != !output_) emit deviceChanged();
}

void AudioController::hear(const std::shared_ptr<const Sound>& sound, std::size_t cue) {
    // A device may have been plugged in since. Serials count down from the top, where a run's never get to.
    if (!output_) sinceLook_.invalidate();
    play(audition(sound, cue, --auditions_));
}

}  // namespace covey
