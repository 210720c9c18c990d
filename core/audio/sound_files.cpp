#include "core/audio/sound_files.h"

#include <algorithm>
#include <bit>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <set>

#include <fluidsynth.h>
#include <fmt/format.h>
#include <sndfile.hh>

#include "core/audio/downmix.h"
#include "core/audio/sampler.h"
#include "core/scene/resolve/resolved_scene.h"
#include "core/schema/spelling.h"

namespace covey {
namespace {

std::string& defaultBank() {
    static std::string path = COVEY_DEFAULT_BANK;
    return path;
}

// In Hz. A damaged header can hold any number, and the resampler's work grows with the ratio.
constexpr int lowestRate = 100;
constexpr int highestRate = 768'000;

/// Mixed down to stereo by `gains`.
template <class Take>
void eachFrameOf(SndfileHandle& file, const std::vector<Vec2>& gains, const Take& take) {
    constexpr sf_count_t framesAtOnce = 4096;
    // As floats, because a loud Ogg or float file would wrap round if the library made it whole numbers.
    std::vector<float> block(framesAtOnce * gains.size());
    for (sf_count_t done = 0, frames = 0;
         done < mostAudioFrames && (frames = file.readf(block.data(), framesAtOnce)) > 0; done += frames)
        for (sf_count_t at = 0; at < frames; ++at)
            take(std::inner_product(gains.begin(), gains.end(), block.begin() + at * std::ssize(gains), Vec2(0)));
}

// The libraries of both loaders open the file by themselves, so sound comes only from the disk.
Loaded<Audio> decodeAudio(const std::string& path, AssetReader& /*reader*/) {
    SndfileHandle file(path);
    if (file.error() != SF_ERR_NO_ERROR) return Problem{"", "it is corrupt, or not a WAV, FLAC or Ogg file"};
    // A stream that has been cut short does not know its length.
    if (file.frames() > mostAudioFrames && file.frames() != SF_COUNT_MAX)
        return Problem{"", fmt::format("it is past the limit of {} samples a channel", mostAudioFrames)};
    if (file.samplerate() < lowestRate || file.samplerate() > highestRate)
        return Problem{
            "", fmt::format("its rate of {} Hz is not from {} to {}", file.samplerate(), lowestRate, highestRate)};
    const std::vector<Vec2> gains = downmixGains(file);
    // Channels add up, so a downmix is turned down as far as it takes not to clip.
    float peak = 1;
    if (gains.size() > 2) {
        SndfileHandle again(path);
        eachFrameOf(again, gains, [&](Vec2 frame) { peak = std::max({peak, std::abs(frame.x), std::abs(frame.y)}); });
    }
    auto audio = std::make_shared<Audio>(Audio{file.samplerate()});
    eachFrameOf(file, gains, [&](Vec2 frame) {
        audio->left.push_back(quantized(frame.x / peak));
        if (gains.size() > 1) audio->right.push_back(quantized(frame.y / peak));
    });
    if (audio->left.size() < 2) return Problem{"", "it is empty, or cut short"};
    return std::shared_ptr<const Audio>(std::move(audio));
}

/// Whether a RIFF file is shorter than its header says.
bool isCutShort(const std::string& path) {
    std::array<char, 8> header{};
    std::ifstream(std::filesystem::path(std::u8string(path.begin(), path.end())), std::ios::binary)
        .read(header.data(), header.size());
    const auto [magic, size] = std::bit_cast<std::array<std::uint32_t, 2>>(header);
    return std::string_view(header.data(), 4) == "RIFF" && size > FileStamp::of(path).value_or(FileStamp{}).bytes;
}

Loaded<Bank> listPresets(const std::string& path, AssetReader& /*reader*/) {
    if (isCutShort(path)) return Problem{"", "it is truncated"};
    const Synth synth(1);
    const int font = synth.load(path);
    if (font == FLUID_FAILED) return Problem{"", "it is corrupt, or not a SoundFont"};
    auto bank = std::make_shared<Bank>();
    fluid_sfont_t* presets = fluid_synth_get_sfont_by_id(synth.get(), font);
    fluid_sfont_iteration_start(presets);
    while (fluid_preset_t* preset = fluid_sfont_iteration_next(presets)) {
        std::string name = fluid_preset_get_name(preset);
        // The format has only ASCII, and a scene takes only UTF-8.
        std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '?');
        name.erase(name.find_last_not_of(' ') + 1);
        const std::string plain = name;
        for (int number = 2; bank->find(name); ++number) name = fmt::format("{} ({})", plain, number);
        bank->presets.push_back({name, fluid_preset_get_banknum(preset), fluid_preset_get_num(preset)});
    }
    return std::shared_ptr<const Bank>(std::move(bank));
}

void checkAudio(AssetStore& assets, const std::string& where, const std::string& path, Problems& warnings) {
    if (path.empty())
        warnings.push_back({where, "no file is chosen, so this is silent", Severity::Warning});
    else if (const Loaded<Audio> audio = audioFile(assets, path); !audio)
        warnings.push_back(
            {where, fmt::format("\"{}\" is silent: {}; choose the file again", path, audio.problems().front().message),
             Severity::Warning});
}

void checkInstrument(AssetStore& assets, const std::string& where, const Sound& sound, Problems& warnings) {
    if (sound.instrument == Sound::Instrument::Samples) {
        for (std::size_t at = 0; at < sound.samples.size(); ++at)
            checkAudio(assets, fmt::format("{}.samples.{}.file", where, at), sound.samples[at].file, warnings);
    } else if (const Loaded<Bank> bank = bankFile(assets, sound.bank); !bank) {
        warnings.push_back(
            {where + ".bank",
             fmt::format("\"{}\" is silent: {}; choose a bank", bankPath(sound.bank), bank.problems().front().message),
             Severity::Warning});
    } else if (!(*bank)->find(sound.preset)) {
        std::vector<std::string_view> names;
        for (const Bank::Preset& preset : (*bank)->presets) names.emplace_back(preset.name);
        warnings.push_back(
            {where + ".preset",
             fmt::format("the bank has no preset \"{}\"{}", sound.preset, suggestion(sound.preset, names)),
             Severity::Warning});
    }
}

}  // namespace

