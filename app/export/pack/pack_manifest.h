#pragma once

#include <QDir>
#include <map>
#include <string>
#include "core/base/problem.h"

namespace covey {

/// What packs have written into a folder. By it a pack renews its own files, and replaces nobody else's.
class PackManifest {
public:
    static constexpr const char* fileName = "covey-pack.manifest";

    /// Both are digests, so that a pack gives away no path of the computer that made it.
    struct Entry {
        std::string source;  ///< Of the path that the file was copied from.
        std::string content;
    };
    enum class Verdict : std::uint8_t {
        Write,  ///< Nothing is there, or an untouched copy from the same source is.
        Keep,   ///< An untouched copy with these bytes is there, or the source itself is.
        Taken,  ///< What is there is the user's, or comes from another source.
    };

    /// An empty one if the folder has none.
    static Result<PackManifest> of(const QDir& folder);

    /// The `source` of a copy of this file.
    static std::string sourceOf(const QString& path);

    /// `name` is a path in the folder.
    Verdict verdictOn(const QString& name, const Entry& wanted) const;
    void record(const QString& name, const Entry& written) { entries_[name] = written; }
    std::string text() const;

private:
    QDir folder_;
    std::map<QString, Entry> entries_;
};

}  // namespace covey
