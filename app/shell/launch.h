#pragma once

#include <QSize>
#include <QString>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace covey {

/// What the editor or the player was asked for on its command line.
struct Launch {
    QString scene;
    QString screenshot;
    std::optional<std::int64_t> tick;
    QSize size;
    bool isFullScreen = false;
    QString input;
    bool isClothOnGpu = false;
    QString movie;
    std::optional<double> fps;
    std::vector<std::string> settings;  ///< Each is PATH=JSON.
    bool isTransparent = false;
    QString quality;  ///< Empty, "low" or "high".
    bool isKiosk = false;
    std::uint16_t oscPort = 0;  ///< To listen on, or 0.
    QString oscAddress;
    QString oscOutHost;
    std::uint16_t oscOutPort = 0;  ///< To send to, or 0.
};

struct Program {
    QString name;
    QString description;
    bool isPlayer = false;  ///< Whether it has --input, --set, --record, --kiosk and the options that go with those.
};

/// The `main` of a program with a window. It answers --help, --version and a wrong call without needing a display;
/// otherwise it makes the application and returns what `run` does.
int launch(int argc, char** argv, const Program& program, const std::function<int(const Launch&)>& run);

}  // namespace covey
