#include "app/editor/export_actions.h"

#include <QDir>
#include "app/shell/file_chooser.h"
#include "core/scene/field_access.h"

namespace covey {
namespace {

const std::vector<Choice>& formatChoices() { return Settings::table().find("exportFormat")->choices; }

Result<Scene> withFormat(const Scene& scene, std::string_view key) {
    return withField(scene, "settings.exportFormat", Value(key));
}

}  // namespace

ExportActions::ExportActions(Document& document, Stage& stage, Prompt& prompt, QString player)
    : document_(&document), stage_(&stage), player_(std::move(player)), exporter_(prompt) {
    options_.showOnly(
        [](const Field& field) { return field.group == Settings::exportGroup && field.key != "exportFile"; });
    connect(document_, &Document::sceneChanged, this, &ExportActions::lastFileChanged);
    connect(&exporter_, &Exporter::finished, this,
            [this](const Result<ExportReport>& result) { emit notified(exporter_.report(result)); });
}

QVariantList ExportActions::formats() {
    QVariantList formats;
    for (const Choice& choice : formatChoices())
        formats << QVariantMap{{"key", QString::fromStdString(std::string(choice.key))},
                               {"label", translated(choice.label)}};
    return formats;
}

QString ExportActions::lastFileName() const {
    const Settings& settings = document_->resolved()->settings;
    return settings.exportFile.empty() ? QString() : QFileInfo(pathFor(settings)).fileName();
}

QString ExportActions::pathFor(const Settings& settings) const {
    const QString stem = settings.exportFile.empty() ? document_->name() : QString::fromStdString(settings.exportFile);
    return QDir::cleanPath(
        QFileInfo(document_->path()).dir().absoluteFilePath(stem + Exporter::extensionOf(settings.exportFormat)));
}

void ExportActions::showOptions(const QString& format) {
    draft_.recover(*withFormat({document_->scene().settings}, format.toStdString()), {});
    setProperty("choosing", true);
}

void ExportActions::chooseFile() {
    setProperty("choosing", false);
    exporter_.ifPossible(draft_.resolved()->settings.exportFormat, [this](ExportKind kind) {
        draft_.apply({}, withFormat(draft_.scene(), formatChoices().at(std::size_t(kind)).key));
        chooseWhereToExport(*this, pathFor(draft_.resolved()->settings), Exporter::extensionOf(kind),
                            [this](const QString& path) { exportTo(path); });
    });
}

void ExportActions::exportTo(const QString& path) {
    const QString extension = Exporter::extensionOf(draft_.resolved()->settings.exportFormat);
    QString stem = path.endsWith(extension, Qt::CaseInsensitive) ? path.chopped(extension.size()) : path;
    if (!document_->path().isEmpty()) stem = QFileInfo(document_->path()).absoluteDir().relativeFilePath(stem);
    Scene scene = document_->scene();
    scene.settings = draft_.scene().settings;
    document_->apply(tr("Change Export Settings"), withField(scene, "settings.exportFile", Value(stem.toStdString())));
    exportAgain();
}

void ExportActions::exportAgain() {
    const Settings& settings = document_->resolved()->settings;
    const QString source =
        document_->path().isEmpty() ? document_->name() : QFileInfo(document_->path()).absoluteFilePath();
    const LoadedScene scene{document_->scene(), document_->resolved()};
    exporter_.startAsPlayed({scene, source, settings, pathFor(settings), Replay(), player_}, *stage_);
}

}  // namespace covey
