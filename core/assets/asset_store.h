#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include "core/assets/asset_reader.h"
#include "core/base/type_key.h"

namespace covey {

template <class T>
using Loaded = Result<std::shared_ptr<const T>>;

/// The assets of a document or a run, each loaded once, and all that is costly to derive from them. What is in use
/// stays, and a few more for an undo to find. Any thread may ask. A tick asks only for navigation meshes and their
/// tiles.
class AssetStore {
public:
    explicit AssetStore(std::shared_ptr<AssetReader> reader = std::make_shared<AssetReader>())
        : reader_(std::move(reader)) {}

    /// What `load` makes of a file. It runs again only once that file has changed, or another that it asked about.
    /// About `spare` of this type are kept while nothing uses them.
    template <class T>
    Loaded<T> file(const std::string& path, Loaded<T> (*load)(const std::string& path, AssetReader& reader),
                   std::size_t spare = 64) {
        auto& cache = cacheOf<Cache<std::string, LoadedFile<T>>>();
        const std::lock_guard lock(cache.mutex);
        if (const auto known = cache.entries.find(path);
            known != cache.entries.end() && areCurrent(known->second.stamps))
            return known->second.value;
        WatchingReader reader(*reader_);
        if (!reader.stampOf(path)) return noSuchFile(path);
        cache.trim(spare, [](const LoadedFile<T>& entry) { return !entry.value || (*entry.value).use_count() == 1; });
        Loaded<T> value = load(path, reader);
        cache.entries.insert_or_assign(path, LoadedFile<T>{value, std::move(reader.stamps)});
        return value;
    }

    /// What `make` returns, which is a shared pointer and depends on the key alone. About `spare` of this type are kept
    /// while nothing uses them.
    template <class T, class Key, class Make>
    std::shared_ptr<const T> derived(const Key& key, std::size_t spare, const Make& make) {
        auto& cache = cacheOf<Cache<Key, std::shared_ptr<const T>>>();
        const std::lock_guard lock(cache.mutex);
        if (const auto known = cache.entries.find(key); known != cache.entries.end()) return known->second;
        cache.trim(spare, [](const std::shared_ptr<const T>& entry) { return entry.use_count() <= 1; });
        return cache.entries.emplace(key, make()).first->second;
    }

private:
    using Stamps = std::map<std::string, std::optional<FileStamp>>;

    /// Notes each file that a loader asks about, as it was at that moment.
    struct WatchingReader : AssetReader {
        explicit WatchingReader(AssetReader& reader) : inner(&reader) {}

        std::optional<FileStamp> stampOf(const std::string& path) override {
            return stamps.try_emplace(path, inner->stampOf(path)).first->second;
        }
        Result<std::string> read(const std::string& path, std::uintmax_t mostBytes) override {
            stampOf(path);
            return inner->read(path, mostBytes);
        }
        Result<std::shared_ptr<const FileReader>> open(const std::string& path) override {
            stampOf(path);
            return inner->open(path);
        }

        AssetReader* inner;
        Stamps stamps;
    };

    template <class T>
    struct LoadedFile {
        Loaded<T> value;
        Stamps stamps;
    };

    /// Each has its own lock, so that making one type of asset may ask for another.
    template <class Key, class Entry>
    struct Cache {
        template <class IsUnused>
        void trim(std::size_t spare, const IsUnused& isUnused) {
            if (entries.size() <= sizeAfterTrim + spare) return;
            std::erase_if(entries, [&](const auto& entry) { return isUnused(entry.second); });
            sizeAfterTrim = entries.size();
        }

        std::mutex mutex;
        std::map<Key, Entry> entries;
        std::size_t sizeAfterTrim = 0;
    };

    template <class T>
    T& cacheOf() {
        const std::lock_guard lock(mutex_);
        std::shared_ptr<void>& cache = caches_[typeKey<T>()];
        if (!cache) cache = std::make_shared<T>();
        return *static_cast<T*>(cache.get());
    }

    bool areCurrent(const Stamps& stamps) const {
        return std::ranges::all_of(stamps,
                                   [&](const auto& file) { return reader_->stampOf(file.first) == file.second; });
    }

    std::shared_ptr<AssetReader> reader_;
    std::mutex mutex_;
    std::map<TypeKey, std::shared_ptr<void>> caches_;
};

}  // namespace covey
