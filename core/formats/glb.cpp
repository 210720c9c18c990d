#include "core/formats/glb.h"

#include <fmt/format.h>

#include "core/base/version.h"
#include "core/formats/glb/glb_clip.h"
#include "core/formats/glb/glb_meshes.h"
#include "core/formats/take/omissions.h"

namespace covey {
namespace {

/// Of the work, for the progress bar.
constexpr double glbRunShare = 0.8;

/// What is known of the file's size so far. Members that are there from the start count in every moment.
double reckonedBytes(const Take& take) {
    constexpr double nodeBytes = 1200;
    constexpr double keyBytes = sizeof(Vec3) + sizeof(glm::quat);
    constexpr double vertexBytes = 2 * sizeof(Vec3);
    const auto moments = double(take.moments.count());
    double bytes = 0;
    for (const Take::Troupe& troupe : take.troupes) {
        const double starters = troupe.startsWhole ? double(troupe.ownMembers) : 0;
        double targets = 0;
        for (const std::size_t clip : troupe.clips) targets += double(GlbFigure::targetsIn(troupe.role, clip));
        bytes += std::max(starters, double(troupe.seen)) * nodeBytes +
                 std::max(starters * moments, double(troupe.actors.items())) * (keyBytes + targets) +
                 double(troupe.role.figure().rest.positions.size()) * vertexBytes * (2 + targets);
    }
    // Each moment has a target, and a weight for every target.
    for (const Take::Sheet& sheet : take.sheets)
        bytes += moments * (double(sheet.cloth.vertices()) * vertexBytes + moments);
    for (const Take::Rig& rig : take.rigs) bytes += double(rig.aims.items()) * keyBytes;
    return bytes;
}

class GlbWriter {
public:
    GlbWriter(const Take& take, Outlet& outlet) : take_(&take), outlet_(&outlet), omissions_(take) {
        for (const Take::Troupe& troupe : take.troupes) actors_ += troupe.seen;
    }

    std::vector<std::string> run() {
        file_.json().edit("asset") =
            Value::Object{{"version", "2.0"}, {"generator", fmt::format("Covey {}", version())}};
        for (const Take::Troupe& troupe : take_->troupes)
            if (troupe.seen > 0) addTroupe(troupe);
        for (const Take::Sheet& sheet : take_->sheets)
            if (sheet.vertices.items() > 0) addSheet(sheet);
        for (const Take::Rig& rig : take_->rigs) addRig(rig);
        clip_.finish();
        file_.json().edit("scene") = file_.add("scenes", Value::Object{{"nodes", roots_}});
        file_.json().edit("extensionsUsed").editItems().emplace_back(lightsExtension);
        file_.json().edit("extensions").edit(lightsExtension).edit("lights") = lights_;
        file_.writeTo(*outlet_);
        omissions_.addFor("particles, which a .usda holds",
                          [](const ResolvedEntity& entity) { return entity->emitter.has_value(); });
        return omissions_.list();
    }

private:
    static constexpr std::string_view lightsExtension = "KHR_lights_punctual";

    /// An actor, and when.
    using Cue = std::pair<std::size_t, Actor>;

    Value nodeFor(EntityIndex index) const {
        const ResolvedEntity& entity = take_->entity(index);
        return Value::Object{{"name", entity.id},
                             {"extras", Value::Object{{"entity", entity.id}, {"label", entity.label}}}};
    }

    void addTroupe(const Take::Troupe& troupe) {
        constexpr std::size_t mostCuesAtOnce = 1'000'000;
        const std::string& id = take_->entity(troupe.role.entity()).id;
        GlbFigure figure(troupe, id, file_);
        Value group = nodeFor(troupe.role.entity());
        const std::size_t atOnce = std::max<std::size_t>(
            mostCuesAtOnce / std::clamp<std::size_t>(troupe.actors.items() / troupe.seen, 1, take_->moments.count()),
            1);
        for (std::size_t first = 0; first < troupe.isSeen.size();) {
            std::size_t end = first;
            for (std::size_t taken = 0; end < troupe.isSeen.size() && taken < atOnce; ++end)
                taken += troupe.isSeen[end];
            for (const auto& [index, cues] : cuesOf(troupe, first, end)) {
                if (!troupe.role.isOnMembers()) {
                    roots_.emplace_back(addActor(std::move(group), troupe, cues, figure));
                    return;
                }
                const Value node = Value::Object{{"name", fmt::format("{}.{}", id, index)},
                                                 {"extras", Value::Object{{"entity", id}, {"index", index}}}};
                group.edit("children").editItems().emplace_back(addActor(node, troupe, cues, figure));
            }
            first = end;
        }
        roots_.emplace_back(file_.add("nodes", std::move(group)));
    }

    /// By index. A troupe that never changes has one cue each.
    static std::map<std::uint32_t, std::vector<Cue>> cuesOf(const Take::Troupe& troupe, std::size_t first,
                                                            std::size_t end) {
        std::map<std::uint32_t, std::vector<Cue>> cues;
        const auto add = [&](std::size_t moment, std::span<const Actor> actors) {
            for (auto at = std::ranges::lower_bound(actors, first, {}, &Actor::index);
                 at != actors.end() && at->index < end; ++at)
                cues[at->index].emplace_back(moment, *at);
        };
        if (troupe.actors.isStill())
            add(0, troupe.actors.latest());
        else
            troupe.actors.play(add);
        return cues;
    }

