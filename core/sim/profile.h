#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace covey {

enum class System : std::uint8_t {
    Keys,
    Sorting,
    Decisions,
    Neighbors,
    Goals,
    Motion,
    Collisions,
    Particles,
    Births,
    Cloth
};
inline constexpr std::array<std::string_view, 10> systemNames{
    "Keys", "Sorting", "Decisions", "Neighbors", "Goals", "Motion", "Collisions", "Particles", "Births", "Cloth"};

/// Where the time of some ticks went, in seconds. Members that were steered on two threads at once count for both.
struct Profile {
    std::int64_t ticks = 0;
    std::array<double, systemNames.size()> bySystem{};
    std::vector<double> byEntity;  ///< Without the work that entities share.

    void add(const Profile& other);
};

/// Charges stretches of time to a profile. With none it does nothing.
class Stopwatch {
public:
    explicit Stopwatch(Profile* profile = nullptr, std::optional<std::size_t> entity = std::nullopt)
        : profile_(profile), entity_(entity), last_(profile ? Clock::now() : Clock::time_point()) {}

    /// The time since the last lap, or the start.
    void lap(System system) { lap(system, entity_); }
    void lap(System system, std::optional<std::size_t> entity) {
        if (profile_) charge(system, entity);
    }

private:
    using Clock = std::chrono::steady_clock;

    void charge(System system, std::optional<std::size_t> entity);

    Profile* profile_;
    std::optional<std::size_t> entity_;
    Clock::time_point last_;
};

}  // namespace covey
