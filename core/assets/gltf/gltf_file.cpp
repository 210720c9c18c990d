#include "core/assets/gltf/gltf_file.h"

#include <algorithm>
#include <cmath>

#include "core/assets/file_kinds.h"
#include "core/assets/gltf/gltf_compression.h"
#include "core/assets/gltf/gltf_json.h"

namespace covey {
namespace {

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

/// With its closing slash, or empty.
std::string folderOf(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

/// What the library is told that the model's folder is. It also tries the working folder, which this tells apart.
constexpr std::string_view besideModel = "the model's folder/";

/// What the library's callbacks work with.
struct Sidecars {
    std::string pathOf(const std::string& asked) const { return folder + asked.substr(besideModel.size()); }

    AssetReader* reader;
    std::string folder;
    std::string lastAsked;
};

/// From 2.9 on the library refuses a set that lacks a callback, and would then use its own.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks filesBeside(Sidecars& sidecars) {
    const auto exists = [](const std::string& path, void* noted) {
        if (!path.starts_with(besideModel)) return false;
        Sidecars& own = *static_cast<Sidecars*>(noted);
        own.lastAsked = own.pathOf(path);
        return own.reader->stampOf(own.lastAsked).has_value();
    };
    const auto read = [](std::vector<unsigned char>* out, std::string* error, const std::string& path, void* noted) {
        const Sidecars& own = *static_cast<Sidecars*>(noted);
        const Result<std::string> bytes = own.reader->read(own.pathOf(path), mostModelBytes);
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
            const Sidecars& own = *static_cast<Sidecars*>(noted);
            *size = own.reader->stampOf(own.pathOf(path)).value_or(FileStamp{}).bytes;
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
        std::vector<std::string> files = urisIn(*bytes);
        for (std::string& file : files) file.insert(0, folderOf(path));
        return std::make_shared<const std::vector<std::string>>(std::move(files));
    } catch (const GltfFault& fault) {
        return Problem{"", fault.what()};
    }
}

GltfFile::GltfFile(const std::string& path, AssetReader& reader) {
    Result<std::string> bytes = reader.read(path, mostModelBytes);
    if (!bytes) throw GltfFault(adviceOnForeignModel(path, "").value_or(bytes.problems().front().message));
    if (const std::optional<std::string> advice = adviceOnForeignModel(path, *bytes)) throw GltfFault(*advice);
    if (std::optional<std::string> adapted = screenedGltf(*bytes)) *bytes = std::move(*adapted);
    folder_ = folderOf(path);
    Sidecars sidecars{&reader, folder_};
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(filesBeside(sidecars));
    parser.SetImageLoader(
        [](tinygltf::Image*, int index, std::string*, std::string*, int, int, const unsigned char* data, int size,
           void* images) {
            (*static_cast<decltype(images_)*>(images))[index] = std::make_shared<const std::string>(data, data + size);
            return true;
        },
        &images_);
    const std::string base(besideModel);
    const std::vector<unsigned char> raw(bytes->begin(), bytes->end());
    std::string error;
    std::string ignored;
    const bool isRead =
        bytes->starts_with("glTF")
            ? parser.LoadBinaryFromMemory(&parsed_, &error, &ignored, raw.data(), unsigned(raw.size()), base)
            : parser.LoadASCIIFromString(&parsed_, &error, &ignored, bytes->data(), unsigned(bytes->size()), base);
    if (error.starts_with("File size mismatch") || error.starts_with("Failed to decode 'uri'"))
        error = "a buffer is truncated: " + error;
    if (error.starts_with("File not found") && !sidecars.lastAsked.empty())
        error = fmt::format("it needs \"{}\": {}", sidecars.lastAsked, noSuchFile(sidecars.lastAsked).message);
    if (!isRead) throw GltfFault(error.substr(0, std::min<std::size_t>(error.find('\n'), 600)));
    decompress(parsed_);
}

std::span<const unsigned char> GltfFile::bytesOf(int view, std::size_t offset, std::size_t size) const {
    const tinygltf::BufferView& window = parsed_.bufferViews[checkedIndex(view, parsed_.bufferViews, "buffer view")];
    if (offset > window.byteLength || size > window.byteLength - offset)
        throw GltfFault(fmt::format("an accessor is out of range of buffer view {}", view));
    return std::span(parsed_.buffers[std::size_t(window.buffer)].data).subspan(window.byteOffset + offset, size);
}

template <class Number>
std::vector<Number> GltfFile::read(int accessor, std::size_t width, bool isLenient) const {
    const tinygltf::Accessor& source = parsed_.accessors[checkedIndex(accessor, parsed_.accessors, "accessor")];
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
            const bool isSound = value >= std::max<double>(std::numeric_limits<Number>::lowest(), -4e9) && value <= 4e9;
            if (!isSound && !isLenient)
                throw GltfFault(fmt::format("accessor {} has a number that is out of range", accessor));
            result[item * width + part] = isSound ? Number(value) : 0;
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

std::vector<float> GltfFile::numbers(int accessor, std::size_t width, bool isLenient) const {
    return read<float>(accessor, width, isLenient);
}

std::vector<std::uint32_t> GltfFile::indices(int accessor) const { return read<std::uint32_t>(accessor, 1, false); }

std::vector<float> floatsOr(const std::vector<double>& given, std::vector<float> fallback) {
    if (given.size() != fallback.size()) return fallback;
    std::ranges::transform(given, fallback.begin(), [](double value) { return float(std::clamp(value, -1e9, 1e9)); });
    return fallback;
}

const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key) {
    static const tinygltf::Value nothing;
    return object.IsObject() ? object.Get(key) : nothing;
}

const tinygltf::Value& memberOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value nothing;
    const auto found = extensions.find(name);
    return found == extensions.end() ? nothing : found->second;
}

float numberOr(const tinygltf::Value& given, float fallback) {
    return given.IsNumber() ? float(std::clamp(given.GetNumberAsDouble(), -1e9, 1e9)) : fallback;
}

int integerOr(const tinygltf::Value& given, int fallback) { return given.IsInt() ? given.GetNumberAsInt() : fallback; }

std::shared_ptr<const std::string> GltfFile::image(int index) const {
    const auto found = images_.find(int(checkedIndex(index, parsed_.images, "image")));
    return found == images_.end() ? nullptr : found->second;
}

}  // namespace covey
