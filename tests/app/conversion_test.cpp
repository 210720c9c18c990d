#include <gmock/gmock.h>
#include <QDir>
#include <QImage>

#include "app/files/models/conversion.h"
#include "app/files/scene_file.h"
#include "core/assets/posed_mesh.h"
#include "tests/support/gltf_draft.h"
#include "tests/support/near.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"

namespace covey::test {

using testing::HasSubstr;

class Conversion : public testing::Test {
public:
    static std::string fixture(const std::string& name) {
        return readFile(projectPath("tests/fixtures/blender/" + name));
    }

    Outcome import(const QString& name, std::string_view bytes, const QStringList& options = {}) const {
        return runProgram(
            "covey",
            QStringList{"import", folder.write(name, bytes), "--force", "-o", folder.path("a.json")} + options);
    }
    /// It throws, which fails the test, if there is none.
    std::shared_ptr<const PosedMesh> meshIn(const QString& name) const {
        AssetStore assets;
        return *posedMeshOf(assets, folder.path(name).toStdString(), "");
    }
    static const PosedMesh::Section& sectionOf(const PosedMesh& mesh, std::string_view material) {
        const auto found =
            std::ranges::find(mesh.sections, material, [](const auto& section) { return section.material.name; });
        return mesh.sections.at(std::size_t(found - mesh.sections.begin()));
    }
    static Aabb boundsOf(const PosedMesh& mesh, std::string_view material) {
        const PosedMesh::Section& section = sectionOf(mesh, material);
        Aabb box{Vec3(1e9), Vec3(-1e9)};
        for (const Vec3 point : std::span(mesh.rest.positions).subspan(section.firstVertex, section.vertices))
            box = box.joined({point, point});
        return box;
    }
    void expectRefused(const QString& name, std::string_view bytes, const char* cause) const {
        const Outcome outcome = import(name, bytes);
        EXPECT_EQ(outcome.status, 1) << bytes.size();
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << bytes.size();
        EXPECT_FALSE(folder.names().join(' ').contains(".glb"));
    }

    static constexpr const char* square =
        "mtllib leaf.mtl\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
        "usemtl leaf\nf 1/1 2/2 3/3 4/4\n";
    Folder folder;
};

TEST_F(Conversion, AnFbxSetIsWhereItsGltfIsWithItsTextureAndCamera) {
    folder.write("art/Textures/Quarters.PNG", fixture("quarters.png"));
    EXPECT_EQ(import("art/set.fbx", fixture("set.fbx")).err, "");
    ASSERT_TRUE(QDir(folder.path("art")).removeRecursively());
    const auto converted = meshIn("set.glb");
    const auto exported = *posedMeshOf(*testAssets(), projectPath("tests/fixtures/blender/set.glb"), "");
    for (const char* material : {"Floor", "Orange", "Yellow", "Teal"}) {
        EXPECT_TRUE(isNear(boundsOf(*converted, material).low, boundsOf(*exported, material).low)) << material;
        EXPECT_TRUE(isNear(boundsOf(*converted, material).high, boundsOf(*exported, material).high)) << material;
        EXPECT_EQ(sectionOf(*converted, material).material.color, sectionOf(*exported, material).material.color);
        EXPECT_NEAR(sectionOf(*converted, material).material.roughness, 0.5, 1e-3);
    }
    const PosedMesh::Section& floor = sectionOf(*converted, "Floor");
    EXPECT_THAT(floor.material.textures[Material::BaseColor].image, testing::Pointee(fixture("quarters.png")));
    for (std::size_t at = floor.firstVertex; at < floor.firstVertex + floor.vertices; ++at)
        EXPECT_TRUE(isNear(Vec3(converted->uvs[at].x * 12 - 6, 0.05, converted->uvs[at].y * 12 - 6),
                           converted->rest.positions[at]));

    const World world = run(*loadSceneFile(folder.path("a.json")), 60);
    const View view = drawListOf(world).viewThrough(world.scene().camera.value_or(0));
    EXPECT_TRUE(isNear(view.eye.origin, {3, 10, 16}));
    EXPECT_TRUE(isNear(-view.eye.z, {0, -0.5, -std::sqrt(0.75F)}));
}

TEST_F(Conversion, AnFbxBirdKeepsItsSkinAndItsClipAndFlies) {
    EXPECT_EQ(import("bird.fbx", fixture("bird.fbx"), {"--agents"}).err, "");
    const auto bird = meshIn("bird.glb");
    // At rest it has the pose of its first frame, with its wings a degree up.
    EXPECT_TRUE(isNear(bird->bounds.high, {1, 0.02, 0.6}, 1e-3F));
    ASSERT_EQ(bird->clips.size(), 2);
    EXPECT_FLOAT_EQ(bird->clips[1].seconds, 1);
    const Vec3 tip = std::ranges::max(bird->shapeAt(1, 0.5).positions, {}, [](Vec3 point) { return point.x; });
    EXPECT_TRUE(isNear(tip, {0.5, std::sqrt(0.75F), 0}));
    for (const MemberState& member : membersOf(run(*loadSceneFile(folder.path("a.json")), 120), "bird")) {
        EXPECT_GT(member.position.y, 2);
        EXPECT_GT(glm::length(member.velocity), 3);
    }
}

TEST_F(Conversion, AnObjHasItsMaterialHoweverItsTextIsSaved) {
    const auto saved = [&](const char* name, QColor color) {
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(color);
        image.save(folder.path(name));
    };
    saved("green leaf.bmp", Qt::green);
    saved("cut.png", QColor(64, 64, 64));
    folder.write("leaf.mtl",
                 "\xEF\xBB\xBFnewmtl leaf\r\n\tKd 0.5 0.5 0.5\r\n\tKe 0 0.25 0\r\n\tNs 250\r\n\tmap_Kd C:\\art\\green "
                 "leaf.bmp\r\n\tmap_d cut.png\r\n");
    for (const QString& text : {QString(square), QChar(0xfeff) + QString(square).replace('\n', "\r\n"),
                                QString(square).replace(' ', '\t').replace('\n', "\n  ")}) {
        EXPECT_EQ(import("leaf.obj", text.toStdString()).err, "");
        const auto leaf = meshIn("leaf.glb");
        EXPECT_EQ(leaf->bounds.high, Vec3(2, 3, 0));
        const Material& material = sectionOf(*leaf, "leaf").material;
        EXPECT_EQ(material.alpha, Material::Alpha::Mask);
        EXPECT_EQ(material.emission, Vec3(0, 0.25, 0));
        EXPECT_NEAR(material.roughness, 0.5, 1e-3);
        ASSERT_TRUE(material.textures[Material::BaseColor]);
        EXPECT_EQ(
            QImage::fromData(QByteArray::fromStdString(*material.textures[Material::BaseColor].image)).pixelColor(0, 0),
            QColor(0, 255, 0, 64));
    }
}

TEST_F(Conversion, WhatIsMissingIsNamed) {
    EXPECT_THAT(import("leaf.obj", square).err, HasSubstr("\"leaf.mtl\" is missing"));
    folder.write("leaf.mtl", "newmtl leaf\nmap_Kd gone.png\n");
    const Outcome outcome = import("leaf.obj", square);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("\"gone.png\" is missing"));
}

