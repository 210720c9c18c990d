#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/color.h"
#include "core/scene/components/animation.h"
#include "core/scene/components/cloth.h"

namespace covey {

struct TypeDescriptor;

enum class ExportKind : std::uint8_t { Glb, Usd, Usdc, Cache, Vat, Csv, Wav, Video, Pictures, Exr, Pack, Web };
enum class SkyType : std::uint8_t { Gradient, Atmosphere };
enum class GroundType : std::uint8_t { Matte, Water };
enum class FogType : std::uint8_t { Air, Water };
enum class ToneMapping : std::uint8_t { Film, Aces, None };

struct Settings {
    std::int64_t seed = 1;
    double tickRate = 60;
    double duration = 30;
    double preRoll = 0;
    bool loop = false;
    double exportFps = 30;  ///< The scene's one frame rate, despite its key.
    std::vector<std::string> events;

    SkyType sky = SkyType::Gradient;
    Color skyColor = Color::rgb(0x101a33);
    Color horizonColor = Color::rgb(0x56668c);
    float clouds = 0;
    std::string environment;
    float environmentRotation = 0;
    float skyStrength = 1;
    float ambientLight = 1;

    bool ground = true;
    GroundType groundType = GroundType::Matte;
    Color groundColor = Color::rgb(0x232b3b);

    float fog = 0;
    FogType fogType = FogType::Air;
    Color fogColor = Color::rgb(0x1a7f9c);
    std::optional<float> fogHeight;
    float waterLevel = 20;

    float exposure = 0;
    ToneMapping toneMapping = ToneMapping::Film;
    float bloom = 0.2F;
    float ambientOcclusion = 1;

    std::optional<Animation> animation;

    // What the editor last exported. The command takes these only with --use-settings.
    enum class ExportTable : std::uint8_t { Agents, Events, Particles, Cloth, Counters };
    enum class ExportAxes : std::uint8_t { Gltf, Unity, Unreal };
    ExportKind exportFormat = ExportKind::Glb;
    ExportAxes exportAxes = ExportAxes::Gltf;
    ExportTable exportTable = ExportTable::Agents;
    double exportStart = 0;
    std::optional<float> exportEnd;
    int exportWidth = 1920;
    int exportHeight = 1080;
    int exportSamples = 0;
    bool exportTransparent = false;
    bool exportWithPlayer = false;
    std::vector<std::string> exportOnly;
    std::string exportFile;

    /// How a loop is played, in ticks. Not a field: resolving works it out, and leaves it 0 unless the scene loops.
    struct Round {
        std::int64_t period = 0;
        std::int64_t overlap = 0;  ///< For how long before its end the next round runs beside it.
        std::int64_t leadIn = 0;   ///< How long before time 0 the first one begins. It is longer than the overlap.
    };
    Round round;

    bool loops() const { return round.period > 0; }
    /// The same moment in a loop's first round, which ends with the tick of its period.
    std::int64_t tickInLoop(std::int64_t tick) const {
        return loops() && tick > round.period ? tick % round.period : tick;
    }
    /// From 0 to 1: how far the next round has taken over, at a tick of this one. That takes the last 2 s at most.
    float handOverAt(double tick) const;
    /// Of the cameras' picture: its width over its height.
    float aspect() const { return float(exportWidth) / float(exportHeight); }
    /// Where a run begins: below 0 by the pre-roll, or by a loop's lead-in.
    std::int64_t firstTick() const;
    /// The tick at which `duration` is reached.
    std::int64_t lastTick() const;

    static constexpr const char* frameGroup = "Frame";
    static constexpr const char* exportGroup = "Export";
    static const TypeDescriptor& descriptor();
};

}  // namespace covey
