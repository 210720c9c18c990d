#include "core/present/coloring.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace covey {
namespace {

/// Calls `visit(set, members)` with each set that has an instance for each slot of some members.
template <class Visit>
void forEachMindfulSet(const Frame& frame, DrawList& list, const Visit& visit) {
    for (InstanceSet& set : list.sets) {  // NOLINT(misc-const-correctness): most visitors change it.
        const std::optional<MemberView> members = frame.mindOf(set.entity);
        const bool isBody = set.source == InstanceSet::Source::Appearance || !frame.entity(set.entity)->hasMembers();
        if (members && isBody && members->count() == set.instances.size()) visit(set, *members);
    }
}

std::vector<LegendEntry> colorByState(const Frame& frame, DrawList& list) {
    constexpr std::array<std::uint32_t, 12> palette{0x4d9de0, 0xffd84d, 0xff4a3d, 0x5fd068, 0xc58bff, 0xff9a3c,
                                                    0x4fe0d0, 0xff8fc8, 0xb5d94a, 0x8a6bff, 0xc9a27a, 0xf2f2f2};
    std::vector<LegendEntry> legend;
    forEachMindfulSet(frame, list, [&](InstanceSet& set, const MemberView& members) {
        const std::optional<StateMachine>& machine = frame.entity(set.entity)->stateMachine;
        std::vector<Color> colors;
        for (const State& state : machine ? machine->states : std::span<const State>()) {
            auto entry = std::ranges::find(legend, state.id, &LegendEntry::label);
            if (entry == legend.end())
                entry = legend.insert(entry, {state.id, Color::rgb(palette.at(legend.size() % palette.size()))});
            colors.push_back(entry->color);
        }
        for (std::size_t slot = 0; slot < members.count(); ++slot)
            if (const std::optional<MemberView::StateEntry> entry = members.state(slot))
                set.instances[slot].color = colors[entry->state];
    });
    return legend;
}

/// A fact's is from 0 to 1, and a counter's takes in 0, its start, its limits and all its values.
std::optional<Interval> scaleOf(const Frame& frame, std::string_view name, DrawList& list) {
    std::optional<Interval> scale;
    const auto include = [&](double value) {
        const Interval was = scale.value_or(Interval());
        scale = {std::min(was.least, value), std::max(was.most, value)};
    };
    forEachMindfulSet(frame, list, [&](const InstanceSet& set, const MemberView& members) {
        const std::span<const double> values = members.values(name);
        if (values.empty()) return;
        std::ranges::for_each(values, include);
        const std::optional<StateMachine>& machine = frame.entity(set.entity)->stateMachine;
        const std::span counters = machine ? machine->counters : std::span<const Counter>();
        const auto counter = std::ranges::find(counters, name, &Counter::id);
        include(counter == counters.end() ? 1 : counter->max.value_or(counter->start.most));
        if (counter != counters.end()) include(counter->min.value_or(counter->start.least));
    });
    if (scale && scale->least == scale->most) scale->most += 1;
    return scale;
}

}  // namespace

std::vector<LegendEntry> colorMembers(const Frame& frame, std::string_view name, DrawList& list) {
    if (name == byState) return colorByState(frame, list);
    const std::optional<Interval> scale = scaleOf(frame, name, list);
    if (!scale) return {};

    const Gradient ramp = Appearance().colorRamp;
    forEachMindfulSet(frame, list, [&](InstanceSet& set, const MemberView& members) {
        const std::span<const double> values = members.values(name);
        for (std::size_t slot = 0; slot < values.size(); ++slot)
            set.instances[slot].color = ramp.at(float((values[slot] - scale->least) / (scale->most - scale->least)));
    });
    std::vector<LegendEntry> legend;
    for (const float share : {1.F, 0.5F, 0.F})
        legend.push_back({fmt::format("{:.3g}", scale->least + (scale->most - scale->least) * share), ramp.at(share)});
    return legend;
}

}  // namespace covey
