#include "core/audio/soundtrack.h"

#include <sndfile.h>

#include "core/present/presenter.h"
#include "core/present/view/extent.h"
#include "core/present/view/orbit.h"
#include "core/sim/frame.h"

namespace covey {

std::span<const Vec2> Soundtrack::follow(const World& world) {
    const Frame frame(world);
    const std::optional<EntityIndex> camera = frame.scene().camera;
    if (!camera && !home_) {
        Orbit orbit;
        orbit.frame(sceneExtent(Presenter().present(frame, false)), {16, 9});
        home_ = orbit.view({16, 9}).eye;
    }
    mixer_.play(voiceAllocator_.listen(world, camera ? frame.placeOf(*camera) : home_.value_or(AffineTransform{})));
    const auto frameAt = [&](std::int64_t tick) {
        return std::llround(double(tick) * sampleRate / frame.scene().settings.tickRate);
    };
    frames_.resize(std::size_t(frameAt(world.tick() + 1) - frameAt(world.tick())));
    mixer_.render(frames_);
    return frames_;
}

LoopSplice::LoopSplice(const Settings& settings, bool isOn)
    : period_(settings.round.period), fadeTicks_(isOn ? std::int64_t(std::ceil(0.1 * settings.tickRate)) : 0) {}

std::span<const Vec2> LoopSplice::pass(std::int64_t tick, std::span<const Vec2> frames) {
    if (tick >= period_ - fadeTicks_ && tick < period_) {
        firstEnd_.insert(firstEnd_.end(), frames.begin(), frames.end());
        framesLeft_ = firstEnd_.size();
    }
    if (fadeTicks_ == 0 || tick < 2 * period_ - fadeTicks_) return frames;
    frames_.assign(frames.begin(), frames.end());
    for (Vec2& frame : frames_) {
        // Rounding may give the two rounds a frame more or less.
        framesLeft_ = std::max<std::size_t>(framesLeft_, 1) - 1;
        const float share = 1 - float(framesLeft_) / float(firstEnd_.size());
        frame = glm::mix(frame, firstEnd_[firstEnd_.size() - 1 - framesLeft_], share);
    }
    return frames_;
}

WavWriter::WavWriter(int descriptor) {
    SF_INFO format{.samplerate = sampleRate, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    file_ = {sf_open_fd(descriptor, SFM_WRITE, &format, SF_FALSE), sf_close};
    isSound_ = file_ != nullptr;
}

bool WavWriter::write(std::span<const Vec2> frames) {
    isSound_ = isSound_ && (frames.empty() ||
                            sf_writef_float(file_.get(), &frames.front().x, std::ssize(frames)) == std::ssize(frames));
    return isSound_;
}

bool WavWriter::finish() {
    if (isSound_) {
        // Closing would write the header too, and hide a failure.
        sf_command(file_.get(), SFC_UPDATE_HEADER_NOW, nullptr, 0);
        isSound_ = sf_error(file_.get()) == SF_ERR_NO_ERROR;
    }
    file_.reset();
    return isSound_;
}

}  // namespace covey
