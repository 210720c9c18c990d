#include <numbers>

#include <gmock/gmock.h>
#include <sndfile.hh>

#include "core/audio/sound_files.h"
#include "core/audio/soundtrack.h"
#include "core/io/export/bake/surface.h"
#include "core/schema/json/json_writer.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using Mix = std::vector<Vec2>;
using testing::HasSubstr;

std::span<const Vec2> partOf(const Mix& mix, double from, double to) {
    return std::span(mix).subspan(std::size_t(from * sampleRate), std::size_t((to - from) * sampleRate));
}

Vec2 levelOf(std::span<const Vec2> frames) {
    Vec2 sum(0);
    for (const Vec2 frame : frames) sum += frame * frame;
    return glm::sqrt(sum / float(frames.size()));
}

/// In Hz, from the first and the last upward crossing of zero.
double pitchOf(std::span<const Vec2> frames) {
    std::vector<std::size_t> crossings;
    for (std::size_t at = 1; at < frames.size(); ++at)
        if (frames[at - 1].x < 0 && frames[at].x >= 0) crossings.push_back(at);
    return crossings.size() < 2
               ? 0
               : double(crossings.size() - 1) * sampleRate / double(crossings.back() - crossings.front());
}

/// The largest change of slope from one frame to the next. A click is a large one.
float sharpestOf(const Mix& mix) {
    float sharpest = 0;
    for (std::size_t at = 2; at < mix.size(); ++at)
        sharpest = std::max(sharpest, std::abs(mix[at].x - 2 * mix[at - 1].x + mix[at - 2].x));
    return sharpest;
}

class Sounds : public testing::Test {
protected:
    /// Half a second of a sine, a whole number of waves long.
    std::string tone(const QString& name, int format = SF_FORMAT_WAV | SF_FORMAT_PCM_16, double hertz = 200) const {
        std::vector<float> wave(22050);
        for (std::size_t at = 0; at < wave.size(); ++at)
            wave[at] = float(0.8 * std::sin(2 * std::numbers::pi * hertz * double(at) / 44100));
        SndfileHandle(folder.path(name).toStdString(), SFM_WRITE, format, 1, 44100)
            .write(wave.data(), std::ssize(wave));
        return folder.path(name).toStdString();
    }

    /// A second of a sine on one channel, and silence on the rest.
    std::string toneOn(int channel, int channels, int rate, double hertz,
                       int format = SF_FORMAT_WAV | SF_FORMAT_PCM_16) const {
        std::vector<float> wave(std::size_t(rate) * channels);
        for (std::size_t at = 0; at < std::size_t(rate); ++at)
            wave[at * channels + channel] = float(0.4 * std::sin(2 * std::numbers::pi * hertz * double(at) / rate));
        const std::string path =
            folder.path(filled("%1-%2-%3-%4-%5", channel, channels, rate, hertz, format).c_str()).toStdString();
        SndfileHandle(path, SFM_WRITE, format, channels, rate).write(wave.data(), std::ssize(wave));
        return quoted(path);
    }

    Mix musicOf(const std::string& file) { return mixOf({{"a", filled(R"("music": {"file": %1})", file)}}, 0.6); }
    Vec2 levelOfMusic(const std::string& file) { return levelOf(partOf(musicOf(file), 0.3, 0.5)); }

    /// A sound whose instrument is a looped tone.
    std::string hum(const std::string& fields) const {
        return filled(R"("sound": {"instrument": "samples", "samples": [{"file": %2, "loop": true}], %1})", fields,
                      quoted(tone("tone.wav")));
    }
    static std::string quoted(const std::string& text) { return writeJsonLine(Value(text)); }

    /// As a camera at the origin hears it.
    Mix mixOf(std::vector<EntityText> entities, double seconds, std::string_view controls = "",
              std::string_view settings = "{}") {
        entities.push_back({"eye", R"("camera": {})"});
        Trial trial(sceneOf(entities, settings), controls);
        Soundtrack soundtrack(testAssets());
        Mix mix;
        const auto listen = [&] { std::ranges::copy(soundtrack.follow(trial.world()), std::back_inserter(mix)); };
        listen();
        events = trial.runTo(std::llround(seconds * 60), listen).events();
        return mix;
    }

