#include "app/stage/speaker.h"

#include "app/stage/audio_output.h"
#include "core/audio/score.h"

namespace covey {
namespace {

constexpr qint64 millisecondsBetweenLooks = 1000;

}  // namespace

Speaker::Speaker(std::shared_ptr<AssetStore> assets) : assets_(std::move(assets)) {
    connect(this, &Speaker::volumesChanged, this, [this] {
        settings_.setValue("master", master_);
        settings_.setValue("effects", effects_);
        settings_.setValue("music", music_);
        settings_.setValue("muted", isMuted_);
        if (output_) output_->setVolumes(volumes());
    });
}

Speaker::~Speaker() = default;

void Speaker::play(const Chord& chord) {
    chord_ = chord;
    const bool isDue = !sinceLook_.isValid() || sinceLook_.hasExpired(millisecondsBetweenLooks);
    if (isDue && (!chord.notes.empty() || !chord.music.empty())) lookForDevice();
    if (output_) output_->play(chord);
}

void Speaker::lookForDevice() {
    sinceLook_.start();
    if (output_ && output_->isAlive()) return;
    output_.reset();
    output_ = AudioOutput::open(assets_);
    if (output_) output_->setVolumes(volumes());
    if (std::exchange(lacksDevice_, !output_) != !output_) emit deviceChanged();
}

void Speaker::hear(const std::shared_ptr<const Sound>& sound, std::size_t cue) {
    // A device may have been plugged in since. Serials count down from the top, where a run's never get to.
    if (!output_) sinceLook_.invalidate();
    play(audition(sound, cue, --auditions_));
}

}  // namespace covey
