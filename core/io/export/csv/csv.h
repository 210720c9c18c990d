#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/present/presenter.h"
#include "core/scene/resolve/entity_filter.h"
#include "core/sim/frame.h"
#include "core/sim/particles.h"

namespace covey {

enum class CsvTable : std::uint8_t { Agents, Events, Particles, Cloth, Counters };

/// What the table of agents calls one of the clips of a set's mesh. It is empty for one in which a built-in shape
/// rests.
std::string_view csvClipName(const InstanceSet& set, std::uint32_t clip);

/// The first line, with its newline.
std::string_view csvHeader(CsvTable table);

/// The rows of one moment or, for events, of the tick that ends there, by entity id and index. Numbers have the
/// shortest digits that read back exactly.
std::string csvRows(CsvTable table, Presenter& presenter, const Frame& frame, double time,
                    const EntityFilter& only = {});

}  // namespace covey
