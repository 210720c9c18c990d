#include <gmock/gmock.h>
#include <plist/plist.h>
#include <zlib.h>
#include <glm/trigonometric.hpp>

#include "core/base/random.h"
#include "core/io/import/emitters/emitter_file.h"
#include "core/present/seen_particles.h"
#include "core/schema/json/json_writer.h"
#include "core/sim/particles.h"
#include "tests/support/near.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

Result<Value> imported(std::string_view bytes) {
    return importEmitter(bytes,
                         {[](const std::string& name) -> Result<FoundTexture> {
                              if (name == "wide.png") return FoundTexture{"/art/wide.png", {200, 100}};
                              return Problem{"", "it is missing"};
                          },
                          [](std::string_view image) { return Result(FoundTexture{"data:" + std::string(image)}); }});
}

std::string faultsOf(std::string_view bytes) { return describe(imported(bytes).problems()); }
std::string fieldOf(std::string_view bytes, std::string_view key) {
    return writeJsonLine((*imported(bytes))["emitter"][key]);
}

World runImported(std::string_view bytes, std::int64_t ticks) {
    return run(load(sceneText(filled(R"({"id": "a", "components": %1})", writeJsonLine(*imported(bytes))))), ticks);
}

std::string uid(int object) { return filled("<dict><key>CF$UID</key><integer>%1</integer></dict>", object); }

std::string reals(const std::vector<std::pair<std::string, double>>& numbers) {
    std::string text;
    for (const auto& [key, number] : numbers) text += filled("<key>%1</key><real>%2</real>", key, number);
    return text;
}

/// Its root is object 1 and its class is object 2; `more` follow.
std::string archiveOf(const std::string& fields, const std::string& more = "", const char* kind = "SKEmitterNode") {
    return filled(
        "<plist><dict><key>$top</key><dict><key>root</key>%1</dict><key>$objects</key><array><string>$null</string>"
        "<dict><key>$class</key>%2%3</dict><dict><key>$classname</key><string>%4</string></dict>%5</array></dict></"
        "plist>",
        uid(1), uid(2), fields, kind, more);
}

std::string asBinary(const std::string& xml) {
    plist_t root = nullptr;
    plist_from_xml(xml.data(), std::uint32_t(xml.size()), &root);
    char* bytes = nullptr;
    std::uint32_t size = 0;
    plist_to_bin(root, &bytes, &size);
    std::string binary(bytes, size);
    plist_to_bin_free(bytes);
    plist_free(root);
    return binary;
}

std::string flame() {
    return archiveOf(reals({{"_birthrate", 455.28},
                            {"_lifetime", 2.5},
                            {"_lifetimeVariance", 1},
                            {"_emissionAngle", 1.56},
                            {"_emissionAngleVariance", 0.35},
                            {"_startSpeed", 100},
                            {"_startSpeedVariance", 50},
                            {"_startScale", 0.5},
                            {"_startScaleVariance", 0.4},
                            {"_scaleSpeed", -0.5},
                            {"_startOpacity", 0.8},
                            {"_startOpacityVariance", 0.2},
                            {"_particleBlendMode", 1}}) +
                     "<key>_startPositionVariance</key><string>{55.65, 5}</string>");
}

std::string pexOf(const std::string& settings) {
    return "<particleEmitterConfig><maxParticles value='500'/>" + settings + "</particleEmitterConfig>";
}

/// As base64.
std::string packed(const std::string& bytes) {
    const std::vector<Bytef> in(bytes.begin(), bytes.end());
    uLongf size = compressBound(in.size());
    std::vector<Bytef> out(size);
    compress(out.data(), &size, in.data(), in.size());
    const std::string raw(out.begin(), out.begin() + std::ptrdiff_t(size));
    plist_t data = plist_new_data(raw.data(), raw.size());
    char* xml = nullptr;
    std::uint32_t length = 0;
    plist_to_xml(data, &xml, &length);
    const std::string text(xml, length);
    plist_to_xml_free(xml);
    plist_free(data);
    return text.substr(text.find("<data>") + 6, text.find("</data>") - text.find("<data>") - 6);
}

/// A binary list of arrays, each of which holds the next twice. The last holds the one at `lastHolds`, if that is
/// given.
std::string nestedArrays(int count, std::optional<char> lastHolds) {
    std::string bytes = "bplist00";
    std::string offsets;
    for (int array = 0; array < count; ++array) {
        offsets += char(bytes.size());
        const char next = array + 1 < count ? char(array + 1) : lastHolds.value_or(0);
        bytes += array + 1 < count || lastHolds ? std::string{'\xa2', next, next} : "\xa0";
    }
    std::string trailer(32, '\0');
    trailer[6] = trailer[7] = 1;
    trailer[15] = char(count);
    trailer[31] = char(bytes.size());
    return bytes + offsets + trailer;
}

}  // namespace

