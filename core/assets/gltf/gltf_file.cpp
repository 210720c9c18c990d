#include "core/assets/gltf/gltf_file.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

#include <nlohmann/json.hpp>

namespace covey {
namespace {

constexpr std::array understood{"KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_unlit",
                                "KHR_mesh_quantization"};

template <class T>
T storedAt(const void* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

double numberAt(const unsigned char* bytes, int type, bool isNormalized) {
    const auto whole = [&]<class T>(T /*kind*/) {
        const double value = storedAt<T>(bytes);
        return isNormalized ? std::max(value / std::numeric_limits<T>::max(), -1.0) : value;
    };
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return whole(std::int8_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return whole(std::uint8_t{});
        case TINYGLTF_COMPONENT_TYPE_SHORT: return whole(std::int16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return whole(std::uint16_t{});
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return whole(std::uint32_t{});
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return storedAt<float>(bytes);
        default: throw GltfFault(fmt::format("an accessor has the unknown component type {}", type));
    }
}

std::size_t bytesIn(int type) {
    return std::size_t(std::max(tinygltf::GetComponentSizeInBytes(std::uint32_t(type)), 1));
}

/// The JSON of a .glb or a .gltf.
std::string_view jsonOf(std::string_view bytes) {
    if (!bytes.starts_with("glTF")) return bytes;
    constexpr std::size_t header = 20;
    const std::size_t promised = bytes.size() < header ? header : storedAt<std::uint32_t>(&bytes[8]);
    if (promised > bytes.size() || bytes.size() < header)
        throw GltfFault(
            fmt::format("the file is truncated: it has {} bytes of {}; export it again", bytes.size(), promised));
    if (storedAt<std::uint32_t>(&bytes[4]) != 2) throw GltfFault("it is not glTF 2; export it again");
    const std::size_t jsonEnd = header + storedAt<std::uint32_t>(&bytes[12]);
    if (jsonEnd > promised ||
        (jsonEnd + 8 <= promised && jsonEnd + 8 + storedAt<std::uint32_t>(&bytes[jsonEnd]) > promised))
        throw GltfFault("the file is truncated: a chunk runs past its end; export it again");
    return bytes.substr(header, jsonEnd - header);
}

void screenIndices(nlohmann::json& json) {
    using Json = nlohmann::json;
    for (const Json& mesh : json["meshes"])
        for (const Json& primitive : mesh.value("primitives", Json::array()))
            if (primitive.contains("indices"))
                GltfFile::checked(primitive["indices"].get<int>(), json["accessors"], "accessor");
    for (const Json& accessor : json["accessors"])
        if (accessor.contains("bufferView"))
            GltfFile::checked(accessor["bufferView"].get<int>(), json["bufferViews"], "buffer view");
    for (const Json& view : json["bufferViews"]) {
        const Json& buffer = json["buffers"][GltfFile::checked(view.value("buffer", -1), json["buffers"], "buffer")];
        if (view.value("byteOffset", 0.0) < 0 || view.value("byteLength", 0.0) < 1 ||
            view.value("byteOffset", 0.0) + view.value("byteLength", 0.0) > buffer.value("byteLength", 0.0))
            throw GltfFault("a buffer view is out of range of its buffer");
    }
}

nlohmann::json parsed(std::string_view text) {
    using Json = nlohmann::json;
    const auto shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > 64) throw GltfFault("its JSON is nested more than 64 deep");
        return true;
    };
    Json json;
    try {
        json = Json::parse(text, shallow);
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

std::string folderOf(const std::string& path) {
    const std::u8string absolute =
        std::filesystem::absolute(std::u8string(path.begin(), path.end())).parent_path().generic_u8string();
    return {absolute.begin(), absolute.end()};
}

/// What the library would trip over, or report without its cause.
void screen(nlohmann::json json) {
    using Json = nlohmann::json;
    for (const Json& name : json["extensionsRequired"])
        if (std::ranges::none_of(understood, [&](const char* own) { return name == own; }))
            throw GltfFault(
                fmt::format("it needs the extension {}, which Covey lacks; export it without", name.dump()));
    for (const char* list : {"buffers", "images"})
        for (const Json& item : json[list])
            if (const std::string uri = item.value("uri", "");
                !uri.starts_with("data:") && (uri.find("://") != std::string::npos || uri.starts_with("//")))
                throw GltfFault(fmt::format("it names the URL {}, and Covey fetches nothing; export it with its files",
                                            uri.substr(0, 200)));
    screenIndices(json);
}

/// What the library's callbacks work with.
struct Sidecars {
    AssetReader* reader;
    std::string lastAsked;
};

/// From 2.9 on the library refuses a set that lacks a callback, and would then use its own.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks filesBeside(Sidecars& sidecars) {
    const auto exists = [](const std::string& path, void* noted) {
        // The library also tries the working folder, which has nothing to do with the model.
        if (path.starts_with("./")) return false;
        static_cast<Sidecars*>(noted)->lastAsked = path;
        return static_cast<Sidecars*>(noted)->reader->stampOf(path).has_value();
    };
    const auto read = [](std::vector<unsigned char>* out, std::string* error, const std::string& path, void* noted) {
        const Result<std::string> bytes = static_cast<Sidecars*>(noted)->reader->read(path, mostModelBytes);
        if (bytes)
            out->assign(bytes->begin(), bytes->end());
        else
            *error = bytes.problems().front().message;
        return bool(bytes);
    };
    Callbacks files{};
    files.FileExists = exists;
    files.ExpandFilePath = [](const std::string& path, void* /*noted*/) { return path; };
    files.ReadWholeFile = read;
    files.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
        return false;
    };
    // Debian 12's version has no such member.
    if constexpr (requires { files.GetFileSizeInBytes; })
        files.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path, void* noted) {
            *size = static_cast<Sidecars*>(noted)->reader->stampOf(path).value_or(FileStamp{}).bytes;
            return true;
        };
    files.user_data = &sidecars;
    return files;
}

}  // namespace

