#pragma once

#include <array>
#include <memory>
#include <stdexcept>
#include <vector>

#include <covey.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/scenes.h"

namespace covey::test {

using Triple = std::array<float, 3>;

/// Throws, which fails the test.
inline void ok(covey_status status) {
    if (status != COVEY_OK) throw std::runtime_error(covey_last_error());
}

inline Vec3 vec(const float* values) { return {values[0], values[1], values[2]}; }

inline std::string samplePath(std::string_view name) {
    return projectPath(fmt::format("resources/scenes/{}.covey.json", name));
}

/// A world of the C interface, with its calls in short.
class Hosted {
public:
    static Hosted ofText(const std::string& text, const char* folder = nullptr) {
        covey_world* world = nullptr;
        ok(covey_load_memory(text.data(), text.size(), folder, 1, &world));
        return Hosted(world);
    }
    static Hosted ofEntities(std::string_view entities, std::string_view settings = "{}") {
        return ofText(sceneText(entities, settings));
    }
    static Hosted ofFile(const std::string& path, int threads = 1) {
        covey_world* world = nullptr;
        ok(covey_load_file(path.c_str(), threads, &world));
        return Hosted(world);
    }

    operator covey_world*() const { return world_.get(); }

    const Hosted& step(int ticks = 1) const {
        for (int tick = 0; tick < ticks; ++tick) ok(covey_step(*this));
        return *this;
    }
    std::string hash() const {
        std::uint64_t value = 0;
        ok(covey_get_hash(*this, &value));
        return fmt::format("{:016x}", value);
    }
    covey_clock clock() const {
        covey_clock value{};
        ok(covey_get_clock(*this, &value, sizeof value));
        return value;
    }

    /// Asks for the count, and then for the items.
    template <class Item, class Read, class... Arguments>
    std::vector<Item> list(Read read, Arguments... arguments) const {
        std::size_t count = 0;
        ok(read(*this, arguments..., nullptr, sizeof(Item), 0, &count));
        std::vector<Item> items(count);
        ok(read(*this, arguments..., items.data(), sizeof(Item), items.size(), &count));
        return items;
    }
    std::vector<covey_member> members(const char* id = "a", float blend = 1) const {
        return list<covey_member>(covey_read_members, id, blend);
    }
    std::vector<covey_entity> entities(float blend = 1) const { return list<covey_entity>(covey_read_entities, blend); }
    std::vector<covey_event> events() const { return list<covey_event>(covey_read_events); }

private:
    explicit Hosted(covey_world* world) : world_(world, covey_free_world) {}

    std::unique_ptr<covey_world, void (*)(covey_world*)> world_;
};

}  // namespace covey::test
