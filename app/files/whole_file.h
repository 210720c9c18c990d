#pragma once

#include <QSaveFile>
#include <optional>
#include <string_view>

#include <string>
#include "core/base/problem.h"

namespace covey {

inline constexpr qint64 maxFileBytes = qint64{256} << 20U;

/// `expected` is what messages call the file, such as "a scene file".
Result<std::string> readWholeFile(const QString& path, const std::string& expected, qint64 mostBytes = maxFileBytes);

/// Absolute, and with links followed as far as the path exists.
QString realPathOf(const QString& path);

/// Whether anything has this path, even a link that leads nowhere.
bool isOccupied(const QString& path);

/// Short text that differs for different bytes.
std::string digestOf(std::string_view bytes);
/// The same for a file's bytes. Empty unless it is a plain file that can be read.
std::string digestOfFile(const QString& path);

/// Why a write has just failed. It reads `errno`, since Qt and libsndfile lose the cause on the way.
Problem lastWriteFailure();

/// Writes a file whole or not at all: an older one stays as it was until `commit` succeeds.
class WholeFile {
public:
    explicit WholeFile(const QString& path);

    /// False once anything has failed.
    bool write(std::string_view bytes);
    /// For a library that writes by itself; below 0 if the file could not be made.
    int descriptor() const { return file_.handle(); }
    /// What went wrong, at any step.
    std::optional<Problem> commit();

private:
    QSaveFile file_;
    std::optional<Problem> failure_;
};

}  // namespace covey
