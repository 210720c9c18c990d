#include "core/assets/gltf/gltf_json.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstring>

#include <nlohmann/json.hpp>

#include "core/assets/gltf/gltf_fault.h"

namespace covey {
namespace {

using Json = nlohmann::json;

/// Those that are read in full, or that hold nothing to see.
constexpr std::array<std::string_view, 17> understoodExtensions{dracoExtension,
                                                                meshoptExtension,
                                                                "EXT_mesh_gpu_instancing",
                                                                "EXT_texture_webp",
                                                                "KHR_lights_punctual",
                                                                "KHR_materials_diffuse_transmission",
                                                                "KHR_materials_emissive_strength",
                                                                "KHR_materials_ior",
                                                                "KHR_materials_pbrSpecularGlossiness",
                                                                "KHR_materials_specular",
                                                                "KHR_materials_transmission",
                                                                "KHR_materials_unlit",
                                                                "KHR_mesh_quantization",
                                                                "KHR_texture_transform",
                                                                "KHR_texture_basisu",
                                                                "KHR_xmp",
                                                                "KHR_xmp_json_ld"};

std::uint32_t wordAt(const char* bytes) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// The JSON of a .glb or a .gltf.
std::string_view jsonOf(std::string_view bytes) {
    if (!bytes.starts_with("glTF")) return bytes;
    constexpr std::size_t header = 20;
    const std::size_t promised = bytes.size() < header ? header : wordAt(&bytes[8]);
    if (promised > bytes.size() || bytes.size() < header)
        throw GltfFault(
            fmt::format("the file is truncated: it has {} bytes of {}; export it again", bytes.size(), promised));
    if (wordAt(&bytes[4]) != 2) throw GltfFault("it is not glTF 2; export it again");
    const std::size_t jsonEnd = header + wordAt(&bytes[12]);
    if (jsonEnd > promised || (jsonEnd + 8 <= promised && jsonEnd + 8 + wordAt(&bytes[jsonEnd]) > promised))
        throw GltfFault("the file is truncated: a chunk runs past its end; export it again");
    return bytes.substr(header, jsonEnd - header);
}

/// The number is checked before it is narrowed, which would wrap a large one or cut a fraction.
std::size_t indexIn(const Json& index, const Json& list, const char* what) {
    const double number = index.get<double>();
    if (number != std::floor(number) || std::abs(number) > INT_MAX)
        throw GltfFault(fmt::format("{} is not the index of any {}", number, what));
    return checkedIndex(int(number), list, what);
}

void screenIndices(Json& json) {
    for (const Json& mesh : json["meshes"])
        for (const Json& primitive : mesh.value("primitives", Json::array())) {
            if (primitive.contains("indices")) indexIn(primitive["indices"], json["accessors"], "accessor");
            for (const Json& accessor : primitive.value("attributes", Json::object()))
                indexIn(accessor, json["accessors"], "accessor");
        }
    for (const Json& accessor : json["accessors"])
        if (accessor.contains("bufferView")) indexIn(accessor["bufferView"], json["bufferViews"], "buffer view");
    for (const Json& view : json["bufferViews"]) {
        const Json& buffer = json["buffers"][indexIn(view.value("buffer", Json(-1)), json["buffers"], "buffer")];
        if (view.value("byteOffset", 0.0) < 0 || view.value("byteLength", 0.0) < 1 ||
            view.value("byteOffset", 0.0) + view.value("byteLength", 0.0) > buffer.value("byteLength", 0.0))
            throw GltfFault("a buffer view is out of range of its buffer");
    }
}

/// The parser could count this itself, but a callback makes its time grow with the square of a list's length.
void screenDepth(std::string_view text) {
    int depth = 0;
    bool isInString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '\\') ++at;
        if (letter == '"') isInString = !isInString;
        if (isInString) continue;
        if (letter == ']' || letter == '}') --depth;
        if ((letter == '[' || letter == '{') && ++depth > 64) throw GltfFault("its JSON is nested more than 64 deep");
    }
}

Json parsed(std::string_view text) {
    screenDepth(text);
    Json json;
    try {
        json = Json::parse(text);
    } catch (const Json::parse_error& error) {
        throw GltfFault(error.byte > text.size()
                            ? "the file is truncated: its JSON stops short; export it again"
                            : fmt::format("it is not glTF: its JSON is broken at byte {}", error.byte));
    }
    if (!json.is_object()) throw GltfFault("it is not glTF");
    return json;
}

/// A URI has "%20" for a space.
std::string percentDecoded(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = uri[at];
        if (byte == '%' && at + 2 < uri.size() &&
            std::from_chars(&uri[at + 1], &uri[at] + 3, byte, 16).ec == std::errc())
            at += 2;
        text += char(byte);
    }
    return text;
}

void screenNeeds(Json& json) {
    // A model is still of use without one that only changes how its surfaces look.
    for (const std::string name : json["extensionsRequired"])
        if (std::ranges::count(understoodExtensions, name) == 0 && !name.starts_with("KHR_materials_") &&
            !name.starts_with("EXT_texture_"))
            throw GltfFault(fmt::format("it needs the extension {:.100}, which Covey lacks; export it without", name));
    for (const char* list : {"buffers", "images"})
        for (const Json& item : json[list])
            if (const std::string uri = item.value("uri", "");
                !uri.starts_with("data:") && (uri.find("://") != std::string::npos || uri.starts_with("//")))
                throw GltfFault(fmt::format("it names the URL {}, and Covey fetches nothing; export it with its files",
                                            uri.substr(0, 200)));
}

