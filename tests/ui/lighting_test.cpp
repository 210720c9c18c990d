// Lights, shadows, the sky and fog, measured in the pixels of exported frames against closed forms.
#include <gmock/gmock.h>

#include "app/files/images/exr_codec.h"
#include "core/schema/json/json_writer.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"
#include "tests/ui/shot.h"

namespace covey::test {
namespace {

/// A white wall in the plane z = 0, with a light and anything else in front of it.
std::string litWall(std::string_view transform, std::string_view light, std::string_view more = "") {
    return sceneText(filled(R"({"id": "wall", "components": {"transform": {"position": [0, 0, -0.5]},
        "obstacle": {"size": [40, 40, 1], "color": "#ffffff", "roughness": 1}}},
        {"id": "lamp", "components": {"transform": %1, "light": %2}}, %3 %4)",
                            transform, light, frontCamera(12), more),
                     filled("{%1}", darkness));
}

TEST(Lights, ASpotLightsItsWholeCone) {
    const Shot shot(litWall(R"({"position": [0, 0, 5]})", R"({"type": "spot", "coneAngle": 90, "range": 1000})"));
    EXPECT_NEAR(shot.redAcross({0, 0, 0}).second, 10, 0.3);
    EXPECT_NEAR(shot.at({3, 0, 0}).r, 5 / std::sqrt(34.F), 0.05);
}

TEST(Lights, APointLightIsHalfAsBrightAtItsRangeAndThenFallsWithTheSquare) {
    const Shot shot(litWall(R"({"position": [0, 0, 1]})", R"({"type": "point", "range": 1})"));
    for (const float x : {0.03F, 0.99F, 2.01F}) {
        const float squared = 1 + x * x;
        EXPECT_NEAR(shot.at({x, 0, 0}).r * (1 + squared) * std::sqrt(squared), 1, 0.06) << x;
    }
}

TEST(Lights, AShadowFallsAwayFromEachKindOfLightAndOfCaster) {
    // Each light shines through (-3, 0, 3) toward the origin.
    const std::string slanted = R"({"position": [-6, 0, 6], "rotation": [0, -45, 0]})";
    for (const auto& [type, caster] :
         {std::pair("directional", R"("obstacle": {"shape": "sphere", "size": [1, 1, 1]})"),
          {"point", R"("agent": {"radius": 0.5}, "appearance": {"shape": "sphere"})"},
          {"spot", R"("appearance": {"shape": "box"})"},
          {"directional", R"("cloth": {"width": 1, "height": 1})"}}) {
        const std::string between =
            filled(R"(, {"id": "caster", "components": {"transform": {"position": [-3.1, 0.1, 3]}, %1}})", caster);
        const Shot shot(litWall(slanted, filled(R"({"type": "%1", "range": 100})", type), between));
        EXPECT_LT(shot.at({0, 0, 0}).r, 0.02) << type << caster;
        for (const Vec3 lit : {Vec3(3.2, 0, 0), Vec3(0, 2.5, 0), Vec3(0, -2.5, 0)})
            EXPECT_GT(shot.at(lit).r, 0.3) << type << caster;
    }
}

TEST(Lights, ASoftLightsShadowHasAPenumbraOfItsAngle) {
    // The edge of a slab 4 m from the wall. The light's middle throws it to x = 0.
    const auto shotWith = [](const char* light) {
        return Shot(litWall(R"({"rotation": [0, -45, 0]})", light,
                            R"(, {"id": "slab", "components": {"transform": {"position": [-9, 0, 4]},
                            "obstacle": {"size": [10, 20, 0.01]}}})"),
                    0, 16);
    };
    const Shot hard = shotWith(R"({"softness": 0})");
    const Shot soft = shotWith(R"({"softness": 6})");
    const float full = hard.at({3, 0, 0}).r;
    EXPECT_NEAR(hard.at({-0.15, 0, 0}).r / full, 0, 0.02);
    EXPECT_NEAR(hard.at({0.15, 0, 0}).r / full, 1, 0.02);
    // The penumbra reaches 0.42 m to either side.
    EXPECT_NEAR(soft.at({-0.15, 0, 0}).r / full, 0.28, 0.17);
    EXPECT_NEAR(soft.at({-0.6, 0, 0}).r / full, 0, 0.03);
    EXPECT_NEAR(shotWith(R"({"shadows": false})").at({-1, 0, 0}).r / full, 1, 0.02);
}

/// An EXR panorama whose light depends on the direction.
std::string writePanorama(const Folder& folder, const std::function<Vec3(int x, int y)>& lightAt) {
    QImage image(128, 64, QImage::Format_RGBA32FPx4);
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) reinterpret_cast<glm::vec4*>(image.scanLine(y))[x] = {lightAt(x, y), 1};
    const QString path = folder.path("sky.exr");
    EXPECT_FALSE(saveExr(image.convertToFormat(QImage::Format_RGBA16FPx4), std::vector<float>(8192), path));
    return path.toStdString();
}

std::string ballUnder(const std::string& panorama, std::string_view finish, std::string_view settings = "") {
    return sceneText(filled(R"({"id": "ball", "components": {"obstacle": {"shape": "sphere", "size": [4, 4, 4],
        "color": "#ffffff", %1}}}, %2)",
                            finish, frontCamera(6)),
                     filled(R"({"ground": false, "ambientOcclusion": 0, "environment": %1 %2})",
                            writeJsonLine(Value(panorama)), settings));
}

