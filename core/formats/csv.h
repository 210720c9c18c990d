#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/playback/frame.h"

namespace covey {

enum class CsvTable : std::uint8_t { Agents, Events, Particles, Cloth };

/// The first line, with its newline.
std::string_view csvHeader(CsvTable table);

/// The rows of one moment or, for events, of the tick that ends there, by entity id and index. Numbers have the
/// shortest digits that read back exactly.
std::string csvRows(CsvTable table, const Frame& frame, double time);

}  // namespace covey
