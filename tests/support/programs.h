#pragma once

#include <QStringList>
#include <QTemporaryDir>
#include <map>
#include <string>
#include <string_view>

class QProcess;

namespace covey::test {

struct Outcome {
    int status = -1;  ///< -1 if it crashed or did not end.
    std::string out;
    std::string err;
};

QString programPath(const QString& name);
/// Runs one of the built programs, or the one at a full path, to its end.
Outcome runProgram(const QString& name, const QStringList& arguments);

/// Runs a shell script in which "$@" is the built program and its arguments.
Outcome runInShell(const QString& script, const QString& name, const QStringList& arguments);

/// Starts one of the built programs, and waits until it has made its work folder beside `output`.
void startUntilAtWork(QProcess& process, const QString& name, const QStringList& arguments, const QString& output);

QString samplePath(const QString& name);

/// A folder, with an awkward name, that goes away with its files.
class Folder {
public:
    Folder();

    QString path(const QString& name) const { return folder_.filePath(name); }
    /// Makes any folders that it needs. Returns the file's path.
    QString write(const QString& name, std::string_view bytes) const;
    std::string read(const QString& name) const;
    QStringList names() const;
    /// Every file, at any depth and hidden or not, with its bytes.
    std::map<std::string, std::string> contents() const;

private:
    QTemporaryDir folder_;
};

}  // namespace covey::test
