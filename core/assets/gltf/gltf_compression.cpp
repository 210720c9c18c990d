#include "core/assets/gltf/gltf_compression.h"

#include "core/assets/gltf/gltf_file.h"
#include "core/assets/gltf/gltf_json.h"
#include "core/assets/gltf/meshopt.h"

#ifdef COVEY_COMPRESSED_MODELS
#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#endif

namespace covey {
namespace {

std::span<const unsigned char> packedBytesOf(const tinygltf::Model& file, const tinygltf::BufferView& view) {
    return std::span(file.buffers[std::size_t(view.buffer)].data).subspan(view.byteOffset, view.byteLength);
}

/// Points the view at a new buffer.
void giveBytes(tinygltf::Model& file, tinygltf::BufferView& view, std::vector<unsigned char> bytes) {
    view.buffer = int(file.buffers.size());
    view.byteOffset = 0;
    view.byteLength = bytes.size();
    file.buffers.emplace_back().data = std::move(bytes);
}

std::string textIn(const tinygltf::Value& object, const char* key) {
    const tinygltf::Value& text = memberOf(object, key);
    return text.IsString() ? text.Get<std::string>() : "";
}

void unpackView(tinygltf::Model& file, tinygltf::BufferView& view, const tinygltf::Value& packing,
                UnpackBudget& budget) {
    const auto count = std::size_t(std::max(integerOr(memberOf(packing, "count"), 0), 0));
    const auto stride = std::size_t(std::max(integerOr(memberOf(packing, "byteStride"), 0), 0));
    const std::string mode = textIn(packing, "mode");
    const std::string filter = textIn(packing, "filter") == "NONE" ? "" : textIn(packing, "filter");
    budget.spend(double(count) * double(stride));
    auto bytes = decodeMeshopt({mode, filter, count, stride}, packedBytesOf(file, view));
    if (!bytes) throw GltfFault("its meshopt data is truncated or damaged; export it again");
    giveBytes(file, view, std::move(*bytes));
}

#ifdef COVEY_COMPRESSED_MODELS

constexpr const char* damagedDraco = "its Draco data is truncated or damaged; export it again";

/// The decoder takes the memory that the stream's head asks for, so that is read here first. `mostFaces` is what the
/// file's JSON promises.
void screenDraco(draco::DecoderBuffer stream, std::size_t mostFaces, UnpackBudget& budget) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok()) throw GltfFault(damagedDraco);
    if (header.version_major != 2 || header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH)
        throw GltfFault("its Draco data is not a mesh of version 2.2, as glTF asks; export it again");
    draco::GeometryMetadata metadata;
    const bool hasMetadata = (header.flags & METADATA_FLAG_MASK) != 0;
    if (hasMetadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata))
        throw GltfFault(damagedDraco);
    std::uint32_t faces = 0;
    std::uint32_t points = 0;
    std::uint8_t traversal = 0;
    const bool isRead = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
                            ? draco::DecodeVarint(&faces, &stream) && draco::DecodeVarint(&points, &stream)
                            : stream.Decode(&traversal) && draco::DecodeVarint(&points, &stream) &&
                                  draco::DecodeVarint(&faces, &stream);
    if (!isRead) throw GltfFault(damagedDraco);
    if (faces > mostModelTriangles || points > 3 * mostModelTriangles)
        throw GltfFault(fmt::format("its Draco data is past the limit of {} triangles", mostModelTriangles));
    if (faces > mostFaces) throw GltfFault(damagedDraco);
    budget.spend(12.0 * faces + 12.0 * points);
}

template <class Number>
int addUnpacked(tinygltf::Model& file, const std::vector<Number>& numbers, int type, std::size_t count) {
    std::vector<unsigned char> bytes(numbers.size() * sizeof(Number));
    if (!bytes.empty()) std::memcpy(bytes.data(), numbers.data(), bytes.size());
    tinygltf::Accessor& accessor = file.accessors.emplace_back();
    accessor.bufferView = int(file.bufferViews.size());
    accessor.byteOffset = 0;
    accessor.componentType =
        std::is_floating_point_v<Number> ? TINYGLTF_COMPONENT_TYPE_FLOAT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.type = type;
    accessor.count = count;
    giveBytes(file, file.bufferViews.emplace_back(), std::move(bytes));
    return int(file.accessors.size() - 1);
}

/// What makes a whole number of this accessor a float.
float unitOf(const tinygltf::Accessor& accessor) {
    if (!accessor.normalized) return 1;
    switch (accessor.componentType) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return 1.F / 127;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return 1.F / 255;
        case TINYGLTF_COMPONENT_TYPE_SHORT: return 1.F / 32767;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return 1.F / 65535;
        default: return 1;
    }
}

