#include "app/stage/speaker.h"

#include "app/stage/audio_output.h"
#include "core/audio/score.h"

namespace covey {

Speaker::Speaker() {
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
    if (!output_ && !lacksDevice_ && (!chord.notes.empty() || !chord.music.empty())) {
        output_ = AudioOutput::open();
        lacksDevice_ = !output_;
        if (output_) output_->setVolumes(volumes());
        emit deviceChanged();
    }
    if (output_) output_->play(chord);
}

void Speaker::hear(const std::shared_ptr<const Sound>& sound, std::size_t cue) {
    // A device may have been plugged in since. Serials count down from the top, where a run's never get to.
    lacksDevice_ = false;
    play(audition(sound, cue, --auditions_));
}

}  // namespace covey
