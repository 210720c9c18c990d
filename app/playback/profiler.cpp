#include "app/playback/profiler.h"

#include <QCoreApplication>
#include <numeric>
#include <span>
#include "core/scene/resolve/resolved_scene.h"

namespace covey {
namespace {

/// The positions of the largest few that are not zero.
std::vector<std::size_t> slowestOf(std::span<const double> seconds) {
    constexpr std::size_t most = 12;
    std::vector<std::size_t> order;
    for (std::size_t at = 0; at < seconds.size(); ++at)
        if (seconds[at] > 0) order.push_back(at);
    const auto end = order.begin() + std::ptrdiff_t(std::min(order.size(), most));
    std::ranges::partial_sort(order, end, std::greater(), [&](std::size_t at) { return seconds[at]; });
    return {order.begin(), end};
}

}  // namespace

void Profiler::add(const Profile& profile, const ResolvedScene& scene, bool isPlaying) {
    // An edit has changed which entity is which.
    if (sum_.byEntity.size() != scene.entities.size())
        sum_ = {.byEntity = std::vector<double>(isOn_ ? scene.entities.size() : 0)};
    sum_.add(profile);
    if (sum_.ticks == 0 || (isPlaying && sinceShown_.isValid() && sinceShown_.elapsed() < 500)) return;
    const double total = std::accumulate(sum_.bySystem.begin(), sum_.bySystem.end(), 1e-12);
    const auto row = [&](const QString& label, double seconds, std::string_view entity) {
        return QVariantMap{{"label", label},
                           {"milliseconds", 1000 * seconds / double(sum_.ticks)},
                           {"share", seconds / total},
                           {"entity", QString::fromUtf8(entity.data(), qsizetype(entity.size()))}};
    };
    systems_.clear();
    entities_.clear();
    for (const std::size_t at : slowestOf(sum_.bySystem))
        systems_ << row(QCoreApplication::translate("Systems", std::string(systemNames.at(at)).c_str()),
                        sum_.bySystem.at(at), "");
    for (const std::size_t at : slowestOf(sum_.byEntity))
        entities_ << row(QString::fromStdString(scene.entities.at(at).label), sum_.byEntity[at],
                         scene.entities[at].sourceId());
    sum_ = {};
    sinceShown_.start();
    emit changed();
}

void Profiler::clear() {
    sum_ = {};
    systems_.clear();
    entities_.clear();
    emit changed();
}

}  // namespace covey
