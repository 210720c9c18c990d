#include "app/playback/statistics.h"

#include <QLocale>

#include "app/transport/messages.h"
#include "core/sim/frame.h"

namespace covey {
namespace {

QString warningOf(const Problems& problems, const ResolvedScene& scene) {
    if (problems.empty()) return {};
    const Problem& first = firstError(problems) ? *firstError(problems) : problems.front();
    const std::optional<EntityIndex> entity = scene.find(first.where.substr(0, first.where.find('.')));
    return Statistics::tr("“%1”: %2")
        .arg(QString::fromStdString(entity ? scene.entities[*entity].label : first.where),
             QString::fromStdString(first.message));
}

}  // namespace

void Statistics::restart(double time) {
    clock_.start();
    startTime_ = time;
    frames_ = 0;
}

void Statistics::add(const Report& report, bool isPlaying, double speed) {
    const DrawList& list = *report.drawList;
    const RunTotals& totals = report.totals;
    ++frames_;
    // At its start it may be another scene.
    msPerTick_ = report.msPerTick.value_or(list.tick > 0 ? msPerTick_ : 0);
    const double seconds = isPlaying ? double(clock_.elapsed()) / 1000 : 0;
    if (isPlaying && seconds < 0.5) return;

    const QLocale locale;
    const auto counted = [&](qulonglong count, const QString& one, const QString& many) {
        return (count == 1 ? one : many).arg(locale.toString(count));
    };
    QStringList parts{counted(totals.agents, tr("%1 agent"), tr("%1 agents"))};
    if (totals.particles > 0) parts << counted(totals.particles, tr("%1 particle"), tr("%1 particles"));
    if (list.tick > 0 && msPerTick_ > 0)
        parts << tr("%1 ms a tick").arg(locale.toString(msPerTick_, 'f', msPerTick_ < 10 ? 2 : 0));
    if (isPlaying) parts << tr("%1 fps").arg(qRound(frames_ / seconds));
    summary_ = parts.join("  ·  ");
    // Pictures come a frame after they are asked for, so a small shortfall means nothing.
    isSlowed_ = isPlaying && list.tick > 0 && list.time >= startTime_ && list.time - startTime_ < 0.6 * seconds * speed;
    warning_ = warningOf(totals.problems, list.scene());
    if (std::exchange(seams_, totals.seams) != totals.seams) emit seamsChanged();
    Problems problems = totals.crowding;
    problems.insert(problems.end(), totals.problems.begin(), totals.problems.end());
    if (std::exchange(problems_, problems) != problems) emit problemsChanged();
    restart(list.time);
    emit changed();
}

}  // namespace covey
