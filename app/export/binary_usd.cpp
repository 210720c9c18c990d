#include "app/export/binary_usd.h"

#include <QProcess>
#include <QStandardPaths>

#include "core/io/export/usd/usd.h"

namespace covey {

std::optional<Problem> lackOfUsdcat() {
    if (!QStandardPaths::findExecutable("usdcat").isEmpty()) return std::nullopt;
    return Problem{
        "",
        "a .usdc is written by OpenUSD's program usdcat, which is not on the PATH; install OpenUSD, or export a .usda"};
}

Result<BakeNotes> writeBinaryUsd(Runner& runner, const BakeRange& range, const EntityFilter& only, FileSink& sink) {
    if (const std::optional<Problem> lack = lackOfUsdcat()) return *lack;
    sink.divertTo("text.usda");
    Result<BakeNotes> notes = writeUsd(runner, range, only, sink);
    const QFileInfo text(sink.endDiversion());
    if (!notes) return notes;

    // It runs in the working folder, since USD reads some characters of a path as marks of its own.
    QProcess usdcat;
    usdcat.setWorkingDirectory(text.path());
    usdcat.setProcessChannelMode(QProcess::MergedChannels);
    usdcat.start(QStandardPaths::findExecutable("usdcat"), {text.fileName(), "-o", "binary.usdc"});
    try {
        while (usdcat.state() != QProcess::NotRunning && !usdcat.waitForFinished(50)) sink.report(0.99);
    } catch (const ExportStopped&) {
        usdcat.kill();
        usdcat.waitForFinished();
        throw;
    }
    QFile binary(text.dir().filePath("binary.usdc"));
    if (usdcat.exitStatus() != QProcess::NormalExit || usdcat.exitCode() != 0 || !binary.open(QIODevice::ReadOnly)) {
        const QString said = QString::fromLocal8Bit(usdcat.readAll()).trimmed().right(400);
        return Problem{"", "usdcat failed: " + (said.isEmpty() ? usdcat.errorString() : said).toStdString()};
    }
    while (!binary.atEnd()) {
        const QByteArray piece = binary.read(qint64{1} << 20U);
        if (piece.isEmpty()) return lastWriteFailure();
        sink.write({piece.constData(), std::size_t(piece.size())});
    }
    return notes;
}

}  // namespace covey
