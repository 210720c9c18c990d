#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include "core/assets/asset_reader.h"
#include "core/assets/posed_mesh.h"
#include "core/base/random.h"
#include "tests/support/gltf_draft.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

/// A hill, 4 m wide and 1 m high.
std::vector<Vec3> hillCorners() {
    return sheetOf(8, [](float u, float v) { return Vec3(4 * u, 16 * u * (1 - u) * v * (1 - v), 4 * v); });
}

/// Its UVs, which are a quarter of x and z, have the id 0, and its positions 1.
std::string dracoOfHill(int method) {
    const std::vector<Vec3> corners = hillCorners();
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(int(corners.size() / 3));
    const int uvs = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::size_t at = 0; at < corners.size(); at += 3) {
        const draco::FaceIndex face(std::uint32_t(at / 3));
        std::array<Vec2, 3> uv{};
        for (std::size_t corner = 0; corner < 3; ++corner)
            uv.at(corner) = Vec2(corners[at + corner].x, corners[at + corner].z) / 4.F;
        builder.SetAttributeValuesForFace(uvs, face, uv.data(), &uv[1], &uv[2]);
        builder.SetAttributeValuesForFace(positions, face, &corners[at], &corners[at + 1], &corners[at + 2]);
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::TEX_COORD, 12);
    draco::EncoderBuffer packed;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    return {packed.data(), packed.size()};
}

std::string dracoFileIn(const ModelFolder& folder, std::string_view packed) {
    GltfDraft draft;
    draft.paint(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})")
        .set("extensionsRequired", R"(["KHR_draco_mesh_compression"])")
        .set("accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 81},
            {"componentType": 5126, "type": "VEC2", "count": 81}, {"componentType": 5123, "type": "SCALAR", "count": 384}])")
        .set("meshes",
             filled(R"([{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0,
            "extensions": {"KHR_draco_mesh_compression": {"bufferView": %1, "attributes": {"POSITION": 1, "TEXCOORD_0": 0}}}}]}])",
                    draft.addView(packed)));
    return draft.writeTo(folder);
}

Loaded<PosedMesh> withDraco(std::string_view packed) {
    const ModelFolder folder;
    return posedMeshOf(*testAssets(), dracoFileIn(folder, packed), "");
}

std::string meshoptOfHill() {
    const std::vector<Vec3> corners = hillCorners();
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(corners.size(), sizeof(Vec3)));
    packed.resize(
        meshopt_encodeVertexBuffer(packed.data(), packed.size(), corners.data(), corners.size(), sizeof(Vec3)));
    return {packed.begin(), packed.end()};
}

Loaded<PosedMesh> withMeshopt(std::string_view packed, int count = 384, int stride = 12) {
    const ModelFolder folder;
    GltfDraft draft;
    const int view = draft.addView(packed);
    Value packing = draft.file["bufferViews"].items().at(std::size_t(view));
    packing.edit("count") = count;
    packing.edit("byteStride") = stride;
    packing.edit("mode") = "ATTRIBUTES";
    draft.set("extensionsRequired", R"(["EXT_meshopt_compression"])")
        .set("buffers", R"([{"byteLength": 4608, "extensions": {"EXT_meshopt_compression": {"fallback": true}}}])")
        .set("bufferViews", R"([{"buffer": 1, "byteLength": 4608, "byteStride": 12}])")
        .set("accessors", R"([{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 384}])")
        .set("meshes", R"([{"primitives": [{"attributes": {"POSITION": 0}}]}])");
    draft.file.edit("bufferViews").editItems()[0].edit("extensions").edit("EXT_meshopt_compression") = packing;
    return posedMeshOf(*testAssets(), draft.writeTo(folder), "");
}

