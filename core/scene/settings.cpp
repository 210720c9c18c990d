#include "core/scene/settings.h"

#include <cmath>

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

void addExportFields(DescriptorBuilder<Settings>& fields) {
    const Value::Array timed{"glb", "usda", "csv", "wav", "mp4", "png"};
    fields.foldedGroup(Settings::exportGroup);
    fields.choice(&Settings::exportFormat, "exportFormat", "Format", "What File > Export writes.",
                  {{"glb", "glTF"},
                   {"usda", "USD"},
                   {"csv", "CSV"},
                   {"wav", "Sound"},
                   {"mp4", "Video"},
                   {"png", "PNG sequence"},
                   {"pack", "Packed scene"}});
    fields
        .choice(&Settings::exportTable, "exportTable", "Table", "What the CSV holds.",
                {{"agents", "Agents"}, {"events", "Events"}, {"particles", "Particles"}, {"cloth", "Cloth"}})
        .shownWhen("exportFormat", {"csv"});
    fields
        .add(&Settings::exportFps, "exportFps", "Frame rate",
             "Frames in a second. Those between ticks are interpolated.")
        .unit("fps")
        .constant()
        .limits(0.001, 1000)
        .slider(1, 120)
        .shownWhen("exportFormat", {"glb", "usda", "csv", "mp4", "png"});
    fields.add(&Settings::exportStart, "exportStart", "From", "When the export begins.")
        .unit("s")
        .constant()
        .limits(0, 1e6)
        .slider(0, 60)
        .shownWhen("exportFormat", timed);
    fields.add(&Settings::exportEnd, "exportEnd", "To", "When the export ends.")
        .unit("s")
        .constant()
        .limits(0, 1e6)
        .slider(0, 60)
        .noneMeans("The duration")
        .shownWhen("exportFormat", timed);
    fields.add(&Settings::exportWidth, "exportWidth", "Width", "Of each frame.")
        .unit("px")
        .constant()
        .limits(1, 8192)
        .slider(320, 3840)
        .shownWhen("exportFormat", {"mp4", "png"});
    fields.add(&Settings::exportHeight, "exportHeight", "Height", "Of each frame.")
        .unit("px")
        .constant()
        .limits(1, 8192)
        .slider(180, 2160)
        .shownWhen("exportFormat", {"mp4", "png"});
    fields
        .add(&Settings::exportWithPlayer, "exportWithPlayer", "Include player",
             "Adds a file that starts the scene on a computer like this one, with nothing installed.")
        .shownWhen("exportFormat", {"pack"});
    fields.add(&Settings::exportFile, "exportFile", "File",
               "Where Export Again writes, relative to the scene. The format gives the extension.");
}

}  // namespace

std::int64_t Settings::firstTick() const { return -std::llround(preRoll * tickRate); }
std::int64_t Settings::lastTick() const { return std::llround(duration * tickRate); }

const TypeDescriptor& Settings::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Settings> fields("settings", "Scene", "What holds for the whole scene.", Effect::Visual);
        fields.add(&Settings::seed, "seed", "Seed", "Picks the random numbers. The same seed gives the same motion.")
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
        fields.group("Backdrop");
        fields.add(&Settings::skyColor, "skyColor", "Sky", "The color of the sky overhead.");
        fields.add(&Settings::horizonColor, "horizonColor", "Horizon", "The color of the sky at the horizon.");
        fields.add(&Settings::ground, "ground", "Ground", "Draws a floor at height 0, with shadows. It stops nothing.");
        fields.add(&Settings::groundColor, "groundColor", "Ground color", "The color of the floor.")
            .shownWhen("ground", {true});
        addExportFields(fields);
        fields.group({});
        fields.record(&Settings::animation);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
