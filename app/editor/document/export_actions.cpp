#include "app/editor/document/export_actions.h"

#include <QDir>

#include "app/editor/document/view_state.h"
#include "app/files/whole_file.h"
#include "app/shell/file_chooser.h"
#include "core/scene/field_access.h"

namespace covey {
namespace {

const std::vector<Choice>& formatChoices() { return Settings::descriptor().find("exportFormat")->choices; }

Result<Scene> withFormat(const Scene& scene, std::string_view key) {
    return withField(scene, "settings.exportFormat", Value(key));
}

}  // namespace

ExportActions::ExportActions(Document& document, const SelectionModel& selection, PlaybackController& playback,
                             Prompt& prompt, ViewState& view, QString player)
    : document_(&document),
      selection_(&selection),
      playback_(&playback),
      prompt_(&prompt),
      view_(&view),
      player_(std::move(player)),
      exporter_(prompt) {
    options_.showOnly([this](const Field& field) {
        const ExportKind kind = draft_.resolved()->settings.exportFormat;
        if (field.group != Settings::frameGroup)
            return field.group == Settings::exportGroup && field.key != "exportFile" && field.key != "exportOnly";
        return field.key == "exportFps" ? kind != ExportKind::Wav && kind != ExportKind::Pack && kind != ExportKind::Web
                                        : Exporter::isFilmed(kind);
    });
    connect(document_, &Document::sceneChanged, this, &ExportActions::lastFileChanged);
    connect(&draft_, &Document::sceneChanged, this, &ExportActions::draftChanged);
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

bool ExportActions::lacksCamera() const { return !document_->loaded().resolved->camera; }

bool ExportActions::canBePartial() const {
    const ExportKind kind = draft_.resolved()->settings.exportFormat;
    return !Exporter::isFilmed(kind) && kind != ExportKind::Pack && kind != ExportKind::Web;
}

std::vector<std::string> ExportActions::selectedTargets() const {
    // A template stands for the entities that are based on it.
    const Selection& selection = selection_->get();
    std::vector<std::string> ids;
    for (const Entity& entity : document_->scene().entities)
        if ((selection.has(entity.id()) || (!entity.basedOn().empty() && selection.has(entity.basedOn()))) &&
            document_->resolved()->find(entity.id()))
            ids.push_back(entity.id());
    return ids.empty() ? document_->resolved()->settings.exportOnly : ids;
}

void ExportActions::setSelectionOnly(bool isOn) {
    const std::vector<std::string> ids = selectedTargets();
    draft_.apply({}, withField(draft_.scene(), "settings.exportOnly",
                               isOn ? std::optional<Value>(Value::Array(ids.begin(), ids.end())) : std::nullopt));
}

QString ExportActions::selectionNames() const {
    QStringList names;
    for (const std::string& target : selectedTargets()) {
        const Entity* entity = document_->scene().find(target);
        names << QString::fromStdString(entity ? entity->label() : target);
    }
    return names.join(", ");
}

QString ExportActions::lastFileName() const {
    const Settings& settings = document_->resolved()->settings;
    return settings.exportFile.empty() ? QString() : QFileInfo(pathFor(settings)).fileName();
}

QString ExportActions::pathFor(const Settings& settings) const {
    return exportPathOf(settings, document_->path(), document_->name());
}

Exporter::Order ExportActions::orderFor(const Settings& settings) const {
    const QString source =
        document_->path().isEmpty() ? document_->name() : QFileInfo(document_->path()).absoluteFilePath();
    return {document_->loaded(), source, settings, pathFor(settings), {}, player_};
}

bool ExportActions::checkForMistakes(ExportKind kind) {
    const Problems problems = promoted(document_->warnings(), Severity::Mistake);
    if (kind == ExportKind::Pack || !firstError(problems)) return true;
    prompt_->report(tr("The scene would not run as it is meant to, so it is not exported"), problems);
    return false;
}

void ExportActions::showOptions(const QString& format) {
    draft_.recover(*withFormat({document_->scene().settings}, format.toStdString()), {});
    if (isSelectionOnly()) setSelectionOnly(true);
    emit draftChanged();
    if (checkForMistakes(draft_.resolved()->settings.exportFormat)) setProperty("choosing", true);
}

void ExportActions::chooseFile() {
    setProperty("choosing", false);
    if (!checkForMistakes(draft_.resolved()->settings.exportFormat)) return;
    exporter_.ifPossible(draft_.resolved()->settings.exportFormat, [this](ExportKind kind) {
        draft_.apply({}, withFormat(draft_.scene(), formatChoices().at(std::size_t(kind)).key));
        chooseWhereToExport(*this, Exporter::pathToPropose(orderFor(draft_.resolved()->settings)), extensionOf(kind),
                            [this](const QString& path) { exportTo(path); });
    });
}

void ExportActions::exportTo(const QString& path) {
    const QString extension = extensionOf(draft_.resolved()->settings.exportFormat);
    QString stem = path.endsWith(extension, Qt::CaseInsensitive) ? path.chopped(extension.size()) : path;
    if (!document_->path().isEmpty()) stem = QFileInfo(document_->path()).absoluteDir().relativeFilePath(stem);
    draft_.apply({}, withField(draft_.scene(), "settings.exportFile", Value(stem.toStdString())));

    const Exporter::Order order = orderFor(draft_.resolved()->settings);
    // The dialog has asked about the name as it was typed, which may lack the extension.
    Exporter::Consent consent = order.path == path ? Exporter::Consent::NamedFile : Exporter::Consent::None;
    if (view_->mayExportTo(order.path)) consent = Exporter::Consent::AllFiles;
    exporter_.ifSafe(order, consent, [this] {
        Scene scene = document_->scene();
        scene.settings = draft_.scene().settings;
        document_->apply(tr("Change Export Settings"), scene);
        start(orderFor(document_->resolved()->settings));
    });
}

void ExportActions::exportAgain() {
    const Exporter::Order order = orderFor(document_->resolved()->settings);
    if (!checkForMistakes(order.settings.exportFormat)) return;
    const bool isAllowed = view_->mayExportTo(order.path);
    const auto startIt = [this, order] { start(order); };
    // The path may be a stranger's, so even a new file goes outside the scene's folder only if the user agrees.
    const QString folder = realPathOf(QFileInfo(document_->path()).dir().absolutePath());
    if (!isAllowed && !realPathOf(order.path).startsWith(folder + '/') && order.replacedFiles().isEmpty())
        prompt_->ask(tr("Export outside the scene's folder?"),
                     tr("The scene asks for its export to go to %1.").arg(QDir::toNativeSeparators(order.path)),
                     {{tr("Export"), startIt}, {tr("Cancel"), {}}});
    else
        exporter_.ifSafe(order, isAllowed ? Exporter::Consent::AllFiles : Exporter::Consent::None, startIt);
}

void ExportActions::start(const Exporter::Order& order) {
    view_->allowExportTo(order.path);
    exporter_.startAsPlayed(order, *playback_);
}

}  // namespace covey
