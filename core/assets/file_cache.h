#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include "core/base/problem.h"

namespace covey {

/// Changes when a file does.
struct FileStamp {
    std::int64_t modified = 0;
    std::uintmax_t bytes = 0;

    /// Nothing unless the path, in UTF-8, is that of a plain file.
    static std::optional<FileStamp> of(const std::string& path);
    bool operator==(const FileStamp&) const = default;
};

/// The end of a message about a missing file. It is empty unless one is there whose path differs only in its case, as
/// happens to a scene from Windows or macOS.
std::string pathCaseHint(const std::string& path);
inline Problem noSuchFile(const std::string& path) { return {"", "there is no such file" + pathCaseHint(path)}; }

/// The path is in UTF-8.
Result<std::string> readBytes(const std::string& path, std::uintmax_t mostBytes);

template <class T>
using Loaded = Result<std::shared_ptr<const T>>;

/// What `load` makes of a file, which is read again only when it has changed. Any thread may ask.
/// A type that reads other files too has `isCurrent`, and says which in the `where` of its problem.
template <class T>
Loaded<T> cachedFile(const std::string& path, Loaded<T> (*load)(const std::string& path)) {
    constexpr std::size_t mostUnused = 64;
    static std::mutex mutex;
    static std::map<std::string, std::pair<FileStamp, Loaded<T>>> cache;

    const std::optional<FileStamp> stamp = FileStamp::of(path);
    if (!stamp) return noSuchFile(path);
    const std::lock_guard lock(mutex);
    if (const auto known = cache.find(path); known != cache.end() && known->second.first == *stamp) {
        const Loaded<T>& loaded = known->second.second;
        if constexpr (requires { (*loaded)->isCurrent(); }) {
            // What failed may have failed for want of a file beside it, which has come since.
            if (loaded ? (*loaded)->isCurrent() : loaded.problems().front().where.empty()) return loaded;
        } else {
            return loaded;
        }
    }
    if (cache.size() > mostUnused)
        std::erase_if(
            cache, [](const auto& entry) { return !entry.second.second || (*entry.second.second).use_count() == 1; });
    return cache.insert_or_assign(path, std::pair{*stamp, load(path)}).first->second.second;
}

}  // namespace covey