/// Returns the new accessor.
int unpackAttribute(tinygltf::Model& file, const tinygltf::Accessor& written, draco::PointAttribute& attribute,
                    std::size_t count, UnpackBudget& budget) {
    const int width = tinygltf::GetNumComponentsInType(std::uint32_t(written.type));
    if (width < 1 || width > 4 || width != attribute.num_components()) throw GltfFault(damagedDraco);
    budget.spend(double(count) * width * sizeof(float));
    // Positions are scaled here and not by the library, which may fuse the multiply and the add. An obstacle must have
    // the same bits on every processor.
    draco::AttributeQuantizationTransform grid;
    const bool isOnGrid = attribute.data_type() != draco::DT_FLOAT32 && grid.InitFromAttribute(attribute);
    if (isOnGrid && (grid.quantization_bits() < 1 || grid.quantization_bits() > 30)) throw GltfFault(damagedDraco);
    const float wholeUnit = attribute.data_type() == draco::DT_FLOAT32 ? 1 : unitOf(written);
    const float unit = isOnGrid ? grid.range() / float((1U << unsigned(grid.quantization_bits())) - 1) : wholeUnit;
    attribute.set_normalized(false);
    std::vector<float> numbers(count * std::size_t(width));
    for (std::uint32_t point = 0; point < count; ++point) {
        float* item = &numbers[point * std::size_t(width)];
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute.size() || !attribute.ConvertValue(value, std::int8_t(width), item))
            throw GltfFault(damagedDraco);
        for (int part = 0; part < width; ++part) item[part] = item[part] * unit + (isOnGrid ? grid.min_value(part) : 0);
    }
    return addUnpacked(file, numbers, written.type, count);
}

/// Its position in the mesh's list. The positions go by their type, since they lose their id where scaling is skipped.
int attributeOf(const draco::Mesh& mesh, bool isPosition, std::uint32_t id) {
    for (int at = 0; at < mesh.num_attributes(); ++at) {
        const draco::PointAttribute& attribute = *mesh.attribute(at);
        if (attribute.attribute_type() == draco::GeometryAttribute::POSITION
                ? isPosition
                : !isPosition && attribute.unique_id() == id)
            return at;
    }
    throw GltfFault(damagedDraco);
}

void unpackPrimitive(tinygltf::Model& file, tinygltf::Primitive& primitive, const tinygltf::Value& packing,
                     UnpackBudget& budget) {
    const std::span<const unsigned char> packed =
        packedBytesOf(file, file.bufferViews[checkedIndex(integerOr(memberOf(packing, "bufferView"), -1),
                                                          file.bufferViews, "buffer view")]);
    draco::DecoderBuffer stream;
    stream.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
    screenDraco(stream,
                primitive.indices < 0 ? mostModelTriangles : file.accessors[std::size_t(primitive.indices)].count,
                budget);
    draco::Decoder decoder;
    decoder.SetSkipAttributeTransform(draco::GeometryAttribute::POSITION);
    draco::Mesh mesh;
    try {
        if (!decoder.DecodeBufferToGeometry(&stream, &mesh).ok()) throw GltfFault(damagedDraco);
    } catch (const std::length_error&) {
        throw GltfFault(damagedDraco);
    }

    std::vector<std::uint32_t> corners;
    corners.reserve(3 * std::size_t{mesh.num_faces()});
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face)) corners.push_back(corner.value());
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.indices = addUnpacked(file, corners, TINYGLTF_TYPE_SCALAR, corners.size());
    for (auto& [name, accessor] : primitive.attributes) {
        const int id = integerOr(memberOf(memberOf(packing, "attributes"), name), -1);
        if (id < 0) continue;
        const int position = attributeOf(mesh, name == "POSITION", std::uint32_t(id));
        const tinygltf::Accessor written = file.accessors[std::size_t(accessor)];
        accessor = unpackAttribute(file, written, *mesh.attribute(position), mesh.num_points(), budget);
    }
}

#else

void unpackPrimitive(tinygltf::Model& /*file*/, tinygltf::Primitive& /*primitive*/, const tinygltf::Value& /*packing*/,
                     UnpackBudget& /*budget*/) {
    throw GltfFault(
        "Draco has compressed it, and this build of Covey has no Draco; export it without, or for a web page use covey "
        "pack --web");
}

#endif

}  // namespace

void decompress(tinygltf::Model& file) {
    UnpackBudget budget;
    for (tinygltf::BufferView& view : file.bufferViews)
        if (const tinygltf::Value& packing = memberOf(view.extensions, meshoptExtension); packing.IsObject())
            unpackView(file, view, packing, budget);
    for (tinygltf::Mesh& mesh : file.meshes)
        for (tinygltf::Primitive& primitive : mesh.primitives)
            if (const tinygltf::Value& packing = memberOf(primitive.extensions, dracoExtension); packing.IsObject())
                unpackPrimitive(file, primitive, packing, budget);
}

}  // namespace covey
