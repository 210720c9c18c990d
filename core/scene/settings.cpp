#include "core/scene/settings.h"

#include <cmath>

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

void addSkyFields(DescriptorBuilder<Settings>& fields) {
    fields.group("Sky");
    fields.choice(&Settings::sky, "sky", "Sky type",
                  "A gradient has two colors of yours. An atmosphere takes its colors from the height of the sun, "
                  "which is the first directional light.",
                  {{"gradient", "Gradient"}, {"atmosphere", "Atmosphere"}});
    fields.add(&Settings::skyColor, "skyColor", "Sky color", "The color of the sky overhead.")
        .shownWhen("sky", {"gradient"});
    fields.add(&Settings::horizonColor, "horizonColor", "Horizon color", "The color of the sky at the horizon.")
        .shownWhen("sky", {"gradient"});
    fields.add(&Settings::clouds, "clouds", "Cloud cover", "The share of the sky that clouds cover.")
        .limits(0, 1)
        .slider(0, 1);
    fields
        .add(&Settings::environment, "environment", "Environment map",
             "An equirectangular .hdr or .exr file, which is shown and lights the scene in place of the sky.")
        .names(TextKind::Environment);
    fields
        .add(&Settings::environmentRotation, "environmentRotation", "Sky rotation",
             "Turns the environment, or the clouds, about the vertical.")
        .unit("°")
        .slider(-180, 180);
    fields
        .add(&Settings::skyStrength, "skyStrength", "Sky brightness",
             "Multiplies the brightness of the sky or the environment, and the light that it gives.")
        .limits(0, 1e6)
        .slider(0, 4);
    fields
        .add(&Settings::ambientLight, "ambientLight", "Ambient light",
             "Multiplies only the light that the sky or the environment gives.")
        .limits(0, 1e6)
        .slider(0, 4);

    fields.group("Ground");
    fields
        .add(&Settings::ground, "ground", "Ground plane",
             "A floor at height 0. It stops the agents and the cloth that start wholly above it, and particles that "
             "collide.")
        .effect(Effect::Live);
    fields
        .choice(&Settings::groundType, "groundType", "Ground type",
                "Water has ripples, which mirror the sky and the sun.", {{"matte", "Matte"}, {"water", "Water"}})
        .shownWhen("ground", {true});
    fields.add(&Settings::groundColor, "groundColor", "Ground color", "The color of the floor.")
        .shownWhen("ground", {true});
}

void addFogFields(DescriptorBuilder<Settings>& fields) {
    fields.foldedGroup("Fog");
    fields
        .add(&Settings::fog, "fog", "Fog density",
             "How thick the fog is. At 0.01, a thing 100 m away keeps 37% of its contrast.")
        .unit("1/m")
        .limits(0, 1000)
        .slider(0, 0.1);
    fields.choice(&Settings::fogType, "fogType", "Fog type",
                  "Air fades distant things into the horizon. Water fills the scene up to the water level, and ripples "
                  "the sunlight.",
                  {{"air", "Air"}, {"water", "Water"}});
    fields
        .add(&Settings::fogHeight, "fogHeight", "Height falloff",
             "The fog thins to 37% with each rise of this height. If empty, it is the same at all heights.")
        .unit("m")
        .limits(0.01)
        .slider(1, 200)
        .noneMeans("No falloff")
        .shownWhen("fogType", {"air"});
    fields.add(&Settings::fogColor, "fogColor", "Water color", "The color of distant water, just under the surface.")
        .shownWhen("fogType", {"water"});
    fields.add(&Settings::waterLevel, "waterLevel", "Water level", "The height of the water's surface.")
        .unit("m")
        .slider(0, 50)
        .shownWhen("fogType", {"water"});
}

void addPictureFields(DescriptorBuilder<Settings>& fields) {
    fields.foldedGroup("Picture");
    fields.add(&Settings::exposure, "exposure", "Exposure", "Each stop doubles the brightness.")
        .unit("stops")
        .limits(-20, 20)
        .slider(-4, 4);
    fields.choice(&Settings::toneMapping, "toneMapping", "Tone mapping",
                  "Film keeps colors as they are, and rolls the highlights off. ACES adds contrast. None clips.",
                  {{"film", "Film"}, {"aces", "ACES"}, {"none", "None"}});
    fields.add(&Settings::bloom, "bloom", "Bloom", "The glow round whatever is brighter than white.")
        .limits(0, 10)
        .slider(0, 1);
    fields
        .add(&Settings::ambientOcclusion, "ambientOcclusion", "Ambient occlusion",
             "Darkens creases and corners where surfaces are within this distance of each other.")
        .unit("m")
        .limits(0, 1e4)
        .slider(0, 5);
}

void addFrameFields(DescriptorBuilder<Settings>& fields) {
    fields.foldedGroup(Settings::frameGroup);
    fields
        .add(&Settings::exportFps, "exportFps", "Frame rate",
             "Frames in a second, on the timeline and in the editor's exports. Those between ticks are interpolated.")
        .unit("fps")
        .constant()
        .limits(0.001, 1000)
        .slider(1, 120);
    fields
        .add(&Settings::exportWidth, "exportWidth", "Width",
             "The width of a video or a picture. With the height it gives the camera's frame its shape.")
        .unit("px")
        .constant()
        .limits(1, 8192)
        .slider(320, 3840);
    fields.add(&Settings::exportHeight, "exportHeight", "Height", "The height of a video or a picture.")
        .unit("px")
        .constant()
        .limits(1, 8192)
        .slider(180, 2160);
}