    Mix hitAt(double speed, const std::string& material = "wood") {
        return mixOf(
            {{"a", filled(R"("agent": {"velocity": [%1, 0, 0], "maxSpeed": 30}, )", speed) +
                       hum(R"("notes": [{"type": "onContact", "material": "wood", "variation": 0}])")},
             {"wall", filled(R"("transform": {"position": [1.5, 0, 0]}, "obstacle": {"material": "%1"})", material)}},
            1);
    }

    Folder folder;
    std::vector<Trial::Logged> events;
};

constexpr const char* held = R"("notes": [{"type": "held"}])";

TEST_F(Sounds, EachFormatPlaysInTuneFromItsRootAndLoopsCleanly) {
    for (const int format :
         {SF_FORMAT_WAV | SF_FORMAT_FLOAT, SF_FORMAT_FLAC | SF_FORMAT_PCM_24, SF_FORMAT_OGG | SF_FORMAT_VORBIS}) {
        const std::string file = quoted(tone(QString::number(format), format));
        const Mix mix =
            mixOf({{"a", filled(R"("sound": {"instrument": "samples", "notes": [{"type": "held", "note": 67}],
            "samples": [{"file": %1, "keys": [60, 70], "root": 55, "loop": true, "loopStart": 0.1, "loopEnd": 0.3}, {"file": %1, "keys": [0, 59]}]})",
                                file)}},
                  1);
        EXPECT_NEAR(pitchOf(partOf(mix, 0.5, 1)), 400, 1) << format;
        EXPECT_LT(sharpestOf({mix.begin() + 480, mix.end()}), 0.02F) << format;
    }
}

TEST_F(Sounds, ALongReleaseRingsOut) {
    const std::string sound =
        filled(R"("sound": {"instrument": "samples", "samples": [{"file": %1, "loop": true, "release": 24}],
        "notes": [{"type": "onContact", "variation": 0, "seconds": 0.1, "rest": 10}]})",
               quoted(tone("tone.wav")));
    const Mix mix = mixOf({{"a", R"("agent": {"velocity": [10, 0, 0], "maxSpeed": 30, "bounce": 0}, )" + sound},
                           {"wall", R"("transform": {"position": [1.5, 0, 0]}, "obstacle": {})"}},
                          5);
    // A release falls by 96 dB, so this one by 4 dB a second.
    const float fall = glm::length(levelOf(partOf(mix, 4.5, 4.7))) / glm::length(levelOf(partOf(mix, 1.5, 1.7)));
    EXPECT_NEAR(20 * std::log10(fall), -12, 1.5);
}

TEST_F(Sounds, EverySurroundChannelIsHeardOnItsSide) {
    const float full = levelOfMusic(toneOn(0, 2, 48000, 200)).x;
    const Vec2 left(1, 0);
    const Vec2 right(0, 1);
    const Vec2 center(0.707F);
    const Vec2 low(0.5F);
    const std::map<int, std::array<Vec2, 6>> gains{
        {SF_FORMAT_WAV | SF_FORMAT_PCM_16, {left, right, center, low, left * 0.707F, right * 0.707F}},
        {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, {left, right, center, low, left * 0.707F, right * 0.707F}},
        {SF_FORMAT_OGG | SF_FORMAT_VORBIS, {left, center, right, left * 0.707F, right * 0.707F, low}}};
    for (const auto& [format, expected] : gains)
        for (int channel = 0; channel < 6; ++channel)
            EXPECT_LT(glm::distance(levelOfMusic(toneOn(channel, 6, 48000, 30, format)) / full, expected.at(channel)),
                      0.1F)
                << std::hex << format << ", channel " << channel;
}

TEST_F(Sounds, NoRateAddsTonesThatTheRecordingLacks) {
    const float full = levelOfMusic(toneOn(0, 1, 48000, 1000)).x;
    EXPECT_NEAR(levelOfMusic(toneOn(0, 1, 96000, 15000)).x / full, 1, 0.01);
    // Unfiltered, it would be heard at 8 kHz.
    const std::string ultrasound = toneOn(0, 1, 96000, 40000);
    EXPECT_LT(levelOfMusic(ultrasound).x / full, 1e-3);
    const Mix note = mixOf(
        {{"a", filled(R"("sound": {"instrument": "samples", "samples": [{"file": %2}], %1})", held, ultrasound)}}, 0.6);
    EXPECT_LT(levelOf(partOf(note, 0.3, 0.5)).x / full, 1e-3);

    // A pure sine obeys x[n - 1] + x[n + 1] = 2 cos(w) x[n], and an image of it does not.
    const Mix mix = musicOf(toneOn(0, 1, 44100, 15000));
    const auto twiceCosine = float(2 * std::cos(2 * std::numbers::pi * 15000 / sampleRate));
    for (std::size_t at = 15000; at < 20000; ++at)
        ASSERT_NEAR(mix[at - 1].x + mix[at + 1].x, twiceCosine * mix[at].x, 1e-3 * full);
}

