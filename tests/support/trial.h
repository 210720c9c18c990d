#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/run/runner.h"
#include "tests/support/scenes.h"

namespace covey::test {

/// The text with %1, %2 and so on replaced. JSON is too full of braces for fmt.
template <class... Values>
std::string filled(std::string text, const Values&... values) {
    const std::vector<std::string> texts{fmt::to_string(values)...};
    // From the end, so that a mark within a value is left alone.
    for (std::size_t at = text.size(); at-- > 1;)
        if (const auto index = std::size_t(text[at] - '1'); text[at - 1] == '%' && index < texts.size())
            text.replace(--at, 2, texts[index]);
    return text;
}

struct EntityText {
    std::string id;
    std::string components;
    std::string header;  ///< More of the entity's own fields.
};

LoadedScene sceneOf(const std::vector<EntityText>& entities, std::string_view settings = "{}");

/// A run that is watched tick by tick.
class Trial {
public:
    /// `controls` are the items of an input file's list.
    explicit Trial(const LoadedScene& scene, std::string_view controls = "");

    Trial& runTo(std::int64_t tick, const std::function<void()>& afterEach = {});

    const World& world() const { return runner_.world(); }
    Runner& runner() { return runner_; }
    std::int64_t tick() const { return world().tick(); }
    std::vector<MemberState> members(std::string_view id = "a") const { return membersOf(world(), id); }
    Vec3 position(std::string_view id = "a") const { return members(id).at(0).position; }
    Vec3 velocity(std::string_view id = "a") const { return members(id).at(0).velocity; }
    /// Those of the living, in the order of their indexes, with spaces between.
    std::string states(std::string_view id = "a") const;

    struct Logged {
        std::int64_t tick;
        std::string text;  ///< "entity.index name", and " detail" if it has one.
        float impulse;
    };
    const std::vector<Logged>& events() const { return events_; }
    /// Of the events whose text holds this.
    std::vector<std::int64_t> ticksOf(std::string_view text) const;

private:
    Runner runner_;
    std::vector<Logged> events_;
};

}  // namespace covey::test
