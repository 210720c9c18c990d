// The player as it stands in a gallery or a shop: a kiosk, OSC and gamepads.

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <gmock/gmock.h>
#include <QNetworkDatagram>
#include <QQuickWindow>

#include "app/player/player.h"
#include "tests/support/near.h"
#include "tests/support/programs.h"
#include "tests/support/trial.h"
#include "tests/ui/driver.h"

namespace covey::test {
namespace {

constexpr const char* exhibitText = R"(
    {"id": "hand"},
    {"id": "hero", "components": {"agent": {"plane": "xz"}, "controller": {"buttons": [{"id": "fire", "keys": ["E"]}]},
        "stateMachine": {"states": [{"id": "idle"}, {"id": "firing"}],
            "transitions": [{"from": "idle", "to": "firing", "when": [{"type": "input", "button": "fire"}]}]}}},
    {"id": "moths", "components": {"spawner": {"count": 5}, "agent": {"maxSpeed": "$pace"},
        "properties": {"values": [{"id": "pace", "value": 1, "max": 6, "exposed": true}]},
        "behavior": {"goals": [{"id": "g", "type": "seek", "target": "hand"}]},
        "stateMachine": {"states": [{"id": "calm"}, {"id": "scared"}],
            "transitions": [{"from": "calm", "to": "scared", "when": [{"type": "event", "event": "clap"}]}]}}},
    {"id": "eye", "components": {"transform": {"position": [0, 20, 20], "rotation": [-45, 0, 0]}, "camera": {}}})";

class Exhibit {
public:
    explicit Exhibit(bool isKiosk) : player(isKiosk) {}

    void open(const std::string& text = sceneText(exhibitText, R"({"events": ["clap"]})")) {
        file = folder.write("a.covey.json", text);
        ASSERT_EQ(describe(player.open(file)), "");
        waitUntil([&] { return player.playback()->snapshot() && shown().tick > 2; }, "the scene");
    }
    const DrawList& shown() { return *player.playback()->snapshot()->list; }
    bool hasHad(std::string_view entity, std::string_view detail) {
        return std::ranges::any_of(player.playback()->events().events(), [&](const LoggedEvent& event) {
            return event.entity == entity && event.detail == detail;
        });
    }
    /// Pauses, saves the input, and replays it with the command.
    void expectAReplay() {
        user.press(Qt::Key_Escape);
        user.settle();
        const QString input = folder.path("a.input.json");
        user.press(QKeySequence("Ctrl+S"));
        user.chooseFile(input);
        waitUntil([&] { return QFile::exists(input); }, "the input file");
        const Outcome replay =
            runProgram("covey", {"simulate", file, "--input", input, "--ticks", QString::number(shown().tick)});
        ASSERT_EQ(replay.err, "");
        EXPECT_EQ(json(replay.out)["hash"].text(), player.playback()->report().totals.hash);
    }

