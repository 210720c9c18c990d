#include "core/formats/usd.h"

#include "core/base/version.h"
#include "core/formats/take/omissions.h"
#include "core/formats/take/surface.h"
#include "core/formats/usd/usd_instancer.h"

namespace covey {
namespace {

/// Of the work, for the progress bar.
constexpr double usdRunShare = 0.4;

class UsdWriter {
public:
    UsdWriter(const Take& take, Outlet& outlet)
        : take_(&take), text_(outlet, take.moments), surfaces_(text_, outlet, "/Scene/materials"), omissions_(take) {
        // About how many items all the samples have.
        double total = 1;
        for (const Take::Troupe& troupe : take.troupes) total += 5 * double(troupe.actors.items());
        for (const Take::Sheet& sheet : take.sheets) total += 3 * double(sheet.vertices.items());
        for (const Take::Spray& spray : take.sprays) total += 8 * double(spray.specks.items());
        text_.onSample = [&outlet, total, done = 0.0](std::size_t items) mutable {
            done += double(items);
            outlet.report(glm::mix(usdRunShare, 0.99, std::min(done / total, 1.0)));
        };
    }

    std::vector<std::string> run() {
        addHeader();
        text_.open("Xform", "Scene");
        const std::string materials = names_.nameFor("materials");
        for (const Take::Troupe& troupe : take_->troupes)
            if (troupe.seen > 0) addTroupe(troupe);
        for (const Take::Sheet& sheet : take_->sheets) {
            if (sheet.vertices.items() == 0) continue;
            open("Mesh", sheet.entity, "_cloth", {UsdSurfaces::bindingSchema});
            addVisibility(sheet.vertices);
            surfaces_.addSheet(sheet);
            text_.close();
        }
        for (const Take::Spray& spray : take_->sprays) addSpray(spray);
        for (const Take::Rig& rig : take_->rigs) addRig(rig);
        // The mean of the fill light in shape.frag.
        text_.open("DomeLight", names_.nameFor("fillLight"));
        text_.value("color3f inputs:color", Vec3(0.215F, 0.235F, 0.295F));
        text_.close();
        text_.open("Scope", materials);
        surfaces_.addMaterials();
        text_.close();
        text_.close();
        text_.flush();
        return omissions_.list();
    }

private:
    void addHeader() {
        const Moments& moments = take_->moments;
        text_.put(fmt::format(R"(#usda 1.0
(
    doc = "Baked by Covey {0}"
    defaultPrim = "Scene"
    upAxis = "Y"
    metersPerUnit = 1
    timeCodesPerSecond = {1}
    framesPerSecond = {1}
    startTimeCode = {2}
    endTimeCode = {3}
)

)",
                              version(), moments.codesPerSecond(), moments.codeOf(0),
                              moments.codeOf(moments.count() - 1)));
    }

    void open(std::string_view type, EntityIndex index, std::string_view suffix,
              std::vector<std::string> metadata = {}) {
        const ResolvedEntity& entity = take_->entity(index);
        metadata.push_back("displayName = " + usdQuoted(entity.label));
        text_.open(type, names_.nameFor(entity.id, suffix), metadata);
        text_.value("custom uniform string covey:entity", usdQuoted(entity.id));
    }

    /// For what is there only while its reel has items.
    template <class Item>
    void addVisibility(const Reel<Item>& reel) {
        bool isAlwaysThere = true;
        if (!reel.isStill())
            reel.play([&](std::size_t /*moment*/, std::span<const Item> items) { isAlwaysThere &= !items.empty(); });
        if (isAlwaysThere) return;
        text_.samples("token visibility", reel, false, [&](std::span<const Item> items) {
            text_.put(items.empty() ? "\"invisible\"" : "\"inherited\"");
        });
    }

    /// For a reel of one item at most. That part of it has samples only if it changes.
    template <class Item, class Part>
    void addPart(std::string_view declaration, const Reel<Item>& reel, const Part& part) {
        const auto partIn = [&](std::span<const Item> items) {
            return std::invoke(part, items.empty() ? Item() : items[0]);
        };
        const auto last = partIn(reel.latest());
        bool isStill = true;
        if (!reel.isStill())
            reel.play([&](std::size_t /*moment*/, std::span<const Item> items) { isStill &= partIn(items) == last; });
        text_.samples(declaration, reel, isStill, [&](std::span<const Item> items) { text_.put(partIn(items)); });
    }

    template <class Item>
    void addStance(const Reel<Item>& reel) {
        addPart("float3 xformOp:translate", reel, [](const Item& item) { return item.stance.position; });
        addPart("quatf xformOp:orient", reel, [](const Item& item) { return item.stance.rotation; });
        addPart("float3 xformOp:scale", reel, [](const Item& item) { return item.stance.scale; });
        text_.line(R"(uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient", "xformOp:scale"])");
    }

