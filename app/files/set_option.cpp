#include "app/files/set_option.h"

#include <fmt/format.h>
#include <QRegularExpression>

#include "app/files/images/images.h"
#include "core/scene/field_access.h"
#include "core/schema/json/json_reader.h"

namespace covey {
namespace {

Result<Scene> withSetting(Scene scene, const std::string& setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) return Problem{setting, "expected PATH=JSON, as in birds.agent.maxSpeed=12"};
    const std::string path = setting.substr(0, equals);
    const std::string value = setting.substr(equals + 1);
    const Result<Json> json = readJson(value);
    if (json) return withField(std::move(scene), path, json->value);
    // The usual cause is a shell that has stripped the quotes from text. A value with no word in it has another.
    const bool isBareText = QString::fromStdString(value).contains(QRegularExpression(R"(^[^\[{"]*[\p{L}#])"));
    if (!isBareText) return Problem{path, json.problems().front().message};
    return Problem{
        path, fmt::format("the value is not JSON, in which text needs double quotes, as in '{}=\"{}\"'", path, value)};
}

}  // namespace

Result<LoadedScene> withSettings(const Result<LoadedScene>& loaded, const std::vector<std::string>& settings) {
    if (settings.empty()) return loaded;
    Scene scene = loaded->scene;
    for (const std::string& setting : settings) {
        Result<Scene> changed = withSetting(std::move(scene), setting);
        if (!changed) return changed.problems();
        scene = std::move(*changed);
    }
    const auto resolved = resolve(scene);
    if (!resolved) return resolved.problems();
    Problems problems = resolved.problems();
    for (const Problem& missing : missingAssets(scene, **resolved, *loaded->assets)) problems.push_back(missing);
    return {LoadedScene{scene, *resolved, false, loaded->assets}, problems};
}

Problems overriddenSettings(const std::vector<std::string>& settings, const CommandLog& log) {
    Problems warnings;
    for (const std::string& setting : settings) {
        const std::string path = setting.substr(0, setting.find('='));
        const auto overrides = [&](const LoggedCommand& logged) {
            const auto* edit = std::get_if<command::EditScene>(&logged.command);
            return edit && std::ranges::any_of(edit->patch, [&](const auto& change) {
                       return (path + '.').starts_with(change.first + '.') || change.first.starts_with(path + '.');
                   });
        };
        if (const auto first = std::ranges::find_if(log, overrides); first != log.end())
            warnings.push_back(
                {path, fmt::format("an edit at tick {} replaces what --set gives it", first->tick), Severity::Warning});
    }
    return warnings;
}

}  // namespace covey
