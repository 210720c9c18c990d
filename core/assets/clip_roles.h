#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace covey {

/// In lower case. "HandSlot.L2" has "hand", "slot" and "l".
std::vector<std::string> wordsOf(std::string_view name);
bool hasAnyWord(std::span<const std::string> words, std::initializer_list<std::string_view> wanted);

/// Which of a model's clips suits each way of moving, going by their names. Each is a position in its list.
struct ClipRoles {
    /// An empty name gets no role.
    static ClipRoles of(std::span<const std::string> names);

    std::optional<std::size_t> idle;
    std::optional<std::size_t> walk;
    std::optional<std::size_t> run;
    std::optional<std::size_t> fly;
    std::optional<std::size_t> glide;  ///< Only beside another that flies.
    std::optional<std::size_t> swim;
    /// The first whose name tells nothing, such as "Take 001". It is never an attack, a death or another single act.
    std::optional<std::size_t> other;
    // These have no names to go by: `swimmingModelOf` makes them.
    std::optional<std::size_t> bend;
    std::optional<std::size_t> madeBeat;
};

}  // namespace covey
