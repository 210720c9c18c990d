#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace covey {

// Each command returns the exit status. Results go to standard output, and all else to standard error.

int validateCommand(const std::vector<std::string>& scenes, bool isStrict);
int formatCommand(const std::string& scene, bool replacesFile, bool isForced);
int schemaCommand(bool asMarkdown);
int packCommand(const std::string& scene, const std::string& folder, bool withPlayer, bool isWebSite);

struct ImportArguments {
    std::string file;
    std::string scene;
    bool isSolid = false;
    bool asAgents = false;
    bool isForced = false;
};

int importCommand(const ImportArguments& call);

struct RunArguments {
    std::string scene;
    std::optional<std::int64_t> ticks;
    std::vector<std::string> settings;  ///< Each is PATH=JSON.
    std::string input;
    int threads = 0;
    std::string simd = "best";
};

struct ExportArguments {
    std::string output;
    std::string table;  ///< These two are keys of the settings' choices, or empty.
    std::string axes;
    std::optional<std::int64_t> from;
    std::optional<std::int64_t> every;
    std::optional<double> fps;
    std::vector<std::string> only;
    bool hasPreRoll = false;
    bool isTake = false;        ///< Whether the cache is one that this scene will play.
    bool usesSettings = false;  ///< Whether the scene's export settings give what the flags leave out.
};

int simulateCommand(const RunArguments& run);
int exportCommand(const RunArguments& run, const ExportArguments& exported);

/// Both ends count.
struct SeedRange {
    std::int64_t first = 0;
    std::int64_t last = 0;
};

/// Without `seeds` it runs the scene's own.
int checkCommand(const RunArguments& run, const std::optional<SeedRange>& seeds);
int diffCommand(const RunArguments& one, const RunArguments& other);

}  // namespace covey