    void addTroupe(const Take::Troupe& troupe) {
        const Role& role = troupe.role;
        const bool isPlain = !role.isOnMembers() && troupe.clips.empty() && troupe.colors.size() == 1;
        open(isPlain ? "Xform" : "PointInstancer", role.entity(), "_obstacle");
        if (isPlain) {
            addVisibility(troupe.actors);
            addStance(troupe.actors);
            surfaces_.addFigure(role.figure(), role.shapeAt(std::nullopt, 0), troupe.colors.front());
        } else {
            addUsdInstances(troupe, text_, surfaces_);
        }
        text_.close();
        if (troupe.hasMoreColors)
            omissions_.add(fmt::format("colors after an entity's first {}", Take::mostColors), role.entity());
    }

    void addSpray(const Take::Spray& spray) {
        using Speck = Take::Spray::Speck;
        open("Points", spray.entity, "_particles");
        const auto add = [&](std::string_view declaration, bool isPrimvar, const auto& part) {
            if (isPrimvar) text_.perVertex(declaration);
            text_.samples(declaration, spray.specks, false,
                          [&](std::span<const Speck> all) { text_.putList(all, part); });
        };
        add("int64[] ids", false, &Speck::birthNumber);
        add("point3f[] points", false, &Speck::position);
        add("vector3f[] velocities", false, &Speck::velocity);
        add("float[] widths", true, &Speck::size);
        add("color3f[] primvars:displayColor", true, [](const Speck& speck) { return linearOf(speck.color); });
        add("float[] primvars:displayOpacity", true, [](const Speck& speck) { return speck.color.a; });
        add("float[] primvars:rotation", true, &Speck::rotation);
        text_.samples("float3[] extent", spray.specks, false, [&](std::span<const Speck> all) {
            const float widest = all.empty() ? 0 : std::ranges::max(all, {}, &Speck::size).size;
            text_.put(boxAround(all, &Speck::position).grown(widest / 2));
        });
        text_.close();
        omissions_.add("particles' sprites, blending and stretch", spray.entity);
    }

    void addRig(const Take::Rig& rig) {
        const Fixture& fixture = rig.fixture;
        const char* lightType = fixture.kind == Fixture::Kind::Directional ? "DistantLight" : "SphereLight";
        const char* type = fixture.isCamera() ? "Camera" : lightType;
        std::vector<std::string> metadata;
        if (fixture.kind == Fixture::Kind::Spot) metadata.emplace_back("prepend apiSchemas = [\"ShapingAPI\"]");
        if (fixture.entity)
            open(type, *fixture.entity, fixture.isCamera() ? "_camera" : "_light", metadata);
        else
            text_.open(type, names_.nameFor(take_->nameOf(fixture)));
        addStance(rig.aims);
        if (fixture.isCamera())
            addLens(rig);
        else
            addLight(rig);
        text_.close();
    }

    void addLens(const Take::Rig& rig) {
        // Apertures are in tenths of a meter. In perspective only their ratio to the focal length counts.
        constexpr float filmHeight = 36 / Fixture::aspect;
        const bool isFlat = rig.fixture.kind == Fixture::Kind::Orthographic;
        const auto heightOf = [&](const Aim& aim) { return isFlat ? 10 * aim.opening : filmHeight; };
        text_.value("token projection", usdQuoted(isFlat ? "orthographic" : "perspective"));
        text_.value("float2 clippingRange", Vec2(Fixture::nearest, Fixture::farthest));
        addPart("float verticalAperture", rig.aims, heightOf);
        addPart("float horizontalAperture", rig.aims, [&](const Aim& aim) { return heightOf(aim) * Fixture::aspect; });
        if (!isFlat)
            addPart("float focalLength", rig.aims,
                    [](const Aim& aim) { return filmHeight / 2 / std::tan(glm::radians(aim.opening) / 2); });
    }

    void addLight(const Take::Rig& rig) {
        // A normalized sphere spreads its intensity over its surface, which is four times what is seen of it.
        const bool isSphere = rig.fixture.kind != Fixture::Kind::Directional;
        text_.line("bool inputs:normalize = 1");
        addPart("color3f inputs:color", rig.aims, &Aim::color);
        addPart("float inputs:intensity", rig.aims,
                [&](const Aim& aim) { return aim.intensity * (isSphere ? 4.F : 1.F); });
        if (isSphere) text_.line("float inputs:radius = 0.05");
        if (rig.fixture.kind != Fixture::Kind::Spot) return;
        addPart("float inputs:shaping:cone:angle", rig.aims, [](const Aim& aim) { return aim.opening / 2; });
        text_.line("float inputs:shaping:cone:softness = 0.2");
    }

    const Take* take_;
    UsdText text_;
    UsdSurfaces surfaces_;
    UsdNames names_;
    Omissions omissions_;
};

}  // namespace

Result<BakeNotes> writeUsd(Runner& runner, const BakeRange& range, Outlet& outlet) {
    Take take(runner, range, true, outlet);
    if (take.moments.count() == 0) return emptyRangeProblem();
    take.record([&](double share) {
        outlet.report(share * usdRunShare);
        return true;
    });
    return BakeNotes{UsdWriter(take, outlet).run(), take.warnings};
}

}  // namespace covey
