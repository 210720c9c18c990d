// Mixes notes and music in blocks. Every gain glides to its target, so no change clicks, and a look-ahead limiter keeps
// the sum below full scale.

#include "core/audio/mixer.h"

#include <algorithm>
#include <numeric>

#include "core/audio/resampler.h"
#include "core/audio/sampler.h"

namespace covey {
// Named, because the members of Mixer::Impl are of these types.
namespace mixing {

constexpr std::size_t framesInBlock = Sampler::blockFrames;
constexpr float blockSeconds = float(framesInBlock) / sampleRate;
constexpr float inaudible = 1e-4F;
using Stereo = std::array<Vec2, framesInBlock>;

/// A gain that glides to where it is set.
struct Fader {
    Vec2 now{0};

    /// Adds a block of `sampleAt(frame)`, while it closes `share` of its gap to `target`.
    template <class SampleAt>
    void mix(Vec2 target, float share, const SampleAt& sampleAt, Stereo& sum) {
        const Vec2 step = (target - now) * (share / framesInBlock);
        for (std::size_t frame = 0; frame < framesInBlock; ++frame) sum[frame] += sampleAt(frame) * (now += step);
        if (target == Vec2(0) && now.x + now.y < inaudible) now = target;
    }
};

/// Holds some blocks back, and so turns the level down before a peak arrives. A quicker dip would be heard as a tick.
class Limiter {
public:
    Stereo pass(const Stereo& next) {
        constexpr float ceiling = 0.89F;
        constexpr float recoverySeconds = 0.4F;
        float peak = ceiling;
        const auto meet = [&](const Stereo& block) {
            for (const Vec2 frame : block) peak = std::max({peak, std::abs(frame.x), std::abs(frame.y)});
        };
        meet(next);
        std::ranges::for_each(held_, meet);
        const float recovered = allowed_.at(turn_) * (1 + blockSeconds / recoverySeconds);
        turn_ = (turn_ + 1) % heldBlocks;
        allowed_.at(turn_) = std::min(ceiling / peak, recovered);
        // Each of these has seen the block that now goes out, so their mean is low enough for it.
        const float step =
            (std::accumulate(allowed_.begin(), allowed_.end(), 0.F) / heldBlocks - gain_) / framesInBlock;
        Stereo out = std::exchange(held_.at(turn_), next);
        for (Vec2& frame : out) frame *= gain_ += step;
        return out;
    }

private:
    static constexpr std::size_t heldBlocks = 5;

    std::array<Stereo, heldBlocks> held_{};
    std::array<float, heldBlocks> allowed_{1, 1, 1, 1, 1};
    std::size_t turn_ = 0;
    float gain_ = 1;
};

struct Channel {
    std::optional<Note> note;
    bool isLeaving = false;
    bool isDown = false;
    float seconds = 0;
    Fader fader;
};

struct MusicStream {
    MusicPart part;
    std::shared_ptr<const Audio> audio;
    std::int64_t frame = 0;  ///< The next of the audio.
    Resampler resampler;
    bool isLeaving = false;
    Fader fader;

    Stereo nextBlock() {
        Stereo block;
        resampler.render(block, [this] {
            if (part.loops) frame %= std::ssize(audio->left);
            return audio->at(frame++);
        });
        return block;
    }
};

}  // namespace mixing

class Mixer::Impl {
    using Channel = mixing::Channel;
    using Stereo = mixing::Stereo;
    using MusicStream = mixing::MusicStream;

public:
    explicit Impl(std::shared_ptr<AssetStore> assets) : assets_(std::move(assets)) {}

    void playNotes(const std::vector<Note>& notes) {
        for (Channel& channel : channels_) channel.isLeaving = true;
        // Many sharp attacks at once would tick, so all but the first fade in.
        float attack = 1;
        for (const Note& note : notes) {
            const auto firstThat = [&](const auto& holds) {
                return int(std::ranges::find_if(channels_, holds) - channels_.begin());
            };
            int number = firstThat([&](const Channel& own) { return own.note && own.note->serial == note.serial; });
            if (number == std::ssize(channels_)) number = firstThat([](const Channel& own) { return !own.note; });
            if (number == std::ssize(channels_)) continue;
            Channel* channel = &channels_.at(number);
            if (!sampler_) sampler_.emplace(*assets_);
            if (!channel->note) {
                *channel = {.isDown = true, .fader = {note.gain * effectsGain() * std::exchange(attack, 0.F)}};
                sampler_->press(number, note);
            } else if (channel->note->bend != note.bend || channel->note->expression != note.expression) {
                sampler_->modulate(number, note);
            }
            channel->note = note;
            channel->isLeaving = false;
        }
    }

