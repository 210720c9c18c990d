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

enum class ExportKind : std::uint8_t { Glb, Usd, Csv, Wav, Video, Pictures, Exr, Pack };
enum class SkyType : std::uint8_t { Gradient, Atmosphere };
enum class GroundType : std::uint8_t { Matte, Water };
enum class FogType : std::uint8_t { Air, Water };
enum class ToneMapping : std::uint8_t { Film, Aces, None };

struct Settings {
    std::int64_t seed = 1;
    double tickRate = 60;
    double duration = 30;
    double preRoll = 0;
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

    // What the editor last exported. The command takes its flags instead.
    enum class ExportTable : std::uint8_t { Agents, Events, Particles, Cloth, Counters };
    ExportKind exportFormat = ExportKind::Glb;
    ExportTable exportTable = ExportTable::Agents;
    double exportFps = 30;
    double exportStart = 0;
    std::optional<float> exportEnd;
    int exportWidth = 1920;
    int exportHeight = 1080;
    int exportSamples = 0;
    bool exportTransparent = false;
    bool exportWithPlayer = false;
    std::string exportFile;

    /// Where a run begins: below 0 by the pre-roll.
    std::int64_t firstTick() const;
    /// The tick at which `duration` is reached.
    std::int64_t lastTick() const;

    static constexpr const char* exportGroup = "Export";
    static const TypeDescriptor& descriptor();
};

}  // namespace covey
