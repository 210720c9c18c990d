#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/present/presenter.h"
#include "core/sim/frame.h"
#include "core/sim/particles.h"

namespace covey {

enum class CsvTable : std::uint8_t { Agents, Events, Particles, Cloth, Counters };

/// The first line, with its newline.
std::string_view csvHeader(CsvTable table);

/// The rows of one moment or, for events, of the tick that ends there, by entity id and index. Numbers have the
/// shortest digits that read back exactly.
std::string csvRows(CsvTable table, Presenter& presenter, const Frame& frame, double time);

}  // namespace covey
