#include <gtest/gtest.h>
#include <QDeadlineTimer>
#include <QFile>
#include <QProcess>

#include "app/audio/audio_controller.h"
#include "tests/support/programs.h"
#include "tests/support/scenes.h"

namespace covey::test {
namespace {

/// A PulseAudio server of the test's own, whose one device is a pipe.
class SoundServer {
public:
    explicit SoundServer(const QTemporaryDir& folder) : pipe_(folder.filePath("pipe")) {
        QFile::remove(pipe_);
        server_.start("pulseaudio", {"-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "-L",
                                     "module-pipe-sink use_system_clock_for_timing=yes file=" + pipe_, "-L",
                                     "module-native-protocol-unix socket=" + folder.filePath("socket")});
    }
    ~SoundServer() {
        for (QProcess* process : {&server_, &listener_}) {
            process->terminate();
            process->waitForFinished();
        }
    }
    SoundServer(const SoundServer&) = delete;
    SoundServer& operator=(const SoundServer&) = delete;

    /// Plays the chord, as a stage does with each picture, until the device gets something other than silence.
    bool hears(AudioController& audio, const ActiveVoices& activeVoices) {
        for (const QDeadlineTimer deadline(20'000); !deadline.hasExpired() && !server_.waitForFinished(10);) {
            audio.play(activeVoices);
            if (listener_.state() == QProcess::NotRunning && QFile::exists(pipe_)) listener_.start("cat", {pipe_});
            if (!listener_.waitForReadyRead(0)) continue;
            if (const QByteArray samples = listener_.readAll(); samples.count('\0') < samples.size()) return true;
        }
        return false;
    }

private:
    QString pipe_;
    QProcess server_;
    QProcess listener_;
};

TEST(AudioController, FindsADeviceThatComesLateAndOneThatComesBack) {
    const QTemporaryDir home;
    for (const char* folder : {"HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"})
        qputenv(folder, home.path().toLocal8Bit());
    qputenv("PULSE_SERVER", "unix:" + home.filePath("socket").toLocal8Bit());
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    ActiveVoices activeVoices;
    activeVoices.music.push_back({"a", projectPath("tests/fixtures/format-1/assets/tone.wav"), true, 1});

    AudioController audio(testAssets());
    audio.play(activeVoices);
    EXPECT_TRUE(audio.property("lacksDevice").toBool());
    EXPECT_TRUE(SoundServer(home).hears(audio, activeVoices));
    EXPECT_TRUE(SoundServer(home).hears(audio, activeVoices));
}

}  // namespace
}  // namespace covey::test
