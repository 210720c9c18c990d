#include <gtest/gtest.h>

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    // Nothing of the user's is read or changed, and the programs that tests start inherit the same.
    const QTemporaryDir home;
    for (const char* folder : {"XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(folder, home.path().toLocal8Bit());
    // The tests share compiled shaders and QML, as a user's later starts do.
    qputenv("XDG_CACHE_HOME", COVEY_UI_CACHE_DIR);
    // Mesa's own threads would only fight the other tests for the cores.
    qputenv("LP_NUM_THREADS", "0");
    qputenv("QT_QPA_PLATFORM", "xcb");
    qputenv("PULSE_SERVER", "unix:" + home.filePath("none").toLocal8Bit());
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    // Any warning, from QML, a shader or Qt itself, fails the test that is running.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
        if (type != QtDebugMsg && type != QtInfoMsg) ADD_FAILURE() << message.toStdString();
    });
    return RUN_ALL_TESTS();
}