    std::size_t addActor(Value node, const Take::Troupe& troupe, const std::vector<Cue>& cues, GlbFigure& figure) {
        const Moments once({}, 1);
        GlbMotion motion(troupe.actors.isStill() ? once : take_->moments);
        const std::uint32_t color = cues.front().second.color;
        for (const auto& [moment, actor] : cues) {
            motion.add(moment, actor.stance, figure.weightsOf(actor), actor.hasJumped != 0);
            if (actor.color != color) omissions_.add("changes of color, which a .usda holds", troupe.role.entity());
        }
        if (!troupe.role.figure().sections.empty()) node.edit("mesh") = figure.meshIn(color);
        outlet_->report(glm::mix(glbRunShare, 0.98, double(++actorsDone_) / double(actors_)));
        return clip_.addNode(std::move(node), std::move(motion));
    }

    void addSheet(const Take::Sheet& sheet) {
        const GlbCloth cloth(sheet, take_->entity(sheet.entity).id, file_);
        GlbMotion motion(take_->moments);
        for (const auto& [moment, shape] : cloth.shapes) {
            std::vector<float> weights(cloth.targets);
            if (shape > 0) weights[shape - 1] = 1;
            motion.add(moment, {}, weights, sheet.jumps.contains(moment));
        }
        Value node = nodeFor(sheet.entity);
        node.edit("mesh") = cloth.mesh;
        roots_.emplace_back(clip_.addNode(std::move(node), std::move(motion)));
    }

    void addRig(const Take::Rig& rig) {
        const Fixture& fixture = rig.fixture;
        GlbMotion motion(take_->moments);
        Aim kept;
        rig.aims.play([&](std::size_t moment, std::span<const Aim> aims) {
            const Aim& aim = aims.front();
            motion.add(moment, aim.stance, {}, aim.hasJumped != 0);
            if (moment > 0 && fixture.entity &&
                (aim.opening != kept.opening || aim.color != kept.color || aim.intensity != kept.intensity))
                omissions_.add("changes of a lens or a light, which a .usda holds", *fixture.entity);
            // A light that is off at first is as it is once it comes on.
            if (moment == 0 || (kept.intensity == 0 && aim.intensity > 0)) kept = aim;
        });
        const std::string name = take_->nameOf(fixture);
        Value node = fixture.entity ? nodeFor(*fixture.entity) : Value();
        node.edit("name") = name;
        if (fixture.isCamera()) {
            node.edit("camera") = file_.add("cameras", cameraOf(name, fixture.kind, kept));
        } else {
            node.edit("extensions").edit(lightsExtension).edit("light") = lights_.size();
            lights_.push_back(lightOf(name, fixture.kind, kept));
        }
        roots_.emplace_back(clip_.addNode(std::move(node), std::move(motion)));
    }

    static Value cameraOf(const std::string& name, Fixture::Kind kind, const Aim& aim) {
        const bool isFlat = kind == Fixture::Kind::Orthographic;
        Value lens;
        lens.edit(isFlat ? "xmag" : "aspectRatio") = Fixture::aspect * (isFlat ? aim.opening / 2 : 1);
        lens.edit(isFlat ? "ymag" : "yfov") = isFlat ? aim.opening / 2 : glm::radians(aim.opening);
        lens.edit("znear") = Fixture::nearest;
        lens.edit("zfar") = Fixture::farthest;
        const char* type = isFlat ? "orthographic" : "perspective";
        return Value::Object{{"name", name}, {"type", type}, {type, lens}};
    }

    static Value lightOf(const std::string& name, Fixture::Kind kind, const Aim& aim) {
        Value light = Value::Object{{"name", name},
                                    {"type", kind == Fixture::Kind::Point ? "point" : "directional"},
                                    {"color", listOf(std::span(&aim.color.x, 3))},
                                    {"intensity", aim.intensity}};
        if (kind != Fixture::Kind::Spot) return light;
        light.edit("type") = "spot";
        const double cone = glm::radians(double{aim.opening});
        light.edit("spot") = Value::Object{{"innerConeAngle", cone / 2.5}, {"outerConeAngle", cone / 2}};
        return light;
    }

    const Take* take_;
    Outlet* outlet_;
    Omissions omissions_;
    GlbFile file_;
    GlbClip clip_{file_};
    Value::Array roots_;
    Value::Array lights_;
    std::size_t actors_ = 0;
    std::size_t actorsDone_ = 0;
};

}  // namespace

Result<BakeNotes> writeGlb(Runner& runner, const BakeRange& range, Outlet& outlet) {
    Take take(runner, range, false, outlet);
    const Moments& moments = take.moments;
    if (moments.count() == 0) return emptyRangeProblem();
    const auto fits = [&] { return reckonedBytes(take) <= double(mostGlbBytes); };
    // A float has 24 bits, and a step between two moments needs a few.
    const bool canBeTimed = moments.count() == 1 || moments.secondsOf(moments.count() - 1) <
                                                        0x1p21 * (moments.secondsOf(1) - moments.secondsOf(0));
    if (fits() && !canBeTimed)
        return Problem{"",
                       "a .glb cannot tell frames apart so late in a run; export a .usda, or fewer frames a second"};
    if (fits())
        take.record([&](double share) {
            outlet.report(share * glbRunShare);
            return fits();
        });
    if (!fits())
        return Problem{"", fmt::format("this bake needs {:.0f} MiB or more, and a .glb is limited to {} MiB; export a "
                                       ".usda, which has no limit, or fewer agents or frames",
                                       std::ceil(reckonedBytes(take) / 0x1p20), mostGlbBytes >> 20U)};
    return BakeNotes{GlbWriter(take, outlet).run(), take.warnings};
}

}  // namespace covey
