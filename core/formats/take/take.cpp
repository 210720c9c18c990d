#include "core/formats/take/take.h"

#include "core/formats/take/surface.h"
#include "core/playback/seen_particles.h"

namespace covey {
namespace {

static_assert(sizeof(Actor) == 88 && sizeof(Aim) == 64 && sizeof(Take::Spray::Speck) == 56,
              "a Reel compares their bytes, so they must have no padding");

/// Adds moments to a Take.
class Recorder {
public:
    explicit Recorder(Take& take) : take_(&take), jumpers_(take.plan->flocks.size()) {}

    /// A member may jump in a tick that no moment falls in.
    void noteJumps(const World& world) {
        for (std::size_t at = 0; moment_ > 0 && at < world.flocks.size(); ++at)
            for (std::size_t slot = 0; slot < world.flocks[at].count(); ++slot)
                if (world.flocks[at].jumped[slot] != 0) jumpers_[at].insert(world.flocks[at].index[slot]);
    }

    void add(const Frame& frame) {
        for (Take::Troupe& troupe : take_->troupes) addActors(frame, troupe);
        for (Take::Sheet& sheet : take_->sheets) addVertices(frame, sheet);
        for (std::size_t emitter = 0; emitter < take_->sprays.size(); ++emitter) addSpecks(frame, emitter);
        for (auto& [fixture, aims] : take_->rigs) {
            Aim aim = fixture.aimIn(frame);
            aim.hasJumped = fixture.entity && hasCarrierJumped(frame, *fixture.entity);
            aims.add({&aim, 1});
        }
        for (std::set<std::uint32_t>& indexes : jumpers_) indexes.clear();
        take_->warnings = frame.world().overruns();
        ++moment_;
    }

private:
    bool hasCarrierJumped(const Frame& frame, EntityIndex entity) const {
        const std::optional<std::size_t> at = frame.plan().flockUnder(frame.plan().entity(entity).mount);
        if (!at) return false;
        const Flock& flock = frame.world().flocks[*at];
        return flock.count() > 0 && jumpers_[*at].contains(flock.index[flock.leaderSlot]);
    }

    void addActors(const Frame& frame, Take::Troupe& troupe) {
        const Role& role = troupe.role;
        const std::optional<std::size_t> flock = role.flock();
        std::vector<Actor> actors = role.actorsIn(frame);
        for (Actor& actor : actors) {
            actor.hasJumped = flock ? jumpers_[*flock].contains(actor.index) : hasCarrierJumped(frame, role.entity());
            if (actor.index >= troupe.isSeen.size()) troupe.isSeen.resize(std::size_t{actor.index} + 1);
            troupe.seen += troupe.isSeen[actor.index] ? 0 : 1;
            troupe.isSeen[actor.index] = true;
            for (const Actor::Stroke& stroke : actor.strokes)
                if (stroke.weight > 0) troupe.clips.insert(stroke.clip);
            if (std::ranges::count(troupe.colors, actor.color) > 0) continue;
            troupe.hasMoreColors = troupe.colors.size() == Take::mostColors;
            if (!troupe.hasMoreColors) troupe.colors.push_back(actor.color);
        }
        if (role.isShearedIn(frame)) take_->sheared.insert(role.entity());
        troupe.actors.add(actors);
    }

    void addVertices(const Frame& frame, Take::Sheet& sheet) const {
        const Drape* drape = frame.drapeOf(sheet.entity);
        // Keys can change its resolution, and a mesh keeps one.
        std::optional<Drape> resampled;
        if (drape && (drape->columns != sheet.cloth.columns || drape->rows != sheet.cloth.rows))
            drape = &resampled.emplace(sheet.cloth, *drape);
        std::vector<Take::Sheet::Vertex> vertices;
        for (std::size_t at = 0; drape && at < drape->position.size(); ++at)
            vertices.push_back({frame.vertex(*drape, at) + 0.F, unitOr(drape->normal[at], modelFront) + 0.F});
        if (hasCarrierJumped(frame, sheet.entity)) sheet.jumps.insert(moment_);
        sheet.vertices.add(vertices);
    }

    void addSpecks(const Frame& frame, std::size_t emitter) {
        std::vector<SeenParticle> seen;
        seeParticles(frame, emitter, seen);
        std::vector<Take::Spray::Speck> specks;
        specks.reserve(seen.size());
        for (const SeenParticle& one : seen)
            specks.push_back(
                {one.birthNumber, one.position + 0.F, one.velocity + 0.F, one.size, one.color, one.rotation + 0.F});
        take_->sprays[emitter].specks.add(specks);
    }

    Take* take_;
    std::vector<std::set<std::uint32_t>> jumpers_;  ///< By flock: the indexes of those that have since the last moment.
    std::size_t moment_ = 0;
};

}  // namespace

std::vector<Vec2> Take::Sheet::uvs() const {
    std::vector<Vec2> all;
    for (int row = 0; row < cloth.rows; ++row)
        for (int column = 0; column < cloth.columns; ++column)
            all.push_back(Vec2(column, row) / Vec2(cloth.columns - 1, cloth.rows - 1));
    return all;
}

Take::Take(const World& start, const BakeRange& ticks, bool hasParticles, Outlet& out)
    : plan(start.plan), range(ticks), moments(ticks, plan->scene->settings.tickRate) {
    for (Role& role : Role::allIn(*plan)) troupes.push_back({std::move(role), Reel<Actor>(out)});
    for (const ClothPlan& cloth : plan->cloths) {
        Model::Material material{.image = cloth.cloth->image.empty() ? nullptr : out.pngOf(cloth.cloth->image)};
        material.isCutOut = material.image != nullptr;
        if (!material.image) material.color = {linearOf(cloth.cloth->color), 1};
        sheets.push_back({cloth.entity, *cloth.cloth, material, Reel<Sheet::Vertex>(out)});
    }
    for (const EmitterPlan& emitter : plan->emitters)
        if (hasParticles) sprays.push_back({emitter.entity, Reel<Spray::Speck>(out)});
    for (const Fixture& fixture : Fixture::allIn(Frame(start))) rigs.push_back({fixture, Reel<Aim>(out)});
}

void Take::record(World start, const Replay& replay, const StepperOptions& options,
                  const std::function<bool(double)>& goesOn) {
    Stepper stepper(options);
    Recorder recorder(*this);
    bake(
        std::move(start), stepper, replay, range,
        [&](const Frame& frame, double /*time*/) {
            recorder.add(frame);
            return goesOn(shareRun(frame.world(), range.last));
        },
        [&](const World& world) {
            recorder.noteJumps(world);
            return goesOn(shareRun(world, range.last));
        });
}

std::string Take::nameOf(const Fixture& fixture) const {
    if (fixture.entity) return entity(*fixture.entity).id;
    return fixture.isCamera() ? "camera" : "keyLight";
}

Problem emptyRangeProblem() { return {"", "no frame falls in the range; widen it, or keep more frames"}; }

}  // namespace covey
