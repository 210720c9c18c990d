#pragma once

#include <functional>
#include <set>

#include "core/base/problem.h"
#include "core/io/export/bake/bake_range.h"
#include "core/io/export/bake/baked_look.h"
#include "core/io/export/bake/camera_or_light.h"
#include "core/io/export/bake/mesh_prototype.h"
#include "core/io/export/bake/sample_track.h"
#include "core/scene/resolve/entity_filter.h"

namespace covey {

/// What a finished bake has to tell.
struct BakeNotes {
    std::vector<std::string> leftOut;  ///< Each is a phrase, with the ids that it applies to.
    Problems warnings;
};

/// All that is seen in a range of a run, sorted by thing, in terms that suit any format.
struct Bake {
    struct BakedInstanceSet {
        MeshPrototype prototype;
        SampleTrack<InstanceSample> instanceSamples;
        std::size_t ownMembers = 0;             ///< How many its carrier's spawner gives birth to in all.
        bool startsWhole = false;               ///< Whether those are all there from the start.
        std::vector<bool> isSeen;               ///< By index: whether it ever is.
        std::size_t seen = 0;                   ///< How many are.
        std::vector<std::uint32_t> lastColors;  ///< By index.
        std::size_t colorChanges = 0;           ///< Of all its members, from one moment to their next.
        std::size_t mostAtOnce = 0;             ///< The most that are seen at one moment.
        std::set<std::uint32_t> clips;          ///< Those that are played.
        BakedLook look;
    };
    struct ClothTrack {
        struct Vertex {
            Vec3 position{0};
            Vec3 normal{0};
        };
        static PosedMesh::Shape shapeOf(std::span<const Vertex> vertices);
        /// Row by row from the top left.
        std::vector<Vec2> uvs() const;

        EntityIndex entity = 0;
        Cloth cloth;                   ///< At the start.
        Material material;             ///< At the start.
        SampleTrack<Vertex> vertices;  ///< None while what it rides on is gone.
        std::set<std::size_t> jumps;   ///< The moments at which its carrier jumped.
        /// 0xRRGGBB, by the moment from which each holds. With an image it is white.
        std::map<std::size_t, std::uint32_t> colors;
    };
    struct ParticleTrack {
        struct ParticlePoint {
            std::uint64_t birthNumber = 0;
            Vec3 position{0};
            Vec3 velocity{0};
            float size = 0;
            Color color;
            float rotation = 0;
        };
        EntityIndex entity = 0;
        SampleTrack<ParticlePoint> points;
    };
    struct CameraOrLightTrack {
        CameraOrLight cameraOrLight;
        SampleTrack<CameraOrLightSample> eyeSamples;  ///< One for each moment.
    };

    /// What is recorded besides cloth and the things that members carry.
    enum class Contents : std::uint8_t { NothingElse, Scenery, SceneryAndParticles };

    /// Has all the things that the run starts with, and none of their moments yet. The runner must outlive it.
    Bake(Runner& start, const BakeRange& ticks, const EntityFilter& only, Contents contents, ExportSink& out);
    ~Bake();
    Bake(const Bake&) = delete;
    Bake& operator=(const Bake&) = delete;

    /// Runs to the end of the range, or until `goesOn` returns false. That gets the share done.
    void record(const std::function<bool(double)>& goesOn);

    const ResolvedEntity& entity(EntityIndex index) const { return entities[index]; }
    /// The entity's name or, for a stand-in, what it is.
    std::string nameOf(const CameraOrLight& cameraOrLight) const;

    /// Each as it was when it was first there. Recorded edits may add more to those that the run starts with.
    std::vector<ResolvedEntity> entities;
    std::vector<bool> passes;  ///< For each of those, whether it is exported.
    bool isWhole = true;       ///< False if some entities were chosen. It then has no stand-ins.
    bool hasGround = false;
    float aspect = 1;  ///< Of the cameras' picture: its width over its height.
    BakeRange range;
    SampleTimes sampleTimes;
    std::vector<BakedInstanceSet> instanceSets;
    std::vector<ClothTrack> clothTracks;
    std::vector<ParticleTrack> particleTracks;
    std::vector<CameraOrLightTrack> cameraTracks;
    std::set<EntityIndex> sheared;
    Problems warnings;

private:
    class Recorder;
    std::unique_ptr<Recorder> recorder_;
};

/// For a range that holds no moment.
Problem emptyRangeProblem();

}  // namespace covey
