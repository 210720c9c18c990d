// What a page needs beyond covey.h. These calls are private to the scripts in src.
// Each instance of the module holds one scene, so that dropping the instance frees all of its memory.
//
// Each call returns a covey_status. One that has an answer leaves it for `covey_page_answer`, as JSON.

#include <chrono>

#include "app/web/wasm/page_assets.h"
#include "app/web/wasm/page_controls.h"
#include "app/web/wasm/page_view.h"
#include "core/api/boundary.h"
#include "core/audio/voice_allocator.h"
#include "core/present/sliders.h"
#include "core/scene/scene_json.h"
#include "core/schema/json/json_reader.h"
#include "core/schema/json/json_writer.h"

using namespace covey;

namespace {

struct Page {
    PageAssets assets;
    Scene scene;
    std::unique_ptr<covey_world> world;
    std::optional<HostedRun::Snapshot> start;
    std::map<std::pair<std::string, std::string>, double>
        sliderValues;  ///< What sliders have set, which a restart keeps.
    PageView view;
    PageControls controls;
    VoiceAllocator voiceAllocator;
    ActiveVoices voices;
    std::string answer;
};

Page& page() {
    static Page only;
    return only;
}

void answerWith(const Value& value) { page().answer = writeJsonLine(value); }

std::span<const glm::u8vec4> texelsAt(const void* texels, int width, int height) {
    return {static_cast<const glm::u8vec4*>(texels), std::size_t(width) * std::size_t(height)};
}

Value jsonOfNote(const Note& note) {
    Value::Array samples;
    for (const Sample& sample : note.sound->samples)
        if (note.sound->instrument == Sound::Instrument::Samples && float(note.key) >= sample.keys.least &&
            float(note.key) <= sample.keys.most)
            samples.emplace_back(Value::Object{{"file", sample.file},
                                               {"semitones", note.key - sample.root},
                                               {"loop", sample.loop},
                                               {"loopStart", sample.loopStart},
                                               {"loopEnd", sample.loopEnd.value_or(0)},
                                               {"release", sample.release}});
    // As a SoundFont has it, the level goes by the squares of the velocity and of the expression.
    const float share = float(note.velocity) / 127 * std::min(note.expression, 1.F);
    const Vec2 gain = note.gain * share * share;
    return Value::Object{{"serial", note.serial},
                         {"samples", std::move(samples)},
                         {"seconds", note.seconds},
                         {"isReleased", note.isReleased},
                         {"gain", Value::Array{gain.x, gain.y}},
                         {"bend", note.bend * float(note.sound->bendRange)}};
}

}  // namespace

// They are named as the calls of covey.h are.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

COVEY_API const char* covey_page_answer() { return page().answer.c_str(); }

/// Answers with what must be fetched. Ask again after giving files, since those may name more.
COVEY_API covey_status covey_page_needs(const char* text, size_t length) {
    return guarded([&] {
        // Opening it says what is wrong.
        if (const Result<SceneText> parsed = parseScene({text, length})) page().scene = parsed->scene;
        answerWith(page().assets.neededBy(page().scene));
    });
}

COVEY_API covey_status covey_page_give_file(const char* path, const char* bytes, size_t length) {
    return guarded([&] { page().assets.giveFile(path, {bytes, length}); });
}

/// Answers with the address of its world, which has yet to start.
COVEY_API covey_status covey_page_open(const char* text, size_t length) {
    return guarded([&] {
        page().world = std::make_unique<covey_world>(HostedRun({text, length}, "", "", 1, page().assets.host()));
        answerWith(reinterpret_cast<std::uintptr_t>(page().world.get()));
    });
}

/// Works toward tick 0 for about so long, and answers with the share that is done. That is 1 only at the end.
COVEY_API covey_status covey_page_start(double milliseconds) {
    return changing(page().world.get(), [&](HostedRun& run) {
        const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double, std::milli>(milliseconds);
        const bool isDone = run.start([&] { return std::chrono::steady_clock::now() < end; });
        if (isDone) page().start = run.snapshot();
        answerWith(isDone ? 1 : std::min(run.startShare(), 0.99));
    });
}

/// Answers with the textures to decode, and the problems of what is only drawn.
COVEY_API covey_status covey_page_list_textures() {
    return reading(page().world.get(), [&](const HostedRun& run) {
        AssetStore& store = *run.world().assets();
        Value::Array warnings;
        for (const Problem& problem : PageAssets::problemsOf(page().scene, store))
            warnings.emplace_back(problem.text());
        answerWith(Value::Object{{"textures", page().assets.texturesOf(page().scene, store)}, {"warnings", warnings}});
    });
}

COVEY_API covey_status covey_page_give_sprite(const char* name, const void* texels, int width, int height) {
    return guarded([&] { page().assets.giveSprite(name, width, texelsAt(texels, width, height)); });
}

