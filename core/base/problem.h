#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace covey {

/// The gravest comes first.
enum class Severity : std::uint8_t {
    Error,
    /// The scene opens and plays, but not as its author meant, as when a goal's type is misspelled. It is shown as a
    /// warning, and whatever delivers a result refuses it.
    Mistake,
    Warning,
};

/// Something wrong with a user's input, in words for that user.
struct Problem {
    std::string where;  ///< A field path, a line and column, or nothing.
    std::string message;
    Severity severity = Severity::Error;

    /// "where: message".
    std::string text() const;
    /// "file: error: where: message".
    std::string report(std::string_view file) const;

    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

/// Null if there are only warnings.
const Problem* firstError(const Problems& problems);
/// The same problems, with those that are at least as grave as `mildest` made errors.
Problems promoted(Problems problems, Severity mildest);

/// A value and any warnings, or the errors that there are instead.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value, Problems warnings = {}) : value_(std::move(value)), problems_(std::move(warnings)) {}
    Result(Problem error) : problems_{std::move(error)} {}
    Result(Problems errors) : problems_(std::move(errors)) {}

    explicit operator bool() const { return value_.has_value(); }
    // NOLINTBEGIN(bugprone-unchecked-optional-access): callers check, and `value` throws if one has not.
    T& operator*() { return value_.value(); }
    const T& operator*() const { return value_.value(); }
    // NOLINTEND(bugprone-unchecked-optional-access)
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Problems& problems() const { return problems_; }

private:
    std::optional<T> value_;
    Problems problems_;
};

}  // namespace covey
