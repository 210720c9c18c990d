// The layout of a .covey-cache file, version 1. docs/cache-format.md describes it for those who read one. The structs
// here are its bytes, which are little-endian, so none of them may change within a version.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include <glm/vec4.hpp>

#include "core/base/math/vec.h"
#include "core/base/problem.h"

namespace covey {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::string_view cacheExtension = ".covey-cache";

struct CacheHeader {
    /// The high bit and the line ending show a file that was copied as text.
    std::array<char, 8> magic{'\x89', 'C', 'O', 'V', 'E', 'Y', '\r', '\n'};
    std::uint64_t version = 1;
};

/// What each chunk begins with. Its body follows.
struct ChunkHeader {
    using Tag = std::array<char, 4>;
    static constexpr Tag description{'D', 'E', 'S', 'C'};
    static constexpr Tag frame{'F', 'R', 'A', 'M'};
    static constexpr Tag index{'I', 'N', 'D', 'X'};

    static constexpr Tag tail{'T', 'A', 'I', 'L'};

    Tag tag{};
    std::uint32_t bytes = 0;
    std::uint64_t checksum = 0;
};

/// The start of a frame's body. A TrackEntry for each track follows, and after the body come each track's rows.
struct FrameHeader {
    std::int64_t tick = 0;
    double time = 0;
};

struct TrackEntry {
    std::uint32_t rows = 0;
    Vec3 center{0};              ///< The mean of the rows' positions.
    std::uint64_t checksum = 0;  ///< Of the rows.
};

/// The body of the last chunk. Offsets are those of chunks' headers, from the start of the file.
struct CacheTail {
    std::uint64_t descriptionOffset = 0;  ///< Of the last, which covers all frames.
    std::uint64_t indexOffset = 0;
    std::uint64_t frames = 0;
};

/// One member at one moment. A track's rows are in the order of their indexes.
struct MemberRow {
    enum Flag : std::uint8_t {
        Hidden = 1,     ///< It takes part in the motion, and is not shown or exported.
        Invisible = 2,  ///< It blinks, or its appearance is switched off.
        Jumped = 4,     ///< It got here since the last frame without passing between.
        Perched = 8,

    };

    std::uint32_t index = 0;
    Vec3 position{0};
    Vec3 velocity{0};
    glm::vec4 rotation{0, 0, 0, 1};  ///< A unit quaternion: x, y, z and w.
    float phase = 0;
    std::array<std::uint8_t, 3> color{};  ///< sRGB.
    std::uint8_t flags = 0;
    std::uint16_t scale = 0;  ///< A half float.
    // These three count from 1 in the track's lists, and 0 is none.
    std::uint16_t state = 0;
    std::uint8_t clip = 0;
    std::uint8_t secondClip = 0;
    std::uint8_t secondPhase = 0;   ///< In 256ths.
    std::uint8_t secondWeight = 0;  ///< In 255ths. The first clip has the rest.
};

/// The two parts of the velocity of a member whom a wind, a platform or a slope carries. Rows are in the order of their
/// indexes.
struct DriftRow {
    std::uint32_t index = 0;
    Vec3 ownVelocity{0};  ///< Others react to this.
    Vec3 drift{0};
};

/// One copy of a mesh as it is drawn, where a MemberRow cannot tell that. The fields are as they are there.
struct DrawnRow {
    std::uint32_t index = 0;
    Vec3 position{0};
    Vec3 velocity{0};
    glm::vec4 rotation{0, 0, 0, 1};
    float phase = 0;
    std::array<std::uint8_t, 3> color{};
    std::uint8_t flags = 0;
    Vec3 scale{1};
    std::uint8_t clip = 0;
    std::uint8_t secondClip = 0;
    std::uint8_t secondPhase = 0;
    std::uint8_t secondWeight = 0;
};

struct ParticleRow {
    std::array<std::uint32_t, 2> birthNumber{};  ///< One 64-bit number, which would otherwise pad the row.
    Vec3 position{0};
    Vec3 velocity{0};
    float size = 0;
    glm::vec4 color{1};
    float rotation = 0;
    std::uint32_t frame = 0;
};

struct VertexRow {
    Vec3 position{0};
    Vec3 normal{0};
};

struct CameraRow {
    Vec3 position{0};
    glm::vec4 rotation{0, 0, 0, 1};
    float opening = 0;  ///< The vertical angle in degrees or, if it is orthographic, the height in meters.
    float focus = 0;
    float aperture = 0;  ///< 0 if all is sharp.
    float shutter = 0;
    std::uint32_t flags = 0;  ///< `MemberRow::Jumped` marks a cut.
};

static_assert(sizeof(CacheHeader) == 16 && sizeof(ChunkHeader) == 16 && sizeof(FrameHeader) == 16 &&
              sizeof(TrackEntry) == 24 && sizeof(CacheTail) == 24 && sizeof(MemberRow) == 60 &&
              sizeof(ParticleRow) == 60 && sizeof(VertexRow) == 24 && sizeof(CameraRow) == 48 &&
              sizeof(DrawnRow) == 68 && sizeof(DriftRow) == 28);

/// What one entity gives to each frame.
struct CacheTrack {
    enum class Kind : std::uint8_t { Members, Particles, Cloth, Camera, Appearance, Obstacle, Drift };
    struct Clip {
        std::string name;          ///< As the CSV has it. It is empty if that has none.
        std::uint32_t number = 0;  ///< Its position among the mesh's clips.

        bool operator==(const Clip&) const = default;
    };

    std::string_view kindName() const;
    std::size_t rowBytes() const;
    /// Whether its rows are DrawnRows.
    bool isDrawn() const { return kind == Kind::Appearance || kind == Kind::Obstacle; }

    Kind kind = Kind::Members;
    std::string entity;
    std::string name;
    // Of members:
    std::string mesh;  ///< A built-in shape, or the name of a model's file.
    std::vector<std::string> states;
    std::vector<Clip> clips;          ///< Of what `isDrawn`, too.
    std::vector<std::string> layers;  ///< `Layer::digest` of those that have moved or hidden its rows.
    /// What its members' sizes were drawn with, so that a locked take keeps them under another seed.
    std::uint64_t seed = 0;
    std::string seedId;
    // Of cloth, and of a camera:
    std::array<int, 2> grid{};  ///< Columns and rows.
    bool isOrthographic = false;

    bool operator==(const CacheTrack&) const = default;
};

struct CacheDescription {
    /// As JSON, and back.
    std::string text() const;
    static Result<CacheDescription> parse(std::string_view text);

    double rate = 60;             ///< Frames in a second.
    std::int64_t firstFrame = 0;  ///< Frame n is at n / `rate` seconds. Those of a pre-roll are below 0.
    double period = 0;            ///< In seconds, if the scene was a loop.
    double aspect = 1;            ///< Of the cameras' picture: its width over its height.
    std::vector<CacheTrack> tracks;

    bool operator==(const CacheDescription&) const = default;
};

}  // namespace covey