    Folder folder;
    QString file;
    Player player;
    Driver user{"Covey/Player/PlayerWindow.qml", player, *player.playback()};
};

TEST(Kiosk, HasNoControlsAndNoWayOutButIsStillPlayed) {
    Exhibit exhibit(true);
    exhibit.open();
    Driver& user = exhibit.user;
    user.window().showFullScreen();
    const AffineTransform eye = exhibit.player.playback()->camera()->view().eye;
    for (const char* keys : {"Esc", "Esc", "F", "F11", "Space", "R", "Ctrl+O", "Ctrl+E", "Ctrl+S"})
        user.press(QKeySequence(keys));
    user.drag({100, 100}, {400, 200});
    user.scroll({300, 300}, 3);
    EXPECT_EQ(user.window().windowState(), Qt::WindowFullScreen);
    EXPECT_TRUE(exhibit.player.playback()->isPlaying());
    EXPECT_FALSE(exhibit.player.prompt()->isOpen());
    EXPECT_EQ(exhibit.player.playback()->camera()->view().eye.origin, eye.origin);
    EXPECT_EQ(user.find("slider 0"), nullptr);

    user.hold(Qt::Key_D);
    waitUntil([&] { return membersOf(exhibit.shown(), "hero")[0].position.x > 1; }, "the hero to move");
}

TEST(Kiosk, BeginsAgainAtTheEnd) {
    Exhibit exhibit(true);
    exhibit.open(soloText(R"("agent": {})", R"({"duration": 0.7})"));
    std::int64_t last = 0;
    waitUntil([&] { return std::exchange(last, exhibit.shown().tick) > exhibit.shown().tick; }, "a restart");
    EXPECT_TRUE(exhibit.player.playback()->isPlaying());
}

TEST(Osc, DrivesARunThatReplaysAndReportsIt) {
    Exhibit exhibit(false);
    QUdpSocket desk;
    ASSERT_TRUE(desk.bind(QHostAddress::LocalHost, 0));
    OscLink& osc = exhibit.player.osc();
    ASSERT_FALSE(osc.listen(QHostAddress::LocalHost, 0));
    ASSERT_FALSE(osc.sendTo("127.0.0.1", desk.localPort()));
    std::map<std::string, OscMessage> heard;
    QObject::connect(&desk, &QUdpSocket::readyRead, &desk, [&] {
        while (desk.hasPendingDatagrams())
            for (const OscMessage& message : decodeOsc(desk.receiveDatagram().data().toStdString()))
                heard[message.address] = message;
    });
    exhibit.open();
    EXPECT_NE(exhibit.user.find("slider 0"), nullptr);
    for (const std::string& packet :
         {std::string("junk"), encodeOsc({"/covey/target/hand", {9, 2.0, -3.0}}),
          encodeOsc({"/covey/property/moths/pace", {99.0}}), encodeOsc({"/covey/event/clap"})})
        desk.writeDatagram(QByteArray::fromStdString(packet), QHostAddress::LocalHost, osc.port());
    waitUntil([&] { return membersOf(exhibit.shown(), "moths")[0].position.x > 7; }, "the moths to follow");
    EXPECT_TRUE(exhibit.hasHad("moths", "scared"));
    exhibit.expectAReplay();

    using Arguments = std::vector<OscMessage::Argument>;
    EXPECT_EQ(heard["/covey/target/hand"].arguments, (Arguments{9.0, 2.0, -3.0}));
    EXPECT_EQ(heard["/covey/property/moths/pace"].arguments, Arguments{6.0});
    EXPECT_EQ(heard["/covey/flock/moths"].arguments.at(0), OscMessage::Argument(5.0));
    EXPECT_EQ(heard["/covey/event/enter"].arguments.at(2), OscMessage::Argument("scared"));
}

TEST(Osc, PacketsAreAsTheSpecificationHasThem) {
    using namespace std::string_literals;
    const std::string packet = "/a/b\0\0\0\0,ifs\0\0\0\0\0\0\0\x07\x3f\xc0\0\0hi\0\0"s;
    EXPECT_EQ(encodeOsc({"/a/b", {7, 1.5, "hi"}}), packet);
    const std::string element = "\0\0\0\x1c"s + packet;
    const std::string bundle = "#bundle\0\0\0\0\0\0\0\0\1"s + element + element;
    EXPECT_EQ(decodeOsc(bundle), std::vector<OscMessage>(2, {"/a/b", {7.0, 1.5, "hi"}}));
    for (std::size_t size = 0; size < bundle.size(); ++size)
        EXPECT_EQ(decodeOsc(bundle.substr(0, size)).size(), size < 48 ? 0 : 1) << size;
}

TEST(Osc, WhatMeansNothingToTheSceneSaysWhy) {
    const LoadedScene scene = load(sceneText(exhibitText, R"({"events": ["clap"]})"));
    for (const auto& [message, reason] : std::vector<std::pair<OscMessage, std::string>>{
             {{"/fader1", {1.0}}, "expected /covey/"},
             {{"/covey/target/foot", {1.0, 2.0, 3.0}}, "no such entity"},
             {{"/covey/target/moths", {1.0, 2.0, 3.0}}, "without members"},
             {{"/covey/target/hand", {1.0, 2.0}}, "three numbers"},
             {{"/covey/target/hand", {1.0, 2.0, double(NAN)}}, "only numbers"},
             {{"/covey/property/moths/size", {1.0}}, "no such property"},
             {{"/covey/event/calp"}, "no such event"},
             {{"/covey/event/contact"}, "not an event that can be sent"}})
        EXPECT_THAT(describe(commandOfOsc(message, *scene.resolved).problems()), testing::HasSubstr(reason));
}

TEST(Gamepads, DriveAControllerInARunThatReplays) {
    Exhibit exhibit(false);
    exhibit.open();
    ASSERT_EQ(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0);
    SDL_Joystick* pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    ASSERT_NE(pad, nullptr);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    waitUntil([&] { return membersOf(exhibit.shown(), "hero")[0].position.z < -1; }, "the hero to go up the screen");
    EXPECT_NEAR(membersOf(exhibit.shown(), "hero")[0].position.x, 0, 1e-3);
    EXPECT_TRUE(exhibit.hasHad("hero", "firing"));

    // One that is pulled out must not stay held.
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    waitUntil([&] { return glm::length(membersOf(exhibit.shown(), "hero")[0].velocity) < 0.01F; }, "the hero to stop");
    exhibit.expectAReplay();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

}  // namespace
}  // namespace covey::test