TEST(Draco, BothMethodsGiveTheMesh) {
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const Loaded<PosedMesh> hill = withDraco(dracoOfHill(method));
        ASSERT_EQ(describe(hill.problems()), "");
        EXPECT_EQ((*hill)->sections.at(0).triangles.size(), 384);
        EXPECT_TRUE(isNear((*hill)->bounds.high, {4, 1, 4}, 1e-3F));
        for (std::size_t at = 0; at < (*hill)->uvs.size(); ++at)
            ASSERT_NEAR((*hill)->uvs[at].y, (*hill)->rest.positions[at].z / 4, 1e-3);
    }
}

TEST(Draco, ACopyWithoutItHasTheSameBits) {
    const ModelFolder folder;
    const ModelFolder elsewhere;
    AssetReader disk;
    const std::string packed = dracoOfHill(draco::MESH_EDGEBREAKER_ENCODING);
    const Result<std::string> plain = withoutDraco(dracoFileIn(folder, packed), disk);
    ASSERT_EQ(describe(plain.problems()), "");
    EXPECT_THAT(*plain, testing::Not(testing::HasSubstr("draco")));
    const std::string copy = elsewhere.write("plain.glb", *plain);
    const Loaded<PosedMesh> hill = posedMeshOf(*testAssets(), copy, "");
    ASSERT_EQ(describe(hill.problems()), "");
    EXPECT_EQ((*hill)->rest.positions, (*withDraco(packed))->rest.positions);
    EXPECT_EQ((*hill)->uvs, (*withDraco(packed))->uvs);
    EXPECT_EQ(*withoutDraco(copy, disk), "");
}

TEST(Draco, ACutOrAHugeCountIsRefused) {
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const std::string whole = dracoOfHill(method);
        for (std::size_t size = 1; size < whole.size(); size += 23)
            ASSERT_THAT(describe(withDraco(whole.substr(0, size)).problems()), testing::HasSubstr("truncated")) << size;
        // The counts follow the header, and Edgebreaker's one byte more.
        const std::size_t counts = method == draco::MESH_SEQUENTIAL_ENCODING ? 11 : 12;
        EXPECT_THAT(describe(withDraco(std::string(whole).insert(counts, "\xff\xff\xff\xff\x03")).problems()),
                    testing::HasSubstr("past the limit"));
    }
}

TEST(Meshopt, GivesTheSameBits) {
    const Loaded<PosedMesh> hill = withMeshopt(meshoptOfHill());
    ASSERT_EQ(describe(hill.problems()), "");
    EXPECT_EQ((*hill)->rest.positions, hillCorners());
}

TEST(Meshopt, ACutAHugeCountOrAnOddStrideIsRefused) {
    const std::string whole = meshoptOfHill();
    for (const Loaded<PosedMesh>& bad :
         {withMeshopt(whole.substr(0, whole.size() / 2)), withMeshopt(whole, 20'000'000), withMeshopt(whole, 384, 7)})
        EXPECT_THAT(describe(bad.problems()), testing::HasSubstr("truncated or damaged"));
    EXPECT_THAT(describe(withMeshopt(whole, 2'000'000'000).problems()), testing::HasSubstr("past the limit"));
}

TEST(Compression, AnyDamageGivesAModelOrAMessage) {
    Random random(1, "compression", "test");
    const std::array wholes{dracoOfHill(draco::MESH_SEQUENTIAL_ENCODING), dracoOfHill(draco::MESH_EDGEBREAKER_ENCODING),
                            meshoptOfHill()};
    int refused = 0;
    for (std::size_t round = 0; round < 300; ++round) {
        std::string bytes = wholes.at(round % 3);
        bytes[random.bits() % bytes.size()] = char(random.bits());
        const Loaded<PosedMesh> hill = round % 3 == 2 ? withMeshopt(bytes) : withDraco(bytes);
        refused += hill ? 0 : 1;
        if (hill) {
            EXPECT_EQ((*hill)->uvs.size(), (*hill)->rest.positions.size());
        }
    }
    EXPECT_TRUE(refused > 20 && refused < 290) << refused;
}

}  // namespace
}  // namespace covey::test
