#include "app/files/images/panorama.h"

#include <gmock/gmock.h>

#include "app/files/images/exr_codec.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

class Panoramas : public testing::Test {
protected:
    Loaded<Panorama> read(std::string_view bytes) {
        return panoramaFile(*testAssets(), folder.write(QString("sky%1.hdr").arg(++count_), bytes).toStdString());
    }

    /// Of 64 by 32 pixels, which all differ.
    std::string exr() const {
        QImage image(64, 32, QImage::Format_RGBA32FPx4);
        for (int y = 0; y < 32; ++y)
            for (int x = 0; x < 64; ++x)
                reinterpret_cast<glm::vec4*>(image.scanLine(y))[x] = {x, y, x == 9 ? 1e30F : 100, 1};
        EXPECT_FALSE(
            saveExr(image.convertToFormat(QImage::Format_RGBA16FPx4), std::vector<float>(2048), folder.path("a.exr")));
        return folder.read("a.exr");
    }

    static Vec3 lightOf(const Loaded<Panorama>& panorama, int x, int y) {
        if (!panorama) throw std::runtime_error(describe(panorama.problems()));
        return (*panorama)->coarse.at<glm::vec4>(x, y);
    }

    Folder folder;
    /// One row of eight pixels in runs, which is twice as red as it is green.
    std::string runs = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\10\210\200\210\100\210\0\210\202"s;

private:
    int count_ = 0;
};

TEST_F(Panoramas, KeepLightThatIsBrighterThanWhite) {
    EXPECT_EQ(lightOf(read(exr()), 5, 7), Vec3(5, 7, 100));
    EXPECT_EQ(lightOf(read(exr()), 9, 7), Vec3(9, 7, 1000)) << "infinity";
    for (const std::string& bytes : {runs, "#?RGBE\r\n# typed\r\n\r\n-Y 1 +X 1\r\n\200\100\0\202"s}) {
        const Vec3 light = lightOf(read(bytes), 0, 0);
        EXPECT_NEAR(light.r, 2, 0.01);
        EXPECT_NEAR(light.g, 1, 0.01);
    }
}

TEST_F(Panoramas, OneThatIsCutAnywhereIsRefused) {
    for (const std::string& whole : {exr(), runs})
        for (std::size_t size = 4; size < whole.size(); size += 1 + whole.size() / 60)
            EXPECT_THAT(describe(read(whole.substr(0, size)).problems()), HasSubstr("cut short")) << size;
}

TEST_F(Panoramas, AHugeOrCutOneIsRefusedUnderACapOnMemory) {
    const auto withWindow = [&](std::int32_t last) {
        std::string bytes = exr();
        const std::size_t window = bytes.find("dataWindow\0box2i\0"s) + 21;
        for (const std::size_t at : {window + 8, window + 12}) std::memcpy(&bytes[at], &last, sizeof last);
        return bytes;
    };
    for (const auto& [bytes, message] : {std::pair(withWindow(100'000), "16384"),
                                         {withWindow(16'000), "cut short"},
                                         {"#?RADIANCE\n\n-Y 99999999999 +X 8\n", "16384"},
                                         {"#?RADIANCE\n\n-Y 16000 +X 16000\nabcd", "cut short"},
                                         {"\x89PNG", "neither"}}) {
        folder.write("sky.exr", bytes);
        const QString scene = folder.write("a.json", sceneText("", R"({"environment": "sky.exr"})"));
        const Outcome outcome = runInShell(R"(ulimit -v 400000; exec "$@")", "covey", {"validate", scene});
        EXPECT_THAT(outcome.out + outcome.err, testing::AllOf(HasSubstr("settings.environment"), HasSubstr(message)));
    }
}

}  // namespace
}  // namespace covey::test
