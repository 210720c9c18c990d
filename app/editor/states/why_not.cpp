#include "app/editor/states/why_not.h"

#include <QLocale>

#include <cmath>

#include "app/editor/document/document.h"
#include "app/editor/inspector/item_titles.h"
#include "app/editor/inspector/typed_text.h"
#include "app/playback/playback_controller.h"
#include "core/schema/fields/field.h"

namespace covey {
namespace {

QString numberText(double number) {
    return std::isinf(number) ? QString("∞") : QLocale().toString(number, 'f', number == std::round(number) ? 0 : 2);
}

QVariantList numberLines(const Explanation& explanation, const ResolvedEntity& entity) {
    QVariantList lines;
    const std::optional<StateMachine>& machine = entity->stateMachine;
    for (const auto& [name, value, isFact] : explanation.numbers) {
        const QString label = QString::fromStdString(name);
        QVariantMap line{{"label", label},
                         {"name", label},
                         {"detail", numberText(value)},
                         {"path", isFact ? "rules.rules" : "stateMachine.counters." + label}};
        if (isFact) line["share"] = value;
        if (const Counter* counter = !isFact && machine ? &machine->counters[std::size_t(lines.size())] : nullptr) {
            const double least = counter->min.value_or(0);
            const double most = counter->max.value_or(counter->start.most);
            if (most > least) line["share"] = std::clamp((value - least) / (most - least), 0.0, 1.0);
        }
        lines << line;
    }
    for (const auto& [name, content] : explanation.memories)
        lines << QVariantMap{{"label", '@' + QString::fromStdString(name)},
                             {"detail", QString::fromStdString(content)},
                             {"path", "stateMachine.memories." + QString::fromStdString(name)}};
    return lines;
}

QVariantList exitLines(const Explanation& explanation, const Value& transitions, const Scene& scene) {
    const Field& list = *StateMachine::descriptor().find("transitions");
    QVariantList lines;
    bool isTaken = false;
    for (const auto& [position, holds, conditions] : explanation.exits) {
        const Value& transition = transitions.items()[position];
        const QString path = "stateMachine.transitions." + QString::fromStdString(stepOf(list, transition, position));
        QString verdict;
        if (holds)
            verdict = std::exchange(isTaken, true) ? WhyNot::tr("holds, but one above comes first")
                                                   : WhyNot::tr("taken in the next tick");
        lines << QVariantMap{{"label", WhyNot::tr("To “%1”").arg(textOf(transition["to"]))},
                             {"detail", verdict},
                             {"isHeading", true},
                             {"holds", holds},
                             {"path", path}};
        for (std::size_t at = 0; at < conditions.size(); ++at)
            lines << QVariantMap{
                {"label", wordsOf(*Transition::descriptor().find("when"), transition["when"].items()[at], scene)},
                {"detail", QString::fromStdString(conditions[at].measured)},
                {"holds", conditions[at].holds},
                {"path", path + ".when." + QString::number(at)}};
    }
    return lines;
}

}  // namespace

WhyNot::WhyNot(const Document& document, PlaybackController& playback) : document_(&document), playback_(&playback) {
    connect(&playback, &PlaybackController::snapshotChanged, this, &WhyNot::update);
}

void WhyNot::update() {
    const Inspection& seen = playback_->report().inspection;
    const DrawList& list = *playback_->snapshot()->list;
    const std::optional<EntityIndex> index = list.scene().find(seen.subject.entity);
    if (title_.isEmpty() && !seen.explanation) return;
    title_.clear();
    numbers_ = exits_ = rules_ = {};
    terms_.clear();
    if (!index || !seen.explanation) {
        emit changed();
        return;
    }

    const ResolvedEntity& entity = list.entity(*index);
    title_ = QString::fromStdString(entity.label).simplified();
    if (entity.isMany()) title_ = tr("%1, member %2").arg(title_).arg(seen.explained);
    if (!seen.explanation->state.empty())
        title_ = tr("%1, in “%2”").arg(title_, QString::fromStdString(seen.explanation->state));
    numbers_ = numberLines(*seen.explanation, entity);
    exits_ = exitLines(*seen.explanation, (*entity.written)["stateMachine"]["transitions"], document_->scene());
    for (const auto& [position, truth, terms] : seen.explanation->rules) {
        const Value& rule = (*entity.written)["rules"]["rules"].items()[position];
        const QString path = "rules.rules." + textOf(rule["id"]);
        rules_ << QVariantMap{{"label", tr("%1, for %2").arg(textOf(rule["id"]), textOf(rule["fact"]))},
                              {"detail", numberText(truth)},
                              {"isHeading", true},
                              {"share", truth},
                              {"path", path}};
        for (std::size_t at = 0; at < terms.size(); ++at) {
            const Explanation::Term& term = terms[at];
            const QString termPath = path + ".when." + QString::number(at);
            rules_ << QVariantMap{
                {"label", subjectOfTerm(rule["when"].items()[at], document_->scene())},
                {"detail", term.note.empty() ? numberText(term.measured) : QString::fromStdString(term.note)},
                {"share", term.truth},
                {"path", termPath}};
            terms_[termPath] =
                QVariantMap{{"measured", term.measured}, {"from", term.from}, {"to", term.to}, {"truth", term.truth}};
        }
    }
    emit changed();
}

}  // namespace covey
