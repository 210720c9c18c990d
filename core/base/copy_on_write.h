#pragma once

#include <memory>
#include <optional>

namespace covey {

/// A value that its copies share until one of them edits it. From then on that one owns it, and is copied in full. So
/// only the first edit allocates, and no thread ever sees another's edit.
template <class T>
class CopyOnWrite {
public:
    explicit CopyOnWrite(std::shared_ptr<const T> shared) : shared_(std::move(shared)) {}

    const T& operator*() const { return own_ ? *own_ : *shared_; }
    const T* operator->() const { return &**this; }
    bool isShared() const { return !own_; }

    T& edit() { return own_ ? *own_ : own_.emplace(*shared_); }

private:
    std::shared_ptr<const T> shared_;
    std::optional<T> own_;
};

}  // namespace covey
