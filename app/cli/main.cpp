#include <CLI/CLI.hpp>
#include <QCoreApplication>
#include <charconv>
#include <iostream>
#include <new>

#include "app/cli/commands.h"
#include "app/convert/convert.h"
#include "app/export/export_job.h"
#include "app/export/pack/runtime.h"
#include "app/files/exit_status.h"
#include "core/base/version.h"

namespace covey {
namespace {

constexpr std::int64_t mostTicks = 1'000'000'000'000;

/// CLI11 reads a leading zero as octal, and a script that splits a bake may well pad its numbers.
CLI::Validator wholeNumber(std::int64_t least, std::int64_t most) {
    const auto check = [=](std::string& text) -> std::string {
        std::int64_t number = 0;
        const char* end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, number);
        if (error != std::errc() || stop != end || number < least || number > most)
            return "expected a whole number from " + std::to_string(least) + " to " + std::to_string(most) +
                   ", but found " + text;
        text = std::to_string(number);
        return {};
    };
    return {check, ""};
}

CLI::Validator withoutComma() {
    const auto check = [](const std::string& text) -> std::string {
        return text.find(',') == std::string::npos ? "" : "decimals take a point, as in 29.97, but found " + text;
    };
    return {check, ""};
}

/// "A..B", or one seed.
std::optional<SeedRange> seedRangeOf(std::string_view text) {
    constexpr std::int64_t largest = 1'000'000'000'000'000;
    const std::size_t dots = text.find("..");
    const std::array parts{text.substr(0, dots), dots == std::string_view::npos ? text : text.substr(dots + 2)};
    std::array<std::int64_t, 2> seeds{};
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const char* end = std::to_address(parts.at(at).end());
        const auto [stop, error] = std::from_chars(std::to_address(parts.at(at).begin()), end, seeds.at(at));
        if (error != std::errc() || stop != end || seeds.at(at) < -largest || seeds.at(at) > largest)
            return std::nullopt;
    }
    return seeds[0] <= seeds[1] ? std::optional(SeedRange{seeds[0], seeds[1]}) : std::nullopt;
}

void addTicksOption(CLI::App& command, RunArguments& run) {
    command.add_option("--ticks", run.ticks, "The last tick; by default the scene's duration")
        ->transform(wholeNumber(0, mostTicks));
}

void addRunOptions(CLI::App& command, RunArguments& run) {
    command.add_option("SCENE", run.scene, "The scene file")->required();
    command
        .add_option("--set", run.settings, "Changes a field for this run, as in birds.agent.maxSpeed=12; repeatable")
        ->type_name("PATH=JSON")
        ->allow_extra_args(false);
    command.add_option("--input", run.input, "Replays input that the editor or the player saved")->type_name("FILE");
    command.add_option("--threads", run.threads, "By default one for each core")->transform(wholeNumber(1, 1024));
    command.add_option("--simd", run.simd, "The instruction set; all give the same result")
        ->check(CLI::IsMember({"best", "scalar", "sse4", "avx2", "avx512"}));
}

void addExportOptions(CLI::App& command, ExportArguments& exported) {
    command.add_option("-o,--output", exported.output, "The file to write: a " + std::string(exportExtensions));
    command.add_flag("--use-settings", exported.usesSettings,
                     "Exports as Ctrl+E does in the editor; other options override the scene's settings");
    command
        .add_option("--only", exported.only,
                    "Exports only the entity with this id, or those with this #tag, and their children; repeatable")
        ->type_name("TARGET")
        ->allow_extra_args(false);
    command.add_option("--axes", exported.axes, "Whose axes and units an .exr has; by default gltf")
        ->check(CLI::IsMember({"gltf", "unity", "unreal"}));
    command.add_option("--table", exported.table, "What the CSV holds; by default agents")
        ->check(CLI::IsMember({"agents", "events", "particles", "cloth", "counters"}));
    CLI::Option* from =
        command.add_option("--from", exported.from, "The first tick")->transform(wholeNumber(0, mostTicks));
    command
        .add_flag("--pre-roll", exported.hasPreRoll, "Begins a cache before time 0, for a take that others react to")
        ->excludes(from);
    command.add_flag("--take", exported.isTake, "Writes a cache to lock: with the pre-roll, and without the layers")
        ->excludes(from);
    CLI::Option* every = command.add_option("--every", exported.every, "Keeps the ticks that this divides")
                             ->transform(wholeNumber(1, mostTicks));
    command.add_option("--fps", exported.fps, "Interpolates to this frame rate")
        ->check(withoutComma())
        ->excludes(every);
}

void addCheckCommand(CLI::App& app, RunArguments& running, int& status) {
    CLI::App* check = app.add_subcommand("check", "Runs a scene's checks, and prints a line of JSON for each run");
    addRunOptions(*check, running);
    const auto faultOfSeeds = [](const std::string& text) {
        return seedRangeOf(text) ? "" : "expected two whole numbers that do not fall, as in 1..8, but found " + text;
    };
    const CLI::Option* seeds =
        check->add_option("--seeds", "Runs each of these seeds in turn")->type_name("A..B")->check(faultOfSeeds);
    check->callback([&, seeds] {
        status = checkCommand(running, seeds->empty() ? std::nullopt : seedRangeOf(seeds->as<std::string>()));
    });
}