TEST_F(Sounds, AStretchBendsThePitchByTheExpectedRatio) {
    const Mix mix = mixOf(
        {{"a",
          R"("agent": {}, "controller": {"mode": "slingshot", "reach": 3}, )" +
              hum(R"("notes": [{"type": "held", "during": "pulled"}], "modulators": [{"source": "stretch", "range": [0.1, 2.1]}])")}},
        2.5,
        R"({"entity": "a", "pointer": [0, 0.05, 0]}, {"tick": 30, "entity": "a", "pointer": [0, 1.1, 0]}, {"tick": 60, "entity": "a", "pointer": [0, 3, 0]}, {"tick": 90, "entity": "a"})");
    const double plain = pitchOf(partOf(mix, 0.1, 0.5));
    EXPECT_NEAR(plain, 200, 0.5);
    EXPECT_NEAR(pitchOf(partOf(mix, 0.6, 1)) / plain, std::numbers::sqrt2, 0.01);
    EXPECT_NEAR(pitchOf(partOf(mix, 1.1, 1.5)) / plain, 2, 0.02);
    EXPECT_LT(levelOf(partOf(mix, 2.2, 2.5)).x, 1e-3F);
}

TEST_F(Sounds, SpeedAndDistanceDriveExpressionAndBend) {
    const auto flying = [&](double speed, const std::string& modulator) {
        return mixOf({{"a", filled(R"("agent": {"velocity": [0, %1, 0]}, )", speed) +
                                hum(std::string(held) + R"(, "modulators": [)" + modulator + "]")},
                      {"b", R"("transform": {"position": [5, 0, 0]})"}},
                     0.5);
    };
    const char* swell = R"({"range": [0, 4], "drives": "expression"})";
    EXPECT_NEAR(levelOf(partOf(flying(2, swell), 0.1, 0.5)).x / levelOf(partOf(flying(4, swell), 0.1, 0.5)).x, 0.25,
                0.02);
    EXPECT_NEAR(
        pitchOf(partOf(flying(0, R"({"source": "distance", "target": "b", "curve": [[0, 0], [0.5, -1]]})"), 0.1, 0.5)),
        100, 1);
}

TEST_F(Sounds, AFlocksSpeedOrDensityDrivesTheBend) {
    const auto pitchOver = [&](double speed, int count, const char* source) {
        const std::string modulators = filled(
            R"(, "modulators": [{"source": "%1", "flock": "b", "range": [0, 4], "curve": [[0, 0], [1, 1]]}])", source);
        const std::string flock =
            filled(R"("spawner": {"count": %2}, "agent": {"velocity": [%1, 0, 0]})", speed, count);
        return pitchOf(partOf(mixOf({{"a", hum(held + modulators)}, {"b", flock}}, 0.5), 0.1, 0.5));
    };
    EXPECT_NEAR(pitchOver(2, 50, "flockSpeed") / pitchOver(0, 50, "flockSpeed"), std::numbers::sqrt2, 0.02);
    EXPECT_NEAR(pitchOver(0, 8000, "flockDensity") / pitchOver(0, 2, "flockDensity"), 2, 0.02);
}

TEST_F(Sounds, ACounterDrivesTheBend) {
    const auto pitchAt = [&](double fear) {
        const std::string mind =
            filled(R"("agent": {}, "stateMachine": {"counters": [{"id": "fear", "start": %1}]}, )", fear);
        const std::string modulators =
            R"(, "modulators": [{"source": "value", "name": "fear", "range": [0, 1], "curve": [[0, 0], [1, 1]]}])";
        return pitchOf(partOf(mixOf({{"a", mind + hum(held + modulators)}}, 0.5), 0.1, 0.5));
    };
    EXPECT_NEAR(pitchAt(0.5) / pitchAt(0), std::numbers::sqrt2, 0.02);
}