Loaded<std::vector<std::string>> GltfFile::filesNamedBy(const std::string& path, AssetReader& reader) {
    const Result<std::string> bytes = reader.read(path, mostModelBytes);
    if (!bytes) return bytes.problems();
    try {
        nlohmann::json json = parsed(jsonOf(*bytes));
        std::vector<std::string> files;
        for (const char* list : {"buffers", "images"})
            for (const nlohmann::json& item : json[list])
                if (const std::string uri = item.value("uri", ""); !uri.empty() && !uri.starts_with("data:"))
                    files.push_back(folderOf(path) + '/' + percentDecoded(uri));
        return std::make_shared<const std::vector<std::string>>(std::move(files));
    } catch (const GltfFault& fault) {
        return Problem{"", fault.what()};
    } catch (const nlohmann::json::exception& fault) {
        return Problem{"", fault.what()};
    }
}

GltfFile::GltfFile(const std::string& path, AssetReader& reader) {
    const Result<std::string> bytes = reader.read(path, mostModelBytes);
    if (!bytes) throw GltfFault(bytes.problems().front().message);
    try {
        screen(parsed(jsonOf(*bytes)));
    } catch (const nlohmann::json::exception&) {
        throw GltfFault("it is not glTF: a value has the wrong type");
    }
    Sidecars sidecars{&reader};
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(filesBeside(sidecars));
    parser.SetImageLoader(
        [](tinygltf::Image*, int index, std::string*, std::string*, int, int, const unsigned char* data, int size,
           void* images) {
            (*static_cast<decltype(images_)*>(images))[index] = std::make_shared<const std::string>(data, data + size);
            return true;
        },
        &images_);
    folder_ = folderOf(path);
    const std::vector<unsigned char> raw(bytes->begin(), bytes->end());
    std::string error;
    std::string ignored;
    const bool isRead =
        bytes->starts_with("glTF")
            ? parser.LoadBinaryFromMemory(&parsed_, &error, &ignored, raw.data(), unsigned(raw.size()), folder_)
            : parser.LoadASCIIFromString(&parsed_, &error, &ignored, bytes->data(), unsigned(bytes->size()), folder_);
    if (error.starts_with("File size mismatch") || error.starts_with("Failed to decode 'uri'"))
        error = "a buffer is truncated: " + error;
    if (error.starts_with("File not found") && !sidecars.lastAsked.empty())
        error = fmt::format("it needs \"{}\": {}", sidecars.lastAsked, noSuchFile(sidecars.lastAsked).message);
    if (!isRead) throw GltfFault(error.substr(0, std::min<std::size_t>(error.find('\n'), 600)));
}

