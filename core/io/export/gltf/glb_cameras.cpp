#include "core/io/export/gltf/glb_cameras.h"

#include <fmt/format.h>

namespace covey {
namespace {

/// A camera's or a light's numbers at one moment, each with its path in that one's JSON.
using GlbProperties = std::vector<std::pair<std::string_view, std::vector<float>>>;

GlbProperties propertiesOf(CameraOrLight::Kind kind, const CameraOrLightSample& sample, float aspect) {
    const float radians = glm::radians(sample.opening);
    if (kind == CameraOrLight::Kind::Perspective) return {{"perspective/yfov", {radians}}};
    if (kind == CameraOrLight::Kind::Orthographic)
        return {{"orthographic/xmag", {aspect * sample.opening / 2}}, {"orthographic/ymag", {sample.opening / 2}}};
    GlbProperties light{{"color", {sample.color.r, sample.color.g, sample.color.b}},
                        {"intensity", {sample.intensity * Model::Lamp::lumensPerWatt}}};
    // As a float, a right angle is a little more than glTF allows.
    const float half = std::min(radians / 2, 1.570796F);
    if (kind == CameraOrLight::Kind::Spot)
        light.insert(light.end(), {{"spot/innerConeAngle", {0.8F * half}}, {"spot/outerConeAngle", {half}}});
    return light;
}

}  // namespace

std::size_t addGlbCameraOrLight(const Bake& baked, const Bake::CameraOrLightTrack& track, Value node, GlbFile& file,
                                GlbClip& clip) {
    const CameraOrLight::Kind kind = track.cameraOrLight.kind;
    GlbMotion motion(baked.sampleTimes);
    std::map<std::string_view, GlbKeys> keys;
    track.eyeSamples.play([&](std::size_t moment, std::span<const CameraOrLightSample> samples) {
        const bool isCut = samples.front().hasJumped != 0;
        motion.add(moment, samples.front().trs, {}, isCut);
        for (const auto& [path, value] : propertiesOf(kind, samples.front(), baked.aspect))
            keys.try_emplace(path, baked.sampleTimes).first->second.add(moment, value, isCut);
    });

    constexpr std::array types{"perspective", "orthographic", "directional", "point", "spot"};
    const char* type = types.at(std::size_t(kind));
    node.edit("name") = baked.nameOf(track.cameraOrLight);
    Value item = Value::Object{{"name", node["name"]}, {"type", type}};
    for (const auto& [path, own] : keys) {
        const std::size_t slash = path.find('/');
        Value& place = slash == std::string_view::npos ? item.edit(path)
                                                       : item.edit(path.substr(0, slash)).edit(path.substr(slash + 1));
        // For a program that does not animate lights, one that is off at first is as it is once it comes on.
        const auto lit = std::ranges::find_if(own.values(), [](float number) { return number > 0; });
        const float first = path == "intensity" && lit != own.values().end() ? *lit : own.at(0).front();
        place = own.at(0).size() == 1 ? Value(first) : listOf(own.at(0));
    }

    std::string pointer;
    if (track.cameraOrLight.isCamera()) {
        if (kind == CameraOrLight::Kind::Perspective) item.edit(type).edit("aspectRatio") = baked.aspect;
        item.edit(type).edit("znear") = CameraOrLight::nearest;
        item.edit(type).edit("zfar") = CameraOrLight::farthest;
        const std::size_t index = file.add("cameras", std::move(item));
        node.edit("camera") = index;
        pointer = fmt::format("/cameras/{}", index);
    } else {
        constexpr std::string_view extension = "KHR_lights_punctual";
        const std::size_t index = file.json()["extensions"][extension]["lights"].items().size();
        file.extend(node, extension).edit("light") = index;
        file.json().edit("extensions").edit(extension).edit("lights").editItems().push_back(std::move(item));
        pointer = fmt::format("/extensions/{}/lights/{}", extension, index);
    }
    for (const auto& [path, own] : keys) clip.addPointer(fmt::format("{}/{}", pointer, path), own);
    return clip.addNode(std::move(node), std::move(motion));
}

}  // namespace covey