TEST(SpriteKitImport, RangesAreHalfEitherWayAndAFireBurnsUpward) {
    EXPECT_EQ(*imported(asBinary(flame())), *imported(flame()));
    EXPECT_EQ(fieldOf(flame(), "lifetime"), "[2, 3]");
    EXPECT_EQ(fieldOf(flame(), "speed"), "[0.75, 1.25]");
    EXPECT_EQ(fieldOf(flame(), "size"), "[0.192, 0.448]");
    EXPECT_EQ(fieldOf(flame(), "growthRate"), "-0.32");
    EXPECT_EQ(fieldOf(flame(), "opacity"), "[0.7, 0.9]");
    EXPECT_EQ(fieldOf(flame(), "boxSize"), "[0.5565, 0.05, 0]");
    const World world = runImported(flame(), 300);
    EXPECT_NEAR(double(world.particleCount()), 455.28 * 2.5, 30);
    float widest = 0;
    for (const Particle& particle : particlesOf(world).living()) {
        ASSERT_EQ(particle.position.z, 0);
        widest = std::max(widest, std::abs(std::atan2(particle.velocity.y, particle.velocity.x) - 1.56F));
    }
    EXPECT_NEAR(widest, 0.175, 0.002);
}

TEST(SpriteKitImport, SequencesOverrideAndMayStep) {
    const auto sequence = [](int mode, const char* values) {
        return filled(
            "<dict><key>_interpolationMode</key><integer>%1</integer><key>_times</key><dict><key>NS.objects</"
            "key><array><real>0</real><real>0.5</real></array></dict>"
            "<key>_values</key><dict><key>NS.objects</key><array>%2</array></dict></dict>",
            mode, values);
    };
    // The colors are "1 0 0" and a white of "1 0.4".
    const std::string file =
        archiveOf(reals({{"_lifetime", 1}, {"_startScale", 9}}) + "<key>_particleScaleSequence</key>" + uid(3) +
                      "<key>_particleColorSequence</key>" + uid(4),
                  sequence(1, "<real>1</real><real>2</real>") +
                      sequence(3,
                               "<dict><key>NSRGB</key><data>MSAwIDAA</data></dict><dict><key>NSWhite</"
                               "key><data>MSAwLjQA</data></dict>"));
    EXPECT_EQ(fieldOf(file, "size"), "0.64");
    EXPECT_EQ(fieldOf(file, "sizeOverLife"), "[[0, 1], [0.5, 2]]");
    EXPECT_EQ(fieldOf(file, "colorOverLife"),
              R"([[0, "#ff0000"], [0.5, "#ff0000"], [0.5, "#ffffff66"], [1, "#ffffff66"]])");
}

TEST(SpriteKitImport, WarnsOfWhatIsLostOrOutOfRange) {
    EXPECT_THAT(faultsOf(archiveOf(reals({{"_lifetime", 1}, {"_birthrate", -5}, {"_fieldBitMask", 1}}))),
                testing::AllOf(HasSubstr("warning: rate: the file's value is out of range"),
                               HasSubstr("warning: _fieldBitMask"), HasSubstr(R"(the built-in "dot" stands in)")));
}

TEST(DesignerImport, VariancesAreWholeEitherWayAndAPexIsYDown) {
    const std::string file = pexOf(
        "<PARTICLELIFESPAN value='2'/><particleLifespanVariance value='0,5'/><speed value='90'/><speedVariance "
        "value='30'/>"
        "<angle value='270'/><angleVariance value='15'/><gravity x='10' y='200'/><texture name='wide.png'/><wobble "
        "value='3'/>");
    EXPECT_EQ(fieldOf(file, "rate"), "250");
    EXPECT_EQ(fieldOf(file, "lifetime"), "[1.5, 2.5]");
    EXPECT_EQ(fieldOf(file, "speed"), "[0.6, 1.2]");
    EXPECT_EQ(fieldOf(file, "spread"), "30");
    EXPECT_EQ(fieldOf(file, "acceleration"), "[0.1, -2, 0]");
    EXPECT_TRUE((*imported(file))["emitter"]["aspect"].isNull()) << "the sprite keeps its shape";
    EXPECT_GT(particlesOf(runImported(file, 2)).living().at(0).velocity.y, 0.5F);
    EXPECT_THAT(faultsOf(file), testing::EndsWith("warning: wobble: this is not carried over\n"));
    EXPECT_EQ(*imported("\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- a note -->\r\n" + file), *imported(file));
}

TEST(DesignerImport, ARadialPlistRunsFromItsMaxRadiusToItsMin) {
    const std::string file = filled("<plist><dict>%1</dict></plist>", reals({{"maxParticles", 1},
                                                                             {"emissionRate", 6000},
                                                                             {"particleLifespan", 2},
                                                                             {"emitterType", 1},
                                                                             {"maxRadius", 300},
                                                                             {"minRadius", 100},
                                                                             {"rotatePerSecond", 90},
                                                                             {"startParticleSize", 60},
                                                                             {"finishParticleSize", 20}}));
    const World world = runImported(file, 60);
    std::vector<SeenParticle> particles = seenOf(world);
    ASSERT_EQ(particles.size(), 1);
    EXPECT_TRUE(isNear(particles[0].position, {0, -2, 0}, 1e-3F));
    EXPECT_NEAR(particles[0].size, 0.4, 1e-3);
}

namespace {

std::string plistOf(const std::vector<std::pair<std::string, double>>& numbers, const std::string& more = "") {
    return filled("<plist><dict>%1%2%3</dict></plist>", reals({{"maxParticles", 1}, {"emissionRate", 6000}}),
                  reals(numbers), more);
}

}  // namespace

TEST(DesignerImport, APlistDrawsItsTextureOnASquare) {
    EXPECT_EQ(fieldOf(plistOf({}, "<key>textureFileName</key><string>wide.png</string>"), "aspect"), "2");
}

TEST(DesignerImport, AMinRadiusOfMinusOneKeepsTheRadius) {
    const World world = runImported(plistOf({{"particleLifespan", 2},
                                             {"emitterType", 1},
                                             {"maxRadius", 100},
                                             {"minRadius", -1},
                                             {"rotatePerSecond", 90}}),
                                    60);
    EXPECT_TRUE(isNear(particlesOf(world).living().at(0).position, {0, -1, 0}, 1e-3F));
}

TEST(DesignerImport, RelativeAndGroupedParticlesAreLocal) {
    for (const double type : {1, 2}) EXPECT_EQ(fieldOf(plistOf({{"positionType", type}}), "space"), R"("local")");
    EXPECT_TRUE((*imported(plistOf({{"positionType", 0}})))["emitter"]["space"].isNull());
}

TEST(DesignerImport, EmbeddedImagesAreUnpackedWithinALimit) {
    const auto withImage = [](const std::string& data) {
        return pexOf("<particleLifespan value='1'/><texture name='a.png' data='" + data + "'/>");
    };
    EXPECT_EQ(fieldOf(withImage(packed("picture")), "sprite"), R"("data:picture")");
    EXPECT_THAT(faultsOf(withImage(packed("picture").substr(0, 13))),
                HasSubstr("stands in: the data in the file is corrupt"));
    EXPECT_THAT(faultsOf(withImage(packed(std::string(maxEmitterFileBytes + 9, 'x')))),
                HasSubstr("stands in: it unpacks to more than the limit of 16 MiB"));
}

TEST(EmitterImport, SaysWhatIsWrongWithAFile) {
    const std::string binary = asBinary(flame());
    for (std::size_t size = 6; size < binary.size(); size += 7)
        ASSERT_THAT(faultsOf(binary.substr(0, size)), HasSubstr("truncated")) << size;
    EXPECT_THAT(faultsOf(flame().substr(0, 300)), HasSubstr("truncated"));
    EXPECT_THAT(faultsOf(archiveOf("", "", "SKScene")), HasSubstr("holds a SpriteKit scene"));
    EXPECT_THAT(faultsOf("<plist><dict><key>CFBundleName</key><string>App</string></dict></plist>"),
                HasSubstr("not an emitter"));
    EXPECT_THAT(faultsOf("hello"), HasSubstr("not an emitter file"));
    EXPECT_THAT(faultsOf(asBinary(archiveOf("<key>_children</key>" + uid(3), "<array>" + uid(1) + "</array>"))),
                HasSubstr("has a cycle"));
    EXPECT_THAT(faultsOf(archiveOf("<key>_particleTexture</key>" + uid(9))), HasSubstr("object 9, which it lacks"));
    EXPECT_THAT(faultsOf(nestedArrays(3, 1)), HasSubstr("has a cycle"));
    EXPECT_THAT(faultsOf(nestedArrays(38, std::nullopt)), HasSubstr("more than 50000 values"));
    EXPECT_THAT(faultsOf(pexOf("<speed value='fast'/>")),
                HasSubstr(R"(error: speed: expected a number, but found "fast")"));
}

TEST(EmitterImport, WhateverDamagedFileIsAcceptedRuns) {
    Random random(1, "import", "test");
    int accepted = 0;
    for (int round = 0; round < 1000; ++round) {
        std::string bytes = asBinary(flame());
        for (int i = 0; i < 3; ++i) bytes[random.bits() % bytes.size()] = char(random.bits());
        if (!imported(bytes)) continue;
        ++accepted;
        runImported(bytes, 1);
    }
    EXPECT_GT(accepted, 30);
}

}  // namespace covey::test