std::span<const unsigned char> GltfFile::bytesOf(int view, std::size_t offset, std::size_t size) const {
    const tinygltf::BufferView& window = parsed_.bufferViews[checked(view, parsed_.bufferViews, "buffer view")];
    if (offset > window.byteLength || size > window.byteLength - offset)
        throw GltfFault(fmt::format("an accessor is out of range of buffer view {}", view));
    return std::span(parsed_.buffers[std::size_t(window.buffer)].data).subspan(window.byteOffset + offset, size);
}

template <class Number>
std::vector<Number> GltfFile::read(int accessor, std::size_t width) const {
    const tinygltf::Accessor& source = parsed_.accessors[checked(accessor, parsed_.accessors, "accessor")];
    if (source.count == 0 || source.count > 3 * mostModelTriangles / std::max<std::size_t>(width / 4, 1))
        throw GltfFault(
            fmt::format("accessor {} is empty, or past the limit of {} triangles", accessor, mostModelTriangles));
    const auto parts = std::size_t(std::max(tinygltf::GetNumComponentsInType(std::uint32_t(source.type)), 1));
    const std::size_t partBytes = bytesIn(source.componentType);
    const std::size_t itemBytes = parts * partBytes;
    const std::size_t stride =
        source.bufferView < 0 ? 0 : std::max(parsed_.bufferViews[std::size_t(source.bufferView)].byteStride, itemBytes);
    const auto dense = stride == 0
                           ? std::span<const unsigned char>()
                           : bytesOf(source.bufferView, source.byteOffset, (source.count - 1) * stride + itemBytes);

    std::vector<Number> result(source.count * width, 0);
    const auto take = [&](std::size_t item, const unsigned char* from) {
        for (std::size_t part = 0; part < width; ++part) {
            const double value =
                part < parts ? numberAt(from + part * partBytes, source.componentType, source.normalized) : 1;
            if (!(value >= std::max<double>(std::numeric_limits<Number>::lowest(), -4e9) && value <= 4e9))
                throw GltfFault(fmt::format("accessor {} has a number that is out of range", accessor));
            result[item * width + part] = Number(value);
        }
    };
    for (std::size_t item = 0; stride > 0 && item < source.count; ++item) take(item, &dense[item * stride]);
    if (!source.sparse.isSparse) return result;
    const auto count = std::size_t(std::max(source.sparse.count, 0));
    const std::size_t indexBytes = bytesIn(source.sparse.indices.componentType);
    const auto places =
        bytesOf(source.sparse.indices.bufferView, std::size_t(source.sparse.indices.byteOffset), count * indexBytes);
    const auto values =
        bytesOf(source.sparse.values.bufferView, std::size_t(source.sparse.values.byteOffset), count * itemBytes);
    for (std::size_t at = 0; at < count; ++at) {
        const double item = numberAt(&places[at * indexBytes], source.sparse.indices.componentType, false);
        if (std::isnan(item) || item < 0 || item >= double(source.count))
            throw GltfFault(fmt::format("an index is out of range in the sparse accessor {}", accessor));
        take(std::size_t(item), &values[at * itemBytes]);
    }
    return result;
}

std::vector<float> GltfFile::numbers(int accessor, std::size_t width) const { return read<float>(accessor, width); }

std::vector<std::uint32_t> GltfFile::indices(int accessor) const { return read<std::uint32_t>(accessor, 1); }

std::shared_ptr<const std::string> GltfFile::image(int index) const {
    const auto found = images_.find(int(checked(index, parsed_.images, "image")));
    return found == images_.end() ? nullptr : found->second;
}

}  // namespace covey
