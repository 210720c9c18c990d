// The shutter, the lens and transparency, measured in the pixels of exported frames.
#include <gmock/gmock.h>

#include "tests/support/programs.h"
#include "tests/support/trial.h"
#include "tests/ui/shot.h"

namespace covey::test {
namespace {

constexpr const char* unlit = R"({"id": "off", "components": {"light": {"intensity": 0}}})";

TEST(Shutter, ABlurIsAsLongAsTheWayThatIsCoveredWhileItIsOpen) {
    for (const int shutter : {0, 180, 360}) {
        // A square of 0.5 m, which moves 2 m in a frame and passes the origin at 0.25 s.
        const Shot shot(sceneText(filled(R"({"id": "a", "components": {"transform": {"position": [-12, 0, 0]},
            "agent": {"velocity": [48, 0, 0], "maxSpeed": 48, "minSpeed": 48, "radius": 0.25},
            "appearance": {"shape": "box", "color": "#ff0000", "emission": 1}}}, %1, %2)",
                                         unlit, frontCamera(5, filled(R"(, "shutter": %1)", shutter))),
                                  filled(R"({%1, "exportFps": 24})", darkness)),
                        0.25, 16);
        const auto [light, width] = shot.redAcross({0, 0, 0});
        EXPECT_NEAR(width, 0.5 + 2.0 * shutter / 360 * 15 / 16, 0.07) << shutter;
        EXPECT_NEAR(light, 0.5, 0.02) << shutter;
        EXPECT_NEAR(shot.at({-0.2, 0, 0}).r, shot.at({0.2, 0, 0}).r, 0.07) << shutter;
    }
}

TEST(Lens, BlursByTheThinLensFormulaAndKeepsItsFocusSharp) {
    const auto widthWith = [](float focus) {
        // The lens is 36 mm long and 0.48 m across.
        return Shot(sceneText(filled(R"({"id": "a", "components": {"transform": {"position": [0, 0, -4]},
            "obstacle": {"color": "#ff0000", "emission": 1, "size": [0.5, 4, 0.01]}}}, %1,
            {"id": "eye", "components": {"camera": {"fieldOfView": 53.13, "aperture": 0.075, "focus": %2}}})",
                                     unlit, focus),
                              filled("{%1}", darkness)),
                    0, 16)
            .redAcross({0, 0, -4})
            .second;
    };
    // A pixel is 2 cm there, and the filter reaches two of them to each side.
    EXPECT_NEAR(widthWith(4), 0.54, 0.05);
    EXPECT_NEAR(widthWith(2) - widthWith(4), 0.48, 0.08);
}

std::string glassAndSolid() {
    return sceneText(R"({"id": "glass", "components": {"transform": {"position": [-1, 0, 0]},
        "obstacle": {"color": "#ff8000", "emission": 0.5, "opacity": 0.4, "size": [1, 1, 1]}}},
        {"id": "solid", "components": {"transform": {"position": [1, 0, 0]},
        "obstacle": {"color": "#ff8000", "emission": 0.5, "size": [1, 1, 1]}}}, )" +
                         frontCamera(4) + ',' + unlit,
                     R"({"ambientLight": 0, "exportTransparent": true, "exportSamples": 4})");
}

TEST(Transparency, AnExrIsPremultiplied) {
    const Shot shot(glassAndSolid());
    EXPECT_EQ(shot.at({0, 1.5, 0}), glm::vec4(0));
    EXPECT_EQ(shot.at({0, -1.5, 0}), glm::vec4(0));
    EXPECT_NEAR(shot.at({1, 0, 0}).a, 1, 0.001);
    EXPECT_NEAR(shot.at({1, 0, 0}).r, 0.5, 0.01);
    EXPECT_NEAR(shot.at({-1, 0, 0}).a, 0.4, 0.01);
    EXPECT_NEAR(shot.at({-1, 0, 0}).r, 0.2, 0.01);
}

TEST(Transparency, AdditiveParticlesKeepTheirLightInAnExr) {
    const Shot shot(sceneText(R"({"id": "a", "components": {"emitter": {"rate": 100, "speed": 0}}}, )" + frontCamera(2),
                              R"({"exportTransparent": true})"),
                    0.5);
    EXPECT_GT(shot.at({0, 0, 0}).r, 0.5);
    EXPECT_EQ(shot.at({0, 0, 0}).a, 0);
}

TEST(Transparency, APngHasStraightAlphaEvenAtEdges) {
    const Folder folder;
    const Outcome outcome = runProgram(
        "covey-player", {folder.write("a.json", glassAndSolid()), "--set", "settings.exportTransparent=false",
                         "--transparent", "--size", "100x100", "--screenshot", folder.path("a.png")});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const QImage picture(folder.path("a.png"));
    EXPECT_EQ(qAlpha(picture.pixel(50, 10)), 0);
    EXPECT_NEAR(qAlpha(picture.pixel(25, 50)), 102, 2);
    const QRgb solid = picture.pixel(75, 50);
    EXPECT_EQ(qAlpha(solid), 255);
    // The edge of the solid is in the middle of this pixel.
    const QRgb edge = picture.pixel(62, 50);
    EXPECT_NEAR(qAlpha(edge), 128, 70);
    for (const QRgb other : {picture.pixel(25, 50), edge}) {
        EXPECT_NEAR(qRed(other), qRed(solid), 3);
        EXPECT_NEAR(qGreen(other), qGreen(solid), 3);
    }
}

}  // namespace
}  // namespace covey::test
