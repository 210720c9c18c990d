#include "app/audio/audio_output.h"

#include <string_view>
#include <utility>

#include <cubeb/cubeb.h>

namespace covey {

std::unique_ptr<AudioOutput> AudioOutput::open(std::shared_ptr<AssetStore> assets) {
    auto output = std::make_unique<AudioOutput>(std::move(assets));
    cubeb* context = nullptr;
    if (cubeb_init(&context, "Covey", nullptr) != CUBEB_OK) return nullptr;
    output->context_ = {context, cubeb_destroy};
    // Its last resort on Linux, which would take the card from a sound server that is restarting.
    if (std::string_view(cubeb_get_backend_id(context)) == "alsa") return nullptr;

    const auto fill = [](cubeb_stream*, void* self, const void*, void* frames, long count) {
        static_cast<AudioOutput*>(self)->render({static_cast<Vec2*>(frames), std::size_t(count)});
        return count;
    };
    const auto watch = [](cubeb_stream*, void* self, cubeb_state state) {
        if (state == CUBEB_STATE_ERROR) static_cast<AudioOutput*>(self)->isLost_ = true;
    };
    constexpr std::uint32_t bufferedFrames = sampleRate / 50;
    cubeb_stream_params format{CUBEB_SAMPLE_FLOAT32NE, sampleRate, 2, CUBEB_LAYOUT_STEREO, CUBEB_STREAM_PREF_NONE};
    cubeb_stream* stream = nullptr;
    if (cubeb_stream_init(context, &stream, "Scene", nullptr, nullptr, nullptr, &format, bufferedFrames, fill, watch,
                          output.get()) != CUBEB_OK)
        return nullptr;
    output->stream_ = {stream, [](cubeb_stream* ended) {
                           cubeb_stream_stop(ended);
                           cubeb_stream_destroy(ended);
                       }};
    return cubeb_stream_start(stream) == CUBEB_OK ? std::move(output) : nullptr;
}

void AudioOutput::play(const ActiveVoices& voices) {
    const std::lock_guard lock(mutex_);
    waiting_ = voices;
}

void AudioOutput::setVolumes(Volumes volumes) {
    const std::lock_guard lock(mutex_);
    volumes_ = volumes;
}

void AudioOutput::render(std::span<Vec2> frames) {
    std::unique_lock lock(mutex_);
    const std::optional<ActiveVoices> voices = std::exchange(waiting_, std::nullopt);
    mixer_.setVolumes(volumes_);
    lock.unlock();
    if (voices) mixer_.play(*voices);
    mixer_.render(frames);
}

}  // namespace covey
