#include "app/editor/shot/review.h"

#include "app/editor/document/document.h"

namespace covey {

Review::Review(const Document& document) : document_(&document) {
    restTimer_.setSingleShot(true);
    restTimer_.setInterval(300);
    restTimer_.callOnTimeout(this, &Review::run);
    connect(&document, &Document::sceneChanged, this, &Review::outdate);
}

void Review::outdate() {
    work_.stop();
    restTimer_.start();
    if (std::exchange(report_, std::nullopt)) emit changed();
}

void Review::run() {
    const auto isDirected = [](const ResolvedEntity& entity) { return entity->checks || entity->layers; };
    if (std::ranges::none_of(document_->resolved()->entities, isDirected)) return;
    const auto report = std::make_shared<std::optional<CheckReport>>();
    work_.start(
        [scene = document_->loaded(), report](const BackgroundWork::Job& job) {
            // The viewport's run gets the other cores.
            Runner runner(scene, {}, {{.threads = 1}});
            runner.stepper().abandonWhen(job.isStopped);
            *report = runChecks(runner, [&] { return !job.isStopped; });
        },
        [this, report](bool isWhole) {
            report_ = isWhole ? *report : CheckReport{{}, {{"", "there is not enough memory to run the checks"}}};
            emit changed();
        });
}

}  // namespace covey
