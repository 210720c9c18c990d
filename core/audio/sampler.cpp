#include "core/audio/sampler.h"

#include <algorithm>
#include <mutex>

#include <fluidsynth.h>

#include "core/audio/resampler.h"

namespace covey {
namespace {

constexpr int volumeController = 7;
constexpr int expressionController = 11;

/// FluidSynth interpolates, and does not filter, so a recording at a higher rate than the mixer's is brought down to
/// that. One at a lower rate keeps it, and so keeps its loop points exact.
Audio monoOf(const Audio& audio) {
    Audio mono{std::min(audio.rate, sampleRate)};
    const auto count = std::size_t(std::ceil(double(audio.left.size()) * mono.rate / audio.rate));
    Resampler resampler(std::max(audio.rate, sampleRate));
    std::int64_t next = 0;
    for (std::array<Vec2, 1024> block{}; mono.left.size() < count;) {
        resampler.render(block, [&] { return audio.at(next++); });
        for (const Vec2 frame : block) mono.left.push_back(quantized((frame.x + frame.y) / 2));
    }
    mono.left.resize(count);
    return mono;
}

std::shared_ptr<fluid_sample_t> newSample(Audio audio, const Sample& sample) {
    std::vector<std::int16_t>& mono = audio.left;
    std::shared_ptr<fluid_sample_t> made(new_fluid_sample(), delete_fluid_sample);
    fluid_sample_set_sound_data(made.get(), mono.data(), nullptr, unsigned(mono.size()), unsigned(audio.rate), 1);
    // FluidSynth's copy begins with this many silent frames, and its loop points count them.
    constexpr unsigned margin = 8;
    const auto frameAt = [&](float seconds) {
        return margin + unsigned(std::min<double>(std::round(double{seconds} * audio.rate), double(mono.size())));
    };
    fluid_sample_set_loop(made.get(), frameAt(sample.loopStart), frameAt(sample.loopEnd.value_or(1e6F)));
    fluid_sample_set_pitch(made.get(), 60, 0);
    return made;
}

}  // namespace

Synth::Synth(int channels) {
    static std::once_flag hushed;
    std::call_once(hushed, [] {
        for (int level = FLUID_PANIC; level <= FLUID_DBG; ++level) fluid_set_log_function(level, nullptr, nullptr);
        std::array<const char*, 1> noDrivers{};
        fluid_audio_driver_register(noDrivers.data());
    });
    settings_ = {new_fluid_settings(), delete_fluid_settings};
    fluid_settings_setnum(settings_.get(), "synth.sample-rate", sampleRate);
    fluid_settings_setnum(settings_.get(), "synth.gain", 1);
    fluid_settings_setint(settings_.get(), "synth.midi-channels", std::max(channels, 16));
    for (const char* key : {"synth.audio-channels", "synth.audio-groups"})
        fluid_settings_setint(settings_.get(), key, channels);
    for (const char* key : {"synth.reverb.active", "synth.chorus.active", "synth.lock-memory"})
        fluid_settings_setint(settings_.get(), key, 0);
    synth_ = {new_fluid_synth(settings_.get()), delete_fluid_synth};
}

int Synth::load(const std::string& path) const {
    return fluid_is_soundfont(path.c_str()) != 0 ? fluid_synth_sfload(get(), path.c_str(), 0) : FLUID_FAILED;
}

void Sampler::press(int channel, const Note& note) {
    fluid_synth_cc(synth_.get(), channel, volumeController, 127);
    fluid_synth_pitch_wheel_sens(synth_.get(), channel, note.sound->bendRange);
    modulate(channel, note);
    if (note.sound->instrument == Sound::Instrument::Preset) {
        pressPreset(channel, note);
        return;
    }
    for (const Sample& sample : note.sound->samples)
        if (float(note.key) >= sample.keys.least && float(note.key) <= sample.keys.most)
            pressSample(channel, note, sample);
}

void Sampler::pressPreset(int channel, const Note& note) {
    const Loaded<Bank> bank = bankFile(*assets_, note.sound->bank);
    const Bank::Preset* preset = bank ? (*bank)->find(note.sound->preset) : nullptr;
    if (!preset) return;
    const auto [font, isNew] = fonts_.try_emplace(*bank);
    if (isNew) font->second = synth_.load(bankPath(note.sound->bank));
    if (fluid_synth_program_select(synth_.get(), channel, font->second, preset->bank, preset->program) == FLUID_OK)
        fluid_synth_noteon(synth_.get(), channel, note.key, note.velocity);
}

void Sampler::pressSample(int channel, const Note& note, const Sample& sample) {
    const Loaded<Audio> audio = audioFile(*assets_, sample.file);
    if (!audio) return;
    std::shared_ptr<fluid_sample_t>& made = samples_[{*audio, sample.loopStart, sample.loopEnd}];
    if (!made) made = newSample(monoOf(**audio), sample);
    fluid_voice_t* voice = fluid_synth_alloc_voice(synth_.get(), made.get(), channel, note.key, note.velocity);
    if (!voice) return;
    fluid_voice_gen_set(voice, GEN_OVERRIDEROOTKEY, float(sample.root));
    fluid_voice_gen_set(voice, GEN_SAMPLEMODE, sample.loop ? 1 : 0);
    // In 1200ths of a doubling of one second. The attack is about 4 ms.
    fluid_voice_gen_set(voice, GEN_VOLENVATTACK, -9600);
    fluid_voice_gen_set(voice, GEN_VOLENVRELEASE, std::round(1200 * std::log2(sample.release)));
    fluid_synth_start_voice(synth_.get(), voice);
}

void Sampler::modulate(int channel, const Note& note) {
    fluid_synth_pitch_bend(synth_.get(), channel, int(8192 + 8191 * note.bend));
    fluid_synth_cc(synth_.get(), channel, expressionController, int(std::lround(127 * note.expression)));
}

void Sampler::release(int channel) { fluid_synth_all_notes_off(synth_.get(), channel); }

void Sampler::silence(int channel) { fluid_synth_all_sounds_off(synth_.get(), channel); }

void Sampler::render() {
    std::array<float*, 2 * channels> outputs{};
    blocks_ = {};
    std::ranges::transform(blocks_, outputs.begin(), [](Block& block) { return block.data(); });
    fluid_synth_process(synth_.get(), blockFrames, 0, nullptr, int(outputs.size()), outputs.data());
}

}  // namespace covey