TEST_F(Sounds, AHarderHitIsLouderAndAnotherMaterialIsSilent) {
    const float soft = levelOf(partOf(hitAt(2), 0.6, 0.9)).y;
    EXPECT_GT(soft, 0.01F);
    // Velocities of 63 and 117, and amplitude goes by the square.
    EXPECT_NEAR(levelOf(partOf(hitAt(20), 0.6, 0.9)).y / soft, 117.0 * 117 / (63 * 63), 0.3);
    EXPECT_EQ(levelOf(hitAt(20, "stone")), Vec2(0));
}

TEST_F(Sounds, ANoteStartsWithinOneTickOfItsEvent) {
    const auto expectOnset = [&](const Mix& mix) {
        const auto onset =
            std::ranges::find_if(mix, [](Vec2 frame) { return glm::length(frame) > 1e-3F; }) - mix.begin();
        EXPECT_EQ(onset / (sampleRate / 60), events.at(0).tick);
    };
    expectOnset(hitAt(3));
    expectOnset(mixOf(
        {{"a",
          R"("agent": {}, "sound": {}, "stateMachine": {"states": [{"id": "wait"}, {"id": "ring", "onEnter": [{"type": "playNote"}]}],
        "transitions": [{"from": "wait", "to": "ring", "when": [{"type": "timeInState", "seconds": 0.4}]}]})"}},
        1));
}

TEST_F(Sounds, ArePannedAndAttenuatedFromTheCamera) {
    const auto levelAt = [&](const char* position) {
        return levelOf(
            partOf(mixOf({{"a", filled(R"("transform": {"position": %1}, )", position) + hum(held)}}, 0.3), 0.1, 0.3));
    };
    const Vec2 left = levelAt("[-3, 0, -3]");
    EXPECT_GT(left.x, 2 * left.y);
    EXPECT_NEAR(levelAt("[3, 0, -3]").y, left.x, 1e-4);
    EXPECT_NEAR(levelAt("[0, 0, -20]").x / levelAt("[0, 0, -2]").x, 0.25, 1e-3);
    EXPECT_NEAR(levelAt("[0, 0, -400]").x / levelAt("[0, 0, -2]").x, 0.125, 1e-3);
}

TEST_F(Sounds, FiveHundredAtOnceKeepToTheLimitAndNeitherClipNorClick) {
    const EntityText choir{
        "a",
        R"("spawner": {"count": 500, "speed": 4}, "stateMachine": {"states": [{"id": "sing", "onEnter": [{"type": "playNote", "velocity": 127}]}],
        "transitions": [{"from": "sing", "to": "sing", "when": [{"type": "timeInState", "seconds": 0.1}]}]}, )" +
            hum(held)};
    const Mix mix = mixOf({choir}, 2);
    const float peak = std::ranges::max(mix, {}, [](Vec2 frame) { return frame.x; }).x;
    EXPECT_TRUE(peak > 0.7F && peak < 0.9F) << peak;
    // The tone alone has 0.0006, and cutting one voice off would give 0.03 or more.
    EXPECT_LT(sharpestOf(mix), 0.012F);

    Trial trial(sceneOf({choir}));
    VoiceAllocator score;
    std::size_t most = 0;
    trial.runTo(60, [&] { most = std::max(most, score.listen(trial.world(), {}).notes.size()); });
    EXPECT_EQ(most, voiceLimit);
}

TEST_F(Sounds, ABouncingBallRestsBetweenNotesAndNeverRepeatsOne) {
    Trial trial(sceneOf(
        {{"a", R"("agent": {"gravity": 50, "bounce": 1, "maxSpeed": 50}, "sound": {"notes": [{"type": "onContact"}]})"},
         {"floor", R"("transform": {"position": [0, -1, 0]}, "obstacle": {})"}}));
    VoiceAllocator score;
    std::vector<std::pair<double, Note>> played;
    trial.runTo(600, [&] {
        for (const Note& note : score.listen(trial.world(), {}).notes)
            if (played.empty() || note.serial > played.back().second.serial)
                played.emplace_back(trial.world().time(), note);
    });
    ASSERT_GT(played.size(), 3);
    EXPECT_GT(trial.ticksOf("contact").size(), played.size());
    for (std::size_t at = 1; at < played.size(); ++at) {
        const int key = played[at].second.key;
        EXPECT_GE(played[at].first - played[at - 1].first, 0.5 - 1e-9);
        EXPECT_TRUE(key != played[at - 1].second.key && key >= 59 && key <= 62) << key;
    }
}

