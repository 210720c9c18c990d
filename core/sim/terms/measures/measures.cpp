// What the terms of rules measure, as a tick begins.

#include <limits>

#include "core/sim/compile/linker.h"
#include "core/sim/context/sight.h"
#include "core/sim/neighbors/neighbor_sums.h"
#include "core/sim/states/rule_kernels.h"
#include "core/sim/steering/guide.h"
#include "core/sim/terms/measures/measures_fields.h"

namespace covey {
namespace {

class DistanceTerm : public Term {
public:
    explicit DistanceTerm(std::size_t targetIndex) : targetIndex_(targetIndex) {}

    void measure(const Batch& batch, std::span<double> measures) const override {
        const PointTree& tree = batch.context->neighbors().targetIndex(targetIndex_);
        const auto isOwn = [&](const QueryHit& target) { return target.id.entity == batch.plan->entity; };
        if (!tree.isEmpty() && tree.points().size() <= mostScanned && std::ranges::none_of(tree.points(), isOwn))
            measureDistances(batch, tree.points(), measures);
        else
            search(batch, measures);
    }

    void drawGuide(const Guide& guide) const override {
        guide.debugLines->pen(LineStyle::Faint);
        for (const double end : {guide.fields<term::Distance>().from, guide.fields<term::Distance>().to})
            guide.circle(float(end));
    }

private:
    /// Up to this many targets, a look at each is quicker than the tree.
    static constexpr std::size_t mostScanned = 32;

    void search(const Batch& batch, std::span<double> measures) const {
        const auto& shared = batch.fields<term::Distance>();
        const float reach =
            batch.explanation || batch.bindings ? everywhere : float(1.001 * std::max({shared.from, shared.to, 1e-3}));
        for (std::size_t member = 0; member < batch.count; ++member) {
            const Vec3 position = batch.position(member);
            const std::optional<QueryHit> nearest =
                batch.context->nearest(targetIndex_, position, batch.id(member), reach);
            measures[member] =
                nearest ? glm::distance(nearest->position, position) : std::numeric_limits<double>::infinity();
        }
    }

    std::size_t targetIndex_;
};

class SpeedTerm : public Term {
public:
    void measure(const Batch& batch, std::span<double> measures) const override {
        for (std::size_t member = 0; member < batch.count; ++member)
            measures[member] = glm::length(batch.velocity(member));
    }
};

class TargetSpeedTerm : public Term {
public:
    explicit TargetSpeedTerm(std::size_t targetIndex) : targetIndex_(targetIndex) {}

    void measure(const Batch& batch, std::span<double> measures) const override {
        for (std::size_t member = 0; member < batch.count; ++member) {
            const std::optional<QueryHit> nearest =
                batch.context->nearest(targetIndex_, batch.position(member), batch.id(member), everywhere);
            measures[member] = nearest ? glm::length(batch.context->velocityOf(*nearest)) : 0;
        }
    }

private:
    std::size_t targetIndex_;
};

class NeighborsTerm : public Term {
public:
    explicit NeighborsTerm(std::size_t group) : group_(group) {}

    std::optional<NeighborQuery> neighborQuery(const void* fields) const override {
        const auto& term = *static_cast<const term::NeighborCount*>(fields);
        return NeighborQuery{
            .group = group_, .radius = term.radius, .isOwnGroup = term.among.empty(), .onlyCounts = true};
    }

    void measure(const Batch& batch, std::span<double> measures) const override {
        if (const std::optional<std::size_t> query = batch.parameters->termQueries[batch.term])
            std::copy_n(batch.neighbors->sumsOf(batch, *query).count.begin(), batch.count, measures.begin());
        else
            std::ranges::fill(measures, 0);
    }

    void drawGuide(const Guide& guide) const override {
        guide.debugLines->pen(LineStyle::Faint);
        guide.circle(guide.fields<term::NeighborCount>().radius);
    }

private:
    std::size_t group_;
};

class VisibilityTerm : public Term {
public:
    explicit VisibilityTerm(std::size_t targetIndex) : targetIndex_(targetIndex) {}

    void measure(const Batch& batch, std::span<double> measures) const override {
        for (std::size_t member = 0; member < batch.count; ++member)
            measures[member] = sightOf(batch, member).largestShare(targetIndex_);
    }

    std::string explain(const Batch& batch) const override { return sightOf(batch, 0).explain(targetIndex_); }

    void drawGuide(const Guide& guide) const override {
        guide.sight(guide.fields<term::Visibility>().viewAngle, guide.fields<term::Visibility>().distance);
    }

private:
    static Sight sightOf(const Batch& batch, std::size_t member) {
        const auto& fields = batch.fields<term::Visibility>(member);
        return {*batch.context, *batch.flock, batch.first + member, fields.distance, fields.viewAngle};
    }

    std::size_t targetIndex_;
};

class ValueTerm : public Term {
public:
    explicit ValueTerm(NamedValue value) : value_(value) {}

    void measure(const Batch& batch, std::span<double> measures) const override {
        for (std::size_t member = 0; member < batch.count; ++member) measures[member] = value_.of(batch, member);
    }

private:
    NamedValue value_;
};

}  // namespace

std::unique_ptr<Term> term::Distance::compile(Linker& linker) const {
    return std::make_unique<DistanceTerm>(linker.target(target));
}
std::unique_ptr<Term> term::Speed::compile(Linker& linker) const {
    if (target.empty()) return std::make_unique<SpeedTerm>();
    return std::make_unique<TargetSpeedTerm>(linker.target(target));
}
std::unique_ptr<Term> term::NeighborCount::compile(Linker& linker) const {
    return std::make_unique<NeighborsTerm>(linker.group(among));
}
std::unique_ptr<Term> term::Visibility::compile(Linker& linker) const {
    return std::make_unique<VisibilityTerm>(linker.target(target));
}
std::unique_ptr<Term> term::NamedNumber::compile(Linker& linker) const {
    return std::make_unique<ValueTerm>(NamedValue(linker, name));
}

}  // namespace covey
