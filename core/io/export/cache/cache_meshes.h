#pragma once

#include "core/cache/cache_format.h"
#include "core/io/export/bake/baked_look.h"
#include "core/io/export/bake/mesh_prototype.h"

namespace covey {

/// What a cache's tracks look like, for a program that draws them. It becomes a .glb with a node for each track, as
/// docs/cache-format.md describes. Each `add` keeps what it is first given for a track.
class CacheMeshes {
public:
    explicit CacheMeshes(ExportSink& sink) : sink_(&sink) {}

    /// Returns what a row's transform must be multiplied by for the track's node to be drawn as the set is now.
    AffineTransform addSet(std::size_t track, const InstanceSet& set, const ResolvedEntity& entity);
    void addCloth(std::size_t track, const ResolvedEntity& entity);
    void addParticles(std::size_t track, const Emitter& emitter);

    std::string glb(const CacheDescription& description) const;

private:
    struct Mesh {
        MeshPrototype prototype;
        BakedLook look;
        Trs placement;        ///< Of its node.
        bool stands = false;  ///< Whether its members keep to the ground.
    };
    /// A rectangle in the XY plane.
    struct Card {
        Material material;
        Vec2 size{1};
        Value extras;
    };

    ExportSink* sink_;
    std::map<std::size_t, Mesh> meshes_;
    std::map<std::size_t, Card> cards_;
};

}  // namespace covey
