// Covey's decoder, against the library that defines the format.

#include "core/assets/gltf/meshopt.h"

#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include "core/base/random.h"

namespace covey::test {
namespace {

using PackedBytes = std::vector<unsigned char>;

PackedBytes packedVertices(const PackedBytes& plain, std::size_t stride) {
    PackedBytes packed(meshopt_encodeVertexBufferBound(plain.size() / stride, stride));
    packed.resize(
        meshopt_encodeVertexBuffer(packed.data(), packed.size(), plain.data(), plain.size() / stride, stride));
    return packed;
}

TEST(MeshoptDecoder, GivesAttributesOfAnyStrideAndRoughness) {
    Random random(1, "meshopt", "attributes");
    for (const std::size_t stride : {4, 12, 52, 256})
        for (const std::size_t count : {1, 17, 700})
            for (const unsigned roughness : {1, 3, 12, 256}) {
                PackedBytes plain(stride * count);
                for (unsigned char& byte : plain) byte = random.bits() % roughness;
                ASSERT_EQ(decodeMeshopt({"ATTRIBUTES", "", count, stride}, packedVertices(plain, stride)), plain);
            }
}

TEST(MeshoptDecoder, GivesTrianglesAndIndexes) {
    Random random(1, "meshopt", "triangles");
    meshopt_encodeIndexVersion(1);
    for (const unsigned spread : {3, 8, 40, 60000}) {
        std::vector<unsigned> corners(900);
        for (std::size_t at = 0; at < corners.size(); ++at) corners[at] = unsigned(at / 6 + random.bits() % spread);
        PackedBytes triangles(meshopt_encodeIndexBufferBound(900, 65000));
        triangles.resize(meshopt_encodeIndexBuffer(triangles.data(), triangles.size(), corners.data(), 900));
        PackedBytes sequence(meshopt_encodeIndexSequenceBound(900, 65000));
        sequence.resize(meshopt_encodeIndexSequence(sequence.data(), sequence.size(), corners.data(), 900));
        for (const std::size_t stride : {2, 4}) {
            PackedBytes expected(900 * stride);
            ASSERT_EQ(meshopt_decodeIndexBuffer(expected.data(), 900, stride, triangles.data(), triangles.size()), 0);
            EXPECT_EQ(decodeMeshopt({"TRIANGLES", "", 900, stride}, triangles), expected) << spread;
            ASSERT_EQ(meshopt_decodeIndexSequence(expected.data(), 900, stride, sequence.data(), sequence.size()), 0);
            EXPECT_EQ(decodeMeshopt({"INDICES", "", 900, stride}, sequence), expected) << spread;
        }
    }
}

/// The largest difference from the library's result, in `Number`s.
template <class Number, class Encode, class Decode>
double errorOfFilter(const char* filter, int bits, Encode encode, Decode decode) {
    constexpr std::size_t count = 200;
    constexpr std::size_t stride = 4 * sizeof(Number);
    Random random(1, "meshopt", filter);
    std::vector<glm::vec4> units(count);
    for (glm::vec4& unit : units)
        unit = glm::normalize(
            glm::vec4{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
    PackedBytes expected(count * stride);
    encode(expected.data(), count, stride, bits, &units[0].x);
    const PackedBytes found =
        decodeMeshopt({"ATTRIBUTES", filter, count, stride}, packedVertices(expected, stride)).value_or(PackedBytes());
    decode(expected.data(), count, stride);
    double error = found.size() == expected.size() ? 0 : 1e9;
    for (std::size_t at = 0; at < found.size(); at += sizeof(Number))
        error = std::max(error, std::abs(double(*reinterpret_cast<const Number*>(&found[at])) -
                                         *reinterpret_cast<const Number*>(&expected[at])));
    return error;
}

// The specification allows one step of difference where a square root is rounded.
TEST(MeshoptDecoder, UndoesTheFilters) {
    EXPECT_LE(errorOfFilter<std::int8_t>("OCTAHEDRAL", 8, meshopt_encodeFilterOct, meshopt_decodeFilterOct), 1);
    EXPECT_LE(errorOfFilter<std::int16_t>("OCTAHEDRAL", 12, meshopt_encodeFilterOct, meshopt_decodeFilterOct), 1);
    EXPECT_LE(errorOfFilter<std::int16_t>("QUATERNION", 12, meshopt_encodeFilterQuat, meshopt_decodeFilterQuat), 1);
    EXPECT_EQ(errorOfFilter<float>("EXPONENTIAL", 15, meshopt_encodeFilterExp, meshopt_decodeFilterExp), 0);
}

}  // namespace
}  // namespace covey::test