TEST_F(Conversion, ItRenewsOnlyItsOwnUnchangedFile) {
    import("leaf.obj", square);
    import("leaf.obj", std::string(square) + "v 9 9 9\nf 1/1 2/2 5/3\n");
    EXPECT_EQ(meshIn("leaf.glb")->bounds.high, Vec3(9));
    import("other/leaf.obj", square);
    EXPECT_THAT(folder.read("a.json"), HasSubstr("leaf-2.glb"));

    std::string edited = folder.read("leaf.glb");
    edited.back() ^= 1;
    folder.write("leaf.glb", edited);
    import("leaf.obj", square);
    EXPECT_EQ(folder.read("leaf.glb"), edited);
    EXPECT_THAT(folder.read("a.json"), HasSubstr("leaf-3.glb"));
}

TEST_F(Conversion, ATruncatedFileIsRefused) {
    const std::string whole = fixture("bird.fbx");
    for (const std::size_t size : {std::size_t{20}, std::size_t{400}, whole.size() / 2, whole.size() - 400})
        expectRefused("a.fbx", whole.substr(0, size), "truncated");
    expectRefused("a.fbx", "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {",
                  "truncated");
    for (const std::size_t lost : {2, 3, 9, 40})
        expectRefused("a.obj", std::string_view(square).substr(0, std::strlen(square) - lost), "truncated");
    expectRefused("a.obj", "", "empty");
    expectRefused("a.obj", "v 0 0 0\nv 1 0 0\nf 1 2 4000000\n", "damaged");
    expectRefused("a.obj", "v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n", "damaged");
}

TEST_F(Conversion, AnOversizedFileOrArrayIsRefused) {
    // An array's count follows its name and its type, and then comes whether it is compressed.
    std::string bomb = fixture("set.fbx");
    bomb.replace(bomb.find("Verticesd") + 9, 8, std::string("\xfd\xff\xff\x17\x01\0\0\0", 8));
    expectRefused("a.fbx", bomb, "memory");
    std::string fan = "v 0 0 0\nf 1 1";
    for (std::size_t corner = 0; corner <= mostModelTriangles; ++corner) fan += " 1";
    expectRefused("a.obj", fan, "5000000 triangles");
    QFile huge(folder.write("huge.obj", square));
    ASSERT_TRUE(huge.resize(mostConvertedBytes + 1));
    EXPECT_THAT(runProgram("covey", {"import", huge.fileName(), "-o", folder.path("b.json")}).err,
                HasSubstr("at most 256 MiB"));
}

TEST_F(Conversion, OtherKindsOfFileAreToldWhatToDo) {
    expectRefused("a.blend", "BLENDER-v304", "a Blender file; in Blender");
    expectRefused("a.stl", "solid a", "an STL file");
    expectRefused("a.fbx", "PK\x03\x04", "a ZIP archive");
    folder.write("bird.fbx", fixture("bird.fbx"));
    const QString scene = folder.write("b.json", soloText(R"("appearance": {"model": "bird.fbx"})"));
    EXPECT_THAT(runProgram("covey", {"validate", scene}).err, HasSubstr("it is an FBX file; import it"));
}

TEST(ModelWarnings, ValidateNamesWhatIsLeftOutOnceAndSuggestsNames) {
    const ModelFolder folder;
    const std::string model =
        GltfDraft().paint(R"({"name": "Shirt"})").set("extensionsUsed", R"(["KHR_materials_sheen"])").writeTo(folder);
    const std::string scene =
        folder.write("a.json", sceneText(filled(R"({"id": "b", "components": {"appearance": {"model": "%1"}}},
        {"id": "a", "components": {"appearance": {"model": "%1", "tintedMaterial": "Shirts", "hiddenNodes": ["Quod"]}}})",
                                                model)));
    const Problems problems = loadSceneFile(QString::fromStdString(scene)).problems();
    EXPECT_EQ(problems.size(), 3);
    EXPECT_THAT(describe(problems),
                testing::AllOf(HasSubstr("sheen is left out"), HasSubstr("\"Shirt\""), HasSubstr("\"Quad\"")));
}

}  // namespace covey::test
