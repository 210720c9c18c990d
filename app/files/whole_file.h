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
    bool isSound_;
};

}  // namespace covey
