#include "core/scene/settings.h"

#include <cmath>

#include "core/schema/table_builder.h"

namespace covey {

std::int64_t Settings::firstTick() const { return -std::llround(preRoll * tickRate); }
std::int64_t Settings::lastTick() const { return std::llround(duration * tickRate); }

const Table& Settings::table() {
    static const Table table = [] {
        TableBuilder<Settings> fields("settings", "Scene", "What holds for the whole scene.", Effect::Visual);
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
        return fields.finish();
    }();
    return table;
}

}  // namespace covey
