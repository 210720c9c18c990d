#include "app/editor/outliner/entity_actions.h"

#include <QClipboard>
#include <QGuiApplication>

#include "app/editor/document/document.h"
#include "app/editor/inspector/item_titles.h"
#include "app/editor/outliner/selection_model.h"
#include "app/editor/viewport/viewport.h"
#include "app/playback/playback_controller.h"
#include "app/shell/prompt.h"
#include "core/edit/clipboard.h"
#include "core/edit/item_edits.h"
#include "core/edit/key_edits.h"
#include "core/edit/layer_edits.h"
#include "core/edit/path_edits.h"
#include "core/edit/tree_edits.h"
#include "core/scene/field_access.h"
#include "core/scene/scene_index.h"
#include "core/scene/scene_json.h"

namespace covey {
namespace {

QString labelOf(const Entity& entity) { return QString::fromStdString(entity.label()).simplified(); }

/// Such as "Birds (Follow path: Path)", a line each.
QString describeReferrers(const Scene& scene, const std::vector<std::string>& paths) {
    constexpr std::size_t mostShown = 8;
    const SceneIndex index(scene);
    QStringList lines;
    for (const std::string& path : std::span(paths).first(std::min(paths.size(), mostShown))) {
        const std::size_t dot = path.find('.');
        const Entity& entity = *index.find(path.substr(0, dot));
        lines << QString("%1  (%2)").arg(labelOf(entity), titleOfField(index.components(entity), path.substr(dot + 1)));
    }
    if (paths.size() > mostShown) lines << EntityActions::tr("and %1 more").arg(paths.size() - mostShown);
    return lines.join('\n');
}

QString lineageOf(const Scene& scene, const Entity& entity) {
    if (const Entity* base = scene.find(entity.basedOn())) return EntityActions::tr("Based on %1").arg(labelOf(*base));
    if (!entity.isTemplate()) return {};
    const auto instances = std::ranges::count(scene.entities, entity.id(), &Entity::basedOn);
    if (instances == 0) return EntityActions::tr("A template with no instances");
    return instances == 1 ? EntityActions::tr("Changes reach 1 instance")
                          : EntityActions::tr("Changes reach %1 instances").arg(instances);
}

}  // namespace

EntityActions::EntityActions(Document& document, SelectionModel& selection, PlaybackController& playback,
                             Viewport& viewport, Prompt& prompt)
    : document_(&document), selection_(&selection), playback_(&playback), viewport_(&viewport), prompt_(&prompt) {
    connect(&document, &Document::sceneChanged, this, &EntityActions::listTraits);
    connect(&selection, &SelectionModel::changed, this, &EntityActions::listTraits);
}

const std::string& EntityActions::entity() const { return selection_->get().entity; }

Value EntityActions::valueOf(const std::string& field) const {
    const Result<Value> value = fieldValue(document_->scene(), entity() + '.' + field);
    return value ? *value : Value();
}

QString EntityActions::selectionName() const {
    const std::size_t others = selection_->get().others.size();
    return others == 0 ? labelOf(*document_->scene().find(entity())) : tr("%1 Entities").arg(others + 1);
}

void EntityActions::listTraits() {
    QStringList traits;
    const Entity* selected = document_->scene().find(entity());
    if (selected) traits << "any";
    if (selected && selection_->get().others.empty()) {
        traits << "one";
        const Value components = SceneIndex(document_->scene()).components(*selected);
        for (const auto& [key, component] : components.members())
            if (component.isObject()) traits << QString::fromStdString(key);
        const std::map<QString, bool> others{{"template", selected->isTemplate()},
                                             {"instance", !selected->basedOn().empty()},
                                             {"member", selection_->get().member && components["spawner"].isObject()},
                                             {"members", !selection_->get().members.empty()},
                                             {"hiddenMembers", !components["spawner"]["hidden"].items().empty()},
                                             {"closed", components["path"]["closed"].flag()},
                                             {"smooth", components["path"]["smooth"].flag()}};
        for (const auto& [trait, holds] : others)
            if (holds) traits << trait;
    }
    if (std::exchange(traits_, traits) != traits) emit traitsChanged();
    const QString lineage = selected ? lineageOf(document_->scene(), *selected) : QString();
    if (std::exchange(lineage_, lineage) != lineage) emit lineageChanged();
}

bool EntityActions::apply(const QString& name, Result<Scene> edited) {
    const std::optional<Problem> refusal = document_->apply(name, std::move(edited));
    if (refusal) emit notified(QString::fromStdString(refusal->text()));
    return !refusal;
}

void EntityActions::remove() {
    if (entity().empty()) return;
    if (!selection_->get().members.empty()) {
        hideMembers();
        return;
    }
    if (const std::optional<std::size_t> point = selection_->get().point) {
        apply(tr("Delete Point"),
              withField(document_->scene(), entity() + ".path.points." + std::to_string(*point), std::nullopt));
        selection_->set({entity()});
        return;
    }
    const std::vector<std::string> selected = selection_->get().ids();
    const IdSet ids(selected.begin(), selected.end());
    const auto removeThem = [this, ids, name = tr("Delete %1").arg(selectionName())] {
        apply(name, withoutEntities(document_->scene(), ids));
    };
    const std::vector<std::string> referrers = referrersOf(document_->scene(), ids);
    if (referrers.empty())
        removeThem();
    else
        prompt_->ask(tr("Delete %1?").arg(selectionName()),
                     tr("These refer to it, and will be left without:") + "\n\n" +
                         describeReferrers(document_->scene(), referrers),
                     {{tr("Delete"), removeThem}, {tr("Cancel"), {}}});
}

void EntityActions::insert(const QString& name, const Scene& clipboard) {
    const auto [scene, roots] = pasted(document_->scene(), clipboard);
    if (apply(name, scene)) selection_->set(Selection::of(roots));
}

void EntityActions::duplicate() {
    if (!entity().empty())
        insert(tr("Duplicate %1").arg(selectionName()), clipboardOf(document_->scene(), selection_->get().ids()));
}

void EntityActions::copy() {
    if (entity().empty()) return;
    QGuiApplication::clipboard()->setText(
        QString::fromStdString(writeScene(clipboardOf(document_->scene(), selection_->get().ids()))));
    emit notified(tr("Copied %1").arg(selectionName()));
}

void EntityActions::paste() {
    const Result<SceneText> clipboard = parseScene(QGuiApplication::clipboard()->text().toStdString());
    const auto hasId = [](const Entity& one) { return !one.id().empty(); };
    if (clipboard && std::ranges::all_of(clipboard->scene.entities, hasId))
        insert(tr("Paste"), clipboard->scene);
    else
        emit notified(tr("The clipboard holds no entities. Copy some, or the text of a scene."));
}

void EntityActions::selectAll() {
    std::vector<std::string> ids;
    for (const Entity& one : document_->scene().entities) ids.push_back(one.id());
    selection_->set(Selection::of(std::move(ids)));
}

void EntityActions::rename(const QString& id, const QString& name) {
    apply(tr("Rename"), withField(document_->scene(), id.toStdString() + ".name", Value(name.trimmed().toStdString())));
}

bool EntityActions::wouldLead(const QString& id) const {
    const Entity* target = document_->scene().find(id.toStdString());
    const Value has = target ? SceneIndex(document_->scene()).components(*target) : Value();
    return traits_.contains("path") && !traits_.contains("agent") && !traits_.contains("spawner") &&
           (has["agent"].isObject() || has["spawner"].isObject());
}

void EntityActions::dropAt(const QString& id, int where) {
    const Scene& scene = document_->scene();
    const std::vector<std::string> selected = selection_->get().ids();
    if (selected.empty() || selection_->get().has(id.toStdString())) return;
    const auto target = std::ranges::find(scene.entities, id.toStdString(), &Entity::id);
    if (where == 0 && wouldLead(id)) {
        const QString notice = tr("%1 follows %2").arg(labelOf(*target), selectionName());
        if (apply(tr("Follow %1").arg(selectionName()), withPathFollowed(scene, target->id(), entity())))
            emit notified(notice);
        return;
    }
    std::string parent = id.toStdString();
    std::string next;
    if (where != 0 && target != scene.entities.end()) {
        parent = target->parent();
        if (const auto after = target + (where > 0 ? 1 : 0); after != scene.entities.end()) next = after->id();
    }
    apply(tr("Move %1").arg(selectionName()),
          withParent(scene, *document_->resolved(), {selected.begin(), selected.end()}, parent, next));
}

void EntityActions::makeTemplate() {
    if (apply(tr("Make Template"), withTemplateMade(document_->scene(), entity()))) placeInstances();
}

void EntityActions::placeInstances() {
    if (const Entity* selected = document_->scene().find(entity()))
        viewport_->placeInstances(selected->isTemplate() ? selected->id() : selected->basedOn());
}

void EntityActions::selectTemplate() {
    if (const Entity* selected = document_->scene().find(entity())) selection_->set({selected->basedOn()});
}

void EntityActions::reversePath() { apply(tr("Reverse Path"), withPathReversed(document_->scene(), entity())); }

void EntityActions::togglePathFlag(const QString& key) {
    const std::string field = "path." + key.toStdString();
    apply(tr("Change Path"), withField(document_->scene(), entity() + '.' + field, Value(!valueOf(field).flag())));
}

void EntityActions::reroll() {
    apply(tr("Re-roll"), withField(document_->scene(), entity() + ".spawner.seed",
                                   Value(std::fmod(valueOf("spawner.seed").number() + 1, 1e9))));
}

void EntityActions::hideMember() {
    Value hidden = valueOf("spawner.hidden");
    hidden.editItems().emplace_back(selection_->get().member.value_or(0));
    if (apply(tr("Hide Member"), withField(document_->scene(), entity() + ".spawner.hidden", hidden)))
        selection_->set({entity()});
}

void EntityActions::showMembers() {
    apply(tr("Show Members"), withField(document_->scene(), entity() + ".spawner.hidden", Value::Array()));
}

void EntityActions::addLayer() {
    const auto [scene, path] = withLayer(document_->scene(), entity(), selection_->get().members, "layer");
    if (apply(tr("New Layer"), scene)) selection_->select(QString::fromStdString(path + ".offset"));
}

void EntityActions::hideMembers() {
    const auto [scene, path] = withLayer(document_->scene(), entity(), selection_->get().members, "hide");
    if (apply(tr("Hide Members"), scene ? withField(*scene, path + ".hide", Value(true)) : scene))
        selection_->set({entity()});
}

void EntityActions::addCheck() {
    const std::string list = entity() + ".checks.checks";
    const Result<Scene> held =
        traits_.contains("checks") ? document_->scene() : withComponent(document_->scene(), entity(), "checks");
    if (apply(tr("New Check"),
              held ? withItem(*held, list, *Checks::descriptor().find("checks"), Check::descriptor()) : held))
        selection_->select(
            QString::fromStdString(list + '.' + valueOf("checks.checks").items().back()["id"].text() + ".atLeast"));
}

void EntityActions::keyPosition() {
    const double time = playback_->playhead();
    apply(tr("Key Position"),
          withEach(document_->scene(), selection_->get().ids(), [&](Scene part, const std::string& id) {
              return withKeyToggled(std::move(part), id + ".transform.position", time);
          }));
}

void EntityActions::lookThrough() {
    if (playback_->snapshot()) playback_->camera()->lookThrough(*playback_->snapshot()->list, entity());
}

void EntityActions::follow() {
    if (playback_->camera()->isFollowing())
        playback_->camera()->stopFollowing();
    else if (playback_->snapshot())
        playback_->camera()->follow(*playback_->snapshot()->list, entity(), selection_->get().member);
}

}  // namespace covey