/// Null if the item does not have it.
const Json* extensionIn(const Json& item, const char* name) {
    const auto all = item.find("extensions");
    return all != item.end() && all->contains(name) ? &(*all)[name] : nullptr;
}

// These return whether they changed anything.

/// The buffers that meshopt's views unpack into have no bytes, which the library refuses.
bool pointViewsAtMeshoptData(Json& json) {
    bool isChanged = false;
    for (Json& view : json["bufferViews"])
        if (const Json* packed = extensionIn(view, meshoptExtension)) {
            for (const char* key : {"buffer", "byteOffset", "byteLength"}) view[key] = packed->value(key, Json(0));
            isChanged = true;
        }
    for (Json& buffer : json["buffers"])
        if (const Json* packed = extensionIn(buffer, meshoptExtension); packed && packed->value("fallback", false)) {
            buffer = {{"uri", "data:application/octet-stream;base64,AA=="}, {"byteLength", 1}};
            isChanged = true;
        }
    return isChanged;
}

/// Draco's accessors have no view, which the library refuses.
bool pointAccessorsAtDracoData(Json& json) {
    bool isChanged = false;
    Json& accessors = json["accessors"];
    for (const Json& mesh : json["meshes"])
        for (const Json& primitive : mesh.value("primitives", Json::array())) {
            const Json* packed = extensionIn(primitive, dracoExtension);
            if (!packed) continue;
            const auto point = [&](const Json& accessor) {
                accessors[indexIn(accessor, accessors, "accessor")]["bufferView"] = packed->at("bufferView");
            };
            if (primitive.contains("indices")) point(primitive["indices"]);
            for (const auto& [name, accessor] : primitive.at("attributes").items())
                if (packed->at("attributes").contains(name)) point(accessor);
            isChanged = true;
        }
    return isChanged;
}

/// The library takes a data URI of a type that it does not know, such as WebP, for the name of a file.
bool untypeEmbeddedImages(Json& json) {
    bool isChanged = false;
    for (Json& image : json["images"]) {
        const std::string uri = image.value("uri", "");
        const std::size_t typeEnd = uri.find(";base64,");
        if (!uri.starts_with("data:") || typeEnd == std::string::npos || uri.starts_with("data:image/png;") ||
            uri.starts_with("data:image/jpeg;"))
            continue;
        image["uri"] = "data:application/octet-stream" + uri.substr(typeEnd);
        isChanged = true;
    }
    return isChanged;
}

std::string withJson(std::string_view bytes, std::string text) {
    if (!bytes.starts_with("glTF")) return text;
    const auto bytesOfWord = [](std::size_t number) {
        const auto raw = std::bit_cast<std::array<char, 4>>(std::uint32_t(number));
        return std::string(raw.begin(), raw.end());
    };
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string_view rest = bytes.substr(0, wordAt(&bytes[8])).substr(20 + jsonOf(bytes).size());
    return ("glTF" + bytesOfWord(2) + bytesOfWord(20 + text.size() + rest.size()) + bytesOfWord(text.size()) + "JSON" +
            text)
        .append(rest);
}

}  // namespace

std::optional<std::string> screenedGltf(std::string_view bytes) try {
    Json json = parsed(jsonOf(bytes));
    screenNeeds(json);
    const std::array changes{pointViewsAtMeshoptData(json), pointAccessorsAtDracoData(json),
                             untypeEmbeddedImages(json)};
    screenIndices(json);
    if (std::ranges::count(changes, true) == 0) return std::nullopt;
    // Looking for a list has left a null in its place.
    for (auto member = json.begin(); member != json.end();)
        member = member->is_null() ? json.erase(member) : std::next(member);
    return withJson(bytes, json.dump());
} catch (const Json::exception&) {
    throw GltfFault("it is not glTF: a value is missing, or has the wrong type");
}

std::vector<std::string> urisIn(std::string_view bytes) try {
    Json json = parsed(jsonOf(bytes));
    std::vector<std::string> files;
    for (const char* list : {"buffers", "images"})
        for (const Json& item : json[list])
            if (const std::string uri = item.value("uri", ""); !uri.empty() && !uri.starts_with("data:"))
                files.push_back(percentDecoded(uri));
    return files;
} catch (const Json::exception& fault) {
    throw GltfFault(fault.what());
}

std::string lossFromExtension(const std::string& name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> losses{
        {{"KHR_animation_pointer", "keys of materials, lights and lenses are"},
         {"KHR_materials_anisotropy", "anisotropy is"},
         {"KHR_materials_clearcoat", "clearcoat is"},
         {"KHR_materials_dispersion", "dispersion is"},
         {"KHR_materials_iridescence", "iridescence is"},
         {"KHR_materials_sheen", "sheen is"},
         {"KHR_materials_variants", "variants of materials are"},
         {"KHR_materials_volume", "the thickness and tint of glass are"}}};
    if (std::ranges::count(understoodExtensions, name) > 0) return "";
    for (const auto& [extension, loss] : losses)
        if (name == extension) return fmt::format("{} left out ({})", loss, name);
    return fmt::format("the extension {:.100} is left out", name);
}

}  // namespace covey
