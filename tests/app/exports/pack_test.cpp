#include <gmock/gmock.h>
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include "tests/support/programs.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

using testing::HasSubstr;

/// Scenes in folders of their own, each with a sprite that is called m.png.
class Packs : public testing::Test {
protected:
    QString sceneIn(const QString& place, const QString& name, const std::string& sprite) const {
        folder.write(place + "/m.png", sprite);
        return folder.write(place + '/' + name + ".covey.json",
                            soloText(R"("emitter": {"sprite": "m.png"})", R"({"exportFile": "../Documents/budget"})"));
    }
    Outcome pack(const QString& scene) const { return runProgram("covey", {"pack", scene, "-o", folder.path("pack")}); }
    std::string packedSprite(const QString& name) const {
        const Value scene = json(folder.read("pack/" + name + ".covey.json"));
        return folder.read("pack/" + QString::fromStdString(
                                         scene["entities"].items().at(0)["components"]["emitter"]["sprite"].text()));
    }
    QStringList assets() const { return QDir(folder.path("pack/assets")).entryList(QDir::Files); }

    Folder folder;
};

TEST_F(Packs, TwoScenesKeepTheirOwnFilesAndEachRenewsOnlyItsOwn) {
    // At first they have the same bytes, which must not tie one to the other.
    ASSERT_EQ(pack(sceneIn("one", "a", "first")).status, 0);
    ASSERT_EQ(pack(sceneIn("two", "b", "first")).status, 0);
    ASSERT_EQ(pack(sceneIn("two", "b", "second")).status, 0);
    EXPECT_EQ(packedSprite("a"), "first");
    ASSERT_EQ(pack(sceneIn("one", "a", "third")).status, 0);
    EXPECT_EQ(packedSprite("a"), "third");
    EXPECT_EQ(packedSprite("b"), "second");
    EXPECT_EQ(assets(), (QStringList{"2-m.png", "m.png"}));
}

TEST_F(Packs, AProjectsOwnAssetsStayInAnyCaseAndSoDoesACopyThatWasRetouched) {
    folder.write("pack/assets/M.png", "the project's");
    const QString scene = sceneIn("one", "a", "first");
    ASSERT_EQ(pack(scene).status, 0);
    EXPECT_EQ(assets(), (QStringList{"2-m.png", "M.png"}));
    folder.write("pack/assets/2-m.png", "retouched");
    ASSERT_EQ(pack(scene).status, 0);
    EXPECT_EQ(packedSprite("a"), "first");
    EXPECT_EQ(folder.read("pack/assets/M.png"), "the project's");
    EXPECT_EQ(folder.read("pack/assets/2-m.png"), "retouched");
}

TEST_F(Packs, NoFileOfTheProjectsIsSharedUnlessTheSceneUsesThatVeryOne) {
    folder.write("pack/assets/m.png", "first");
    ASSERT_EQ(pack(sceneIn("one", "a", "first")).status, 0);
    ASSERT_EQ(pack(folder.write("b.covey.json", soloText(R"("emitter": {"sprite": "pack/assets/m.png"})"))).status, 0);
    folder.write("pack/assets/m.png", "repainted");
    EXPECT_EQ(packedSprite("a"), "first");
    EXPECT_EQ(packedSprite("b"), "repainted");
}

TEST_F(Packs, ThatRunAtOnceTakeTurns) {
    std::array<QProcess, 6> packs;
    const auto nameOf = [](std::size_t at) { return QString::number(at); };
    for (std::size_t at = 0; at < packs.size(); ++at)
        sceneIn(nameOf(at), nameOf(at), std::string(1'000'000, char('a' + at)));
    for (std::size_t at = 0; at < packs.size(); ++at)
        packs.at(at).start(programPath("covey"),
                           {"pack", folder.path(QString("%1/%1.covey.json").arg(at)), "-o", folder.path("pack")});
    for (QProcess& each : packs) ASSERT_TRUE(each.waitForFinished() && each.exitCode() == 0);
    for (std::size_t at = 0; at < packs.size(); ++at) EXPECT_EQ(packedSprite(nameOf(at)).at(0), char('a' + at));
}

TEST_F(Packs, NoSceneOfTheSameNameIsReplacedButItsOwnUntouchedCopy) {
    const QString scene = sceneIn("one", "a", "first");
    const QString namesake = sceneIn("two", "a", "second");
    ASSERT_EQ(pack(scene).status, 0);
    const auto before = folder.contents();
    EXPECT_THAT(pack(namesake).err, HasSubstr("would replace a.covey.json"));
    EXPECT_EQ(folder.contents(), before);

    folder.write("pack/a.covey.json", "edited");
    EXPECT_EQ(pack(scene).status, 1);
    EXPECT_EQ(folder.read("pack/a.covey.json"), "edited");
}

TEST_F(Packs, HoldNoPathOfTheSenders) {
    ASSERT_EQ(pack(sceneIn("secret", "a", "first")).status, 0);
    for (const auto& [name, bytes] : folder.contents())
        EXPECT_TRUE(!name.starts_with("pack/") ||
                    !QString::fromStdString(bytes).contains(QRegularExpression("budget|secret")))
            << name;
}

TEST_F(Packs, AManifestOfVersionOneStillNamesWhatAPackMayRenew) {
    // The digest is BLAKE2b-160 of "old". Any Covey may renew what has the source "runtime".
    folder.write("pack/covey-pack.manifest", R"({"format": "covey-pack", "version": 1, "files":
        {"a.run": {"source": "runtime", "content": "45ff2d1453a8e18df0c6bf21b707a48b31c3be73"}}})");
    folder.write("pack/a.run", "old");
    ASSERT_EQ(
        runProgram("covey", {"pack", sceneIn("one", "a", "x"), "--with-player", "-o", folder.path("pack")}).status, 0);
    EXPECT_THAT(folder.read("pack/a.run"), testing::StartsWith("\177ELF"));
}

}  // namespace
}  // namespace covey::test
