#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace covey {

struct Selection {
    std::string entity;  ///< The id of the one that the inspector is laid out for; with none, the settings.
    std::optional<std::uint32_t> member;  ///< The index of one of its members.
    std::optional<std::size_t> point;     ///< One of its path's points.
    std::vector<std::string> others;
    std::vector<std::uint32_t> members;  ///< Rising: the indexes of those of its members that a layer would take.

    /// `entity` first.
    std::vector<std::string> ids() const {
        std::vector<std::string> all = others;
        if (!entity.empty()) all.insert(all.begin(), entity);
        return all;
    }
    static Selection of(std::vector<std::string> ids) {
        if (ids.empty()) return {};
        return {.entity = ids.front(), .others = {ids.begin() + 1, ids.end()}};
    }
    bool has(const std::string& id) const { return id == entity || std::ranges::find(others, id) != others.end(); }
    Selection toggled(const std::string& id) const {
        std::vector<std::string> all = ids();
        if (std::erase(all, id) == 0) all.insert(all.begin(), id);
        return of(std::move(all));
    }

    bool operator==(const Selection&) const = default;
};

}  // namespace covey
