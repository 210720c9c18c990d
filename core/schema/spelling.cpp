#include "core/schema/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/schema/json/value.h"

namespace covey {
namespace {

constexpr std::size_t comparedLength = 64;

char lowered(char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; }

/// The optimal string alignment distance: insertions, deletions, replacements and swaps of neighbors. Case is free.
/// Neither text is longer than `comparedLength`.
std::size_t editDistance(std::string_view from, std::string_view to) {
    // The last three rows of the table, in turn.
    std::array<std::array<std::size_t, comparedLength + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].end(), 0);
    const auto isSame = [&](std::size_t i, std::size_t j) { return lowered(from[i - 1]) == lowered(to[j - 1]); };
    for (std::size_t i = 1; i <= from.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i - 1) % 3];
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({above[j - 1] + (isSame(i, j) ? 0 : 1), above[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && isSame(i, j - 1) && isSame(i - 1, j))
                row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[from.size() % 3][to.size()];
}

bool isSlipFor(std::string_view typed, std::string_view name) {
    const auto [shorter, longer] = std::minmax({typed.size(), name.size()});
    std::size_t slips = shorter >= 8 ? 2 : 1;
    if (shorter < 3) slips = 0;
    if (longer - shorter > slips || editDistance(typed, name) > slips) return false;
    if (longer > 4 || longer != shorter) return true;
    // In a short word another letter makes another word, as "note" is to "node", unless it is a neighbor on the
    // keyboard.
    const auto [wrong, right] = std::ranges::mismatch(typed, name, {}, lowered, lowered);
    if (wrong == typed.end()) return true;
    const bool isSwap = wrong + 1 != typed.end() && lowered(wrong[1]) != lowered(right[1]);
    constexpr std::string_view keyboard = "qwertyuiop asdfghjkl zxcvbnm";
    return isSwap || keyboard.find(std::string{lowered(*wrong), lowered(*right)}) != std::string_view::npos ||
           keyboard.find(std::string{lowered(*right), lowered(*wrong)}) != std::string_view::npos;
}

}  // namespace

std::string suggestion(std::string_view typed, std::span<const std::string_view> known) {
    typed = typed.substr(0, comparedLength);
    std::string_view nearest;
    std::size_t least = 2 * comparedLength;
    for (const std::string_view name : known) {
        const std::size_t distance = editDistance(typed, name.substr(0, comparedLength));
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    if (known.empty()) return {};
    if (2 * least <= typed.size()) return fmt::format("; did you mean \"{}\"?", nearest);
    return fmt::format("; the nearest known name is \"{}\"", nearest);
}

std::string caseHint(const Value& object, std::string_view key) {
    for (const Value::Member& member : object.members())
        if (member.key != key && std::ranges::equal(member.key, key, {}, lowered, lowered))
            return fmt::format(R"(; the case of a key matters, so write "{}" as "{}")", member.key, key);
    return {};
}

bool isNearMiss(std::string_view typed, std::span<const std::string_view> known) {
    if (typed.size() > comparedLength || typed.starts_with("x-") || typed.find_first_of("_$#/") == 0) return false;
    std::string letters(typed);
    std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return std::ranges::any_of(known, [&](std::string_view name) { return isSlipFor(letters, name); });
}

Severity severityOfUnknownKey(std::string_view key, std::span<const std::string_view> known) {
    return isNearMiss(key, known) ? Severity::Mistake : Severity::Warning;
}

std::string unknownKeyMessage(std::string_view key, std::span<const std::string_view> known) {
    return fmt::format("\"{}\" is unknown, so it is kept but has no effect{}", key, suggestion(key, known));
}

}  // namespace covey
