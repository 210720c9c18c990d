// A take is motion that is replayed, and not simulated: that of a locked entity's cache, or of a closed loop.

#pragma once

#include <map>
#include <memory>

#include "core/cache/cache_format.h"
#include "core/sim/loop_seam.h"
#include "core/sim/members/members.h"

namespace covey {

/// One flock's members at any tick. Any thread may ask.
class Take {
public:
    Take() = default;
    virtual ~Take() = default;
    Take(const Take&) = delete;
    Take& operator=(const Take&) = delete;

    /// The lists that its rows' states and clips count in.
    virtual const CacheTrack& track() const = 0;
    /// In the order of their indexes, and with their own velocities.
    virtual std::optional<Problem> read(std::int64_t tick, std::vector<MemberRow>& rows) const = 0;
    virtual bool hasDrift() const { return false; }
    /// Of those of its members who drift.
    virtual std::optional<Problem> readDrifts(std::int64_t /*tick*/, std::vector<DriftRow>& rows) const {
        rows.clear();
        return std::nullopt;
    }
    /// How many rows that would be, and their center, if that is known without reading them.
    virtual std::optional<TrackEntry> summaryAt(std::int64_t /*tick*/) const { return std::nullopt; }
};

/// What a member keeps of its row, beside its motion.
struct Replayed {
    glm::vec4 rotation{0};  ///< With the bits that were recorded. It is zero once a layer has turned the member.
    float phase = 0;
    // These are as in MemberRow.
    std::uint16_t state = 0;
    std::uint16_t flags = 0;
    std::array<std::uint8_t, 2> clips{};
    std::uint8_t secondPhase = 0;
    std::uint8_t secondWeight = 0;

    void listParts(auto& part) {
        part("rotation", rotation);
        part("phase", phase);
        part("state", state);
        part("flags", flags);
        part("clips", clips);
        part("secondPhase", secondPhase);
        part("secondWeight", secondWeight);
    }
};

struct ReplayPlan {
    /// A row's state, as a position in the flock's machine. One that the machine lacks is its first.
    std::uint32_t stateOf(const MemberRow& row) const { return row.state < states.size() ? states[row.state] : 0; }

    std::shared_ptr<const Take> take;  ///< Null if the cache cannot be used.
    std::optional<Problem> fault;      ///< Why not.
    Column<Replayed> column;
    std::vector<std::uint32_t> states;  ///< By a row's number.
    std::uint32_t perchGoal = 0;        ///< The `GoalPlan::key` of the goal that those who perch sit for.
    bool hasClips = false;              ///< Whether its clips are those of the mesh that is drawn now.
    bool hasPreRoll = true;             ///< False if the run has a pre-roll, and the take has none.
    /// Whether anything in a tick depends on its members. If not, they are read only for ticks that are seen.
    bool isWatched = true;
};

/// The takes into which a loop has been closed.
struct LoopMotion {
    std::uint64_t simulationKey = 0;                                        ///< Of the scene that they are for.
    std::map<std::string, std::shared_ptr<const Take>, std::less<>> takes;  ///< By entity id.
    std::vector<LoopSeam> seams;
    Problems errors;  ///< Of the entities that cannot loop.
    Problems warnings;
};

/// Some of a flock's members as they were at one tick, for a layer that delays them.
struct PastMembers {
    std::vector<std::uint32_t> index;  ///< By slot, and rising.
    std::vector<std::uint8_t> jumped;
    Members members;
};

}  // namespace covey
