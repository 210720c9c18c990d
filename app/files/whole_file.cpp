#include "app/files/whole_file.h"

namespace covey {

WholeFile::WholeFile(const QString& path) : file_(path), isSound_(file_.open(QIODevice::WriteOnly)) {}

bool WholeFile::write(std::string_view bytes) {
    // Qt 6.4 commits even if its last, buffered write fails, so that write is made and checked here.
    isSound_ = isSound_ && file_.write(bytes.data(), qint64(bytes.size())) == qint64(bytes.size()) && file_.flush();
    return isSound_;
}

std::optional<Problem> WholeFile::commit() {
    if (isSound_ && file_.commit()) return std::nullopt;
    return Problem{"", "cannot write the file: " + file_.errorString().toStdString()};
}

}  // namespace covey
