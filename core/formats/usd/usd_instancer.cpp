#include "core/formats/usd/usd_instancer.h"

namespace covey {
namespace {

class UsdInstancer {
public:
    UsdInstancer(const Take::Troupe& troupe, UsdText& text) : troupe_(&troupe), text_(&text) {
        // A spawner's own members are all there, born or not, so that the pieces of a split bake have the same.
        const std::size_t own = troupe.ownMembers;
        for (std::uint32_t index = 0; index < std::max(own, troupe.isSeen.size()); ++index)
            if (index < own || troupe.isSeen[index]) ids_.push_back(index);
        for (const std::size_t clip : troupe.clips) {
            firstPoses_[clip] = poses_;
            poses_ += troupe.role.posesIn(clip);
        }
    }

    void addPrototypes(UsdSurfaces& surfaces) {
        const Role& role = troupe_->role;
        std::vector<std::string> paths;
        text_->open("Scope", "prototypes");
        for (const std::uint32_t color : troupe_->colors) {
            const auto add = [&](const std::string& pose, const Figure::Shape& shape) {
                text_->open("Xform", fmt::format("{}_{:06x}", pose, color));
                paths.push_back(fmt::format("<{}>", text_->path()));
                surfaces.addFigure(role.figure(), shape, color);
                text_->close();
                text_->onSample(0);
                for (const Vec3 position : shape.positions) reach_ = std::max(reach_, glm::length(position));
            };
            add("rest", role.shapeAt(std::nullopt, 0));
            for (const std::size_t clip : troupe_->clips)
                for (std::size_t pose = 0; pose < role.posesIn(clip); ++pose)
                    add(fmt::format("clip{}_pose{}", clip, pose),
                        role.shapeAt(clip, float(pose) / float(role.posesIn(clip))));
        }
        text_->close();
        text_->list("rel prototypes", paths);
    }

    void addArrays() {
        const Reel<Actor>& reel = troupe_->actors;
        const auto scaleOf = [](const Actor& actor) { return actor.stance.scale; };
        const auto prototype = [&](const Actor& actor) { return prototypeOf(actor); };
        bool keepsActors = true;
        bool keepsScales = true;
        const std::vector<Actor> last = reel.latest();
        reel.play([&](std::size_t /*moment*/, Actors actors) {
            keepsActors = keepsActors && std::ranges::equal(actors, last, {}, &Actor::index, &Actor::index);
            keepsScales = keepsScales && keepsActors && std::ranges::equal(actors, last, {}, scaleOf, scaleOf);
            text_->onSample(0);
        });
        text_->list("int64[] ids", ids_);
        text_->samples("int64[] invisibleIds", reel, keepsActors, [&](Actors actors) { putInvisible(actors); });
        add("int[] protoIndices", poses_ == 1 && troupe_->colors.size() == 1, prototype);
        add("point3f[] positions", false, [](const Actor& actor) { return actor.stance.position; });
        // Between samples USD follows these, so motion blur does not streak across a wrap.
        if (troupe_->role.isOnMembers()) add("vector3f[] velocities", false, &Actor::velocity);
        add("quath[] orientations", false, [](const Actor& actor) {
            // A half has no use for more digits.
            const auto cut = [](float part) { return std::round(part * 1e4F) / 1e4F + 0.F; };
            const glm::quat& turn = actor.stance.rotation;
            return glm::quat(cut(turn.w), cut(turn.x), cut(turn.y), cut(turn.z));
        });
        add("float3[] scales", keepsScales, scaleOf);
        text_->samples("float3[] extent", reel, false, [&](Actors actors) { text_->put(extentOf(actors)); });
    }

private:
    using Actors = std::span<const Actor>;

    template <class Part>
    void add(std::string_view declaration, bool isStill, const Part& part) {
        // Scaled to nothing as well, for a program that ignores invisibleIds.
        const Actor absent{.stance = {.scale = Vec3(0)}, .color = troupe_->colors.front()};
        text_->samples(declaration, troupe_->actors, isStill, [&](Actors actors) {
            auto next = actors.begin();
            text_->putList(ids_, [&](std::uint32_t id) {
                return std::invoke(part, next != actors.end() && next->index == id ? *next++ : absent);
            });
        });
    }

    void putInvisible(Actors actors) {
        std::vector<std::uint32_t> invisible;
        for (const std::uint32_t id : ids_)
            if (!std::ranges::binary_search(actors, id, {}, &Actor::index)) invisible.push_back(id);
        text_->putList(invisible);
    }

    /// The nearest pose, in the nearest color.
    std::size_t prototypeOf(const Actor& actor) const {
        const auto distanceTo = [&](std::uint32_t rgb) {
            const Color own = Color::rgb(actor.color);
            const Color other = Color::rgb(rgb);
            return lengthSquared({own.r - other.r, own.g - other.g, own.b - other.b});
        };
        const auto color =
            std::size_t(std::ranges::min_element(troupe_->colors, {}, distanceTo) - troupe_->colors.begin());
        const auto [clip, phase, weight] = std::ranges::max(actor.strokes, {}, &Actor::Stroke::weight);
        if (weight < 0.5F) return color * poses_;
        const std::size_t count = troupe_->role.posesIn(clip);
        return color * poses_ + firstPoses_.at(clip) + std::size_t(std::lround(phase * float(count))) % count;
    }

    Aabb extentOf(Actors actors) const {
        float largest = 0;
        for (const Actor& actor : actors)
            for (int axis = 0; axis < 3; ++axis) largest = std::max(largest, std::abs(actor.stance.scale[axis]));
        return boxAround(actors, [](const Actor& actor) { return actor.stance.position; }).grown(largest * reach_);
    }

    const Take::Troupe* troupe_;
    UsdText* text_;
    std::vector<std::uint32_t> ids_;
    std::size_t poses_ = 1;                          ///< In each color. The first is at rest.
    std::map<std::size_t, std::size_t> firstPoses_;  ///< By clip.
    float reach_ = 0;                                ///< Of the farthest vertex from its actor's origin.
};

}  // namespace

void addUsdInstances(const Take::Troupe& troupe, UsdText& text, UsdSurfaces& surfaces) {
    UsdInstancer instancer(troupe, text);
    instancer.addPrototypes(surfaces);
    instancer.addArrays();
}

}  // namespace covey