    void playMusic(const ActiveVoices& voices) {
        const bool hasJumped = std::exchange(run_, voices.run) != voices.run;
        for (MusicStream& stream : streams_)
            stream.isLeaving =
                stream.isLeaving || hasJumped ||
                std::ranges::none_of(voices.music, [&](const MusicPart& part) { return isOf(stream, part); });
        for (const MusicPart& part : voices.music) {
            if (const auto stream =
                    std::ranges::find_if(streams_, [&](const MusicStream& own) { return isOf(own, part); });
                stream != streams_.end())
                stream->part = part;
            else if (const Loaded<Audio> audio = audioFile(*assets_, part.file))
                streams_.push_back(
                    {part, *audio, std::llround(voices.time * (*audio)->rate), Resampler((*audio)->rate)});
        }
    }

    void render(std::span<Vec2> frames) {
        for (Vec2& frame : frames) {
            if (taken_ == Sampler::blockFrames) {
                Stereo sum{};
                mixNotes(sum);
                mixMusic(sum);
                ready_ = limiter_.pass(sum);
                taken_ = 0;
            }
            frame = ready_[taken_++];
        }
    }

    Volumes volumes;

private:
    static bool isOf(const MusicStream& stream, const MusicPart& part) {
        return !stream.isLeaving && stream.part.entity == part.entity && stream.part.file == part.file;
    }
    float effectsGain() const { return volumes.master * volumes.master * volumes.effects * volumes.effects; }

    void mixNotes(Stereo& sum) {
        if (!sampler_ ||
            std::ranges::none_of(channels_, [](const Channel& channel) { return channel.note.has_value(); }))
            return;
        Sampler& sampler = *sampler_;
        sampler.render();
        for (std::size_t number = 0; number < channels_.size(); ++number) {
            auto& [note, isLeaving, isDown, seconds, fader] = channels_[number];
            if (!note) continue;
            fader.mix(
                isLeaving ? Vec2(0) : note->gain * effectsGain(), isLeaving ? 0.25F : 0.12F,
                [&](std::size_t frame) { return sampler.sampleOf(number, frame); }, sum);
            seconds += mixing::blockSeconds;
            if ((note->isReleased || (note->seconds > 0 && seconds >= note->seconds)) && std::exchange(isDown, false))
                sampler.release(int(number));
            if (!isLeaving || fader.now != Vec2(0)) continue;
            sampler.silence(int(number));
            note.reset();
        }
    }

    void mixMusic(Stereo& sum) {
        const float gain = volumes.master * volumes.master * volumes.music * volumes.music;
        // One that is stopped takes about 0.2 s to go.
        for (MusicStream& stream : streams_) {
            const Stereo block = stream.nextBlock();
            stream.fader.mix(
                Vec2(stream.isLeaving ? 0 : stream.part.gain * gain), stream.isLeaving ? 0.03F : 0.15F,
                [&](std::size_t frame) { return block[frame]; }, sum);
        }
        std::erase_if(streams_,
                      [](const MusicStream& stream) { return stream.isLeaving && stream.fader.now == Vec2(0); });
    }

    std::shared_ptr<AssetStore> assets_;
    std::optional<Sampler> sampler_;
    std::array<Channel, Sampler::channels> channels_;
    std::vector<MusicStream> streams_;
    std::uint64_t run_ = 0;
    mixing::Limiter limiter_;
    Stereo ready_{};
    std::size_t taken_ = Sampler::blockFrames;
};

Mixer::Mixer(std::shared_ptr<AssetStore> assets) : impl_(std::make_unique<Impl>(std::move(assets))) {}
Mixer::~Mixer() = default;

void Mixer::play(const ActiveVoices& voices) {
    impl_->playNotes(voices.notes);
    impl_->playMusic(voices);
}

void Mixer::setVolumes(Volumes volumes) { impl_->volumes = volumes; }

void Mixer::render(std::span<Vec2> frames) { impl_->render(frames); }

}  // namespace covey
