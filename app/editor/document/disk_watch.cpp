#include "app/editor/document/disk_watch.h"

#include <QCoreApplication>
#include <QFileInfo>

#include "app/editor/document/document.h"
#include "app/shell/prompt.h"

namespace covey {

DiskWatch::DiskWatch(Document& document, Prompt& prompt) : document_(&document), prompt_(&prompt), seen_(stamp()) {
    connect(&document, &Document::matchedFile, this, [this] { seen_ = stamp(); });
    // Not at each step of a drag, because it reads the whole scene.
    connect(&document, &Document::stateChanged, this,
            [this] { assets_.follow(document_->scene(), document_->assets()); });
    timer_.callOnTimeout(this, [this] {
        if (!prompt_->isOpen()) check();
    });
    if (QCoreApplication::instance()) timer_.start(1000);
}

DiskWatch::Stamp DiskWatch::stamp() const {
    const QFileInfo file(document_->path());
    return {file.lastModified(), file.size()};
}

bool DiskWatch::check() {
    if (assets_.hasChanged(document_->scene(), document_->assets())) {
        document_->reloadAssets();
        emit noticed(tr("Reloaded an asset that changed on disk."));
    }
    const Stamp present = stamp();
    if (document_->path().isEmpty() || std::exchange(seen_, present) == present) return false;
    if (!QFileInfo::exists(document_->path())) {
        document_->markUnsaved();
        emit noticed(tr("The file of “%1” is gone. Save to write it again.").arg(document_->name()));
        return false;
    }
    if (document_->isModified()) {
        document_->markUnsaved();
        prompt_->ask(
            tr("“%1” has changed on disk").arg(document_->name()),
            tr("You have unsaved changes too. If you reload, Undo brings them back. If you keep them, the "
               "next save replaces the file."),
            {{tr("Keep Mine"), [this] { document_->allowReplacingFile(); }}, {tr("Reload"), [this] { reload(); }}});
    } else {
        reload();
    }
    return true;
}

void DiskWatch::reload() {
    const Problems problems = document_->reload();
    if (!firstError(problems)) {
        emit noticed(tr("Reloaded “%1”, which changed on disk.").arg(document_->name()));
        return;
    }
    document_->markUnsaved();
    prompt_->report(tr("“%1” has changed on disk, and cannot be read").arg(document_->name()), problems);
}

}  // namespace covey