void addExportFields(DescriptorBuilder<Settings>& fields) {
    const Value::Array baked{"glb", "usda", "usdc", "csv", "wav", "cache", "vat"};
    const Value::Array timed{"glb", "usda", "usdc", "csv", "wav", "mp4", "png", "exr", "cache", "vat"};
    const Value::Array filmed{"mp4", "png", "exr"};
    fields.foldedGroup(Settings::exportGroup);
    fields.choice(&Settings::exportFormat, "exportFormat", "Format", "What File > Export writes.",
                  {{"glb", "glTF"},
                   {"usda", "USD"},
                   {"usdc", "Binary USD"},
                   {"cache", "Motion cache"},
                   {"vat", "Vertex animation textures"},
                   {"csv", "CSV"},
                   {"wav", "Sound"},
                   {"mp4", "Video"},
                   {"png", "PNG sequence"},
                   {"exr", "EXR sequence"},
                   {"pack", "Packed scene"},
                   {"web", "Web page"}});
    fields
        .choice(&Settings::exportTable, "exportTable", "Table", "The data that the CSV file holds.",
                {{"agents", "Agents"},
                 {"events", "Events"},
                 {"particles", "Particles"},
                 {"cloth", "Cloth"},
                 {"counters", "Counters and facts"}})
        .shownWhen("exportFormat", {"csv"});
    fields
        .choice(&Settings::exportAxes, "exportAxes", "Engine", "The engine whose axes and units the textures use.",
                {{"gltf", "glTF, Godot, three.js"}, {"unity", "Unity"}, {"unreal", "Unreal"}})
        .shownWhen("exportFormat", {"vat"});

    fields.add(&Settings::exportStart, "exportStart", "Start time", "When the export begins.")
        .unit("s")
        .constant()
        .limits(0, 1e6)
        .slider(0, 60)
        .shownWhen("exportFormat", timed);
    fields.add(&Settings::exportEnd, "exportEnd", "End time", "When the export ends.")
        .unit("s")
        .constant()
        .limits(0, 1e6)
        .slider(0, 60)
        .noneMeans("End of scene")
        .shownWhen("exportFormat", timed);

    fields
        .add(&Settings::exportSamples, "exportSamples", "Samples",
             "How many renders are averaged for each frame. More are smoother but slower. 0 uses 4, or 16 if the "
             "camera blurs.")
        .constant()
        .limits(0, 1024)
        .slider(0, 64)
        .shownWhen("exportFormat", filmed);
    fields
        .add(&Settings::exportTransparent, "exportTransparent", "Transparent",
             "Leaves out the sky and the ground, so that the frames can be laid over others.")
        .shownWhen("exportFormat", {"png", "exr"});
    fields
        .add(&Settings::exportWithPlayer, "exportWithPlayer", "Include player",
             "Adds a file that starts the scene on a computer like this one, with nothing installed.")
        .shownWhen("exportFormat", {"pack"});
    fields
        .add(&Settings::exportOnly, "exportOnly", "Export only",
             "Only these entities and their children are exported. The rest are still simulated.")
        .names(TextKind::Target)
        .noneMeans("Everything")
        .shownWhen("exportFormat", baked);
    fields.add(&Settings::exportFile, "exportFile", "File",
               "Where Export Again writes, relative to the scene. The format gives the extension.");
}

}  // namespace

std::int64_t Settings::firstTick() const { return loops() ? -round.leadIn : -std::llround(preRoll * tickRate); }
std::int64_t Settings::lastTick() const { return std::llround(duration * tickRate); }

float Settings::handOverAt(double tick) const {
    const double length = std::min(2 * tickRate, double(round.overlap));
    return float(glm::smoothstep(double(round.period) - length, double(round.period), tick));
}

const TypeDescriptor& Settings::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Settings> fields("settings", "Scene", "Settings for the whole scene.", Effect::Visual);
        fields
            .add(&Settings::seed, "seed", "Scene seed",
                 "Picks the random numbers of the whole scene. The same seed gives the same motion.")
            .limits(-1e15, 1e15)
            .effect(Effect::Restart);
        fields
            .add(&Settings::tickRate, "tickRate", "Tick rate",
                 "Steps of the simulation in a second, whatever the display's rate.")
            .unit("Hz")
            .limits(1, 10000)
            .slider(10, 240)
            .effect(Effect::Restart);
        fields.add(&Settings::duration, "duration", "Duration", "How long the scene runs in the player and in exports.")
            .unit("s")
            .constant()
            .limits(0, 1e6)
            .slider(1, 120);
        fields
            .add(&Settings::preRoll, "preRoll", "Pre-roll",
                 "How long the scene runs unseen before time 0, so that it opens on a formed flock.")
            .unit("s")
            .limits(0, 600)
            .slider(0, 20)
            .effect(Effect::Restart);
        fields
            .add(&Settings::loop, "loop", "Loop",
                 "Adjusts the motion to end as it begins, so that the scene repeats without a seam.")
            .effect(Effect::Restart);
        fields
            .add(&Settings::events, "events", "Game events",
                 "The events that your game's code sends. The editor can then send them too, and does not warn that "
                 "they have no sender.")
            .names(TextKind::Event);
        addSkyFields(fields);
        addFogFields(fields);
        addPictureFields(fields);
        addExportFields(fields);
        addFrameFields(fields);
        fields.group({});
        fields.record(&Settings::animation);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