TEST_F(Sounds, MusicLoopsAndFadesAndTheVolumesAreSquared) {
    const std::string file = tone("song.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 440);
    const Mix mix = mixOf({{"a", filled(R"("music": {"file": %1, "fadeIn": 0.5, "fadeOut": 0.5})", quoted(file))}}, 2.3,
                          "", R"({"duration": 2})");
    const float full = levelOf(partOf(mix, 0.7, 1.4)).x;
    EXPECT_NEAR(full, 0.8 / std::numbers::sqrt2, 0.01);
    EXPECT_NEAR(pitchOf(partOf(mix, 0.7, 1.4)), 440, 0.5);
    EXPECT_NEAR(levelOf(partOf(mix, 0.24, 0.28)).x / full, 0.25, 0.04);
    EXPECT_LT(levelOf(partOf(mix, 2.05, 2.3)).x, 1e-3F);
    EXPECT_LT(sharpestOf(mix), 0.01F);

    Mixer mixer(testAssets());
    Mix quiet(sampleRate);
    mixer.setVolumes({.master = 0.5F, .effects = 0, .music = 0.5F});
    mixer.play({.music = {{"a", file, true, 1}}});
    mixer.render(quiet);
    EXPECT_NEAR(levelOf(partOf(quiet, 0.2, 1)).x / full, 1.0 / 16, 1e-3);
}

TEST_F(Sounds, MissingAndCorruptFilesAreNamedAndTheRestIsExported) {
    tone("good.wav");
    folder.write("bad.wav", "RIFF, but no more of it");
    folder.write("cut.sf2", readFile(bankPath("")).substr(0, 5000));
    const QString scene = folder.write("scene.json", sceneText(R"(
        {"id": "a", "components": {"sound": {"instrument": "samples", "notes": [{"type": "held"}], "samples": [{"file": "gone.wav"}, {"file": "bad.wav"}, {"file": "good.wav"}]}}},
        {"id": "b", "components": {"sound": {"bank": "cut.sf2", "notes": [{"type": "held"}]}, "music": {"file": "cut.sf2"}}},
        {"id": "c", "components": {"sound": {"preset": "Marimbo", "notes": [{"type": "held"}]}}})"));
    const Outcome outcome = runProgram("covey", {"export", scene, "-o", folder.path("out.wav"), "--ticks", "24"});
    EXPECT_EQ(outcome.status, 0);
    for (const char* text : {"gone.wav\" is silent: there is no such file", "a.sound.samples.1.file", "b.sound.bank",
                             "b.music.file", "\"Marimba\""})
        EXPECT_THAT(outcome.err, HasSubstr(text));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 6) << outcome.err;
    const Loaded<Audio> exported = audioFile(*testAssets(), folder.path("out.wav").toStdString());
    ASSERT_TRUE(exported);
    EXPECT_EQ((*exported)->right.size(), 25 * 800);
    EXPECT_GT(std::ranges::max((*exported)->left), 500);
}

TEST_F(Sounds, ThePiecesOfAnExportEqualTheWhole) {
    const auto exported = [&](const QStringList& range) {
        const QStringList call{"export", samplePath("slingshot"), "--set", "settings.duration=3",
                               "-o",     folder.path("out.wav")};
        EXPECT_EQ(runProgram("covey", call + range).status, 0);
        return folder.read("out.wav").substr(44);
    };
    const std::string whole = exported({});
    EXPECT_EQ(whole.size(), 3 * sampleRate * 4);
    EXPECT_NE(whole.find_first_not_of('\0'), std::string::npos);
    // The ranges are those of a split bake in the manual.
    const std::string first = exported({"--ticks", "94"});
    EXPECT_TRUE(first + exported({"--from", "95", "--ticks", "179"}) == whole);
    EXPECT_TRUE(first + exported({"--from", "95"}) == whole);
}

}  // namespace
}  // namespace covey::test