void addDiffCommand(CLI::App& app, RunArguments& running, int& status) {
    CLI::App* diff =
        app.add_subcommand("diff", "Runs two scenes, and names the first tick, entity and index at which they differ");
    addRunOptions(*diff, running);
    const CLI::Option* other = diff->add_option("OTHER", "The scene to compare it with")->required();
    addTicksOption(*diff, running);
    diff->callback([&, other] {
        RunArguments second = running;
        second.scene = other->as<std::string>();
        status = diffCommand(running, second);
    });
}

int run(int argc, char** argv) {
    CLI::App app("Checks, runs and exports Covey scenes.", "covey");
    app.set_version_flag("--version", std::string("covey ") + version());
    app.require_subcommand(0, 1);
    int status = exitDone;

    std::vector<std::string> scenes;
    CLI::App* validate = app.add_subcommand("validate", "Reports every problem in the scenes");
    validate->add_option("SCENE", scenes, "The scene files")->required();
    bool isStrict = false;
    validate->add_flag("--strict", isStrict, "Fails on any warning too");
    validate->callback([&] { status = validateCommand(scenes, isStrict); });

    RunArguments running;
    bool replacesFile = false;
    CLI::App* format = app.add_subcommand("format", "Prints a scene in its canonical form");
    format->add_option("SCENE", running.scene, "The scene file")->required();
    format->add_flag("--write", replacesFile, "Replaces the file instead");
    bool isForced = false;
    format->add_flag("--force", isForced, "With --write, replaces it even if that drops its comments");
    format->callback([&] { status = formatCommand(running.scene, replacesFile, isForced); });

    bool asMarkdown = false;
    CLI::App* schema = app.add_subcommand("schema", "Prints the JSON Schema of a scene");
    schema->add_flag("--markdown", asMarkdown, "Prints the reference page instead");
    schema->callback([&] { status = schemaCommand(asMarkdown); });

    CLI::App* simulate = app.add_subcommand("simulate", "Runs a scene and prints a summary as JSON");
    addRunOptions(*simulate, running);
    addTicksOption(*simulate, running);
    simulate->callback([&] { status = simulateCommand(running); });

    ExportArguments exported;
    CLI::App* exporter = app.add_subcommand("export", "Runs a scene and writes its motion or its sound to a file");
    addRunOptions(*exporter, running);
    addTicksOption(*exporter, running);
    addExportOptions(*exporter, exported);
    exporter->callback([&] { status = exportCommand(running, exported); });

    addCheckCommand(app, running, status);
    addDiffCommand(app, running, status);

    ImportArguments imported;
    CLI::App* importer = app.add_subcommand("import", "Makes a scene of a model, or of an emitter");
    importer->add_option("FILE", imported.file, "A .glb, .gltf, .fbx, .obj, .sks, .pex or .plist")->required();
    CLI::Option* solid = importer->add_flag("--solid", imported.isSolid, "Makes a model's meshes obstacles");
    importer->add_flag("--agents", imported.asAgents, "Makes a flock of the model")->excludes(solid);
    importer->add_option("-o,--output", imported.scene, "The scene file to write")->required();
    importer->add_flag("--force", imported.isForced, "Replaces a file that is there, unless the import uses it");
    importer->callback([&] { status = importCommand(imported); });

    // An import starts this in a process of its own. It is in no group, so the help leaves it out.
    std::string origin;
    CLI::App* converter = app.add_subcommand("convert")->group("");
    converter->add_option("FILE", imported.file)->required();
    converter->add_option("--origin", origin)->required();
    converter->callback([&] { status = convertInThisProcess(imported.file, origin); });

    CLI::App* pack = app.add_subcommand("pack", "Copies a scene and all that it needs into a folder, ready to move");
    pack->add_option("SCENE", running.scene, "The scene file")->required();
    pack->add_option("-o,--output", exported.output, "The folder")->required();
    bool withPlayer = false;
    bool isWebSite = false;
    pack->add_flag("--with-player", withPlayer, "Adds a file that starts the scene, with nothing installed")
        ->excludes(pack->add_flag("--web", isWebSite, "Makes it a static site, whose index.html plays the scene"));
    pack->callback([&] { status = packCommand(running.scene, exported.output, withPlayer, isWebSite); });

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        status = app.exit(error) == 0 ? exitDone : exitWrongCall;
    }
    if (argc < 2) {
        std::cerr << app.help();
        return exitWrongCall;
    }
    if (std::cout.flush()) return status;
    std::cerr << "covey: error: cannot write to standard output\n";
    return exitFailed;
}

}  // namespace
}  // namespace covey

int main(int argc, char** argv) {
    try {
        // Qt is given no option, so that it takes none for its own.
        int nameOnly = 1;
        const QCoreApplication application(nameOnly, argv);
        covey::keepDecimalPoints();
        covey::adoptOwnRuntime();
        return covey::run(argc, argv);
    } catch (const std::bad_alloc&) {
        std::cerr << "covey: error: there is not enough memory for this scene\n";
    } catch (const std::exception& error) {
        std::cerr << "covey: error: " << error.what() << '\n';
    }
    return covey::exitFailed;
}