std::int16_t quantized(float sample) {
    return std::int16_t(std::isnan(sample) ? 0 : std::clamp(sample, -1.F, 1.F) * 32767);
}

const Bank::Preset* Bank::find(std::string_view name) const {
    const auto lowered = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    const auto found = std::ranges::find_if(
        presets, [&](const Preset& preset) { return std::ranges::equal(preset.name, name, {}, lowered, lowered); });
    return found == presets.end() ? nullptr : &*found;
}

Loaded<Audio> audioFile(AssetStore& assets, const std::string& path) { return assets.file<Audio>(path, decodeAudio); }

void setDefaultBank(const std::string& path) { defaultBank() = path; }

std::string bankPath(const std::string& written) { return written.empty() ? defaultBank() : written; }

Loaded<Bank> bankFile(AssetStore& assets, const std::string& written) {
    return assets.file<Bank>(bankPath(written), listPresets);
}

Problems missingSounds(const ResolvedScene& scene, AssetStore& assets) {
    Problems warnings;
    std::set<std::string_view> checked;
    for (const ResolvedEntity& entity : scene.entities) {
        const Components& has = *entity.components;
        if ((!has.sound && !has.music) || !checked.insert(entity.sourceId()).second) continue;
        if (has.sound) checkInstrument(assets, fmt::format("{}.sound", entity.sourceId()), *has.sound, warnings);
        if (has.music) checkAudio(assets, fmt::format("{}.music.file", entity.sourceId()), has.music->file, warnings);
    }
    return warnings;
}

}  // namespace covey
