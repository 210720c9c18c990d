#include "app/shell/launch.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFontDatabase>
#include <QHostAddress>
#include <QIcon>
#include <QRegularExpression>
#include <iostream>
#include <variant>

#include "app/export/movie.h"
#include "app/export/pack/runtime.h"
#include "app/files/exit_status.h"
#include "core/base/version.h"

namespace covey {
namespace {

constexpr int largestWindow = 8192;

int wrongCall(const QString& message) {
    std::cerr << QString("%1: error: %2\nRun with --help for more information.\n")
                     .arg(QCoreApplication::applicationName(), message)
                     .toStdString();
    return exitWrongCall;
}

QSize sizeFrom(const QString& text) {
    const QRegularExpressionMatch match = QRegularExpression("^([0-9]+)[xX]([0-9]+)$").match(text);
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    return size.isEmpty() || size.width() > largestWindow || size.height() > largestWindow ? QSize() : size;
}

/// Returns what is wrong with them, if anything.
QString readPlayerOptions(const QCommandLineParser& parser, Launch& launch) {
    launch.input = parser.value("input");
    launch.movie = parser.value("record");
    if (parser.isSet("fps")) launch.fps = parser.value("fps").toDouble();
    for (const QString& setting : parser.values("set")) launch.settings.push_back(setting.toStdString());
    launch.isTransparent = parser.isSet("transparent");
    if (launch.isTransparent && !parser.isSet("screenshot") && !isSequence(launch.movie))
        return "--transparent: it needs --screenshot, or --record with a name that ends in .png or .exr";
    for (const QString option : {"input", "set", "record"})
        if (parser.isSet(option) && launch.scene.isEmpty()) return "--" + option + ": name the scene that it is for";
    if (!parser.isSet("record")) return launch.fps ? "--fps: it needs --record" : "";
    if (!launch.movie.endsWith(".mp4", Qt::CaseInsensitive) && !isSequence(launch.movie))
        return "--record: expected a name that ends in .mp4, .png or .exr, but found " + launch.movie;
    if (parser.isSet("screenshot") || parser.isSet("tick") || parser.isSet("cloth"))
        return "--record: it cannot be used with --screenshot, --tick or --cloth";
    const bool isRateSound = !launch.fps || (*launch.fps >= 0.001 && *launch.fps <= 1000);
    return isRateSound ? "" : "--fps: expected a number from 0.001 to 1000, but found " + parser.value("fps");
}

/// Likewise.
QString readInstallationOptions(const QCommandLineParser& parser, Launch& launch) {
    launch.isKiosk = parser.isSet("kiosk");
    launch.isFullScreen = launch.isFullScreen || launch.isKiosk;
    if (launch.isKiosk && launch.scene.isEmpty()) return "--kiosk: name the scene that it is for";
    if (launch.isKiosk && parser.isSet("tick"))
        return "--kiosk: it cannot be used with --tick, since nobody could start it";
    for (const QString option : {"kiosk", "osc", "osc-out"})
        if (parser.isSet(option) && (parser.isSet("screenshot") || parser.isSet("record")))
            return "--" + option + ": it cannot be used with --screenshot or --record";

    launch.oscPort = parser.value("osc").toUShort();
    if (parser.isSet("osc") && launch.oscPort == 0)
        return "--osc: expected a port from 1 to 65535, but found " + parser.value("osc");
    if (parser.isSet("osc-address") && !parser.isSet("osc")) return "--osc-address: it needs --osc";
    launch.oscAddress = parser.isSet("osc-address") ? parser.value("osc-address") : "127.0.0.1";
    if (QHostAddress(launch.oscAddress).isNull())
        return "--osc-address: expected an address of this computer, or 0.0.0.0 for all, but found " +
               launch.oscAddress;

    const QString out = parser.value("osc-out");
    launch.oscOutPort = out.section(':', -1).toUShort();
    launch.oscOutHost = out.contains(':') ? out.section(':', 0, -2).remove('[').remove(']') : "127.0.0.1";
    return parser.isSet("osc-out") && launch.oscOutPort == 0 ? "--osc-out: expected PORT or HOST:PORT, but found " + out
                                                             : "";
}

void declareOptions(QCommandLineParser& parser, const Program& program) {
    parser.setApplicationDescription(program.description);
    parser.addPositionalArgument("SCENE", "The scene file to open.", "[SCENE]");
    parser.addOptions(
        {{{"h", "help"}, "Prints this help."},
         {"version", "Prints the version."},
         {"fullscreen", "Starts on the full screen."},
         {"size", "The window's size in pixels, such as 1280x720.", "WxH"},
         {"cloth", "Where cloth is computed: cpu, which is exact, or gpu, which is not.", "cpu|gpu"},
         {"tick", "Starts paused at this tick.", "N"},
         {"quality", "Of the picture in the window: low or high. By default it suits the graphics driver.", "low|high"},
         {"screenshot",
          QString("Saves %1, prints the tick and the state's hash as JSON, and quits.")
              .arg(program.isPlayer ? "a still, as .png or .exr" : "the window"),
          "OUT.png"}});
    if (program.isPlayer)
        parser.addOptions(
            {{"input", "Replays input that was saved for this scene.", "FILE"},
             {"record",
              "Writes a video, or for OUT.png or OUT.exr a picture of each frame, as large as --size, and quits.",
              "OUT.mp4"},
             {"set", "Changes a field for this run, as in birds.agent.maxSpeed=12; repeatable.", "PATH=JSON"},
             {"transparent", "Leaves the sky and the ground out of a still or a sequence of pictures."},
             {"fps", "The frame rate of --record.", "F"},
             {"kiosk", "Plays on the full screen for ever, with no controls and a fixed camera. Ctrl+Q quits."},
             {"osc", "Takes properties, targets and events as OSC on this UDP port.", "PORT"},
             {"osc-address", "The address that --osc listens on. By default only this computer can reach it.",
              "ADDRESS"},
             {"osc-out", "Sends properties, targets, flocks and events as OSC.", "[HOST:]PORT"}});
}

/// Returns what is wrong, or nothing.
QString readPictureOptions(const QCommandLineParser& parser, const Program& program, Launch& launch) {
    if (parser.isSet("size") && !launch.size.isValid())
        return QString("--size: expected WxH, each from 1 to %1, but found %2")
            .arg(largestWindow)
            .arg(parser.value("size"));
    if (parser.isSet("screenshot") &&
        (!isSequence(launch.screenshot) || (isExrPath(launch.screenshot) && !program.isPlayer)))
        return QString("--screenshot: expected a name that ends in .png%1, but found %2")
            .arg(program.isPlayer ? " or .exr" : "", launch.screenshot);
    launch.quality = parser.value("quality");
    if (parser.isSet("quality") && launch.quality != "low" && launch.quality != "high")
        return "--quality: expected low or high, but found " + launch.quality;
    if (parser.isSet("tick")) {
        bool isNumber = false;
        launch.tick = parser.value("tick").toLongLong(&isNumber);
        if (!isNumber || launch.tick < 0)
            return "--tick: expected a whole number from 0, but found " + parser.value("tick");
    }
    return {};
}

/// The launch, or the exit status if there is nothing more to do.
std::variant<Launch, int> readCommandLine(int argc, char** argv, const Program& program) {
    const QCoreApplication withoutDisplay(argc, argv);
    QCommandLineParser parser;
    declareOptions(parser, program);
    if (!parser.parse(QCoreApplication::arguments())) return wrongCall(parser.errorText());
    if (parser.isSet("help") || parser.isSet("version")) {
        const QString text =
            parser.isSet("help") ? parser.helpText() : QCoreApplication::applicationName() + ' ' + version() + '\n';
        std::cout << text.toStdString();
        return exitDone;
    }
    if (parser.positionalArguments().size() > 1) return wrongCall("expected one scene at most");

    Launch launch{parser.positionalArguments().value(0), parser.value("screenshot"), std::nullopt,
                  sizeFrom(parser.value("size")),        parser.isSet("fullscreen"), {},
                  parser.value("cloth") == "gpu"};
    if (parser.isSet("cloth") && !launch.isClothOnGpu && parser.value("cloth") != "cpu")
        return wrongCall("--cloth: expected cpu or gpu, but found " + parser.value("cloth"));
    for (const auto read : {readPlayerOptions, readInstallationOptions})
        if (const QString fault = program.isPlayer ? read(parser, launch) : QString(); !fault.isEmpty())
            return wrongCall(fault);
    if (const QString fault = readPictureOptions(parser, program, launch); !fault.isEmpty()) return wrongCall(fault);
    return launch;
}

}  // namespace

int launch(int argc, char** argv, const Program& program, const std::function<int(const Launch&)>& run) {
    QCoreApplication::setApplicationName(program.name);
    const std::variant<Launch, int> request = readCommandLine(argc, argv, program);
    if (const int* status = std::get_if<int>(&request)) return *status;

    const QApplication application(argc, argv);
    keepDecimalPoints();
    QApplication::setApplicationVersion(version());
    QApplication::setDesktopFileName(program.name);
    QApplication::setWindowIcon(QIcon(":/covey/icons/covey.svg"));
    for (const QString& font : adoptOwnRuntime()) QFontDatabase::addApplicationFont(font);
    return run(std::get<Launch>(request));
}

}  // namespace covey