COVEY_API covey_status covey_page_give_texture(size_t position, const void* texels, int width, int height) {
    return guarded([&] { page().assets.giveTexture(position, width, texelsAt(texels, width, height)); });
}

/// Back to tick 0, with the sliders as they are. A run with a pre-roll goes through that again if any has been moved.
COVEY_API covey_status covey_page_restart() {
    return changing(page().world.get(), [&](HostedRun& run) {
        if (const std::optional<HostedRun::Snapshot>& start = page().start) run.restore(*start);
        for (const Slider& slider : slidersOf(run.world().parameters()))
            if (const auto moved = page().sliderValues.find({slider.entity, slider.id});
                moved != page().sliderValues.end())
                run.apply(command::SetProperty{slider.entity, slider.id, moved->second});
        page().controls.forget();
    });
}

/// Call after a saved game has been loaded, which has the input of another time.
COVEY_API covey_status covey_page_forget_input() {
    return guarded([] { page().controls.forget(); });
}

COVEY_API covey_status covey_page_describe_controls() {
    return reading(page().world.get(),
                   [&](const HostedRun& run) { answerWith(page().controls.describe(run.world())); });
}

COVEY_API covey_status covey_page_slide(size_t position, double share) {
    return changing(page().world.get(), [&](HostedRun& run) {
        const std::vector<Slider> sliders = slidersOf(run.world().parameters());
        if (position >= sliders.size()) throw CallError(COVEY_ERROR_NOT_FOUND, "there is no such slider");
        const Slider& slider = sliders[position];
        const double value = slider.valueAt(shareArgument(float(share), "share"));
        run.apply(command::SetProperty{slider.entity, slider.id, value});
        page().sliderValues[{slider.entity, slider.id}] = value;
    });
}

COVEY_API covey_status covey_page_set_input(const char* json) {
    return changing(page().world.get(), [&](HostedRun& run) {
        if (const Result<Json> input = readJson(json)) page().controls.take(input->value);
        page().controls.send(run, page().view.view());
    });
}

/// Answers with whether a press there takes hold of a slingshot.
COVEY_API covey_status covey_page_grab(float x, float y) {
    return reading(page().world.get(), [&](const HostedRun& run) {
        answerWith(page().controls.grab(run.world().scene(), {x, y}, page().view.view()));
    });
}

COVEY_API covey_status covey_page_resize(float width, float height) {
    return guarded([&] { page().view.resize({width, height}); });
}

COVEY_API covey_status covey_page_go_home() {
    return guarded([] { page().view.goHome(); });
}

COVEY_API covey_status covey_page_move_camera(float turnX, float turnY, float panX, float panY, float zoom) {
    return guarded([&] { page().view.move({turnX, turnY}, {panX, panY}, zoom); });
}

/// `eye` is a matrix, column by column. With a `fieldOfView` of 0 it is orthographic.
COVEY_API covey_status covey_page_look_through(const float* eye, float fieldOfView, float height) {
    return guarded([&] {
        const auto column = [&](std::size_t at) { return vectorArgument(eye + 4 * at, "eye"); };
        page().view.lookThrough({column(0), column(1), column(2), column(3)},
                                {.projection = fieldOfView > 0 ? Projection::Perspective : Projection::Orthographic,
                                 .fieldOfView = fieldOfView,
                                 .height = height});
    });
}

COVEY_API covey_status covey_page_draw(float blend, int isHighQuality, float pixelRatio, int isTransparent) {
    return reading(page().world.get(), [&](const HostedRun& run) {
        page().answer = page().view.draw(frameAt(run, blend), page().assets,
                                         isHighQuality != 0 ? RenderQuality::High : RenderQuality::Low, pixelRatio,
                                         isTransparent != 0);
    });
}

/// Call after each tick that is heard. If ticks have gone unheard since the last, it `isFirst`.
COVEY_API covey_status covey_page_listen(int isFirst) {
    return reading(page().world.get(), [&](const HostedRun& run) {
        if (isFirst != 0) page().voiceAllocator.restart();
        page().voices = page().voiceAllocator.listen(run.world(), page().view.view().eye);
    });
}

/// Answers with the JSON of src/sound.ts's Voices.
COVEY_API covey_status covey_page_describe_voices() {
    return guarded([] {
        const ActiveVoices& voices = page().voices;
        Value::Array notes;
        for (const Note& note : voices.notes) notes.push_back(jsonOfNote(note));
        Value::Array music;
        for (const auto& [entity, file, loops, gain] : voices.music)
            music.emplace_back(Value::Object{{"entity", entity}, {"file", file}, {"loops", loops}, {"gain", gain}});
        answerWith(Value::Object{{"run", voices.run}, {"time", voices.time}, {"notes", notes}, {"music", music}});
    });
}
}
// NOLINTEND(readability-identifier-naming)
