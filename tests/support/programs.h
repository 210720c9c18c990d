#pragma once

#include <QStringList>
#include <QTemporaryDir>
#include <string>
#include <string_view>

namespace covey::test {

struct Outcome {
    int status = -1;  ///< -1 if it crashed or did not end.
    std::string out;
    std::string err;
};

QString programPath(const QString& name);
/// Runs one of the built programs, or the one at a full path, to its end.
Outcome runProgram(const QString& name, const QStringList& arguments);

QString samplePath(const QString& name);

/// A folder, with an awkward name, that goes away with its files.
class Folder {
public:
    Folder();

    QString path(const QString& name) const { return folder_.filePath(name); }
    /// Returns the file's path.
    QString write(const QString& name, std::string_view bytes) const;
    std::string read(const QString& name) const;
    QStringList names() const;

private:
    QTemporaryDir folder_;
};

}  // namespace covey::test
