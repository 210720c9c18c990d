#pragma once

#include <set>

#include "core/base/problem.h"
#include "core/formats/bake.h"
#include "core/formats/take/fixture.h"
#include "core/formats/take/reel.h"
#include "core/formats/take/role.h"

namespace covey {

/// What a finished bake has to tell.
struct BakeNotes {
    std::vector<std::string> leftOut;  ///< Each is a phrase, with the ids that it applies to.
    Problems warnings;
};

/// All that is seen in a range of a run, sorted by thing, in terms that suit any format.
struct Take {
    struct Troupe {
        Role role;
        Reel<Actor> actors;
        std::size_t ownMembers = 0;         ///< How many its carrier's spawner gives birth to in all.
        bool startsWhole = false;           ///< Whether those are all there from the start.
        std::vector<bool> isSeen;           ///< By index: whether it ever is.
        std::size_t seen = 0;               ///< How many are.
        std::vector<std::uint32_t> colors;  ///< In the order in which they came up, and at most `mostColors`.
        bool hasMoreColors = false;
        std::set<std::uint32_t> clips;  ///< Those that are played.
    };
    struct Sheet {
        struct Vertex {
            Vec3 position{0};
            Vec3 normal{0};
        };
        /// Row by row from the top left.
        std::vector<Vec2> uvs() const;

        EntityIndex entity = 0;
        Cloth cloth;  ///< At the start.
        Model::Material material;
        Reel<Vertex> vertices;        ///< None while what it rides on is gone.
        std::set<std::size_t> jumps;  ///< Moments.
    };
    struct Spray {
        struct Speck {
            std::uint64_t birthNumber = 0;
            Vec3 position{0};
            Vec3 velocity{0};
            float size = 0;
            Color color;
            float rotation = 0;
        };
        EntityIndex entity = 0;
        Reel<Speck> specks;
    };
    struct Rig {
        Fixture fixture;
        Reel<Aim> aims;  ///< One for each moment.
    };

    static constexpr std::size_t mostColors = 16;

    /// Has all the things that the run starts with, and none of their moments yet. The runner must outlive it.
    Take(Runner& start, const BakeRange& ticks, bool hasParticles, Outlet& out);
    ~Take();
    Take(const Take&) = delete;
    Take& operator=(const Take&) = delete;

    /// Runs to the end of the range, or until `goesOn` returns false. That gets the share done.
    void record(const std::function<bool(double)>& goesOn);

    const ResolvedEntity& entity(EntityIndex index) const { return entities[index]; }
    /// The entity's id or, for a stand-in, what it is.
    std::string nameOf(const Fixture& fixture) const;

    /// Each as it was when it was first there. Recorded edits may add more to those that the run starts with.
    std::vector<ResolvedEntity> entities;
    bool hasGround = false;
    BakeRange range;
    Moments moments;
    std::vector<Troupe> troupes;
    std::vector<Sheet> sheets;
    std::vector<Spray> sprays;
    std::vector<Rig> rigs;
    std::set<EntityIndex> sheared;
    Problems warnings;

private:
    class Recorder;
    std::unique_ptr<Recorder> recorder_;
};

/// For a range that holds no moment.
Problem emptyRangeProblem();

}  // namespace covey
