#include "core/audio/recorded_notes.h"

#include <algorithm>
#include <cmath>

#include <sndfile.h>

#include "core/audio/sampler.h"

namespace covey {
namespace {

constexpr float longestRecording = 4;
/// 66 dB below full scale.
constexpr float faintestSample = 5e-4F;

std::size_t framesIn(float seconds) { return std::size_t(seconds * sampleRate); }

/// What the sampler's first channel sounds for at least so long.
std::vector<float> renderFor(Sampler& sampler, float seconds) {
    std::vector<float> frames;
    while (frames.size() < framesIn(seconds)) {
        sampler.render();
        for (std::size_t frame = 0; frame < Sampler::blockFrames; ++frame) frames.push_back(sampler.sampleOf(0, frame));
    }
    return frames;
}

/// The length that is left without the end that is below `level`.
std::size_t lengthAbove(std::span<const float> frames, float level) {
    return std::size_t(frames.rend() -
                       std::find_if(frames.rbegin(), frames.rend(), [&](float one) { return std::abs(one) > level; }));
}

float peakOf(std::span<const float> frames) {
    float peak = 0;
    for (const float frame : frames) peak = std::max(peak, std::abs(frame));
    return peak;
}

/// As a Sample's `release`, which is the time to fall by 96 dB. It is timed over the first 24.
float releaseOf(Sampler& sampler, const Note& note) {
    sampler.press(0, note);
    const std::vector<float> held = renderFor(sampler, 0.25F);
    sampler.release(0);
    const float level = peakOf(std::span(held).last(framesIn(0.05F)));
    const float seconds = float(lengthAbove(renderFor(sampler, longestRecording), level / 16)) / sampleRate;
    sampler.silence(0);
    // What is over by then is let ring.
    return level < faintestSample ? 1 : std::clamp(std::round(400 * seconds) / 100, 0.05F, 16.F);
}

/// Fades the end into what comes before `start`, so that going back to there makes no click.
void blendLoop(std::vector<float>& frames, std::size_t start) {
    const std::size_t fade = framesIn(0.5F);
    for (std::size_t at = 0; at < fade; ++at) {
        const float share = float(at + 1) / float(fade);
        float& late = frames[frames.size() - fade + at];
        late = std::sqrt(1 - share) * late + std::sqrt(share) * frames[start - fade + at];
    }
}

}  // namespace

std::optional<RecordedNote> recordNote(AssetStore& assets, const Sound& sound, int key, float seconds) {
    const Note note{.sound = std::make_shared<const Sound>(sound), .key = key, .velocity = 127};
    Sampler sampler(assets);
    RecordedNote recorded{{sampleRate}, {.root = key, .release = releaseOf(sampler, note)}};
    // Half of a release has taken it down by 48 dB.
    const float needed = seconds + recorded.sample.release / 2;
    renderFor(sampler, 0.01F);
    sampler.press(0, note);
    std::vector<float> frames = renderFor(sampler, std::min(needed, longestRecording));

    const float ending = peakOf(std::span(frames).last(frames.size() / 8));
    // One that has fallen by 26 dB is dying away, as a piano's does.
    recorded.sample.loop = needed > longestRecording && ending > peakOf(frames) / 20;
    if (recorded.sample.loop) {
        recorded.sample.loopStart = longestRecording / 2;
        blendLoop(frames, framesIn(recorded.sample.loopStart));
    } else {
        frames.resize(lengthAbove(frames, faintestSample));
        for (std::size_t at = 0, fade = frames.size() / 8; at < fade; ++at)
            frames[frames.size() - 1 - at] *= float(at) / float(fade);
    }
    if (peakOf(frames) < faintestSample || frames.size() < 2) return std::nullopt;
    recorded.audio.left.resize(frames.size());
    std::ranges::transform(frames, recorded.audio.left.begin(), quantized);
    return recorded;
}

bool writeFlac(const Audio& audio, int descriptor) {
    SF_INFO format{
        .samplerate = audio.rate, .channels = audio.right.empty() ? 1 : 2, .format = SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
    std::vector<std::int16_t> interleaved;
    for (std::size_t frame = 0; frame < audio.left.size(); ++frame) {
        interleaved.push_back(audio.left[frame]);
        if (!audio.right.empty()) interleaved.push_back(audio.right[frame]);
    }
    SNDFILE* file = sf_open_fd(descriptor, SFM_WRITE, &format, SF_FALSE);
    if (!file) return false;
    const bool isWritten = sf_write_short(file, interleaved.data(), std::ssize(interleaved)) == std::ssize(interleaved);
    return sf_close(file) == 0 && isWritten;
}

}  // namespace covey
