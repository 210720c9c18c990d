#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace covey {

/// Keeps what is costly to make, while it is in use and for a little longer. Any thread may ask.
template <class Key, class T>
class Memo {
public:
    explicit Memo(std::size_t mostUnused = 8) : mostUnused_(mostUnused) {}
    /// `make` returns a shared pointer, and depends on the key alone.
    template <class Make>
    std::shared_ptr<const T> get(const Key& key, const Make& make) {
        const std::lock_guard lock(mutex_);
        if (const auto found = known_.find(key); found != known_.end()) return found->second;
        if (known_.size() > kept_ + mostUnused_) {
            std::erase_if(known_, [](const auto& entry) { return entry.second.use_count() <= 1; });
            kept_ = known_.size();
        }
        return known_.emplace(key, make()).first->second;
    }

private:
    std::size_t mostUnused_;
    std::mutex mutex_;
    std::map<Key, std::shared_ptr<const T>> known_;
    std::size_t kept_ = 0;
};

}  // namespace covey