TEST(Environment, AWhiteBallVanishesInAnEvenOne) {
    const Folder folder;
    const std::string even = writePanorama(folder, [](int, int) { return Vec3(0.5, 0.25, 2); });
    for (const char* finish :
         {R"("roughness": 1)", R"("roughness": 0.1, "metalness": 1)", R"("roughness": 1, "metalness": 1)"}) {
        const Shot shot(ballUnder(even, finish));
        for (const Vec3 point : {Vec3(0), Vec3(1.2, 1, 0), Vec3(2.8, 2.8, 0)}) {
            EXPECT_NEAR(shot.at(point).r, 0.5, 0.025) << finish;
            EXPECT_NEAR(shot.at(point).b, 2, 0.1) << finish;
        }
    }
}

TEST(Environment, LightsTheSideThatFacesItsBrightHalfAndTurns) {
    const Folder folder;
    // The middle of a panorama is toward +X.
    const std::string half = writePanorama(folder, [](int x, int) { return Vec3(x >= 32 && x < 96 ? 1 : 0); });
    const Shot plain(ballUnder(half, R"("roughness": 1)"));
    for (const float x : {-1.5F, 0.F, 1.5F}) EXPECT_NEAR(plain.at({x, 0, 0}).r, (1 + x / 2) / 2, 0.05);
    const Shot turned(ballUnder(half, R"("roughness": 1)", R"(, "environmentRotation": -90, "exposure": -1)"));
    EXPECT_NEAR(turned.at({0, 0, 0}).r, 0.5, 0.03);
    EXPECT_NEAR(turned.at({2.8, 0, 0}).r, 0, 0.01);
}

TEST(StoredScene, KeepsTheColorsThatTheFirstReleaseDrew) {
    const Folder folder;
    const QString scene = folder.write("a.json", sceneText(R"({"id": "box", "components": {"transform":
        {"position": [0, 1, 0], "rotation": [0, 30, 0]}, "obstacle": {"size": [2, 2, 2], "color": "#c08040"}}},
        {"id": "eye", "components": {"transform": {"position": [0, 4, 7], "rotation": [-15, 0, 0]}, "camera": {}}})"));
    ASSERT_EQ(runProgram("covey-player", {scene, "--size", "240x200", "--screenshot", folder.path("a.png")}).status, 0);
    const QImage picture(folder.path("a.png"));
    // The sky, the ground and three faces. A face now also reflects some of the sky, which is bluish.
    for (const auto& [place, color, tolerance] : {std::tuple(QPoint(120, 5), qRgb(60, 73, 106), 3),
                                                  {{15, 195}, qRgb(36, 44, 61), 3},
                                                  {{120, 107}, qRgb(187, 110, 47), 22},
                                                  {{102, 137}, qRgb(150, 89, 38), 22},
                                                  {{132, 137}, qRgb(141, 85, 37), 22}}) {
        const QRgb drawn = picture.pixel(place);
        EXPECT_NEAR(qRed(drawn), qRed(color), 5) << place.y();
        EXPECT_NEAR(qGreen(drawn), qGreen(color), tolerance) << place.y();
        EXPECT_NEAR(qBlue(drawn), qBlue(color), tolerance) << place.y();
    }
}

TEST(Fog, TakesOutAShareForEachMeter) {
    const Shot shot(sceneText(R"({"id": "a", "components": {"transform": {"position": [0, 0, -10.5]},
        "obstacle": {"color": "#ff0000", "emission": 1, "size": [4, 4, 1]}}},
        {"id": "off", "components": {"light": {"intensity": 0}}}, )" +
                                  frontCamera(6),
                              filled(R"({%1, "fog": 0.05})", darkness)));
    EXPECT_NEAR(shot.at({0, 0, 0}).r, std::exp(-1.F), 0.01);
    EXPECT_NEAR(shot.depthAt({0, 0, 0}), 20, 0.001);
    EXPECT_EQ(shot.depthAt({2.8, 2.8, 0}), 1e10F);
}

TEST(Ground, HasADepthAndIsDarkerWhereABoxStandsOnIt) {
    const Shot shot(sceneText(R"({"id": "box", "components": {"transform": {"position": [0, 1, -8]},
        "obstacle": {"size": [4, 2, 2]}}}, {"id": "off", "components": {"light": {"intensity": 0}}},
        {"id": "eye", "components": {"transform": {"position": [0, 4, 0], "rotation": [-30, 0, 0]}, "camera": {}}})"));
    EXPECT_NEAR(shot.depthAt({0, 0, -5}), 4 * 0.5 + 5 * std::sqrt(0.75), 0.05);
    EXPECT_LT(shot.at({0, 0, -6.9}).b, 0.85 * shot.at({0, 0, -5}).b);
}

TEST(Water, MirrorsWhatIsAboveItAndNotWhatIsBelow) {
    const Shot shot(sceneText(R"({"id": "above", "components": {"transform": {"position": [-4, 3, -30]},
        "obstacle": {"color": "#ff0000", "emission": 1, "size": [6, 4, 1]}}},
        {"id": "below", "components": {"transform": {"position": [6, -3, -30]},
        "obstacle": {"color": "#ff0000", "emission": 1, "size": [6, 4, 1]}}},
        {"id": "off", "components": {"light": {"intensity": 0}}},
        {"id": "eye", "components": {"transform": {"position": [0, 1, 0]}, "camera": {}}})",
                              R"({"skyStrength": 0, "groundType": "water"})"),
                    0, 8);
    // At this angle, water reflects about half.
    EXPECT_NEAR(shot.at({-4, -3, -30}).r, 0.45, 0.25);
    EXPECT_LT(shot.at({6, -3, -30}).r, 0.01);
    EXPECT_LT(shot.at({-4, -10, -30}).r, 0.01);
}

}  // namespace
}  // namespace covey::test
