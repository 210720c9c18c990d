#include "app/shell/prompt.h"

#include "app/files/scene_file.h"

namespace covey {

void Prompt::ask(const QString& title, const QString& text, std::vector<Answer> answers) {
    title_ = title;
    text_ = text;
    answers_ = std::move(answers);
    emit changed();
}

void Prompt::report(const QString& title, const Problems& problems) {
    constexpr int mostShown = 6;
    QStringList errors;
    for (const Problem& problem : problems)
        if (problem.severity == Severity::Error) errors << QString::fromStdString(problem.text());
    QStringList lines = errors.mid(0, mostShown);
    if (errors.size() > mostShown)
        lines << tr("There are %1 more; “covey validate” lists them all.").arg(errors.size() - mostShown);
    tell(title, lines.join("\n\n"));
}

void Prompt::reportUnopened(const QString& path, const Problems& problems) {
    report(tr("“%1” cannot be opened").arg(sceneNameOf(path)), problems);
}

QStringList Prompt::answers() const {
    QStringList labels;
    for (const Answer& answer : answers_) labels << answer.label;
    return labels;
}

void Prompt::answer(int position) {
    if (position < 0 || position >= std::ssize(answers_)) return;
    const std::function<void()> then = answers_[position].then;
    dismiss();
    if (then) then();
}

void Prompt::dismiss() {
    answers_.clear();
    emit changed();
}

}  // namespace covey
