#include "core/cache/cache_format.h"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "core/schema/json/json_reader.h"
#include "core/schema/json/json_writer.h"

namespace covey {
namespace {

constexpr std::array<std::string_view, 7> trackKindNames{"members",    "particles", "cloth", "camera",
                                                         "appearance", "obstacle",  "drift"};

/// As NumPy's `dtype` takes them: a name, a type and, for a vector, its length.
Value::Array columnsOf(CacheTrack::Kind kind) {
    using Column = Value::Array;
    const Column position{"position", "<f4", 3};
    const Column velocity{"velocity", "<f4", 3};
    const Column rotation{"rotation", "<f4", 4};
    const auto number = [](const char* name, const char* type = "<f4") { return Column{name, type}; };
    const auto instanceColumnsWith = [&](std::initializer_list<Column> own) {
        Value::Array all{
            number("index", "<u4"), position, velocity, rotation, number("phase"), Column{"color", "u1", 3},
            number("flags", "u1")};
        all.insert(all.end(), own.begin(), own.end());
        for (const char* name : {"clip", "secondClip", "secondPhase", "secondWeight"})
            all.emplace_back(number(name, "u1"));
        return all;
    };
    switch (kind) {
        case CacheTrack::Kind::Members: return instanceColumnsWith({number("scale", "<f2"), number("state", "<u2")});
        case CacheTrack::Kind::Appearance:
        case CacheTrack::Kind::Obstacle: return instanceColumnsWith({Column{"scale", "<f4", 3}});
        case CacheTrack::Kind::Particles:
            return {number("index", "<u8"),
                    position,
                    velocity,
                    number("size"),
                    Column{"color", "<f4", 4},
                    number("rotation"),
                    number("frame", "<u4")};
        case CacheTrack::Kind::Cloth: return {position, Column{"normal", "<f4", 3}};
        case CacheTrack::Kind::Drift:
            return {number("index", "<u4"), Column{"ownVelocity", "<f4", 3}, Column{"drift", "<f4", 3}};
        case CacheTrack::Kind::Camera: break;
    }
    return {position,           rotation,          number("opening"),     number("focus"),
            number("aperture"), number("shutter"), number("flags", "<u4")};
}

Value jsonOfTrack(const CacheTrack& track) {
    Value json = Value::Object{{"kind", track.kindName()}, {"entity", track.entity}, {"name", track.name}};
    if (track.kind == CacheTrack::Kind::Members) {
        json.edit("mesh") = track.mesh;
        // As text, since JSON's numbers have only 53 bits.
        json.edit("seed") = std::to_string(track.seed);
        json.edit("seedId") = track.seedId;
        json.edit("states") = Value::Array(track.states.begin(), track.states.end());
        json.edit("layers") = Value::Array(track.layers.begin(), track.layers.end());
    }
    if (track.kind == CacheTrack::Kind::Members || track.isDrawn()) {
        Value::Array& clips = json.edit("clips").editItems();
        for (const auto& [name, number] : track.clips)
            clips.emplace_back(Value::Object{{"name", name}, {"number", number}});
    }
    if (track.kind == CacheTrack::Kind::Cloth) json.edit("grid") = Value::Array(track.grid.begin(), track.grid.end());
    if (track.kind == CacheTrack::Kind::Camera) json.edit("orthographic") = track.isOrthographic;
    json.edit("columns") = columnsOf(track.kind);
    return json;
}

std::vector<std::string> textsIn(const Value& list) {
    std::vector<std::string> texts(list.items().size());
    std::ranges::transform(list.items(), texts.begin(), &Value::text);
    return texts;
}

int countIn(const Value& number) { return int(std::clamp(number.number(), 0.0, 1e9)); }

}  // namespace

std::string_view CacheTrack::kindName() const { return trackKindNames.at(std::size_t(kind)); }

std::size_t CacheTrack::rowBytes() const {
    return std::array{sizeof(MemberRow), sizeof(ParticleRow), sizeof(VertexRow), sizeof(CameraRow),
                      sizeof(DrawnRow),  sizeof(DrawnRow),    sizeof(DriftRow)}
        .at(std::size_t(kind));
}

std::string CacheDescription::text() const {
    Value::Array listed(tracks.size());
    std::ranges::transform(tracks, listed.begin(), jsonOfTrack);
    return writeJsonLine(Value::Object{
        {"rate", rate}, {"firstFrame", firstFrame}, {"period", period}, {"aspect", aspect}, {"tracks", listed}});
}

Result<CacheDescription> CacheDescription::parse(std::string_view text) {
    const Result<Json> json = readJson(text);
    if (!json) return json.problems();
    const Value& root = json->value;
    const double rate = root["rate"].number();
    const double firstFrame = root["firstFrame"].number();
    if (rate < 1e-12 || rate > 1e6 || std::abs(firstFrame) > 1e15) return Problem{"", "its times are out of range"};
    CacheDescription description{rate, std::int64_t(firstFrame), root["period"].number(), root["aspect"].number()};
    for (const Value& item : root["tracks"].items()) {
        const auto kind = std::ranges::find(trackKindNames, item["kind"].text()) - trackKindNames.begin();
        if (kind == std::ssize(trackKindNames)) return Problem{"", "a track is of an unknown kind"};
        CacheTrack& track =
            description.tracks.emplace_back(CacheTrack{CacheTrack::Kind(kind),
                                                       item["entity"].text(),
                                                       item["name"].text(),
                                                       item["mesh"].text(),
                                                       textsIn(item["states"]),
                                                       {},
                                                       textsIn(item["layers"]),
                                                       std::strtoull(item["seed"].text().c_str(), nullptr, 10),
                                                       item["seedId"].text(),
                                                       {},
                                                       item["orthographic"].flag()});
        for (const Value& clip : item["clips"].items())
            track.clips.push_back({clip["name"].text(), std::uint32_t(countIn(clip["number"]))});
        if (const Value::Array& grid = item["grid"].items(); grid.size() == 2)
            track.grid = {countIn(grid[0]), countIn(grid[1])};
    }
    return description;
}

}  // namespace covey
