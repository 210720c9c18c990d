#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace covey {

class World;

/// How one check came out.
struct CheckResult {
    std::string entity;
    std::string id;
    bool passed = false;
    double share = 0;
    // In seconds.
    double from = 0;
    double to = 0;
    double failedAt = 0;  ///< When one too many had counted or, if too few did, `to`.
    /// Rising: those who counted if too many did, and those who did not if too few did. Empty if it passed.
    std::vector<std::uint32_t> culprits;
    double shortfall = 0;  ///< How far the share is outside what passes.

    bool operator==(const CheckResult&) const = default;
};

/// Holds a run to its scene's checks. It looks at the members as they are shown, with their layers and without those
/// that are hidden, and changes nothing of the run.
class Checker {
public:
    Checker();
    ~Checker();
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;

    /// Call with each tick from 0 on.
    void observe(const World& world);
    /// By entity id, and then as they are listed. Muted checks are left out.
    std::vector<CheckResult> results(const World& world) const;

private:
    struct Tallies;
    std::unique_ptr<Tallies> tallies_;
};

}  // namespace covey
